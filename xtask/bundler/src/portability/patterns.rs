//! Newer syntax in patterns, and in the `let` and `match` that hold them.

use super::Feature;
use crate::syntax::{Kind, Token, TokenCursor, extent};

/// What the `let`, `match` or `matches!` at the cursor needs.
pub fn features_at(mut cursor: TokenCursor) -> Vec<Feature> {
    let before = cursor.text_behind(1);
    let patterns = match cursor.next_token().map_or("", |token| token.text) {
        "let" => return of_let(cursor, matches!(before, "if" | "while" | "&&")),
        "match" => arms(cursor),
        "matches" if cursor.eat("!") => {
            let Some(mut arguments) = cursor.eat_any_group() else { return Vec::new() };
            extent::skip_expression(&mut arguments);
            arguments.take_until(&[","]);
            vec![arguments.take_until(&["if"])]
        }
        _ => Vec::new(),
    };
    patterns.into_iter().flat_map(ranges).collect()
}

/// The cursor is after the `let`.
fn of_let(mut cursor: TokenCursor, is_condition: bool) -> Vec<Feature> {
    let mut features = ranges(cursor.take_until(&["=", ":", ";"]));
    if is_condition {
        cursor.take_until(&["="]);
        // A `&&` straight after the `=` takes a reference.
        _ = cursor.eat("=") && cursor.eat("&&");
        cursor.take_until(&["&&", "{", "=>"]);
        features.extend((cursor.peek() == "&&").then_some((88, "a chain of `let`s")));
    } else {
        // The `else` of an `if` follows a brace, and that of a `let` may not.
        cursor.take_until(&["else", ";"]);
        let is_let_else = cursor.peek() == "else" && cursor.text_behind(1) != "}";
        features.extend(is_let_else.then_some((65, "`let` with `else`")));
    }
    features
}

/// The pattern of each arm. The cursor is after the `match`.
fn arms(mut cursor: TokenCursor) -> Vec<TokenCursor> {
    cursor.next_tree();
    cursor.take_until(&["{", ";"]);
    let Some(mut arms) = cursor.eat_group("{") else { return Vec::new() };
    let mut patterns = Vec::new();
    loop {
        let pattern = arms.take_until(&["if", "=>"]);
        arms.take_until(&["=>"]);
        if !arms.eat("=>") {
            return patterns;
        }
        patterns.push(pattern);
        let body = arms;
        if extent::skip_block_expression(&mut arms).is_none() || matches!(arms.peek(), "." | "?") {
            arms = body;
            extent::skip_expression(&mut arms);
            arms.take_until(&[","]);
        }
        arms.eat(",");
    }
}

/// A `..` that a value follows is a range. Any other stands for the rest of a list, or has no end.
fn ranges(pattern: TokenCursor) -> Vec<Feature> {
    let tokens = pattern.tokens();
    let feature = |(index, pair): (usize, &[Token])| {
        let has_end = matches!(pair[1].kind, Kind::Literal | Kind::Word) || pair[1].text == "-";
        let has_start =
            index > 0 && matches!(tokens[index - 1].kind, Kind::Literal | Kind::Word | Kind::Close);
        match pair[0].text {
            ".." if has_end => Some((80, "a `..` pattern")),
            "..=" if !has_start => Some((66, "a `..=` pattern with no start")),
            _ => None,
        }
    };
    tokens.windows(2).enumerate().filter_map(feature).collect()
}
