//! Finding the formulas in a paragraph, and cutting it into sentences or lines.

use crate::formula::{Span, Token, tokenize};

const ABBREVIATIONS: [&str; 8] = ["i.e", "e.g", " i", "(i", "i. e", "(ie", "Mr", "etc"];

pub struct Sentence {
    /// The sentence as the statement writes it, with TeX for its formulas.
    pub text: String,
    pub tokens: Vec<Token>,
}

pub struct Formula<'t> {
    pub before: &'t str,
    pub tex: &'t str,
    pub after: &'t str,
}

/// The first formula in a text. It stands between equal runs of dollar signs, or between `\(` and `\)`.
pub fn find_formula(text: &str) -> Option<Formula<'_>> {
    // Both delimiters are sought in one pass. Separate searches would scan the whole text again and again for a
    // delimiter that the page never uses.
    let opens = |&at: &usize| text[at..].starts_with('$') || text[at..].starts_with("\\(");
    let start = text.match_indices(['$', '\\']).map(|(at, _)| at).find(opens)?;
    let (before, rest) = text.split_at(start);
    let dollars = rest.len() - rest.trim_start_matches('$').len();
    let (opening, closing) = if dollars > 0 { (dollars, &rest[..dollars]) } else { (2, "\\)") };
    let (tex, after) = rest[opening..].split_once(closing)?;
    Some(Formula { before, tex, after })
}

/// Takes the formulas out of prose and code, into spans of their own.
pub fn with_formulas(spans: Vec<Span>) -> Vec<Span> {
    let mut split = Vec::new();
    for span in spans {
        let (mut rest, kind): (&str, fn(String) -> Span) = match &span {
            Span::Prose(text) => (text, Span::Prose),
            Span::Code(text) if find_formula(text).is_some() => (text, code_between_formulas),
            Span::Code(text) => {
                split.push(Span::Code(decode_entities(text)));
                continue;
            }
            _ => {
                split.push(span);
                continue;
            }
        };
        while let Some(Formula { before, tex, after }) = find_formula(rest) {
            split.extend([kind(before.into()), Span::Tex(tex.into())]);
            rest = after;
        }
        split.push(kind(rest.into()));
    }
    split
}

/// Decodes `&lt;`, `&gt;` and `&amp;` in code. Markdown leaves them as they are, but converters from HTML write them
/// for `<`, `>` and `&`.
pub fn decode_entities(code: &str) -> String {
    code.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">")
}

/// The form of a query is often written as code with formulas in it, such as `1 $l$ $r$`.
fn code_between_formulas(text: String) -> Span {
    if text.trim().is_empty() { Span::Prose(text) } else { Span::Code(text) }
}

impl Sentence {
    pub fn new(spans: &[Span]) -> Self {
        let text = String::from_iter(spans.iter().map(|span| match span {
            Span::Prose(text) | Span::Tex(text) => text.clone(),
            Span::Code(text) => format!("`{text}`"),
            Span::Picture => "[image]".into(),
        }));
        Self { text: Vec::from_iter(text.split_whitespace()).join(" "), tokens: tokenize(spans) }
    }
}

pub fn sentences(spans: &[Span]) -> Vec<Sentence> {
    let pieces = split(spans, end_of_sentence);
    let sentences = pieces.iter().map(|spans| Sentence::new(spans));
    sentences.filter(|sentence| !sentence.tokens.is_empty()).collect()
}

pub fn lines(spans: &[Span]) -> Vec<Vec<Span>> {
    split(spans, |text| Some(text.find('\n')? + 1))
}

/// Cuts the spans into pieces, but only within prose. `find_end` gives the position at which the present piece ends.
fn split(spans: &[Span], find_end: fn(&str) -> Option<usize>) -> Vec<Vec<Span>> {
    let (mut pieces, mut piece) = (Vec::new(), Vec::new());
    for span in spans {
        let Span::Prose(text) = span else {
            piece.push(span.clone());
            continue;
        };
        let mut rest = text.as_str();
        while let Some(end) = find_end(rest) {
            piece.push(Span::Prose(rest[..end].into()));
            pieces.push(std::mem::take(&mut piece));
            rest = &rest[end..];
        }
        piece.push(Span::Prose(rest.into()));
    }
    pieces.push(piece);
    pieces
}

fn end_of_sentence(text: &str) -> Option<usize> {
    let mut ends = text.match_indices(['.', '?', '!', '。', '．']);
    ends.find_map(|(at, stop)| {
        let (before, after) = (&text[..at], &text[at + stop.len()..]);
        // A sentence in brackets ends after the closing bracket.
        let after = after.strip_prefix([')', '）']).unwrap_or(after);
        let is_abbreviation = ABBREVIATIONS.iter().any(|word| ends_with_any_blanks(before, word));
        let is_a_stop = after.starts_with(char::is_whitespace) && !before.ends_with('.');
        (!stop.is_ascii() || is_a_stop && !is_abbreviation).then_some(text.len() - after.len())
    })
}

/// As `ends_with`, but a space in `ending` matches any kind of blank.
fn ends_with_any_blanks(text: &str, ending: &str) -> bool {
    let mut signs = text.chars().rev();
    ending.chars().rev().all(|wanted| {
        signs.next().is_some_and(|sign| sign == wanted || wanted == ' ' && sign.is_whitespace())
    })
}
