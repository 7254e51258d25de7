use shared_io::{Io, Result};

/// Answers by plain search. Pass over an input that is too large for that:
///
///     gridwalk_kit::decline_unless(n <= 10);
fn solve(_io: &mut Io) -> Result {
    gridwalk_kit::unwritten()
}

fn main() {
    gridwalk_kit::brute_force(solve);
}
