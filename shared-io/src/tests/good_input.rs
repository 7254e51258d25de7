use super::{all, outcome, outcome_with};
use crate::{run_str, Io, Result};

#[test]
fn files_as_people_save_them_give_the_same_numbers() {
    for input in [
        "1 -2\n5\n",
        "1 -2\r\n5\r\n",
        "1 -2\r5\r",
        "\u{FEFF}1 -2\n5\n",
        "\t1\t-2\t\n\n\n 5 \n\n",
        "1 -2\n5",
        "1 -2\n5\x1A",
        "1 -2\r\n5\r\n\x1A",
        "1 -2\r\n5\r\n\x1A\x1A\r\n",
        "+1 -2\n+5\n",
        "001 -02\n0000000000000000000000000000000005\n",
    ] {
        assert_eq!(outcome(input, all::<i32>), Ok(vec![1, -2, 5]), "{input:?}");
    }
}

#[test]
fn input_without_tokens_has_no_more() {
    for input in ["", "\n", " \r\n\t", "\u{FEFF}", "\x1A", &" ".repeat(200_000)] {
        assert_eq!(outcome(input, |io| io.has_more()), Ok(false));
    }
}

#[test]
fn extremes_of_every_integer_type_are_read_and_written_as_std_does() {
    macro_rules! check {
        ($($T:ty)*) => {$(
            let values = [0, <$T>::MIN, <$T>::MAX, <$T>::MIN + 1, <$T>::MAX - 1];
            let text = values.map(|value| value.to_string()).join(" ") + "\n";
            assert_eq!(outcome(&text, all::<$T>), Ok(values.to_vec()));
            assert_eq!(run_str("", |io| io.writeln(values)), Ok(text));
        )*};
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn minus_zero_is_zero_even_when_unsigned() {
    assert_eq!(outcome("-0 -0 -00 ", all::<u8>), Ok(vec![0, 0, 0]));
}

#[test]
fn kinds_of_value_mix() {
    let read = |io: &mut Io| {
        let head: (usize, String, f64, char) = io.read()?;
        let pairs: Vec<[i8; 2]> = io.read_vec(head.0)?;
        Ok((head, io.read_bytes()?, pairs, io.read_chars()?))
    };
    assert_eq!(
        outcome("2 héllo -1.5e3 x1 2 3 4\n0101 华容\n", read),
        Ok((
            (2, "héllo".into(), -1500.0, 'x'),
            b"0101".to_vec(),
            vec![[1, 2], [3, 4]],
            vec!['华', '容']
        ))
    );
}

#[test]
fn a_character_takes_only_the_start_of_a_number() {
    let read = |io: &mut Io| io.read::<(u8, char, u32, char)>();
    assert_eq!(outcome("7 123 é", read), Ok((7, '1', 23, 'é')));
}

#[test]
fn a_word_or_line_may_be_longer_than_the_buffer() {
    let long = "aé".repeat(70_000);
    let read = |io: &mut Io| Ok((io.read::<String>()?, io.read_line()?));
    let both = outcome_with(format!("{long}\n{long} z").as_bytes(), &[5000], read);
    assert_eq!(both, Ok((long.clone(), long + " z")));
}

#[test]
fn a_line_after_a_number_is_the_rest_of_its_line_or_else_the_next() {
    let read = |io: &mut Io| Ok((io.read::<u8>()?, io.read_line()?));
    for (input, line) in [
        ("3\na b\n", "a b"),
        ("3 \r\na b\r\n", "a b"),
        ("3\ra b\r", "a b"),
        ("3   a b \n", "a b "),
        ("3\n  a\n", "  a"),
        ("3\n\na\n", ""),
        ("3\n4 5\x1A", "4 5"),
    ] {
        assert_eq!(outcome(input, read), Ok((3, line.into())), "{input:?}");
    }
}

#[test]
fn asking_for_more_loses_no_blank_line_or_indent() {
    fn lines(io: &mut Io) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        while io.has_more()? {
            lines.push(io.read_line()?);
        }
        Ok(lines)
    }
    let read = outcome("\u{FEFF}\r\n a\r\n\r\n\tb\r\n\r\n", lines);
    assert_eq!(read.unwrap(), ["", " a", "", "\tb"]);
}

#[test]
fn a_float_near_the_midpoint_of_two_others_is_rounded_as_std_does() {
    // From 2^53 on, every odd integer is such a midpoint.
    for text in
        ["9007199254740993", "9007199254740995", "9007199254740993.01", "9007199254740992.99"]
    {
        let input = format!("0 {text}{}", " ".repeat(99));
        let read = outcome(input, |io| io.read::<(u8, f64)>());
        assert_eq!(read, Ok((0, text.parse().unwrap())), "{text}");
    }
}

#[test]
fn words_are_text_even_beside_bytes_that_are_not() {
    let input = [&b"one two \xFF three \xC3 "[..], &[b' '; 40]].concat();
    let read = |io: &mut Io| {
        let before: (String, String) = io.read()?;
        Ok((before, io.read_bytes()?, io.read::<String>()?, io.read_word().is_ok()))
    };
    let expected = (("one".into(), "two".into()), vec![0xFF], "three".into(), false);
    assert_eq!(outcome(input, read), Ok(expected));
}
