//! When an `impl` can apply.
//!
//! rustc never infers the outermost type of `Self`, so that must come from somewhere. A library's
//! type comes only from code that names it. So do a few of std's, and floats come from a literal or
//! from a name that holds `f32` or `f64`. Any other type may occur at any time.
//!
//! Type arguments are another matter: with only `impl Counter<Plain>`, `Counter::start()` infers
//! `Plain`. So they count only where std has other `impl`s that rule such inference out: in
//! `From<T>`, and in a foreign trait for a foreign type, such as `Mul<T> for f64`.

use super::graph::{ItemGraph, NodeId, NodeKind, ScopeId, Target};
use super::headers::ImplHeader;
use super::standard;
use crate::syntax::{Name, Namespace, Path};

/// Aliases are followed this far, which also ends a circle of them.
const LONGEST_ALIAS_CHAIN: usize = 16;

/// Something that must be so for an `impl` to apply.
#[derive(Clone, Copy)]
pub enum Need {
    Kept(NodeId),
    /// Code that stays has this word.
    Named(Name),
    Floats,
}

#[derive(Default)]
pub struct Requirements {
    /// One need of each list must be met.
    pub needs: Vec<Vec<Need>>,
    /// The libraries' traits that it may be an `impl` of.
    pub traits: Vec<NodeId>,
    /// Whether it may be of another trait, all of whose members must stay.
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
        let has_rivals = |target: &Target| match target {
            Target::Foreign { name, .. } => *name == "From" || !is_own_type,
            _ => false,
        };
        if traits.targets.iter().all(has_rivals) {
            requirements.needs.extend(header.trait_arguments.iter().filter_map(needs_of));
        }
        requirements
    }

    /// One of these is met if the type or trait occurs. `None` if it may occur in any case.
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
