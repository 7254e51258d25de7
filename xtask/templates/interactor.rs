use gridwalk_kit::{Contestant, Ruling};
use shared_io::Io;

/// Plays the judge's side. Returns `Ok(())` to accept, or `gridwalk_kit::wrong("why")`.
fn interact(_input: &mut Io, _solution: &mut Contestant) -> Ruling {
    gridwalk_kit::unwritten()
}

fn main() {
    gridwalk_kit::interactor(interact);
}
