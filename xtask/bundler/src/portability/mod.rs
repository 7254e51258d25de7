//! Finding which version of Rust, and which operating system, a bundle needs.
//!
//! This looks only for syntax that is newer than Rust 1.63. The runner uses clippy to find newer
//! functions and types of std. Features that depend on types are found only by compiling with the
//! judge's version.

mod items;
mod patterns;

use crate::syntax::{Item, Kind, Position, Token, TokenCursor, attributes};

/// The minor version of Rust that made some syntax stable, and what a message calls that syntax.
type Feature = (u64, &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// Rust 1.`minor` or later, for this piece of syntax.
    Rust {
        minor: u64,
        syntax: &'static str,
    },
    Nightly,
    Unix,
}

/// Each requirement of the code, with the first position that has it. The tokens must have been
/// through `link_brackets`.
pub fn requirements(tokens: &[Token]) -> Vec<(Requirement, Position)> {
    let (mut cursor, mut conditional_until) = (TokenCursor::new(tokens), 0);
    let mut found: Vec<(Requirement, Position)> = Vec::new();
    while let Some(token) = cursor.first() {
        if token.text == "#" {
            conditional_until = conditional_until.max(end_of_condition(cursor).unwrap_or(0));
        }
        // Code that a `cfg` turns off must still parse, but its paths are not resolved. So there it
        // can need newer syntax, but cannot need Unix.
        let is_conditional = cursor.index() < conditional_until;
        for requirement in requirements_at(cursor) {
            let applies = requirement != Requirement::Unix || !is_conditional;
            if applies && found.iter().all(|(known, _)| *known != requirement) {
                found.push((requirement, token.position));
            }
        }
        cursor.next_token();
    }
    found
}

/// If `#[cfg(..)]` or `#[test]` starts here, the index of the end of the code that it applies to.
fn end_of_condition(start: TokenCursor) -> Option<usize> {
    let is_condition = |attribute: &TokenCursor| matches!(attribute.peek(), "cfg" | "test");
    let mut rest = start;
    if attributes(&mut rest, "#!").iter().any(is_condition) {
        rest.take_until(&["}"]);
    } else if !attributes(&mut rest, "#").iter().any(is_condition) {
        return None;
    } else if Item::parse(&mut rest).is_none() {
        rest.take_until(&["{", ";", "}"]);
        // In `cfg_if!`, the other branches depend on the condition too.
        while rest.eat_group("{").is_some() && rest.eat("else") {
            rest.take_until(&["{"]);
        }
    }
    Some(rest.index())
}

fn requirements_at(cursor: TokenCursor) -> impl Iterator<Item = Requirement> {
    let imports_main = cursor.index() == 0 && items::imports_main(cursor);
    let main = imports_main.then_some((79, "a `main` that is imported"));
    let features =
        patterns::features_at(cursor).into_iter().chain(items::features_at(cursor)).chain(main);
    let features = features.map(|(minor, syntax)| Requirement::Rust { minor, syntax });
    requirement_from_nearby_tokens(cursor).into_iter().chain(features)
}

/// A requirement that can be recognised from the few tokens around the cursor.
fn requirement_from_nearby_tokens(cursor: TokenCursor) -> Option<Requirement> {
    let (minor, syntax) = match [cursor.text_behind(1), cursor.peek(), cursor.peek_at(1)] {
        ["[", "feature", "("] if cursor.text_behind(2) == "!" => return Some(Requirement::Nightly),
        [_, "os", "::"] if matches!(cursor.peek_at(2), "unix" | "linux" | "fd") => {
            return Some(Requirement::Unix);
        }
        [_, ":", "{"] if cursor.behind(1).is_some_and(|label| label.kind == Kind::Lifetime) => {
            (65, "a labelled block")
        }
        [_, text, _] if ["c\"", "cr\"", "cr#"].iter().any(|start| text.starts_with(start)) => {
            (77, "a `c\"..\"` literal")
        }
        ["[", "diagnostic", "::"] if cursor.text_behind(2) == "#" => (78, "`#[diagnostic]`"),
        [_, "const", "{"] if !is_in_thread_local(cursor) => (79, "a `const` block"),
        [before, "size_of" | "align_of", "::"] | [before, "size_of_val", "("]
            if !matches!(before, "::" | "." | "fn") && !is_declared(cursor) =>
        {
            (80, "a function of `std::mem` that is not imported")
        }
        ["[", "expect", "("] if cursor.text_behind(2) == "#" => (81, "`#[expect]`"),
        ["&", "raw", "const" | "mut"] => (82, "`&raw`"),
        ["[", "unsafe", "("] => (82, "`#[unsafe(..)]`"),
        [_, "unsafe", "extern"] if cursor.peek_at(2) == "{" || cursor.peek_at(3) == "{" => {
            (82, "`unsafe extern`")
        }
        [_, "use", "<"] => (82, "`use<..>`"),
        [":", "expr_2021", _] => (83, "`expr_2021`"),
        [_, text, _] if text.starts_with("'r#") => (83, "a raw lifetime"),
        ["async", "|" | "||", _] | ["async", "move", "|" | "||"] => (85, "an `async` closure"),
        [_, "&&", "let"] => (88, "a chain of `let`s"),
        ["cfg", "(", "true" | "false"] => (88, "`true` or `false` in a `cfg`"),
        ["(", "naked", ")"] if cursor.text_behind(2) == "unsafe" => (88, "a naked function"),
        [";", "_", "]"] => (89, "`_` for an array's length"),
        ["repr", "(", "u128" | "i128"] => (89, "a `repr` of 128 bits"),
        [_, "if", "let"] if is_guard(cursor) => (95, "an `if let` guard"),
        _ => return None,
    };
    Some(Requirement::Rust { minor, syntax })
}

/// Whether this `const` block initialises a `static`, as in `thread_local!`. That macro accepted
/// `static NAME: Type = const { .. }` long before `const` blocks were stable elsewhere.
fn is_in_thread_local(cursor: TokenCursor) -> bool {
    let earlier = (1..).map(|back| cursor.text_behind(back));
    let mut declaration = earlier.take_while(|text| !matches!(*text, "" | "{" | "}" | "let"));
    cursor.text_behind(1) == "=" && declaration.any(|text| text == "static")
}

/// Whether any code in the crate imports or defines the word at the cursor.
fn is_declared(cursor: TokenCursor) -> bool {
    let earlier = (1..).map_while(|back| cursor.behind(back)).map(|token| token.text);
    let mut texts: Vec<_> = earlier.collect();
    texts.reverse();
    texts.extend(cursor.tokens().iter().map(|token| token.text));
    texts.windows(3).any(|three| match *three {
        ["mem", "::", "*"] => true,
        ["fn", word, _] | [_, word, "," | "}" | ";"] => word == cursor.peek(),
        _ => false,
    })
}

/// Whether this `if` is the guard of a `match` arm.
fn is_guard(mut cursor: TokenCursor) -> bool {
    cursor.take_until(&["="]);
    cursor.take_until(&["{", "=>"]);
    cursor.peek() == "=>"
}
