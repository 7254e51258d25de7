//! Sharing the rounds of a search among its stages.
//!
//! Stages take turns, each for a fixed number of rounds, so the same seed gives the same search. If the search
//! has a time budget, a stage also *sits out*, or skips its turns, while it has used more than its share of the
//! time. More rounds then go to the stages whose rounds are quick.

use super::stages::Stage;
use std::time::Duration;

/// No large input is tried in the first this many rounds. If a bug shows on a small input, it is best to find it
/// on a small input.
const OPENING_ROUNDS: u64 = 32;
/// A stage may exceed its share of the time by this much before it has to skip turns.
const GRACE: Duration = Duration::from_millis(100);

/// A stage, the number of rounds that it gets in each turn, and the greatest percentage of the search's time that
/// it may use.
pub type Share = (Stage, u64, u32);

pub struct Scheduler {
    lanes: Vec<Lane>,
    /// The index in `lanes` of the stage whose turn it is. `had` is how many rounds that stage has had in this
    /// turn.
    current: usize,
    had: u64,
    dealt: u64,
    heeds_time: bool,
    /// Whether any stage has skipped a turn because of the time that it has used, which changes the order of the
    /// rounds.
    pub has_sat_out: bool,
}

struct Lane {
    share: Share,
    dealt: u64,
    used: Duration,
    /// How many of this stage's rounds are in progress.
    playing: u32,
}

/// A round's position: how many rounds were handed out before it, in the whole search and in its own stage.
#[derive(Clone, Copy)]
pub struct Turn {
    pub dealt: u64,
    pub in_stage: u64,
}

impl Scheduler {
    pub fn new(shares: &[Share], heeds_time: bool) -> Self {
        let lanes = shares
            .iter()
            .map(|&share| Lane { share, dealt: 0, used: Duration::ZERO, playing: 0 })
            .collect();
        Self { lanes, current: 0, had: 0, dealt: 0, heeds_time, has_sat_out: false }
    }

    /// Hands out the next round, or returns `None` if every stage has ended. `spec(stage, n)` must return the
    /// stage's input number `n`, or `None` if the stage has no more inputs.
    pub fn deal<T>(&mut self, spec: impl Fn(Stage, u64) -> Option<T>) -> Option<(Turn, T)> {
        let (total, mut passed) = (self.lanes.iter().map(|lane| lane.used).sum::<Duration>(), 0);
        let all_playing = self.lanes.iter().map(|lane| lane.playing).sum::<u32>();
        loop {
            self.current = self.current.checked_rem(self.lanes.len())?;
            // If every stage has skipped its turn, the next one has to play anyway.
            let may_wait = passed <= self.lanes.len();
            let Lane { share: (stage, rounds, percent), dealt, used, playing } =
                &mut self.lanes[self.current];
            let is_early = stage.is_large() && self.dealt < OPENING_ROUNDS;
            // A round's time is counted only when the round ends, which for a large input is seconds later. So a
            // stage of large inputs is also limited to its share of the rounds in progress.
            let is_crowding = stage.is_large() && *playing * 100 > all_playing * *percent;
            let sits_out =
                self.heeds_time && (is_crowding || *used > GRACE + total * *percent / 100);
            if self.had == *rounds || may_wait && (is_early || sits_out) {
                self.has_sat_out |= sits_out;
                (self.current, self.had, passed) = (self.current + 1, 0, passed + 1);
            } else if let Some(spec) = spec(*stage, *dealt) {
                let turn = Turn { dealt: self.dealt, in_stage: *dealt };
                (*dealt, self.dealt, self.had) = (*dealt + 1, self.dealt + 1, self.had + 1);
                *playing += 1;
                return Some((turn, spec));
            } else {
                self.lanes.remove(self.current);
                self.had = 0;
            }
        }
    }

    /// How much of its share a stage has left, in a search that may take the time `budget`. A stage that is played
    /// alone has all of the budget.
    pub fn time_left(&self, stage: Stage, budget: Duration) -> Duration {
        let Some(lane) = self.lanes.iter().find(|lane| lane.share.0 == stage) else {
            return Duration::ZERO;
        };
        let percent = if self.lanes.len() == 1 { 100 } else { lane.share.2 };
        GRACE.saturating_add(budget / 100 * percent).saturating_sub(lane.used)
    }

    pub fn has_dealt(&self) -> bool {
        self.dealt > 0
    }

    /// Ends a stage, which gets no more rounds. The other stages keep their order.
    pub fn end(&mut self, stage: Stage) {
        let Some(index) = self.lanes.iter().position(|lane| lane.share.0 == stage) else { return };
        self.lanes.remove(index);
        if index < self.current {
            self.current -= 1;
        } else if index == self.current {
            self.had = 0;
        }
    }

    /// Records that a round of this stage has finished, and how long it took.
    pub fn charge(&mut self, stage: Stage, time: Duration) {
        for lane in self.lanes.iter_mut().filter(|lane| lane.share.0 == stage) {
            (lane.used, lane.playing) = (lane.used + time, lane.playing - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHARES: &[Share] =
        &[(Stage::Stored, 9, 100), (Stage::Small, 2, 100), (Stage::Largest, 1, 20)];

    /// Plays some rounds, and returns one character for each: `s` for stored, `.` for small and `l` for largest.
    /// There are two stored cases, and a large round takes a second.
    fn play(shares: &[Share], heeds_time: bool, rounds: usize) -> (String, bool) {
        let mut scheduler = Scheduler::new(shares, heeds_time);
        let play = || {
            let (_, stage) = scheduler
                .deal(|stage, number| (stage != Stage::Stored || number < 2).then_some(stage))?;
            scheduler
                .charge(stage, Duration::from_millis(if stage.is_large() { 1000 } else { 100 }));
            Some(if stage == Stage::Small { '.' } else { stage.name().chars().next()? })
        };
        (std::iter::from_fn(play).take(rounds).collect(), scheduler.has_sat_out)
    }

    #[test]
    fn stages_take_turns_by_count_and_large_ones_wait_for_the_opening() {
        assert_eq!(play(SHARES, false, 39), (format!("ss{}l..l..l", ".".repeat(30)), false));
        assert_eq!(play(&SHARES[..1], false, 9).0, "ss");
        assert_eq!(play(&SHARES[2..], true, 3).0, "lll");
    }

    #[test]
    fn a_second_worker_stays_out_of_a_large_stage_while_the_first_is_in_it() {
        let mut scheduler = Scheduler::new(&SHARES[1..], true);
        let dealt = std::iter::from_fn(|| {
            let (_, stage) = scheduler.deal(|stage, _| Some(stage))?;
            if !stage.is_large() {
                scheduler.charge(stage, Duration::ZERO);
            }
            Some(stage)
        });
        assert_eq!(dealt.take(99).filter(|stage| stage.is_large()).count(), 1);
    }

    #[test]
    fn a_stage_has_what_it_has_not_used_of_its_share() {
        let mut scheduler = Scheduler::new(&[SHARES[2], SHARES[1]], true);
        scheduler.lanes[0].used = Duration::from_millis(1500);
        let left = |seconds| scheduler.time_left(Stage::Largest, Duration::from_secs(seconds));
        assert_eq!([left(10), left(5)], [Duration::from_millis(600), Duration::ZERO]);
    }

    #[test]
    fn against_the_clock_a_dear_stage_keeps_to_its_share() {
        let (rounds, has_sat_out) = play(SHARES, true, 1025);
        assert_eq!((rounds.matches('l').count(), has_sat_out), (26, true));
    }
}
