//! Conditional compilation. Features and tests are settled here, and the rest is left to rustc.

use crate::syntax::{Item, Kind, TokenCursor, extent};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub features: &'a BTreeSet<String>,
}

impl Conditions<'_> {
    /// `None` where it depends on the compiler that builds the bundle.
    pub fn evaluate(&self, mut predicate: TokenCursor) -> Option<bool> {
        if let Some(is_on) = self.feature_at(predicate) {
            return Some(is_on);
        }
        let name = predicate.next_token()?.text;
        let Some(operands) = predicate.eat_group("(") else {
            let is_off = matches!(name, "test" | "doc" | "doctest" | "false");
            return is_off.then_some(false);
        };
        let values: Vec<_> =
            operands.split_commas().into_iter().map(|p| self.evaluate(p)).collect();
        let decided_by = |value| match values.contains(&Some(value)) {
            true => Some(value),
            false => (!values.contains(&None)).then_some(!value),
        };
        match name {
            "all" => decided_by(false),
            "any" => decided_by(true),
            "not" => decided_by(true).map(|value| !value),
            _ => None,
        }
    }

    /// Whether the feature is on, if `feature = "name"` starts here.
    pub fn feature_at(&self, cursor: TokenCursor) -> Option<bool> {
        match cursor.tokens() {
            [key, equals, name, ..] if key.text == "feature" && equals.text == "=" => {
                Some(self.features.contains(&name.string_value()?))
            }
            _ => None,
        }
    }

    /// Whether these attributes surely remove what they stand on.
    pub fn rule_out(&self, attributes: &[TokenCursor]) -> bool {
        attributes.iter().any(|attribute| match arguments_of(*attribute, "cfg").first() {
            Some(predicate) => self.evaluate(*predicate) == Some(false),
            None => attribute.peek() == "test" && attribute.peek_at(1).is_empty(),
        })
    }
}

/// The parts of `name(a, b)`, or none if the attribute is another.
pub fn arguments_of<'a>(mut attribute: TokenCursor<'a>, name: &str) -> Vec<TokenCursor<'a>> {
    let arguments = attribute.eat(name).then(|| attribute.eat_group("(")).flatten();
    arguments.map(TokenCursor::split_commas).unwrap_or_default()
}

/// What follows the item, statement, field or match arm that starts here, if that is sure.
pub fn after_element(start: TokenCursor) -> Option<TokenCursor> {
    let forms: [fn(&mut TokenCursor) -> Option<()>; 5] = [
        |cursor| Item::parse(cursor).map(drop),
        skip_let,
        skip_field,
        skip_match_arm,
        skip_expression_statement,
    ];
    forms.iter().find_map(|skip| {
        let mut cursor = start;
        skip(&mut cursor).map(|()| cursor)
    })
}

fn skip_let(cursor: &mut TokenCursor) -> Option<()> {
    cursor.eat("let").then(|| cursor.take_until(&[";"]))?;
    cursor.eat(";").then_some(())
}

/// In a struct's definition or in its literal.
fn skip_field(cursor: &mut TokenCursor) -> Option<()> {
    extent::skip_visibility(cursor);
    cursor.eat_kind(Kind::Word)?;
    if !cursor.eat(":") {
        return None;
    }
    *cursor = [extent::skip_type, extent::skip_expression].iter().find_map(|skip| {
        let mut rest = *cursor;
        skip(&mut rest)?;
        skip_separator(&mut rest).map(|()| rest)
    })?;
    Some(())
}

fn skip_match_arm(cursor: &mut TokenCursor) -> Option<()> {
    cursor.take_until(&["=>"]);
    if !cursor.eat("=>") {
        return None;
    }
    skip_expression_statement(cursor)
}

fn skip_expression_statement(cursor: &mut TokenCursor) -> Option<()> {
    let start = *cursor;
    if extent::skip_block_expression(cursor).is_some() && !matches!(cursor.peek(), "." | "?") {
        skip_separator(cursor);
        return Some(());
    }
    *cursor = start;
    extent::skip_expression(cursor)?;
    skip_separator(cursor)
}

fn skip_separator(cursor: &mut TokenCursor) -> Option<()> {
    (cursor.is_empty() || cursor.eat(",") || cursor.eat(";")).then_some(())
}
