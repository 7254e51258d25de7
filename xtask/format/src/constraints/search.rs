//! Finding exact values, by splitting intervals and propagating in each part.

use super::interval::{at_least, at_most, is_empty, is_point, point, span};
use super::{Domains, Network, NodeId, Rounds};

/// Which end of an interval is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

pub enum Solved {
    /// Each of the nodes has one value, or is in a scope that is not reached.
    Found(Domains),
    /// The search took too long. Every value that would have been preferred to those left here was refuted.
    GaveUp(Domains),
    Refuted,
}

impl Direction {
    pub fn end_of(self, span: gridwalk_choices::Span) -> i128 {
        match self {
            Self::Up => span.high,
            Self::Down => span.low,
        }
    }
}

impl Solved {
    /// Takes what was not refuted to be possible.
    pub fn unless_refuted(self) -> Option<Domains> {
        match self {
            Self::Found(domains) | Self::GaveUp(domains) => Some(domains),
            Self::Refuted => None,
        }
    }
}

impl Network {
    /// Takes each of the nodes in turn as far in its direction as it can go. The domains must have been
    /// propagated. `effort` is how many further propagations that may take.
    pub fn solve(
        &self,
        domains: Domains,
        goals: &[(NodeId, Direction)],
        rounds: Rounds,
        effort: &mut u32,
    ) -> Solved {
        let is_open = |&(node, _): &(NodeId, _)| {
            self.may_have_value(&domains, node) && !is_point(domains[node])
        };
        let Some(next) = goals.iter().position(is_open) else { return Solved::Found(domains) };
        let (node, direction) = goals[next];
        let (low, high) = (domains[node].low, domains[node].high);
        let middle = (low & high) + ((low ^ high) >> 1);
        // The very end mostly does, so it is tried before the halves.
        let parts = match direction {
            Direction::Up => [point(high), span(middle + 1, high - 1), span(low, middle)],
            Direction::Down => [point(low), span(low + 1, middle), span(middle + 1, high)],
        };
        for part in parts.into_iter().filter(|&part| !is_empty(part)) {
            let Some(left) = effort.checked_sub(1) else { return Solved::GaveUp(domains) };
            *effort = left;
            let mut narrowed = domains.clone();
            narrowed.restrict(node, part);
            // To rule a node's scope out is no way to give it a value.
            if self.propagate(&mut narrowed, rounds).is_err()
                || !self.may_have_value(&narrowed, node)
            {
                continue;
            }
            match self.solve(narrowed, &goals[next..], rounds, effort) {
                Solved::Refuted => {}
                solved => return solved,
            }
        }
        if self.is_sure_to_have_value(&domains, node) {
            return Solved::Refuted;
        }
        // No value will do, so its scope is not reached.
        let mut without = domains;
        without.restrict(node, span(1, 0));
        match self.propagate(&mut without, rounds) {
            Ok(()) => self.solve(without, &goals[next + 1..], rounds, effort),
            Err(_) => Solved::Refuted,
        }
    }

    /// The first value that is not refuted, going from `from` in the direction.
    pub fn next_value(
        &self,
        domains: &Domains,
        node: NodeId,
        from: i128,
        direction: Direction,
    ) -> Option<i128> {
        const EFFORT: u32 = 400;
        let (onward, first) = match direction {
            Direction::Up => (at_least(from), Direction::Down),
            Direction::Down => (at_most(from), Direction::Up),
        };
        let mut domains = domains.clone();
        self.assume(&mut domains, node, onward, Rounds::Any).ok()?;
        let solved = self.solve(domains, &[(node, first)], Rounds::Any, &mut { EFFORT });
        Some(first.end_of(solved.unless_refuted()?[node]))
    }
}
