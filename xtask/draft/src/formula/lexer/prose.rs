//! Reading what only prose has: words, hyphens, contractions and quotation marks.

use super::{Lexer, Mode, count_while, is_letter, is_one_character_word, starts_with};
use crate::formula::tex::kind_of_sign;
use crate::formula::{Gap, Kind};

/// Quotation marks around longer text are taken for punctuation.
const LONGEST_QUOTED: usize = 24;

/// The word in lower case and without a final "s". Authors often confuse singular and plural, so wordings ignore that.
pub fn stem(word: &str) -> String {
    let mut word = word.to_lowercase();
    if word.len() > 3 && word.ends_with('s') && !word.ends_with("ss") {
        word.pop();
    }
    word
}

fn closing_mark(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        '«' => Some('»'),
        _ => None,
    }
}

/// Whether the word is "the", "an" or the article "a". `rest` is the text after the word.
fn is_article(word: &str, rest: &[char]) -> bool {
    let after = &rest[count_while(rest, char::is_whitespace)..];
    match word.to_lowercase().as_str() {
        "the" | "an" => true,
        // "A" may also be a variable, as in "A is an integer".
        "a" => {
            let starts_a_phrase = after.first().is_none_or(|&next| {
                next.is_alphanumeric() && !is_one_character_word(next)
                    || closing_mark(next).is_some()
            });
            let is_a_subject = ["is ", "and ", "are ", "or "].map(|w| starts_with(after, w));
            after.len() < rest.len() && starts_a_phrase && !is_a_subject.contains(&true)
        }
        _ => false,
    }
}

impl Lexer {
    /// Whether a `-` before `rest` joins two words, as in "non-empty" or "i-th". The `-` in "a-z" marks a range
    /// instead.
    pub(super) fn is_hyphen(&self, rest: &[char]) -> bool {
        self.gap == Gap::None && count_while(rest, is_letter) > 1
    }

    pub(super) fn read_word<'t>(&mut self, text: &'t [char]) -> &'t [char] {
        for (abbreviation, words) in [
            ("i.e.", "that is"),
            ("i. e.", "that is"),
            ("i.\u{a0}e.", "that is"),
            ("i.\u{2009}e.", "that is"),
            ("e.g.", "say"),
        ] {
            if starts_with(text, abbreviation) {
                self.splice(&Vec::from_iter(words.chars()), Mode::Prose);
                return &text[abbreviation.chars().count()..];
            }
        }
        let (letters, rest) = text.split_at(count_while(text, is_letter));
        let word = String::from_iter(letters);
        if let ['\'' | '’', ending @ ..] = rest
            && let len @ 1..=2 = count_while(ending, is_letter)
        {
            self.push_contraction(&word.to_lowercase(), &String::from_iter(&ending[..len]));
            return &ending[len..];
        }
        let is_relation = |kind: &Kind| matches!(kind, Kind::Relation(_));
        let touches_relation = rest.first().is_some_and(|&sign| is_relation(&kind_of_sign(sign)))
            || self.gap == Gap::None && self.tokens.last().is_some_and(|t| is_relation(&t.kind));
        // Articles are dropped, so that a wording matches whether or not the author wrote them.
        if !is_article(&word, rest) {
            let is_name = letters.len() == 1 || touches_relation || rest.first() == Some(&'_');
            self.push(if is_name { Kind::Name(word) } else { Kind::Word(stem(&word)) });
        }
        rest
    }

    /// Spells "doesn't" and "it's" out. The "'s" of a possessive is dropped.
    fn push_contraction(&mut self, word: &str, ending: &str) {
        let (first, second) = match (word, ending) {
            ("won", "t") => ("will", Some("not")),
            ("can", "t") => ("can", Some("not")),
            (_, "t") => (word.strip_suffix('n').unwrap_or(word), Some("not")),
            ("it" | "there" | "that", "s") => (word, Some("is")),
            (_, "re") => (word, Some("are")),
            (_, "ll") => (word, Some("will")),
            _ => (word, None),
        };
        for word in [first].into_iter().chain(second) {
            self.push(Kind::Word(stem(word)));
            self.gap = Gap::Wide;
        }
    }

    /// Short text in quotation marks is a literal. Any other quotation mark is dropped.
    pub(super) fn read_quoted<'t>(&mut self, mark: char, rest: &'t [char]) -> &'t [char] {
        let follows_a_token = self.gap == Gap::None
            && self.tokens.last().is_some_and(|last| !matches!(last.kind, Kind::Sign(_)));
        if follows_a_token {
            let is_plural = rest.first() == Some(&'s') && count_while(rest, is_letter) == 1;
            return if is_plural { &rest[1..] } else { rest };
        }
        // The quoted text is never empty, so its first character may be a quotation mark itself.
        let mut candidates = rest.iter().enumerate().take(LONGEST_QUOTED).skip(1);
        match candidates.find(|(_, sign)| Some(**sign) == closing_mark(mark)) {
            Some((end, _)) => {
                self.push(Kind::Literal(rest[..end].iter().collect()));
                &rest[end + 1..]
            }
            None => rest,
        }
    }
}
