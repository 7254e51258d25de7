//! What makes a solution a validator: which of its rules an input breaks, and on what line.

use std::io::{stderr, Write};
use std::ops::{Bound::Unbounded, Deref, RangeBounds};
use std::panic::Location;

/// The environment variable that makes a solution a validator of its input.
#[doc(hidden)]
pub const VALIDATE_VARIABLE: &str = "SHARED_IO_VALIDATE";

/// A validator's exit status for an input that breaks a rule. The ICPC's validators use it too.
#[doc(hidden)]
pub const REJECTED_STATUS: i32 = 43;

/// A place in the solution's source.
type Source = &'static Location<'static>;

/// What an error knows beside its message.
#[derive(Clone, Debug, Default, Eq)]
pub struct Blame {
    /// Whether the input is well formed, but breaks a rule that the solution states.
    pub is_broken_rule: bool,
    pub source: Option<Source>,
}

impl Blame {
    /// Ends the process, if it runs as a validator and the error is a broken rule.
    #[cold]
    pub fn reject_if_validating(&self, message: &str) {
        let is_rejection = self.is_broken_rule && std::env::var_os(VALIDATE_VARIABLE).is_some();
        if let Some(source) = self.source.filter(|_| is_rejection) {
            // The runner reads the last line, so this must be one line, and start it.
            let message = message.replace(['\r', '\n'], " ");
            let _ = writeln!(stderr(), "\n{}:{}: {message}", source.file(), source.line());
            std::process::exit(REJECTED_STATUS);
        }
    }
}

/// Errors that read the same are equal, whichever call gave them.
impl PartialEq for Blame {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Whether a refused token breaks a rule, by being an integer outside bounds that the solution
/// states. Any other is malformed.
pub fn breaks_bounds<T>(token: &[u8], range: &impl RangeBounds<T>) -> bool {
    let is_bounded = !matches!((range.start_bound(), range.end_bound()), (Unbounded, Unbounded));
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    is_bounded && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// A variable's name, which is empty for a `where`, and where it is declared.
pub struct Origin(pub &'static str, pub Source);

/// Turns into the place in the source where it is dereferenced.
///
/// In a macro, `line!()` and `Location::caller()` give the line where the macro's call starts. But
/// a dereference is placed at its operand, which may be a name that the solution wrote further down.
pub struct Here;

impl Deref for Here {
    type Target = Location<'static>;

    #[inline(always)]
    #[track_caller]
    fn deref(&self) -> Source {
        Location::caller()
    }
}
