//! The *targets* of a format are its sizes, its totals, both bounds of its values, and the sides of its
//! comparisons. Each has a *ceiling*, which no valid input passes.

use super::Limits;
use crate::constraints::{ANY, Direction, NodeId, Rounds, point};
use crate::model::Role;
use crate::parse::Measures;
use crate::syntax::*;
use gridwalk_choices::Span;

/// A ceiling this far from zero comes from the limits of `i128`, and not from the format.
const UNLIMITED: u128 = 1 << 126;

pub struct Target {
    pub name: String,
    place: Place,
    pub gauge: Gauge,
    pub node: NodeId,
    pub direction: Direction,
    pub ceiling: i128,
}

/// Where in an input's measures a target is found.
pub enum Gauge {
    Field(FieldId),
    /// A `sum`, with the variable that holds it, and the fields that its terms come from.
    Total(VariableId, Vec<FieldId>),
    /// The side of the comparison with this index.
    Side(usize),
}

/// How near some inputs came to one of a format's limits.
#[derive(Clone, Debug)]
pub struct Reach {
    /// The name of what is limited, such as `n`, `sum(n)` or `r - l`.
    pub name: String,
    pub place: Place,
    /// Whether the limit is on a size or a total, and so says how large an input is.
    pub is_size: bool,
    /// Whether the ceiling is a least value, and not a greatest one.
    pub is_lower: bool,
    pub ceiling: i128,
    /// The nearest value to the ceiling in any input. It is `None` if no input has this field or total at all.
    pub reached: Option<i128>,
    /// Whether the ceiling may be out of reach because of rules or bounds on single cells of a list, which are not
    /// taken into account in working it out.
    pub is_ceiling_loose: bool,
}

impl Reach {
    /// Whether no input got halfway from zero to the ceiling.
    pub fn is_short(&self) -> bool {
        match (self.reached, self.is_lower) {
            (None, is_lower) => !is_lower,
            _ if self.is_ceiling_loose => false,
            (Some(reached), false) => self.ceiling > 0 && reached.saturating_mul(2) < self.ceiling,
            (Some(reached), true) => self.ceiling < 0 && reached.saturating_mul(2) > self.ceiling,
        }
    }
}

impl Limits {
    /// All the targets. Sizes and totals come first, and the others follow in the order of the format.
    pub(super) fn targets(&self) -> &[Target] {
        self.targets.get_or_init(|| {
            let mut targets = self.field_targets();
            targets.extend(self.total_targets());
            targets.extend(self.side_targets());
            targets.sort_by_key(|target| !self.is_about_size(target));
            targets
        })
    }

    fn is_about_size(&self, target: &Target) -> bool {
        match target.gauge {
            Gauge::Field(field) => self.model.facts(field).size.is_some(),
            Gauge::Total(..) => true,
            Gauge::Side(_) => false,
        }
    }

    fn field_targets(&self) -> Vec<Target> {
        let mut targets = Vec::new();
        for (&id, &node) in &self.whole.index.fields {
            let (field, facts) = (&self.model.tree[id], self.model.facts(id));
            let has_given_length = field.is_text() && facts.role == Role::Value;
            if self.model.is_guessed(id)
                || field.bounds.is_unchecked
                || has_given_length
                || !facts.options.is_empty()
            {
                continue;
            }
            let directions: &[_] = if facts.size.is_some() {
                &[Direction::Up]
            } else {
                &[Direction::Up, Direction::Down]
            };
            for &direction in directions {
                let bound =
                    if direction == Direction::Up { &field.bounds.high } else { &field.bounds.low };
                let is_constant = bound.as_ref().is_some_and(|bound| bound.constant().is_some());
                let target = self.target(
                    self.model.name_of(id),
                    &field.place,
                    Gauge::Field(id),
                    node,
                    direction,
                );
                // A ceiling at or near the limit of the field's type means that the network knows nothing about the
                // bound. Such a field is no target, unless its bound is a constant.
                let type_limit = direction.end_of(field.whole_span());
                let is_limited = |target: &Target| {
                    target.ceiling.abs_diff(type_limit) > type_limit.unsigned_abs() / 1_000_000
                };
                targets.extend(target.filter(|target| is_constant || is_limited(target)));
            }
        }
        targets
    }

    fn total_targets(&self) -> Vec<Target> {
        let (tree, mut targets) = (&self.model.tree, Vec::new());
        for_each_step(&tree.body, &mut |step| {
            if let Action::Sum { total, term, .. } = &step.action
                && let Some(&node) = self.whole.index.totals.get(total)
            {
                let gauge =
                    Gauge::Total(*total, Vec::from_iter(self.model.structure.sources_of(term)));
                targets.extend(self.target(
                    format!("sum({})", tree.show(term)),
                    &step.place,
                    gauge,
                    node,
                    Direction::Up,
                ));
            }
        });
        targets
    }

    /// The targets for the sides of comparisons. A side that is just one field is left out, since it is a target
    /// already. So is a side such as `a[i]`, since the network does not follow single cells.
    fn side_targets(&self) -> Vec<Target> {
        let (index, mut targets) = (&self.whole.index, Vec::new());
        for (at, (comparison, side)) in index.comparisons.iter().zip(&index.sides).enumerate() {
            let mut has_index = false;
            comparison
                .side
                .for_each(&mut |part| has_index |= matches!(part, Expr::Binary(Binary::Index, _)));
            let is_field = index.fields.values().any(|&field| field == side.value);
            let is_counter = index.counters.contains(&side.value);
            if !has_index && !is_field && !is_counter {
                let name = self.model.tree.show(&comparison.side);
                targets.extend(self.target(
                    name,
                    &side.place,
                    Gauge::Side(at),
                    side.node,
                    side.direction,
                ));
            }
        }
        targets
    }

    /// Works out a node's ceiling. It returns `None` if no input reaches the node's scope, or if nothing limits the
    /// node.
    fn target(
        &self,
        name: String,
        place: &Place,
        gauge: Gauge,
        node: NodeId,
        direction: Direction,
    ) -> Option<Target> {
        let (network, mut domains) = (&self.whole.network, self.root.clone());
        network.assume(&mut domains, node, ANY, Rounds::Any).ok()?;
        let tied = network.tied_to(node, |_| false);
        let goals =
            [vec![(node, direction)], self.goals(|node| tied.contains(&node), direction)].concat();
        let ceiling = direction.end_of(self.solve(domains, &goals, Rounds::Any)?[node]);
        (ceiling.unsigned_abs() < UNLIMITED).then(|| Target {
            name,
            place: place.clone(),
            gauge,
            node,
            direction,
            ceiling,
        })
    }

    /// How near the inputs with these measures come to each ceiling.
    pub fn reach(&self, measures: &Measures) -> Vec<Reach> {
        let reach = |target: &Target| {
            let ends = self
                .measured(target, measures)
                .into_iter()
                .map(|span| target.direction.end_of(span));
            let field = if let Gauge::Field(field) = target.gauge {
                Some(self.model.facts(field))
            } else {
                None
            };
            // Both ends of an edge are measured together. The other end may have wider bounds, so the measure is
            // cut off at this end's ceiling.
            let ceiling_of_vertex = field.and_then(|facts| facts.other_end).map(|_| target.ceiling);
            let is_lower = target.direction == Direction::Down;
            Reach {
                name: target.name.clone(),
                place: target.place.clone(),
                is_size: self.is_about_size(target),
                is_lower,
                ceiling: target.ceiling,
                reached: match is_lower {
                    true => ends.min().map(|end| end.max(ceiling_of_vertex.unwrap_or(end))),
                    false => ends.max().map(|end| end.min(ceiling_of_vertex.unwrap_or(end))),
                },
                is_ceiling_loose: matches!(target.gauge, Gauge::Field(field) if self.depends_on_cells(field)),
            }
        };
        self.targets().iter().map(reach).collect()
    }

    /// Whether the field is a value that is limited by a rule on its own cell, or by a bound that is a cell of
    /// another list.
    fn depends_on_cells(&self, field: FieldId) -> bool {
        let facts = self.model.facts(field);
        let mut limiting = self.model.tree[field]
            .bounds
            .ends()
            .flat_map(|end| self.model.structure.sources_of(end));
        let is_in_other_list = |other| !facts.within.starts_with(&self.model.facts(other).within);
        facts.size.is_none() && (facts.has_rules_on_cells || limiting.any(is_in_other_list))
    }

    fn measured(&self, target: &Target, measures: &Measures) -> Vec<Span> {
        match target.gauge {
            // A vertex is reached if it is at either end of an edge.
            Gauge::Field(field) => {
                let other_end = self.model.facts(field).other_end;
                [field]
                    .into_iter()
                    .chain(other_end)
                    .filter_map(|field| measures.fields.get(field.0)?.span())
                    .collect()
            }
            Gauge::Total(variable, _) => {
                Vec::from_iter(measures.totals.get(&variable).copied().map(point))
            }
            Gauge::Side(at) => Vec::from_iter(measures.sides.get(at).and_then(|side| side.span())),
        }
    }
}
