//! Finds operators, quotes, type names and comments that a format spells differently.

use super::Fix;
use super::division::may_divide;
use super::line::{Kind, Line, SUPERSCRIPTS};

/// Each row has a format's spelling of a symbol, and then the other spellings, separated by spaces.
const SYMBOLS: [(&str, &str); 12] = [
    ("<=", r"=< ≤ ⩽ ≦ \le \leq \leqslant"),
    (">=", r"≥ ⩾ ≧ \ge \geq \geqslant"),
    ("<", r"\lt"),
    (">", r"\gt"),
    ("==", "==="),
    ("!=", r"≠ <> =! \ne \neq"),
    ("*", r"× · ⋅ ∙ ∗ \cdot \times"),
    ("/", r"÷ \div"),
    ("-", "− – — ‐ ‑"),
    ("..=", r"... … \dots \ldots"),
    ("in", r"∈ \in"),
    ("", "$"),
];
/// Operators that other languages write as words. Such a word may also be a variable's name, so it
/// counts only between two operands.
const OPERATORS: [(&str, &str); 3] = [("&&", "and"), ("||", "or"), ("%", "mod")];
const TYPES: [(&str, &str); 3] =
    [("i64", "int long ll integer"), ("f64", "double float real"), ("String", "string str")];

fn format_spelling(table: &[(&'static str, &str)], word: &str) -> Option<&'static str> {
    let row = table.iter().find(|(_, others)| others.split(' ').any(|other| other == word));
    row.map(|(ours, _)| *ours)
}

pub fn symbol(line: &Line, index: usize) -> Option<Fix> {
    let text = line.at(index);
    let spelling = match text.chars().next()? {
        // The full-width forms are in ASCII's order.
        first @ '！'..='～' if line.is(index, Kind::Sign) => {
            char::from_u32(u32::from(first) - u32::from('！') + u32::from('!'))?.into()
        }
        first if SUPERSCRIPTS.contains(first) => {
            let plain =
                |c| SUPERSCRIPTS.chars().zip("0123456789-".chars()).find(|pair| pair.0 == c);
            format!("^{}", String::from_iter(text.chars().filter_map(plain).map(|pair| pair.1)))
        }
        _ if line.is(index, Kind::Sign) => format_spelling(&SYMBOLS, text)?.into(),
        _ if text == "elif" && line.before(index) == "}" => "else if".into(),
        _ if line.starts_operand(index + 1) || matches!(line.at(index + 1), "!" | "-") => {
            let is_after_text = index > 0 && line.is(index - 1, Kind::Quoted);
            if !line.follows_operand(index) && !is_after_text {
                return None;
            }
            format_spelling(&OPERATORS, text)?.into()
        }
        _ => return None,
    };
    Some(Fix::new(index..index + 1, spelling))
}

/// Finds the wrong kind of quotes: a word processor's `“a-z”`, and Python's `'a-z'`.
pub fn quotes(line: &Line, index: usize) -> Option<Fix> {
    if !line.is(index, Kind::Quoted) {
        return None;
    }
    let mut chars = line.at(index).chars();
    let (opening, _) = (chars.next()?, chars.next_back()?);
    let inside = chars.as_str();
    let is_one_character = inside.chars().count() == 1 || inside.starts_with('\\');
    let quote = if "'‘".contains(opening) && is_one_character { '\'' } else { '"' };
    let text = format!("{quote}{inside}{quote}");
    (text != line.at(index)).then(|| Fix::new(index..index + 1, text))
}

/// Finds Python's `len(s)`.
pub fn length_function(line: &Line, start: usize) -> Option<Fix> {
    if line.at(start) != "len" || line.at(start + 1) != "(" || line.before(start) == "." {
        return None;
    }
    let end = line.end_from(start + 2, &[]);
    let text = format!("{}.len()", line.source(start + 2..end));
    (line.at(end) == ")").then(|| Fix::new(start..end + 1, text))
}

/// Finds `|x|`, which may mean an absolute value or a length.
pub fn absolute_value(line: &Line, start: usize) -> Option<Fix> {
    let is_opening = matches!(line.before(start), "where" | "if" | "&&" | "||" | "+" | "<" | "<=");
    if line.at(start) != "|" || !is_opening {
        return None;
    }
    let end = line.end_from(start + 1, &["|"]);
    let inside = line.source(start + 1..end);
    let fix = Fix::new(start..end + 1, format!("abs({inside})"));
    (line.at(end) == "|").then(|| fix.or(format!("`{inside}.len()` for a length")))
}

/// Finds another language's type name, such as `int` or `long long`, after a colon.
pub fn type_name(line: &Line, start: usize) -> Option<Fix> {
    let name = format_spelling(&TYPES, line.at(start))?;
    let before =
        (0..start).rev().map(|index| line.at(index)).find(|text| !matches!(*text, "[" | "("));
    if before != Some(":") {
        return None;
    }
    let len =
        (start..).take_while(|&index| format_spelling(&TYPES, line.at(index)).is_some()).count();
    let name = format_spelling(&TYPES, line.at(start + len - 1)).unwrap_or(name);
    Some(Fix::new(start..start + len, name))
}

/// Finds Python's `#` comments, and Rust's doc comments, which syn would parse as attributes.
pub fn comment(line: &Line, index: usize) -> Option<Fix> {
    let text = line.at(index);
    let is_foreign = ["#", "///", "//!"].iter().any(|opening| text.starts_with(opening));
    // `r#"` opens a raw string, and four slashes a plain comment.
    let is_valid = text.starts_with("////") || line.before(index) == "r" && line.is_joined(index);
    let body = text.trim_start_matches(['#', '/', '!']);
    (is_foreign && !is_valid).then(|| {
        // `n # 2` cannot become `n // 2`, which is refused too.
        let spelling = match may_divide(line, index, body) {
            true => format!("/* {} */", body.trim()),
            false => format!("//{body}"),
        };
        Fix::new(index..index + 1, spelling)
    })
}
