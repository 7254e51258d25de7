//! The entry points of checkers and interactors. Both speak testlib's protocol.

use crate::runner::{exit, or_fail};
use gridwalk_choices::protocol::FAULT;
use shared_io::{Integer, Io, Readable, Writable};
use std::fmt::Display;
use std::fs::File;
use std::io;
use std::ops::RangeBounds;

/// What a checker or interactor returns. `Ok` accepts.
pub type Ruling<T = ()> = Result<T, Rejection>;

/// Why a case is not accepted. If it comes from [`wrong`] or from reading a [`Contestant`], the
/// verdict is a wrong answer. If it comes from `?` on the case's own files, it is a judge error.
#[derive(Debug)]
pub struct Rejection {
    status: i32,
    message: String,
}

/// Rejects the solution's answer.
pub fn wrong<T>(message: impl Display) -> Ruling<T> {
    let message = message.to_string();
    Err(Rejection { status: 1, message })
}

impl From<shared_io::Error> for Rejection {
    fn from(error: shared_io::Error) -> Self {
        Self { status: FAULT, message: format!("in the case's input or answer, {error}") }
    }
}

/// The solution's output, or in an interaction the running solution. The methods are those of
/// [`Io`], but a failed read is a wrong answer. `input!` can read from it too.
///
/// ```no_run
/// use gridwalk_kit::{checker, wrong};
/// use shared_io::{input, Usize1};
///
/// checker(|input, output, _answer| {
///     input! { input, n: usize, a: [i64; n] }
///     input! { output, order: [Usize1; n] as permutation }
///     match order.windows(2).all(|pair| a[pair[0]] <= a[pair[1]]) {
///         true => Ok(()),
///         false => wrong("that order does not sort the numbers"),
///     }
/// });
/// ```
pub struct Contestant<'a>(Io<'a>);

impl Contestant<'_> {
    /// Reads in any way that an [`Io`] can. An error is a wrong answer.
    pub fn read_with<T>(
        &mut self,
        read: impl FnOnce(&mut Io) -> shared_io::Result<T>,
    ) -> Ruling<T> {
        read(&mut self.0).or_else(wrong)
    }

    /// The method through which `input!` reads.
    #[doc(hidden)]
    pub fn declared<T>(
        &mut self,
        origin: shared_io::declare::Origin,
        read: impl FnOnce(&mut Io) -> shared_io::Result<T>,
    ) -> Ruling<T> {
        self.0.declared(origin, read).or_else(wrong)
    }

    /// As [`Io::read`].
    pub fn read<T: Readable>(&mut self) -> Ruling<T> {
        self.0.read().or_else(wrong)
    }

    /// As [`Io::read_in`].
    pub fn read_in<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Ruling<T> {
        self.0.read_in(range).or_else(wrong)
    }

    /// As [`Io::read_vec`].
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Ruling<Vec<T>> {
        self.0.read_vec(count).or_else(wrong)
    }

    /// As [`Io::read_line`].
    pub fn read_line(&mut self) -> Ruling<String> {
        self.0.read_line().or_else(wrong)
    }

    /// As [`Io::has_more`].
    pub fn has_more(&mut self) -> Ruling<bool> {
        self.0.has_more().or_else(wrong)
    }

    /// Sends a line to the solution, in an interaction.
    pub fn writeln(&mut self, value: impl Writable) -> Ruling {
        self.0.writeln(value).or_else(wrong)
    }
}

/// Runs a checker on a case's input, the solution's output and the expected answer, in that order.
/// Output that `check` leaves unread is a wrong answer.
pub fn checker(check: impl FnOnce(&mut Io, &mut Contestant, &mut Io) -> Ruling) {
    let mut output = Contestant(argument_file(2));
    let ruling = check(&mut argument_file(1), &mut output, &mut argument_file(3));
    exit_if_rejected(ruling.and_then(|()| match output.has_more()? {
        true => wrong(output.0.error("the output goes on after this")),
        false => Ok(()),
    }));
}

/// Runs an interactor on a case's input and the running solution.
///
/// It ends as soon as `interact` returns, since a solution may be waiting for the end of its input.
/// To refuse anything said after the answer, end with [`Contestant::has_more`].
pub fn interactor(interact: impl FnOnce(&mut Io, &mut Contestant) -> Ruling) {
    let mut solution = Contestant(Io::new(io::stdin(), io::stdout()));
    let ruling = interact(&mut argument_file(1), &mut solution);
    // This flushes the last message to the solution, which exiting would not do.
    drop(solution);
    exit_if_rejected(ruling);
}

fn argument_file(index: usize) -> Io<'static> {
    let path = std::env::args_os().nth(index);
    let path = or_fail(path.ok_or("expected testlib's arguments"));
    Io::new(or_fail(File::open(path)), io::sink())
}

fn exit_if_rejected(ruling: Ruling) {
    if let Err(rejection) = ruling {
        exit(rejection.status, rejection.message);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shared_io::input;

    /// The exit status of a checker that reads a count from `input`, and as many digits from `output`.
    fn status(input: &str, output: &str) -> i32 {
        let check = |input: &mut Io, output: &mut Contestant| -> Ruling {
            input! { input, n: usize in 1..=9 }
            output.read_with(|io| {
                input! { io, _: [u8 in 0..=9; n] }
                Ok(())
            })
        };
        let [mut input, output] = [input, output].map(|text| Io::new(text.as_bytes(), io::sink()));
        check(&mut input, &mut Contestant(output)).map_or_else(|rejection| rejection.status, |()| 0)
    }

    #[test]
    fn a_contestant_takes_every_kind_of_declaration() {
        let status = |text: &str| {
            let check = |output: &mut Contestant| -> Ruling {
                input! { output,
                    n: usize in 2..=3, where n != 3,
                    _: [(u8, u8, char of "ab"); n - 1] as tree,
                    _: [String(1)],
                }
                Ok(())
            };
            let ruling = check(&mut Contestant(Io::new(text.as_bytes(), io::sink())));
            ruling.map_or_else(|rejection| rejection.status, |()| 0)
        };
        assert_eq!(status("2  1 2 a  1 x"), 0);
        assert_eq!(["4", "3", "2  1 1 a", "2  1 2 c", "2  1 2 a  1 xx", ""].map(status), [1; 6]);
    }

    #[test]
    fn a_broken_declaration_is_the_fault_of_whoever_wrote_the_text() {
        assert_eq!([status("2", "4 5"), status("2", "4 50"), status("20", "4 5")], [0, 1, FAULT]);
    }
}
