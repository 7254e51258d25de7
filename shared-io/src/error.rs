use std::{fmt, io};

/// What every call returns. A solution is a `fn(&mut Io) -> Result`.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Bad input, or a failed read or write. It displays as one line that names the place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Cause>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    ClosedPipe,
    Other(String),
}

impl Error {
    pub(crate) fn new(message: String) -> Self {
        Self(Box::new(Cause::Other(message)))
    }

    pub(crate) fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self(Box::new(Cause::ClosedPipe)),
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        *self.0 == Cause::ClosedPipe
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match &*self.0 {
            Cause::ClosedPipe => "the output was closed",
            Cause::Other(message) => message,
        })
    }
}

impl std::error::Error for Error {}
