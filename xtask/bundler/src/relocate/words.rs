//! Rewriting paths and macro calls one identifier at a time. That needs no parsing, so it also
//! works inside macros.

use super::{PathRoot, Relocator};
use crate::syntax::{Name, Token, TokenCursor};

impl Relocator<'_> {
    /// The declarations and imports of `name` in the module around the token with index `at`.
    fn declarations_of(&self, name: Name, at: usize) -> impl Iterator<Item = &PathRoot> {
        let module = self.modules.iter().rfind(|(tokens, _)| tokens.contains(&at));
        module.into_iter().flat_map(|(_, roots)| roots).filter(move |root| root.name == name)
    }

    pub(super) fn rewrite_word(&mut self, cursor: TokenCursor) {
        let (name, before, after) = (cursor.peek(), cursor.text_behind(1), cursor.peek_at(1));
        let range = cursor.index()..cursor.index() + 1;
        if name == "crate" && self.is_library() && before != "extern" {
            // `pub(crate)` becomes `pub(in crate::library)`, so that globs and method calls in
            // other crates see no more than they did.
            let is_visibility = cursor.text_behind(2) == "pub" && after == ")";
            self.replace(
                range,
                [if is_visibility { "in " } else { "" }, &self.current.path()].concat(),
            );
        } else if before == "$" {
            // This is a macro's metavariable, whose name must not change.
        } else if name == "gen"
            && self.current.krate.edition < 2024
            && !self.crates.contains_key(name)
        {
            self.replace(range, "r#gen");
        } else if self.current.krate.edition < 2018 && self.starts_at_own_root(cursor) {
            let start = range.start - usize::from(before == "::");
            self.replace(start..range.end, format!("{}::{name}", self.current.path()));
        } else if after == "::" && cursor.peek_at(2) != "<" {
            self.rewrite_crate_name(cursor);
        } else if after == "!"
            && before != "::"
            && let Some(path) = self.macros.get(name)
            && self
                .declarations_of(name, range.start)
                .all(|root| root.source.is_none_or(|s| s == name))
            && !self.local_macros.contains(name)
        {
            self.replace(range, path.clone());
        }
    }

    /// Whether the path at the cursor starts at the crate's root, as `use name` and `::name` do in
    /// edition 2015.
    fn starts_at_own_root(&self, cursor: TokenCursor) -> bool {
        let follows_type =
            cursor.behind(2).is_some_and(|t| t.is_segment() || t.text.ends_with('>'))
                && !matches!(cursor.text_behind(2), "->" | "=>");
        let before = cursor.text_behind(1);
        (before == "use" || before == "::" && !follows_type)
            && !matches!(cursor.peek(), "self" | "super" | "std" | "core")
            && !self.crates.contains_key(cursor.peek())
    }

    /// Rewrites the identifier at the cursor, which `::` follows, if it is the name of a crate.
    fn rewrite_crate_name(&mut self, cursor: TokenCursor) {
        let (name, at) = (cursor.peek(), cursor.index());
        let is_own = name == self.current.krate.name
            && self.exported_macros.iter().any(|body| body.contains(&at));
        let (path, index) = match self.crates.get(name) {
            Some(known) => known.clone(),
            None if is_own => (self.current.path(), None),
            None => return,
        };
        let is_global = cursor.text_behind(1) == "::";
        let means_crate = match is_global {
            true => !cursor.behind(2).is_some_and(Token::is_segment),
            // A local item of the same name shadows the crate. An import from the crate itself,
            // such as `use dsu::dsu;`, is assumed to be a function or a macro, which does not.
            false => {
                !is_in_import_group(cursor)
                    && self.declarations_of(name, at).all(|root| root.source == Some(name))
            }
        };
        if !means_crate {
            return;
        }
        let start = at - usize::from(is_global);
        let position = self.current.cursor().tokens()[start].position;
        if let Some(index) = index {
            self.references.insert(position, index);
        }
        // If the solution has no modules, the libraries' modules are in scope everywhere in it, so
        // its paths need no change.
        let is_beside = !self.is_library() && !is_global && self.modules.len() == 1;
        let unchanged = if is_beside && self.has_code(index) { "crate::" } else { "::" };
        if path.strip_prefix(unchanged) != Some(name) {
            self.replace(start..at + 1, path);
        }
    }
}

/// Whether the cursor is directly inside the braces of `prefix::{..}`.
fn is_in_import_group(cursor: TokenCursor) -> bool {
    if !matches!(cursor.text_behind(1), "{" | ",") {
        return false;
    }
    let encloses = |&back: &usize| cursor.behind(back).is_none_or(|t| t.tree_len as usize > back);
    let back = (1..).find(encloses).unwrap_or_default();
    cursor.text_behind(back) == "{" && cursor.text_behind(back + 1) == "::"
}
