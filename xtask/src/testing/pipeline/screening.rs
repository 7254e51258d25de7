//! Choosing which of screening's reduced inputs are run again at full size.

use super::spec::InputSpec;
use gridwalk_choices::{Mix, Parameters, Shape};
use std::time::Duration;

/// By how much the CPU time of one run varies anyway.
const NOISE: Duration = Duration::from_millis(3);
/// One in this many mixes is run at full size, whatever its time. It must not be a multiple of 3: every
/// third mix varies the slowest one, and only such mixes would be chosen.
const CHOSEN_ONE_IN: u64 = 25;

#[derive(Default)]
pub struct Screening {
    slowest: Option<(Duration, Mix)>,
}

impl Screening {
    pub fn slowest(&self) -> Option<Mix> {
        self.slowest.map(|(_, mix)| mix)
    }

    /// The same mix at full size, if it is much the slowest so far. Some others go too, since not every
    /// failure is one of time.
    pub fn follow_up(&mut self, spec: &InputSpec, cpu: Duration, number: u64) -> Option<InputSpec> {
        let &Parameters::Mixed(mix @ Mix { is_reduced: true, .. }) = spec.parameters()? else {
            return None;
        };
        let before = self.slowest.map_or(Duration::ZERO, |(cpu, _)| cpu);
        if cpu > before {
            self.slowest = Some((cpu, mix));
        }
        let is_chosen = cpu > NOISE + before * 5 / 4 || number % CHOSEN_ONE_IN == CHOSEN_ONE_IN - 1;
        // At full size, that is another stage's input.
        let is_largest_input =
            mix.variation == 0 && mix.plain.is_some_and(|shape| Shape::ALL.contains(shape));
        let at_full_size = Parameters::Mixed(Mix { is_reduced: false, ..mix });
        (is_chosen && !is_largest_input).then(|| spec.with_parameters(at_full_size))
    }
}
