//! Errors, and how they end the process.

#[cfg(not(feature = "bundled"))]
use super::validation::RuleInfo;
use std::fmt::{self, Display};
use std::io::{stderr, Write};

/// The result of every call. A solution is a `fn(&mut Io) -> Result`.
///
/// ```
/// fn read_area(io: &mut shared_io::Io) -> shared_io::Result<u64> {
///     Ok(io.read::<u64>()? * io.read::<u64>()?)
/// }
/// let output = shared_io::run_str("3 4", |io| read_area(io).and_then(|area| io.write(area)));
/// assert_eq!(output.unwrap(), "12");
/// ```
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Bad input, or a failed read or write. It displays as one line that names the place and cause.
///
/// ```
/// let error = shared_io::run_str("9", |io| io.read_in(1..=8).map(drop)).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 1, column 1: expected an integer from 1 to 8, found "9""#);
/// ```
// The box is a thin pointer, which lets a `Result<i64>` come back in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    #[cfg(not(feature = "bundled"))]
    rule: RuleInfo,
}

impl Error {
    pub(super) fn new(message: String) -> Self {
        Self(Box::new(Details {
            message,
            #[cfg(not(feature = "bundled"))]
            rule: RuleInfo::default(),
        }))
    }

    pub(super) fn into_broken_rule(mut self) -> Self {
        #[cfg(not(feature = "bundled"))]
        {
            self.0.rule.is_broken_rule = true;
        }
        self
    }

    /// Records the call or declaration that failed. If reads are nested, the innermost is kept.
    pub(super) fn at(mut self, source: &'static std::panic::Location) -> Self {
        #[cfg(not(feature = "bundled"))]
        self.0.rule.source.get_or_insert(source);
        self
    }
}

#[cfg(not(feature = "bundled"))]
impl Error {
    /// Puts the variable's `name`, if there is one, after the line and column. If reads are nested,
    /// the innermost name is kept.
    #[cold]
    pub(super) fn named(mut self, name: &str) -> Self {
        if let Some((at, cause)) = self.0.message.split_once(": ") {
            if !name.is_empty() && at.starts_with("line ") && !at.contains('`') {
                self.0.message = format!("{at}, in `{name}`: {cause}");
            }
        }
        self
    }

    pub(super) fn reject_if_validating(&self) {
        self.0.rule.reject_if_validating(&self.0.message);
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

pub fn fail(error: impl Display) -> ! {
    // `eprintln!` would panic if stderr is closed, and `writeln!` would keep `Io::write_fmt` in a bundle.
    let _ = stderr().write_all(format!("error: {error}\n").as_bytes());
    std::process::exit(1)
}
