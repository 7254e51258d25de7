//! The stage `screening` runs many mixes of shapes at a reduced size. This module chooses which of those mixes
//! are run again at full size.

use super::spec::InputSpec;
use gridwalk_choices::{Mix, Parameters, Shape};
use std::time::Duration;

/// The CPU time of a run varies by about this much by chance, so a smaller difference is ignored.
const NOISE: Duration = Duration::from_millis(3);
/// One in this many mixes is run at full size, whatever its time. The number must not be a multiple of 3: every
/// third mix is a variation of the slowest mix, and only those variations would then be chosen.
const CHOSEN_ONE_IN: u64 = 25;

#[derive(Default)]
pub struct Screening {
    slowest: Option<(Duration, Mix)>,
}

impl Screening {
    pub fn slowest(&self) -> Option<Mix> {
        self.slowest.map(|(_, mix)| mix)
    }

    /// Records the time of a run at reduced size. Returns the spec of the same mix at full size if the run was
    /// clearly the slowest so far. A few other mixes are chosen too, since large inputs can expose other failures
    /// than slowness.
    pub fn follow_up(&mut self, spec: &InputSpec, cpu: Duration, number: u64) -> Option<InputSpec> {
        let &Parameters::Mixed(mix @ Mix { is_reduced: true, .. }) = spec.parameters()? else {
            return None;
        };
        let before = self.slowest.map_or(Duration::ZERO, |(cpu, _)| cpu);
        if cpu > before {
            self.slowest = Some((cpu, mix));
        }
        let is_chosen = cpu > NOISE + before * 5 / 4 || number % CHOSEN_ONE_IN == CHOSEN_ONE_IN - 1;
        // At full size this mix would be an input of the stage `largest`, which tries it anyway.
        let is_largest_input =
            mix.variation == 0 && mix.plain.is_some_and(|shape| Shape::ALL.contains(shape));
        let at_full_size = Parameters::Mixed(Mix { is_reduced: false, ..mix });
        (is_chosen && !is_largest_input).then(|| spec.with_parameters(at_full_size))
    }
}
