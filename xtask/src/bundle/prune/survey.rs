//! The bundle as a flat list of the things that can be kept or dropped, and the names in each.

use crate::bundle::syntax::*;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{ImplItem, Item, ItemImpl, ItemUse, TraitItem, Visibility};

pub const ANYWHERE: usize = usize::MAX;

/// A library may define one of these names and still mean std's somewhere else.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator Extend \
    From FromIterator Into IntoIterator Iterator Option Ord PartialEq PartialOrd Result Send String Sync \
    ToOwned ToString TryFrom TryInto Vec";
/// The linker finds an item with one of these, though no code names it.
const LINKED: [&str; 6] = [
    "no_mangle",
    "export_name",
    "used",
    "link_section",
    "global_allocator",
    "unsafe",
];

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
    /// The paths in its trait and its type.
    Impl {
        header: Vec<Vec<String>>,
    },
    /// Of an `impl` without a trait.
    Member {
        owner: usize,
        name: String,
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
        });
        libraries
            .iter()
            .for_each(|library| survey.add_item(library, 0, false));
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
        let local: Vec<usize> = all
            .iter()
            .copied()
            .filter(|&index| self.nodes[index].module == module)
            .collect();
        if path.len() == 1 && !local.is_empty() {
            return Some(local);
        }
        let is_ours =
            self.is_ours(first) && !self.doubtful.contains(first) && !self.doubtful.contains(last);
        (is_ours && !self.has_foreign_glob.contains(&module)).then(|| all.clone())
    }

    /// Whether an opaque node, or a macro that it calls, mentions one of `types` from another module.
    pub fn may_extend(&self, node: &Node, types: &HashSet<&str>) -> bool {
        let (mut pending, mut seen) = (vec![node], HashSet::new());
        while let Some(next) = pending.pop() {
            for name in &next.mentions {
                let is_local = || {
                    self.definitions
                        .get(name)
                        .is_some_and(|all| all.iter().any(|&i| self.nodes[i].module == node.module))
                };
                if types.contains(name.as_str()) && !is_local() {
                    return true;
                }
                let macros = self.macros.get(name).into_iter().flatten();
                let visible = macros.filter(|&&index| match self.nodes[index].kind {
                    Kind::Macro {
                        is_private: true, ..
                    } => self.within(self.nodes[index].module).contains(&node.module),
                    _ => true,
                });
                pending.extend(
                    visible
                        .filter(|&&index| seen.insert(index))
                        .map(|&index| &self.nodes[index]),
                );
            }
        }
        false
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
        self.nodes.push(Node {
            kind,
            start: range_of(syntax).start,
            module,
            mentions,
            types: Vec::new(),
        });
        self.nodes.len() - 1
    }

    fn add_item(&mut self, item: &Item, module: usize, leaks_macros: bool) {
        let (attributes, head) = head_of(item);
        let named = head
            .map(|(visibility, name)| (name_of(name), matches!(visibility, Visibility::Inherited)));
        self.names
            .extend(named.iter().map(|(name, _)| name.clone()));
        let kind = match (item, named.clone()) {
            (Item::Use(import), _) => return self.add_imports(import, module),
            (Item::Impl(block), _) => return self.add_impl(block, module),
            (Item::Mod(inner), Some((name, is_private))) => {
                let index = self.push(
                    Kind::Named { name, is_private },
                    item,
                    module,
                    HashSet::new(),
                );
                for item in inner.content.iter().flat_map(|(_, items)| items) {
                    self.add_item(item, index, has_attribute(attributes, "macro_use"));
                }
                self.module_ends.insert(index, self.nodes.len());
                return;
            }
            (
                Item::Macro(syn::ItemMacro {
                    ident: Some(name), ..
                }),
                _,
            ) => {
                self.names.insert(name_of(name));
                self.macros
                    .entry(name_of(name))
                    .or_default()
                    .push(self.nodes.len());
                let is_private = !leaks_macros && !has_attribute(attributes, "macro_export");
                Kind::Macro {
                    name: name_of(name),
                    is_private,
                }
            }
            _ if LINKED.iter().any(|name| has_attribute(attributes, name)) => Kind::Root,
            (_, Some((name, is_private))) if name != "_" && !holds_impl(item) => {
                Kind::Named { name, is_private }
            }
            (Item::ExternCrate(_) | Item::ForeignMod(_), _) => Kind::Fixture,
            _ => Kind::Opaque,
        };
        let index = self.push(kind, item, module, words_in(item));
        self.note_types(item, index, named.map(|(name, _)| name));
    }

    fn note_types(&mut self, item: &Item, index: usize, name: Option<String>) {
        match (item, name) {
            (Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_), Some(name)) => {
                self.definitions
                    .entry(name.clone())
                    .or_default()
                    .push(index);
                if let Item::Trait(definition) = item {
                    let members = definition.items.iter().flat_map(|member| match member {
                        TraitItem::Fn(function) => vec![name_of(&function.sig.ident)],
                        TraitItem::Const(constant) => vec![name_of(&constant.ident)],
                        TraitItem::Type(_) => Vec::new(),
                        // What a macro declares here is unknown, and every solution mentions `main`.
                        _ => vec!["main".into()],
                    });
                    self.trait_members
                        .entry(name.clone())
                        .or_default()
                        .extend(members);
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
        let mut header = Paths(Vec::new());
        block
            .trait_
            .iter()
            .for_each(|(path, _)| header.visit_path(path));
        header.visit_type(&block.self_ty);
        header.0.retain(|path| {
            !block
                .generics
                .type_params()
                .any(|parameter| parameter.ident == path[0])
        });
        let name_of_member = |member: &ImplItem| match member {
            ImplItem::Fn(function) if block.trait_.is_none() => Some(name_of(&function.sig.ident)),
            ImplItem::Const(constant) if block.trait_.is_none() => Some(name_of(&constant.ident)),
            _ => None,
        };
        let fixed = block
            .items
            .iter()
            .filter(|member| name_of_member(member).is_none())
            .cloned()
            .collect();
        let mentions = words_in(&ItemImpl {
            items: fixed,
            ..block.clone()
        });
        let owner = self.push(Kind::Impl { header: header.0 }, block, module, mentions);
        for member in &block.items {
            if let Some(name) = name_of_member(member) {
                self.push(
                    Kind::Member { owner, name },
                    member,
                    module,
                    words_in(member),
                );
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
                    let members = path
                        .last()
                        .and_then(|original| self.trait_members.get(original))
                        .cloned();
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

/// Identifiers, and those that a format string captures. Doc comments mention nothing.
fn words_in(syntax: &impl ToTokens) -> HashSet<String> {
    let mut words = HashSet::new();
    each_token(
        syntax.to_token_stream(),
        &mut |spot| match &spot.onward[0] {
            TokenTree::Ident(word) => drop(words.insert(name_of(word))),
            TokenTree::Literal(literal) if !is_word(spot.before.first(), "doc") => {
                let text = literal.to_string();
                let fields = text
                    .split('{')
                    .skip(1)
                    .filter_map(|rest| rest.split('}').next());
                words.extend(
                    fields
                        .flat_map(|field| field.split([':', '.', '$', '<', '>', '^']))
                        .map(String::from),
                );
            }
            _ => {}
        },
    );
    words
}

/// An `impl` inside a function counts for the whole program.
fn holds_impl(item: &Item) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_item_impl(&mut self, _: &ItemImpl) {
            self.0 = true;
        }
    }
    let mut finder = Finder(false);
    finder.visit_item(item);
    finder.0
}

struct Paths(Vec<Vec<String>>);

impl Visit<'_> for Paths {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(
            path.segments
                .iter()
                .map(|segment| name_of(&segment.ident))
                .collect(),
        );
        visit::visit_path(self, path);
    }
}
