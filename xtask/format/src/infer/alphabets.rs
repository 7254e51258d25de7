//! Alphabets that may not mean what they say.
//!
//! Every character between an alphabet's quotes is one of its letters. So `"[a-z]"` has brackets and
//! `"0, 1"` has a comma, though their writers most likely meant neither. The samples can tell.

use crate::parse::Seen;
use crate::syntax::{Kind, Place, SyntaxTree};
use shared_io::promises::Alphabet;
use std::collections::{BTreeMap, BTreeSet};

/// What people write for the hyphen of a range. Longer ones come first.
const RANGE_SIGNS: [&str; 14] =
    [" to ", " - ", " – ", "..=", "...", "..", "…", "–", "—", "−", "‐", "‑", "~", "〜"];
/// Spellings that look like ranges but are not valid ones, each with the ranges that it probably means.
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
/// What stands between the items of a list in a sentence. Longer ones come first.
const CONJUNCTIONS: [&str; 4] = [", or ", ", and ", " or ", " and "];
const ELLIPSES: [&str; 3] = ["...", "..", "…"];

/// An alphabet with characters that look like notation, and that no sample has in that field.
#[derive(Debug)]
pub struct DoubtfulAlphabet {
    pub place: Place,
    pub message: String,
}

impl SyntaxTree {
    /// Finds the first alphabet that probably does not mean what it says. `broken` are the samples that could not
    /// be parsed to their end, so any of their characters might belong to the field.
    pub(crate) fn doubtful_alphabet(
        &self,
        seen: &Seen,
        broken: &[&str],
    ) -> Option<DoubtfulAlphabet> {
        self.fields.iter().zip(&seen.fields).find_map(|(field, seen)| {
            let (Kind::Char(Some(written)) | Kind::Word(Some(written)) | Kind::Line(Some(written))) =
                &field.kind
            else {
                return None;
            };
            let is_word = !matches!(field.kind, Kind::Line(_));
            let is_held = |c| seen.letters.contains(&c) || broken.iter().any(|text| text.contains(c));
            let message = doubt_about_numbers(written, is_held)
                .or_else(|| doubt_about_notation(written, is_word, is_held))?;
            Some(DoubtfulAlphabet { place: field.place.clone(), message })
        })
    }
}

/// `"0-10"` looks like a range of numbers, but is the range `0-1` and another `0`.
fn doubt_about_numbers(written: &str, is_held: impl Fn(char) -> bool) -> Option<String> {
    let (low, high) = written.split_once('-')?;
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_range = is_number(low) && is_number(high) && high.len() > 1;
    let (low, high) = (low.parse::<u64>().ok()?, high.parse::<u64>().ok()?);
    let distinct = BTreeSet::from_iter(letters(written));
    let is_settled = distinct.len() == letters(written).count() && letters(written).all(is_held);
    (is_range && low < high && !is_settled).then(|| {
        format!(
            "the alphabet {written:?} is a list of characters, not a range of numbers; write \
             `\"0-9\"` for all digits, `{:?}` for just these, or `u64 in {low}..={high}` for a number",
            String::from_iter(distinct)
        )
    })
}

fn doubt_about_notation(
    written: &str,
    is_word: bool,
    is_held: impl Fn(char) -> bool,
) -> Option<String> {
    let (extra, spelling) = notation_in(written, is_word)?;
    if extra.replace(' ', "").chars().any(is_held) {
        return None;
    }
    Some(format!(
        "the alphabet {written:?} includes {extra:?}, which no sample has there; \
         write `{spelling}`, or `{:?}` if you do mean each character",
        literal_spelling(written, &extra, is_word)
    ))
}

/// Returns the characters of an alphabet that look like notation, and how to write the alphabet without them.
fn notation_in(written: &str, is_word: bool) -> Option<(String, String)> {
    let words = words_in(written);
    let meant =
        words.as_ref().map_or_else(|| without_notation(written, is_word), |all| all.concat());
    let mut listed = BTreeSet::new();
    let extra = String::from_iter(
        letters(written).filter(|&c| !Alphabet(&meant).contains(c) && listed.insert(c)),
    );
    let spelling = words.map_or_else(|| format!("{meant:?}"), |words| format!("{words:?}"));
    // A blank alone is not doubtful. It is never generated in a word, and a line may really contain one.
    (!extra.trim().is_empty()).then_some((extra, spelling))
}

fn letters(alphabet: &str) -> impl Iterator<Item = char> {
    Alphabet(alphabet).ranges().flatten()
}

/// The ranges and the single characters of an alphabet, as they are written.
fn items_of(alphabet: &str) -> Vec<String> {
    let items = Alphabet(alphabet).ranges().map(|range| match range.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    items.collect()
}

/// If an alphabet is really a choice of words, as `YES|NO` is, this returns those words.
fn words_in(written: &str) -> Option<Vec<&str>> {
    let parts = written.split(['|', '/', ',']).flat_map(|part| part.split(" or "));
    let words = Vec::from_iter(parts.map(str::trim));
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic());
    (words.len() > 1 && words.iter().all(is_word)).then_some(words)
}

/// The alphabet that is left if brackets, separators and dashes are taken for notation.
fn without_notation(written: &str, is_word: bool) -> String {
    // Taking one notation away may uncover another.
    let mut text = written.to_owned();
    for _ in 0..written.len() {
        let mut next = without_outer_notation(&text, is_word);
        if next == text && is_word {
            next = without_repeats(&text);
        }
        if next == text || next.trim().is_empty() {
            break;
        }
        text = next;
    }
    // What is left may look like a range of numbers, which would be refused too, so its characters are listed
    // instead.
    if doubt_about_numbers(&text, |_| false).is_some() {
        return String::from_iter(BTreeSet::from_iter(letters(&text)));
    }
    text
}

fn without_outer_notation(written: &str, is_word: bool) -> String {
    let mut text = without_classes(without_brackets(written));
    if is_word && let Some(joined) = joined_list(&text) {
        text = joined;
    }
    for sign in RANGE_SIGNS {
        text = with_hyphens_for(&text, sign);
    }
    for (wrong, right) in WRONG_RANGES {
        text = text.replace(wrong, right);
    }
    let joined = SEPARATORS.iter().find_map(|&separator| {
        let parts = Vec::from_iter(text.split(separator).map(str::trim));
        // Between other signs, `|` and `/` are likely to be letters of the alphabet, as in `+/-` and `-|+`.
        let is_separated = !matches!(separator, "|" | "/")
            || parts.iter().all(|part| {
                part.starts_with(char::is_alphanumeric) || part.len() > unquoted(part).len()
            });
        let items = Vec::from_iter(parts.into_iter().map(unquoted));
        let is_one_item = |item: &&str| Alphabet(item).ranges().count() == 1;
        (is_separated && items.len() > 1 && items.iter().all(is_one_item))
            .then(|| hyphen_last(&items))
    });
    joined.unwrap_or(text)
}

/// Turns a list that is written as in a sentence, such as `0, 1 or 2` or `a, b, ..., z`, into an alphabet.
fn joined_list(written: &str) -> Option<String> {
    let text = CONJUNCTIONS.iter().fold(written.to_owned(), |text, word| text.replace(word, ", "));
    let parts = Vec::from_iter(text.split(", ").map(|part| unquoted(part.trim())));
    // In `01, ` and `01(, )`, no item follows the comma.
    if parts.len() < 2 || parts.iter().any(|part| part.trim_matches([')', '}']).is_empty()) {
        return None;
    }
    let mut items = parts;
    let dots = items.iter().position(|item| ELLIPSES.contains(item));
    if let Some(dots) = dots.filter(|&dots| dots > 0 && dots + 1 < items.len()) {
        // The items just before the dots only show how the range starts.
        let next_after = |item: &str| item.parse().ok().and_then(|c: char| (c..).nth(1));
        let is_next =
            |at: usize| next_after(items[at - 1]).is_some_and(|c| items[at].starts_with(c));
        let first = (1..dots).rfind(|&at| !is_next(at)).unwrap_or(0);
        let range = format!("{}-{}", items[first], items[dots + 1]);
        items.drain(first..=dots + 1);
        let (before, after) = items.split_at(first);
        return Some(hyphen_last(&[before, &[&range], after].concat()));
    }
    Some(hyphen_last(&items))
}

/// Takes the notation of regular expressions off each class that has a range, as in `[a-z]{1,9}|[A-Z]`.
fn without_classes(written: &str) -> String {
    let (mut result, mut rest) = (String::new(), written);
    while let Some((before, after)) = rest.split_once('[')
        && let Some((class, after)) = after.split_once(']')
        && Alphabet(class).ranges().any(|range| range.start() < range.end())
    {
        result.extend([before.trim_start_matches('^'), class]);
        let count = after.strip_prefix('{').and_then(|count| count.split_once('}'));
        rest =
            count.map_or(after, |(_, after)| after).trim_start_matches(['+', '*', '?', '|', '$']);
    }
    result + rest
}

/// Removes each character that is listed twice, since it is most likely a separator, as in `a;b;c`.
fn without_repeats(written: &str) -> String {
    let items = items_of(written);
    let mut counts = BTreeMap::<&str, usize>::new();
    items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    let is_kept = |item: &&str| counts[item] == 1 || item.chars().count() > 1;
    let kept = Vec::from_iter(items.iter().map(String::as_str).filter(is_kept));
    if kept.len() == items.len() { written.to_owned() } else { hyphen_last(&kept) }
}

/// Takes the brackets off a regular expression's `[a-z]+`, or off a list such as `{0, 1}`.
fn without_brackets(written: &str) -> &str {
    let text = written.strip_prefix('^').unwrap_or(written).trim_end_matches(['+', '*', '$']);
    let inside = [('[', ']'), ('{', '}'), ('(', ')')]
        .into_iter()
        .find_map(|(opening, closing)| text.strip_prefix(opening)?.strip_suffix(closing));
    let is_plain =
        |inside: &&str| !inside.is_empty() && !inside.contains(|c| "()[]{}<>".contains(c));
    // Round brackets are often letters of the alphabet, as in `(?)` or `(0-9+)`, so they are removed only from
    // around a list with commas.
    inside
        .filter(is_plain)
        .filter(|inside| !text.starts_with('(') || inside.contains(", "))
        .unwrap_or(written)
}

/// Replaces `sign` by a hyphen wherever it stands between the two ends of a range.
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

/// Joins the items with any lone hyphen at the end, where it cannot make a range of its neighbours.
fn hyphen_last(items: &[&str]) -> String {
    let (hyphens, others): (Vec<&str>, Vec<&str>) = items.iter().partition(|item| **item == "-");
    [others, hyphens].concat().concat()
}

/// Returns the characters of `written` in an order that does not look like notation. The doubtful characters,
/// `extra`, come last if that is enough.
fn literal_spelling(written: &str, extra: &str, is_word: bool) -> String {
    let sure = items_of(written)
        .into_iter()
        .filter(|item| !item.starts_with(|c| extra.contains(c)) || item.chars().count() > 1);
    let mut listed = BTreeSet::new();
    let items = Vec::from_iter(sure.chain(extra.chars().map(String::from)));
    let items =
        Vec::from_iter(items.iter().map(String::as_str).filter(|item| listed.insert(*item)));
    let with_first = |first: usize| {
        let mut items = items.clone();
        items[..=first].rotate_right(1);
        hyphen_last(&items)
    };
    let turned = |first: usize| hyphen_last(&[&items[first..], &items[..first]].concat());
    let mut orders = (0..items.len()).map(with_first).chain((1..items.len()).map(turned));
    let is_plain = |order: &String| {
        notation_in(order, is_word).is_none() && doubt_about_numbers(order, |_| false).is_none()
    };
    orders.find(is_plain).unwrap_or_else(|| hyphen_last(&items))
}
