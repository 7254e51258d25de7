//! Making the largest input of any generator, within a bound on time and size.
//!
//! A generator is opaque: its bounds may multiply to billions, and it may draw again until a value
//! is valid, which a shape such as "all equal" never grants. So a run that goes on too long is given
//! up, and a more modest one is tried.

use crate::runner::or_fail;
use crate::Gen;
use gridwalk_choices::{ChoiceSequence, ChoiceSource, Parameters};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

pub const MOST_CHOICES: u64 = 20_000_000;
const MOST_BYTES: usize = 64 << 20;
/// The size of the small runs that find out which values can be shaped.
const TRIAL_SIZE: u64 = 12;
/// The sizes to fall back on. They suit one, two and three sizes that multiply.
const MODEST_SIZES: [u64; 4] = [1_000_000, 2000, 150, TRIAL_SIZE];

/// Which values take the input's shape. The others are uniform, which lets out a generator that draws
/// again until a value is valid.
#[derive(Clone, Copy, PartialEq)]
pub enum Shaping {
    All,
    /// The first few of each list item.
    FirstDraws,
    Nothing,
}

struct GivenUp;

pub fn give_up() -> ! {
    panic::resume_unwind(Box::new(GivenUp))
}

struct BoundedText(Vec<u8>);

impl Write for BoundedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A run that is being given up still flushes, and must not unwind a second time.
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
    draw: ChoiceSource,
    has_loop: bool,
}

struct Largest<'a> {
    generate: &'a dyn Fn(&mut Gen),
    parameters: &'a Parameters,
    is_recorded: bool,
    /// Whether the generator draws its tests in a plain loop, rather than as a list.
    has_loop: bool,
}

pub fn write(
    generate: &dyn Fn(&mut Gen),
    parameters: &Parameters,
    is_recorded: bool,
    mut output: impl Write,
) -> ChoiceSequence {
    let largest = Largest { generate, parameters, is_recorded, has_loop: false }.first_to_finish();
    let run = or_fail(largest.ok_or(
        "even a small input is too large; draw each count with `g.sized` or `g.list`, not `g.int`",
    ));
    or_fail(output.write_all(&run.text).and_then(|()| output.flush()));
    run.draw.finish()
}

impl Largest<'_> {
    fn first_to_finish(mut self) -> Option<Run> {
        let uniform = self.attempt(Shaping::Nothing, TRIAL_SIZE, MOST_CHOICES)?;
        self.has_loop = uniform.has_loop;
        // Shaped values that take far more choices than uniform ones are being drawn again and again.
        let limit = MOST_CHOICES.min(8 * uniform.draw.made() + 4096);
        let shaping = [Shaping::All, Shaping::FirstDraws]
            .into_iter()
            .find(|&shaping| self.attempt(shaping, TRIAL_SIZE, limit).is_some())
            .unwrap_or(Shaping::Nothing);
        // Such a loop may end in the small trial, and still be endless among many values.
        let looser = (shaping == Shaping::All).then_some(Shaping::FirstDraws);
        let at_full_size = [shaping].into_iter().chain(looser).map(|shaping| (shaping, u64::MAX));
        let mut plans = at_full_size.chain(MODEST_SIZES.map(|size| (shaping, size)));
        plans.find_map(|(shaping, size)| self.attempt(shaping, size, MOST_CHOICES))
    }

    fn attempt(&self, shaping: Shaping, size: u64, limit: u64) -> Option<Run> {
        let (mut text, mut has_loop) = (BoundedText(Vec::new()), false);
        let run = || {
            Gen::new(self.parameters, self.is_recorded, &mut text).finish(|g| {
                (g.shaping, g.draw.size, g.most_choices) =
                    (shaping, size.min(self.parameters.size()), limit);
                g.has_loop = self.has_loop;
                (self.generate)(g);
                has_loop = g.budget.has_seen_loop();
            })
        };
        match panic::catch_unwind(AssertUnwindSafe(run)) {
            Ok(draw) => Some(Run { text: text.0, draw, has_loop }),
            Err(cause) if cause.is::<GivenUp>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }
}
