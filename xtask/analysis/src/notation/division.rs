//! Telling Python's `n // 2` from a value with a comment after it.
//!
//! `//` may be a division if it touches both sides, as in `n//2`, or if the line would make sense
//! with `/`, as in `1..=100000 // 10`. Words, and a comparison or a range that cannot continue the
//! line, are comments.

use super::Fix;
use super::conditions::COMPARISONS;
use super::line::{Kind, Line, is_type, lex};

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

/// Whether `//` and then `text`, at the token with this index, may be meant as a division.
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
    let own_name = (0..index).rfind(|&at| line.at(at) == ":").map(|colon| line.before(colon));
    divisor_len(&comment, own_name).is_some_and(|len| {
        !is_remark_on_number(line, index, &comment, len) && goes_on(line, index, &comment, len)
    })
}

fn is_in_brackets(line: &Line, index: usize) -> bool {
    line.last_before(index, &[]).is_some()
}

/// Whether it starts as `number of rows` does: with a word that is no name, and then another word.
fn starts_with_prose(comment: &Line) -> bool {
    (0..2).all(|at| comment.is(at, Kind::Word))
        && !comment.names.all.contains(comment.at(0))
        && !CONNECTIVES.contains(&comment.at(1))
}

/// How many tokens of arithmetic the comment starts with. `None` if they are no whole expression.
/// A variable's bound never uses the variable, so `own_name` is no operand.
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

/// Whether the line could go on with what follows the divisor, which is `end` tokens long.
fn goes_on(line: &Line, index: usize, comment: &Line, end: usize) -> bool {
    let last_of = |wanted: &[&[&str]]| {
        let wanted = [&wanted.concat()[..], &[",", ";", "{"]].concat();
        line.last_before(index, &wanted).map_or("", |at| line.at(at))
    };
    match comment.at(end) {
        ")" | "]" => is_in_brackets(line, index),
        "," | ";" => is_in_brackets(line, index) || is_item_or_nothing(comment, end + 1),
        // A range has one `..`, and a comparison has one sign.
        sign if RANGES.contains(&sign) => !RANGES.contains(&last_of(&[&RANGES, &["in"]])),
        sign if COMPARISONS.contains(&sign) => {
            let last = last_of(&[&COMPARISONS, &CONNECTIVES, &CONDITION_STARTS, &["in"]]);
            last != "in" && !COMPARISONS.contains(&last)
        }
        "and" | "or" => is_condition(comment, end + 1),
        _ => true,
    }
}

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

/// Whether a comparison or a call starts here, and not words such as `m are sides`.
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

/// After a number, `// 2*10**5` is most likely that number again, and `// 1-100` its range. A
/// constant is taken for a divisor only if it is at least 2, and at most half of the number.
fn is_remark_on_number(line: &Line, index: usize, comment: &Line, len: usize) -> bool {
    let is_constant = (0..len).all(|at| !comment.is(at, Kind::Word));
    if !line.is(index - 1, Kind::Number) || !comment.is(0, Kind::Number) || !is_constant {
        return false;
    }
    let Some((number, divisor)) = value(line.before(index)).zip(value(comment.source(0..len)))
    else {
        return true;
    };
    // A lone digit is an exception: it may be meant to halve all of `n + 1`.
    let is_other_digit = len == 1 && comment.at(0).len() == 1 && divisor != number;
    !is_other_digit && !(2.0..=number / 2.0).contains(&divisor)
}

/// The value of a sum of products of powers, such as `2*10**5 + 1`.
fn value(text: &str) -> Option<f64> {
    let text = text.replace([' ', '_'], "").replace("**", "^").replace('-', "+-");
    let power = |text: &str| {
        let (base, exponent) = text.split_once('^').unwrap_or((text, "1"));
        Some(base.parse::<f64>().ok()?.powf(exponent.parse().ok()?))
    };
    text.split('+').map(|term| term.split('*').map(power).product::<Option<f64>>()).sum()
}
