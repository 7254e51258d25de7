//! Keeping the promise about one word.

use crate::syntax::Promise;
use gridwalk_choices::OpenList;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// Mends a word's letters as they are drawn, and moves the limits on its length to suit them.
pub enum Speller {
    Free,
    Numeral,
    /// A word of balanced brackets. This holds the closing brackets that must still come, the innermost last.
    Balanced(Vec<char>),
}

impl Speller {
    /// Returns `None` if no word of the lengths that `word` allows can keep the promise.
    pub fn new(promise: Option<Promise>, alphabet: &[char], word: &mut OpenList) -> Option<Self> {
        match promise {
            Some(Promise::Numeral) => Some(Self::Numeral),
            Some(Promise::Balanced) => {
                if !alphabet.iter().any(|&letter| is_free(letter)) {
                    word.least += word.least % 2;
                    word.most &= !1;
                    word.planned = word.least.max(word.planned & !1);
                }
                (word.least <= word.most).then_some(Self::Balanced(Vec::new()))
            }
            _ => Some(Self::Free),
        }
    }

    /// Mends the word's latest letter, which is at `index` in the alphabet, and returns the index of the letter to
    /// write. The word is taken to have its planned length, except in a replay, where its length is not known yet.
    pub fn mend(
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
