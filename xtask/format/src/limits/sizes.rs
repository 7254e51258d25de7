//! Planning how large each size of an input is.
//!
//! Every size starts at its least value. Each is then raised for as long as propagation still finds the format
//! possible, and the input fits its [`Room`]. The [`Balance`] says which sizes are raised first.

use super::Limits;
use crate::constraints::{Domains, Rounds, at_least};
use crate::model::Sized;
use crate::syntax::FieldId;
use crate::{MANY_ROUNDS, MOST_BYTES, MOST_STEPS};
use gridwalk_choices::{Balance, Span};
use std::sync::{Arc, PoisonError};

pub const BALANCES: [Balance; 4] =
    [Balance::Even, Balance::ManyTests, Balance::Tall, Balance::Wide];

/// The sizes and values that are planned for an input, before anything is drawn.
#[derive(Default, PartialEq)]
pub struct Plan {
    /// The greatest value for each size.
    pub sizes: Vec<i128>,
    /// For each field that is read before a size and limits that size, the values that keep the planned size
    /// possible.
    pub spans: Vec<Option<Span>>,
    /// For each field, the value that it is aimed at. It is empty for an input that has no aim.
    pub values: Vec<Option<i128>>,
    /// The target that the input is aimed at, in a few words for a report.
    pub aim: Option<String>,
}

/// The limits within which the sizes of one input are planned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Room {
    pub balance: Balance,
    /// How far a size may be above its least value. `tests` is the same limit for the number of tests.
    pub size: u64,
    pub tests: u64,
    pub bytes: usize,
    /// The most rounds that a loop with no bound may have.
    pub rounds: u64,
    /// Whether each size is to be exactly as planned. Otherwise the planned size is only an upper limit.
    pub is_exact: bool,
}

/// Bounds on totals that the format does not state. They are assumed where its bounds multiply past the limit on bytes.
#[derive(Default)]
pub struct Assumed {
    /// For each field, the most numbers or letters that it may have in one input. It is empty if nothing is
    /// assumed.
    totals: Vec<f64>,
    /// The first size whose sum is assumed to be bounded, for the report to name.
    pub summed: Option<FieldId>,
}

impl Room {
    /// The room for a largest input, which is limited only by the format and by [`MOST_BYTES`].
    pub fn whole(balance: Balance) -> Self {
        let rounds = if balance == Balance::ManyRounds { MANY_ROUNDS } else { 1 };
        Self { balance, size: u64::MAX, tests: u64::MAX, bytes: MOST_BYTES, rounds, is_exact: true }
    }
}

pub(super) struct Planner<'l> {
    limits: &'l Limits,
    room: Room,
    /// How many outer levels of lists and loops count as having one item. See [`Limits::usage`].
    levels_counted_once: usize,
    pub rounds: Rounds,
    /// The domains before any size is raised.
    pub start: Domains,
}

impl Limits {
    pub fn plan(&self, room: Room) -> Arc<Plan> {
        let lock = || self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = lock().get(&room) {
            return plan.clone();
        }
        let raised = self.planner(room).raise_from_least();
        let spans = self.spans_before_sizes(&raised, room.is_exact);
        let plan = Arc::new(Plan { sizes: self.sizes_in(&raised), spans, ..Plan::default() });
        lock().insert(room, plan.clone());
        plan
    }

    /// For each field that is read before a size, the values that keep the planned size possible. With
    /// `where a + b == n`, for example, two long lists need a large `n`, and two short ones need a small `n`.
    pub(super) fn spans_before_sizes(
        &self,
        planned: &Domains,
        is_exact: bool,
    ) -> Vec<Option<Span>> {
        let (network, mut domains) = (&self.whole.network, self.root.clone());
        for &node in
            self.sizes.iter().flatten().filter(|&&node| network.may_have_value(planned, node))
        {
            let size = planned[node].low;
            domains
                .restrict(node, Span { low: if is_exact { size } else { i128::MIN }, high: size });
        }
        let mut spans = vec![None; self.model.tree.fields.len()];
        if network.propagate(&mut domains, Rounds::Any).is_err() {
            return spans;
        }
        for (&field, &node) in &self.whole.index.fields {
            let own = self.model.facts(field);
            let mut later = self
                .model
                .fields()
                .filter(|&other| other > field)
                .map(|other| self.model.facts(other));
            if own.size.is_none()
                && network.may_have_value(&domains, node)
                && domains[node] != self.root[node]
                && later.any(|later| later.size.is_some() && later.within.starts_with(&own.within))
            {
                spans[field.0] = Some(domains[node]);
            }
        }
        spans
    }

    pub(super) fn sizes_in(&self, domains: &Domains) -> Vec<i128> {
        let planned =
            |node| self.whole.network.may_have_value(domains, node).then(|| domains[node].low);
        self.sizes.iter().map(|node| node.and_then(planned).unwrap_or(i128::MAX)).collect()
    }

    /// Returns a planner that takes all the rounds of a loop to be alike, unless no valid input has such rounds.
    pub(super) fn planner(&self, room: Room) -> Planner<'_> {
        let mut start = self.root.clone();
        let rounds = match self.whole.network.propagate(&mut start, Rounds::Alike) {
            Ok(()) => Rounds::Alike,
            Err(_) => {
                start.clone_from(&self.root);
                Rounds::Any
            }
        };
        Planner { limits: self, room, levels_counted_once: 0, rounds, start }
    }

    /// Decides which totals to assume, where the format states none.
    ///
    /// All the rounds of a loop with no bound are assumed to hold no more together than one round may. If an input
    /// could still be too large, the same is assumed of the outermost lists and loops that hold sizes, and then of
    /// those further in, until it fits.
    pub(super) fn assume_sums(&self) -> Assumed {
        let sizes = &self.model.structure.sizes;
        let deepest = sizes.iter().map(|size| size.depth).max().unwrap_or(0);
        let has_rounds = sizes.iter().any(|size| matches!(size.of, Sized::Rounds(_)));
        if deepest == 0 && !has_rounds {
            return Assumed::default();
        }
        let unlimited = |balance| Room { bytes: usize::MAX, ..Room::whole(balance) };
        let largest = |levels_counted_once| {
            BALANCES.map(|balance| {
                let planner = Planner { levels_counted_once, ..self.planner(unlimited(balance)) };
                self.usage(&planner.raise_from_least(), levels_counted_once)
            })
        };
        let fits =
            |&levels: &usize| largest(levels).iter().all(|usage| usage.bytes <= MOST_BYTES as f64);
        let levels_counted_once = (0..deepest).find(fits).unwrap_or(deepest);
        if levels_counted_once == 0 && !has_rounds {
            return Assumed::default();
        }
        // The totals must also allow the greatest number of tests, if each of those is as small as it can be.
        let planner = self.planner(unlimited(Balance::ManyRounds));
        let mut many_small = planner.start.clone();
        planner.raise_together(
            &mut many_small,
            (0..sizes.len()).filter(|&size| sizes[size].depth == 0).collect(),
        );
        let mut totals = self.usage(&many_small, 0).totals;
        for usage in largest(levels_counted_once) {
            totals.iter_mut().zip(usage.totals).for_each(|(most, total)| *most = total.max(*most));
        }
        let summed = sizes.iter().find_map(|size| match size.of {
            Sized::Field(field) if (1..=levels_counted_once).contains(&size.depth) => Some(field),
            _ => None,
        });
        Assumed { totals, summed }
    }
}

impl Planner<'_> {
    pub fn raise_from_least(&self) -> Domains {
        let mut domains = self.start.clone();
        self.raise(&mut domains);
        domains
    }

    /// Raises each group of sizes in turn. Those in one group rise together.
    pub fn raise(&self, domains: &mut Domains) {
        let sizes = &self.limits.model.structure.sizes;
        let rank = |index: usize| {
            let (depth, index) = (sizes[index].depth as isize, index as isize);
            match self.room.balance {
                Balance::Even => (-depth, 0),
                Balance::Tall => (-depth, index),
                Balance::Wide => (-depth, -index),
                Balance::ManyTests | Balance::ManyRounds => (depth, 0),
            }
        };
        let mut order = Vec::from_iter(0..sizes.len());
        order.sort_by_key(|&index| rank(index));
        for group in order.chunk_by(|&a, &b| rank(a) == rank(b)) {
            self.raise_together(domains, group.into());
        }
    }

    /// Raises the sizes in `rising` to a common value, until one of them can go no higher. That size then stays
    /// where it is, and the others are raised further in the same way.
    pub fn raise_together(&self, domains: &mut Domains, mut rising: Vec<usize>) {
        rising.retain(|&size| self.level(domains, size).is_some());
        while !rising.is_empty() {
            self.raise_to_one_level(domains, &rising);
            let count = rising.len();
            rising.retain(|&size| {
                let next =
                    self.level(domains, size).filter(|&level| level < self.top(domains, size));
                next.is_some_and(|level| self.raised(domains, &[size], level + 1).is_some())
            });
            // Each size could still rise alone, but they cannot all rise together. So the first one takes the room
            // that is left.
            if rising.len() == count {
                self.raise_to_one_level(domains, &[rising.remove(0)]);
            }
        }
    }

    fn raise_to_one_level(&self, domains: &mut Domains, sizes: &[usize]) {
        let mut fitting =
            sizes.iter().filter_map(|&size| self.level(domains, size)).min().unwrap_or(0);
        let mut top = sizes.iter().map(|&size| self.top(domains, size)).max().unwrap_or(0);
        // This is a binary search. Usually every size can reach its greatest value, so that is tried first.
        let mut level = top;
        while fitting < top {
            match self.raised(domains, sizes, level) {
                Some(raised) => {
                    *domains = raised;
                    fitting = level;
                }
                None => top = level - 1,
            }
            level = top.saturating_sub_unsigned(top.abs_diff(fitting) / 2);
        }
    }

    /// The least value that a size can now have. It is `None` if the size is not planned, or is in a branch that is
    /// not reached.
    fn level(&self, domains: &Domains, size: usize) -> Option<i128> {
        let node = self.limits.sizes[size]?;
        self.limits.whole.network.may_have_value(domains, node).then(|| domains[node].low)
    }

    /// The greatest value that a size's bounds and the room allow.
    fn top(&self, domains: &Domains, size: usize) -> i128 {
        let (structure, Some(node)) = (&self.limits.model.structure, self.limits.sizes[size])
        else {
            return 0;
        };
        let rise = if structure.tests == Some(size) { self.room.tests } else { self.room.size };
        let top = domains[node].high.min(self.start[node].low.saturating_add(rise.into()));
        if let Sized::Rounds(_) = structure.sizes[size].of {
            top.min(self.room.rounds.into())
        } else {
            top
        }
    }

    /// The domains with each of the sizes raised to `level`, or to its greatest value if that is lower. It returns
    /// `None` if that is refuted, or does not fit the room.
    fn raised(&self, domains: &Domains, sizes: &[usize], level: i128) -> Option<Domains> {
        let (network, mut raised) = (&self.limits.whole.network, domains.clone());
        let nodes = sizes
            .iter()
            .filter_map(|&size| Some((self.limits.sizes[size]?, self.top(domains, size))));
        nodes.for_each(|(node, top)| raised.restrict(node, at_least(level.min(top))));
        network.propagate(&mut raised, self.rounds).ok()?;
        // Propagation may allow a high size only by concluding that the size's branch is never taken. That does not
        // count as raising it.
        let is_lost = |&node: &_| {
            let is_raised = domains[node].low > self.start[node].low
                || sizes.iter().any(|&size| self.limits.sizes[size] == Some(node));
            is_raised
                && network.may_have_value(domains, node)
                && !network.may_have_value(&raised, node)
        };
        (!self.limits.sizes.iter().flatten().any(is_lost) && self.fits(&raised)).then_some(raised)
    }

    pub fn fits(&self, domains: &Domains) -> bool {
        let (usage, most_bytes) =
            (self.limits.usage(domains, self.levels_counted_once), self.room.bytes as f64);
        let most_steps = most_bytes / MOST_BYTES as f64 * MOST_STEPS as f64 / 2.0;
        let mut totals = usage.totals.iter().zip(&self.limits.assumed.totals);
        usage.bytes <= most_bytes
            && usage.steps <= most_steps
            && totals.all(|(total, most)| total <= most)
    }
}
