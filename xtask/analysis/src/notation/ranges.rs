//! Finds bounds that are not written as a Rust range.

use super::Fix;
use super::line::{Kind, Line};

/// Finds bounds that were copied from a statement, such as `1 <= n, m <= 100`. They may follow a
/// Markdown bullet.
pub fn inequality(line: &Line, start: usize) -> Option<Fix> {
    let has_bullet = start == 0 && matches!(line.at(0), "-" | "*" | "•") && !line.is_joined(1);
    let low = start + usize::from(has_bullet);
    let starts_with_number = line.is(low + usize::from(line.at(low) == "-"), Kind::Number);
    if !matches!(line.before(start), "" | ",") || !starts_with_number {
        return None;
    }
    let is_comparison = |index| matches!(line.at(index), "<" | "<=");
    let first = line.end_from(low, &["<", "<="]);
    let (mut names, mut second) = (vec![line.at(first + 1)], first + 2);
    while is_comparison(first) && line.at(second) == "," {
        names.push(line.at(second + 1));
        second += 2;
    }
    if !is_comparison(first) || !line.is(first + 1, Kind::Word) || !is_comparison(second) {
        return None;
    }
    let end = line.end_from(second + 1, &[]);
    if names.iter().any(|name| line.names.declared.contains(*name)) {
        return Some(Fix::new(start..end, format!("where {}", line.source(low..end))));
    }
    let (low, high) = (line.source(low..first), line.source(second + 1..end).trim_end_matches('.'));
    let is_float =
        [low, high].iter().any(|end| end.contains("e-") || end.contains('.') && !end.contains('e'));
    let low = match low.parse::<i64>() {
        _ if is_float || line.at(first) == "<=" => low.into(),
        Ok(number) => (i128::from(number) + 1).to_string(),
        Err(_) => format!("{low} + 1"),
    };
    let kind = if is_float { "f64" } else { "i64" };
    let dots = if line.at(second) == "<" { ".." } else { "..=" };
    let declarations = names.iter().map(|name| format!("{name}: {kind} in {low}{dots}{high}"));
    Some(Fix::new(start..end, Vec::from_iter(declarations).join(", ")))
}

/// Finds intervals such as `in [1, 100]`, `in 1 to 100`, `in 1-100` and `String(1-100)`.
pub fn interval(line: &Line, start: usize) -> Option<Fix> {
    let is_bounds = line.before(start) == "in"
        && line.last_before(start, &["for"]).is_none_or(|index| line.at(index) != "for");
    let is_length = line.before(start) == "("
        && matches!(line.before(start - 1), "String" | "Bytes" | "Chars" | "Line");
    if !is_bounds && !is_length {
        return None;
    }
    let has_brackets = line.at(start) == "[";
    let low = start + usize::from(has_brackets);
    let middle = line.end_from(low + 1, &["to", "-", "..", "..="]);
    let end = line.end_from(middle + 1, &[]);
    let (from, to) = (line.source(low..middle), line.source(middle + 1..end));
    let is_rising = || from.parse::<f64>().is_ok_and(|from| to.parse().is_ok_and(|to| from < to));
    let is_range = match line.at(middle) {
        "," => has_brackets && line.at(end) == "]" && !matches!(line.at(end + 1), "[" | "."),
        "to" => line.follows_operand(middle),
        "-" => is_rising() || line.names.declared.contains(to) && matches!(from, "0" | "1"),
        _ => false,
    };
    let end = end + usize::from(has_brackets && line.at(end) == "]");
    is_range.then(|| Fix::new(start..end, format!("{from}..={to}")))
}

/// Finds Python's `range(n)` and `range(1, 101)`.
pub fn python_range(line: &Line, start: usize) -> Option<Fix> {
    if line.at(start) != "range" || line.at(start + 1) != "(" {
        return None;
    }
    let first = start + 2..line.end_from(start + 2, &[]);
    let (low, high) = match line.at(first.end) {
        "," => (line.source(first.clone()), first.end + 1..line.end_from(first.end + 1, &[])),
        _ => ("0", first),
    };
    let text = format!("{low}..{}", line.source(high.clone()));
    (line.at(high.end) == ")").then(|| Fix::new(start..high.end + 1, text))
}
