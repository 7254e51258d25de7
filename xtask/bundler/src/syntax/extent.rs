//! Where an expression, a type or a pattern ends.
//!
//! Each `skip_` function moves the cursor as far as rustc's parser would. It returns `None` for
//! syntax that it does not know, and the cursor's position then means nothing.

use super::item::{Item, take_visibility};
use super::{Kind, Token, TokenCursor};

/// Invisible brackets, like rustc's own, which cannot occur in source code. They enclose a fragment
/// that a macro captured, so that later macros see it as one token tree. The opening bracket's text
/// ends with the fragment's specifier, as in `«expr`.
pub const CAPTURE_OPEN: &str = "«";
pub const CAPTURE_CLOSE: &str = "»";

/// If a captured fragment starts here, its specifier, such as `expr`.
pub fn capture_at(cursor: &TokenCursor) -> Option<&'static str> {
    if cursor.is_at(Kind::Open) { cursor.peek().strip_prefix(CAPTURE_OPEN) } else { None }
}

fn is_at_path(cursor: &TokenCursor) -> bool {
    cursor.first().is_some_and(Token::is_segment) || matches!(cursor.peek(), "::" | "<" | "<<")
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[rustfmt::skip]
pub fn starts_expression(cursor: &TokenCursor) -> bool {
    is_at_path(cursor)
        || cursor.is_at(Kind::Literal)
        || cursor.is_at(Kind::Lifetime)
        || matches!(capture_at(cursor), Some("expr" | "block" | "literal" | "path"))
        || matches!(
            cursor.peek(),
            "(" | "[" | "{" | "!" | "-" | "*" | "&" | "&&" | "|" | "||" | ".." | "..=" | "..." | "#"
                | "_" | "async" | "box" | "break" | "const" | "continue" | "do" | "false" | "for"
                | "if" | "loop" | "match" | "move" | "return" | "static" | "true" | "try"
                | "unsafe" | "while" | "yield"
        )
}

#[rustfmt::skip]
pub fn starts_type(cursor: &TokenCursor) -> bool {
    is_at_path(cursor)
        || cursor.is_at(Kind::Lifetime)
        || matches!(capture_at(cursor), Some("ty" | "path"))
        || matches!(
            cursor.peek(),
            "(" | "[" | "!" | "*" | "&" | "&&" | "?"
                | "_" | "dyn" | "extern" | "fn" | "for" | "impl" | "typeof" | "unsafe"
        )
}

#[rustfmt::skip]
fn is_binary_operator(text: &str) -> bool {
    matches!(
        text,
        "+" | "-" | "*" | "/" | "%" | "^" | "&" | "|" | "&&" | "||" | "<<" | ">>"
            | "==" | "!=" | "<" | ">" | "<=" | ">="
            | "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "^=" | "&=" | "|=" | "<<=" | ">>="
    )
}

/// Where an expression occurs. In a condition, `name {` does not start a struct expression.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Anywhere,
    Condition,
}

pub fn skip_expression(cursor: &mut TokenCursor) -> Option<()> {
    skip_operators_and_operands(cursor, Context::Anywhere)
}

fn skip_operators_and_operands(cursor: &mut TokenCursor, context: Context) -> Option<()> {
    loop {
        match cursor.peek() {
            "-" | "!" | "*" | "move" => cursor.advance(1),
            "&" | "&&" => {
                cursor.next_token();
                require(cursor.peek() != "raw")?;
                cursor.eat("mut");
            }
            "||" => cursor.advance(1),
            "|" => skip_through(cursor, "|")?,
            "let" if context == Context::Condition => skip_through(cursor, "=")?,
            ".." | "..=" | "return" | "break" | "continue" => {
                cursor.next_token();
                cursor.eat_kind(Kind::Lifetime);
                let is_body = context == Context::Condition && cursor.peek() == "{";
                if is_body || !starts_expression(cursor) {
                    return Some(());
                }
            }
            _ => {
                skip_operand(cursor, context)?;
                skip_postfixes(cursor)?;
                if is_binary_operator(cursor.peek()) {
                    cursor.next_token();
                } else if !matches!(cursor.peek(), ".." | "..=") {
                    return Some(());
                }
            }
        }
    }
}

/// Skips the next token, and then everything up to and including `end`.
fn skip_through(cursor: &mut TokenCursor, end: &str) -> Option<()> {
    cursor.next_token();
    cursor.take_until(&[end]);
    cursor.require(end)
}

fn skip_operand(cursor: &mut TokenCursor, context: Context) -> Option<()> {
    let is_simple = cursor.is_at(Kind::Literal)
        || matches!(cursor.peek(), "(" | "[" | "true" | "false")
        || matches!(capture_at(cursor), Some("expr" | "block" | "literal"));
    if is_simple {
        return skip_tree(cursor);
    }
    if !is_at_path(cursor) {
        return skip_block_expression(cursor);
    }
    skip_value_path(cursor)?;
    if cursor.eat("!") {
        cursor.eat_any_group()?;
    } else if context == Context::Anywhere {
        cursor.eat_group("{");
    }
    Some(())
}

/// Skips a block, an `if`, a `match` or a loop. These can end a statement without a `;`.
pub fn skip_block_expression(cursor: &mut TokenCursor) -> Option<()> {
    loop {
        let keyword = cursor.peek();
        match keyword {
            "{" => {}
            "loop" | "unsafe" => cursor.advance(1),
            "if" | "while" | "match" => {
                cursor.next_token();
                skip_operators_and_operands(cursor, Context::Condition)?;
            }
            "for" => {
                skip_through(cursor, "in")?;
                skip_operators_and_operands(cursor, Context::Condition)?;
            }
            _ => return None,
        }
        cursor.eat_group("{")?;
        if !(keyword == "if" && cursor.eat("else")) {
            return Some(());
        }
    }
}

fn skip_postfixes(cursor: &mut TokenCursor) -> Option<()> {
    loop {
        if cursor.eat("as") {
            skip_single_type(cursor)?;
        } else if cursor.eat(".") {
            cursor.next_tree()?;
            if cursor.eat("::") {
                cursor.eat_angles()?;
            }
        } else if matches!(cursor.peek(), "(" | "[" | "?") {
            cursor.next_tree();
        } else {
            return Some(());
        }
    }
}

fn skip_value_path(cursor: &mut TokenCursor) -> Option<()> {
    cursor.eat("::");
    loop {
        if cursor.eat_kind(Kind::Word).is_none() {
            cursor.eat_angles()?;
        }
        if !cursor.eat("::") {
            return Some(());
        }
    }
}

pub fn skip_type(cursor: &mut TokenCursor) -> Option<()> {
    let has_bounds = matches!(cursor.peek(), "dyn" | "impl");
    skip_single_type(cursor)?;
    while cursor.eat("+") {
        require(has_bounds)?;
        if cursor.eat_kind(Kind::Lifetime).is_none() {
            skip_type_path(cursor)?;
        }
    }
    Some(())
}

/// Skips a type, but not a `+ Bound` after it.
fn skip_single_type(cursor: &mut TokenCursor) -> Option<()> {
    while matches!(cursor.peek(), "&" | "&&" | "*") {
        cursor.next_token();
        cursor.eat_kind(Kind::Lifetime);
        if matches!(cursor.peek(), "mut" | "const") {
            cursor.next_token();
        }
    }
    if matches!(cursor.peek(), "(" | "[" | "!" | "_") || capture_at(cursor) == Some("ty") {
        return skip_tree(cursor);
    }
    if matches!(cursor.peek(), "dyn" | "impl") {
        cursor.next_token();
    }
    require(is_at_path(cursor) || cursor.peek() == "fn" || capture_at(cursor) == Some("path"))?;
    skip_type_path(cursor)?;
    if cursor.eat("!") {
        cursor.eat_any_group()?;
    }
    Some(())
}

pub fn skip_type_path(cursor: &mut TokenCursor) -> Option<()> {
    if capture_at(cursor) == Some("path") {
        return skip_tree(cursor);
    }
    cursor.eat("::");
    loop {
        let is_named = cursor.eat_kind(Kind::Word).is_some();
        if !is_named || matches!(cursor.peek(), "<" | "<<" | "<-") {
            cursor.eat_angles()?;
        } else if cursor.eat_group("(").is_some() && cursor.eat("->") {
            return skip_single_type(cursor);
        }
        if !cursor.eat("::") {
            return Some(());
        }
    }
}

/// Skips a pattern, but not a `| alternative` after it.
pub fn skip_pattern(cursor: &mut TokenCursor) -> Option<()> {
    while matches!(cursor.peek(), "&" | "&&" | "ref" | "mut" | "-") {
        cursor.next_token();
    }
    if cursor.first()?.is_segment() {
        skip_value_path(cursor)?;
        if matches!(cursor.peek(), "(" | "{") {
            cursor.next_tree();
        }
    } else {
        let is_simple = matches!(cursor.peek(), "(" | "[" | "_" | "true" | "false" | "«pat");
        require(is_simple || cursor.is_at(Kind::Literal))?;
        cursor.next_tree();
    }
    require(!matches!(cursor.peek(), "@" | "!" | ".." | "..=" | "..."))
}

fn skip_tree(cursor: &mut TokenCursor) -> Option<()> {
    cursor.next_tree()?;
    Some(())
}

pub fn skip_item(cursor: &mut TokenCursor) -> Option<()> {
    Item::parse(cursor)?;
    Some(())
}

pub fn skip_visibility(cursor: &mut TokenCursor) {
    take_visibility(cursor);
}
