//! Turning Markdown, or text with TeX, into HTML.

use super::sections::Section;
use super::sentences::find_formula;
use std::fmt::Write;

pub fn to_html(text: &str) -> String {
    let (mut markdown, mut is_fenced) = (String::new(), false);
    for line in text.lines() {
        let is_fence = ["```", "~~~"].iter().any(|fence| {
            line.trim_start().strip_prefix(fence).is_some_and(|rest| !rest.contains(fence))
        });
        is_fenced ^= is_fence;
        if is_fenced || is_fence {
            markdown.push_str(line);
        } else if !line.starts_with('#') && Section::titled(line).is_some() && !line.ends_with(':')
        {
            let _ = write!(markdown, "\n## {}\n", line.trim());
        } else if line.starts_with('$') && is_all_formulas(line) {
            // A line of only formulas may belong to a layout. It gets a paragraph of its own, or Markdown would join it
            // to the next line.
            let _ = write!(markdown, "\n{}\n", protect_formulas(line));
        } else {
            markdown.push_str(&protect_formulas(line));
        }
        markdown.push('\n');
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&markdown));
    html
}

fn is_all_formulas(mut line: &str) -> bool {
    while let Some(formula) = find_formula(line) {
        if formula.before.contains(char::is_alphabetic) {
            return false;
        }
        line = formula.after;
    }
    !line.contains(char::is_alphabetic)
}

/// Writes the signs within each formula as character references, since Markdown gives `_`, `*`, `\` and `<`
/// meanings of its own.
fn protect_formulas(mut line: &str) -> String {
    let mut protected = String::new();
    while let Some(formula) = find_formula(line) {
        protected.push_str(formula.before);
        let rest = &line[formula.before.len()..];
        let with_delimiters = &rest[..rest.len() - formula.after.len()];
        // A dollar sign starts no formula if it stands in code, or if an HTML element ends before the next dollar sign.
        let is_in_code = formula.before.matches('`').count() % 2 == 1;
        let end_of_plain_text = if is_in_code {
            Some(rest.find('`').map_or(rest.len(), |at| at + 1))
        } else {
            with_delimiters.find("</")
        };
        if let Some(end) = end_of_plain_text {
            protected.push_str(&rest[..end]);
            line = &rest[end..];
            continue;
        }
        for sign in with_delimiters.chars() {
            if "\\_*<>[]`~".contains(sign) {
                let _ = write!(protected, "&#{};", u32::from(sign));
            } else {
                protected.push(sign);
            }
        }
        line = formula.after;
    }
    protected + line
}
