//! Meeting the rules on how often a value occurs, such as `where count(&grid, 'S') == 1`.

use super::checks::ListChecks;
use super::progress::Progress;
use crate::model::Model;
use crate::syntax::*;
use gridwalk_choices::{Random, Span};
use std::collections::BTreeMap;

/// At most this many values get a quota. The counts of any others are met only by drawing again.
const MOST_QUOTAS: usize = 2_000_000;
/// If a value may not occur again, this many of the following values are tried in its place, and then random ones.
const NEARBY_TRIES: u32 = 8;
const MOST_TRIES: u32 = 100;

/// How often the values of one list, word or grid are still to occur. A letter's value is its index in the alphabet.
pub struct Quotas {
    field: FieldId,
    /// How many lists and loops are around the declaration.
    depth: usize,
    quotas: BTreeMap<i128, Quota>,
    /// How many cells are still to come, and the values that must be among them. This is `None` until the first
    /// cell is drawn.
    left: Option<(u64, Vec<i128>)>,
    has_required_values: bool,
}

struct Quota {
    least: u64,
    most: u64,
}

impl Quotas {
    pub fn new(
        model: &Model,
        checks: &ListChecks,
        declared: &Declared,
        depth: usize,
        state: &State,
    ) -> Option<Self> {
        if checks.on_counts.is_empty() {
            return None;
        }
        let [field] = declared.fields()[..] else { return None };
        let mut state = checks.own_state(state);
        let mut quotas = BTreeMap::new();
        let index_of = |value: i128| match &model.facts(field).alphabet[..] {
            [] => Some(value.saturating_add(model.tree[field].offset())),
            letters => letters
                .iter()
                .position(|&letter| value == u32::from(letter).into())
                .map(|at| at as i128),
        };
        for check in &checks.on_counts {
            let mut instances = 0;
            check.loops.for_each(&mut state, &mut |state| {
                if let Some(value) = state.integer(&check.value).and_then(index_of)
                    && let Some(wanted) = state.integer(&check.wanted)
                {
                    let quota = quotas.entry(value).or_insert(Quota { least: 0, most: u64::MAX });
                    quota.tighten(check.comparison, wanted.try_into().unwrap_or(0));
                }
                instances += 1;
                instances < MOST_QUOTAS
            });
        }
        let has_required_values = quotas.values().any(|quota| quota.most > 0);
        Some(Self { field, depth, quotas, left: None, has_required_values })
    }

    /// Whether some quota allows its value to occur. Otherwise the quotas only forbid values.
    pub fn has_required_values(&self) -> bool {
        self.has_required_values
    }

    /// Puts the values that must occur at random cells, and replaces those that may not occur again.
    pub fn fill(
        &mut self,
        field: FieldId,
        span: Span,
        mut value: i128,
        progress: &Progress,
        random: &mut Random,
    ) -> i128 {
        if field != self.field {
            return value;
        }
        let (cells, required) = self.left.get_or_insert_with(|| {
            let cells = progress.open[self.depth..]
                .iter()
                .fold(1_u64, |cells, item| cells.saturating_mul(item.len));
            let each = self
                .quotas
                .iter()
                .flat_map(|(&value, quota)| std::iter::repeat_n(value, quota.least as usize));
            (cells, each.take(cells.min(crate::MOST_BYTES as u64) as usize).collect())
        });
        *cells = cells.saturating_sub(1);
        let ticket = random.up_to(*cells) as usize;
        if ticket < required.len() {
            return required.swap_remove(ticket);
        }
        for tries in 0..MOST_TRIES {
            match self.quotas.get_mut(&value) {
                Some(quota) if quota.most > quota.least => {
                    quota.most -= 1;
                    break;
                }
                Some(_) if tries < NEARBY_TRIES => {
                    value = if value < span.high { value + 1 } else { span.low }
                }
                Some(_) => value = span.at(random.up_to(span.width())),
                None => break,
            }
        }
        value
    }
}

impl Quota {
    fn tighten(&mut self, comparison: Binary, wanted: u64) {
        let (least, most) = match comparison {
            Binary::Equal => (wanted, wanted),
            Binary::AtLeast => (wanted, u64::MAX),
            Binary::Greater => (wanted.saturating_add(1), u64::MAX),
            Binary::AtMost => (0, wanted),
            Binary::Less => (0, wanted.saturating_sub(1)),
            _ => return,
        };
        self.least = self.least.max(least);
        self.most = self.most.min(most);
    }
}
