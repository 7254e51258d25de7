//! The protocol between the runner and a *kit program*: a generator or a brute force that is written with
//! `gridwalk-kit`.
//!
//! Starting processes takes most of the time of testing one small input. So a kit program is started once, and
//! then serves many requests.
//!
//! 1. The runner starts the program in the usual way, but with [`GREET_VARIABLE`] set. A program that does not
//!    use the kit ignores the variable and does its job. A kit program prints a [`Greeting`], and exits.
//! 2. The runner starts the kit program again, as `PROGRAM --serve INPUT [ANSWER]`.
//! 3. For each [`Request`] on its stdin, the program rewrites the last file on that command line, and then prints a
//!    [`Reply`]. Each request and each reply is one line. The program exits when its stdin closes.
//!
//! ```
//! use gridwalk_choices::protocol::{Reply, Request};
//! use gridwalk_choices::{Parameters, Round};
//!
//! let request = Request::Record(Parameters::Random(Round { seed: 5, size: 10 }));
//! assert_eq!(request.to_string(), "record random 5 10");
//! assert_eq!(Request::parse("record random 5 10\n"), Some(request));
//!
//! // A reply has the choices, and then for each list the indices of its "one more" choices.
//! // This reply describes a list of one item, the number 7.
//! let Some(Reply::Done(sequence)) = Reply::parse("done 1 7 0; 0 2") else { unreachable!() };
//! assert_eq!((&sequence.choices, &sequence.lists), (&vec![1, 7, 0], &vec![vec![0, 2]]));
//! assert_eq!(Reply::Done(sequence).to_string(), "done 1 7 0; 0 2");
//! assert_eq!(Reply::parse("done 1 7 0; 0 3"), None);
//! ```

use crate::{ChoiceSequence, Mix, Parameters, Round, Shape};
use std::fmt::{self, Display, Formatter};

/// The environment variable that asks for a [`Greeting`].
pub const GREET_VARIABLE: &str = "GRIDWALK_GREET";
/// The environment variable that tells a problem's drawing program which line of a failed output was wrong.
pub const WRONG_LINE_VARIABLE: &str = "GRIDWALK_WRONG_LINE";
/// The first argument of a program that is to serve requests.
pub const SERVE_FLAG: &str = "--serve";
/// The exit status of a brute force whose input is too large to search.
pub const DECLINED: i32 = 75;
/// The exit status of a program that is still an unedited template.
pub const UNWRITTEN: i32 = 78;
/// The exit status of a program that could not do its job, as in testlib.
pub const FAULT: i32 = 3;
/// The first line of a greeting. Its number is the protocol's version, and changes whenever the protocol does.
pub const GREETING: &str = "gridwalk-kit 4";

/// What a kit program's first output says.
#[derive(Clone, Debug, PartialEq)]
pub enum Greeting {
    /// The program uses this version of the protocol. The strings are the names of its cases, which it prints one
    /// to a line.
    Ready(Vec<String>),
    /// The program was built with another release of the kit, which has a different version of the protocol.
    OtherRelease,
}

impl Greeting {
    /// Reads the greeting in a program's output. Returns `None` if there is none, as for a program that does not
    /// use the kit.
    pub fn parse(output: &str) -> Option<Self> {
        let mut lines = output.lines();
        match lines.next()? {
            GREETING => Some(Self::Ready(lines.map(String::from).collect())),
            first => first.starts_with("gridwalk-kit ").then_some(Self::OtherRelease),
        }
    }
}

/// A request from the runner to a kit program.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Asks a generator to write an input.
    Write(Parameters),
    /// Asks a generator to write an input, and to send back the choice sequence that made it.
    Record(Parameters),
    /// Asks a brute force to answer the input.
    Answer,
}

/// The outcome of a request.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The file is written. The choice sequence is empty unless the request asked for one.
    Done(ChoiceSequence),
    /// The input is too large for the brute force.
    Declined,
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_end_matches(['\r', '\n']);
    line.split_once(' ').unwrap_or((line, ""))
}

fn parse_numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}

fn write_numbers(f: &mut Formatter, numbers: &[impl Display]) -> fmt::Result {
    numbers.iter().try_for_each(|number| write!(f, " {number}"))
}

impl Parameters {
    /// Parses the text that this type's `Display` writes. Returns `None` for any other text.
    pub fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = first_word(text);
        Some(match (kind, parse_numbers(rest).as_deref()) {
            ("random", Some(&[seed, size])) => Self::Random(Round { seed, size }),
            ("small", Some(&[seed, size])) => Self::Small(Round { seed, size }),
            ("many", Some(&[seed, size])) => Self::ManyTests(Round { seed, size }),
            ("near", Some(&[seed, size, number])) if number > 0 => {
                Self::Near(Round { seed, size }, number)
            }
            ("mixed", _) => {
                let (plain, rest) = first_word(rest);
                let [seed, variation, reduced] = parse_numbers(rest)?.try_into().ok()?;
                let plain = Shape::named(plain);
                Self::Mixed(Mix { seed, plain, variation, is_reduced: reduced > 0 })
            }
            ("replay", Some(&[size, ref choices @ ..])) => {
                Self::Replay { size, choices: choices.into() }
            }
            ("largest", _) => Self::Largest { shape: Shape::named(rest)?, attempt: 0 },
            ("case", _) => Self::Named(rest.into()),
            ("benchmark", Some([])) => Self::Benchmark,
            _ => return None,
        })
    }
}

impl Display for Parameters {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Random(Round { seed, size }) => write!(f, "random {seed} {size}"),
            Self::Small(Round { seed, size }) => write!(f, "small {seed} {size}"),
            Self::ManyTests(Round { seed, size }) => write!(f, "many {seed} {size}"),
            Self::Near(Round { seed, size }, number) => write!(f, "near {seed} {size} {number}"),
            Self::Mixed(Mix { seed, plain, variation, is_reduced }) => {
                let plain = plain.map_or("-", |shape| shape.name);
                write!(f, "mixed {plain} {seed} {variation} {}", u8::from(*is_reduced))
            }
            Self::Replay { size, choices } => {
                write!(f, "replay {size}")?;
                write_numbers(f, choices)
            }
            // `attempt` is not sent. A generator has only one input of each shape, so it is never asked for a
            // second attempt.
            Self::Largest { shape, .. } => write!(f, "largest {}", shape.name),
            Self::Aimed { .. } => write!(f, "largest {}", Shape::RANDOM.name),
            Self::Named(name) => write!(f, "case {name}"),
            Self::Benchmark => f.write_str("benchmark"),
        }
    }
}

impl Request {
    /// Parses the line that this type's `Display` writes. Returns `None` for any other line.
    pub fn parse(line: &str) -> Option<Self> {
        match first_word(line) {
            ("write", parameters) => Parameters::parse(parameters).map(Self::Write),
            ("record", parameters) => Parameters::parse(parameters).map(Self::Record),
            ("answer", "") => Some(Self::Answer),
            _ => None,
        }
    }
}

impl Display for Request {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Write(parameters) => write!(f, "write {parameters}"),
            Self::Record(parameters) => write!(f, "record {parameters}"),
            Self::Answer => f.write_str("answer"),
        }
    }
}

impl Reply {
    /// Parses the line that this type's `Display` writes. Returns `None` for any other line.
    pub fn parse(line: &str) -> Option<Self> {
        let mut parts = match first_word(line) {
            ("declined", "") => return Some(Self::Declined),
            ("done", rest) => rest.split(';'),
            _ => return None,
        };
        let choices = parse_numbers(parts.next()?)?;
        // The shrinker uses a list's numbers as indices into the choices, so they must increase and be in range.
        let is_sound = |list: &Vec<usize>| {
            list.is_sorted_by(|a, b| a < b) && list.last().is_some_and(|&end| end < choices.len())
        };
        let lists =
            parts.map(|part| parse_numbers(part).filter(is_sound)).collect::<Option<_>>()?;
        Some(Self::Done(ChoiceSequence { choices, lists, ..ChoiceSequence::default() }))
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self::Done(sequence) = self else { return f.write_str("declined") };
        f.write_str("done")?;
        write_numbers(f, &sequence.choices)?;
        sequence.lists.iter().try_for_each(|list| f.write_str(";").and(write_numbers(f, list)))
    }
}
