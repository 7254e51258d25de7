//! Reading a Rust program's panic from its stderr.

use crate::support::text::one_line;
use std::fmt;

const LONGEST_MESSAGE: usize = 160;

#[derive(Debug, PartialEq)]
pub struct Panic {
    /// Where the program panicked, as in "src/main.rs:3:5".
    pub place: String,
    /// The first line of the panic's message, cut short if it is long.
    pub message: String,
}

impl Panic {
    /// Finds the first panic in `stderr`. Any later panic is likely to be a consequence of the first.
    pub fn find(stderr: &str) -> Option<Self> {
        let (_, report) = stderr.split_once("panicked at ")?;
        let (place, message) = match report.strip_prefix('\'').and_then(|r| r.split_once("', ")) {
            // Before Rust 1.73, the message came first, in quotes.
            Some((message, place)) => (place, message),
            None => report.split_once('\n').unwrap_or((report, "")),
        };
        let first_line = |text: &str| one_line(text.lines().next().unwrap_or(""));
        let mut message = first_line(message);
        if let Some((end, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(end.., "...");
        }
        Some(Self { place: first_line(place).trim_end_matches(':').into(), message })
    }

    /// Whether it is one of rustc's overflow checks, such as "attempt to add with overflow".
    pub fn is_overflow(&self) -> bool {
        self.message.starts_with("attempt to ") && self.message.ends_with(" with overflow")
    }

    /// A text that tells this crash from other crashes, as in "panicked at src/main.rs:3:5". The message is left
    /// out, since it varies with the input.
    pub fn site(&self) -> String {
        format!("panicked at {}", self.place)
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.message.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", self.site(), self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::Panic;

    fn shown(stderr: &str) -> String {
        Panic::find(stderr).unwrap().to_string()
    }

    #[test]
    fn old_and_new_compilers_panics_read_alike() {
        for stderr in [
            "debug\n\nthread 'main' (7) panicked at a.rs:3:5:\nit's wrong\n  left: 1\nnote: run with",
            "thread 'main' panicked at 'it's wrong\n  left: 1', a.rs:3:5\nnote: run with",
        ] {
            assert_eq!(shown(stderr), "panicked at a.rs:3:5: it's wrong");
        }
        assert_eq!(shown("panicked at a.rs:3:5:"), "panicked at a.rs:3:5");
        assert_eq!(Panic::find("Segmentation fault"), None);
    }

    #[test]
    fn a_long_message_is_cut() {
        let stderr = format!("panicked at a.rs:1:1:\n{}", "é".repeat(999));
        assert_eq!(shown(&stderr), format!("panicked at a.rs:1:1: {}...", "é".repeat(160)));
    }
}
