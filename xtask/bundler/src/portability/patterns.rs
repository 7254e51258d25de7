//! Finding syntax that is newer than Rust 1.63 in patterns, `let` and `match`.

use super::Feature;
use crate::syntax::{Kind, Token, TokenCursor, extent};

/// The newer features that the `let`, `match` or `matches!` at the cursor uses.
pub fn features_at(mut cursor: TokenCursor) -> Vec<Feature> {
    let before = cursor.text_behind(1);
    let patterns = match cursor.next_token().map_or("", |token| token.text) {
        "let" => return let_features(cursor, matches!(before, "if" | "while" | "&&")),
        "match" => arm_patterns(cursor),
        "matches" if cursor.eat("!") => {
            let Some(mut arguments) = cursor.eat_any_group() else { return Vec::new() };
            extent::skip_expression(&mut arguments);
            arguments.take_until(&[","]);
            vec![arguments.take_until(&["if"])]
        }
        _ => Vec::new(),
    };
    patterns.into_iter().flat_map(range_features).collect()
}

/// The newer features of one `let`. The cursor is just after the keyword.
fn let_features(mut cursor: TokenCursor, is_condition: bool) -> Vec<Feature> {
    let mut features = range_features(cursor.take_until(&["=", ":", ";"]));
    if is_condition {
        cursor.take_until(&["="]);
        // A `&&` straight after the `=` takes a reference.
        if cursor.eat("=") {
            cursor.eat("&&");
        }
        cursor.take_until(&["&&", "{", "=>"]);
        if cursor.peek() == "&&" {
            features.push((88, "a chain of `let`s"));
        }
    } else {
        // An `else` after `}` belongs to an `if`, since Rust forbids a `}` before the `else` of a
        // `let`.
        cursor.take_until(&["else", ";"]);
        let is_let_else = cursor.peek() == "else" && cursor.text_behind(1) != "}";
        if is_let_else {
            features.push((65, "`let` with `else`"));
        }
    }
    features
}

/// The pattern of each arm. The cursor is after the `match`.
fn arm_patterns(mut cursor: TokenCursor) -> Vec<TokenCursor> {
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

/// The newer kinds of range in a pattern. A `..` is an exclusive range only if a value follows it.
/// Otherwise it is a rest pattern or an open range, and both of those are old.
fn range_features(pattern: TokenCursor) -> Vec<Feature> {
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
