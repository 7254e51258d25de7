//! Rewriting a crate's paths and macros for its place in the bundle, where every library is a module.

use super::graph::{Crate, Link};
use super::syntax::*;
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, Item, ItemExternCrate, ItemMacro, ItemMod, ItemUse, UseTree};

/// A flattened crate.
pub struct Part<'a> {
    pub krate: &'a Crate,
    pub text: String,
    pub file: syn::File,
    /// Its module in the bundle. The solution has none.
    pub module: Option<String>,
}

impl Part<'_> {
    /// Each `#[macro_export]` macro, with the `#[cfg]`s that it stands under.
    fn exported_macros(&self) -> Vec<(String, String)> {
        fn gather(items: &[Item], outer: &str, text: &str) -> Vec<(String, String)> {
            let found = items.iter().flat_map(|item| {
                let cfgs =
                    head_of(item).0.iter().filter(|attribute| attribute.path().is_ident("cfg"));
                let cfgs = outer.to_owned()
                    + &cfgs.map(|cfg| format!("#[{}] ", &text[range_of(&cfg.meta)])).join("");
                match item {
                    Item::Mod(ItemMod { content: Some((_, inner)), .. }) => {
                        gather(inner, &cfgs, text)
                    }
                    Item::Macro(ItemMacro { ident: Some(name), attrs, .. })
                        if has_attribute(attrs, "macro_export") =>
                    {
                        vec![(name.to_string(), cfgs)]
                    }
                    _ => Vec::new(),
                }
            });
            found.collect()
        }
        if self.module.is_some() { gather(&self.file.items, "", &self.text) } else { Vec::new() }
    }

    /// An exported macro lands in the bundle's root, so its name there says whose it is.
    fn macro_name(&self, name: &str) -> String {
        format!("__{}_{}", self.module.as_deref().unwrap_or(""), name.trim_start_matches("r#"))
    }

    fn macro_paths(&self) -> impl Iterator<Item = (String, String)> {
        self.exported_macros()
            .into_iter()
            .map(|(name, _)| (name.clone(), format!("crate::{}", self.macro_name(&name))))
    }
}

/// The names in a module that could stand first in a path, each with the root of what it imports.
type Names = Vec<(String, Option<String>)>;

pub fn type_names(items: &[Item]) -> Names {
    let names = items.iter().flat_map(|item| match item {
        Item::Use(item) => {
            let imports = imports_of(&item.tree).into_iter();
            imports
                .filter_map(|import| Some((import.name?, import.path.into_iter().next())))
                .collect()
        }
        Item::ExternCrate(item) => {
            let name = name_of(item.rename.as_ref().map_or(&item.ident, |(_, rename)| rename));
            vec![(name.clone(), Some(name))]
        }
        Item::Fn(_) | Item::Const(_) | Item::Static(_) => Vec::new(),
        _ => Vec::from_iter(head_of(item).1.map(|(_, name)| (name_of(name), None))),
    });
    names.collect()
}

pub fn relocate(part: &Part, parts: &[Part]) -> Result<String> {
    let path_of = |link: &Link| match link {
        Link::Bundled(index) => format!("crate::{}", parts[*index].module.as_deref().unwrap_or("")),
        Link::Registry(name) => format!("::{}", name.replace('-', "_")),
    };
    let dependencies =
        part.krate.dependencies.iter().map(|(name, link)| (name.clone(), path_of(link)));
    let mut mover = Mover {
        part,
        parts,
        crates: dependencies.filter(|(name, path)| path.strip_prefix("::") != Some(name)).collect(),
        macros: part.macro_paths().collect(),
        scopes: vec![(0..part.text.len(), type_names(&part.file.items))],
        local_macros: HashSet::new(),
        exported_bodies: Vec::new(),
        edits: Edits::default(),
    };
    mover.visit_file(&part.file);
    each_token(part.text.parse().map_err(syn::Error::from)?, &mut |spot| mover.rewrite(spot));
    if part.module.is_some() {
        // The others only mean something on a crate.
        let is_kept = |attribute: &Attribute| {
            ["allow", "cfg"].iter().any(|name| attribute.path().is_ident(name))
        };
        let inner = part
            .file
            .attrs
            .iter()
            .filter(|a| matches!(a.style, AttrStyle::Inner(_)) && !is_kept(a));
        inner.for_each(|attribute| mover.edits.replace(range_of(attribute), ""));
    }
    let exports = part.exported_macros().into_iter();
    let exports = exports.map(|(name, cfgs)| {
        format!("\n{cfgs}pub use crate::{} as {name};", part.macro_name(&name))
    });
    Ok(mover.edits.apply(&part.text) + &exports.collect::<String>())
}

struct Mover<'a> {
    part: &'a Part<'a>,
    parts: &'a [Part<'a>],
    /// The new path of each crate, and of each macro that is called by its bare name.
    crates: BTreeMap<String, String>,
    macros: BTreeMap<String, String>,
    /// The macros that the crate defines for itself, which hide those from `#[macro_use]`.
    local_macros: HashSet<String>,
    /// Each module, outer ones first, and its names.
    scopes: Vec<(Range<usize>, Names)>,
    /// Where the crate may call itself by name, since that code is expanded in other crates.
    exported_bodies: Vec<Range<usize>>,
    edits: Edits,
}

impl Mover<'_> {
    fn own_root(&self) -> String {
        self.part.module.iter().fold("crate".into(), |root, module| root + "::" + module)
    }

    /// The names of the module around `at` that equal `name`, each as the root of what it imports.
    fn namesakes(&self, name: &str, at: usize) -> impl Iterator<Item = Option<&str>> {
        let scope = self.scopes.iter().rfind(|(module, _)| module.contains(&at));
        let names = scope.into_iter().flat_map(|(_, names)| names);
        names.filter(move |(other, _)| other == name).map(|(_, root)| root.as_deref())
    }

    fn rewrite(&mut self, spot: Spot) {
        let TokenTree::Ident(word) = &spot.onward[0] else {
            return;
        };
        let (name, range, after) = (word.to_string(), word.span().byte_range(), &spot.onward[1..]);
        let is_variable = is_punct(spot.before.last(), '$');
        if name == "crate" && self.part.module.is_some() && !is_word(spot.before.last(), "extern") {
            // `pub(crate)` keeps its reach, so that globs and method calls find what they did.
            let is_visibility = spot.before.is_empty() && after.is_empty();
            self.edits.replace(
                range,
                if is_visibility { "in " } else { "" }.to_owned() + &self.own_root(),
            );
        } else if is_variable {
            // A macro's own variable, whatever it is called.
        } else if name == "gen"
            && self.part.krate.edition < Edition::E2024
            && !self.crates.contains_key(&name)
        {
            self.edits.replace(range, "r#gen");
        } else if starts_with_colons(after) && !is_punct(after.get(2), '<') && !spot.has_prefix {
            self.rewrite_root(&name, range, spot.before);
        } else if let (Some(_), Some(path)) = (macro_call(spot.onward), self.macros.get(&name))
            && !ends_with_colons(spot.before)
            && self.namesakes(&name, range.start).all(|root| root.is_none_or(|root| root == name))
            && !self.local_macros.contains(&name)
        {
            self.edits.replace(range, path);
        }
    }

    fn rewrite_root(&mut self, name: &str, range: Range<usize>, before: &[TokenTree]) {
        let is_own = name == self.part.krate.name
            && self.exported_bodies.iter().any(|body| body.contains(&range.start));
        let Some(path) = self.crates.get(name).cloned().or(is_own.then(|| self.own_root())) else {
            return;
        };
        if ends_with_colons(before) {
            let is_keyword =
                |word: &syn::Ident| syn::parse_str::<syn::Path>(&word.to_string()).is_err();
            let (head, colons) = before.split_at(before.len() - 2);
            if !matches!(head.last(), Some(TokenTree::Ident(word)) if !is_keyword(word)) {
                self.edits
                    .replace(colons[0].span().byte_range().start..range.end, format!(" {path}"));
            }
            return;
        }

        // A solution without modules sees the libraries beside it, and can stay as it was written.
        let is_beside = self.part.module.is_none()
            && self.scopes.len() == 1
            && path == format!("crate::{name}");
        // `use dsu::dsu;` brings a function or a macro, and leaves `dsu::` meaning the crate.
        if !is_beside && self.namesakes(name, range.start).all(|root| root == Some(name)) {
            let space = if is_punct(before.last(), ':') { " " } else { "" };
            self.edits.replace(range, format!("{space}{path}"));
        }
    }
}

impl Visit<'_> for Mover<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        self.scopes
            .extend(module.content.iter().map(|(_, items)| (range_of(module), type_names(items))));
        visit::visit_item_mod(self, module);
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        if let (Some(name), Some(export), Some(_)) = (&item.ident, export, &self.part.module) {
            self.edits.replace(range_of(export), "#[macro_export]");
            self.exported_bodies.push(range_of(item));
            self.edits.replace(range_of(name), self.part.macro_name(&name.to_string()));
        } else {
            self.local_macros.extend(item.ident.iter().map(ToString::to_string));
        }
    }

    /// `use name;`, where the whole path is a crate or an exported macro.
    fn visit_item_use(&mut self, item: &ItemUse) {
        for import in imports_of(&item.tree) {
            let (word, rename) = match import.leaf {
                UseTree::Name(leaf) => (&leaf.ident, format!(" as {}", leaf.ident)),
                UseTree::Rename(leaf) => (&leaf.ident, String::new()),
                _ => continue,
            };
            let name = word.to_string();
            if let ([_], Some(path)) =
                (&import.path[..], self.crates.get(&name).or(self.macros.get(&name)))
            {
                item.leading_colon
                    .iter()
                    .for_each(|colons| self.edits.replace(range_of(colons), " "));
                self.edits.replace(range_of(word), format!("{path}{rename}"));
            }
            if import.path.len() == 1
                && self.crates.contains_key(&import.path[0])
                && self.part.module.is_none()
            {
                self.edits.insert(range_of(item).start, "#[allow(unused_imports)]\n");
            }
        }
    }

    fn visit_item_extern_crate(&mut self, item: &ItemExternCrate) {
        let (original, name) =
            (item.ident.to_string(), item.rename.as_ref().map_or(&item.ident, |(_, name)| name));
        let path = match self.part.krate.dependencies.get(&original) {
            Some(Link::Bundled(index)) if has_attribute(&item.attrs, "macro_use") => {
                for (name, path) in self.parts[*index].macro_paths() {
                    self.macros.entry(name).or_insert(path);
                }
                self.crates[&original].clone()
            }
            Some(Link::Bundled(_)) => self.crates[&original].clone(),
            _ if original == "self" => self.own_root(),
            _ => {
                // Only in a crate's root does this make `alloc::` work everywhere.
                if original == "alloc" && self.part.module.is_some() {
                    self.crates.insert(name.to_string(), format!("{}::{name}", self.own_root()));
                }
                return;
            }
        };
        let visibility = if matches!(item.vis, syn::Visibility::Inherited) { "" } else { "pub " };
        self.edits.replace(
            range_of(item),
            format!("#[allow(unused_imports)]\n{visibility}use {path} as {name};"),
        );
        self.crates.insert(name.to_string(), path);
    }
}
