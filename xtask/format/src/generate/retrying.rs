//! Trying a round again.
//!
//! A round that breaks a rule is taken back and drawn again, with only the reads at fault changed. So a
//! rule on each of many items costs a few more draws for each, and not the whole input.

use super::lists::WrittenList;
use super::solving::{Attempt, Guess};
use super::text;
use super::writer::{Drawn, Tally, Writer};
use crate::fault::{Fault, FaultKind};
use crate::*;
use gridwalk_choices::Style;

/// How often one round is tried.
const MOST_TRIES: u64 = 200;
/// How many steps may be taken back, beside a few for each that is kept.
const SPARE_STEPS: u64 = 2_000_000;

pub struct Checkpoint {
    draw: gridwalk_choices::Checkpoint,
    made: u64,
    text: text::State,
    echo: usize,
    depth: usize,
    tallies: Vec<Tally>,
    ending: Option<RepeatId>,
    steps: u64,
    tries: u64,
    /// The reads whose count of tries this round has raised, once for each time.
    strayed: Vec<FieldId>,
    guess: Option<Guess>,
}

impl Writer<'_> {
    /// A choice sequence or a text is followed as it is.
    pub(super) fn may_go_back(&self) -> bool {
        self.draw.style != Style::Replay && self.script.len() == 0
    }

    pub(super) fn begin_round(&mut self, steps: u64) -> Option<Checkpoint> {
        let may_solve = self.draw.style == Style::Replay && self.format.facts.has_equalities;
        (self.may_go_back() || may_solve).then(|| Checkpoint {
            draw: self.draw.checkpoint(),
            made: self.draw.made(),
            text: self.text.state(),
            echo: self.echo.position(),
            depth: self.positions.len(),
            tallies: self.tallies.clone(),
            ending: self.ending,
            steps,
            tries: 0,
            strayed: Vec::new(),
            guess: None,
        })
    }

    /// Returns whether the round has been taken back, to be tried again.
    pub(super) fn end_round(
        &mut self,
        checkpoint: &mut Checkpoint,
        list: Option<&WrittenList>,
        result: Result<bool, &Fault>,
        steps: u64,
    ) -> bool {
        let (facts, mut miss, mut is_blind) = (&self.format.facts, None, false);
        let mut blamed: Vec<FieldId> = match (result, list) {
            (Err(Fault { kind: FaultKind::Broken(blame), .. }), _) => {
                miss = blame.miss;
                // A variable such as `seen = true` comes from no read, so none can be blamed. The round is
                // still worth drawing again, since it may then take other branches.
                is_blind =
                    blame.variables.iter().any(|variable| facts.sources[variable.0].is_empty());
                let sources =
                    blame.variables.iter().flat_map(|variable| &facts.sources[variable.0]);
                sources.chain(&blame.fields).copied().collect()
            }
            // A terminator came too early, or did not come when it was due.
            (Ok(is_last), Some(list))
                if is_last != (checkpoint.ending == Some(list.id)) && self.may_go_back() =>
            {
                facts.repeats[list.id.0].enders.clone()
            }
            _ => Vec::new(),
        };
        // A read from before this round is for a round further out to change.
        blamed.retain(|field| self.latest[field.0].when > checkpoint.made);
        let wasted = self.wasted_steps + (steps - checkpoint.steps);
        let is_affordable = wasted <= SPARE_STEPS + 8 * steps.saturating_sub(wasted);
        let may_try =
            (is_blind || !blamed.is_empty()) && checkpoint.tries < MOST_TRIES && is_affordable;
        blamed.sort_unstable();
        blamed.dedup();
        let is_integer =
            |field: &FieldId| matches!(self.format.tree[*field].kind, Kind::Integer(_));
        let unknowns =
            blamed.iter().copied().filter(is_integer).map(|field| (field, self.latest[field.0]));
        let attempt =
            Attempt { start: checkpoint.made, restart: self.draw.made(), tries: checkpoint.tries };
        // A round that cannot be mended is drawn as the list's terminator. In the last round, a rule such as
        // `where i < 5` most likely asks for just that, so no tries are spent first.
        let is_broken = matches!(result, Err(Fault { kind: FaultKind::Broken(_), .. }));
        let to_end = list.filter(|list| {
            let may_end = is_broken && list.has_terminator() && checkpoint.ending.is_none();
            may_end && (!may_try || is_blind && list.is_in_last_round())
        });
        if let Some(list) = to_end.filter(|_| self.may_go_back()) {
            self.solver.forget(checkpoint.made, self.draw.made());
            checkpoint.ending = Some(list.id);
            self.tries_at_ending.clone_from(&self.tries);
        } else if may_try && self.solver.guess(&mut checkpoint.guess, miss, unknowns, attempt) {
            self.draw.repeat_chances(&checkpoint.draw);
        } else {
            self.solver.forget(checkpoint.made, self.draw.made());
            if !may_try || !self.may_go_back() {
                checkpoint.strayed.iter().for_each(|field| self.tries[field.0] -= 1);
                return false;
            }
            blamed.iter().for_each(|field| self.tries[field.0] += 1);
            checkpoint.strayed.extend(blamed);
        }
        (checkpoint.tries, checkpoint.steps, self.wasted_steps) =
            (checkpoint.tries + 1, steps, wasted);
        self.draw.go_back(&mut checkpoint.draw);
        self.text.go_back(checkpoint.text);
        self.echo.go_back(checkpoint.echo);
        self.positions.truncate(checkpoint.depth);
        self.tallies.clone_from(&checkpoint.tallies);
        self.ending = checkpoint.ending;
        self.latest
            .iter_mut()
            .filter(|drawn| drawn.when > checkpoint.made)
            .for_each(|drawn| *drawn = Drawn::default());
        checkpoint.made = self.draw.made();
        true
    }
}
