//! Matching fragments. A fragment is the code that a metavariable such as `$value:expr` captures,
//! and `expr` is its specifier.

use super::CannotExpand;
use crate::syntax::extent::{self, capture_at};
use crate::syntax::{Kind, Path, TokenCursor};

/// The invisible opening bracket that marks a captured fragment with this specifier. Fragments such
/// as `ident` and `tt` get none, since rustc passes them on as plain tokens.
pub fn bracket_for(specifier: &str) -> Option<&'static str> {
    Some(match specifier {
        "block" => "«block",
        "expr" | "expr_2021" => "«expr",
        "item" => "«item",
        "literal" => "«literal",
        "meta" => "«meta",
        "pat" | "pat_param" => "«pat",
        "path" => "«path",
        "stmt" => "«stmt",
        "ty" => "«ty",
        "vis" => "«vis",
        _ => return None,
    })
}

/// Takes a fragment with this specifier, and returns whether one starts at the cursor.
///
/// rustc decides by the first token alone whether a fragment starts. If the rest does not parse,
/// that is a compile error, and no other rule is tried.
pub fn take(specifier: &str, cursor: &mut TokenCursor) -> Result<bool, CannotExpand> {
    let Some(first) = cursor.first().filter(|first| first.kind != Kind::Close) else {
        // Only some versions of rustc match an empty visibility before a closing bracket.
        return if specifier == "vis" { Err(CannotExpand) } else { Ok(false) };
    };
    let is_capture = capture_at(cursor).is_some();
    let has_same_specifier = is_capture && bracket_for(specifier) == Some(first.text);
    let is_one_tree = match specifier {
        "tt" => true,
        "ident" => first.kind == Kind::Word && first.text != "_",
        "lifetime" => first.kind == Kind::Lifetime,
        "expr" | "expr_2021" if !extent::starts_expression(cursor) => false,
        "expr" | "expr_2021" => return matched_if_skipped(extent::skip_expression(cursor)),
        "ty" if !extent::starts_type(cursor) => false,
        "ty" => return matched_if_skipped(extent::skip_type(cursor)),
        _ if has_same_specifier => true,
        _ if is_capture => return Err(CannotExpand),
        "block" => first.text == "{",
        "literal" => {
            cursor.eat("-") || first.kind == Kind::Literal || matches!(first.text, "true" | "false")
        }
        "path" | "meta" if first.kind != Kind::Word && first.text != "::" => false,
        "path" => return matched_if_skipped(extent::skip_type_path(cursor)),
        "meta" => return matched_if_skipped(skip_attribute(cursor)),
        "item" => return matched_if_skipped(extent::skip_item(cursor)),
        "pat_param" => return matched_if_skipped(extent::skip_pattern(cursor)),
        // Whether a pattern goes on after `|` depends on the edition.
        "pat" => {
            extent::skip_pattern(cursor).ok_or(CannotExpand)?;
            return if cursor.peek() == "|" { Err(CannotExpand) } else { Ok(true) };
        }
        "vis" if first.kind == Kind::Word || extent::starts_type(cursor) => {
            extent::skip_visibility(cursor);
            return Ok(true);
        }
        _ => return Err(CannotExpand),
    };
    if is_one_tree {
        cursor.next_tree();
    }
    Ok(is_one_tree)
}

fn matched_if_skipped(skipped: Option<()>) -> Result<bool, CannotExpand> {
    skipped.map(|()| true).ok_or(CannotExpand)
}

fn skip_attribute(cursor: &mut TokenCursor) -> Option<()> {
    Path::parse(cursor)?;
    if cursor.eat("=") {
        return extent::skip_expression(cursor);
    }
    cursor.eat_any_group();
    Some(())
}
