// {{title}}
// {{url}}

use shared_io::{input, Io, Result};

fn solve(io: &mut Io) -> Result {
    {{input}}
    todo!("see that the input is declared as the statement gives it, and answer with `io.writeln(..)`")
}

fn main() {
    shared_io::run(solve);
}
