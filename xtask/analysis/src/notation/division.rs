//! Telling Python's `n // 2` from a value with a comment after it.
//!
//! `//` may be a division if it touches both sides, as in `n//2`, or if the line would make sense
//! with `/`, as in `1..=100000 // 10`. Words, and a comparison or a range that cannot continue the
//! line, are comments.

use super::Fix;
use super::conditions::COMPARISONS;
use super::line::{Kind, Line, Token, is_type, lex};

const FUNCTIONS: [&str; 6] = ["min", "max", "pow", "abs", "xor", "len"];
const ARITHMETIC: [&str; 9] = ["+", "-", "*", "/", "%", "**", "<<", ">>", "."];
const CONNECTIVES: [&str; 4] = ["&&", "||", "and", "or"];
const CONDITION_STARTS: [&str; 3] = ["where", "if", "while"];
const RANGES: [&str; 2] = ["..", "..="];

pub fn floor_division(line: &Line, index: usize) -> Option<Fix> {
    let comment = line.at(index).strip_prefix("//")?;
    may_divide(line, index, comment).then(|| {
        Fix::new(index..index + 1, format!("/{comment}")).or("put the comment on a line of its own")
    })
}

/// Whether the comment token at `index` may be meant as a division. `text` is the comment without
/// its `//`.
pub fn may_divide(line: &Line, index: usize, text: &str) -> bool {
    let start = line.last_before(index, &["in", "where", "if", "while", "=", ":", ","]);
    let is_in_expression = match start.map(|start| line.at(start)) {
        Some(":") => false,
        Some(",") => is_in_brackets(line, index),
        _ => true,
    };
    let tokens = lex(text);
    let comment = Line { text, tokens: &tokens, names: line.names };
    if !line.follows_operand(index) || !is_in_expression || !comment.starts_operand(0) {
        return false;
    }
    if line.is_joined(index) && tokens[0].start == 0 {
        return !starts_with_prose(&comment);
    }
    divisor_len(&comment, name_being_declared(line, index)).is_some_and(|len| {
        !is_remark_on_number(line, index, &comment, len)
            && can_continue_line(line, index, &comment, len)
    })
}

/// The name of the variable whose declaration the token at `index` is part of, if there is one.
fn name_being_declared<'a>(line: &Line<'a>, index: usize) -> Option<&'a str> {
    let starts_an_item =
        |at: &usize| matches!(line.at(*at), ":" | "where" | "if" | "while" | "for" | "let");
    let start = (0..index).rfind(starts_an_item)?;
    (line.at(start) == ":").then(|| line.before(start))
}

fn is_in_brackets(line: &Line, index: usize) -> bool {
    line.last_before(index, &[]).is_some()
}

/// Whether the comment starts with two words, the first of which is no variable's name, as in
/// `number of rows`.
fn starts_with_prose(comment: &Line) -> bool {
    (0..2).all(|at| comment.is(at, Kind::Word))
        && !comment.names.all.contains(comment.at(0))
        && !CONNECTIVES.contains(&comment.at(1))
}

/// The number of tokens in the arithmetic expression that the comment starts with, or `None` if it
/// starts with no such expression. `own_name` is the variable being declared. It cannot be an
/// operand, since a variable's bound never uses that variable.
fn divisor_len(comment: &Line, own_name: Option<&str>) -> Option<usize> {
    let ends = [&COMPARISONS[..], &CONNECTIVES, &RANGES].concat();
    let len = comment.end_from(0, &ends);
    let is_arithmetic = comment.tokens[..len].iter().enumerate().all(|(at, token)| {
        let is_call = FUNCTIONS.contains(&token.text) && comment.at(at + 1) == "(";
        let is_name = comment.names.all.contains(token.text) && own_name != Some(token.text);
        match token.kind {
            Kind::Number => !comment.follows_operand(at),
            Kind::Word => !comment.follows_operand(at) && (is_call || is_name),
            _ => {
                ARITHMETIC.contains(&token.text)
                    || matches!(token.text, "(" | ")" | "[" | "]" | ",")
            }
        }
    });
    (is_arithmetic && comment.follows_operand(len)).then_some(len)
}

/// Whether the line would still be valid if the comment were code. The divisor is the comment's
/// first `end` tokens, so this looks at what follows those.
fn can_continue_line(line: &Line, index: usize, comment: &Line, end: usize) -> bool {
    let last_of = |wanted: &[&[&str]]| {
        let wanted = [&wanted.concat()[..], &[",", ";", "{"]].concat();
        line.last_before(index, &wanted).map_or("", |at| line.at(at))
    };
    match comment.at(end) {
        ")" | "]" => is_in_brackets(line, index),
        "," | ";" => is_in_brackets(line, index) || is_item_or_nothing(comment, end + 1),
        // A second `..` cannot continue a range.
        sign if RANGES.contains(&sign) => !RANGES.contains(&last_of(&[&RANGES, &["in"]])),
        sign if COMPARISONS.contains(&sign) => {
            match last_of(&[&COMPARISONS, &CONNECTIVES, &CONDITION_STARTS, &["in"]]) {
                "in" => false,
                last if COMPARISONS.contains(&last) => {
                    can_continue_chain(line, index, comment, end)
                }
                _ => true,
            }
        }
        "and" | "or" => is_condition(comment, end + 1),
        _ => true,
    }
}

/// Whether a comment that follows a comparison, and holds another, may continue a chain such as
/// Python's `n <= m // 2 <= k`. A comment that restates the condition, as in `n <= m // m >= n`,
/// does not.
fn can_continue_chain(line: &Line, index: usize, comment: &Line, divisor_len: usize) -> bool {
    let is_pointless_divisor = matches!(comment.source(0..divisor_len), "0" | "1");
    !is_pointless_divisor && is_condition(comment, 0) && !restates_condition(line, index, comment)
}

/// Whether the comment compares the left side of the comparison before it again, and uses no
/// variable that the condition lacks.
fn restates_condition(line: &Line, index: usize, comment: &Line) -> bool {
    let Some(sign) = line.last_before(index, &COMPARISONS) else { return false };
    let after = |boundary: Option<usize>| boundary.map_or(0, |at| at + 1);
    let condition_start = after(line.last_before(sign, &CONDITION_STARTS));
    let left_start = after(line.last_before(sign, &[&CONNECTIVES[..], &CONDITION_STARTS].concat()));
    let (condition, left) = (&line.tokens[condition_start..index], &line.tokens[left_start..sign]);

    let remark = &comment.tokens[..comment.end_from(0, &[])];
    let is_in_condition = |name: &Token| condition.iter().any(|token| token.text == name.text);
    let has_no_new_variable =
        remark.iter().filter(|token| line.names.all.contains(token.text)).all(is_in_condition);
    let is_separator =
        |token: &Token| COMPARISONS.contains(&token.text) || CONNECTIVES.contains(&token.text);
    let is_left_side = |side: &[Token]| {
        side.iter().map(|token| token.text).eq(left.iter().map(|token| token.text))
    };
    has_no_new_variable && remark.split(is_separator).any(is_left_side)
}

/// Whether the comment ends at `start`, or goes on there with what looks like another item of a
/// format.
fn is_item_or_nothing(comment: &Line, start: usize) -> bool {
    let has_type = |colon: usize| {
        let first = (colon + 1..).map(|at| comment.at(at)).find(|text| !matches!(*text, "[" | "("));
        comment.at(colon) == ":" && first.is_some_and(is_type)
    };
    let is_code =
        |at| has_type(at) || matches!(comment.at(at), "{" | "}" | "=" | "+=" | "-=" | "*=");
    comment.at(start).is_empty()
        || comment.is(start, Kind::Comment)
        || comment.at(start) == "where" && is_condition(comment, start + 1)
        || (start..comment.tokens.len()).any(is_code)
}

/// Whether the comment has a comparison or a call from `start` on, and no prose such as `m are
/// sides`.
fn is_condition(comment: &Line, start: usize) -> bool {
    let end = comment.end_from(start, &[]);
    let is_prose = |at| {
        let is_operator = |text| CONNECTIVES.contains(&text) || matches!(text, "not" | "mod");
        comment.is_value(at)
            && comment.follows_operand(at)
            && ![comment.before(at), comment.at(at)].into_iter().any(is_operator)
    };
    let is_code = |at| {
        COMPARISONS.contains(&comment.at(at)) || comment.at(at) == "(" && comment.is_joined(at)
    };
    (start..end).any(is_code) && !(start..end).any(is_prose)
}

/// Whether a comment of `len` tokens after a number is a remark on that number, and no divisor.
/// That is so if it spells the number again, as in `200000 // 2*10**5`, or gives a range that ends
/// there, as in `100 // 1-100`. It is also so if dividing would be pointless, as in `59 // 60`.
fn is_remark_on_number(line: &Line, index: usize, comment: &Line, len: usize) -> bool {
    let is_constant = (0..len).all(|at| !comment.is(at, Kind::Word));
    if !line.is(index - 1, Kind::Number) || !comment.is(0, Kind::Number) || !is_constant {
        return false;
    }
    // The dividend is the whole product that ends in the number, such as `2 * 100000`.
    let mut start = index - 1;
    while start >= 2 && line.before(start) == "*" && line.is(start - 2, Kind::Number) {
        start -= 2;
    }
    let Some(dividend) = evaluate(line.source(start..index)) else { return false };
    let has_other_factor = line.before(start) == "*";

    // A bound is often a little more than the round number that its comment gives.
    let slack = if has_other_factor { 0.0 } else { dividend / 1000.0 };
    let is_dividend =
        |text: &str| evaluate(text).is_some_and(|value| (value - dividend).abs() <= slack);
    let is_range = comment.at(1) == "-" && is_dividend(comment.source(2..len));
    if is_range || is_dividend(comment.source(0..len)) {
        return true;
    }

    let divisor_len = if comment.at(1) == "**" { len.min(3) } else { 1 };
    let Some(divisor) = evaluate(comment.source(0..divisor_len)) else { return false };
    // A divisor may exceed the number if more is divided than that number, as in `n * 60 // 100`.
    // A lone digit, as in `n + 1 // 2`, may be meant to divide the whole sum.
    let may_divide_more = has_other_factor || len == 1 && comment.at(0).len() == 1;
    divisor < 2.0 || divisor > dividend && !may_divide_more
}

/// The value of a sum of products of powers, such as `2*10**5 + 1`.
fn evaluate(text: &str) -> Option<f64> {
    let text = text.replace([' ', '_'], "").replace("**", "^").replace('-', "+-");
    let power = |text: &str| {
        let (base, exponent) = text.split_once('^').unwrap_or((text, "1"));
        Some(parse_number(base)?.powf(parse_number(exponent)?))
    };
    text.split('+').map(|term| term.split('*').map(power).product::<Option<f64>>()).sum()
}

fn parse_number(text: &str) -> Option<f64> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ => return text.parse().ok(),
    };
    u128::from_str_radix(digits, radix).ok().map(|number| number as f64)
}
