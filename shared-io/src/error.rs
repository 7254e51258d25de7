use std::fmt;

/// What every call returns. A solution is a `fn(&mut Io) -> Result`.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Bad input, or a failed read or write. It displays as one line that names the place and cause.
// The thin pointer lets a `Result<i64>` come back in registers.
#[allow(clippy::box_collection)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<String>);

impl Error {
    pub(super) fn new(message: String) -> Self {
        Self(Box::new(message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
