//! The entry point of a drawing.

use super::Canvas;
use gridwalk_choices::protocol::{DECLINED, WRONG_LINE_VARIABLE};
use shared_io::Io;
use std::fmt::{self, Display};
use std::process;

/// Why there is no picture.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a query of this problem.
    Input(shared_io::Error),
    /// The input breaks this [`limit`].
    TooLarge(String),
}

/// What a drawing returns. `?` works on reads, and on [`limit`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Runs a drawing on stdin, and prints its SVG.
///
/// It exits with status 1 on bad input, and with status 75 if the input exceeds a [`limit`].
pub fn drawing(draw: impl FnOnce(&mut Io) -> Result<Canvas>) {
    shared_io::run(|io| match draw(io) {
        Ok(canvas) => io.write(canvas.to_string()),
        Err(Error::Input(error)) => Err(error),
        Err(Error::TooLarge(limit)) => {
            eprintln!("{limit}");
            process::exit(DECLINED)
        }
    });
}

/// Like [`drawing`], for an input of many queries that each have one line of the answer. When the
/// runner draws a failed case, `draw` gets the query whose line was wrong.
///
/// `read_query` reads past one query. It must fail at the end of the input, and on a terminator.
pub fn drawing_of_queries<T>(
    read_query: impl Fn(&mut Io) -> shared_io::Result<T>,
    draw: impl FnOnce(&mut Io) -> Result<Canvas>,
) {
    drawing(|io| match std::env::var(WRONG_LINE_VARIABLE).map(|line| line.parse::<u64>()) {
        Err(_) => draw(io),
        Ok(Ok(line)) => {
            for _ in 1..line {
                read_query(io)?;
            }
            draw(io)
        }
        Ok(Err(_)) => {
            let canvas = draw(io)?;
            let is_the_only_one = read_query(io).is_err();
            limit(is_the_only_one, "it has several queries, and any of them may have failed")?;
            Ok(canvas)
        }
    });
}

/// Refuses an input that is too large to draw. The user is shown `description`.
///
/// ```
/// # use gridwalk_kit::canvas::limit;
/// let side = 1000;
/// let refusal = limit(side <= 8, "boards are drawn up to 8×8").unwrap_err();
/// assert_eq!(refusal.to_string(), "boards are drawn up to 8×8");
/// ```
pub fn limit(is_small_enough: bool, description: impl Display) -> Result {
    if is_small_enough {
        Ok(())
    } else {
        Err(Error::TooLarge(description.to_string()))
    }
}

impl From<shared_io::Error> for Error {
    fn from(error: shared_io::Error) -> Self {
        Self::Input(error)
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(out),
            Self::TooLarge(limit) => limit.fmt(out),
        }
    }
}

impl std::error::Error for Error {}
