//! Seeded random tests: against std, and of the fast paths against the exact one.

use super::{all, outcome_with};
use crate::{run_str, Fixed, Io, Result};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn chunk_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..10usize, 1..2000usize], 1..5)
}

/// Every length is as likely as any other.
fn integer() -> impl Strategy<Value = i64> {
    (any::<i64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
}

/// A float's text, with up to 20 digits and a point anywhere among them, or with none.
fn decimal() -> impl Strategy<Value = String> {
    (any::<u64>(), 0..64u32, 0..22usize, select(vec!["", "-"])).prop_map(
        |(bits, shift, point, sign)| {
            let mut digits = (bits >> shift).to_string();
            if point <= digits.len() {
                digits.insert(point, '.');
            }
            format!("{sign}{digits}")
        },
    )
}

/// Some of these look like numbers, which a reader may have parsed ahead.
fn query_word() -> impl Strategy<Value = &'static str> {
    select(vec![
        "+",
        "-",
        "7",
        "add",
        "010",
        "-5",
        "1x",
        "né",
        "a-word-of-more-than-thirty-two-bytes",
    ])
}

fn blank() -> impl Strategy<Value = &'static str> {
    prop_oneof![8 => Just(" "), 1 => select(&["\n", "\r\n", "\r", "\t", " \n\n  "][..])]
}

fn spaced<T: std::fmt::Display>(tokens: &[(T, &str)]) -> String {
    tokens.iter().map(|(t, blank)| format!("{t}{blank}")).collect()
}

/// Long runs of plain integers, mixed with a few tokens that the fast paths must not take.
fn rough_input() -> impl Strategy<Value = Vec<u8>> {
    let oddities = [
        "-",
        "--",
        "+",
        "x",
        ".",
        "/",
        ":",
        "\0",
        "\x08",
        "\x0E",
        "\x1A",
        "\u{A0}",
        "é",
        "0",
        "9223372036854775807",
        "9223372036854775808",
        "-9223372036854775808",
        "9219999999999999999",
        "10000000000000000000000000",
        "00000000000000000000000001",
    ];
    let piece = prop_oneof![
        4 => vec((integer(), blank()), 0..60).prop_map(|t| spaced(&t).into_bytes()),
        2 => vec((0..10, Just(" ")), 0..200).prop_map(|t| spaced(&t).into_bytes()),
        3 => (select(oddities.to_vec()), select(&["", " "][..]))
            .prop_map(|token| spaced(&[token]).into_bytes()),
        1 => vec(any::<u8>(), 1),
    ];
    vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

/// Makes each kind of call in `calls` in turn, and notes every result, errors included.
#[cfg(not(feature = "lean"))]
fn follow(calls: &[u8], io: &mut Io) -> Result<Vec<String>> {
    let mut results = Vec::new();
    for call in calls.iter().cycle() {
        results.push(match call {
            0 => format!("{:?}", io.read_word()),
            1 => format!("{:?}", io.read_line()),
            2 => format!("{:?}", io.read::<char>()),
            3 => format!("{:?}", io.read::<f64>()),
            4 => format!("{:?}", io.read_in(0..=1_000_000u32)),
            5 => format!("{:?}", io.read_vec::<i32>(40)),
            6 => format!("{:?}", io.read_vec::<i128>(70)),
            _ => format!("{:?}", io.read::<i64>()),
        });
        results.push(io.error("here").to_string());
        if !io.has_more()? {
            break;
        }
    }
    Ok(results)
}

/// What a valid input may hold, and how it is read.
#[derive(Clone, Debug, PartialEq)]
enum Field {
    Integer(i128),
    Float(f64),
    Char(char),
    Word(String),
    Line(String),
}

impl Field {
    fn any() -> impl Strategy<Value = Self> {
        let letter = || select(vec!['a', 'Z', '7', '-', '#', 'é', '华', '１', '🐝']);
        let word = |lengths| vec(letter(), lengths).prop_map(String::from_iter);
        let line = vec(word(0..4), 0..4).prop_map(|words| words.join(" "));
        prop_oneof![
            integer().prop_map(|n| Self::Integer(n.into())),
            any::<i128>().prop_map(Self::Integer),
            (integer(), 0..20).prop_map(|(n, places)| Self::Float(n as f64 / 10f64.powi(places))),
            letter().prop_map(Self::Char),
            word(1..40).prop_map(Self::Word),
            line.prop_map(Self::Line),
        ]
    }

    /// Its text, after a blank, or after a line break if it is a line.
    fn text(&self, blank: &str) -> String {
        match self {
            Self::Integer(value) => format!("{blank}{value}"),
            Self::Float(value) => format!("{blank}{value}"),
            Self::Char(value) => format!("{blank}{value}"),
            Self::Word(value) => format!("{blank}{value}"),
            Self::Line(value) => format!("\n{value}"),
        }
    }

    fn read_alike(&self, io: &mut Io) -> Result<Self> {
        match self {
            Self::Integer(_) => io.read().map(Self::Integer),
            Self::Float(_) => io.read().map(Self::Float),
            Self::Char(_) => io.read().map(Self::Char),
            Self::Word(_) => io.read().map(Self::Word),
            Self::Line(_) => io.read_line().map(Self::Line),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn integers_are_read_as_std_writes_them(
        tokens in vec((integer(), blank()), 0..400),
        sizes in chunk_sizes(),
    ) {
        let read = outcome_with(spaced(&tokens).as_bytes(), &sizes, all::<i64>);
        prop_assert_eq!(read, Ok(tokens.iter().map(|token| token.0).collect()));
    }

    #[test]
    fn a_valid_file_gives_back_its_fields_however_it_was_saved(
        fields in vec((Field::any(), select(vec![" ", "\t ", "\n", " \n\n"])), 0..40),
        mark in select(vec!["", "\u{FEFF}"]),
        ending in select(vec!["\n", "\r\n", "\r"]),
        tail in select(vec!["", "\n", "\x1A", "\n\x1A", "\n\n"]),
        sizes in chunk_sizes(),
    ) {
        let mut text = format!("{mark}0");
        let mut follows_line = false;
        for (field, blank) in &fields {
            text += &field.text(if follows_line { "\n" } else { blank });
            follows_line = matches!(field, Field::Line(_));
        }
        let text = (text + "\n0" + tail).replace('\n', ending);
        let fields: Vec<Field> = fields.into_iter().map(|(field, _)| field).collect();
        let read = |io: &mut Io| {
            io.read_in(0..=0)?;
            let read = fields.iter().map(|field| io.has_more().and(field.read_alike(io)));
            Ok((read.collect::<Result<Vec<_>>>()?, all::<u8>(io)?))
        };
        prop_assert_eq!(outcome_with(text.as_bytes(), &sizes, read), Ok((fields.clone(), vec![0])));
    }

    #[test]
    fn bad_input_never_yields_a_wrong_number(input in rough_input(), sizes in chunk_sizes()) {
        let text = String::from_utf8_lossy(&input);
        let tokens = text.split(|c: char| c.is_whitespace() || c == '\x1A');
        let tokens = tokens.filter(|token| !token.is_empty());
        let by_std: Vec<i64> = tokens.map_while(|token| token.parse().ok()).collect();
        let until_error = |io: &mut Io| Ok(std::iter::from_fn(|| io.read().ok()).collect());
        let read: Vec<i64> = outcome_with(&input, &sizes, until_error).unwrap();
        prop_assert!(by_std.starts_with(&read), "{:?} from {:?}", read, text);
    }

    #[test]
    fn integers_are_written_as_std_writes_them(values in vec((any::<i128>(), 0..128u32), 0..100)) {
        for value in values.iter().map(|&(bits, shift)| bits >> shift) {
            prop_assert_eq!(run_str("", |io| io.write(value)), Ok(value.to_string()));
        }
    }

    #[test]
    fn floats_are_read_and_written_as_std_does(
        numbers in vec((integer(), 0..20, 0..20u8), 0..60),
        sizes in chunk_sizes(),
    ) {
        let mut input = String::new();
        for (digits, exponent, places) in numbers {
            let value = digits as f64 / 10f64.powi(exponent);
            let text = format!("{value:.*}", usize::from(places));
            prop_assert_eq!(&run_str("", |io| io.write(Fixed(value, places))).unwrap(), &text);
            input += &format!("{text} {value:e}\n");
        }
        let bits = |io: &mut Io| Ok(all::<f64>(io)?.into_iter().map(f64::to_bits).collect());
        let by_std = input.split_whitespace().map(|t| t.parse::<f64>().unwrap().to_bits());
        let by_std: Vec<u64> = by_std.collect();
        prop_assert_eq!(outcome_with(input.as_bytes(), &sizes, bits), Ok(by_std));
    }

    #[test]
    fn decimals_of_every_length_are_rounded_as_std_does(
        tokens in vec((decimal(), blank()), 0..80),
        sizes in chunk_sizes(),
    ) {
        let bits = |io: &mut Io| Ok(all::<f64>(io)?.into_iter().map(f64::to_bits).collect());
        let by_std: Vec<_> = tokens.iter().map(|t| t.0.parse::<f64>().unwrap().to_bits()).collect();
        prop_assert_eq!(outcome_with(spaced(&tokens).as_bytes(), &sizes, bits), Ok(by_std));
    }

    #[test]
    fn queries_of_a_word_and_some_integers_are_read_back(
        queries in vec((query_word(), vec(integer(), 0..4), blank()), 0..80),
        sizes in chunk_sizes(),
    ) {
        let mut text = String::new();
        for (word, numbers, blank) in &queries {
            text += word;
            text.extend(numbers.iter().map(|number| format!(" {number}")));
            text += blank;
        }
        let read_query = |io: &mut Io, word: &str, count| {
            let word = if word.len() == 1 { io.read::<char>()?.into() } else { io.read::<String>()? };
            Ok((word, io.read_vec::<i64>(count)?))
        };
        let read = |io: &mut Io| queries.iter().map(|q| read_query(io, q.0, q.1.len())).collect();
        let written: Vec<_> = queries.iter().map(|q| (q.0.to_string(), q.1.clone())).collect();
        prop_assert_eq!(outcome_with(text.as_bytes(), &sizes, read), Ok(written));
    }

    #[cfg(not(feature = "lean"))]
    #[test]
    fn a_float_has_few_decimals_exactly_when_std_prints_few(text in decimal(), most in 0..20usize) {
        let value: f64 = text.parse().unwrap();
        let printed = value.to_string().split_once('.').map_or(0, |parts| parts.1.len());
        prop_assert_eq!(crate::promises::decimals(value, most).is_ok(), printed <= most);
    }

    #[cfg(not(feature = "lean"))]
    #[test]
    fn a_word_fits_an_alphabet_exactly_when_each_of_its_letters_does(
        alphabet in vec(select(vec!['-', '-', '0', '9', 'A', 'Z', 'a', 'c', 'z', '?', 'é']), 0..6),
        word in vec(select(vec!['-', '0', '5', ':', '?', '@', 'M', '`', 'b', 'z', 'é', 'è']), 1..3),
    ) {
        let (alphabet, word) = (String::from_iter(alphabet), String::from_iter(word));
        let alphabet = crate::promises::Alphabet(&alphabet);
        let outside = word.chars().enumerate().find(|&(_, letter)| !alphabet.contains(letter));
        prop_assert_eq!(alphabet.first_outside(word.as_bytes()), outside);
    }

    #[cfg(not(feature = "lean"))]
    #[test]
    fn a_token_is_a_number_exactly_when_std_parses_it(
        input in rough_input(),
        sizes in chunk_sizes(),
    ) {
        let input = [&b"0 "[..], &input, b" 0"].concat();
        let text = String::from_utf8_lossy(&input);
        let by_std: Vec<_> = text.split_whitespace().map(|t| t.parse::<i64>().ok()).collect();
        let each = |io: &mut Io| Ok(by_std.iter().map(|_| io.read().ok()).collect());
        prop_assert_eq!(outcome_with(&input, &sizes, each), Ok(by_std));
    }

    #[cfg(not(feature = "lean"))]
    #[test]
    fn every_path_gives_the_same_values_errors_and_positions(
        input in rough_input(),
        calls in vec(0..12u8, 1..6),
        sizes in chunk_sizes(),
    ) {
        let results = outcome_with(&input, &sizes, |io| follow(&calls, io));
        prop_assert!(results.is_ok());
    }
}
