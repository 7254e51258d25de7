//! A crate in the bundle, and the names that it declares there.

use crate::Crate;
use crate::syntax::{ImportTree, Item, ItemKind, Lexed, Name, TokenCursor};

/// A crate, and what it is called in the bundle.
pub struct BundledCrate<'a> {
    pub krate: &'a Crate,
    /// The crate's tokens, or `None` if its code is not in the bundle.
    pub code: Option<Lexed>,
    /// The name of the crate's module in the bundle. Only a library with code has one.
    pub module: Option<String>,
}

/// A `#[macro_export]` macro, with the text of the `#[cfg]` attributes that apply to it.
pub(super) struct Export {
    pub name: &'static str,
    pub conditions: String,
}

impl BundledCrate<'_> {
    pub(super) fn cursor(&self) -> TokenCursor<'_> {
        TokenCursor::new(self.code.as_ref().map_or(&[], |code| &code.tokens))
    }

    /// The path that leads to this crate from anywhere in the bundle.
    pub(super) fn path(&self) -> String {
        match (&self.module, &self.code) {
            (Some(module), _) => format!("crate::{module}"),
            (None, Some(_)) => "crate".into(),
            (None, None) => format!("::{}", self.krate.name),
        }
    }

    pub(super) fn exports(&self) -> Vec<Export> {
        fn gather(module: TokenCursor, outer: &str, exports: &mut Vec<Export>) {
            for item in Item::parse_all(module) {
                let mut conditions = outer.to_owned();
                for condition in item.attributes.iter().filter(|a| a.peek() == "cfg") {
                    let words: Vec<_> = condition.tokens().iter().map(|token| token.text).collect();
                    conditions += &format!("#[{}] ", words.concat());
                }
                match (item.kind, item.name, item.body) {
                    (ItemKind::Module, _, Some(body)) => gather(body, &conditions, exports),
                    (_, Some(name), _) if item.attribute("macro_export").is_some() => {
                        exports.push(Export { name: name.text, conditions });
                    }
                    _ => {}
                }
            }
        }
        let mut exports = Vec::new();
        if self.module.is_some() {
            gather(self.cursor(), "", &mut exports);
        }
        exports
    }

    /// The new name of an exported macro. All exported macros share the bundle's root, so the name
    /// includes the library's.
    pub(super) fn macro_name(&self, name: &str) -> String {
        format!("__{}_{}", self.module.as_deref().unwrap_or(""), name.trim_start_matches("r#"))
    }

    pub(super) fn macro_path(&self, export: &Export) -> (Name, String) {
        (export.name, format!("crate::{}", self.macro_name(export.name)))
    }
}

/// A name that a module declares or imports, and that can be the first segment of a path.
pub struct PathRoot {
    pub name: Name,
    /// For an import, the first segment of its path.
    pub(super) source: Option<Name>,
}

pub fn path_roots(module: TokenCursor) -> Vec<PathRoot> {
    let mut roots = Vec::new();
    for item in Item::parse_all(module) {
        match item.kind {
            ItemKind::Use => {
                for leaf in ImportTree::parse(item.header).iter().flat_map(ImportTree::leaves) {
                    let source = leaf.path.segments.first().copied();
                    roots.extend(leaf.name.map(|name| PathRoot { name, source }));
                }
            }
            ItemKind::Function | ItemKind::Constant | ItemKind::MacroRules => {}
            kind => roots.extend(item.local_name().map(|token| PathRoot {
                name: token.name(),
                source: (kind == ItemKind::ExternCrate).then(|| token.name()),
            })),
        }
    }
    roots
}
