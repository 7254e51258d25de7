//! Checking a syntax tree against the samples, and learning from them what the tree does not say.

mod alphabets;
mod layout;

pub use alphabets::DoubtfulAlphabet;

use crate::parse::{Notes, Seen, Violation};
use crate::syntax::*;

/// Why a syntax tree cannot be used.
#[derive(Debug)]
pub enum Mismatch {
    /// These samples break the format. Each is given by its index.
    Samples(Vec<(usize, Violation)>),
    Alphabet(DoubtfulAlphabet),
    /// The format has more sizes than [`MOST_SIZES`](crate::MOST_SIZES).
    TooManySizes,
    /// No input keeps to the format, or even its smallest input is too large. The text says which.
    Impossible(Place, String),
}

impl SyntaxTree {
    /// Updates the tree with what only the samples can tell, and returns what they show. `reader` makes the tree
    /// that the samples are parsed by, which is either a copy of this one or a looser one.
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

    /// Parses the samples and returns what they show. For each sample that does not fit, it also returns its index
    /// and the violation.
    fn observe(&self, samples: &[&str]) -> (Seen, Vec<(usize, Violation)>) {
        let mut seen = Seen::nothing(self);
        let mut violations = Vec::new();
        for (index, text) in samples.iter().enumerate() {
            let notes = Notes { seen: Some(&mut seen), ..Notes::default() };
            violations.extend(self.parse(text, notes).err().map(|violation| (index, violation)));
        }
        (seen, violations)
    }

    /// Decides the kind of each field with no type. It is an integer if the samples allow that, or else a float, or
    /// else a word.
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

    /// Drops each exit from a counted loop, unless the samples fit only with that exit. A solution that leaves the
    /// loop once it has its answer will read the rest of that test as the next test. That is a mistake, so the
    /// format must not copy it.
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

    /// Keeps each doubtful exit that the samples show to mark the end of the input. The others, where the solution
    /// has only found its answer early, are dropped.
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
