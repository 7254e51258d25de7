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
    /// Each goal's node has a single value in these domains, or is in a scope that is not reached.
    Found(Domains),
    /// The search ran out of effort. These domains hold the values that were not yet refuted, and all the better
    /// values were.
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
    /// The domains that were found. If the search gave up, the values that it had not refuted are taken to be
    /// possible.
    pub fn unless_refuted(self) -> Option<Domains> {
        match self {
            Self::Found(domains) | Self::GaveUp(domains) => Some(domains),
            Self::Refuted => None,
        }
    }
}

impl Network {
    /// Fixes each node of `goals` in turn, at the furthest value in its direction that is not refuted. The domains
    /// must have been propagated. `effort` counts down the propagations that the search may still make.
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
        // The furthest value usually works, so it is tried before the rest is split into halves.
        let parts = match direction {
            Direction::Up => [point(high), span(middle + 1, high - 1), span(low, middle)],
            Direction::Down => [point(low), span(low + 1, middle), span(middle + 1, high)],
        };
        for part in parts.into_iter().filter(|&part| !is_empty(part)) {
            let Some(left) = effort.checked_sub(1) else { return Solved::GaveUp(domains) };
            *effort = left;
            let mut narrowed = domains.clone();
            narrowed.restrict(node, part);
            // A part is also no use if it shows that the node's scope is not reached, since the node then has no
            // value.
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
        // No value of the node is possible, so its scope cannot be reached. An empty interval makes propagation
        // record that.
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
