//! Recording what signatures, bodies and attributes mention.

use crate::prune::graph::{Call, ItemGraph, MemberUse, Mentioned, Placement, Site};
use crate::prune::standard;
use crate::prune::words::{format_captures, is_float};
use crate::syntax::{Item, ItemKind, Kind, Path, Position, Token, TokenCursor};

impl ItemGraph<'_> {
    /// Reads a block, which gets a scope of its own. `cursor` covers the inside of its braces.
    pub fn read_block(&mut self, cursor: TokenCursor, site: Site) {
        let scope = self.add_block(site.scope);
        self.read_statements(cursor, Site { scope, ..site });
    }

    /// Like [`Self::read_code`], but each item among the statements gets a node of its own.
    pub fn read_statements(&mut self, mut cursor: TokenCursor, site: Site) {
        while !cursor.is_empty() {
            let mut rest = cursor;
            let may_be_item = matches!(cursor.text_behind(1), "" | "{" | "}" | ";" | "]");
            if may_be_item
                && let Some(item) = Item::parse(&mut rest)
                && item.kind != ItemKind::MacroCall
            {
                self.add_item(&item, site);
                cursor = rest;
            } else {
                self.read_next(&mut cursor, site);
            }
        }
    }

    /// Records everything that the code mentions, on the node `site.owner`.
    pub fn read_code(&mut self, mut cursor: TokenCursor, site: Site) {
        while !cursor.is_empty() {
            self.read_next(&mut cursor, site);
        }
    }

    /// Takes a path, a macro's call, a pair of brackets, or else one token.
    fn read_next(&mut self, cursor: &mut TokenCursor, site: Site) {
        let (before, Some(first)) = (cursor.text_behind(1), cursor.first()) else { return };
        if let Some(inside) = cursor.eat_any_group() {
            return match first.text {
                "{" => self.read_block(inside, site),
                _ => self.read_code(inside, site),
            };
        }
        if first.kind == Kind::Word && before == "." {
            cursor.next_token();
            let member_use = match (cursor.peek(), cursor.peek_at(1)) {
                ("(", ")") => MemberUse::WithoutArguments,
                ("(", _) => MemberUse::WithArguments,
                ("::", _) => MemberUse::Any,
                _ => return,
            };
            return self.mention(Mentioned::Member(first.name(), member_use), first.position, site);
        }
        let may_be_path = first.kind == Kind::Word || first.text == "::";
        let path = if may_be_path { Path::parse(cursor) } else { None };
        let Some(path) = path else {
            if first.kind == Kind::Literal {
                self.read_literal(first, before, site);
            }
            cursor.next_token();
            return;
        };
        let mut rest = *cursor;
        if let Some(arguments) = rest.eat_macro_arguments() {
            *cursor = rest;
            return self.add_call(path, first.position, arguments, Placement::Code, site);
        }
        // The `::name` in `<[u8]>::name` parses as a global path, but it names a member.
        if path.is_global {
            let name = Mentioned::Member(path.segments[0], MemberUse::Any);
            self.mention(name, first.position, site);
        }
        self.mention(Mentioned::Path(path), first.position, site);
    }

    /// Records a macro call. It is expanded later, when all macros are known.
    pub fn add_call(
        &mut self,
        path: Path,
        position: Position,
        arguments: TokenCursor,
        placement: Placement,
        site: Site,
    ) {
        self.mention(Mentioned::Macro(path.clone()), position, site);
        let is_documented = |token: &Token| token.gap.contains("///") || token.gap.contains("/**");
        let mut tokens = arguments.tokens().iter().chain([arguments.brackets()[1]]);
        let has_docs = site.is_in_solution && tokens.any(is_documented);
        let arguments = arguments.tokens().to_vec();
        self.unexpanded.push(Call { path, position, arguments, has_docs, placement, site });
    }

    fn read_literal(&mut self, literal: &Token, before: &str, site: Site) {
        if before != "." && is_float(literal.text) {
            self.mention(Mentioned::FloatLiteral, literal.position, site);
        }
        for name in format_captures(literal.text) {
            self.mention(Mentioned::Path(Path::of(name)), literal.position, site);
        }
    }

    /// Reads an attribute of the item `site.owner`. `cursor` covers the inside of `#[..]`.
    pub fn read_attribute(&mut self, mut cursor: TokenCursor, site: Site) {
        let Some(position) = cursor.first().map(|first| first.position) else { return };
        self.nodes[site.owner].is_for_linker |= standard::is_for_linker(cursor.peek());
        let Some(path) = Path::parse(&mut cursor) else { return };
        let arguments = cursor.clone().eat_group("(").map(TokenCursor::split_commas);
        match (path.segments[0], arguments) {
            ("cfg_attr", Some(parts)) => {
                parts.iter().skip(1).for_each(|inner| self.read_attribute(*inner, site));
            }
            ("derive", Some(parts)) => {
                for derive in parts.into_iter().filter_map(|mut part| Path::parse(&mut part)) {
                    self.mention(Mentioned::Macro(derive), position, site);
                }
            }
            (name, Some(_)) if standard::is_attribute(name) => {}
            (name, _) => {
                if !standard::is_attribute(name) {
                    self.mention(Mentioned::Macro(path), position, site);
                }
                self.read_code(cursor, site);
            }
        }
    }
}
