//! Narrowing the intervals of a network's nodes by its constraints.
//!
//! Each pass goes forward, from operands to results; then makes every constraint true; and then goes
//! backward, from results to operands.

use super::interval::*;
use super::network::*;
use crate::syntax::Place;
use gridwalk_choices::{Span, polygons};

/// Propagation stops after this many passes. Rules such as `a < b` and `b < a` narrow an interval by only one in
/// each pass, and could otherwise go on for very long.
const MOST_PASSES: u32 = 12;

/// What is known of each node and scope.
#[derive(Default)]
pub struct Domains {
    spans: Vec<Span>,
    /// For each node, whether its interval is narrower than its operands imply. Only such a node can narrow its
    /// operands in turn.
    is_tight: Vec<bool>,
    /// For each scope, whether it is reached when its parent is. `None` means that this is not known.
    is_reached: Vec<Option<bool>>,
    has_changed: bool,
}

/// No input has the values that the domains allow.
pub struct Refuted;

type Propagated = Result<(), Refuted>;

impl Clone for Domains {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses the vectors' memory, which a derived `Clone` would not do.
    fn clone_from(&mut self, other: &Self) {
        self.spans.clone_from(&other.spans);
        self.is_tight.clone_from(&other.is_tight);
        self.is_reached.clone_from(&other.is_reached);
    }
}

impl std::ops::Index<NodeId> for Domains {
    type Output = Span;

    #[inline]
    fn index(&self, node: NodeId) -> &Span {
        &self.spans[node.0]
    }
}

impl Domains {
    /// Takes a node to be within `span`, if its scope is reached. The next propagation works out what follows.
    #[inline]
    pub fn restrict(&mut self, node: NodeId, span: Span) {
        self.spans[node.0] = meet(self.spans[node.0], span);
    }
}

impl Network {
    /// What is known before any propagation.
    pub fn start(&self) -> Domains {
        Domains {
            spans: self.nodes.iter().map(|node| node.start).collect(),
            is_tight: vec![false; self.nodes.len()],
            is_reached: vec![None; self.scopes.len()],
            has_changed: false,
        }
    }

    /// Takes a node to have a value within `span`, and so takes its scope to be reached.
    pub fn assume(
        &self,
        domains: &mut Domains,
        node: NodeId,
        span: Span,
        rounds: Rounds,
    ) -> Propagated {
        if !self.may_have_value(domains, node) {
            return Err(Refuted);
        }
        self.chain(self.scope_of(node)).for_each(|scope| domains.is_reached[scope.0] = Some(true));
        domains.restrict(node, span);
        self.propagate(domains, rounds)
    }

    pub fn may_have_value(&self, domains: &Domains, node: NodeId) -> bool {
        domains.is_reached[self.scope_of(node).0] != Some(false)
    }

    pub fn is_sure_to_have_value(&self, domains: &Domains, node: NodeId) -> bool {
        self.chain(self.scope_of(node)).all(|scope| domains.is_reached[scope.0] == Some(true))
    }

    pub fn propagate(&self, domains: &mut Domains, rounds: Rounds) -> Propagated {
        for _ in 0..MOST_PASSES {
            self.pass(domains, rounds)?;
            if !domains.has_changed {
                break;
            }
        }
        Ok(())
    }

    /// Makes just one pass, for callers that need speed more than the narrowest intervals.
    pub fn pass(&self, domains: &mut Domains, rounds: Rounds) -> Propagated {
        domains.has_changed = false;
        self.go_forward(domains)?;
        self.settle_scopes(domains)?;
        for Constraint { node, scope, origin, .. } in &self.constraints {
            if *origin != Origin::AlikeRounds || rounds == Rounds::Alike {
                self.require(domains, *node, TRUE, *scope)?;
            }
        }
        self.go_backward(domains)
    }

    /// The place of the first constraint that cannot be met together with those before it.
    pub fn first_impossible(&self, is_possible: impl Fn(&Self) -> bool) -> Option<&Place> {
        let counts = Vec::from_iter(1..=self.constraints.len());
        let possible = counts.partition_point(|&count| {
            let mut fewer = self.clone();
            fewer.constraints.truncate(count);
            is_possible(&fewer)
        });
        self.constraints.get(possible).map(|constraint| &constraint.place)
    }

    /// The interval that a node's operands imply for it.
    #[inline(always)]
    fn computed(&self, node: &Node, domains: &Domains) -> Span {
        let is_ruled_out = |scope: ScopeId| {
            domains.is_reached[scope.0] == Some(false)
                || domains[self.scopes[scope.0].guard] == FALSE
        };
        match node.operation {
            Operation::Constant | Operation::Given | Operation::Free | Operation::Counter(_) => ANY,
            Operation::Binary(operator, [a, b]) => forward(operator, domains[a], domains[b]),
            Operation::Between([low, high]) => span(domains[low].low, domains[high].high),
            Operation::Either(scopes, [a, b]) => match scopes.map(is_ruled_out) {
                [true, _] => domains[b],
                [_, true] => domains[a],
                _ => hull(domains[a], domains[b]),
            },
            Operation::MostCorners(width) => span(
                polygons::most_corners(domains[width].low),
                polygons::most_corners(domains[width].high),
            ),
        }
    }

    fn go_forward(&self, domains: &mut Domains) -> Propagated {
        for (index, node) in self.nodes.iter().enumerate() {
            let is_leaf =
                matches!(node.operation, Operation::Constant | Operation::Given | Operation::Free);
            if is_leaf && !is_empty(domains.spans[index])
                || domains.is_reached[node.scope.0] == Some(false)
            {
                continue;
            }
            let computed = self.computed(node, domains);
            let narrowed = meet(computed, domains.spans[index]);
            if is_empty(narrowed) {
                self.rule_out(domains, node.scope)?;
            } else {
                domains.spans[index] = narrowed;
                domains.is_tight[index] = narrowed != computed;
            }
        }
        Ok(())
    }

    /// Decides whether each scope is reached where its guard is known, and sets the guard where that is already
    /// decided.
    fn settle_scopes(&self, domains: &mut Domains) -> Propagated {
        for (index, &Scope { parent, guard }) in self.scopes.iter().enumerate().skip(1) {
            match (domains.is_reached[index], domains[guard]) {
                (Some(is_reached), _) => {
                    self.require(domains, guard, point(is_reached.into()), parent)?
                }
                (None, TRUE) => domains.is_reached[index] = Some(true),
                (None, FALSE) => self.rule_out(domains, ScopeId(index))?,
                (None, _) => {}
            }
        }
        Ok(())
    }

    fn go_backward(&self, domains: &mut Domains) -> Propagated {
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if !domains.is_tight[index] {
                continue;
            }
            let result = domains.spans[index];
            let (operands, spans, scopes) = match node.operation {
                Operation::Binary(operator, [a, b]) => {
                    ([a, b], backward(operator, result, domains[a], domains[b]), [node.scope; 2])
                }
                Operation::Between(ends) => {
                    (ends, [at_most(result.high), at_least(result.low)], [node.scope; 2])
                }
                Operation::Either(scopes, nodes) => (nodes, [result; 2], scopes),
                _ => continue,
            };
            self.require(domains, operands[0], spans[0], scopes[0])?;
            self.require(domains, operands[1], spans[1], scopes[1])?;
        }
        Ok(())
    }

    /// If `scope` is reached, the node must be within `span`.
    #[inline(always)]
    fn require(
        &self,
        domains: &mut Domains,
        node: NodeId,
        span: Span,
        scope: ScopeId,
    ) -> Propagated {
        if span.low <= domains[node].low && domains[node].high <= span.high {
            return Ok(());
        }
        self.narrow(domains, node, meet(domains[node], span), scope)
    }

    fn narrow(
        &self,
        domains: &mut Domains,
        node: NodeId,
        narrowed: Span,
        scope: ScopeId,
    ) -> Propagated {
        if domains.is_reached[scope.0] == Some(false) {
            return Ok(());
        }
        if is_empty(narrowed) {
            return self.rule_out(domains, scope);
        }
        if self.innermost_unsure(domains, scope) <= self.scope_of(node) {
            domains.spans[node.0] = narrowed;
            domains.is_tight[node.0] = true;
            domains.has_changed = true;
        }
        Ok(())
    }

    /// The innermost of `scope` and the scopes around it that is not sure to be reached. It is the root if all of
    /// them are.
    #[inline]
    fn innermost_unsure(&self, domains: &Domains, scope: ScopeId) -> ScopeId {
        self.chain(scope).find(|scope| domains.is_reached[scope.0] != Some(true)).unwrap_or(ROOT)
    }

    #[cold]
    fn rule_out(&self, domains: &mut Domains, scope: ScopeId) -> Propagated {
        let unreached = self.innermost_unsure(domains, scope);
        if unreached == ROOT {
            return Err(Refuted);
        }
        domains.is_reached[unreached.0] = Some(false);
        for index in unreached.0..self.scopes.len() {
            if domains.is_reached[self.scopes[index].parent.0] == Some(false) {
                domains.is_reached[index] = Some(false);
            }
        }
        domains.has_changed = true;
        Ok(())
    }

    /// Picks one number for each node, from which an input's length can be estimated. A free node gets its least
    /// value, and a counter gets the value of its middle round.
    pub fn typical(&self, domains: &Domains) -> Domains {
        let mut typical = domains.clone();
        for (index, node) in self.nodes.iter().enumerate() {
            let own = domains.spans[index];
            typical.spans[index] = point(match node.operation {
                Operation::Counter([first, last]) => typical[first].low.midpoint(typical[last].low),
                // This number has no lower bound, so its least value would mean nothing.
                Operation::Free if own.low == i128::MIN => own.nearest(1),
                Operation::Constant | Operation::Given | Operation::Free => own.low,
                _ => match self.computed(node, &typical) {
                    ANY => 1,
                    computed => computed.high,
                },
            });
        }
        typical
    }
}
