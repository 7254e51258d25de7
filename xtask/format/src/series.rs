//! Formats that are a series of tests, and taking such an input apart.

use crate::format::Format;
use crate::model::{Size, Sized};
use crate::parse::Notes;
use crate::syntax::*;

/// What statements and solutions call a number of tests, and a number of queries.
const NAMES_OF_TESTS: [&str; 5] = ["t", "tt", "tc", "ntests", "ncases"];
const NAMES_OF_QUERIES: [&str; 4] = ["q", "qq", "ops", "operations"];

impl Format {
    /// Whether the input is a series of tests or queries, with nothing but their number before them.
    pub fn has_tests(&self) -> bool {
        self.model.structure.tests.is_some()
    }

    /// Whether the rounds of that series look like independent tests, and not like queries or the items of a list.
    /// The signs of a test are the name of the count, and a size of its own in each round.
    pub fn has_separate_tests(&self) -> bool {
        let Some(tests) = self.model.structure.tests else { return false };
        let name = match self.model.structure.sizes[tests].of {
            Sized::Field(count) => self.model.tree[count].name.to_lowercase(),
            Sized::Rounds(_) => String::new(),
        };
        if NAMES_OF_QUERIES.contains(&name.as_str()) || name.contains("quer") {
            return false;
        }
        let is_named_so = NAMES_OF_TESTS.contains(&name.as_str())
            || name.contains("test")
            || name.contains("case");
        let is_own_count = |size: &Size| match size.of {
            Sized::Field(field) => {
                size.depth > 0 && matches!(self.model.tree[field].kind, Kind::Integer(_))
            }
            Sized::Rounds(_) => false,
        };
        is_named_so
            || name.len() <= 1
                && !name.starts_with(['n', 'm', 'k'])
                && self.model.structure.sizes.iter().any(is_own_count)
    }

    /// Splits an input into one input for each of its tests. The result is empty if the text does not fit the
    /// format.
    pub fn tests_alone(&self, text: &str) -> Vec<String> {
        if !self.has_tests() {
            return Vec::new();
        }
        let series = self.model.tree.body.iter().find_map(|step| match &step.action {
            Action::Loop { id, head, body } if has_reads(body) => Some((*id, head)),
            _ => None,
        });
        let Some((id, head)) = series else { return Vec::new() };
        let mut starts = Vec::new();
        let notes = Notes { rounds: Some((id, &mut starts)), ..Notes::default() };
        if self.model.tree.parse(text, notes).is_err() {
            return Vec::new();
        }
        starts.push(text.trim_end().len());
        let mut rounds =
            Vec::from_iter(starts.windows(2).filter_map(|ends| text.get(ends[0]..ends[1])));
        let is_counted = matches!(head, Head::For(..));
        let has_terminator = !is_counted && !self.model.structure.repeats[id.0].enders.is_empty();
        let terminator = if has_terminator { rounds.pop().unwrap_or("") } else { "" };
        let alone = |round: &str| match is_counted {
            true => format!("1{round}\n"),
            false => format!("{}{terminator}\n", round.trim_start()),
        };
        rounds.into_iter().map(alone).collect()
    }
}
