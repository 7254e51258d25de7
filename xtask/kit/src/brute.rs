//! The entry point of a brute force.

use crate::runner::{self, or_fail, Invocation};
use gridwalk_choices::protocol::{Reply, DECLINED};
use gridwalk_choices::ChoiceSequence;
use shared_io::{Io, Result};
use std::fs::File;
use std::panic::{self, AssertUnwindSafe};

/// The payload with which [`decline_unless`] unwinds.
struct Declined;

/// Runs a brute force, written just as a solution is.
///
/// The runner keeps one process for many inputs, and confirms a failure in a fresh one.
pub fn brute_force(solve: impl Fn(&mut Io) -> Result) {
    match runner::invocation() {
        Invocation::Greet => runner::greet([]),
        Invocation::Serve(files) => runner::serve(|_| {
            let input = or_fail(File::open(&files[0]));
            let answered = runner::rewrite(&files[1], |answer| {
                let mut io = Io::new(input, answer);
                unless_declined(|| or_fail(io.run_until_exit(&solve).and(io.flush())))
            });
            match answered {
                Some(()) => Reply::Done(ChoiceSequence::default()),
                None => Reply::Declined,
            }
        }),
        Invocation::Plain => {
            if unless_declined(|| shared_io::run(solve)).is_none() {
                runner::exit(DECLINED, "too large to search");
            }
        }
    }
}

/// Gives up on an input that is too large to search. The runner then generates a smaller one.
pub fn decline_unless(is_small_enough: bool) {
    if !is_small_enough {
        panic::resume_unwind(Box::new(Declined));
    }
}

/// Runs `work`, and returns `None` if it declined the input.
fn unless_declined(work: impl FnOnce()) -> Option<()> {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(()) => Some(()),
        Err(cause) if cause.is::<Declined>() => None,
        Err(cause) => panic::resume_unwind(cause),
    }
}
