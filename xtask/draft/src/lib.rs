//! Drafts an input format from a problem's statement, by rules alone.
//!
//! ```text
//! page --page/--> sentences and formulas --facts/--> facts --format/--> a format --code/--> reading code
//! ```
//!
//! Every step uses `formula/`. `docs/architecture.md` says where a new wording goes. The comments use these terms:
//!
//! | Term | Meaning |
//! |---|---|
//! | Story | The part of a statement that sets the task, before the input is described |
//! | Layout | Lines that show where each value stands, such as `N M` above `A_1 … A_N` |
//! | Passage | One sentence or one layout. It is known by its position in the statement |
//! | Quote | To copy a passage that was not understood into the draft, as a comment |
//! | Chain, link | Comparisons in a row, such as `1 ≤ n, m ≤ 9`, and what stands between two of its signs, such as `n, m` |
//! | Wording | One way to say something. It is a *row* of a table, with a pattern, an example and a meaning |
//! | Group, place | Values that are introduced together, such as "n integers", and where they stand, such as "the next line" |
//! | Fact | One thing that a sentence says about the values. A *tentative* fact is dropped silently if it does not fit |
//! | Hint | A word such as "tree", which suggests a promise that no wording has matched |
//! | Structure | The order of the input's values, lists and queries, without their bounds |
//! | Repeat, round | A list or the series of tests, and one pass through its body. Each value of a list's round is a *column* |
//! | Tag | The first value of a query, which tells its kind, such as the 1 in `1 l r` |
//! | Word, numeral | A value that is a string without blanks, and a number that is so long that it is read as a word |
//! | Correction | An edit to what the sentences seem to say about the lines, such as leaving out a group |
//! | Interpretation | All the facts and the possible structures, after one correction or none |
//! | Reading | One structure of an interpretation, with a guess for each thing that the facts leave open |
//! | Candidate | The format that is written for one reading. The samples accept it or reject it |
//! | Term | An expression whose names have been resolved to the input's variables |
//! | Constraint | A fact whose names have been resolved. A format states it as a range, a promise or a rule |
//! | Rule, promise | A condition after `where`, and a property after `as`, such as `distinct` or `tree` |
//! | Array | A list that a format reads in one declaration, as in `a: [i64; n]`, and not in a `for` loop |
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
/// The start of each line of a format that quotes a passage which was not understood.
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
    /// How many samples the format was checked against.
    pub samples: usize,
    candidate: format::Candidate,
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

/// Drafts a format from a page. The draft must parse the `samples`, or the page's own samples if none are given.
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
    unread.extend(drafted.candidate.gaps());
    let mut format = drafted.candidate.text.clone();
    if !unread.is_empty() {
        format += "\n// Declare what each of these lines promises, if anything, and then delete the line.\n";
        format.extend(unread.iter().map(|text| format!("{UNREAD} {}\n", as_comment(text))));
    }
    Ok(Draft {
        format,
        judging: Judging::of(&statement),
        samples: samples.len(),
        candidate: drafted.candidate,
    })
}

impl Draft {
    /// Unindented code that reads the input. Returns `None` if there is no simple way to write it in the language.
    pub fn reading_code(&self, language: Language) -> Option<String> {
        code::reading_code(&self.candidate, language)
    }
}

/// The text of each line of a format that starts with [`UNREAD`].
pub fn unread_in(format: &str) -> Vec<&str> {
    format.lines().filter_map(|line| Some(line.trim_start().strip_prefix(UNREAD)?.trim())).collect()
}

/// `require(condition)?` makes a function return `None` unless the condition holds.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Cuts the text to one short line, and drops each character that could move the cursor or reorder the text around it.
fn as_comment(text: &str) -> String {
    let is_hidden = |sign: &char| {
        sign.is_control()
            || matches!(sign, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{61c}' | '\u{feff}' | '\u{ad}' | '\u{e0000}'..='\u{e007f}')
    };
    let mut visible = text.chars().filter(|sign| !is_hidden(sign));
    let mut comment = String::from_iter(visible.by_ref().take(LONGEST_QUOTATION));
    if visible.next().is_some() {
        comment.push('…');
    }
    comment
}
