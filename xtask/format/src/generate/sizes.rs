//! Planning how large each size may be.
//!
//! All start at their least. They are then raised for as long as the estimate of the input keeps the
//! bounds, the sums, the rules on sizes and the limit on bytes. The [`Balance`] says which go first.

use super::estimate::{Estimate, Setting};
use crate::facts::Sized;
use crate::*;
use gridwalk_choices::Balance;
use std::cmp::Reverse;

const BALANCES: [Balance; 4] = [Balance::Even, Balance::ManyTests, Balance::Tall, Balance::Wide];

/// The sum that a statement must have, though the format does not say it.
#[derive(Default)]
pub struct Assumed {
    /// For each read, the most numbers or letters that it takes in one input. Empty for no limit.
    totals: Vec<f64>,
    /// A size whose sum is bounded because the bounds multiply past the limit on bytes.
    pub summed: Option<FieldId>,
}

impl Assumed {
    /// All the rounds of a loop with no bound share what one round may hold. If an input could still be
    /// too large, so do the items of the outermost lists and loops that hold sizes, and so on inward.
    pub fn of(format: &Format) -> Self {
        let sizes = &format.facts.sizes;
        let deepest = sizes.iter().map(|size| size.depth).max().unwrap_or(0);
        let unlimited = |single_below, rounds| {
            let room = Room { bytes: usize::MAX, rounds, ..Room::whole(Balance::Even) };
            Planner { format, setting: Setting { targets: &[], room, single_below }, totals: &[] }
        };
        let largest =
            |single_below| BALANCES.map(|balance| unlimited(single_below, 1).plan(balance));
        let fits = |single_below: &usize| {
            largest(*single_below).iter().all(|e| e.bytes <= MOST_BYTES as f64)
        };
        let single_below = (0..deepest).find(fits).unwrap_or(deepest);
        if single_below == 0 && !sizes.iter().any(|size| matches!(size.of, Sized::Rounds(_))) {
            return Self::default();
        }
        // However many tests there are, each has room to be as small as it may.
        let outer = (0..sizes.len()).filter(|&size| sizes[size].depth == 0).collect();
        let mut totals = unlimited(0, MANY_ROUNDS).raise(&[outer]).totals;
        for estimate in largest(single_below) {
            totals
                .iter_mut()
                .zip(estimate.totals)
                .for_each(|(most, total)| *most = total.max(*most));
        }
        let summed = sizes.iter().find_map(|size| match size.of {
            Sized::Field(field) if (1..=single_below).contains(&size.depth) => Some(field),
            _ => None,
        });
        Self { totals, summed }
    }
}

/// What the sizes of one input are planned within.
#[derive(Clone, Copy)]
pub struct Room {
    pub balance: Balance,
    /// How far a size may rise above its least, and how far the number of tests may.
    pub size: u64,
    pub tests: u64,
    pub bytes: usize,
    /// How often a loop with no bound may go round.
    pub rounds: u64,
}

impl Room {
    /// For a largest input.
    pub fn whole(balance: Balance) -> Self {
        let rounds = if balance == Balance::ManyRounds { MANY_ROUNDS } else { 1 };
        Self { balance, size: u64::MAX, tests: u64::MAX, bytes: MOST_BYTES, rounds }
    }
}

impl Format {
    /// The greatest value for each size.
    pub(super) fn plan_sizes(&self, room: Room) -> Vec<u64> {
        let setting = Setting { targets: &[], room, single_below: 0 };
        Planner { format: self, setting, totals: &self.assumed.totals }.plan(room.balance).sizes
    }
}

struct Planner<'a> {
    format: &'a Format,
    setting: Setting<'a>,
    totals: &'a [f64],
}

impl Planner<'_> {
    fn plan(&self, balance: Balance) -> Estimate {
        let sizes = &self.format.facts.sizes;
        let rank = |index: usize| {
            let (size, index) = (&sizes[index], index as isize);
            match balance {
                Balance::Even => (Reverse(size.group as isize), 0),
                Balance::Tall => (Reverse(size.group as isize), index),
                Balance::Wide => (Reverse(size.group as isize), -index),
                Balance::ManyTests | Balance::ManyRounds => (Reverse(-(size.depth as isize)), 0),
            }
        };
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| rank(index));
        self.raise(&Vec::from_iter(order.chunk_by(|&a, &b| rank(a) == rank(b)).map(Vec::from)))
    }

    fn estimate(&self, targets: &[u64]) -> Estimate {
        self.format.estimate(Setting { targets, ..self.setting })
    }

    /// Raises each group of sizes in turn. Those in one group rise together.
    fn raise(&self, groups: &[Vec<usize>]) -> Estimate {
        let mut targets = vec![0; self.format.facts.sizes.len()];
        let least = self.estimate(&targets);
        let most_bytes = self.setting.room.bytes as f64;
        let most_steps = most_bytes / MOST_BYTES as f64 * MOST_STEPS as f64 / 2.0;
        let fits = |targets: &[u64]| {
            let estimate = self.estimate(targets);
            estimate.is_within_bounds
                && estimate.bytes <= most_bytes
                && estimate.steps <= most_steps
                && estimate.totals.iter().zip(self.totals).all(|(total, most)| total <= most)
                // A rule that the least sizes break, such as `n >= 5`, is no ceiling.
                && estimate.rules.iter().zip(&least.rules).all(|(&holds, &held)| holds || !held)
        };
        // A size may be bounded by one that is raised after it, so there are further passes.
        for _ in 0..3 {
            let before = targets.clone();
            groups.iter().for_each(|group| raise_together(group.clone(), &mut targets, &fits));
            if targets == before {
                break;
            }
        }
        self.estimate(&targets)
    }
}

/// Like water in a tank: all rise to one level, those that can go no higher stop, and the rest go on.
fn raise_together(mut rising: Vec<usize>, targets: &mut Vec<u64>, fits: &impl Fn(&[u64]) -> bool) {
    let raised = |targets: &[u64], sizes: &[usize], level: u64| {
        let mut raised = targets.to_vec();
        sizes.iter().for_each(|&size| raised[size] = level.max(raised[size]));
        raised
    };
    while let Some(lowest) = rising.iter().map(|&size| targets[size]).min() {
        let level = highest(lowest, |level| fits(&raised(targets, &rising, level)));
        *targets = raised(targets, &rising, level);
        let count = rising.len();
        rising.retain(|&size| {
            targets[size].checked_add(1).is_some_and(|next| fits(&raised(targets, &[size], next)))
        });
        // Each could still rise alone, though not with the others, so the first takes what is left.
        if rising.len() == count {
            let first = [rising.remove(0)];
            let level = highest(targets[first[0]], |level| fits(&raised(targets, &first, level)));
            targets[first[0]] = level;
        }
    }
}

/// The highest level from `level` on that fits, if the lower ones do.
fn highest(mut level: u64, fits: impl Fn(u64) -> bool) -> u64 {
    let (mut step, mut is_growing) = (1_u64, true);
    while step > 0 {
        let next = level.checked_add(step).filter(|&next| fits(next));
        is_growing &= next.is_some();
        level = next.unwrap_or(level);
        step = if is_growing { step.checked_mul(2).unwrap_or(step) } else { step / 2 };
    }
    level
}
