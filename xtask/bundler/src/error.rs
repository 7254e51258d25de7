//! Why a solution cannot be bundled.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The code is not valid Rust.
    Syntax,
    /// A file cannot be read, or the code uses a feature that cannot work in a single file.
    Unsupported,
    /// The code needs the crate at this index, which cannot be part of the bundle.
    NeedsCrate(usize),
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    /// Where the error is, as `path:line:column`.
    pub place: Option<String>,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unsupported, place: None, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(formatter, "{place}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}
