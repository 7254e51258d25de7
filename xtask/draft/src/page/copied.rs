//! Text that was copied out of a browser, and so has no TeX.

use super::Passage;
use crate::formula::{Kind, Relation};

/// AtCoder's formulas are copied with this character on a line of its own after each subscript.
const AFTER_A_SUBSCRIPT: &str = "\u{200b}";

/// Puts subscripts and exponents back into their lines, and makes a paragraph of each line.
///
/// Copying from AtCoder turns `A_i ≤ 10^9` into the lines `A `, `i`, a zero-width space, ` ≤10 `, `9` and a blank.
pub fn to_html(text: &str) -> String {
    let lines = Vec::from_iter(text.lines());
    let (mut joined, mut rest) = (String::new(), &lines[..]);
    while let [line, after @ ..] = rest {
        joined.push_str(line);
        rest = after;
        match after {
            [subscript, AFTER_A_SUBSCRIPT, next @ ..] => {
                add_script(&mut joined, '_', subscript);
                rest = next;
            }
            [exponent, next, ..] if line.ends_with(' ') && next.starts_with(' ') => {
                add_script(&mut joined, '^', exponent);
                rest = &after[1..];
            }
            _ => joined.push('\n'),
        }
    }
    let paragraph = |line: &str| {
        let tag = if super::Section::titled(line).is_some() { "h2" } else { "p" };
        format!("<{tag}>{}</{tag}>", line.replace('&', "&amp;").replace('<', "&lt;"))
    };
    joined.lines().map(paragraph).collect()
}

/// Adds a subscript or an exponent in TeX, right after the last sign of the text.
fn add_script(text: &mut String, mark: char, script: &str) {
    text.truncate(text.trim_end().len());
    text.push_str(&format!("{mark}{{{script}}}"));
}

/// Whether a passage was damaged by being copied from Codeforces. Such copying turns 10⁵ into `105`, and may write each
/// formula twice, as in `1≤n≤1001≤n≤100`.
pub fn has_lost_exponents(passage: &Passage) -> bool {
    let kinds = Vec::from_iter(passage.tokens().map(|token| &token.kind));
    (0..kinds.len()).any(|at| match kinds[at..] {
        [
            Kind::Name(name),
            Kind::Relation(_),
            Kind::Number(_),
            Kind::Relation(_),
            Kind::Name(again),
            ..,
        ] => name == again,
        [
            Kind::Relation(Relation::AtMost | Relation::Less) | Kind::Sign('*'),
            Kind::Number(digits),
            ..,
        ] => {
            let exponent = digits.strip_prefix("10").filter(|rest| !rest.starts_with('0'));
            exponent.and_then(|digits| digits.parse().ok()).is_some_and(|n| (3..=18).contains(&n))
        }
        _ => false,
    })
}
