//! Finding the part of a network that bears on one node.

use super::interval::TRUE;
use super::network::*;
use std::collections::BTreeSet;

impl Network {
    /// The nodes that are connected to `node` by constraints or operations. A connection does not pass through a
    /// node that `is_fixed`.
    pub fn tied_to(&self, node: NodeId, is_fixed: impl Fn(NodeId) -> bool) -> BTreeSet<NodeId> {
        let mut groups = Groups::new(self, is_fixed);
        let guards = |scope| self.chain(scope).map(|scope| self.scopes[scope.0].guard);
        for (index, Node { operation, .. }) in self.nodes.iter().enumerate() {
            let own = [NodeId(index)].into_iter();
            match operation {
                Operation::Either(scopes, nodes) => {
                    groups.join(own.chain(*nodes).chain(guards(scopes[0])))
                }
                Operation::Counter(_) => {}
                _ => groups.join(own.chain(operation.operands().iter().copied())),
            }
        }
        for constraint in &self.constraints {
            groups.join(guards(constraint.scope).chain([constraint.node]));
        }
        groups.join(guards(self.scope_of(node)).chain([node]));
        let own = groups.root(node.0);
        (0..self.nodes.len()).filter(|&index| groups.root(index) == own).map(NodeId).collect()
    }

    /// Returns a network with only the constraints that could narrow `node`, and a function that maps each old node
    /// to its node in that network.
    pub(super) fn slice(mut self, node: NodeId) -> (Self, impl Fn(NodeId) -> Option<NodeId>) {
        self.drop_idle_constraints();
        let tied = self.tied_to(node, |_| false);
        let mut constraints = std::mem::take(&mut self.constraints);
        constraints.retain(|constraint| {
            let mut guards = self.chain(constraint.scope).map(|scope| self.scopes[scope.0].guard);
            tied.contains(&constraint.node) || guards.any(|guard| tied.contains(&guard))
        });

        let mut copy = Copier {
            from: &self,
            to: Self::new(),
            nodes: vec![None; self.nodes.len()],
            scopes: vec![None; self.scopes.len()],
        };
        copy.scopes[ROOT.0] = Some(ROOT);
        copy.node(node);
        for constraint in constraints {
            let (scope, node) = (copy.scope(constraint.scope), copy.node(constraint.node));
            copy.to.constraints.push(Constraint { scope, node, ..constraint });
        }
        let Copier { to, nodes, .. } = copy;
        (to, move |node: NodeId| nodes[node.0])
    }

    /// Drops the constraints that hold whatever the nodes' values are.
    fn drop_idle_constraints(&mut self) {
        let constraints = std::mem::take(&mut self.constraints);
        let mut domains = self.start();
        let is_possible = self.pass(&mut domains, Rounds::Any).is_ok();
        let is_idle = |constraint: &Constraint| is_possible && domains[constraint.node] == TRUE;
        self.constraints.extend(constraints.into_iter().filter(|constraint| !is_idle(constraint)));
    }
}

/// Disjoint groups of nodes.
struct Groups {
    parents: Vec<usize>,
    /// For each node, whether it can vary. A node that is fixed, or is worked out from fixed nodes alone, joins no
    /// group.
    is_variable: Vec<bool>,
}

impl Groups {
    fn new(network: &Network, is_fixed: impl Fn(NodeId) -> bool) -> Self {
        let mut is_variable: Vec<bool> = Vec::new();
        for (index, Node { operation, .. }) in network.nodes.iter().enumerate() {
            is_variable.push(match operation {
                Operation::Free | Operation::Counter(_) => !is_fixed(NodeId(index)),
                Operation::Either(..) | Operation::Between(_) => true,
                _ => operation.operands().iter().any(|operand| is_variable[operand.0]),
            });
        }
        Self { parents: (0..is_variable.len()).collect(), is_variable }
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn join(&mut self, nodes: impl Iterator<Item = NodeId>) {
        let variable = Vec::from_iter(nodes.filter(|node| self.is_variable[node.0]));
        for pair in variable.windows(2) {
            let (first, second) = (self.root(pair[0].0), self.root(pair[1].0));
            self.parents[first] = second;
        }
    }
}

/// Copies nodes and scopes into a new network. Each is copied after the nodes and scopes that it refers to.
struct Copier<'n> {
    from: &'n Network,
    to: Network,
    nodes: Vec<Option<NodeId>>,
    scopes: Vec<Option<ScopeId>>,
}

impl Copier<'_> {
    fn node(&mut self, old: NodeId) -> NodeId {
        if let Some(new) = self.nodes[old.0] {
            return new;
        }
        let Node { operation, scope, start } = self.from.nodes[old.0];
        let scope = self.scope(scope);
        let operation = match operation {
            Operation::Counter(_) => Operation::Free,
            Operation::Binary(operator, both) => {
                Operation::Binary(operator, both.map(|n| self.node(n)))
            }
            Operation::Between(both) => Operation::Between(both.map(|n| self.node(n))),
            Operation::Either(scopes, both) => {
                Operation::Either(scopes.map(|s| self.scope(s)), both.map(|n| self.node(n)))
            }
            Operation::MostCorners(width) => Operation::MostCorners(self.node(width)),
            Operation::Constant | Operation::Given | Operation::Free => operation,
        };
        *self.nodes[old.0].insert(self.to.add(operation, scope, start))
    }

    fn scope(&mut self, old: ScopeId) -> ScopeId {
        if let Some(new) = self.scopes[old.0] {
            return new;
        }
        let Scope { parent, guard } = self.from.scopes[old.0];
        let (parent, guard) = (self.scope(parent), self.node(guard));
        *self.scopes[old.0].insert(self.to.add_scope(parent, guard))
    }
}
