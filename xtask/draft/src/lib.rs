//! Drafts an input format from a problem's statement, by rules alone.
//!
//! ```text
//! page --page/--> sentences and formulas --facts/--> facts --format/--> a format --code/--> reading code
//! ```
//!
//! `formula/` serves all of these. `docs/architecture.md` says where a new wording goes.
//!
//! Invariants:
//!
//! - Nothing is run, and no file is read.
//! - A draft parses every sample, or there is no draft.
//! - Each sentence about the input is understood, or else quoted in a line that starts with [`UNREAD`].
//! - The statement is a stranger's text. Apart from those quotations, a draft holds only ASCII names and escaped literals.

mod code;
mod facts;
mod format;
mod formula;
mod page;

pub use code::Language;
pub use facts::Judging;

use page::{Section, Statement};
use std::fmt;

/// The largest page that is read.
pub const MOST_BYTES: usize = 4 << 20;
/// How many words, numbers and signs a statement may have, without its samples and notes.
pub const MOST_TOKENS: usize = 20_000;
/// What each line of a format starts with that quotes something which was not understood.
pub const UNREAD: &str = "// unread:";

const LONGEST_QUOTATION: usize = 300;
const MOST_QUOTATIONS: usize = 40;

/// A saved page, Markdown, or text.
#[derive(Default)]
pub struct Page<'a> {
    pub text: &'a str,
    /// The names and values of the constants that a statement of Library Checker uses.
    pub constants: &'a [(String, String)],
}

pub struct Draft {
    /// The text of a format file.
    pub format: String,
    pub judging: Judging,
    /// How many samples it was held against.
    pub samples: usize,
    attempt: format::Attempt,
}

/// Why there is no draft.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    TooLarge,
    NoStatement,
    SeveralStatements,
    LostExponents,
    Interactive,
    NoStructure,
    /// The text says where the likeliest reading fails.
    SamplesDoNotFit(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(
                f,
                "it is too large: a page may take {} MiB, and its statement {MOST_TOKENS} words and signs",
                MOST_BYTES >> 20
            ),
            Self::NoStatement => {
                write!(f, "it is no statement: it has no section titled \"Input\"")
            }
            Self::SeveralStatements => {
                write!(f, "it holds several statements; save the page of one problem")
            }
            Self::LostExponents => write!(
                f,
                "its exponents were lost in copying, so that 10^5 has become 105; save the page instead"
            ),
            Self::Interactive => {
                write!(f, "the problem is interactive, so its statement describes no input file")
            }
            Self::NoStructure => {
                write!(f, "the order of the values in its input was not understood")
            }
            Self::SamplesDoNotFit(why) => {
                write!(f, "no reading of it fits the samples; by the likeliest, {why}")
            }
        }
    }
}

impl std::error::Error for Refusal {}

/// `samples` are inputs that the draft must parse. If there are none, those on the page are taken.
pub fn draft(page: &Page, samples: &[&str]) -> Result<Draft, Refusal> {
    let statement = Statement::read(page)?;
    let interpretations = facts::interpretations(&statement)?;
    let on_the_page = Vec::from_iter(statement.sample_inputs.iter().map(String::as_str));
    let samples = if samples.is_empty() { &on_the_page } else { samples };
    let drafted =
        format::best_draft(interpretations, samples, statement.has_section(Section::Constraints))?;

    let quoted = drafted.unread.iter().map(|&number| statement.passages[number].text());
    let mut unread = Vec::from_iter(quoted);
    if unread.len() > MOST_QUOTATIONS {
        let more = unread.split_off(MOST_QUOTATIONS).len();
        unread.push(format!("{more} more sentences"));
    }
    unread.extend(drafted.attempt.gaps());
    let mut format = drafted.attempt.text.clone();
    if !unread.is_empty() {
        format += "\n// Declare what each of these lines promises, if anything, and then delete the line.\n";
        format.extend(unread.iter().map(|text| format!("{UNREAD} {}\n", as_comment(text))));
    }
    Ok(Draft {
        format,
        judging: Judging::of(&statement),
        samples: samples.len(),
        attempt: drafted.attempt,
    })
}

impl Draft {
    /// Statements that read the input, with no indentation of their own. `None` if the language cannot say it simply.
    pub fn reading_code(&self, language: Language) -> Option<String> {
        code::reading_code(&self.attempt, language)
    }
}

/// What the lines of a format quote that start with [`UNREAD`].
pub fn unread_in(format: &str) -> Vec<&str> {
    format.lines().filter_map(|line| Some(line.trim_start().strip_prefix(UNREAD)?.trim())).collect()
}

/// `require(condition)?` makes a function return `None` unless the condition holds.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// One line of limited length, with no character that could move the cursor or reorder the text around it.
fn as_comment(text: &str) -> String {
    let is_hidden = |sign: &char| {
        sign.is_control()
            || matches!(sign, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{61c}' | '\u{feff}' | '\u{ad}' | '\u{e0000}'..='\u{e007f}')
    };
    let mut visible = text.chars().filter(|sign| !is_hidden(sign));
    let mut comment = String::from_iter(visible.by_ref().take(LONGEST_QUOTATION));
    comment.extend(visible.next().map(|_| '…'));
    comment
}
