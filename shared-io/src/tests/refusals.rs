//! Bad input that both readers refuse, though with different messages.

use super::{all, outcome};
use crate::{Io, Result};
use std::io::{self, Read};

#[test]
fn what_is_not_a_number_of_the_type_is_refused() {
    for text in ["256", "-1", "-", "+", "1-", "2x", "1.0", "1,2", "18446744073709551617", "１"] {
        assert!(outcome(text, all::<u8>).is_err(), "{text}");
    }
    for text in ["9223372036854775808", "-9223372036854775809", "--1", "1\0 \x002\0"] {
        assert!(outcome(text, all::<i64>).is_err(), "{text}");
    }
    for text in ["nan", "inf", "1e999", "1.5.2", "."] {
        assert!(outcome(text, all::<f64>).is_err(), "{text}");
    }
}

#[test]
fn read_in_checks_its_range() {
    assert_eq!(outcome("8", |io| io.read_in(1..=8)), Ok(8));
    assert!(outcome("9", |io| io.read_in(1..=8)).is_err());
}

#[test]
fn text_must_be_utf_8() {
    for input in [&b"a\xE9 "[..], b"\xE5\x8D", b"\x80"] {
        assert!(outcome(input, all::<String>).is_err());
        assert!(outcome(input, all::<char>).is_err());
        assert!(outcome(input, |io| io.read_line()).is_err());
    }
}

#[test]
fn no_read_goes_past_the_end() {
    let reads: [fn(&mut Io) -> Result; 7] = [
        |io| io.read::<u8>().map(drop),
        |io| io.read::<f64>().map(drop),
        |io| io.read::<char>().map(drop),
        |io| io.read_word().map(drop),
        |io| io.read_bytes().map(drop),
        |io| io.read_line().map(drop),
        |io| io.read_vec::<u8>(usize::MAX).map(drop),
    ];
    for read in reads {
        for input in ["1", "1\n", "1\r\n\x1A"] {
            assert!(outcome(input, |io| io.read::<u8>().and_then(|_| read(io))).is_err());
        }
    }
}

#[test]
fn a_failed_read_does_not_cut_a_number_short() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    assert!(Io::new(b"12".chain(Failing), io::sink()).read::<u8>().is_err());
}

#[test]
fn only_the_tuned_reader_enforces_declarations() {
    let read = |io: &mut Io| {
        crate::input! { io, a: [u8 in 1..=3; 2] as sorted, s: String(1) of "a", where a[0] < a[1] }
        Ok((a, s))
    };
    let expected = cfg!(feature = "lean").then(|| (vec![9, 1], "xy".into()));
    assert_eq!(outcome("9 1 xy", read).ok(), expected);
}
