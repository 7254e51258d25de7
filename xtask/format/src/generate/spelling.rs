//! Spelling a word, and keeping the promises about one word or one number.

use super::writer::{Part, Writer};
use crate::fault::Walked;
use crate::{FieldId, Kind, Promise};
use gridwalk_choices::{Growth, OpenList, Span, Style};
use shared_io::promises;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// The least prime from `value` on, or else the greatest in the span.
pub fn prime_near(value: i128, span: Span) -> Option<i128> {
    let span = Span::new(span.low.max(2), span.high.min(u64::MAX.into()))?;
    let value = span.nearest(value);
    // The real test writes a message for each composite, so most are sifted out first.
    let may_be_prime =
        |n: &i128| [2, 3, 5, 7].iter().all(|&p| !(*n as u64).is_multiple_of(p) || *n == p.into());
    let candidates = (value..=span.high).chain((span.low..value).rev());
    candidates.filter(may_be_prime).find(|&n| promises::prime(n).is_ok())
}

impl Writer<'_> {
    /// Draws the letters of a word, a line or a character, as near to `given` as they can be.
    pub(super) fn draw_letters(
        &mut self,
        field: FieldId,
        lengths: Span,
        given: Option<Vec<char>>,
    ) -> Walked<()> {
        let (declared, facts) = (&self.format.tree[field], &self.format.facts.fields[field.0]);
        let alphabet = Span::new(0, facts.alphabet.len() as i128 - 1)
            .ok_or_else(|| self.no_value(field, declared.promise.is_some()))?;
        let len = given
            .as_ref()
            .map_or_else(|| self.plan_size(field, lengths), |word| word.len() as i128);
        let growth =
            Growth { most: lengths.width(), planned: (lengths.nearest(len) - lengths.low) as u64 };
        let mut open = OpenList::new(lengths.low as u64, growth);
        self.require_room(open.planned, &declared.place)?;
        let mut speller = Speller::new(declared.promise, &facts.alphabet, &mut open)
            .ok_or_else(|| self.no_value(field, true))?;
        // A character takes its place in the list around it, and a word is a list of its own.
        let is_word = !matches!(declared.kind, Kind::Char(_));
        if is_word {
            let position = self.draw.begin_list(open.planned, Part::Word(field).key());
            self.positions.push(position);
        }
        while if is_word { self.draw.has_next(&mut open) } else { self.letters.is_empty() } {
            self.require_room(0, &declared.place)?;
            let index = self.letters.len();
            if is_word {
                self.innermost().index = index as u64;
            }
            let wanted = given.as_ref().and_then(|word| word.get(index));
            let planned =
                wanted.and_then(|wanted| facts.alphabet.iter().position(|letter| letter == wanted));
            let planned = planned.map_or_else(|| self.plan_value(field, alphabet), |at| at as i128);
            let (is_replay, mut mended) = (self.draw.style == Style::Replay, None);
            self.draw.mended([alphabet], [planned], |[at]| {
                mended = speller.mend(at as usize, &facts.alphabet, &mut open, is_replay);
                [mended.map_or(at, |at| at as i128)]
            });
            self.letters.push(facts.alphabet[mended.ok_or_else(|| self.no_value(field, true))?]);
        }
        if is_word {
            self.close_list(open, &facts.counters);
        }
        Ok(())
    }
}

/// Mends a word's letters as they are drawn, and moves the limits on its length to suit them.
enum Speller {
    Free,
    Numeral,
    /// With the closing brackets that are owed, the innermost last.
    Balanced(Vec<char>),
}

impl Speller {
    /// `None` if no word of the lengths that `word` allows can keep the promise.
    fn new(promise: Option<Promise>, alphabet: &[char], word: &mut OpenList) -> Option<Self> {
        match promise {
            Some(Promise::Numeral) => Some(Self::Numeral),
            Some(Promise::Balanced) => {
                if !alphabet.iter().any(|&letter| is_free(letter)) {
                    (word.least, word.most) = (word.least + word.least % 2, word.most & !1);
                    word.planned = word.least.max(word.planned & !1);
                }
                (word.least <= word.most).then_some(Self::Balanced(Vec::new()))
            }
            _ => Some(Self::Free),
        }
    }

    /// The index of the letter that takes the place of the one at `index`, which is the word's latest.
    /// In a replay the word's length is not known yet, and otherwise it is the planned one.
    fn mend(
        &mut self,
        index: usize,
        alphabet: &[char],
        word: &mut OpenList,
        is_replay: bool,
    ) -> Option<usize> {
        let find =
            |wanted: &dyn Fn(char) -> bool| alphabet.iter().position(|&letter| wanted(letter));
        let letter = alphabet[index];
        match self {
            Self::Numeral if word.len == 1 && letter == '0' => {
                if word.least > 1 || !is_replay && word.planned > 1 {
                    return find(&|other| other != '0');
                }
                word.most = 1;
                Some(index)
            }
            Self::Free | Self::Numeral => Some(index),
            Self::Balanced(owed) => {
                let goal = if is_replay { word.most } else { word.planned };
                let room = goal.saturating_sub(word.len - 1 + owed.len() as u64);
                let partner = |opening| {
                    let pair = BRACKETS.iter().find(|pair| pair[0] == opening)?;
                    alphabet.contains(&pair[1]).then_some(pair[1])
                };
                let fits = |other| match partner(other) {
                    Some(_) => room >= 2,
                    None => room >= 1 && is_free(other),
                };
                let index = match owed.last() {
                    _ if fits(letter) => index,
                    Some(&closing) => find(&|other| other == closing)?,
                    None => find(&fits)?,
                };
                if owed.last() == Some(&alphabet[index]) {
                    owed.pop();
                }
                owed.extend(partner(alphabet[index]));
                word.least = word.least.max(word.len + owed.len() as u64);
                Some(index)
            }
        }
    }
}

fn is_free(letter: char) -> bool {
    !BRACKETS.as_flattened().contains(&letter)
}
