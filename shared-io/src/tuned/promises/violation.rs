//! What a check returns.

/// How a promise is broken.
#[derive(Debug, PartialEq, Eq)]
pub struct Violation {
    /// The first item of a list, or character of a word, that breaks it. That is the last one if
    /// the whole falls short, and 0, even in an empty list, if no list of this length could do.
    pub index: usize,
    /// Such as "expected a tree, but the edge 3 1 closes a cycle".
    pub message: String,
}

/// `Ok` if the promise is kept.
pub type Checked<T = ()> = Result<T, Violation>;

pub fn violation<T>(index: usize, message: String) -> Checked<T> {
    Err(Violation { index, message })
}
