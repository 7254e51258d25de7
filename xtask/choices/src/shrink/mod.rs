//! Shrinks a failing input by editing the sequence of choices that generated it.
//!
//! An edit is kept if replaying it gives a simpler choice sequence that still fails. Simpler means shorter, or
//! equally long and lower at the first difference. That order guarantees that shrinking ends. There is one
//! exception, at the very start: the values in a long choice sequence may be made all equal, even if that raises
//! some of them.
//!
//! A choice sequence from a format records which choices decide the lengths of its lists. In a choice sequence
//! from a generator, the shrinker finds those choices by replaying edited copies.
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

/// If a choice sequence is still longer than this after the quick passes of `shrink_in_bulk`, the slower passes
/// are not run.
const LONG: usize = 2000;

/// The error with which an `Oracle` ends the shrinking at once, as when the time is up. The `Oracle` keeps the
/// reason itself.
#[derive(Debug)]
pub struct Stopped;

/// What each step of shrinking returns.
pub type Result<T = ()> = std::result::Result<T, Stopped>;

/// What the shrinker needs from its caller: a way to make an input from choices, and a way to see whether that
/// input fails.
pub trait Oracle {
    /// Runs the generator on these choices, and returns the choices that it really made. The generator must clamp
    /// each choice to the range that it draws from, and must use zeros once the given choices run out.
    fn replay(&mut self, choices: &[u64]) -> Result<ChoiceSequence>;

    /// Whether the input of the last replay fails in the same way as the original input. If so, the shrinker
    /// adopts that input as the best so far.
    fn still_fails(&mut self) -> Result<bool>;
}

/// Shrinks `failing`, and returns the simplest choice sequence that was found to fail in the same way.
pub fn shrink(failing: ChoiceSequence, oracle: &mut dyn Oracle) -> Result<ChoiceSequence> {
    let mut shrinker = Shrinker::new(failing, oracle);
    if shrinker.len() > LONG {
        shrinker.level_columns()?;
    }
    // Every attempt is expensive in a long choice sequence, so these passes are repeated only while they halve
    // its length.
    while shrinker.is_in_coarse_phase() {
        let len = shrinker.len();
        shrinker.shrink_in_bulk()?;
        if shrinker.len() > len / 2 {
            break;
        }
    }
    if shrinker.len() > LONG {
        return Ok(shrinker.best);
    }
    shrinker.end_coarse_phase();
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
        passes
            .iter()
            .try_for_each(|pass| if self.is_in_coarse_phase() { pass(self) } else { Ok(()) })
    }

    /// Runs the passes in order, with the cheap ones first, until one shortens the choice sequence. Returns
    /// whether the choice sequence changed.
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
            Self::try_small_values,
            Self::swap_items,
            Self::redistribute,
            Self::move_stretches,
        ];
        let before = self.best.choices.clone();
        for pass in passes {
            pass(self)?;
            // Start again from the first pass only if the choice sequence got shorter. Otherwise an early pass
            // that lowers a value a little each time would keep a later pass, which may gain much more, from ever
            // running.
            if self.len() < before.len() {
                break;
            }
        }
        Ok(self.best.choices != before)
    }
}
