//! Choosing each variable's range from the comparisons that it is in.
//!
//! A range may only use what has been read before. So with `1 ≤ k ≤ n ≤ 9` and n read first, n gets the lower bound
//! of k, and k gets `1..=n`.

use super::constraints::Constraint;
use super::input::{Input, Operand, ScopeId, Term, VariableId};
use super::terms::{Comparison, Interval, mentions, operands};
use crate::facts::ValueKind;
use crate::formula::{Expr, Function, Operator, Relation};
use std::cell::Cell;

/// A bound is followed through at most this many other variables.
const LONGEST_DETOUR: usize = 6;
const MOST_DETOURS: usize = 200;
/// A term counts as this many, since both ends of each of its variables are followed.
const DETOURS_OF_A_TERM: usize = 4;

/// The least and the greatest value of a number, or length of a word. Both ends are included.
#[derive(Clone, Default)]
pub struct Range {
    pub low: Option<Term>,
    pub high: Option<Term>,
    pub interval: Interval,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Low,
    High,
}

impl End {
    /// Whether a value that stands in this relation to something has that as its bound at this end.
    fn is_set_by(self, relation: Relation) -> bool {
        relation == Relation::Equal
            || if self == Self::High { relation.is_rising() } else { relation.is_falling() }
    }

    /// What a strict bound must be moved by to be included.
    fn inward(self) -> i128 {
        if self == Self::High { -1 } else { 1 }
    }
}

impl Input {
    /// What a variable's range is about.
    pub fn measure(&self, id: VariableId) -> Term {
        if self[id].is_word() { id.value().in_bars() } else { id.value() }
    }
}

pub struct Bounds<'a> {
    input: &'a Input,
    constraints: &'a [Constraint],
    /// The lists that are read in one declaration, whose items cannot use each other or their subscripts.
    declared_whole: &'a [ScopeId],
    pub ranges: Vec<Range>,
    /// How many more detours the present range may take. Without this, many comparisons would take exponential time.
    detours_left: Cell<usize>,
}

impl<'a> Bounds<'a> {
    pub fn new(
        input: &'a Input,
        constraints: &'a [Constraint],
        declared_whole: &'a [ScopeId],
    ) -> Self {
        let mut bounds = Self {
            input,
            constraints,
            declared_whole,
            ranges: Vec::new(),
            detours_left: Cell::new(0),
        };
        for id in input.ids() {
            let range = bounds.range(id);
            bounds.ranges.push(range);
        }
        bounds
    }

    /// Whether a comparison has gone into a range, so that it needs no `where`.
    pub fn holds(&self, comparison: &Comparison) -> bool {
        self.input.ids().any(|id| {
            comparison.seen_from(&self.input.measure(id)).is_some_and(|seen| {
                seen.relation != Relation::Unequal
                    && self.input[id].kind != Some(ValueKind::Character)
                    && !(seen.relation.is_strict() && self.input[id].kind == Some(ValueKind::Real))
                    && self.is_usable(&seen.right, id)
            })
        })
    }

    pub fn interval(&self, term: &Term) -> Interval {
        Interval::of(term, &|part| {
            let id = match part {
                Expr::Variable(Operand::Subscript(list)) => {
                    let first = self.input.first_of(*list);
                    let last = self.interval(&self.input.count_of(*list)?.plus(first - 1));
                    return Some(Interval { low: Some(first), high: last.high });
                }
                Expr::Variable(Operand::Previous(id)) => *id,
                _ => self.input.ids().find(|&id| self.input.measure(id) == *part)?,
            };
            Some(self.ranges.get(id.0).map(|range| range.interval).unwrap_or_default())
        })
    }

    /// Whether the declaration of `id` can use the term.
    fn is_usable(&self, term: &Term, id: VariableId) -> bool {
        let scope = self.input[id].scope;
        let is_a_loop_around =
            |outer| self.input.is_within(scope, outer) && !self.declared_whole.contains(&outer);
        operands(term).iter().all(|operand| match operand {
            Operand::Value(other) => *other < id && is_a_loop_around(self.input[*other].scope),
            Operand::Subscript(list) => is_a_loop_around(*list),
            Operand::Previous(_) | Operand::Cell(..) => false,
        })
    }

    fn comparisons(&self) -> Vec<&'a Comparison> {
        let comparison = |constraint: &'a Constraint| match constraint {
            Constraint::Compare(comparison) => Some(comparison),
            _ => None,
        };
        self.constraints.iter().filter_map(comparison).collect()
    }

    fn range(&self, id: VariableId) -> Range {
        let [low, high] = [End::Low, End::High].map(|end| {
            self.detours_left.set(MOST_DETOURS);
            let mut found = self.ends(&self.comparisons(), id, id, end, 0);
            found.extend(self.input[id].spelling.as_ref().map(|(len, _)| len.clone()));
            if found.is_empty() {
                found.extend(self.implied_end(id, end));
            }
            self.tightest(found, end)
        });
        let interval = Interval {
            low: low.as_ref().and_then(|low| self.interval(low).low),
            high: high.as_ref().and_then(|high| self.interval(high).high),
        };
        Range { low, high, interval }
    }

    /// The bounds that the comparisons set on `of`, in terms that the declaration of `user` can use.
    fn ends(
        &self,
        comparisons: &[&Comparison],
        of: VariableId,
        user: VariableId,
        end: End,
        detours: usize,
    ) -> Vec<Term> {
        let (measure, mut ends) = (self.input.measure(of), Vec::new());
        for Comparison { relation, right, .. } in
            comparisons.iter().filter_map(|all| all.seen_from(&measure))
        {
            if !end.is_set_by(relation) {
                continue;
            }
            let is_real = self.input[user].kind == Some(ValueKind::Real);
            let step = if relation.is_strict() && !is_real { end.inward() } else { 0 };
            let bound = if step == 0 { right } else { right.plus(step) };
            if self.is_usable(&bound, user) {
                ends.push(bound);
            } else if detours < LONGEST_DETOUR && self.detours_left.get() > 0 {
                self.detours_left.set(self.detours_left.get() - 1);
                ends.extend(self.ends_by_detour(comparisons, &bound, of, user, end, detours));
            }
        }
        ends
    }

    /// A bound that cannot be used is replaced by that bound's own bounds.
    fn ends_by_detour(
        &self,
        comparisons: &[&Comparison],
        bound: &Term,
        of: VariableId,
        user: VariableId,
        end: End,
        detours: usize,
    ) -> Vec<Term> {
        let (Some(rest), offset) = bound.split_offset() else { return Vec::new() };
        let further = match rest {
            Expr::Variable(Operand::Subscript(list)) => {
                let first = self.input.first_of(*list);
                let last = self.input.count_of(*list).map(|count| count.plus(first - 1));
                Vec::from_iter(if end == End::Low { Some(Expr::Integer(first)) } else { last })
            }
            _ => {
                // The first item has no item before it, so `Previous` bounds nothing.
                let is_it = |id: &VariableId| {
                    let is_an_item =
                        matches!(rest, Expr::Variable(Operand::Cell(list, _)) if list == id);
                    self.input.measure(*id) == *rest || is_an_item && self.input[*id].is_integer()
                };
                let other = self.input.ids().filter(|&id| id != of && id != user).find(is_it);
                match other {
                    Some(other) => self.ends(comparisons, other, user, end, detours + 1),
                    None => Vec::from_iter(self.constant_end(comparisons, rest, end, detours)),
                }
            }
        };
        further.iter().map(|bound| bound.plus(offset)).collect()
    }

    /// The least or the greatest value of a term, by the constant bounds of its variables.
    fn constant_end(
        &self,
        comparisons: &[&Comparison],
        term: &Term,
        end: End,
        detours: usize,
    ) -> Option<Term> {
        let interval = Interval::of(term, &|part| {
            let id = self.input.ids().find(|&id| self.input.measure(id) == *part)?;
            let constants = |end| {
                let ends =
                    self.ends(comparisons, id, VariableId(0), end, detours + DETOURS_OF_A_TERM);
                ends.into_iter().filter_map(|bound| bound.integer())
            };
            Some(Interval { low: constants(End::Low).max(), high: constants(End::High).min() })
        });
        if end == End::Low { interval.low } else { interval.high }.map(Expr::Integer)
    }

    /// A bound that no comparison states, but that follows from something else.
    fn implied_end(&self, id: VariableId, end: End) -> Option<Term> {
        let (variable, measure) = (&self.input[id], self.input.measure(id));
        let is_a_factor = |comparison: &&Comparison| {
            comparison.left.integer().is_some_and(|least| least >= 1)
                && comparison.relation == Relation::AtMost
                && grows_with(&comparison.right, &measure)
        };
        let is_a_length = |comparison: &&Comparison| {
            let is_a_words_length = |operand: &&Operand| matches!(operand, Operand::Value(word) if self.input[*word].is_word());
            comparison.relation == Relation::Equal
                && comparison.left.variables().iter().any(is_a_words_length)
                && comparison.right == measure
        };
        let is_size = variable.is_word()
            || self.input.is_count(id)
            || self.comparisons().iter().any(is_a_length)
            || self.comparisons().iter().any(is_a_factor);
        let list_len = self.input.count_of(variable.scope);
        let stated = self.constraints.iter().find_map(|constraint| match (constraint, end) {
            (Constraint::Either(alternatives), _) => self.widest(alternatives, id, end),
            (Constraint::Permutation(permuted), End::Low) if *permuted == id => {
                Some(Expr::Integer(1))
            }
            (Constraint::Permutation(permuted), End::High) if *permuted == id => list_len.cloned(),
            // With n·m ≤ 9, or with a total of n that is at most 9, n is at most 9.
            (Constraint::Compare(comparison) | Constraint::Total(_, comparison), End::High) => {
                let is_total = matches!(constraint, Constraint::Total(..));
                let counts_the_terms = is_total && self.counts_the_rounds_of(id, &comparison.left);
                let bounds_it = comparison.relation.is_rising()
                    && (grows_with(&comparison.left, &measure) || counts_the_terms);
                (bounds_it && self.is_usable(&comparison.right, id))
                    .then(|| comparison.right.clone())
            }
            _ => None,
        });
        stated
            .or_else(|| self.widest_by_case(id, end))
            .or((is_size && end == End::Low).then_some(Expr::Integer(1)))
    }

    /// Whether the variable is the number of tests, and the term is read once in each.
    fn counts_the_rounds_of(&self, id: VariableId, term: &Term) -> bool {
        let mut counted =
            self.input.scope_ids().filter(|&scope| self.input.count_of(scope) == Some(&id.value()));
        counted.any(|scope| {
            self.input.ids().any(|inner| self.input[inner].scope == scope && mentions(term, inner))
        })
    }

    /// The bound that holds in each case, if there is an "if t = 1, then …" for every value of some `t`.
    fn widest_by_case(&self, id: VariableId, end: End) -> Option<Term> {
        self.input.ids().find_map(|chooser| {
            let Interval { low, high } = self.ranges.get(chooser.0)?.interval;
            let case = |value: i128| {
                let otherwise =
                    [Comparison::new(chooser.value(), Relation::Unequal, Expr::Integer(value))];
                let consequences =
                    self.constraints.iter().filter_map(|constraint| match constraint {
                        Constraint::Either(alternatives) if alternatives[0] == otherwise => {
                            alternatives.get(1).cloned()
                        }
                        _ => None,
                    });
                consequences.reduce(|all, more| [all, more].concat())
            };
            self.widest(&(low?..=high?).map(case).collect::<Option<Vec<_>>>()?, id, end)
        })
    }

    /// The bound that holds whichever alternative does.
    fn widest(&self, alternatives: &[Vec<Comparison>], id: VariableId, end: End) -> Option<Term> {
        let end_of = |all: &Vec<Comparison>| {
            self.tightest(self.ends(&all.iter().collect::<Vec<_>>(), id, id, end, 0), end)
        };
        let ends = alternatives.iter().map(end_of).collect::<Option<_>>()?;
        self.tightest(ends, if end == End::Low { End::High } else { End::Low })
    }

    /// The greatest of some lower bounds, or the least of some upper ones.
    fn tightest(&self, mut ends: Vec<Term>, end: End) -> Option<Term> {
        let is_at_most = |this: &Term, that: &Term| {
            let ((this_rest, this_offset), (that_rest, that_offset)) =
                (this.split_offset(), that.split_offset());
            let (high, low) = (self.interval(this).high, self.interval(that).low);
            this_rest == that_rest && this_offset <= that_offset
                || high.zip(low).is_some_and(|(high, low)| high <= low)
        };
        let is_as_tight = |this: &Term, that: &Term| {
            if end == End::High { is_at_most(this, that) } else { is_at_most(that, this) }
        };
        let mut kept: Vec<Term> = Vec::new();
        for bound in ends.drain(..) {
            if !kept.iter().any(|known| is_as_tight(known, &bound)) {
                kept.retain(|known| !is_as_tight(&bound, known));
                kept.push(bound);
            }
        }
        let function = if end == End::High { Function::Min } else { Function::Max };
        kept.into_iter().reduce(|this, that| Expr::Call(function, vec![this, that]))
    }
}

/// Whether the term is the measure, or a sum or a product with it.
fn grows_with(term: &Term, measure: &Term) -> bool {
    match term {
        Expr::Binary(Operator::Add | Operator::Multiply, left, right) => {
            grows_with(left, measure) || grows_with(right, measure)
        }
        _ => term == measure,
    }
}
