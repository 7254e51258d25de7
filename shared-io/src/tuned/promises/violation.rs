//! What a check returns.

/// How a promise is broken.
#[derive(Debug, PartialEq, Eq)]
pub struct Violation {
    /// The index of the first item of a list, or character of a word, that breaks the promise. If
    /// the fault shows only at the end, as with a graph that is not connected, it is the last
    /// index. It is 0 if no list of this length could keep the promise.
    pub index: usize,
    /// A text such as "expected a tree, but the edge 3 1 closes a cycle".
    pub message: String,
}

/// `Ok` if the promise is kept.
pub type Checked<T = ()> = Result<T, Violation>;

pub fn violation<T>(index: usize, message: String) -> Checked<T> {
    Err(Violation { index, message })
}
