//! Playing rounds on all cores until one fails.
//!
//! A round depends only on the seed and its number, and the failure reported is the one with the
//! lowest number. So the result is the same however many workers there are.

use super::rig::{Counterexample, Rig, Round, Subject};
use crate::console::Progress;
use crate::helpers::Draw;
use crate::interrupt::Interrupted;
use crate::text::count;
use crate::workers;
use anyhow::Result;
use itertools::Itertools;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Budget {
    pub rounds: u64,
    pub duration: Option<Duration>,
    pub max_size: u64,
    pub jobs: usize,
}

#[derive(Default)]
pub struct Tally {
    /// Up to and including the failure.
    pub rounds: u64,
    /// Those rounds that the brute force did not decline.
    pub runs: u64,
    pub elapsed: Duration,
    pub were_all_alike: bool,
    pub failure: Option<Counterexample>,
}

#[derive(Default)]
struct Share {
    rounds: u64,
    declined: Vec<u64>,
    /// Two at most, which is enough to tell that inputs vary.
    input_hashes: HashSet<u64>,
    failure: Option<(u64, Box<Counterexample>)>,
}

/// Sizes start at 1 and mostly stay small, where rounds are quick and most bugs already show.
/// One in eight is drawn evenly by length in bits, up to a peak that doubles every 50 rounds.
fn draw(seed: u64, round: u64, max_size: u64) -> Draw {
    let mut random = Pcg64::new(u128::from(seed) << 64 | u128::from(round), 0);
    let [_, seed, kind, bits, size] = [(); 5].map(|()| random.next_u64());
    let (least, most) = match kind % 8 {
        0 => {
            let least = 1 << (bits % (2 + round / 50).min(u64::from(max_size.ilog2()) + 1));
            (least, 2 * least)
        }
        _ => (1, (1 + round / 4).min(20)),
    };
    Draw { seed, size: (least + size % (most - least + 1)).min(max_size) }
}

pub fn run(subject: &Subject, seed: u64, budget: &Budget, progress: &Progress) -> Result<Tally> {
    let (started, next, end) = (Instant::now(), AtomicU64::new(0), AtomicU64::new(budget.rounds));
    let work = |share: &mut Share| -> Result<()> {
        let mut rig = Rig::new(subject)?;
        while budget.duration.is_none_or(|most| started.elapsed() < most) {
            let round = next.fetch_add(1, Relaxed);
            if round >= end.load(Relaxed) {
                break;
            }
            match rig.play(draw(seed, round, budget.max_size))? {
                Round::Declined => share.declined.push(round),
                Round::Passed { .. } if share.input_hashes.len() > 1 => {}
                Round::Passed { input_hash } => drop(share.input_hashes.insert(input_hash)),
                Round::Failed(failure) => {
                    end.fetch_min(round, Relaxed);
                    share.failure = Some((round, failure));
                }
            }
            share.rounds += 1;
            progress.update(|| rate(round + 1, started.elapsed()));
        }
        Ok(())
    };
    let mut shares = workers::spread(budget.jobs, || {
        let mut share = Share::default();
        match work(&mut share) {
            Err(error) if !error.is::<Interrupted>() => {
                end.store(0, Relaxed);
                Err(error)
            }
            _ => Ok(share),
        }
    })?;

    let failure =
        shares.iter_mut().filter_map(|share| share.failure.take()).min_by_key(|(round, _)| *round);
    let rounds = failure
        .as_ref()
        .map_or(shares.iter().map(|share| share.rounds).sum(), |(round, _)| round + 1);
    let declined =
        shares.iter().flat_map(|share| &share.declined).filter(|&&round| round < rounds).count();
    let runs = rounds - declined as u64;
    let were_all_alike = shares.iter().flat_map(|share| &share.input_hashes).all_equal();
    Ok(Tally {
        rounds,
        runs,
        elapsed: started.elapsed(),
        were_all_alike: were_all_alike && runs > 2 && failure.is_none(),
        failure: failure.map(|(_, failure)| *failure),
    })
}

pub fn rate(runs: u64, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    format!("{} in {seconds:.1} s, {:.0} a second", count(runs, "run"), runs as f64 / seconds)
}

#[cfg(test)]
mod tests {
    use super::draw;

    #[test]
    fn rounds_are_pinned() {
        let rounds =
            [(1, 0), (1, 5000), (u64::MAX, 77)].map(|(seed, round)| draw(seed, round, 1000));
        assert_eq!(
            rounds.map(|draw| (draw.seed, draw.size)),
            [(14553269645878219444, 1), (18070764393580120878, 8), (4856908233365513514, 11)]
        );
    }

    #[test]
    fn sizes_start_small_and_reach_the_greatest() {
        let largest =
            |rounds: std::ops::Range<u64>| rounds.map(|round| draw(9, round, 50_000).size).max();
        assert!(largest(0..10) <= Some(4));
        assert_eq!(largest(0..5000), Some(50_000));
    }
}
