use gridwalk_kit::{Contestant, Ruling};
use shared_io::Io;

/// Returns `Ok(())` to accept, or `gridwalk_kit::wrong("why")`.
fn check(_input: &mut Io, _output: &mut Contestant, _answer: &mut Io) -> Ruling {
    gridwalk_kit::unwritten()
}

fn main() {
    gridwalk_kit::checker(check);
}
