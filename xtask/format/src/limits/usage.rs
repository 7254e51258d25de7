//! Counting the bytes and steps that an input would take, from the sizes in its network.

use super::Limits;
use crate::constraints::{Counted, Domains};
use crate::model::Sized;
use crate::syntax::*;

pub struct Usage {
    pub bytes: f64,
    pub steps: f64,
    /// For each field, how many numbers or letters it has in the whole input.
    pub totals: Vec<f64>,
}

impl Limits {
    /// Estimates the usage of an input in which each size has the least value that the domains allow.
    ///
    /// The outermost `levels_counted_once` levels of lists and loops count as having one item, if their items have
    /// sizes of their own. With one such level, the result is the usage of a single test.
    pub(super) fn usage(&self, domains: &Domains, levels_counted_once: usize) -> Usage {
        let typical = self.whole.network.typical(domains);
        let mut usage =
            Usage { bytes: 0.0, steps: 0.0, totals: vec![0.0; self.model.tree.fields.len()] };
        for cost in &self.whole.index.costs {
            let mut times = 1.0;
            for (depth, &(id, len)) in cost.within.iter().enumerate() {
                let is_single = depth < levels_counted_once && self.holds_a_size(id);
                times *= typical[len].low.clamp(0, if is_single { 1 } else { i128::MAX }) as f64;
            }
            match cost.of {
                Counted::Steps(steps) => usage.steps += times * (1 + steps) as f64,
                Counted::Field(field) => {
                    let (count, bytes) = self.count_and_bytes(field, domains, &typical);
                    usage.totals[field.0] += times * count;
                    usage.steps += times * count;
                    usage.bytes += times * (bytes + 1.0);
                }
            }
        }
        usage
    }

    fn holds_a_size(&self, id: RepeatId) -> bool {
        let is_within =
            |of| matches!(of, Sized::Field(field) if self.model.facts(field).within.contains(&id));
        self.model.structure.sizes.iter().any(|size| is_within(size.of))
    }

    /// How many numbers or letters a field has, and how many bytes it takes at most.
    fn count_and_bytes(&self, id: FieldId, domains: &Domains, typical: &Domains) -> (f64, f64) {
        let (field, facts) = (&self.model.tree[id], self.model.facts(id));
        let node = self.whole.index.fields.get(&id).copied();
        let digits = |number: i128| {
            f64::from(
                1 + number.unsigned_abs().checked_ilog10().unwrap_or(0) + u32::from(number < 0),
            )
        };
        let letter_bytes =
            facts.alphabet.iter().map(|letter| letter.len_utf8()).max().unwrap_or(1) as f64;
        match (&field.kind, node) {
            (Kind::Literal(text), _) => (1.0, text.len() as f64),
            (Kind::Integer(_), Some(node)) if facts.size.is_some() => {
                (1.0, digits(typical[node].low))
            }
            (Kind::Integer(_), Some(node)) => {
                (1.0, digits(domains[node].low).max(digits(domains[node].high)))
            }
            (Kind::Word(_) | Kind::Line(_), Some(node)) => {
                let len =
                    if facts.options.is_empty() { typical[node].low } else { domains[node].high };
                (len as f64, len as f64 * letter_bytes)
            }
            (Kind::Float, _) => {
                let stated = field.bounds.ends().filter_map(|end| end.constant()?.float());
                let whole_part = stated.map(|end| digits(end as i128)).fold(1.0, f64::max);
                (1.0, whole_part + 1.0 + f64::from(self.model.places(id)))
            }
            _ => (1.0, letter_bytes),
        }
    }
}
