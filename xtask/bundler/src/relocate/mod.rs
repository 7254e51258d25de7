//! Rewriting a crate's paths and macros for its place in the bundle, where each library is a module.

mod bundled_crate;
mod items;
mod words;

pub use bundled_crate::{BundledCrate, path_roots};

use crate::syntax::{Kind, Name, Position, Token, tokens_like};
use bundled_crate::{Export, PathRoot};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub struct Relocated {
    /// The rewritten code. The caller must still call `link_brackets` on it.
    pub tokens: Vec<Token>,
    /// Each place that names another crate, and that crate's index.
    pub references: BTreeMap<Position, usize>,
}

pub fn relocate(index: usize, bundled_crates: &[BundledCrate]) -> Relocated {
    let current = &bundled_crates[index];
    let (exports, mut cursor) = (current.exports(), current.cursor());
    let dependencies = current.krate.dependencies.iter();
    let mut relocator = Relocator {
        current,
        bundled_crates,
        crates: dependencies
            .map(|(name, &index)| (name.clone(), (bundled_crates[index].path(), Some(index))))
            .collect(),
        macros: exports.iter().map(|export| current.macro_path(export)).collect(),
        local_macros: BTreeSet::new(),
        modules: vec![(cursor.range(), path_roots(cursor))],
        exported_macros: Vec::new(),
        edits: BTreeMap::new(),
        references: BTreeMap::new(),
    };
    relocator.rewrite_crate_attributes();
    relocator.rewrite_items();
    while !cursor.is_empty() {
        if cursor.is_at(Kind::Word) {
            relocator.rewrite_word(cursor);
        }
        cursor.next_token();
    }
    let mut tokens = relocator.apply_edits();
    for Export { name, conditions } in exports {
        let import =
            format!("\n{conditions}pub use crate::{} as {name};", current.macro_name(name));
        tokens.extend(tokens_like(&current.cursor().tokens()[0], import));
    }
    Relocated { tokens, references: relocator.references }
}

/// Collects the edits for one crate, and then applies them.
struct Relocator<'a> {
    current: &'a BundledCrate<'a>,
    bundled_crates: &'a [BundledCrate<'a>],
    /// For each name of a crate, its new path and its index.
    crates: BTreeMap<String, (String, Option<usize>)>,
    /// The new path of each macro that is called by its bare name.
    macros: BTreeMap<Name, String>,
    /// The macros that the crate defines for itself, which hide those from `#[macro_use]`.
    local_macros: BTreeSet<Name>,
    /// For each module, its range of tokens and the names that it declares. Outer modules come
    /// first.
    modules: Vec<(Range<usize>, Vec<PathRoot>)>,
    /// The token ranges of the exported macros. In these the crate may refer to itself by its own
    /// name, since they are expanded in other crates.
    exported_macros: Vec<Range<usize>>,
    /// The replacements. The key is the index of the first token to replace. The value is the index
    /// after the last one, and the new text.
    edits: BTreeMap<usize, (usize, String)>,
    references: BTreeMap<Position, usize>,
}

impl Relocator<'_> {
    fn is_library(&self) -> bool {
        self.current.module.is_some()
    }

    /// Records an edit. It is ignored if an earlier edit starts at the same token, or if it lies
    /// inside another edit.
    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.entry(range.start).or_insert((range.end, text.into()));
    }

    fn apply_edits(&self) -> Vec<Token> {
        let (old, mut new, mut done) = (self.current.cursor().tokens(), Vec::new(), 0);
        for (&start, (end, text)) in &self.edits {
            if start < done {
                continue;
            }
            new.extend_from_slice(&old[done..start]);
            let would_join = old[start].gap.is_empty()
                && new
                    .last()
                    .is_some_and(|last: &Token| last.kind == Kind::Word || last.text == ":");
            new.extend(tokens_like(
                &old[start],
                [if would_join { " " } else { "" }, text].concat(),
            ));
            done = *end;
        }
        new.extend_from_slice(&old[done..]);
        new
    }
}
