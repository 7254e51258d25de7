//! Finding the routes by which a scope sees other scopes' names: chains of glob imports.

use super::graph::{ItemGraph, NodeKind, ROOT, Route, ScopeId, Source, Target};
use std::rc::Rc;

impl ItemGraph<'_> {
    pub fn routes_from(&self, scope: ScopeId) -> Rc<[Route]> {
        if self.scopes[scope].globs.is_empty() {
            return Rc::new([]);
        }
        let mut known = self.globs.routes.borrow_mut();
        known.entry(scope).or_insert_with(|| self.find_routes(scope).into()).clone()
    }

    /// Searches breadth first. A route is left out if a known route to the same source imports at
    /// least as much, under no more conditions.
    fn find_routes(&self, start: ScopeId) -> Vec<Route> {
        let (source, viewer) = (Source::Scope(start), self.scopes[start].module);
        let mut routes = vec![Route { source, via: Vec::new(), viewer, conditions: Vec::new() }];
        let mut next = 0;
        while let Some(route) = routes.get(next).cloned() {
            next += 1;
            let Source::Scope(scope) = route.source else { continue };
            let shared = self.ancestors(route.viewer).find(|&outer| self.is_within(scope, outer));
            for &glob in &self.scopes[scope].globs {
                if route.via.contains(&glob) || !self.is_visible(glob, route.viewer) {
                    continue;
                }
                let mut longer = Route { viewer: shared.unwrap_or(ROOT), ..route.clone() };
                longer.via.push(glob);
                if self.nodes[glob].is_conditional {
                    longer.conditions.push(glob);
                }
                for source in self.globs.sources[&glob].iter().filter_map(|t| self.source_of(*t)) {
                    let is_no_worse = |known: &Route| {
                        known.source == source
                            && (matches!(source, Source::Scope(_)) || known.via.ends_with(&[glob]))
                            && self.is_within(known.viewer, longer.viewer)
                            && known.conditions.iter().all(|glob| longer.conditions.contains(glob))
                    };
                    if !routes.iter().any(is_no_worse) {
                        routes.push(Route { source, ..longer.clone() });
                    }
                }
            }
        }
        routes.split_off(1)
    }

    fn source_of(&self, target: Target) -> Option<Source> {
        match target {
            Target::Node(node) => match self.nodes[node].kind {
                NodeKind::Module(scope) | NodeKind::Enum(scope) => Some(Source::Scope(scope)),
                _ => None,
            },
            Target::Foreign { root, .. } => Some(Source::Foreign(root)),
            Target::Unknown => Some(Source::Unknown),
        }
    }
}
