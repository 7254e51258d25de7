//! Working out when an `impl` can apply, by whether its types can occur in the program.
//!
//! rustc never infers the outermost type of `Self` from an `impl`, so other code must produce that
//! type. A library's type can occur only if kept code names it, and the same holds for a few types
//! of std. A float can occur only if there is a float literal, or an identifier that contains `f32`
//! or `f64`. Any other type is assumed to occur.
//!
//! Type arguments can be inferred, though: if the only `impl` is `impl Counter<Plain>`, then
//! `Counter::start()` infers `Plain`. So an argument is required to occur only where std has other
//! `impl`s, which prevent such inference. That is so for `From<T>`, and for another crate's trait
//! on another crate's type, such as `Mul<T> for f64`.

use super::graph::{ItemGraph, NodeId, NodeKind, ScopeId, Target};
use super::headers::ImplHeader;
use super::standard;
use crate::syntax::{Name, Namespace, Path};

/// At most this many aliases are followed, so that a cycle of aliases cannot loop forever.
const LONGEST_ALIAS_CHAIN: usize = 16;

/// A condition for an `impl` to apply.
#[derive(Clone, Copy)]
pub enum Need {
    /// This type or trait is kept.
    Kept(NodeId),
    /// Kept code contains this identifier.
    Named(Name),
    /// Kept code may produce a float.
    Floats,
}

#[derive(Default)]
pub struct Requirements {
    /// The `impl` can apply if at least one condition in each inner list is met.
    pub needs: Vec<Vec<Need>>,
    /// The traits in the bundle that the `impl` may implement.
    pub traits: Vec<NodeId>,
    /// Whether the `impl` may be of a trait outside the bundle. All its members must then be kept.
    pub may_be_foreign: bool,
}

impl ItemGraph<'_> {
    pub fn requirements_of(&self, header: &ImplHeader, scope: ScopeId) -> Requirements {
        let needs_of = |path: &Path| self.needs_of(path, scope, 0);
        let of_self = header.self_type.as_ref().and_then(needs_of);
        let is_own_type = of_self.iter().flatten().any(|need| matches!(need, Need::Kept(_)));
        let mut requirements = Requirements { may_be_foreign: true, ..Requirements::default() };
        requirements.needs.extend(of_self);
        let Some(path) = &header.trait_path else { return requirements };

        let traits = self.resolve(path, scope, Namespace::Type);
        requirements.traits.extend(traits.nodes());
        if let Some(of_trait) = needs_of(path) {
            requirements.may_be_foreign = false;
            requirements.needs.push(of_trait);
        }
        let has_other_impls = |target: &Target| match target {
            Target::Foreign { name, .. } => *name == "From" || !is_own_type,
            _ => false,
        };
        if traits.targets.iter().all(has_other_impls) {
            requirements.needs.extend(header.trait_arguments.iter().filter_map(needs_of));
        }
        requirements
    }

    /// The conditions of which one is met if the type or trait `path` occurs, or `None` if it may
    /// occur in any case. `aliases` counts the aliases that were followed to get here.
    pub fn needs_of(&self, path: &Path, scope: ScopeId, aliases: usize) -> Option<Vec<Need>> {
        let found = self.resolve(path, scope, Namespace::Type);
        if found.targets.is_empty() || !found.members.is_empty() || aliases == LONGEST_ALIAS_CHAIN {
            return None;
        }
        let mut needs = Vec::new();
        for target in found.targets {
            match target {
                Target::Node(node) => match &self.nodes[node].kind {
                    NodeKind::Struct | NodeKind::Enum(_) | NodeKind::Trait(_) => {
                        needs.push(Need::Kept(node));
                    }
                    NodeKind::Alias(Some(path)) => {
                        needs.extend(self.needs_of(path, self.nodes[node].scope, aliases + 1)?);
                    }
                    _ => return None,
                },
                // Another crate's function may return any of std's types.
                _ if !self.foreign.libraries.is_empty() => return None,
                Target::Foreign { name: "f32" | "f64", .. } => needs.push(Need::Floats),
                Target::Foreign { name, .. } if standard::occurs_only_by_name(name) => {
                    needs.push(Need::Named(name));
                }
                _ => return None,
            }
        }
        Some(needs)
    }
}
