//! Finds conditions that are written as in Python or mathematics.

use super::Fix;
use super::line::Line;

pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

/// Finds `not a == b`. The fix has parentheses, since Rust's `!` would apply only to `a`.
pub fn negation(line: &Line, start: usize) -> Option<Fix> {
    if line.at(start) != "not" || !line.starts_operand(start + 1) {
        return None;
    }
    let end = line.end_from(start + 1, &["&&", "||"]);
    Some(Fix::new(start..end, format!("!({})", line.source(start + 1..end))))
}

/// Finds `where a = b`, which Rust reads as an assignment.
pub fn single_equals(line: &Line, sign: usize) -> Option<Fix> {
    if line.at(sign) != "=" {
        return None;
    }
    let start = line.last_before(sign, &["where", "if", "while", ",", ";", "{", "}", "=>"])?;
    matches!(line.at(start), "where" | "if" | "while").then(|| Fix::new(sign..sign + 1, "=="))
}

/// Finds a chain such as `a < b < c`, which Rust does not allow.
pub fn chained_comparison(line: &Line, first: usize) -> Option<Fix> {
    if !COMPARISONS.contains(&line.at(first)) {
        return None;
    }
    // Stop at `if` or `match`. In `n <= if m < 5 { .. }`, the second comparison is not chained to
    // the first.
    let ends = [&COMPARISONS[..], &["&&", "||", "|", "if", "match"]].concat();
    let second = line.end_from(first + 1, &ends);
    let is_generic = line.at(first) == "<" && line.at(second) == ">";
    if is_generic || !COMPARISONS.contains(&line.at(second)) {
        return None;
    }
    let middle = line.source(first + 1..second);
    let text = format!("{} {middle} && {middle} {}", line.at(first), line.at(second));
    Some(Fix::new(first..second + 1, text))
}
