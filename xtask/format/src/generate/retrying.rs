//! Trying a round again.
//!
//! A round that breaks a rule is undone and drawn again, and the fields that are blamed move away from the input's
//! shape. So a rule on each of many items costs a few more draws for each item, and the whole input need not be
//! drawn again.

use super::lists::WrittenList;
use super::shapes::{self, Shaper};
use super::text;
use super::writer::Writer;
use crate::model::{Model, Role};
use crate::syntax::*;
use crate::walk::{Fault, FaultKind};
use gridwalk_choices::{ChoiceSource, Style};

/// The most times that one round is tried.
const MOST_TRIES: u64 = 200;
/// In a large input, the values at fault get this many tries before any size is changed.
const TRIES_AT_FULL_SIZE: u64 = 100;
/// If a broken rule depends on something that comes from no field, then after this many tries every field is
/// blamed.
const BLIND_TRIES: u64 = 2;
/// For each step that is kept, this many more may be undone.
const WASTE_FOR_A_STEP: u64 = 6;

pub struct Retries {
    /// For each field, when it was last drawn.
    latest: Vec<Drawn>,
    /// The loop whose terminator is being written.
    pub ending: Option<RepeatId>,
    /// For each field, its number of rejections at the time that the terminator was scheduled. A field has the
    /// terminator's value unless it has been rejected since then.
    rejections_at_ending: Vec<u64>,
    wasted_steps: u64,
    spare_steps: u64,
}

#[derive(Clone, Copy, Default)]
struct Drawn {
    /// One more than the number of choices that had been made before the field was drawn. It is 0 if the field has
    /// not been drawn.
    when: u64,
    /// The field's position in the choice sequence.
    position: usize,
}

/// The state at the start of a round, and a record of the tries at that round so far.
pub struct Checkpoint {
    source: gridwalk_choices::Checkpoint,
    text: text::Mark,
    shaper: shapes::Mark,
    rules: usize,
    /// How many choices had been made when the present try began.
    made: u64,
    ending: Option<RepeatId>,
    steps: u64,
    tries: u64,
    /// The fields that this round has rejected, once for each time.
    rejected: Vec<FieldId>,
}

impl Retries {
    pub fn new(model: &Model, spare_steps: u64) -> Self {
        let fields = model.tree.fields.len();
        Self {
            latest: vec![Drawn::default(); fields],
            ending: None,
            rejections_at_ending: vec![0; fields],
            wasted_steps: 0,
            spare_steps,
        }
    }

    #[inline]
    pub fn note_drawn(&mut self, field: FieldId, source: &ChoiceSource) {
        self.latest[field.0] = Drawn { when: source.made() + 1, position: source.position() };
    }

    pub fn position_of(&self, field: FieldId) -> Option<usize> {
        let Drawn { when, position } = self.latest[field.0];
        (when > 0).then_some(position)
    }

    pub fn is_ending(&self) -> bool {
        self.ending.is_some()
    }

    pub fn set_ending(&mut self, ending: Option<RepeatId>, shaper: &Shaper) {
        self.ending = ending;
        if ending.is_some() {
            self.rejections_at_ending.copy_from_slice(shaper.rejections());
        }
    }

    /// The loop whose terminator this field is to be part of. It is `None` if no terminator is being written, or if
    /// the field's value in the terminator has been rejected.
    #[inline]
    pub fn ending_for(&self, field: FieldId, shaper: &Shaper) -> Option<RepeatId> {
        let ending = self.ending?;
        (shaper.rejections()[field.0] <= self.rejections_at_ending[field.0]).then_some(ending)
    }
}

impl Writer<'_> {
    pub(super) fn begin_round(&self, steps: u64) -> Checkpoint {
        Checkpoint {
            source: self.source.checkpoint(),
            text: self.text.mark(),
            shaper: self.shaper.mark(),
            rules: self.rules.mark(),
            made: self.source.made(),
            ending: self.retries.ending,
            steps,
            tries: 0,
            rejected: Vec::new(),
        }
    }

    /// Ends one try at a round. Returns true if the round has been undone, and is to be tried again.
    pub(super) fn end_round(
        &mut self,
        checkpoint: &mut Checkpoint,
        list: Option<&WrittenList>,
        result: Result<bool, &Fault>,
        steps: u64,
    ) -> bool {
        let (blamed, is_blind) = self.blamed(checkpoint, list, result);
        let wasted = self.retries.wasted_steps + (steps - checkpoint.steps);
        let is_affordable =
            wasted <= self.retries.spare_steps + WASTE_FOR_A_STEP * steps.saturating_sub(wasted);
        let may_try =
            (is_blind || !blamed.is_empty()) && checkpoint.tries < MOST_TRIES && is_affordable;
        // If no try at a round is valid, the loop's terminator is written in its place. In the last round, a broken
        // rule such as `where i < 5` most likely asks for the terminator, so it is written at once.
        let is_broken = matches!(result, Err(Fault { kind: FaultKind::Broken(_), .. }));
        let to_end = list.filter(|list| {
            let may_end = is_broken && list.has_terminator() && checkpoint.ending.is_none();
            may_end && (!may_try || is_blind && list.is_in_last_round())
        });
        if let Some(list) = to_end {
            checkpoint.ending = Some(list.id);
            self.retries.set_ending(checkpoint.ending, &self.shaper);
        } else if may_try {
            self.shaper.reject(&blamed);
            checkpoint.rejected.extend(blamed);
        } else {
            self.shaper.forgive(&checkpoint.rejected);
            return false;
        }
        checkpoint.tries += 1;
        checkpoint.steps = steps;
        self.retries.wasted_steps = wasted;
        self.go_back(checkpoint);
        true
    }

    /// Returns the fields of this round that are to blame, and whether the fault also depends on a variable that
    /// comes from no field, such as `seen` in `seen = true`. In that case the round is worth drawing again, since
    /// it may take other branches.
    fn blamed(
        &self,
        checkpoint: &Checkpoint,
        list: Option<&WrittenList>,
        result: Result<bool, &Fault>,
    ) -> (Vec<FieldId>, bool) {
        let structure = &self.model.structure;
        let (mut blamed, is_blind) = match (result, list) {
            (Err(Fault { kind: FaultKind::Broken(blame), .. }), _) => {
                let sources = blame.variables.iter().map(|variable| &structure.sources[variable.0]);
                let is_blind = sources.clone().any(|fields| fields.is_empty());
                (sources.flatten().chain(&blame.fields).copied().collect(), is_blind)
            }
            // A terminator came too early, or did not come when it was due.
            (Ok(is_last), Some(list)) if is_last != (checkpoint.ending == Some(list.id)) => {
                (structure.repeats[list.id.0].enders.clone(), false)
            }
            _ => return (Vec::new(), false),
        };
        // Unless some fields are blamed, a fixed shape would take the same branches again.
        if is_blind && checkpoint.tries >= BLIND_TRIES {
            blamed.extend(self.model.fields());
        }
        // A field that was drawn before this round can only be changed by trying an outer round again.
        blamed.retain(|field| self.retries.latest[field.0].when > checkpoint.made);
        let is_value = |field: &FieldId| {
            let facts = self.model.facts(*field);
            facts.role == Role::Value || facts.is_length
        };
        if matches!(self.source.style, Style::Largest(_))
            && checkpoint.tries < TRIES_AT_FULL_SIZE
            && blamed.iter().any(is_value)
        {
            blamed.retain(is_value);
        }
        blamed.sort_unstable();
        blamed.dedup();
        (blamed, is_blind)
    }

    fn go_back(&mut self, checkpoint: &mut Checkpoint) {
        self.source.go_back(&checkpoint.source);
        self.text.go_back(checkpoint.text);
        self.shaper.go_back(checkpoint.shaper);
        self.rules.go_back(checkpoint.rules);
        self.retries.ending = checkpoint.ending;
        for drawn in self.retries.latest.iter_mut().filter(|drawn| drawn.when > checkpoint.made) {
            *drawn = Drawn::default();
        }
        checkpoint.made = self.source.made();
    }
}
