//! Holding a syntax tree against the samples, and learning from them what it does not say.

use crate::facts::Facts;
use crate::generate::Assumed;
use crate::parse::Notes;
use crate::side::GapOwner;
use crate::*;
use gridwalk_choices::Span;
use std::collections::{BTreeSet, HashMap};

/// A read with more different words than this is not taken to hold one of a few.
const FEW_WORDS: usize = 32;
/// No more decimals than these are written.
pub const MOST_PLACES: u32 = 12;

/// Why a syntax tree cannot be used.
#[derive(Debug)]
pub enum Mismatch {
    /// The samples with these indices break it.
    Samples(Vec<(usize, Violation)>),
    Alphabet(DoubtfulAlphabet),
    /// It has more than [`MOST_SIZES`].
    TooManySizes,
    /// Even its smallest input passes the limit on bytes or on steps.
    TooLarge(NoInput),
}

/// What the samples show.
#[derive(Default)]
pub struct Seen {
    pub fields: Vec<SeenField>,
    /// The most items that each list or loop had.
    pub rounds: Vec<u64>,
    gaps: HashMap<GapOwner, Gap>,
    /// The doubtful exits at which a sample ends, and those past which one goes on.
    pub exits_at_end: BTreeSet<Place>,
    pub exits_passed: BTreeSet<Place>,
}

#[derive(Clone, Default)]
pub struct SeenField {
    /// An integer's values, or a word's lengths.
    pub span: Option<Span>,
    pub floats: Option<(f64, f64)>,
    /// The most digits after a float's point.
    pub places: u32,
    pub letters: BTreeSet<char>,
    pub words: BTreeSet<Vec<char>>,
}

impl Seen {
    pub fn add_gap(&mut self, owner: GapOwner, blanks: &str) {
        self.gaps.entry(owner).or_insert_with(|| match blanks {
            "" => Gap::Nothing,
            _ if blanks.contains(['\n', '\r']) => Gap::Newline,
            _ => Gap::Space,
        });
    }
}

impl SeenField {
    pub fn add_integer(&mut self, number: i128) {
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
        self.add_integer(letters.len() as i128);
        self.letters.extend(letters);
        if self.words.len() < FEW_WORDS && letters.len() <= 100 {
            self.words.insert(letters.into());
        }
    }
}

impl SyntaxTree {
    /// Makes a format of it, if every sample fits.
    pub fn infer(self, samples: &[&str]) -> Result<Format, Mismatch> {
        self.infer_by(Self::clone, samples)
    }

    /// The same for a syntax tree that is narrower than the samples, which may break its bounds and rules.
    pub fn infer_loosely(self, samples: &[&str]) -> Result<Format, Mismatch> {
        self.infer_by(Self::loosened, samples)
    }

    /// `reader` gives the syntax tree that the samples are parsed by.
    fn infer_by(mut self, reader: fn(&Self) -> Self, samples: &[&str]) -> Result<Format, Mismatch> {
        self.prune();
        self.note_terminators();
        self.settle_kinds(samples);
        self.settle_exits(samples);
        let (seen, violations) = reader(&self).observe(samples);
        // A misspelled alphabet may be why the samples do not fit.
        let broken = Vec::from_iter(violations.iter().map(|&(index, _)| samples[index]));
        if let Some(alphabet) = self.doubtful_alphabet(&seen, &broken) {
            return Err(Mismatch::Alphabet(alphabet));
        }
        if !violations.is_empty() {
            return Err(Mismatch::Samples(violations));
        }
        for (&owner, &gap) in &seen.gaps {
            *match owner {
                GapOwner::Field(field) => &mut self[field].gap,
                GapOwner::Opening(repeat) => &mut self[repeat].opening,
                GapOwner::Between(repeat) => &mut self[repeat].between,
            } = gap;
        }
        let facts = Facts::of(&self, &seen);
        if facts.sizes.len() > MOST_SIZES {
            return Err(Mismatch::TooManySizes);
        }
        let mut format = Format {
            tree: self,
            seen,
            facts,
            assumed: Assumed::default(),
            is_cancelled: Box::new(|| false),
        };
        format.assumed = Assumed::of(&format);
        // A sample is proof enough that an input can be made within the limits.
        match samples.is_empty().then(|| format.least_overrun()).flatten() {
            Some(overrun) => Err(Mismatch::TooLarge(overrun)),
            None => Ok(format),
        }
    }

    /// Also returns where each sample that does not fit breaks it, with that sample's index.
    fn observe(&self, samples: &[&str]) -> (Seen, Vec<(usize, Violation)>) {
        let fields = vec![SeenField::default(); self.fields.len()];
        let mut seen = Seen { fields, rounds: vec![0; self.repeats.len()], ..Seen::default() };
        let mut violations = Vec::new();
        for (index, text) in samples.iter().enumerate() {
            let notes = Notes { seen: Some(&mut seen), ..Notes::default() };
            violations.extend(self.parse(text, notes).err().map(|violation| (index, violation)));
        }
        (seen, violations)
    }

    /// A read with no type is an integer, unless a sample has a float there, or else a word.
    fn settle_kinds(&mut self, samples: &[&str]) {
        let is_untyped = |field: &Field| {
            field.kind == Kind::Integer(IntegerType::UNTYPED) && field.bounds == Bounds::default()
        };
        let untyped: Vec<bool> = self.fields.iter().map(is_untyped).collect();
        while untyped.contains(&true)
            && let [(_, Violation { malformed: Some(field), .. }), ..] = self.observe(samples).1[..]
            && untyped[field.0]
        {
            self[field].kind =
                if self[field].kind == Kind::Float { Kind::Word(None) } else { Kind::Float };
        }
    }

    /// Keeps the doubtful exits that the samples show to be terminators, and drops the early answers.
    fn settle_exits(&mut self, samples: &[&str]) {
        let mut doubtful = Vec::new();
        for_each_step(&self.body, &mut |step| {
            if let Action::Exit(Exit { doubt: Some(doubt), .. }) = step.action {
                doubtful.push((step.place.clone(), doubt));
            }
        });
        if doubtful.is_empty() {
            return;
        }
        let (seen, violations) = self.observe(samples);
        if !violations.is_empty() {
            return;
        }
        for (place, doubt) in doubtful {
            let mut without = self.clone();
            settle_exit(&mut without.body, &place, false);
            let is_terminator = !seen.exits_passed.contains(&place)
                && match doubt {
                    Evidence::Slight => true,
                    Evidence::Some => seen.exits_at_end.contains(&place),
                    Evidence::Strong => !without.observe(samples).1.is_empty(),
                };
            settle_exit(&mut self.body, &place, is_terminator);
        }
        self.prune();
        self.note_terminators();
    }
}

fn settle_exit(steps: &mut Vec<Step>, place: &Place, is_kept: bool) {
    steps.retain_mut(|step| {
        match &mut step.action {
            Action::Exit(exit) if step.place == *place => {
                return exit.doubt.take().is_none() || is_kept;
            }
            Action::If { then, otherwise, .. } => {
                settle_exit(then, place, is_kept);
                settle_exit(otherwise, place, is_kept);
            }
            Action::Loop { body, .. } => settle_exit(body, place, is_kept),
            _ => {}
        }
        true
    });
}
