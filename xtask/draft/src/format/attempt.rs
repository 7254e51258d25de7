//! Making one format from a structure and some facts, and holding it against the samples.

use super::constraints::{Constraint, Resolver};
use super::input::Input;
use super::plan::{self, Plan, Unstatable};
use super::{kinds, writer};
use crate::facts::{Fact, Referent, Stated, Subject, ValueKind};
use gridwalk_format::{DoubtfulAlphabet, Mismatch, Promise};
use itertools::Itertools;

/// One way to read the statement, as far as the facts leave that open.
pub struct Reading<'a> {
    pub input: Input,
    /// The kind of a variable that no fact tells anything about.
    pub unknown_kind: ValueKind,
    pub is_directed: bool,
    /// The alphabet of a word that is given none. It is empty if no such guess is to be made.
    pub quoted_letters: &'a [char],
}

pub struct Attempt {
    pub text: String,
    pub input: Input,
    pub constraints: Vec<Constraint>,
    pub plan: Plan,
    /// The passages of the facts that it leaves out, because they do not fit the structure or no format can state them.
    pub left_out: Vec<usize>,
}

impl Reading<'_> {
    /// `None` if not even the structure can be written.
    pub fn attempt(&self, facts: &[&Stated]) -> Option<Attempt> {
        let mut input = self.input.clone();
        kinds::decide(&mut input, facts, self.unknown_kind);
        let mut constraints = writer::bounds_of_tags(&input);
        // For each constraint, the fact that it comes from.
        let mut sources: Vec<Option<&Stated>> = vec![None; constraints.len()];
        let mut left_out = Vec::new();
        // "The other numbers are at most 9" can only be applied once the named bounds are known.
        let is_unnamed = |stated: &&&Stated| matches!(&stated.fact, Fact::Has(Subject { referent, .. }, _) if !matches!(referent, Referent::Named(_)));
        for &stated in
            facts.iter().sorted_by_key(|stated| (stated.is_tentative, is_unnamed(stated)))
        {
            let mut resolver = Resolver {
                input: &mut input,
                stated,
                earlier: &constraints,
                found: Vec::new(),
                query: None,
            };
            if resolver.apply(&stated.fact).is_some() {
                let found = resolver.found;
                sources.extend(found.iter().map(|_| Some(stated)));
                constraints.extend(found);
            } else {
                left_out.push(stated);
            }
        }
        for variable in input.variables.iter_mut().filter(|variable| variable.is_text()) {
            if variable.alphabet.is_empty()
                && variable.words.is_empty()
                && variable.promise != Some(Promise::Numeral)
            {
                variable.alphabet = self.quoted_letters.to_vec();
            }
        }
        loop {
            let planned = plan::plan(&input, &constraints, self.is_directed).map_err(Some);
            match planned.and_then(|plan| Ok((writer::write(&input, &plan)?, plan))) {
                Ok((text, plan)) => {
                    let left_out = left_out
                        .iter()
                        .filter(|stated| !stated.is_tentative)
                        .map(|stated| stated.passage)
                        .collect();
                    return Some(Attempt { text, input, constraints, plan, left_out });
                }
                Err(blamed) => {
                    let Unstatable(number) = blamed?;
                    constraints.remove(number);
                    left_out.extend(sources.remove(number));
                }
            }
        }
    }

    /// The attempt, if every sample keeps to it.
    pub fn fitting(&self, facts: &[&Stated], samples: &[&str]) -> Option<Attempt> {
        self.attempt(facts).filter(|attempt| attempt.why_not(samples).is_none())
    }
}

impl Attempt {
    /// Why the format is refused, or why a sample breaks it.
    pub fn why_not(&self, samples: &[&str]) -> Option<String> {
        let tree = match gridwalk_analysis::from_format_file("the draft", &self.text) {
            Ok(tree) => tree,
            Err(error) => return Some(error.to_string()),
        };
        Some(match tree.infer(samples).err()? {
            Mismatch::Samples(violations) => {
                let (index, violation) = violations.first()?;
                format!("sample {} breaks the format: {violation}", index + 1)
            }
            Mismatch::Alphabet(DoubtfulAlphabet { message, .. })
            | Mismatch::Impossible(_, message) => message,
            Mismatch::TooManySizes => "it has too many sizes".into(),
        })
    }
}
