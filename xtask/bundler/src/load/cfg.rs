//! Conditional compilation. Conditions on features and tests are evaluated here, and all others are
//! left to the judge's rustc.

use crate::syntax::{Kind, TokenCursor, extent};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub features: &'a BTreeSet<String>,
}

impl Conditions<'_> {
    /// The value of a `cfg` predicate, or `None` if that depends on the compiler that builds the
    /// bundle.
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
        // One operand with the value `decisive` settles the result, even if others are unknown.
        let decided_by = |decisive: bool| {
            if values.contains(&Some(decisive)) {
                Some(decisive)
            } else if values.contains(&None) {
                None
            } else {
                Some(!decisive)
            }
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

    /// Whether these attributes are certain to remove the code that they apply to.
    pub fn rule_out(&self, attributes: &[TokenCursor]) -> bool {
        attributes.iter().any(|attribute| match arguments_of(*attribute, "cfg").first() {
            Some(predicate) => self.evaluate(*predicate) == Some(false),
            None => attribute.peek() == "test" && attribute.peek_at(1).is_empty(),
        })
    }
}

/// The arguments of the attribute `name(a, b)`. The list is empty for an attribute of another name.
pub fn arguments_of<'a>(mut attribute: TokenCursor<'a>, name: &str) -> Vec<TokenCursor<'a>> {
    if !attribute.eat(name) {
        return Vec::new();
    }
    attribute.eat_group("(").map(TokenCursor::split_commas).unwrap_or_default()
}

/// A cursor after the item, statement, field or match arm at `start`, or `None` if it is not
/// certain where that ends.
pub fn after_element(start: TokenCursor) -> Option<TokenCursor> {
    let forms: [fn(&mut TokenCursor) -> Option<()>; 5] =
        [extent::skip_item, skip_let, skip_field, skip_match_arm, skip_expression_statement];
    for skip in forms {
        let mut cursor = start;
        if skip(&mut cursor).is_some() {
            return Some(cursor);
        }
    }
    None
}

fn skip_let(cursor: &mut TokenCursor) -> Option<()> {
    cursor.require("let")?;
    cursor.take_until(&[";"]);
    cursor.require(";")
}

/// Skips a field in a struct's definition or in a struct expression.
fn skip_field(cursor: &mut TokenCursor) -> Option<()> {
    extent::skip_visibility(cursor);
    cursor.eat_kind(Kind::Word)?;
    cursor.require(":")?;
    for skip in [extent::skip_type, extent::skip_expression] {
        let mut rest = *cursor;
        if skip(&mut rest).is_some() && skip_separator(&mut rest).is_some() {
            *cursor = rest;
            return Some(());
        }
    }
    None
}

fn skip_match_arm(cursor: &mut TokenCursor) -> Option<()> {
    cursor.take_until(&["=>"]);
    cursor.require("=>")?;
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
