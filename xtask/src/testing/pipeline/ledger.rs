//! Remembering which inputs have been tried, so that none is run twice.
//!
//! Worker threads make inputs in parallel, and two of them may make the same input. If the faster worker got to
//! run it, the same seed would give a different search each time. So rounds *claim* their inputs in the order in
//! which the scheduler handed the rounds out.

use super::stages::Stage;
use std::collections::{BTreeSet, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Ledger {
    state: Mutex<State>,
    has_moved_on: Condvar,
}

#[derive(Default)]
struct State {
    fingerprints: HashSet<u64>,
    /// The place in the queue whose turn it is. `left_early` has the later places whose rounds have left the queue
    /// already.
    serving: u64,
    left_early: BTreeSet<u64>,
    /// How many rounds have been given a number. A round that finds only repeated inputs gets no number.
    rounds: u64,
    spent_stages: Vec<Stage>,
}

/// One round's place in the queue for claiming inputs.
pub struct Ticket<'a> {
    ledger: &'a Ledger,
    /// `None` once the round has left the queue. If it claims further inputs after that, it does not wait for
    /// other rounds.
    place: Option<u64>,
    round: Option<u64>,
}

#[derive(PartialEq)]
pub enum Claim {
    New,
    Repeat,
    /// An earlier round has found that this stage has run out of new inputs.
    StageIsSpent,
}

impl Ledger {
    /// Returns the ticket for a place in the queue. Every place from 0 on must be taken exactly once, or the
    /// later places would wait for ever.
    pub fn ticket(&self, place: u64) -> Ticket<'_> {
        Ticket { ledger: self, place: Some(place), round: None }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Ticket<'a> {
    /// Waits for this round's turn, and says whether the input with this fingerprint is new. If it is, the round
    /// gets its number, and the next round may go ahead.
    pub fn claim(&mut self, stage: Stage, fingerprint: u64) -> Claim {
        let mut state = self.wait_for_turn();
        if state.spent_stages.contains(&stage) && self.place.is_some() {
            return Claim::StageIsSpent;
        }
        if !state.fingerprints.insert(fingerprint) {
            return Claim::Repeat;
        }
        drop(state);
        self.take_number();
        Claim::New
    }

    /// Gives the round the next number, counting from 0, unless it has a number already. The round then leaves
    /// the queue, so later rounds no longer wait for it.
    pub fn take_number(&mut self) -> u64 {
        if let Some(round) = self.round {
            return round;
        }
        let mut state = self.wait_for_turn();
        let round = state.rounds;
        state.rounds += 1;
        drop(state);
        self.round = Some(round);
        self.leave_queue();
        round
    }

    /// Returns the round's number, or `None` if it has none because it has found no new input.
    pub fn number(&self) -> Option<u64> {
        self.round
    }

    pub fn declare_spent(&mut self, stage: Stage) {
        self.wait_for_turn().spent_stages.push(stage);
    }

    fn wait_for_turn(&self) -> MutexGuard<'a, State> {
        let is_early = |state: &mut State| self.place.is_some_and(|place| state.serving < place);
        let waited = self.ledger.has_moved_on.wait_while(self.ledger.lock(), is_early);
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn leave_queue(&mut self) {
        let Some(place) = self.place.take() else { return };
        let state = &mut *self.ledger.lock();
        state.left_early.insert(place);
        while state.left_early.remove(&state.serving) {
            state.serving += 1;
        }
        self.ledger.has_moved_on.notify_all();
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.leave_queue();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_round_that_was_dealt_first_gets_an_input_that_several_have_made() {
        let ledger = &Ledger::default();
        let fingerprints = [7, 7, 8, 7, 9, 8];
        let numbers = std::thread::scope(|scope| {
            let claim = |place: usize| {
                scope.spawn(move || {
                    let mut ticket = ledger.ticket(place as u64);
                    ticket.claim(Stage::Small, fingerprints[place]);
                    ticket.number()
                })
            };
            let last_first = Vec::from_iter((0..fingerprints.len()).rev().map(claim));
            Vec::from_iter(last_first.into_iter().rev().map(|thread| thread.join().unwrap()))
        });
        assert_eq!(numbers, [Some(0), None, Some(1), None, Some(2), None]);
    }
}
