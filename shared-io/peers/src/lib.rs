//! What every reader is asked to do, so that they differ only in input and output.

/// Each task's input is a count and then that many lines.
pub enum Task {
    /// Print the sum of each pair of integers.
    Pairs,
    /// Read all the integers into a vector, and print their sum.
    Vector,
    /// The same, but shared-io reads them through `input!`, with bounds.
    List,
    /// For each word and integer, print the word's length plus the integer.
    Words,
    /// Print the sum of the floats. Printing each would time the formatting instead.
    Floats,
    /// Read all the rows of a grid, and print how many walls its diagonals cross.
    Grid,
}

impl Task {
    pub fn from_args() -> Self {
        match std::env::args().nth(1).as_deref() {
            Some("pairs") => Self::Pairs,
            Some("vector") => Self::Vector,
            Some("list") => Self::List,
            Some("words") => Self::Words,
            Some("floats") => Self::Floats,
            Some("grid") => Self::Grid,
            other => panic!("unknown task {other:?}"),
        }
    }
}

pub fn walls_on_diagonals(grid: &[Vec<u8>]) -> usize {
    let rows = grid.iter().enumerate();
    rows.filter(|(i, row)| row[i % row.len()] == b'#').count()
}
