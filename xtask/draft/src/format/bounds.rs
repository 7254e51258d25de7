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

/// A bound that a range cannot use is replaced by that bound's own bounds, as `k ≤ n` and `n ≤ 9` give `k ≤ 9`. Such
/// substitutions are nested at most this deep.
const DEEPEST_SUBSTITUTION: usize = 6;
/// How many substitutions may be made for one end of one range.
const MOST_SUBSTITUTIONS: usize = 200;
/// A substitution within a compound term such as `n · m` adds this much depth, since it follows both bounds of each
/// variable.
const DEPTH_OF_A_TERM: usize = 4;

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
    /// Whether `x relation y` makes y a bound of x at this end.
    fn is_set_by(self, relation: Relation) -> bool {
        relation == Relation::Equal
            || if self == Self::High { relation.is_rising() } else { relation.is_falling() }
    }

    /// The step that makes a strict bound inclusive, as `x < n` becomes `x ≤ n - 1`.
    fn inward(self) -> i128 {
        if self == Self::High { -1 } else { 1 }
    }
}

impl Input {
    /// The quantity that a variable's range bounds: the length of a word, or else the value.
    pub fn measure(&self, id: VariableId) -> Term {
        if self[id].is_word() { id.value().in_bars() } else { id.value() }
    }
}

pub struct Bounds<'a> {
    input: &'a Input,
    constraints: &'a [Constraint],
    /// The lists that are read in one declaration, whose items cannot use each other or their subscripts.
    arrays: &'a [ScopeId],
    pub ranges: Vec<Range>,
    /// How many more substitutions the present range may make. Without this limit, many comparisons would take
    /// exponential time.
    substitutions_left: Cell<usize>,
}

impl<'a> Bounds<'a> {
    pub fn new(input: &'a Input, constraints: &'a [Constraint], arrays: &'a [ScopeId]) -> Self {
        let mut bounds = Self {
            input,
            constraints,
            arrays,
            ranges: Vec::new(),
            substitutions_left: Cell::new(0),
        };
        for id in input.ids() {
            let range = bounds.range(id);
            bounds.ranges.push(range);
        }
        bounds
    }

    /// Whether some variable's range states the comparison already, so that it needs no `where`.
    pub fn is_in_a_range(&self, comparison: &Comparison) -> bool {
        self.input.ids().any(|id| {
            let Some(oriented) = comparison.with_on_left(&self.input.measure(id)) else {
                return false;
            };
            let fits_a_range = match self.input[id].kind {
                _ if oriented.relation == Relation::Unequal => false,
                Some(ValueKind::Character) => false,
                // A range includes its ends, and a real number has no next value to use for a strict bound.
                Some(ValueKind::Real) => !oriented.relation.is_strict(),
                _ => true,
            };
            fits_a_range && self.is_usable(&oriented.right, id)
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
            |outer| self.input.is_within(scope, outer) && !self.arrays.contains(&outer);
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
            self.substitutions_left.set(MOST_SUBSTITUTIONS);
            let mut found = self.ends(&self.comparisons(), id, id, end, 0);
            found.extend(self.input[id].spelled_out.as_ref().map(|(len, _)| len.clone()));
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

    /// The bounds that the comparisons set on `subject`, in terms that the declaration of `declared` can use. `depth`
    /// says how deeply the substitutions are nested so far.
    fn ends(
        &self,
        comparisons: &[&Comparison],
        subject: VariableId,
        declared: VariableId,
        end: End,
        depth: usize,
    ) -> Vec<Term> {
        let (measure, mut ends) = (self.input.measure(subject), Vec::new());
        for Comparison { relation, right, .. } in
            comparisons.iter().filter_map(|comparison| comparison.with_on_left(&measure))
        {
            if !end.is_set_by(relation) {
                continue;
            }
            let is_real = self.input[declared].kind == Some(ValueKind::Real);
            let step = if relation.is_strict() && !is_real { end.inward() } else { 0 };
            let bound = if step == 0 { right } else { right.plus(step) };
            if self.is_usable(&bound, declared) {
                ends.push(bound);
            } else if depth < DEEPEST_SUBSTITUTION && self.substitutions_left.get() > 0 {
                self.substitutions_left.set(self.substitutions_left.get() - 1);
                ends.extend(self.ends_by_substitution(
                    comparisons,
                    &bound,
                    subject,
                    declared,
                    end,
                    depth,
                ));
            }
        }
        ends
    }

    /// Replaces a bound that the declaration of `declared` cannot use by that bound's own bounds.
    fn ends_by_substitution(
        &self,
        comparisons: &[&Comparison],
        bound: &Term,
        subject: VariableId,
        declared: VariableId,
        end: End,
        depth: usize,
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
                let is_the_bound = |id: &VariableId| {
                    let is_an_item =
                        matches!(rest, Expr::Variable(Operand::Cell(list, _)) if list == id);
                    self.input.measure(*id) == *rest || is_an_item && self.input[*id].is_integer()
                };
                let other = self
                    .input
                    .ids()
                    .filter(|&id| id != subject && id != declared)
                    .find(is_the_bound);
                match other {
                    Some(other) => self.ends(comparisons, other, declared, end, depth + 1),
                    None => Vec::from_iter(self.constant_end(comparisons, rest, end, depth)),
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
        depth: usize,
    ) -> Option<Term> {
        let interval = Interval::of(term, &|part| {
            let id = self.input.ids().find(|&id| self.input.measure(id) == *part)?;
            // Nothing is read before the first variable, so its declaration can use only constants.
            let constants = |end| {
                let ends = self.ends(comparisons, id, VariableId(0), end, depth + DEPTH_OF_A_TERM);
                ends.into_iter().filter_map(|bound| bound.integer())
            };
            Some(Interval { low: constants(End::Low).max(), high: constants(End::High).min() })
        });
        let bound = if end == End::Low { interval.low } else { interval.high };
        bound.map(Expr::Integer)
    }

    /// A bound that no comparison states, but that follows from something else.
    fn implied_end(&self, id: VariableId, end: End) -> Option<Term> {
        let mut constraints = self.constraints.iter();
        let implied = constraints.find_map(|constraint| self.end_implied_by(constraint, id, end));
        if let Some(bound) = implied.or_else(|| self.widest_by_case(id, end)) {
            return Some(bound);
        }
        // A size with no stated lower bound is taken to be at least 1.
        (end == End::Low && self.is_size(id)).then_some(Expr::Integer(1))
    }

    fn end_implied_by(&self, constraint: &Constraint, id: VariableId, end: End) -> Option<Term> {
        match (constraint, end) {
            (Constraint::Either(alternatives), _) => self.widest(alternatives, id, end),
            (Constraint::Permutation(permuted), End::Low) if *permuted == id => {
                Some(Expr::Integer(1))
            }
            (Constraint::Permutation(permuted), End::High) if *permuted == id => {
                self.input.count_of(self.input[id].scope).cloned()
            }
            // With n·m ≤ 9, or with a total of n that is at most 9, n is at most 9.
            (Constraint::Compare(comparison) | Constraint::Total(_, comparison), End::High) => {
                let Comparison { left, relation, right } = comparison;
                let is_total = matches!(constraint, Constraint::Total(..));
                let counts_the_terms = is_total && self.counts_the_rounds_of(id, left);
                let raises_the_left = grows_with(left, &self.input.measure(id)) || counts_the_terms;
                let is_a_bound = relation.is_rising() && raises_the_left;
                (is_a_bound && self.is_usable(right, id)).then(|| right.clone())
            }
            _ => None,
        }
    }

    /// Whether the variable is a word, a count, the length of a word, or a part of a term such as that in `1 ≤ n·m`.
    fn is_size(&self, id: VariableId) -> bool {
        let measure = self.input.measure(id);
        let is_word = |operand: &Operand| match operand {
            Operand::Value(other) => self.input[*other].is_word(),
            _ => false,
        };
        let shows_a_size = |Comparison { left, relation, right }: &Comparison| match relation {
            Relation::Equal => *right == measure && left.variables().into_iter().any(is_word),
            Relation::AtMost => {
                left.integer().is_some_and(|least| least >= 1) && grows_with(right, &measure)
            }
            _ => false,
        };
        self.input[id].is_word()
            || self.input.is_count(id)
            || self.comparisons().into_iter().any(shows_a_size)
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
        self.input.ids().find_map(|selector| {
            let Interval { low, high } = self.ranges.get(selector.0)?.interval;
            let cases = (low?..=high?).map(|value| self.consequences(selector, value));
            let cases: Vec<_> = cases.collect::<Option<_>>()?;
            self.widest(&cases, id, end)
        })
    }

    /// The comparisons that hold if `selector` has this value. Returns `None` if no constraint is about that case.
    fn consequences(&self, selector: VariableId, value: i128) -> Option<Vec<Comparison>> {
        // "If t = 1, then x ≤ n" is stored as "t ≠ 1 or x ≤ n".
        let otherwise =
            [Comparison::new(selector.value(), Relation::Unequal, Expr::Integer(value))];
        let consequences = self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Either(alternatives) if alternatives[0] == otherwise => {
                alternatives.get(1).cloned()
            }
            _ => None,
        });
        consequences.reduce(|all, more| [all, more].concat())
    }

    /// The loosest of the alternatives' bounds on the variable, which holds whichever alternative is true.
    fn widest(&self, alternatives: &[Vec<Comparison>], id: VariableId, end: End) -> Option<Term> {
        let end_of = |all: &Vec<Comparison>| {
            self.tightest(self.ends(&all.iter().collect::<Vec<_>>(), id, id, end, 0), end)
        };
        let ends = alternatives.iter().map(end_of).collect::<Option<_>>()?;
        self.tightest(ends, if end == End::Low { End::High } else { End::Low })
    }

    /// The greatest of some lower bounds, or the least of some upper ones.
    fn tightest(&self, ends: Vec<Term>, end: End) -> Option<Term> {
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
        for bound in ends {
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
