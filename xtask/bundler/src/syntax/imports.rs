//! Paths, and the trees of them in `use` items.

use super::{Kind, Name, Token, TokenCursor};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// Whether the path starts with `::`.
    pub is_global: bool,
    pub segments: Vec<Name>,
}

impl Path {
    pub fn of(name: Name) -> Self {
        Self { is_global: false, segments: vec![name] }
    }

    /// Takes `a::b::c`, and stops before any `::<`, `::{` or `::*`.
    pub fn parse(cursor: &mut TokenCursor) -> Option<Self> {
        let mut rest = *cursor;
        let mut path = Self { is_global: rest.eat("::"), segments: Vec::new() };
        while let Some(segment) = rest.next_token().filter(|token| token.is_segment()) {
            path.segments.push(segment.name());
            *cursor = rest;
            if !rest.eat("::") {
                break;
            }
        }
        (!path.segments.is_empty()).then_some(path)
    }

    pub fn last(&self) -> Name {
        self.segments.last().copied().unwrap_or_default()
    }
}

/// Rust looks up types, values and macros separately, so one name can mean one of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: &[Self] = &[Self::Type, Self::Value, Self::Macro];
}

/// What follows `use`, or one of the parts in its braces.
pub struct ImportTree {
    /// The tree's tokens, including the comma after it.
    pub range: Range<usize>,
    /// The full path, including the prefixes of the enclosing groups. A final `self` is left out.
    pub path: Path,
    /// The name that this import binds, which may be `_`. A glob or a group has none.
    pub name: Option<Name>,
    /// For a group such as `a::{b, c}`, the trees in its braces.
    pub group: Option<Vec<ImportTree>>,
}

impl ImportTree {
    pub fn parse(mut cursor: TokenCursor) -> Option<Self> {
        Self::parse_under(&mut cursor, Path::default())
    }

    fn parse_under(cursor: &mut TokenCursor, mut path: Path) -> Option<Self> {
        let (start, mut name, mut group) = (cursor.index(), None, None);
        path.is_global |= cursor.eat("::");
        while cursor.peek_at(1) == "::" && cursor.is_at(Kind::Word) {
            path.segments.extend(cursor.next_token().map(Token::name));
            cursor.eat("::");
        }
        if let Some(mut inside) = cursor.eat_group("{") {
            let parts = group.insert(Vec::new());
            while !inside.is_empty() {
                parts.push(Self::parse_under(&mut inside, path.clone())?);
            }
        } else if !cursor.eat("*") {
            let last = cursor.eat_kind(Kind::Word)?.name();
            if last != "self" || path.segments.is_empty() {
                path.segments.push(last);
            }
            name = Some(if cursor.eat("as") { cursor.next_token()?.name() } else { path.last() });
        }
        cursor.eat(",");
        Some(Self { range: start..cursor.index(), path, name, group })
    }

    /// The single imports and globs in this tree, with all groups flattened.
    pub fn leaves(&self) -> Vec<&Self> {
        match &self.group {
            Some(parts) => parts.iter().flat_map(Self::leaves).collect(),
            None => vec![self],
        }
    }
}
