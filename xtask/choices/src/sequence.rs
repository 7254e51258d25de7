//! An input's choices in order, with the spans of its lists.

/// The choices that made an input. A lower choice is simpler.
///
/// Each item of a list opens with its own "one more" choice, and a last such choice ends the list.
/// Cutting an item out therefore leaves a valid choice sequence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChoiceSequence {
    /// In the order that they were made.
    pub choices: Vec<u64>,
    /// The most that each could have been. A long choice sequence lacks the later ones, and a generator sends none.
    pub greatest: Vec<u64>,
    /// For each list, where its "one more" choices are: one for each item, and then the last.
    pub lists: Vec<Vec<usize>>,
    /// Which choices decide the lengths of which lists. A format knows that. A generator's code is
    /// opaque, so its choice sequence has `None`, and the shrinker finds the counts by trial.
    pub counts: Option<Vec<Count>>,
}

/// A choice that decides a list's length, as `n` does for `[i64; n]`. Both are places in a choice sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    /// Where the count is.
    pub choice: usize,
    /// Where the list's first "one more" choice is.
    pub list: usize,
}
