//! Printing tokens as text.

use crate::Layout;
use crate::syntax::{Kind, Token};

const COLUMNS_PER_TAB: usize = 4;

/// Prints the tokens with all their comments and white space.
pub fn verbatim(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += token.gap;
        text += token.text;
    }
    text
}

/// Prints the tokens without comments. Line breaks are kept, and lines are indented with tabs.
pub fn without_comments(tokens: &[Token], layout: Layout) -> String {
    let mut text = String::new();
    let mut previous: Option<&Token> = None;
    for token in tokens {
        match previous {
            Some(_) if token.gap.is_empty() => {}
            Some(previous) if token.gap != " " && token.gap.contains('\n') => {
                let is_at_edge = previous.kind == Kind::Open || token.kind == Kind::Close;
                let is_readable = layout == Layout::Readable;
                let has_blank_line = is_readable && !is_at_edge && token.gap.contains("\n\n");
                text += if has_blank_line { "\n\n" } else { "\n" };
                text += &"\t".repeat(indentation(token.gap));
            }
            Some(_) => text.push(' '),
            None => {}
        }
        text += token.text;
        previous = Some(token);
    }
    text
}

/// The indentation of the gap's last line, as a number of tabs.
fn indentation(gap: &str) -> usize {
    let line = &gap[gap.rfind('\n').map_or(0, |end| end + 1)..];
    let blanks = line.bytes().take_while(u8::is_ascii_whitespace);
    let columns: usize = blanks.map(|byte| if byte == b'\t' { COLUMNS_PER_TAB } else { 1 }).sum();
    columns.div_ceil(COLUMNS_PER_TAB)
}
