//! Holding a syntax tree against the samples, and learning from them what it does not say.

mod alphabets;
mod layout;

pub use alphabets::DoubtfulAlphabet;

use crate::parse::{Notes, Seen, Violation};
use crate::syntax::*;

/// Why a syntax tree cannot be used.
#[derive(Debug)]
pub enum Mismatch {
    /// The samples with these indices break it.
    Samples(Vec<(usize, Violation)>),
    Alphabet(DoubtfulAlphabet),
    /// It has more than [`MOST_SIZES`](crate::MOST_SIZES).
    TooManySizes,
    /// No input keeps to it, or even its smallest passes a limit. The text says which.
    Impossible(Place, String),
}

impl SyntaxTree {
    /// Settles what only the samples can say, and returns what they show. `reader` gives the syntax tree that
    /// they are parsed by.
    pub(crate) fn learn_from(
        &mut self,
        samples: &[&str],
        reader: fn(&Self) -> Self,
    ) -> Result<Seen, Mismatch> {
        self.prune();
        self.note_terminators();
        self.note_separators();
        self.settle_kinds(samples);
        self.settle_exits_from_counted_loops(samples);
        self.settle_exits(samples);
        self.note_summed_lists();
        let (seen, violations) = reader(self).observe(samples);
        // A misspelled alphabet may be why the samples do not fit.
        let broken = Vec::from_iter(violations.iter().map(|&(index, _)| samples[index]));
        if let Some(alphabet) = self.doubtful_alphabet(&seen, &broken) {
            return Err(Mismatch::Alphabet(alphabet));
        }
        if !violations.is_empty() {
            return Err(Mismatch::Samples(violations));
        }
        self.lay_out(&seen);
        Ok(seen)
    }

    /// Also returns where each sample that does not fit breaks it, with that sample's index.
    fn observe(&self, samples: &[&str]) -> (Seen, Vec<(usize, Violation)>) {
        let mut seen = Seen::nothing(self);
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

    fn doubtful_exits(&self) -> Vec<(Place, Evidence)> {
        let mut doubtful = Vec::new();
        for_each_step(&self.body, &mut |step| {
            if let Action::Exit(Exit { doubt: Some(doubt), .. }) = step.action {
                doubtful.push((step.place.clone(), doubt));
            }
        });
        doubtful
    }

    /// A counted loop keeps its count, unless the samples show that it ends early. A solution that leaves one with
    /// its answer reads the rest of that test as the next one, which is a mistake worth finding.
    fn settle_exits_from_counted_loops(&mut self, samples: &[&str]) {
        let mut exits = self.doubtful_exits();
        exits.retain(|(_, evidence)| *evidence == Evidence::Needed);
        if exits.is_empty() {
            return;
        }
        let fits_without = |tree: &Self, exits: &[(Place, Evidence)]| {
            let mut without = tree.clone();
            exits.iter().for_each(|(place, _)| settle_exit(&mut without.body, place, false));
            without.observe(samples).1.is_empty()
        };
        let needs_none = fits_without(self, &exits);
        for exit in exits.chunks(1) {
            let is_needed = !needs_none && !fits_without(self, exit);
            settle_exit(&mut self.body, &exit[0].0, is_needed);
        }
        self.prune();
        self.note_terminators();
    }

    /// Keeps the doubtful exits that the samples show to be terminators, and drops the early answers.
    fn settle_exits(&mut self, samples: &[&str]) {
        let doubtful = self.doubtful_exits();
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
                    Evidence::Strong | Evidence::Needed => !without.observe(samples).1.is_empty(),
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
