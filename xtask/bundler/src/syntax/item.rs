//! Parsing items far enough to know each one's kind, name and end.

use super::{Kind, Path, Token, TokenCursor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Function,
    /// A `const` or a `static`.
    Constant,
    /// A `struct` or a `union`.
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    MacroRules,
    MacroCall,
}

pub struct Item<'a> {
    pub kind: ItemKind,
    /// All the item's tokens, starting with its first attribute.
    pub whole: TokenCursor<'a>,
    /// What is inside each `#[..]`.
    pub attributes: Vec<TokenCursor<'a>>,
    /// The tokens of `pub` or `pub(..)`. There are none for a private item.
    pub visibility: TokenCursor<'a>,
    pub name: Option<&'a Token>,
    /// The tokens between the name and the body or the `;`. In an item with no name, they start
    /// after the keyword. In a macro call, they are the macro's path.
    pub header: TokenCursor<'a>,
    /// The tokens inside the item's final brackets.
    pub body: Option<TokenCursor<'a>>,
}

/// Takes the attributes that open with `opening`, which is `#` or `#!`, and returns their insides.
pub fn attributes<'a>(cursor: &mut TokenCursor<'a>, opening: &str) -> Vec<TokenCursor<'a>> {
    let mut found = Vec::new();
    loop {
        let mut rest = *cursor;
        if !rest.eat("#") {
            return found;
        }
        let is_inner = rest.eat("!");
        if is_inner != (opening == "#!") {
            return found;
        }
        let Some(inside) = rest.eat_group("[") else { return found };
        found.push(inside);
        *cursor = rest;
    }
}

impl<'a> Item<'a> {
    /// Takes an item. If none starts here, the cursor stays where it is.
    pub fn parse(cursor: &mut TokenCursor<'a>) -> Option<Self> {
        let mut rest = *cursor;
        let attributes = attributes(&mut rest, "#");
        let visibility = take_visibility(&mut rest);
        let kind = take_keywords(&mut rest)?;
        let name = match kind {
            ItemKind::Use | ItemKind::Impl | ItemKind::ExternBlock | ItemKind::MacroCall => None,
            _ => Some(rest.eat_kind(Kind::Word)?),
        };
        let (header, body) = match kind {
            ItemKind::MacroRules | ItemKind::MacroCall => take_macro(&mut rest, kind)?,
            ItemKind::Use | ItemKind::ExternCrate | ItemKind::Constant | ItemKind::Alias => {
                let header = rest.take_until(&[";"]);
                rest.require(";")?;
                (header, None)
            }
            _ => {
                let header = rest.take_types_until(&["{", ";"]);
                let body = rest.eat_group("{");
                if body.is_none() {
                    if kind == ItemKind::Impl {
                        return None;
                    }
                    rest.require(";")?;
                }
                (header, body)
            }
        };
        let whole = cursor.until(&rest);
        *cursor = rest;
        Some(Self { kind, whole, attributes, visibility, name, header, body })
    }

    /// The items of a module, up to the first tokens that do not parse as an item.
    pub fn parse_all(mut cursor: TokenCursor<'a>) -> Vec<Self> {
        attributes(&mut cursor, "#!");
        std::iter::from_fn(|| Self::parse(&mut cursor)).collect()
    }

    pub fn attribute(&self, name: &str) -> Option<TokenCursor<'a>> {
        self.attributes.iter().find(|attribute| attribute.peek() == name).copied()
    }

    /// For `extern crate a as b`, `b`; otherwise the item's own name.
    pub fn local_name(&self) -> Option<&'a Token> {
        match self.header.tokens() {
            [_, rename] if self.kind == ItemKind::ExternCrate => Some(rename),
            _ => self.name,
        }
    }
}

pub(super) fn take_visibility<'a>(cursor: &mut TokenCursor<'a>) -> TokenCursor<'a> {
    let start = *cursor;
    if cursor.eat("pub") {
        let is_restricted = matches!(
            (cursor.peek_at(1), cursor.peek_at(2)),
            ("crate" | "self" | "super", ")") | ("in", _)
        );
        if is_restricted {
            cursor.eat_group("(");
        }
    }
    start.until(cursor)
}

/// Takes the keywords before an item's name, and returns the kind of item that they start.
fn take_keywords(cursor: &mut TokenCursor) -> Option<ItemKind> {
    loop {
        let (kind, len) = match (cursor.peek(), cursor.peek_at(1)) {
            ("const", "fn" | "unsafe" | "async" | "extern")
            | ("safe", "fn" | "static")
            | ("unsafe" | "async", _) => (None, 1),
            ("extern", "crate") => (Some(ItemKind::ExternCrate), 2),
            ("extern", next) => {
                let len = if next.starts_with('"') { 2 } else { 1 };
                ((cursor.peek_at(len) == "{").then_some(ItemKind::ExternBlock), len)
            }
            ("static", "mut") => (Some(ItemKind::Constant), 2),
            ("const" | "static", _) => (Some(ItemKind::Constant), 1),
            ("mod", _) => (Some(ItemKind::Module), 1),
            ("use", _) => (Some(ItemKind::Use), 1),
            ("fn", _) => (Some(ItemKind::Function), 1),
            ("struct", _) => (Some(ItemKind::Struct), 1),
            ("union", _) if matches!(cursor.peek_at(2), "{" | "<") => (Some(ItemKind::Struct), 1),
            ("enum", _) => (Some(ItemKind::Enum), 1),
            ("type", _) => (Some(ItemKind::Alias), 1),
            ("trait", _) => (Some(ItemKind::Trait), 1),
            ("impl", _) => (Some(ItemKind::Impl), 1),
            ("macro_rules", "!") => (Some(ItemKind::MacroRules), 2),
            (_, "!" | "::") | ("::", _) => (Some(ItemKind::MacroCall), 0),
            _ => return None,
        };
        cursor.advance(len);
        if kind.is_some() {
            return kind;
        }
    }
}

/// Takes the rest of a macro's definition or call, and returns the item's header and body.
fn take_macro<'a>(
    cursor: &mut TokenCursor<'a>,
    kind: ItemKind,
) -> Option<(TokenCursor<'a>, Option<TokenCursor<'a>>)> {
    let mut header = cursor.until(cursor);
    if kind == ItemKind::MacroCall {
        let start = *cursor;
        Path::parse(cursor)?;
        header = start.until(cursor);
        if !cursor.eat("!") {
            return None;
        }
    }
    let has_braces = cursor.peek() == "{";
    let body = cursor.eat_any_group()?;
    (has_braces || cursor.eat(";") || cursor.is_empty()).then_some((header, Some(body)))
}
