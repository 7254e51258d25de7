//! Rewriting the items that name a crate, or that work only in a crate's root.

use super::{BundledCrate, Relocator, path_roots};
use crate::Availability;
use crate::syntax::{ImportTree, Item, ItemKind, attributes};

impl Relocator<'_> {
    /// Removes a library's inner attributes, since most are valid only on a crate. In the
    /// solution's, `deny` and `forbid` become `warn`: they now cover the libraries too, and the
    /// judge's compiler may have other lints.
    pub(super) fn rewrite_crate_attributes(&mut self) {
        for attribute in attributes(&mut self.current.cursor(), "#!") {
            if !self.is_library() {
                let words = attribute.range().zip(attribute.tokens());
                for (at, _) in words.filter(|(_, word)| matches!(word.text, "deny" | "forbid")) {
                    self.replace(at..at + 1, "warn");
                }
            } else if !matches!(attribute.peek(), "allow" | "cfg") {
                self.replace(attribute.index() - "#![".len()..attribute.range().end + 1, "");
            }
        }
    }

    /// Visits each module, macro definition, `extern crate` and `use`, even inside functions and
    /// macros.
    pub(super) fn rewrite_items(&mut self) {
        let (mut cursor, mut seen_until) = (self.current.cursor(), 0);
        while !cursor.is_empty() {
            let may_matter =
                matches!(cursor.peek(), "#" | "pub" | "mod" | "use" | "extern" | "macro_rules");
            if may_matter
                && cursor.index() >= seen_until
                && let Some(item) = Item::parse(&mut cursor.clone())
            {
                seen_until = item.header.index();
                match (item.kind, item.body) {
                    (ItemKind::Module, Some(body)) => {
                        self.modules.push((body.range(), path_roots(body)));
                    }
                    (ItemKind::MacroRules, _) => self.rewrite_macro_definition(&item),
                    (ItemKind::ExternCrate, _) => self.rewrite_extern_crate(&item),
                    (ItemKind::Use, _) => self.rewrite_bare_imports(&item),
                    _ => {}
                }
            }
            cursor.next_token();
        }
    }

    fn rewrite_macro_definition(&mut self, item: &Item) {
        let name = item.name.map_or("", |name| name.text);
        match item.attribute("macro_export") {
            Some(export) if self.is_library() && self.macros.contains_key(name) => {
                self.replace(export.range(), "macro_export");
                let end = item.header.index();
                self.replace(end - 1..end, self.current.macro_name(name));
                self.exported_macros.push(item.whole.range());
            }
            _ => {
                self.local_macros.insert(name);
            }
        }
    }

    /// Rewrites `use name;`, where the whole path is the name of a crate or of an exported macro.
    fn rewrite_bare_imports(&mut self, item: &Item) {
        let tokens = self.current.cursor().tokens();
        for leaf in ImportTree::parse(item.header).iter().flat_map(ImportTree::leaves) {
            let &[name] = &leaf.path.segments[..] else { continue };
            let known_crate = self.crates.get(name).cloned();
            if !self.is_library() && known_crate.as_ref().is_some_and(|(_, at)| self.has_code(*at))
            {
                // Pruning may remove all that uses this import, which would cause a warning.
                let start = item.whole.index();
                self.replace(
                    start..start + 1,
                    format!("#[allow(unused_imports)]\n{}", tokens[start].text),
                );
            }
            let at = leaf.range.start + usize::from(tokens[leaf.range.start].text == "::");
            let found = known_crate.or_else(|| Some((self.macros.get(name)?.clone(), None)));
            // `use name::{self}` must still bind `name`, even if the library's module is called
            // otherwise.
            if let Some((path, _)) = &found
                && tokens[at].text == "self"
                && tokens[at + 1].text != "as"
                && path.rsplit("::").next() != Some(name)
            {
                self.replace(at..at + 1, format!("self as {name}"));
            }
            if let Some((path, index)) = found
                && tokens[at].name() == name
                && tokens[at + 1].text != "::"
            {
                if let Some(index) = index {
                    self.references.insert(tokens[leaf.range.start].position, index);
                }
                let is_renamed = tokens[at + 1].text == "as";
                let text = if is_renamed { path } else { format!("{path} as {}", tokens[at].text) };
                self.replace(leaf.range.start..at + 1, text);
            }
        }
    }

    pub(super) fn has_code(&self, index: Option<usize>) -> bool {
        index.is_some_and(|index| self.bundled_crates[index].code.is_some())
    }

    fn rewrite_extern_crate(&mut self, item: &Item) {
        let (Some(original), Some(local)) = (item.name, item.local_name()) else { return };
        let index = self.current.krate.dependencies.get(original.name()).copied();
        let path = match index.map(|index| &self.bundled_crates[index]) {
            Some(library) => library.path(),
            None if original.text == "self" => self.current.path(),
            None => {
                // `#[macro_use] extern crate` is an error outside a crate's root, and the bundle
                // has std's macros anyway.
                if self.is_library()
                    && let Some(attribute) = item.attribute("macro_use")
                {
                    self.replace(attribute.range(), "allow(unused)");
                }
                // `extern crate alloc` brings `alloc` into every module only if it is in a crate's
                // root. A library is now a module, so its paths must be rewritten.
                if original.text == "alloc" && self.is_library() {
                    let path = format!("{}::{}", self.current.path(), local.text);
                    self.crates.insert(local.name().into(), (path, None));
                }
                return;
            }
        };
        self.crates.insert(local.name().into(), (path.clone(), index));
        let mut range = item.visibility.range().end..item.header.range().end;
        let mut text = format!("use {path} as {}", local.text);
        if let Some(index) = index {
            let library = &self.bundled_crates[index];
            if library.krate.availability == Availability::External && !self.is_library() {
                self.references.insert(self.current.cursor().tokens()[range.start].position, index);
                let name = &library.krate.name;
                if name != original.text {
                    self.replace(range, format!("extern crate {name} as {}", local.text));
                }
                return;
            }
            if item.attribute("macro_use").is_some() {
                self.import_macros(library);
                if library.code.is_none() {
                    text = format!("use {path}::{{self as {}, *}}", local.text);
                }
            }
            self.references.insert(item.whole.tokens()[0].position, index);
        }
        range.start = item.whole.index();
        let visibility = if item.visibility.is_empty() { "" } else { "pub " };
        self.replace(range, format!("#[allow(unused_imports)]\n{visibility}{text}"));
    }

    fn import_macros(&mut self, library: &BundledCrate) {
        for export in library.exports() {
            let (name, path) = library.macro_path(&export);
            self.macros.entry(name).or_insert(path);
        }
    }
}
