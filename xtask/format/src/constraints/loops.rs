//! Compiling a loop.
//!
//! The body is compiled once for a typical round, which can be any of the rounds. It is compiled again for
//! particular rounds that give further constraints: the first and the last, and those that add the least and the
//! most to a running total.

use super::branches::may_jump_out;
use super::compiler::*;
use super::interval::{ANY, at_least, span};
use super::network::{NodeId, Operation, Origin};
use super::symbols::Symbol;
use crate::MANY_ROUNDS;
use crate::syntax::*;
use std::collections::{BTreeMap, BTreeSet};

/// Consecutive rounds of one loop: either all of them, or in a lookahead those after the present one.
pub struct Stretch<'s> {
    pub id: RepeatId,
    pub body: &'s [Step],
    /// Whether there is any round.
    pub guard: NodeId,
    /// How many rounds there are, unless the body leaves the loop.
    pub count: NodeId,
    /// The counter, and its first and last value.
    pub counter: Option<(VariableId, [NodeId; 2])>,
}

/// What one round adds to each running total.
type Added = BTreeMap<VariableId, Symbol>;

impl Compiler<'_> {
    pub(super) fn repeat(&mut self, id: RepeatId, head: &Head, body: &[Step]) {
        let always = self.network.constant(1);
        let stretch = match head {
            Head::Once => return self.block(body),
            Head::For(variable, bounds) => {
                let ends = self.ends(bounds).map(|end| end.unwrap_or_else(|| self.free(ANY)));
                let count = self.count_between(ends);
                let guard = self.op_with(count, Binary::AtLeast, 1);
                Stretch { id, body, guard, count, counter: Some((*variable, ends)) }
            }
            Head::While(condition) => {
                let (guard, count) =
                    (self.condition(condition), self.rounds_of(id, Some(condition)));
                Stretch { id, body, guard, count, counter: None }
            }
            Head::MoreInput => {
                Stretch { id, body, guard: always, count: self.rounds_of(id, None), counter: None }
            }
        };
        self.rounds(&stretch);
    }

    /// The node of how many integers there are from `first` to `last`. It is zero or negative if `last` is below
    /// `first`.
    pub(super) fn count_between(&mut self, [first, last]: [NodeId; 2]) -> NodeId {
        // The last value of `0..n` is `n - 1`. Using `n` directly makes the count the same node as `n`, so that
        // whatever is known of one is known of the other.
        if let (Some(first), Some(end)) =
            (self.network.constant_of(first), self.exclusive_end(last))
        {
            return self.op_with(end, Binary::Subtract, first);
        }
        if let Some(before) = self.network.constant_of(first).and_then(|first| first.checked_sub(1))
        {
            return self.op_with(last, Binary::Subtract, before);
        }
        let difference = self.op(last, Binary::Subtract, first);
        self.op_with(difference, Binary::Add, 1)
    }

    /// If `last` is the node of `n - 1`, this returns the node of `n`.
    fn exclusive_end(&self, last: NodeId) -> Option<NodeId> {
        match self.network.nodes[last.0].operation {
            Operation::Binary(Binary::Subtract, [end, one])
                if self.network.constant_of(one) == Some(1) =>
            {
                Some(end)
            }
            _ => None,
        }
    }

    /// The node of the number of rounds of a loop with no counter. A loop such as `while i < n` is taken to have as
    /// many rounds as the two sides of its condition are apart at the start.
    fn rounds_of(&mut self, id: RepeatId, condition: Option<&Expr>) -> NodeId {
        if self.model.structure.repeats[id.0].rounds.is_some() {
            let rounds = self.free(span(1, MANY_ROUNDS.into()));
            if self.pass == Pass::Indexed {
                self.index.rounds.insert(id, rounds);
            }
            return rounds;
        }
        let distance = match condition.map(|condition| condition.conjuncts()[0]) {
            Some(Expr::Binary(_, sides)) => self.symbol(
                &sides[0].clone().binary(Binary::Subtract, sides[1].clone()).unary(Unary::Abs),
            ),
            _ => Symbol::Opaque,
        };
        self.number(&distance).unwrap_or_else(|| self.network.constant(1))
    }

    pub(super) fn rounds(&mut self, stretch: &Stretch) {
        let some = self.alternative(stretch.guard, |this| this.some_rounds(stretch));
        let is_empty = self.op_with(stretch.guard, Binary::Equal, 0);
        let none = self.alternative(is_empty, |_| {});
        self.join(some, none);
        for_each_step(stretch.body, &mut |step| {
            if let Action::Sum { total, bound, .. } = &step.action {
                self.place = step.place.clone();
                self.bound_total(*total, bound);
            }
        });
    }

    fn some_rounds(&mut self, stretch: &Stretch) {
        let totals = self.running_totals(stretch.body);
        let is_counted = stretch.counter.is_some() && !may_jump_out(stretch.body);
        let count = if is_counted { stretch.count } else { self.free(at_least(1)) };
        if stretch.counter.is_some() && !is_counted {
            self.require_at_most(count, stretch.count, Origin::Declaration);
        }
        let (outer, pass) = (std::mem::take(&mut self.added), self.pass);
        let mut starts = Vec::new();
        self.within.push((stretch.id, stretch.count));
        let outer_body =
            std::mem::replace(&mut self.counted_body, is_counted.then_some(self.scope));
        let own = self.round(stretch, None, &totals, &mut starts);
        if is_counted && pass == Pass::Indexed {
            self.limit_distinct_words(stretch.body, count);
        }
        self.pass = if pass == Pass::Indexed { Pass::OtherRound } else { pass };
        if let Some((variable, ends)) = stretch.counter
            && is_counted
            && pass == Pass::Indexed
            && self.model.tree[variable].is_used
        {
            for end in ends {
                self.round(stretch, Some(end), &totals, &mut starts);
            }
        }
        // These are what the smallest and the greatest round add to each total. A lookahead is run for every value,
        // so to keep it small, its typical round also serves as the smallest.
        let (least, most) = match pass {
            _ if totals.is_empty() => Default::default(),
            Pass::Indexed => {
                let least = self.round(stretch, None, &totals, &mut starts);
                let most = self.round(stretch, None, &totals, &mut starts);
                (least, most)
            }
            _ if totals.iter().all(|(total, _)| is_sum(stretch.body, *total))
                && pass == Pass::Lookahead =>
            {
                (own.clone(), Added::new())
            }
            _ => (own.clone(), self.round(stretch, None, &totals, &mut starts)),
        };
        self.within.pop();
        self.added = outer.clone();
        self.pass = pass;
        self.counted_body = outer_body;
        self.forget_all_set_in(stretch.body);
        self.added.extend(
            totals.iter().filter_map(|(total, _)| Some((*total, outer.get(total)?.clone()))),
        );

        for &(total, before) in &totals {
            let terms = [&own, &least, &most].map(|added| self.number(added.get(&total)?));
            let added = self.add_up(count, stretch.count, terms);
            if pass != Pass::Lookahead {
                let own_starts = starts.iter().filter(|(of, _)| *of == total);
                own_starts.for_each(|&(_, start)| self.bound_start(start, before, count, terms));
            }
            self.variables[total.0] = self.apply(Binary::Add, &Symbol::Number(before), &added);
            self.note_added(total, Binary::Add, &added);
        }
    }

    /// Compiles one round, and returns what it adds to each running total. For each total, a node for its value at
    /// the start of the round is added to `starts`.
    fn round(
        &mut self,
        stretch: &Stretch,
        counter_value: Option<NodeId>,
        totals: &[(VariableId, NodeId)],
        starts: &mut Vec<(VariableId, NodeId)>,
    ) -> Added {
        self.added.clear();
        self.forget_all_set_in(stretch.body);
        for &(total, _) in totals {
            if self.pass != Pass::Lookahead {
                let start = self.free(ANY);
                self.variables[total.0] = Symbol::Number(start);
                starts.push((total, start));
            }
            self.added.insert(total, Symbol::int(0));
        }
        if let Some((variable, ends)) = stretch.counter
            && self.model.tree[variable].is_used
        {
            self.variables[variable.0] =
                Symbol::Number(counter_value.unwrap_or_else(|| self.counter(ends)));
        }
        self.block(stretch.body);
        std::mem::take(&mut self.added)
    }

    fn counter(&mut self, ends: [NodeId; 2]) -> NodeId {
        let counter = self.network.add(Operation::Counter(ends), self.scope, ANY);
        self.require_at_most(ends[0], counter, Origin::Declaration);
        self.require_at_most(counter, ends[1], Origin::Declaration);
        // Intervals alone cannot tell that `n - i` is positive in `for i in 0..n`.
        let (end, least_gap) = self.exclusive_end(ends[1]).map_or((ends[1], 0), |end| (end, 1));
        let gap = self.op(end, Binary::Subtract, counter);
        let is_before_end = self.op_with(gap, Binary::AtLeast, least_gap);
        self.require(is_before_end, Origin::Declaration);
        if self.pass == Pass::Indexed {
            self.index.counters.push(counter);
        }
        counter
    }

    /// The loop's *running totals*, each with its node before the loop. Those are the variables that the body only
    /// adds to or subtracts from.
    pub(super) fn running_totals(&mut self, body: &[Step]) -> Vec<(VariableId, NodeId)> {
        let (mut added_to, mut set) = (BTreeSet::new(), BTreeSet::new());
        for_each_step(body, &mut |step| match (&step.action, addition(&step.action)) {
            (&Action::Sum { total, .. }, _) | (_, Some((total, ..))) => {
                added_to.insert(total);
            }
            (action, _) => set.extend(action.variables_set()),
        });
        let node_before =
            |&total: &VariableId| Some((total, self.number(&self.variables[total.0].clone())?));
        added_to.difference(&set).filter_map(node_before).collect()
    }

    /// What `count` rounds add to a total. `terms` has what the typical round adds, then the least that any round
    /// adds, and then the most.
    fn add_up(&mut self, count: NodeId, usual_count: NodeId, terms: [Option<NodeId>; 3]) -> Symbol {
        let [Some(own), Some(least), most] = terms else { return Symbol::Opaque };
        let others = self.op_with(count, Binary::Subtract, 1);
        let mut with_others = |term| {
            if own == least {
                return self.op(count, Binary::Multiply, term);
            }
            let by_others = self.op(others, Binary::Multiply, term);
            self.op(own, Binary::Add, by_others)
        };
        let (low, high) = (with_others(least), most.map(with_others));
        let high = high.unwrap_or_else(|| self.network.constant(i128::MAX));
        let total = self.network.add(Operation::Between([low, high]), self.scope, ANY);
        if own != least {
            self.share(total, usual_count, own);
        }
        Symbol::Number(total)
    }

    /// Requires that `count` rounds which each add `term` stay within `total`, if the rounds are alike. A negative
    /// term is exempt, since terms of both signs can cancel out.
    pub(super) fn share(&mut self, total: NodeId, count: NodeId, term: NodeId) {
        let (is_negative, all) =
            (self.op_with(term, Binary::Less, 0), self.op(count, Binary::Multiply, term));
        let is_shared = self.op(all, Binary::AtMost, total);
        let holds = self.op(is_negative, Binary::Or, is_shared);
        self.require(holds, Origin::AlikeRounds);
    }

    /// Bounds a total's value at the `start` of a round. It differs from the value `before` the loop by no more
    /// than all the other rounds can add.
    fn bound_start(
        &mut self,
        start: NodeId,
        before: NodeId,
        count: NodeId,
        terms: [Option<NodeId>; 3],
    ) {
        let [_, Some(least), Some(most)] = terms else { return };
        let others = self.op_with(count, Binary::Subtract, 1);
        let [low, high] = [(least, Binary::Min), (most, Binary::Max)].map(|(term, extreme)| {
            let step = self.op_with(term, extreme, 0);
            let moved = self.op(others, Binary::Multiply, step);
            self.op(before, Binary::Add, moved)
        });
        self.require_at_most(low, start, Origin::Declaration);
        self.require_at_most(start, high, Origin::Declaration);
    }
}

pub fn is_sum(body: &[Step], variable: VariableId) -> bool {
    any_step(body, |action| matches!(action, Action::Sum { total, .. } if *total == variable))
}
