//! Asking a lookahead which values its subject may take.

use crate::constraints::{Direction, Domains, Lookahead, NodeId, Probe, Rounds, meet, point};
use gridwalk_choices::Span;
use std::borrow::BorrowMut;

/// How many allowed values are remembered, to save testing them again. That is enough for a field that picks a kind
/// of query.
const REMEMBERED: usize = 8;
/// When several rules limit a value, each in turn moves it to a value that it allows. After this many moves, the
/// rules are taken to have no value in common.
const MOST_MOVES: usize = 30;

pub struct Narrowing<'f> {
    lookahead: &'f Lookahead,
    subject: NodeId,
    start: Domains,
    /// The values of the probes in the last call of [`Narrowing::narrow`], followed by the subject's span.
    /// `narrowed` is the result of that call.
    given: Vec<Span>,
    narrowed: Option<Span>,
    domains: Domains,
    scratch: Domains,
    known_allowed: Vec<i128>,
    share: Option<i128>,
}

impl<'f> Narrowing<'f> {
    pub fn new(lookahead: &'f Lookahead) -> Self {
        Self {
            lookahead,
            subject: lookahead.subject,
            start: lookahead.network.start(),
            given: Vec::new(),
            narrowed: None,
            domains: Domains::default(),
            scratch: Domains::default(),
            known_allowed: Vec::new(),
            share: None,
        }
    }

    pub fn set_subject(&mut self, subject: NodeId) {
        if self.subject != subject {
            self.subject = subject;
            self.given.clear();
        }
    }

    /// The part of `span` that the lookahead allows, when `value_of` gives the value of each probe. It returns
    /// `None` if no value is allowed, or if some probe has no integer value.
    #[inline]
    pub fn narrow(
        &mut self,
        span: Span,
        mut value_of: impl FnMut(&Probe) -> Option<Span>,
    ) -> Option<Span> {
        let probes = &self.lookahead.probes;
        // The probes often have the same values as in the last call, whose result then still holds.
        let mut is_new = self.given.is_empty();
        self.given.resize(probes.len() + 1, span);
        for (index, known) in self.given.iter_mut().enumerate() {
            let Some(given) = probes.get(index).map_or(Some(span), |(_, probe)| value_of(probe))
            else {
                self.given.clear();
                return None;
            };
            is_new |= std::mem::replace(known, given) != given;
        }
        if is_new {
            self.known_allowed.clear();
            self.domains.clone_from(&self.start);
            let nodes = probes.iter().map(|(node, _)| *node).chain([self.subject]);
            nodes.zip(&self.given).for_each(|(node, &given)| self.domains.restrict(node, given));
            let is_possible = self.lookahead.propagate(&mut self.domains, Rounds::Any);
            self.narrowed = is_possible.then(|| meet(self.domains[self.subject], span));
        }
        self.narrowed
    }

    /// Propagation may leave values at the ends that are not allowed. This searches for the first and the last that are.
    pub fn true_ends(&self) -> Option<Span> {
        let Span { low, high } = self.narrowed?;
        Span::new(self.next(low, Direction::Up)?, self.next(high, Direction::Down)?)
    }

    /// The most that the subject can be, if it has the same value in every round. That is worked out in the first
    /// round, and remembered for the others.
    #[inline]
    pub fn share(&mut self, is_first_round: bool) -> Option<i128> {
        if self.lookahead.has_share && (is_first_round || self.share.is_none()) {
            self.scratch.clone_from(&self.domains);
            let is_possible =
                self.lookahead.network.propagate(&mut self.scratch, Rounds::Alike).is_ok();
            self.share = Some(if is_possible {
                self.scratch[self.subject].high
            } else {
                self.domains[self.subject].low
            });
        }
        self.share
    }

    #[inline]
    pub fn allows(&mut self, value: i128) -> bool {
        if !self.narrowed.is_some_and(|span| span.contains(value)) {
            return false;
        }
        if self.lookahead.is_convex || self.known_allowed.contains(&value) {
            return true;
        }
        self.scratch.clone_from(&self.domains);
        self.scratch.restrict(self.subject, point(value));
        let is_allowed = self.lookahead.propagate(&mut self.scratch, Rounds::Any);
        if is_allowed && self.known_allowed.len() < REMEMBERED {
            self.known_allowed.push(value);
        }
        is_allowed
    }

    fn next(&self, from: i128, direction: Direction) -> Option<i128> {
        self.lookahead.network.next_value(&self.domains, self.subject, from, direction)
    }
}

/// A value near `value` that all the narrowings allow. It is sought in the `first` direction, and then in the
/// other.
#[inline]
pub fn nearest_for_all<'f>(
    all: &mut [impl BorrowMut<Narrowing<'f>>],
    value: i128,
    first: Direction,
) -> Option<i128> {
    let span = all
        .iter()
        .try_fold(crate::constraints::ANY, |span, one| Some(meet(span, one.borrow().narrowed?)))?;
    let (value, step) = (span.nearest(value), if first == Direction::Up { 1 } else { -1 });
    // Most rules leave out only a value here and there.
    for near in [value, value.saturating_add(step), value.saturating_sub(step)] {
        if all.iter_mut().all(|one| one.borrow_mut().allows(near)) {
            return Some(near);
        }
    }
    let second = if first == Direction::Up { Direction::Down } else { Direction::Up };
    [first, second].into_iter().find_map(|direction| {
        let mut value = value;
        for _ in 0..MOST_MOVES {
            let Some(objector) = all.iter_mut().position(|one| !one.borrow_mut().allows(value))
            else {
                return Some(value);
            };
            value = all[objector].borrow().next(value, direction).filter(|&next| next != value)?;
        }
        None
    })
}
