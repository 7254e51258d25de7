//! The seed corpus: the material that some stages of a search start from. It consists of the stored cases, and of
//! the numbers in the solution's source.

use super::input::Input;
use crate::packages::{CaseSet, StoredCase};
use crate::report::Origin;
use crate::support::files;
use crate::testing::prepare::Prepared;
use crate::workspace::{self, ProgramSource};
use gridwalk_choices::ChoiceSequence;
use gridwalk_format::Format;
use itertools::Itertools;
use std::path::Path;

/// At most this many stored cases are taken, the smallest first. Judging all of them is the job of `check`.
const MOST_CASES: usize = 32;
const LARGEST_FILE: u64 = 1 << 20;
/// Only cases of at most this many bytes are mutated. A few changes to a longer case would hardly matter.
const LONGEST_MUTATED: usize = 16 << 10;
const MOST_CONSTANTS: usize = 64;

#[derive(Default)]
pub struct Corpus {
    /// The stored cases, or with `stress --from` the one input that is to be judged.
    pub inputs: Vec<Input>,
    /// The choice sequences from which the format would make the stored cases. The stage `mutated` edits them.
    pub choices: Vec<ChoiceSequence>,
    /// The numbers in the solution's source.
    pub constants: Vec<u64>,
}

impl Corpus {
    pub fn gather(prepared: &Prepared, stored: &CaseSet, format: Option<&Format>) -> Self {
        let inputs = Self::samples(stored);
        let choices_of = |input: &Input| {
            let text = std::str::from_utf8(&input.text)
                .ok()
                .filter(|text| text.len() <= LONGEST_MUTATED)?;
            Some(format?.choices_of(text).ok()?.ok()?.sequence)
        };
        let sources = match &prepared.made_from {
            Some(ProgramSource::Target(target)) => vec![target.path.clone()],
            Some(ProgramSource::Named(name)) => workspace::files_of(name),
            None => Vec::new(),
        };
        let sources = sources.iter().filter(|path| length_of(path) <= LARGEST_FILE);
        let source = sources.filter_map(|path| std::fs::read_to_string(path).ok()).join("\n");
        Self {
            choices: inputs.iter().filter_map(choices_of).collect(),
            inputs,
            constants: constants_in(&source),
        }
    }

    /// The smallest stored cases, with their answers.
    pub fn samples(stored: &CaseSet) -> Vec<Input> {
        // Skip a case that has settings of its own, since the search would judge it under the problem's settings.
        let usable = stored.cases.iter().filter(|stored| stored.settings.is_null());
        let small = usable.filter(|stored| length_of(&stored.case.input) <= LARGEST_FILE);
        let input = |stored: &StoredCase| {
            let answer = stored.case.answer.file().filter(|_| !stored.is_unconfirmed);
            let answer = answer.map(files::read_bytes).transpose().ok()?;
            Some(Input {
                answer,
                ..Input::new(files::read_bytes(&stored.case.input).ok()?, Origin::Stored)
            })
        };
        let smallest = small.sorted_by_cached_key(|stored| length_of(&stored.case.input));
        smallest.take(MOST_CASES).filter_map(input).collect()
    }
}

fn length_of(path: &Path) -> u64 {
    path.metadata().map_or(u64::MAX, |found| found.len())
}

/// Finds the integer constants in source code of any language, including forms such as `1<<16` and `1e9+7`.
/// Numbers up to 20 are left out, since small inputs are full of them anyway.
fn constants_in(source: &str) -> Vec<u64> {
    let source = source.replace(['_', '\''], "").replace("..", " ");
    let source = source.replace("<<", " shl ").replace("**", " pow ").replace('+', " plus ");
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '.');
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let literal = |at: usize| {
        let word = words.get(at)?.split(['u', 'U', 'l', 'L', 'i']).next()?;
        let whole =
            word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number < 1e19);
        word.parse::<u64>().ok().or(whole.map(|number| number as u64))
    };
    let with_next = |at: usize| match (literal(at)?, *words.get(at + 1)?, literal(at + 2)?) {
        (base, "shl", shift) => base.checked_mul(2_u64.checked_pow(shift.try_into().ok()?)?),
        (base, "pow", power) => base.checked_pow(power.try_into().ok()?),
        (base, "plus", more) => base.checked_add(more),
        _ => None,
    };
    let numbers = (0..words.len()).flat_map(|at| [literal(at), with_next(at)]).flatten();
    numbers.filter(|&number| number > 20).unique().take(MOST_CONSTANTS).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_found_as_each_language_writes_them() {
        let source = "int a[100'005], x64 = 1LL<<16; M = 1e9+7; for i in 0..4_096usize { 10**6 * 0.5 - inf; i<777 }";
        assert_eq!(
            super::constants_in(source),
            [100_005, 65_536, 1_000_000_000, 1_000_000_007, 4096, 1_000_000, 777]
        );
    }
}
