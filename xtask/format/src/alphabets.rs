//! Alphabets that may not mean what they say.
//!
//! Every character between an alphabet's quotes is one of its letters. So `"[a-z]"` has brackets and
//! `"0, 1"` has a comma, though their writers most likely meant neither. The samples can tell.

use crate::study::Seen;
use crate::{Kind, Outline, Place};
use shared_io::promises::Alphabet;
use std::collections::BTreeSet;

/// What people write for the hyphen of a range. Longer ones come first.
const RANGE_SIGNS: [&str; 14] =
    [" to ", " - ", " – ", "..=", "...", "..", "…", "–", "—", "−", "‐", "‑", "~", "〜"];
/// What is no range here, and the ranges that it stands for.
const WRONG_RANGES: [(&str, &str); 8] = [
    ("A-z", "A-Za-z"),
    ("a-Z", "a-zA-Z"),
    ("'a'-'z'", "a-z"),
    ("'A'-'Z'", "A-Z"),
    ("'0'-'9'", "0-9"),
    ("z-a", "a-z"),
    ("Z-A", "A-Z"),
    ("9-0", "0-9"),
];
const SEPARATORS: [&str; 5] = [" or ", ",", "|", "/", " "];

/// An alphabet with characters that look like notation, and that no sample has there.
#[derive(Debug)]
pub struct DoubtfulAlphabet {
    pub place: Place,
    pub message: String,
}

impl Outline {
    /// `broken` are the samples that could not be parsed to their end.
    pub(crate) fn doubtful_alphabet(
        &self,
        seen: &Seen,
        broken: &[&str],
    ) -> Option<DoubtfulAlphabet> {
        self.leaves.iter().zip(&seen.leaves).find_map(|(leaf, seen)| {
            let (Kind::Char(Some(written)) | Kind::Word(Some(written)) | Kind::Line(Some(written))) =
                &leaf.kind
            else {
                return None;
            };
            let (meant, spelling) = match words_in(written) {
                Some(words) => (words.concat(), format!("{words:?}")),
                None => {
                    let meant = without_notation(written);
                    let spelling = format!("{meant:?}");
                    (meant, spelling)
                }
            };
            let mut listed = BTreeSet::new();
            let extra = String::from_iter(
                letters(written).filter(|&c| !Alphabet(&meant).contains(c) && listed.insert(c)),
            );
            // A blank raises no doubt: a word never gets one, and a line may well have one.
            let is_held = |c| seen.letters.contains(&c) || broken.iter().any(|text| text.contains(c));
            if extra.trim().is_empty() || extra.replace(' ', "").chars().any(is_held) {
                return None;
            }
            let message = format!(
                "the alphabet {written:?} includes {extra:?}, which no sample has there; \
                 write `{spelling}`, or `{:?}` if you do mean each character",
                literal_spelling(written, &extra)
            );
            Some(DoubtfulAlphabet { place: leaf.place.clone(), message })
        })
    }
}

fn letters(alphabet: &str) -> impl Iterator<Item = char> {
    Alphabet(alphabet).ranges().flatten()
}

/// The words of `YES|NO`.
fn words_in(written: &str) -> Option<Vec<&str>> {
    let words = Vec::from_iter(written.split(['|', '/', ',']).map(str::trim));
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic());
    (words.len() > 1 && words.iter().all(is_word)).then_some(words)
}

/// The alphabet that is left if brackets, separators and dashes are taken for notation.
fn without_notation(written: &str) -> String {
    let mut text = without_brackets(written).to_owned();
    for sign in RANGE_SIGNS {
        text = with_hyphens_for(&text, sign);
    }
    for (wrong, right) in WRONG_RANGES {
        text = text.replace(wrong, right);
    }
    let is_one_item = |item: &&str| Alphabet(item).ranges().count() == 1;
    let joined = SEPARATORS.iter().find_map(|separator| {
        let items = Vec::from_iter(text.split(separator).map(|item| unquoted(item.trim())));
        (items.len() > 1 && items.iter().all(is_one_item)).then(|| hyphen_last(&items))
    });
    joined.unwrap_or(text)
}

/// Takes the brackets off a regular expression's `[a-z]+`, or off a list such as `{0, 1}`.
fn without_brackets(written: &str) -> &str {
    let text = written.strip_prefix('^').unwrap_or(written).trim_end_matches(['+', '*', '$']);
    let inside = [('[', ']'), ('{', '}'), ('(', ')')]
        .into_iter()
        .find_map(|(opening, closing)| text.strip_prefix(opening)?.strip_suffix(closing));
    let is_plain =
        |inside: &&str| !inside.is_empty() && !inside.contains(|c| "()[]{}<>".contains(c));
    // Round ones are usual letters, as in `(?)` or `(0-9+)`.
    inside
        .filter(is_plain)
        .filter(|inside| !text.starts_with('(') || inside.contains(", "))
        .unwrap_or(written)
}

/// Replaces the sign wherever it stands between the ends of a range.
fn with_hyphens_for(text: &str, sign: &str) -> String {
    let mut parts = text.split(sign);
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let ends = result.chars().next_back().zip(part.chars().next());
        let is_range = ends.is_some_and(|(first, last)| {
            Alphabet(&format!("{first}-{last}")).ranges().count() == 1
        });
        result += if is_range { "-" } else { sign };
        result += part;
    }
    result
}

fn unquoted(item: &str) -> &str {
    item.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(item)
}

/// Joins the items so that a lone hyphen makes no range of its neighbours.
fn hyphen_last(items: &[&str]) -> String {
    let (hyphens, others): (Vec<&str>, Vec<&str>) = items.iter().partition(|item| **item == "-");
    [others, hyphens].concat().concat()
}

/// The same characters as `written`, with the doubtful ones last, where they cannot be notation.
fn literal_spelling(written: &str, extra: &str) -> String {
    let sure = Alphabet(written).ranges().filter(|range| !extra.contains(*range.start()));
    let sure = sure.map(|range| match range.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    let items = Vec::from_iter(sure.chain(extra.chars().map(String::from)));
    hyphen_last(&Vec::from_iter(items.iter().map(String::as_str)))
}
