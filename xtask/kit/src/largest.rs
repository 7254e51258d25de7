//! Making the largest input of any generator, within a bound on time and size.
//!
//! Nothing is known of a generator's code. Its bounds may multiply to billions. It may also draw
//! again until a value is valid, which never happens under a shape such as "all equal". So a run
//! that goes on too long is abandoned, and one with less shaping or smaller sizes is tried.

use crate::runner::or_fail;
use crate::Gen;
use gridwalk_choices::{ChoiceSequence, ChoiceSource, Parameters};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

pub const MOST_CHOICES: u64 = 20_000_000;
const MOST_BYTES: usize = 64 << 20;
/// The size of the small runs that find out which values can be shaped.
const TRIAL_SIZE: u64 = 12;
/// The sizes to try if the full size is too large. The first three suit an input whose length is
/// one size, the product of two, and the product of three.
const FALLBACK_SIZES: [u64; 4] = [1_000_000, 2000, 150, TRIAL_SIZE];

/// Which values follow the input's shape. The others are uniformly random, so that a generator that
/// draws again until a value is valid can leave its loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Shaping {
    All,
    /// Only the first few values of each list item.
    FirstDraws,
    Nothing,
}

/// The payload with which [`give_up`] unwinds.
struct GivenUp;

pub fn give_up() -> ! {
    panic::resume_unwind(Box::new(GivenUp))
}

struct BoundedText(Vec<u8>);

impl Write for BoundedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // While a run unwinds, dropping its `Io` still flushes. That must not start a second panic,
        // which would abort the process.
        if self.0.len() + bytes.len() > MOST_BYTES && !std::thread::panicking() {
            give_up();
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A run that finished.
struct Run {
    text: Vec<u8>,
    source: ChoiceSource,
    has_test_loop: bool,
}

struct LargestInput<'a> {
    generate: &'a dyn Fn(&mut Gen),
    parameters: &'a Parameters,
    is_recorded: bool,
    /// Whether the generator draws its tests in a plain loop, rather than as a list.
    has_test_loop: bool,
}

pub fn write(
    generate: &dyn Fn(&mut Gen),
    parameters: &Parameters,
    is_recorded: bool,
    mut output: impl Write,
) -> ChoiceSequence {
    let largest =
        LargestInput { generate, parameters, is_recorded, has_test_loop: false }.first_to_finish();
    let run = or_fail(largest.ok_or(
        "even a small input is too large; draw each count with `g.sized` or `g.list`, not `g.int`",
    ));
    or_fail(output.write_all(&run.text).and_then(|()| output.flush()));
    run.source.finish()
}

impl LargestInput<'_> {
    fn first_to_finish(mut self) -> Option<Run> {
        let uniform = self.attempt(Shaping::Nothing, TRIAL_SIZE, MOST_CHOICES)?;
        self.has_test_loop = uniform.has_test_loop;
        // If a shaped run takes far more choices than the uniform one, the generator is probably
        // stuck drawing again until a value is valid.
        let limit = MOST_CHOICES.min(8 * uniform.source.made() + 4096);
        let shaping = if self.attempt(Shaping::All, TRIAL_SIZE, limit).is_some() {
            Shaping::All
        } else if self.attempt(Shaping::FirstDraws, TRIAL_SIZE, limit).is_some() {
            Shaping::FirstDraws
        } else {
            Shaping::Nothing
        };
        let mut plans = vec![(shaping, u64::MAX)];
        if shaping == Shaping::All {
            // A loop that draws again may end in the small trial, and yet be endless at full size.
            plans.push((Shaping::FirstDraws, u64::MAX));
        }
        plans.extend(FALLBACK_SIZES.map(|size| (shaping, size)));
        for (shaping, size) in plans {
            if let Some(run) = self.attempt(shaping, size, MOST_CHOICES) {
                return Some(run);
            }
        }
        None
    }

    /// Runs the generator once. Returns `None` if it takes more than `limit` choices, or writes too
    /// much.
    fn attempt(&self, shaping: Shaping, size: u64, limit: u64) -> Option<Run> {
        let (mut text, mut has_test_loop) = (BoundedText(Vec::new()), false);
        let run = || {
            Gen::new(self.parameters, self.is_recorded, &mut text).finish(|g| {
                g.shaping = shaping;
                g.source.size = size.min(self.parameters.size());
                g.most_choices = limit;
                g.has_test_loop = self.has_test_loop;
                (self.generate)(g);
                has_test_loop = g.budget.has_seen_loop();
            })
        };
        match panic::catch_unwind(AssertUnwindSafe(run)) {
            Ok(source) => Some(Run { text: text.0, source, has_test_loop }),
            Err(cause) if cause.is::<GivenUp>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }
}
