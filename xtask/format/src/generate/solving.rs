//! Meeting a comparison that chance would hardly ever meet, such as `where a + b == n`.
//!
//! The round is drawn again just as before, but for one integer that the rule depends on. Moving that
//! shows how the comparison's miss follows it, and the next move goes to where the miss would be zero.
//! This is the secant method, and it solves any rule that is linear in that integer.

use super::writer::Drawn;
use crate::FieldId;
use crate::fault::Miss;

/// A solution sits at the very edge of an inequality, so chance gets this many tries at one first.
const TRIES_BY_CHANCE: u64 = 8;
const MOST_MOVES: u32 = 3;

#[derive(Default)]
pub struct Solver {
    /// A round may have several rules, and a value that meets one must stay while the next is solved.
    rulings: Vec<Ruling>,
}

/// The value for the integer that will be drawn after `made` choices.
struct Ruling {
    field: FieldId,
    made: u64,
    value: i128,
}

/// The integer that a round is being solved for, and how its last value missed.
#[derive(Clone, Copy)]
pub struct Guess {
    field: FieldId,
    value: i128,
    missed_by: i128,
    moves: u32,
}

/// An attempt at a round that has failed.
pub struct Attempt {
    /// How many choices had been made when it began, and when the next begins.
    pub start: u64,
    pub restart: u64,
    /// How many attempts came before it.
    pub tries: u64,
}

impl Solver {
    /// The value, if one is set, for an integer that is drawn after `made` choices.
    #[inline]
    pub fn ruling(&self, field: FieldId, made: u64) -> Option<i128> {
        let ruling =
            self.rulings.iter().rfind(|ruling| (ruling.field, ruling.made) == (field, made));
        ruling.map(|ruling| ruling.value)
    }

    /// Drops the values for the attempt that began after `start` choices and has now ended.
    pub fn forget(&mut self, start: u64, now: u64) {
        self.rulings.retain(|ruling| !(start..now).contains(&ruling.made));
    }

    /// Sets a value for one of the `unknowns` in the next attempt. Returns false if that is left to chance.
    pub fn guess(
        &mut self,
        last: &mut Option<Guess>,
        miss: Option<Miss>,
        unknowns: impl Iterator<Item = (FieldId, Drawn)>,
        attempt: Attempt,
    ) -> bool {
        let earlier = last.take();
        let Some(miss) = miss.filter(|miss| miss.is_equality || attempt.tries >= TRIES_BY_CHANCE)
        else {
            return false;
        };
        // The one that is read last comes first, since no other read's bounds depend on it.
        let mut unknowns = Vec::from_iter(unknowns);
        unknowns.sort_by_key(|(_, drawn)| std::cmp::Reverse(drawn.when));
        let earlier =
            earlier.filter(|earlier| unknowns.iter().any(|(field, _)| *field == earlier.field));
        let turn = attempt.tries as usize / 2 % unknowns.len().max(1);
        let unknown = match earlier {
            Some(earlier) => unknowns.iter().find(|(field, _)| *field == earlier.field),
            None => unknowns.get(turn),
        };
        let Some(&(field, Drawn { when, value, .. })) = unknown else { return false };
        let next = match earlier {
            Some(earlier) => earlier.next(value, miss.by),
            // A small step toward zero is the likeliest to stay within the bounds.
            None => Some(if value > 1 { value - 1 } else { value + 1 }),
        };
        let Some(next) = next else { return false };
        let moves = earlier.map_or(1, |earlier| earlier.moves + 1);
        *last = Some(Guess { field, value, missed_by: miss.by, moves });
        self.rulings.push(Ruling { field, made: when - 1, value: next });
        for ruling in self.rulings.iter_mut().filter(|ruling| ruling.made >= attempt.start) {
            ruling.made += attempt.restart - attempt.start;
        }
        true
    }
}

impl Guess {
    /// Where the line through this guess and the one after it meets zero.
    fn next(self, value: i128, missed_by: i128) -> Option<i128> {
        let (run, rise) = (value.checked_sub(self.value)?, missed_by.checked_sub(self.missed_by)?);
        if run == 0 {
            // The first step left the bounds, and was brought back.
            return (self.moves == 1).then_some(if value > 1 {
                value.checked_add(1)?
            } else {
                value - 1
            });
        }
        let step = missed_by.checked_mul(run)?.checked_div(rise)?;
        let step =
            if step == 0 { (missed_by.signum() * rise.signum()) * run.signum() } else { step };
        value.checked_sub(step).filter(|_| self.moves < MOST_MOVES)
    }
}
