//! Writing a candidate format from a structure and some facts, and checking it against the samples.

use super::constraints::{Constraint, Resolver};
use super::input::Input;
use super::kinds;
use super::plan::{self, Plan};
use super::terms::Comparison;
use super::writer::{self, Unwritable};
use crate::facts::{Fact, Referent, StatedFact, Subject, ValueKind};
use crate::formula::{Expr, Relation};
use gridwalk_format::{DoubtfulAlphabet, Mismatch, Promise};
use itertools::Itertools;

/// One structure, with a guess for each thing that the facts leave open.
pub struct Reading<'a> {
    pub input: Input,
    /// The kind of a variable that no fact tells anything about.
    pub unknown_kind: ValueKind,
    pub is_directed: bool,
    /// The alphabet of a word that is given none. It is empty if no such guess is to be made.
    pub quoted_letters: &'a [char],
}

/// The text of a format that is yet to be chosen or rejected, with all that it was written from.
pub struct Candidate {
    pub text: String,
    pub input: Input,
    pub constraints: Vec<Constraint>,
    pub plan: Plan,
    /// The passages of the facts that the format leaves out, because they do not fit the structure or no format can
    /// state them.
    pub left_out: Vec<usize>,
}

impl Reading<'_> {
    /// Writes a format with as many of the facts as can be stated. Returns `None` if not even the structure can be
    /// written.
    pub fn candidate(&self, facts: &[&StatedFact]) -> Option<Candidate> {
        let mut input = self.input.clone();
        kinds::decide(&mut input, facts, self.unknown_kind);
        let mut constraints = bounds_of_tags(&input);
        // For each constraint, the fact that it comes from.
        let mut sources: Vec<Option<&StatedFact>> = vec![None; constraints.len()];
        let mut left_out = Vec::new();
        // "The other numbers are at most 9" can only be applied once the named bounds are known.
        let order =
            |stated: &&&StatedFact| (stated.is_tentative, has_unnamed_subject(&stated.fact));
        for &stated in facts.iter().sorted_by_key(order) {
            let mut resolver = Resolver {
                input: &mut input,
                stated,
                all: facts,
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
        self.guess_alphabets(&mut input);
        loop {
            match self.write(&input, &constraints) {
                Ok((text, plan)) => {
                    left_out.retain(|stated| !stated.is_tentative);
                    let left_out = left_out.iter().map(|stated| stated.passage).collect();
                    return Some(Candidate { text, input, constraints, plan, left_out });
                }
                Err(Unwritable::Structure) => return None,
                Err(Unwritable::Constraint(number)) => {
                    constraints.remove(number);
                    left_out.extend(sources.remove(number));
                }
            }
        }
    }

    fn guess_alphabets(&self, input: &mut Input) {
        for variable in input.variables.iter_mut().filter(|variable| variable.is_text()) {
            let has_letters = !variable.alphabet.is_empty()
                || !variable.words.is_empty()
                || variable.promise == Some(Promise::Numeral);
            if !has_letters {
                variable.alphabet = self.quoted_letters.to_vec();
            }
        }
    }

    fn write(
        &self,
        input: &Input,
        constraints: &[Constraint],
    ) -> Result<(String, Plan), Unwritable> {
        let plan = plan::plan(input, constraints, self.is_directed)?;
        Ok((writer::write(input, &plan)?, plan))
    }

    /// The candidate for these facts, if it parses every sample.
    pub fn fitting_candidate(&self, facts: &[&StatedFact], samples: &[&str]) -> Option<Candidate> {
        self.candidate(facts).filter(|candidate| candidate.first_mismatch(samples).is_none())
    }
}

fn has_unnamed_subject(fact: &Fact) -> bool {
    let Fact::Has(Subject { referent, .. }, _) = fact else { return false };
    !matches!(referent, Referent::Named(_))
}

/// The constraints that keep each numeric tag to the values that its kinds of query have.
fn bounds_of_tags(input: &Input) -> Vec<Constraint> {
    let mut constraints = Vec::new();
    for id in input.ids().filter(|&id| input.is_tag(id) && input[id].is_integer()) {
        let tags =
            input[id].words.iter().filter_map(|word| word.parse::<i128>().ok()).collect_vec();
        let compare =
            |relation, tag: &i128| Comparison::new(id.value(), relation, Expr::Integer(*tag));
        let Some((low, high)) = tags.iter().minmax().into_option() else { continue };
        constraints.extend(
            [compare(Relation::AtLeast, low), compare(Relation::AtMost, high)]
                .map(Constraint::Compare),
        );
        if high.abs_diff(*low) >= tags.len() as u128 {
            constraints.push(Constraint::Either(
                tags.iter().map(|tag| vec![compare(Relation::Equal, tag)]).collect(),
            ));
        }
    }
    constraints
}

impl Candidate {
    /// Why the format is refused, or why a sample breaks it.
    pub fn first_mismatch(&self, samples: &[&str]) -> Option<String> {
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
