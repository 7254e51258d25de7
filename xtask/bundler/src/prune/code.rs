//! Reading what signatures, bodies and attributes mention.

use super::calls::Placement;
use super::graph::{ItemGraph, MemberUse, Mentioned, Site};
use super::standard;
use crate::syntax::{Item, ItemKind, Kind, Name, Path, Token, TokenCursor};

impl ItemGraph<'_> {
    /// `cursor` is the inside of braces.
    pub fn read_block(&mut self, cursor: TokenCursor, site: Site) {
        let scope = self.add_block(site.scope);
        self.read_statements(cursor, Site { scope, ..site });
    }

    /// Like [`Self::read_code`], but the items among them get nodes of their own.
    pub fn read_statements(&mut self, mut cursor: TokenCursor, site: Site) {
        while !cursor.is_empty() {
            let mut rest = cursor;
            let may_be_item = matches!(cursor.text_behind(1), "" | "{" | "}" | ";" | "]");
            match may_be_item.then(|| Item::parse(&mut rest)).flatten() {
                Some(item) if item.kind != ItemKind::MacroCall => {
                    self.add_item(&item, site);
                    cursor = rest;
                }
                _ => self.read_next(&mut cursor, site),
            }
        }
    }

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
        let Some(path) = may_be_path.then(|| Path::parse(cursor)).flatten() else {
            if first.kind == Kind::Literal {
                self.read_literal(first, before, site);
            }
            cursor.next_token();
            return;
        };
        let mut rest = *cursor;
        if let Some(arguments) = rest.eat("!").then(|| rest.eat_any_group()).flatten() {
            *cursor = rest;
            return self.add_call(path, first.position, arguments, Placement::Code, site);
        }
        // After a type that is no plain path, as in `<[u8]>::name`, it looks like a global path.
        if path.is_global {
            let name = Mentioned::Member(path.segments[0], MemberUse::Any);
            self.mention(name, first.position, site);
        }
        self.mention(Mentioned::Path(path), first.position, site);
    }

    fn read_literal(&mut self, literal: &Token, before: &str, site: Site) {
        if before != "." && is_float(literal.text) {
            self.mention(Mentioned::FloatLiteral, literal.position, site);
        }
        for name in format_captures(literal.text) {
            self.mention(Mentioned::Path(Path::of(name)), literal.position, site);
        }
    }

    /// `cursor` is the inside of `#[..]`, on the item that is the site's owner.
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

fn is_float(literal: &str) -> bool {
    let (bytes, mut at) = (literal.as_bytes(), 0);
    while at < bytes.len() && matches!(bytes[at], b'0'..=b'9' | b'_') {
        at += 1;
    }
    at > 0 && at < bytes.len() && matches!(bytes[at], b'.' | b'e' | b'E' | b'f')
}

/// The words that a literal would capture if it were a format string, as in `"{value:width$}"`.
fn format_captures(literal: &'static str) -> Vec<Name> {
    if !matches!(literal.as_bytes()[0], b'"' | b'r') {
        return Vec::new();
    }
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    names.filter(|name| !name.is_empty()).collect()
}

/// Every word that the tokens could be naming something by. A float counts as naming its type.
pub fn words_in(tokens: &[Token]) -> Vec<Name> {
    let mut words = Vec::new();
    for token in tokens {
        match token.kind {
            Kind::Word => words.push(token.name()),
            Kind::Literal if is_float(token.text) => words.push("f64"),
            Kind::Literal => words.extend(format_captures(token.text)),
            _ => {}
        }
    }
    words
}
