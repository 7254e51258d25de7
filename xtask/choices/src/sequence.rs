//! The record of how an input was made: its choices in order, and where its lists are among those choices.

/// The choices that made an input. A lower choice is simpler.
///
/// Each item of a list starts with a "one more" choice of 1, and a "one more" choice of 0 ends the list. For
/// example, the list of 7 and 9 is recorded as `1 7 1 9 0`. Deleting an item's choices therefore leaves a valid
/// choice sequence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChoiceSequence {
    /// The choices, in the order in which they were made.
    pub choices: Vec<u64>,
    /// The upper bound of each choice. In a long choice sequence only the earlier choices have one. In a choice
    /// sequence from a generator this is empty, since the protocol does not carry it.
    pub greatest: Vec<u64>,
    /// For each list, the indices of its "one more" choices: one at the start of each item, and one at the list's
    /// end.
    pub lists: Vec<Vec<usize>>,
    /// Which choices decide the lengths of which lists. A format knows that. A generator's code cannot be
    /// inspected, so its choice sequence has `None` here, and the shrinker finds those choices by trial.
    pub counts: Option<Vec<Count>>,
}

/// Links a list to the choice that decides its length, as `n` does for `[i64; n]`. Both fields are indices into a
/// choice sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    /// The index of the choice that decides the length.
    pub choice: usize,
    /// The index of the list's first "one more" choice.
    pub list: usize,
}
