//! Changing a choice sequence a little, to get an input that is like a known one.

use crate::{ChoiceSequence, Random};

/// How many random edits are tried in order to change one choice. There must be a limit, because a choice may
/// have only one possible value.
const MOST_TRIES: usize = 8;

/// The choices of `sequence` after a few random edits.
pub fn mutate(sequence: &ChoiceSequence, random: &mut Random) -> Vec<u64> {
    let mut choices = sequence.choices.clone();
    let mut is_value = vec![true; choices.len()];
    sequence.lists.iter().flatten().for_each(|&at| is_value[at] = false);
    sequence.counts.iter().flatten().for_each(|count| is_value[count.choice] = false);
    let values: Vec<usize> = (0..choices.len()).filter(|&at| is_value[at]).collect();

    let resizes = !sequence.lists.is_empty() && (values.is_empty() || random.one_in(3));
    // Each further edit makes the result less like the original input, so most mutations make only one edit.
    let further = if random.one_in(3) { 1 + random.mostly_small(2) } else { 0 };
    let value_edits = match (values.is_empty(), resizes) {
        (true, _) => 0,
        (false, true) => further,
        (false, false) => 1 + further,
    };
    for _ in 0..value_edits {
        let at = *random.pick(&values);
        let before = choices[at];
        for _ in 0..MOST_TRIES {
            edit(
                &mut choices,
                at,
                *random.pick(&values),
                sequence.greatest.get(at).copied(),
                random,
            );
            if choices[at] != before {
                break;
            }
        }
    }
    if resizes {
        resize(sequence, &mut choices, random);
    }
    choices
}

/// Changes the choice at the index `at` at random, to at most `greatest`. Some edits use the choice at the index
/// `other`, for example by copying it or swapping the two.
fn edit(choices: &mut [u64], at: usize, other: usize, greatest: Option<u64>, random: &mut Random) {
    let (value, greatest) = (choices[at], greatest.unwrap_or(u64::MAX));
    let edited = match random.up_to(9) {
        0 => value.saturating_add(1 + random.mostly_small(value.max(3))),
        1 => value.saturating_sub(1 + random.mostly_small(value)),
        2 => random.up_to(value.saturating_mul(2).max(choices[other])),
        3 => choices[other],
        4 => std::mem::replace(&mut choices[other], value),
        5 => *random.pick(&[value.saturating_add(1), value.saturating_sub(1)]),
        6 => *random.pick(&[0, greatest]),
        // A sample's values are mostly tiny, and the edits above mostly keep them tiny. So also draw from the
        // whole range.
        _ => random.up_to(greatest),
    };
    choices[at] = edited.min(greatest);
}

/// Picks a list, and deletes or repeats a run of its items. Lists whose length comes from the same count, such as
/// two arrays of length n, get the same change.
fn resize(sequence: &ChoiceSequence, choices: &mut Vec<u64>, random: &mut Random) {
    let picked = random.pick(&sequence.lists);
    let counts = || sequence.counts.iter().flatten();
    let count = counts().find(|count| count.list == picked[0]).map(|count| count.choice);
    let mut openings: Vec<usize> =
        counts().filter(|other| Some(other.choice) == count).map(|other| other.list).collect();
    openings.push(picked[0]);
    openings.sort_unstable();
    let mut lists: Vec<&Vec<usize>> =
        sequence.lists.iter().filter(|list| openings.binary_search(&list[0]).is_ok()).collect();
    let Some(shortest @ 1..) = lists.iter().map(|list| list.len() as u64 - 1).min() else { return };

    let first = random.up_to(shortest - 1) as usize;
    let run = 1 + random.mostly_small(shortest - 1 - first as u64) as usize;
    let repeats = *random.pick(&[0, 2, 2, 3]);
    // Edit the last list first, so that the indices of the earlier lists stay valid.
    lists.sort_by_key(|list| std::cmp::Reverse(list[first]));
    for list in lists {
        let stretch = list[first]..list[first + run].min(choices.len());
        let repeated = choices[stretch.clone()].repeat(repeats);
        choices.splice(stretch, repeated);
    }
    if let Some(count) = count {
        let len = choices[count].saturating_add((run * repeats) as u64);
        choices[count] = len.saturating_sub(run as u64);
    }
}
