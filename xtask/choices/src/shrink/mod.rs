//! Shrinks a failing input by editing the sequence of choices that generated it.
//!
//! An edit is kept if the generator turns it into a simpler choice sequence that still fails. Simpler means
//! shorter, or as long and lower at the first difference, so every run of edits comes to an end.
//! The one exception comes first: a long choice sequence's values may be made all alike.
//!
//! A format's choice sequence says which choices count its lists. In a generator's, they are found by replaying.
//!
//! ```
//! use gridwalk_choices::ChoiceSequence;
//! use gridwalk_choices::shrink::{Oracle, Result, shrink};
//!
//! /// Draws one number, and fails from 1000 on.
//! struct Threshold(u64);
//!
//! impl Oracle for Threshold {
//!     fn replay(&mut self, choices: &[u64]) -> Result<ChoiceSequence> {
//!         self.0 = choices.first().copied().unwrap_or(0);
//!         Ok(ChoiceSequence { choices: vec![self.0], ..ChoiceSequence::default() })
//!     }
//!
//!     fn still_fails(&mut self) -> Result<bool> {
//!         Ok(self.0 >= 1000)
//!     }
//! }
//!
//! let mut oracle = Threshold(0);
//! let failing = oracle.replay(&[123_456]).unwrap();
//! assert_eq!(shrink(failing, &mut oracle).unwrap().choices, [1000]);
//! ```

mod attempts;
mod branches;
mod columns;
mod counted;
mod counts;
mod cut;
mod lists;
mod lowering;
mod merging;
mod reordering;
mod trees;

use crate::ChoiceSequence;
use attempts::Shrinker;

/// A choice sequence that stays longer than this is shrunk in bulk only.
const LONG: usize = 2000;

/// Ends the shrinking at once, as when the time is up. The oracle knows why.
#[derive(Debug)]
pub struct Stopped;

/// What each step of shrinking returns.
pub type Result<T = ()> = std::result::Result<T, Stopped>;

/// A generator, and the test that its input fails.
pub trait Oracle {
    /// Runs the generator on these choices, and returns those that it really made. Each must be
    /// brought within the range of its draw, and zeros must follow the last.
    fn replay(&mut self, choices: &[u64]) -> Result<ChoiceSequence>;

    /// Whether the input of the last replay fails as the first one did. If it does, that input is
    /// the best so far.
    fn still_fails(&mut self) -> Result<bool>;
}

/// The simplest choice sequence that was found to fail as `failing` does.
pub fn shrink(failing: ChoiceSequence, oracle: &mut dyn Oracle) -> Result<ChoiceSequence> {
    let mut shrinker = Shrinker::new(failing, oracle);
    if shrinker.len() > LONG {
        shrinker.level_columns()?;
    }
    // Every attempt is dear in a large choice sequence, so a small gain does not earn another round.
    while shrinker.is_hurried() {
        let len = shrinker.len();
        shrinker.shrink_in_bulk()?;
        if shrinker.len() > len / 2 {
            break;
        }
    }
    if shrinker.len() > LONG {
        return Ok(shrinker.best);
    }
    shrinker.stop_hurrying();
    while shrinker.shrink_finely()? {}
    Ok(shrinker.best)
}

impl Shrinker<'_> {
    /// One round of the passes that suit a long choice sequence. It ends early if the choice sequence gets short.
    fn shrink_in_bulk(&mut self) -> Result {
        let passes = [
            Self::cut_counted_items,
            Self::cut_vertices,
            Self::cut_parallel_lists,
            Self::cut_and_clear,
            Self::cut_and_renumber,
            Self::rank_columns,
            Self::lower_together,
            Self::lower_each,
        ];
        passes.iter().try_for_each(|pass| if self.is_hurried() { pass(self) } else { Ok(()) })
    }

    /// One round of every pass, the cheap ones first. Returns whether it gained anything.
    fn shrink_finely(&mut self) -> Result<bool> {
        let passes = [
            Self::cut_counted_items,
            Self::cut_vertices,
            Self::cut_and_clear,
            Self::cut_parallel_lists,
            Self::join_lists,
            Self::merge_items,
            Self::cut_and_renumber,
            Self::rank_columns,
            Self::lower_each,
            Self::lower_together,
            Self::replace_by_descendants,
            Self::lower_by_search,
            Self::swap_items,
            Self::trade,
            Self::move_stretches,
        ];
        let before = self.best.choices.clone();
        for pass in passes {
            pass(self)?;
            // Only a shorter choice sequence starts the passes again. Otherwise one that gains a little each
            // time would keep a later one, which gains much, from ever running.
            if self.len() < before.len() {
                break;
            }
        }
        Ok(self.best.choices != before)
    }
}
