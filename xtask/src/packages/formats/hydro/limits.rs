//! Hydro's limits of time and memory, for a problem, a subtask or a case.

use crate::packages::formats::{Package, Table, yaml};
use crate::settings;
use std::path::Path;
use yaml_rust2::Yaml;

/// A time limit and a memory limit. A limit that could not be parsed is held as NaN, and the user
/// gets a note about it when it is turned into a setting.
#[derive(Clone, Copy)]
pub struct Limits {
    milliseconds: f64,
    mebibytes: f64,
}

impl Limits {
    pub const DEFAULT: Self = Self { milliseconds: 1000.0, mebibytes: 256.0 };

    /// The limits of a subtask or a case, whose section of `config.yaml` is `part`. A limit that
    /// the section does not state is inherited from `self`.
    pub fn within(self, part: &Yaml) -> Self {
        let (time, memory) = (yaml::text(&part["time"]), yaml::text(&part["memory"]));
        // A time with no unit is in milliseconds, as in `1000`, unless it has a fraction, as in
        // `1.5`. Then it is in seconds.
        let has_fraction = yaml::number(&part["time"]).is_some_and(|time| time.fract() > 0.0);
        let bare = if has_fraction { 1000.0 } else { 1.0 };
        let times = [("", bare), ("s", 1000.0), ("m", 1.0), ("ms", 1.0), ("u", 1e-3), ("us", 1e-3)];
        let sizes = [("", 1.0), ("m", 1.0), ("g", 1024.0), ("k", 1.0 / 1024.0)];
        Self {
            milliseconds: quantity(time, &times).unwrap_or(self.milliseconds),
            mebibytes: quantity(memory, &sizes).unwrap_or(self.mebibytes),
        }
    }

    /// Parses a line of `config.ini`, which has the form `input|output|seconds|score|KiB`. Returns
    /// the name of the input file, and that case's limits.
    pub fn of_line(line: &str) -> Option<(&str, Self)> {
        let fields: Vec<_> = line.split('|').map(str::trim).collect();
        let number = |place: usize| fields.get(place)?.parse::<f64>().ok();
        let mebibytes = number(4).map_or(Self::DEFAULT.mebibytes, |kib| (kib / 1024.0).floor());
        Some((fields[0], Self { milliseconds: 1000.0 * number(2)?, mebibytes }))
    }

    pub fn stricter(self, other: Self) -> Self {
        Self {
            milliseconds: self.milliseconds.min(other.milliseconds),
            mebibytes: self.mebibytes.min(other.mebibytes),
        }
    }

    /// Turns these limits into a table of settings. A limit that equals the one in `usual`, the
    /// limits of the whole problem, is left out.
    pub fn settings(self, usual: Option<Self>, package: &mut Package) -> Table {
        let own = |limit: fn(Self) -> f64| match usual {
            Some(usual) if limit(usual) == limit(self) => None,
            _ => Some(limit(self)),
        };
        let time = package.limit(&settings::TIME_LIMIT, own(|limits| limits.milliseconds));
        let memory = package.limit(&settings::MEMORY_LIMIT, own(|limits| limits.mebibytes));
        time.into_iter().chain(memory).collect()
    }
}

/// Parses a number with a unit, such as `1.5s` or `256MB`. An empty text or `0` gives `None`,
/// because Hydro takes both to mean that no limit is stated.
fn quantity(text: Option<String>, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.filter(|text| !["", "0"].contains(&text.as_str()))?.to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let factor = units.iter().find(|(name, _)| *name == unit.trim_end_matches(['b', 'i']));
    let amount = number.trim().parse::<f64>().ok().zip(factor);
    Some(amount.map_or(f64::NAN, |(number, (_, factor))| number * factor))
}

/// The number of the subtask that a case belongs to by its file name, for a case that no subtask
/// lists. It is 2 for `2-1.in` or `sum2_1.in`, and 1 for a name of any other form.
pub fn subtask_of(input: &Path) -> u64 {
    let name = input.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = name.trim_end_matches(".txt").trim_end_matches(".in");
    let is_digit = |c: char| c.is_ascii_digit();
    let numbered = stem.rsplit_once(['-', '_']).filter(|(_, case)| case.parse::<u64>().is_ok());
    let digits = numbered.map(|(start, _)| &start[start.trim_end_matches(is_digit).len()..]);
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(1)
}
