//! What the runner and a program that is made with the kit say to each other.
//!
//! Starting processes is most of a stress round, so such a generator or brute force is started once,
//! and then serves many requests.
//!
//! 1. The runner calls it as it would any program, but with [`GREET_VARIABLE`] set. A plain program
//!    ignores that and does its job. A kit program prints a [`Greeting`], and exits.
//! 2. The runner starts it again as `PROGRAM --serve INPUT [ANSWER]`.
//! 3. For each [`Request`] on its stdin, it rewrites the last of those files, and then prints a
//!    [`Reply`]. Each is one line. It exits when its stdin closes.
//!
//! ```
//! use gridwalk_choices::protocol::{Reply, Request};
//! use gridwalk_choices::{Parameters, Round};
//!
//! let request = Request::Record(Parameters::Random(Round { seed: 5, size: 10 }));
//! assert_eq!(request.to_string(), "record random 5 10");
//! assert_eq!(Request::parse("record random 5 10\n"), Some(request));
//!
//! // The choices, and then where each list's are. This is a list of one item, the number 7.
//! let Some(Reply::Done(sequence)) = Reply::parse("done 1 7 0; 0 2") else { unreachable!() };
//! assert_eq!((&sequence.choices, &sequence.lists), (&vec![1, 7, 0], &vec![vec![0, 2]]));
//! assert_eq!(Reply::Done(sequence).to_string(), "done 1 7 0; 0 2");
//! assert_eq!(Reply::parse("done 1 7 0; 0 3"), None);
//! ```

use crate::{ChoiceSequence, Mix, Parameters, Round, Shape};
use std::fmt::{self, Display, Formatter};

/// The environment variable that asks for a [`Greeting`].
pub const GREET_VARIABLE: &str = "GRIDWALK_GREET";
/// The environment variable that tells a drawing which line of a failed output was wrong.
pub const WRONG_LINE_VARIABLE: &str = "GRIDWALK_WRONG_LINE";
/// The first argument of a program that is to serve requests.
pub const SERVE_FLAG: &str = "--serve";
/// The exit status of a brute force whose input is too large to search.
pub const DECLINED: i32 = 75;
/// The exit status of a program that is still to be filled in.
pub const UNWRITTEN: i32 = 78;
/// The exit status of a program that could not do its job, as in testlib.
pub const FAULT: i32 = 3;
/// The first line of a greeting. Its number changes whenever the conversation does.
pub const GREETING: &str = "gridwalk-kit 4";

/// What a kit program's first output says.
#[derive(Clone, Debug, PartialEq)]
pub enum Greeting {
    /// It speaks as this crate does, and has these named cases, one to a line.
    Ready(Vec<String>),
    /// It is built with the kit of another release.
    OtherRelease,
}

impl Greeting {
    /// `None` if this is the output of a plain program.
    pub fn parse(output: &str) -> Option<Self> {
        let mut lines = output.lines();
        match lines.next()? {
            GREETING => Some(Self::Ready(lines.map(String::from).collect())),
            first => first.starts_with("gridwalk-kit ").then_some(Self::OtherRelease),
        }
    }
}

/// One piece of work.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// An input.
    Write(Parameters),
    /// An input, and its choice sequence.
    Record(Parameters),
    /// The brute force's answer.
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
    /// Reads what `Display` writes.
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
            // Nothing rejects a generator's input, so there is only one attempt.
            Self::Largest { shape, .. } => write!(f, "largest {}", shape.name),
            Self::Aimed { .. } => write!(f, "largest {}", Shape::RANDOM.name),
            Self::Named(name) => write!(f, "case {name}"),
            Self::Benchmark => f.write_str("benchmark"),
        }
    }
}

impl Request {
    /// Reads what `Display` writes.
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
    /// Reads what `Display` writes.
    pub fn parse(line: &str) -> Option<Self> {
        let mut parts = match first_word(line) {
            ("declined", "") => return Some(Self::Declined),
            ("done", rest) => rest.split(';'),
            _ => return None,
        };
        let choices = parse_numbers(parts.next()?)?;
        // The shrinker indexes with these, so they must rise and stay within the choice sequence.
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
