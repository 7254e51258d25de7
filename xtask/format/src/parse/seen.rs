//! What the samples show, beyond what a format says.

use crate::syntax::{Gap, Place, SyntaxTree};
use crate::walk::GapOwner;
use gridwalk_choices::Span;
use std::collections::{BTreeSet, HashMap};

/// No more than this many different words are remembered for one field.
const FEW_WORDS: usize = 32;
/// A generated float has at most this many digits after its point.
pub const MOST_PLACES: u32 = 12;

/// What the samples show.
pub struct Seen {
    pub fields: Vec<SeenField>,
    /// The most items that each list or loop had.
    pub rounds: Vec<u64>,
    pub gaps: HashMap<GapOwner, Gap>,
    /// Of the exits that might not mark the end of the input, those at which a sample ends, and those that a sample
    /// goes on past.
    pub exits_at_end: BTreeSet<Place>,
    pub exits_passed: BTreeSet<Place>,
}

#[derive(Clone, Default)]
pub struct SeenField {
    /// An integer's values, or a word's lengths.
    pub span: Option<Span>,
    /// The fewest digits that an integer has, and whether any has a zero in front.
    pub fewest_digits: Option<usize>,
    pub has_leading_zeros: bool,
    pub floats: Option<(f64, f64)>,
    /// The most digits after a float's point.
    pub places: u32,
    pub letters: BTreeSet<char>,
    pub words: BTreeSet<Vec<char>>,
}

impl Seen {
    pub fn nothing(tree: &SyntaxTree) -> Self {
        Self {
            fields: vec![SeenField::default(); tree.fields.len()],
            rounds: vec![0; tree.repeats.len()],
            gaps: HashMap::new(),
            exits_at_end: BTreeSet::new(),
            exits_passed: BTreeSet::new(),
        }
    }

    /// Records the blanks before a token. Each of the `empty_lists` just before the token may have left an empty
    /// line, which is then not taken for a blank line of the layout.
    pub fn add_gap(&mut self, owner: GapOwner, blanks: &str, empty_lists: usize) {
        let line_ends = blanks.matches('\n').count().max(blanks.matches('\r').count());
        let gap = match line_ends {
            0 if blanks.is_empty() => Gap::Nothing,
            0 => Gap::Space,
            _ if line_ends > 1 + empty_lists => Gap::BlankLine,
            _ => Gap::Newline,
        };
        let known = self.gaps.entry(owner).or_insert(gap);
        // A blank line that is not always there is no part of the layout.
        if *known == Gap::BlankLine {
            *known = gap;
        }
    }
}

impl SeenField {
    pub fn add_integer(&mut self, number: i128, token: &str) {
        self.add_to_span(number);
        let digits = token.trim_start_matches(['-', '+']);
        self.fewest_digits = Some(self.fewest_digits.unwrap_or(usize::MAX).min(digits.len()));
        self.has_leading_zeros |= digits.len() > 1 && digits.starts_with('0');
    }

    fn add_to_span(&mut self, number: i128) {
        let span = self.span.get_or_insert(Span { low: number, high: number });
        *span = Span { low: span.low.min(number), high: span.high.max(number) };
    }

    pub fn add_float(&mut self, number: f64, token: &str) {
        let (least, greatest) = self.floats.unwrap_or((number, number));
        self.floats = Some((least.min(number), greatest.max(number)));
        let decimals = token.split_once('.').map_or("", |(_, decimals)| decimals);
        let places = decimals.bytes().take_while(u8::is_ascii_digit).count();
        self.places = self.places.max(MOST_PLACES.min(places as u32));
    }

    pub fn add_word(&mut self, letters: &[char]) {
        self.add_to_span(letters.len() as i128);
        self.letters.extend(letters);
        if self.words.len() < FEW_WORDS && letters.len() <= 100 {
            self.words.insert(letters.into());
        }
    }
}
