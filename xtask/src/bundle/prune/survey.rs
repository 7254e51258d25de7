//! The bundle as a flat list of the things that can be kept or dropped, and the names in each.

use super::words::{Header, holds_impl, impl_headers, spellings, words_in};
use crate::bundle::syntax::*;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use syn::{ImplItem, Item, ItemImpl, ItemUse, TraitItem, Visibility};

pub const ANYWHERE: usize = usize::MAX;

/// A library may define one of these names and still mean std's somewhere else.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator Extend \
    From FromIterator Into IntoIterator Iterator Option Ord PartialEq PartialOrd Result Send String Sync \
    ToOwned ToString TryFrom TryInto Vec";
/// The linker finds an item with one of these, though no code names it.
const LINKED: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "unsafe"];

pub enum Kind {
    Root,
    /// Stays whenever its module does.
    Fixture,
    Named {
        name: String,
        is_private: bool,
    },
    Import {
        name: String,
        original: String,
        is_private: bool,
    },
    Macro {
        name: String,
        is_private: bool,
    },
    Impl,
    /// An `impl` without a trait, which stays only for the sake of a member.
    Holder,
    Member {
        owner: usize,
        spellings: Vec<String>,
    },
    /// May hold definitions and `impl`s that cannot be seen: a macro call, say.
    Opaque,
}

pub struct Node {
    pub kind: Kind,
    pub start: usize,
    /// The index of its module's node. The solution is node 0, and its own module.
    pub module: usize,
    pub mentions: HashSet<String>,
    /// The types and traits that it defines, or might.
    pub types: Vec<String>,
    /// For each `impl` in it, the paths in its trait and its type.
    pub headers: Vec<Header>,
}

#[derive(Default)]
pub struct Survey {
    pub nodes: Vec<Node>,
    /// Everything that the libraries are seen to define.
    pub names: HashSet<String>,
    pub trait_members: HashMap<String, Vec<String>>,
    module_ends: HashMap<usize, usize>,
    definitions: HashMap<String, Vec<usize>>,
    macros: HashMap<String, Vec<usize>>,
    /// Names that may stand for something other than the libraries' definitions of them.
    doubtful: HashSet<String>,
    has_foreign_glob: HashSet<usize>,
    imports: Vec<(usize, Vec<String>, Option<String>)>,
}

impl Survey {
    pub fn of(solution: &[Item], libraries: &[Item]) -> Self {
        let mut survey = Self {
            doubtful: PRELUDE.split_whitespace().map(String::from).collect(),
            ..Self::default()
        };
        let mentions = solution.iter().flat_map(words_in).collect();
        survey.nodes.push(Node {
            kind: Kind::Root,
            start: ANYWHERE,
            module: 0,
            mentions,
            types: Vec::new(),
            headers: Vec::new(),
        });
        libraries.iter().for_each(|library| survey.add_item(library, 0, false));
        survey.module_ends.insert(0, survey.nodes.len());
        survey.settle_imports();
        survey
    }

    /// A module and everything in it.
    pub fn within(&self, module: usize) -> Range<usize> {
        module..self.module_ends[&module]
    }

    /// The types or traits that a path in an `impl`'s header can mean, or `None` if it may be another.
    pub fn meanings(&self, path: &[String], module: usize) -> Option<Vec<usize>> {
        let (first, last) = (path.first()?, path.last()?);
        let all = self.definitions.get(last)?;
        let local: Vec<usize> =
            all.iter().copied().filter(|&index| self.nodes[index].module == module).collect();
        if path.len() == 1 && !local.is_empty() {
            return Some(local);
        }
        let is_ours =
            self.is_ours(first) && !self.doubtful.contains(first) && !self.doubtful.contains(last);
        (is_ours && !self.has_foreign_glob.contains(&module)).then(|| all.clone())
    }

    /// An opaque node, and the macros that it calls, directly or not.
    pub fn expansion<'a>(&'a self, node: &'a Node) -> Vec<&'a Node> {
        let (mut found, mut seen, mut next) = (vec![node], HashSet::new(), 0);
        while let Some(&caller) = found.get(next) {
            let called = caller.mentions.iter().filter_map(|name| self.macros.get(name)).flatten();
            let visible = called.filter(|&&index| match self.nodes[index].kind {
                Kind::Macro { is_private: true, .. } => {
                    self.within(self.nodes[index].module).contains(&node.module)
                }
                _ => true,
            });
            found.extend(
                visible.filter(|&&index| seen.insert(index)).map(|&index| &self.nodes[index]),
            );
            next += 1;
        }
        found
    }

    pub fn is_defined_in(&self, name: &str, module: usize) -> bool {
        self.definitions
            .get(name)
            .is_some_and(|all| all.iter().any(|&index| self.nodes[index].module == module))
    }

    fn is_ours(&self, root: &str) -> bool {
        ["crate", "self", "super"].contains(&root) || self.names.contains(root)
    }

    fn push(
        &mut self,
        kind: Kind,
        syntax: &impl ToTokens,
        module: usize,
        mentions: HashSet<String>,
    ) -> usize {
        // Nothing asks for those of the other kinds, and a module's would mean reading all of it again.
        let needs_headers =
            matches!(kind, Kind::Impl | Kind::Holder | Kind::Macro { .. } | Kind::Opaque);
        self.nodes.push(Node {
            kind,
            start: range_of(syntax).start,
            module,
            mentions,
            types: Vec::new(),
            headers: if needs_headers { impl_headers(syntax) } else { Vec::new() },
        });
        self.nodes.len() - 1
    }

    fn add_item(&mut self, item: &Item, module: usize, leaks_macros: bool) {
        let (attributes, head) = head_of(item);
        let named = head
            .map(|(visibility, name)| (name_of(name), matches!(visibility, Visibility::Inherited)));
        self.names.extend(named.iter().map(|(name, _)| name.clone()));
        let kind = match (item, named.clone()) {
            (Item::Use(import), _) => return self.add_imports(import, module),
            (Item::Impl(block), _) => return self.add_impl(block, module),
            (Item::Mod(inner), Some((name, is_private))) => {
                let index =
                    self.push(Kind::Named { name, is_private }, item, module, HashSet::new());
                for item in inner.content.iter().flat_map(|(_, items)| items) {
                    self.add_item(item, index, has_attribute(attributes, "macro_use"));
                }
                self.module_ends.insert(index, self.nodes.len());
                return;
            }
            (Item::Macro(syn::ItemMacro { ident: Some(name), .. }), _) => {
                self.names.insert(name_of(name));
                self.macros.entry(name_of(name)).or_default().push(self.nodes.len());
                let is_private = !leaks_macros && !has_attribute(attributes, "macro_export");
                Kind::Macro { name: name_of(name), is_private }
            }
            _ if LINKED.iter().any(|name| has_attribute(attributes, name)) => Kind::Root,
            (_, Some((name, is_private))) if name != "_" && !holds_impl(item) => {
                Kind::Named { name, is_private }
            }
            (Item::ExternCrate(_) | Item::ForeignMod(_), _) => Kind::Fixture,
            _ => Kind::Opaque,
        };
        let mut mentions = words_in(item);
        // Many modules have a macro of their own by one name, and this one's must not keep them all.
        if let Kind::Macro { name, is_private: true } = &kind {
            mentions.remove(name);
        }
        let index = self.push(kind, item, module, mentions);
        self.note_types(item, index, named.map(|(name, _)| name));
    }

    fn note_types(&mut self, item: &Item, index: usize, name: Option<String>) {
        match (item, name) {
            (Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_), Some(name)) => {
                self.definitions.entry(name.clone()).or_default().push(index);
                if let Item::Trait(definition) = item {
                    let members = definition.items.iter().flat_map(|member| match member {
                        TraitItem::Fn(function) => spellings(&function.sig),
                        TraitItem::Const(constant) => vec![name_of(&constant.ident)],
                        TraitItem::Type(_) => Vec::new(),
                        // What a macro declares here is unknown, and every solution mentions `main`.
                        _ => vec!["main".into()],
                    });
                    self.trait_members.entry(name.clone()).or_default().extend(members);
                }
                self.nodes[index].types.push(name);
            }
            (Item::Type(_), Some(name)) => {
                self.doubtful.insert(name.clone());
                self.nodes[index].types.push(name);
            }
            (Item::Macro(call), _) => each_token(call.mac.tokens.clone(), &mut |spot| {
                let is_declared = ["struct", "enum", "union", "trait"]
                    .iter()
                    .any(|k| is_word(spot.before.last(), k));
                if let TokenTree::Ident(word) = &spot.onward[0]
                    && (is_declared || call.ident.is_none())
                    && name_of(word).starts_with(char::is_uppercase)
                    && name_of(word).len() > 1
                {
                    self.nodes[index].types.push(name_of(word));
                }
            }),
            _ => {}
        }
    }

    fn add_impl(&mut self, block: &ItemImpl, module: usize) {
        let spellings_of = |member: &ImplItem| match member {
            ImplItem::Fn(function) if block.trait_.is_none() => Some(spellings(&function.sig)),
            ImplItem::Const(constant) if block.trait_.is_none() => {
                Some(vec![name_of(&constant.ident)])
            }
            _ => None,
        };
        let fixed: Vec<_> =
            block.items.iter().filter(|member| spellings_of(member).is_none()).cloned().collect();
        let kind =
            if block.trait_.is_none() && fixed.is_empty() { Kind::Holder } else { Kind::Impl };
        let mentions = words_in(&ItemImpl { items: fixed, ..block.clone() });
        let owner = self.push(kind, block, module, mentions);
        for member in &block.items {
            if let Some(spellings) = spellings_of(member) {
                self.push(Kind::Member { owner, spellings }, member, module, words_in(member));
            }
        }
    }

    fn add_imports(&mut self, item: &ItemUse, module: usize) {
        for Import { leaf, path, name } in imports_of(&item.tree) {
            let (original, is_private) = (
                path.last().cloned().unwrap_or_default(),
                matches!(item.vis, Visibility::Inherited),
            );
            let kind = name.clone().map_or(Kind::Fixture, |name| Kind::Import {
                name,
                original,
                is_private,
            });
            let index = self.push(kind, leaf, module, path.iter().cloned().collect());
            self.imports.push((index, path, name));
        }
    }

    /// Once all definitions are known: what comes from outside stays, and a renamed trait is a trait.
    fn settle_imports(&mut self) {
        for (index, path, name) in std::mem::take(&mut self.imports) {
            let is_foreign = !path.first().is_some_and(|root| self.is_ours(root));
            if is_foreign {
                self.nodes[index].kind = Kind::Fixture;
            }
            match name {
                Some(name) if is_foreign || path.last() != Some(&name) => {
                    let members =
                        path.last().and_then(|original| self.trait_members.get(original)).cloned();
                    self.trait_members
                        .entry(name.clone())
                        .or_default()
                        .extend(members.into_iter().flatten());
                    self.doubtful.insert(name);
                }
                None if is_foreign => drop(self.has_foreign_glob.insert(self.nodes[index].module)),
                _ => {}
            }
        }
        // A lazy import of a renamed item must not look like one of something unseen.
        let renamed = self.nodes.iter().filter_map(|node| match &node.kind {
            Kind::Import { name, original, .. } if self.names.contains(original) => {
                Some(name.clone())
            }
            _ => None,
        });
        self.names.extend(renamed.collect::<Vec<_>>());
    }
}
