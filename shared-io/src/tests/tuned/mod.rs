//! What only the tuned reader promises.

mod bad_input;
mod broken_promises;
mod promises;
mod syntax_errors;

use super::{all, outcome};
use crate::Io;
use std::io::{self, Read};

#[test]
fn every_unicode_blank_separates() {
    let input = "\u{A0}1\u{A0}-2\u{3000}\n\u{3000}5\u{202F}\u{200B}\n";
    assert_eq!(outcome(input, all::<i32>), Ok(vec![1, -2, 5]));
}

#[test]
fn an_interrupted_read_is_repeated_and_a_failed_one_is_reported() {
    struct Failing(Vec<io::ErrorKind>);
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(self.0.remove(0).into())
        }
    }
    let kinds = vec![io::ErrorKind::Interrupted, io::ErrorKind::TimedOut];
    let error = Io::new(Failing(kinds), io::sink()).has_more().unwrap_err();
    assert_eq!(error.to_string(), "cannot read the input: timed out");
}

#[test]
fn a_failed_write_is_reported_even_if_first_ignored() {
    let mut full = [0; 3];
    let mut io = Io::new(io::empty(), &mut full[..]);
    let _ = io.write("x".repeat(1 << 20));
    let message = io.flush().unwrap_err().to_string();
    assert!(message.starts_with("cannot write the output"), "{message}");
}
