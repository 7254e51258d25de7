//! Running a solution as a validator, which reports the rule that an input breaks and that rule's
//! line in the source.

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

/// What an error holds for a validator, besides its message.
#[derive(Clone, Debug, Default, Eq)]
pub struct RuleInfo {
    /// Whether the input is well formed, but breaks a rule that the solution states.
    pub is_broken_rule: bool,
    pub source: Option<Source>,
}

impl RuleInfo {
    /// Ends the process, if it runs as a validator and the error is a broken rule.
    #[cold]
    pub fn reject_if_validating(&self, message: &str) {
        let is_rejection = self.is_broken_rule && std::env::var_os(VALIDATE_VARIABLE).is_some();
        if !is_rejection {
            return;
        }
        if let Some(source) = self.source {
            // The runner reads the last line of stderr, so the message must be one whole line.
            let message = message.replace(['\r', '\n'], " ");
            let _ = writeln!(stderr(), "\n{}:{}: {message}", source.file(), source.line());
            std::process::exit(REJECTED_STATUS);
        }
    }
}

/// Errors with the same message are equal, whichever call gave them.
impl PartialEq for RuleInfo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Whether a refused token is an integer outside bounds that the solution states, which is a broken
/// rule. Any other refused token is malformed input.
pub fn breaks_bounds<T>(token: &[u8], range: &impl RangeBounds<T>) -> bool {
    let is_bounded = !matches!((range.start_bound(), range.end_bound()), (Unbounded, Unbounded));
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    is_bounded && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// A variable's name, which is empty for a `where`, and where it is declared.
pub struct Origin(pub &'static str, pub Source);

/// Dereferencing this gives the place in the source where that is done.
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
