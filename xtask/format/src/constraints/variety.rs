//! Limiting the number of items that must all differ, by the number of different values that there are.

use super::compiler::Compiler;
use super::network::{NodeId, Origin};
use crate::syntax::*;
use gridwalk_choices::Span;

/// A list of distinct items is filled by drawing each item until it is new. That takes too long unless one value in
/// `SPARE_ONE_IN` stays unused, or there are no more than `FEW_VALUES` values.
const SPARE_ONE_IN: i128 = 5;
const FEW_VALUES: i128 = 30;

impl Compiler<'_> {
    /// Compiles `where once(value)`. The loop then has no more rounds than there are different values, provided
    /// that every round reaches the rule and has the same values to choose from.
    pub(super) fn unique(&mut self, value: &Expr) {
        if self.counted_body == Some(self.scope)
            && let Some(&(_, rounds)) = self.within.last()
            && let Some(variety) = self.variety_of_expr(value)
            && self.network.scope_of(variety) < self.scope
        {
            self.require_at_most(rounds, variety, Origin::Declaration);
            if !self
                .model
                .structure
                .sources_of(value)
                .iter()
                .all(|&field| self.model.facts(field).is_once)
            {
                self.plan_with_values_to_spare(rounds, variety);
            }
        }
    }

    /// Handles `where once(s), where sum(s.len()) <= bound` in a loop whose `rounds` all run to the end of `body`.
    /// Few words are short, so words that differ take up more of the total than their least length suggests.
    pub(super) fn limit_distinct_words(&mut self, body: &[Step], rounds: NodeId) {
        for step in body {
            let Action::Sum { term: Expr::Unary(Unary::Len, word), bound, .. } = &step.action
            else {
                continue;
            };
            let is_unique = body
                .iter()
                .any(|step| matches!(&step.action, Action::Unique(value) if value == &**word));
            if is_unique
                && let Some(field) = body.iter().find_map(|step| self.word_read_into(word, step))
                && let Some(bound) = self.whole(bound, f64::floor)
                && self.network.scope_of(bound) < self.scope
            {
                self.place = step.place.clone();
                self.limit_by_total_length(field, rounds, bound);
            }
        }
    }

    /// The field that the step reads into `variable`, if that is a word of free letters, and is never assigned to.
    fn word_read_into(&self, variable: &Expr, step: &Step) -> Option<FieldId> {
        let Action::Read(Pattern::Variable(read), Declared::Field(field)) = step.action else {
            return None;
        };
        let facts = self.model.facts(field);
        let is_free_word = facts.is_in_once_value
            && self.model.tree[field].is_text()
            && facts.options.is_empty()
            && facts.alphabet.len() > 1;
        (is_free_word && *variable == Expr::Variable(read)).then_some(field)
    }

    fn limit_by_total_length(&mut self, field: FieldId, words: NodeId, total: NodeId) {
        let Some(&own_length) = self.index.fields.get(&field) else { return };
        let letters = self.model.facts(field).alphabet.len() as i128;
        let shortest = self.network.nodes[own_length.0].start.low.clamp(1, 100);
        // For any `length`, the words take at least `length * words` letters, less what shorter words save. The
        // most that can be `saved` is by using every shorter word once.
        let (mut shorter_words, mut saved) = (0_i128, 0_i128);
        for length in shortest.. {
            let unsaved = self.op_with(words, Binary::Multiply, length);
            let least_total = self.op_with(unsaved, Binary::Subtract, saved);
            self.require_at_most(least_total, total, Origin::Declaration);
            shorter_words = shorter_words.saturating_add(letters.saturating_pow(length as u32));
            if shorter_words > crate::MOST_BYTES as i128 {
                break;
            }
            saved += shorter_words;
        }
        // A planned input gives all its words one length, so that length alone must have enough words.
        let base = self.network.constant(letters);
        let of_own_length = self.op(base, Binary::Pow, own_length);
        self.plan_with_values_to_spare(words, of_own_length);
    }

    pub(super) fn plan_with_values_to_spare(&mut self, count: NodeId, variety: NodeId) {
        let spare = self.op_with(variety, Binary::Divide, SPARE_ONE_IN);
        let usable = self.op(variety, Binary::Subtract, spare);
        let usable = self.op_with(usable, Binary::Max, FEW_VALUES);
        self.require_at_most(count, usable, Origin::AlikeRounds);
    }

    /// The node of a declaration's *variety*, which is an upper bound on how many different values it can read.
    pub(super) fn variety(&mut self, declared: &Declared) -> Option<NodeId> {
        match declared {
            Declared::Field(field) => self.variety_of_field(*field),
            Declared::Tuple(parts, promises) => {
                let mut varieties =
                    parts.iter().map(|part| self.variety(part)).collect::<Option<Vec<_>>>()?;
                if let Some(order) = Order::of(promises) {
                    let ends = [0, 1].map(|at| self.field_ends(parts[at].fields()[0], None));
                    let low = self.extreme(Some(ends[0][0]), Binary::Min, Some(ends[1][0]))?;
                    let high = self.extreme(Some(ends[0][1]), Binary::Max, Some(ends[1][1]))?;
                    let values = self.count_between([low, high]);
                    let values = self.op_with(values, Binary::Add, 1 - order.step);
                    varieties.splice(..2, [self.pairs_among(values)]);
                }
                varieties.into_iter().reduce(|all, part| self.op(all, Binary::Multiply, part))
            }
            Declared::List(list) => {
                let (item, len) =
                    (self.variety(&list.item)?, self.whole(list.len.given()?, f64::floor)?);
                Some(self.op(item, Binary::Pow, len))
            }
        }
    }

    fn variety_of_field(&mut self, id: FieldId) -> Option<NodeId> {
        let (field, facts) = (&self.model.tree[id], self.model.facts(id));
        let letters = facts.alphabet.len() as i128;
        if !facts.options.is_empty() {
            return Some(self.network.constant(facts.options.len() as i128));
        }
        match field.kind {
            Kind::Char(_) => Some(self.network.constant(letters)),
            Kind::Integer(_) => {
                let ends = self.field_ends(id, None);
                let values = self.count_between(ends);
                match ends.map(|end| self.network.constant_of(end)) {
                    [low, Some(high)] if field.promise == Some(Promise::Prime) => {
                        let primes = most_primes_within(Span { low: low.unwrap_or(2), high });
                        Some(self.op_with(values, Binary::Min, primes))
                    }
                    _ => Some(values),
                }
            }
            Kind::Word(_) | Kind::Line(_) if letters > 1 => {
                // The words of all the lengths together are a geometric series.
                let ([shortest, longest], base) =
                    (self.field_ends(id, None), self.network.constant(letters));
                let past = self.op_with(longest, Binary::Add, 1);
                let past = self.op_with(past, Binary::Min, 100 / i128::from(letters.ilog2() + 1));
                let before = self.op_with(past, Binary::Subtract, 1);
                let shortest = self.op(shortest, Binary::Min, before);
                let [first, last] = [shortest, past].map(|len| self.op(base, Binary::Pow, len));
                let difference = self.op(last, Binary::Subtract, first);
                Some(self.op_with(difference, Binary::Divide, letters - 1))
            }
            _ => None,
        }
    }

    /// The variety of a variable that holds one field, or of a tuple of such variables.
    fn variety_of_expr(&mut self, expr: &Expr) -> Option<NodeId> {
        let fields = Vec::from_iter(self.model.structure.sources_of(expr));
        let is_assigned = |variable| {
            any_step(&self.model.tree.body, |action| {
                !matches!(action, Action::Read(..)) && action.variables_set().contains(&variable)
            })
        };
        let is_plain =
            |part: &Expr| matches!(part, Expr::Variable(variable) if !is_assigned(*variable));
        let parts = if let Expr::Tuple(parts) = expr { parts } else { std::slice::from_ref(expr) };
        let is_repeated_no_further =
            |field: &FieldId| self.model.facts(*field).within.len() == self.within.len();
        if !parts.iter().all(is_plain)
            || fields.len() != parts.len()
            || !fields.iter().all(is_repeated_no_further)
        {
            return None;
        }
        self.variety(&Declared::Tuple(
            fields.into_iter().map(Declared::Field).collect(),
            Vec::new(),
        ))
    }
}
