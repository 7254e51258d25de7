//! Ranges of indices, such as the `1 ≤ i < n` in "a_i < a_{i+1} for 1 ≤ i < n".
//!
//! A format's rules hold for every item of a list. So a range can be left out only if it covers the list.

use super::constraints::{Constraint, Resolver};
use super::input::{Operand, VariableId};
use crate::formula::{Chain, Expr, Relation};
use itertools::Itertools;

impl Resolver<'_> {
    /// Whether a range of indices such as `1 ≤ i ≤ n` covers all the items of a list, so that it can be left out.
    pub fn covers_all_items(&self, chain: &Chain) -> bool {
        let lookup = self.lookup();
        let has_an_index =
            |link: &[Expr]| link.iter().flat_map(Expr::variables).any(|name| lookup.is_index(name));
        for (links, &relation) in chain.links.windows(2).zip(&chain.relations) {
            let (end, relation) = match (has_an_index(&links[0]), has_an_index(&links[1])) {
                (true, false) => (&links[1][0], relation),
                (false, true) => (&links[0][0], relation.mirrored()),
                _ => continue,
            };
            let covers = match relation {
                Relation::AtLeast => self.may_be_the_first(end),
                Relation::Greater => self.may_be_the_first(&end.plus(1)),
                Relation::AtMost => self.may_be_the_last(end, chain),
                Relation::Less => self.may_be_the_last(&end.plus(-1), chain),
                Relation::Equal | Relation::Unequal => false,
            };
            if !covers {
                return false;
            }
        }
        true
    }

    fn may_be_the_first(&self, end: &Expr) -> bool {
        let Some(first) = end.integer() else { return false };
        let mut lists = self.input.scope_ids().filter(|&scope| self.input.is_list(scope));
        first <= 1
            || first == 2 && self.relates_neighbours()
            || lists.any(|list| self.input.first_of(list) == first)
    }

    fn may_be_the_last(&self, end: &Expr, chain: &Chain) -> bool {
        let input = &*self.input;
        let mut counts = input.scope_ids().filter_map(|scope| input.count_of(scope));
        if end.integer().is_some() {
            let is_numbered = |id: VariableId| {
                input[id].name.subscripts.iter().any(|subscript| subscript.integer().is_some())
            };
            return counts.any(|count| count.integer().is_some())
                || input.ids().any(|id| input[id].is_word() || is_numbered(id));
        }
        if self.is_unrelated_to_the_lists(end) {
            return false;
        }
        let (_, offset) = end.split_offset();
        let starts_at_zero = chain.links[0][0].integer() == Some(0);
        offset >= 0
            || offset == -1 && (starts_at_zero || self.relates_neighbours())
            || counts.any(|count| count.split_offset().1 == offset)
    }

    /// Whether the end is made of values that count none of the lists in its sentence, as the `k` of "a_i ≤ 5 for
    /// 1 ≤ i ≤ k" does.
    fn is_unrelated_to_the_lists(&self, end: &Expr) -> bool {
        let (input, lookup) = (&*self.input, self.lookup());
        let references = |expr: &Expr| {
            expr.variables().into_iter().flat_map(|name| lookup.references(name)).collect_vec()
        };
        let sentence = self.all.iter().filter(|other| other.passage == self.stated.passage);
        let mentioned =
            sentence.flat_map(|other| other.fact.exprs()).flat_map(references).collect_vec();
        // Any value may turn out to be the length of a word.
        if mentioned.iter().any(|reference| reference.letter.is_some()) {
            return false;
        }
        let lists = mentioned.iter().flat_map(|reference| input.lists_of(reference.variable));
        let counts = lists.filter_map(|list| input.count_of(list));
        let counting = counts.flat_map(Expr::variables).filter_map(Operand::variable).collect_vec();
        let named = references(end);
        !named.is_empty()
            && !counting.is_empty()
            && !named.iter().any(|reference| counting.contains(&reference.variable))
    }

    /// Whether some constraint compares an item with the one before it. Its range of indices is then shorter than the
    /// list by one.
    fn relates_neighbours(&self) -> bool {
        self.earlier.iter().chain(&self.found).any(|constraint| {
            let Constraint::Compare(comparison) = constraint else { return false };
            comparison.operands().iter().any(|operand| matches!(operand, Operand::Previous(_)))
        })
    }
}
