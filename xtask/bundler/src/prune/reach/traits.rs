//! Finding the traits that are in scope. A method call needs their imports, although it does not
//! name them.

use super::Marker;
use crate::prune::graph::{ItemGraph, NodeId, NodeKind, Route, ScopeId, Source, Target};
use crate::prune::standard;
use crate::syntax::{Name, Namespace};
use std::rc::Rc;

/// Something that is or may be a trait, and the nodes that bring it into a scope.
pub struct TraitInScope {
    pub target: Target,
    pub via: Vec<NodeId>,
}

impl Marker<'_> {
    /// The traits that the scope itself defines or imports, by name or by globs.
    pub(super) fn traits_in(&mut self, scope: ScopeId) -> Rc<[TraitInScope]> {
        let graph = self.graph;
        let gather = || {
            let own = graph.scopes[scope].named.iter();
            let mut traits: Vec<_> =
                own.flat_map(|&node| traits_named_by(graph, node, &[])).collect();
            for Route { source, via, viewer, .. } in graph.routes_from(scope).iter() {
                match *source {
                    Source::Scope(other) => {
                        let named = graph.scopes[other].named.iter();
                        let visible = named.filter(|&&node| graph.is_visible(node, *viewer));
                        traits.extend(visible.flat_map(|&node| traits_named_by(graph, node, via)));
                        if !graph.scopes[other].may_have_more_names {
                            continue;
                        }
                    }
                    Source::Foreign(root) if graph.is_procedural_macro(root) => continue,
                    Source::Foreign(_) | Source::Unknown => {}
                }
                traits.push(TraitInScope { target: Target::Unknown, via: via.clone() });
            }
            traits.into()
        };
        self.kept_code.traits_in_scope.entry(scope).or_insert_with(gather).clone()
    }

    pub(super) fn may_provide(&self, target: Target, method: Name) -> bool {
        match target {
            Target::Node(node) => match &self.graph.nodes[node].kind {
                NodeKind::Trait(members) => members.as_ref().is_none_or(|m| m.contains(&method)),
                _ => false,
            },
            Target::Foreign { root, name } if standard::is_crate(root) => {
                standard::may_provide(name, method)
            }
            Target::Foreign { name, .. } => name.starts_with(char::is_uppercase),
            Target::Unknown => true,
        }
    }
}

/// The traits that the definition or import `id` may bring into scope. `via` holds the globs that
/// lead to `id`.
fn traits_named_by(graph: &ItemGraph, id: NodeId, via: &[NodeId]) -> Vec<TraitInScope> {
    let node = &graph.nodes[id];
    let targets = match &node.kind {
        NodeKind::Trait(_) => vec![Target::Node(id)],
        NodeKind::Import(path) => graph.resolve(path, node.scope, Namespace::Type).targets,
        _ => return Vec::new(),
    };
    let may_be_trait = |target: &Target| match *target {
        Target::Node(node) => matches!(graph.nodes[node].kind, NodeKind::Trait(_)),
        Target::Foreign { root, .. } => !graph.is_procedural_macro(root),
        Target::Unknown => true,
    };
    let traits = targets.into_iter().filter(may_be_trait);
    traits.map(|target| TraitInScope { target, via: [via, &[id]].concat() }).collect()
}
