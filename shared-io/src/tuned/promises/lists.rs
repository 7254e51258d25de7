//! Promises about the order and the repeats in a list.

use super::numbering::Numbering;
use super::violation::{violation, Checked};
use crate::tuned::integer::Integer;
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeInclusive;

/// No value is less than the one before it.
pub fn sorted<T: Copy + PartialOrd + Display>(values: impl Iterator<Item = T>) -> Checked {
    in_order(values, "at least", T::le)
}

/// Every value is greater than the one before it.
pub fn increasing<T: Copy + PartialOrd + Display>(values: impl Iterator<Item = T>) -> Checked {
    in_order(values, "more than", T::lt)
}

/// Every value is less than the one before it.
pub fn decreasing<T: Copy + PartialOrd + Display>(values: impl Iterator<Item = T>) -> Checked {
    in_order(values, "less than", T::gt)
}

#[inline(always)]
fn in_order<T: Copy + Display>(
    values: impl Iterator<Item = T>,
    relation: &str,
    may_precede: impl Fn(&T, &T) -> bool,
) -> Checked {
    let mut last = None;
    for (index, value) in values.enumerate() {
        if let Some(before) = last.filter(|before| !may_precede(before, &value)) {
            let message = format!("expected {relation} the {before} before it, found {value}");
            return violation(index, message);
        }
        last = Some(value);
    }
    Ok(())
}

/// No value comes twice.
pub fn distinct<T: Copy + Eq + Hash + Display>(
    values: impl ExactSizeIterator<Item = T>,
) -> Checked {
    // An input may have very many pairs, so a pair is checked without allocating a set.
    let is_pair = values.len() == 2;
    let (mut seen, mut last) = (set_with_capacity(if is_pair { 0 } else { values.len() }), None);
    for (index, value) in values.enumerate() {
        let is_new = if is_pair { last != Some(value) } else { seen.insert(value) };
        last = Some(value);
        if !is_new {
            return violation(index, format!("expected distinct values, found {value} again"));
        }
    }
    Ok(())
}

/// No point or word comes twice.
pub fn distinct_items<T: Eq + Hash>(items: impl Iterator<Item = T>) -> Checked {
    let mut seen = HashMap::new();
    for (index, item) in items.enumerate() {
        if let Some(first) = seen.insert(item, index + 1) {
            return violation(index, format!("expected distinct items, found item {first} again"));
        }
    }
    Ok(())
}

/// Every integer in `range` comes once.
pub fn permutation<T: Integer>(
    values: impl ExactSizeIterator<Item = T>,
    range: RangeInclusive<i128>,
) -> Checked {
    let numbering = Numbering::exactly(range, values.len() as i128, "values")?;
    let mut is_seen = vec![false; numbering.count];
    for (index, value) in values.enumerate() {
        match numbering.offset(value) {
            None => return violation(index, numbering.out_of_range_message("an integer", &value)),
            Some(offset) if is_seen[offset] => {
                return violation(index, format!("expected a permutation, found {value} again"));
            }
            Some(offset) => is_seen[offset] = true,
        }
    }
    Ok(())
}

/// The count comes from the input and may be wrong, so the capacity is limited.
pub fn set_with_capacity<T>(count: usize) -> HashSet<T> {
    HashSet::with_capacity(count.min(1 << 20))
}
