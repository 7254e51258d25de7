//! The score that a checker or an interactor gives a case. Only full marks are accepted.

use crate::support::text::one_line;

const POINTS_STATUS: i32 = 7;
/// testlib's `_pc(n)`, for "partially correct", exits with the status n. If testlib was built for the Testsys
/// judge, the status is n + 50.
const PARTIAL_STATUS_BASES: [i32; 2] = [0, 50];

/// The relative error that is allowed when full marks are not a whole number. A checker may print a score such as
/// 100 / 3 with as few as six digits.
const ROUNDING: f64 = 1e-5;

/// How many points count as full marks for a case.
#[derive(Clone, Copy)]
pub enum FullScore {
    Unknown,
    Points(f64),
    /// Hydro's rule: a score of at most 1 is out of 1, and a greater score is out of 100.
    OneOrHundred,
}

/// How a score compares with full marks. Each string is the score as the checker wrote it.
#[derive(Debug, PartialEq)]
pub enum Score {
    Full,
    Partial(String),
    OutOfUnknown(String),
    /// The score is greater than full marks, which are the second field. So the setting `full-score` must be
    /// wrong.
    AboveFull(String, f64),
    Invalid(String),
}

impl Score {
    /// Reads the score that a testlib program reported with `quitp` or `_pc`. Returns `None` if it reported no
    /// score.
    ///
    /// The exit status alone is not enough, so stderr is read too: `_pc(0)` has the same status as an acceptance,
    /// and `_pc(3)` the same as a fault of the checker.
    pub fn of_testlib(status: i32, stderr: &[u8], full: FullScore) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr);
        let percentage = stderr.rmatch_indices("partially correct (").find_map(|(at, mark)| {
            let is_in_acceptance = stderr[..at].rsplit('\n').next()?.starts_with("ok ");
            let (number, _) = stderr[at + mark.len()..].split_once(')')?;
            let number: i32 = number.parse().ok().filter(|_| !is_in_acceptance)?;
            // Unix keeps only the low byte of an exit status, so only that byte is compared.
            let explains_status = |base: &i32| base.wrapping_add(number) as u8 == status as u8;
            PARTIAL_STATUS_BASES.iter().any(explains_status).then_some(number)
        });
        match percentage {
            Some(100) => Some(Self::Full),
            Some(number) => Some(Self::Partial(number.to_string())),
            None if status == POINTS_STATUS => {
                let points = stderr.lines().rev().find_map(|line| line.strip_prefix("points "))?;
                let word = points.split_whitespace().next()?;
                // testlib's `quitpi` prints a text in place of a number, which only the online judge can
                // interpret.
                let text = word.strip_prefix("points_info=");
                Some(text.map_or_else(
                    || Self::of_points(word, full),
                    |text| Self::Partial(one_line(text)),
                ))
            }
            None => None,
        }
    }

    pub fn of_points(text: &str, full: FullScore) -> Self {
        let text = one_line(text.trim());
        let Some(points) = text.parse::<f64>().ok().filter(|points| points.is_finite()) else {
            return Self::Invalid(text);
        };
        let full = match full {
            FullScore::Points(0.0) => return Self::Full,
            _ if points <= 0.0 => return Self::Partial(text),
            FullScore::Unknown => return Self::OutOfUnknown(text),
            FullScore::Points(full) => full,
            FullScore::OneOrHundred if points <= 1.0 => 1.0,
            FullScore::OneOrHundred => 100.0,
        };
        let slack = if full.fract() == 0.0 { 0.0 } else { full * ROUNDING };
        match points - full {
            excess if excess > slack => Self::AboveFull(text, full),
            excess if excess < -slack => Self::Partial(text),
            _ => Self::Full,
        }
    }

    /// Reads a score that is written as a fraction of full marks, from 0 to 1.
    pub fn of_multiplier(text: &str) -> Self {
        match text.trim().parse::<f64>() {
            Ok(1.0) => Self::Full,
            Ok(0.0..1.0) => Self::Partial(text.trim().into()),
            _ => Self::Invalid(one_line(text.trim())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FullScore;
    use super::Score::{self, Full, Invalid, Partial};

    #[test]
    fn testlibs_scores_are_read_from_stderr_and_must_match_the_status() {
        let partial = |text: &str| Some(Partial(text.into()));
        for (status, stderr, score) in [
            (0, "partially correct (0) nothing\n", partial("0")),
            (3, "debugging\npartially correct (3) \n", partial("3")),
            (1, "no line break before partially correct (1) \n", partial("1")),
            (7, "partially correct (7) points 1\n", partial("7")),
            (100, "partially correct (50) built for Testsys\n", partial("50")),
            (0, "partially correct (256) \n", partial("256")),
            (100, "partially correct (100) \n", Some(Full)),
            (7, "points 0.5 half\n", partial("0.5")),
            (7, "points 1.0\n", partial("1.0")),
            (7, "points 100 all\n", Some(Full)),
            (7, "points points_info=1 text\n", partial("1")),
            (7, "points many\n", Some(Invalid("many".into()))),
            (7, "something else\n", None),
            (0, "ok it printed \"partially correct (0)\"\n", None),
            (1, "wrong answer found \"partially correct (100)\"\n", None),
            (1, "wrong answer found\npoints 100\n", None),
        ] {
            assert_eq!(
                Score::of_testlib(status, stderr.as_bytes(), FullScore::Points(100.0)),
                score,
                "{stderr}"
            );
        }
    }

    #[test]
    fn a_multiplier_lies_between_0_and_1() {
        assert_eq!(Score::of_multiplier("1.000\n"), Full);
        assert_eq!(Score::of_multiplier("0\n"), Partial("0".into()));
        for text in ["100", "-0.5", "NaN", ""] {
            assert_eq!(Score::of_multiplier(text), Invalid(text.into()));
        }
    }
}
