//! The third step: from facts to a format.
//!
//! The facts leave some things open, such as whether the cells of a grid have blanks between them. Each such reading is
//! tried, and the first that the samples keep to is taken. If a sample breaks a fact, the fact has been misread, so it is
//! left out and its sentence is quoted.

mod attempt;
mod bounds;
mod chains;
mod constraints;
mod graphs;
mod hints;
mod identifiers;
mod indices;
mod input;
mod kinds;
mod letters;
mod lookup;
mod notation;
mod plan;
mod properties;
mod subjects;
mod terms;
mod writer;

pub use attempt::Attempt;
pub use input::{Input, Node, Operand, ScopeId, Term, VariableId, WHOLE};
pub use notation::Notation;

use crate::Refusal;
use crate::facts::{Facts, Item, Stated, Topic, ValueKind};
use attempt::Reading;
use gridwalk_format::Promise;
use hints::Inquiry;
use itertools::Itertools;

/// More than this many are refused, since the work grows with their square.
const MOST_VARIABLES: usize = 100;
const MOST_FACTS: usize = 400;
/// Only this many lists are each tried both as a word and as separate values.
const MOST_DOUBTFUL_LISTS: usize = 4;

pub struct Drafted {
    pub attempt: Attempt,
    /// The passages that were not understood, in the page's order.
    pub unread: Vec<usize>,
}

impl Drafted {
    fn count_doubts(&self) -> usize {
        self.unread.len() + self.attempt.gaps().len()
    }
}

/// Drafts by the first of the `interpretations`. If that does not fit the samples, or has a value with no bounds, the
/// others are tried too, and the one that leaves the least unread is taken. `lists_constraints` says whether the
/// statement has a section for its constraints.
pub fn best_draft(
    mut interpretations: impl Iterator<Item = Facts>,
    samples: &[&str],
    lists_constraints: bool,
) -> Result<Drafted, Refusal> {
    let plain = interpretations.next().ok_or(Refusal::NoStructure)?;
    let mut best = draft(&plain, samples, lists_constraints);
    let may_be_misread = match &best {
        Ok(drafted) => !drafted.attempt.gaps().is_empty(),
        Err(refusal) => *refusal != Refusal::TooLarge,
    };
    // Only a sample can show that another interpretation is right.
    if !may_be_misread || samples.is_empty() {
        return best;
    }
    for facts in interpretations {
        let Ok(drafted) = draft(&facts, samples, lists_constraints) else { continue };
        if drafted.count_doubts() == 0 {
            return Ok(drafted);
        }
        if !best.as_ref().is_ok_and(|best| best.count_doubts() <= drafted.count_doubts()) {
            best = Ok(drafted);
        }
    }
    best
}

fn draft(facts: &Facts, samples: &[&str], lists_constraints: bool) -> Result<Drafted, Refusal> {
    let is_too_large = |items: &Vec<Item>| Item::values(items).len() > MOST_VARIABLES;
    if facts.stated.len() > MOST_FACTS || facts.structures.iter().any(is_too_large) {
        return Err(Refusal::TooLarge);
    }
    let readings = readings(facts);
    let all = facts.stated.iter().collect_vec();
    let whole = readings
        .iter()
        .find_map(|reading| Some((reading, all.clone(), reading.fitting(&all, samples)?)));
    let found = whole.or_else(|| {
        readings.iter().find_map(|reading| without_misread_facts(reading, &all, samples))
    });
    let Some((reading, kept, attempt)) = found else {
        let likeliest = readings.first().and_then(|reading| reading.attempt(&all));
        return Err(likeliest
            .and_then(|attempt| attempt.why_not(samples))
            .map_or(Refusal::NoStructure, Refusal::SamplesDoNotFit));
    };

    let is_misread = |stated: &&&Stated| {
        !stated.is_tentative && !kept.iter().any(|known| std::ptr::eq(*known, **stated))
    };
    let mut unread = all.iter().filter(is_misread).map(|stated| stated.passage).collect_vec();
    let mut inquiry =
        Inquiry { reading, samples, facts: kept.into_iter().cloned().collect(), attempt };
    unread.extend(inquiry.follow_up(&facts.hints, lists_constraints));
    unread.extend(facts.unread.iter().chain(&inquiry.attempt.left_out));
    Ok(Drafted { attempt: inquiry.attempt, unread: unread.into_iter().sorted().dedup().collect() })
}

/// The likeliest comes first.
fn readings(facts: &Facts) -> Vec<Reading<'_>> {
    let is_hinted = |topic| facts.hints.iter().any(|hint| hint.topic == topic);
    let is_directed = is_hinted(Topic::Directed) && !is_hinted(Topic::Undirected);
    let structures = facts.structures.iter().flat_map(|items| with_other_spacing(items));
    let mut readings = Vec::new();
    for input in structures.filter_map(|items| Input::new(&items)) {
        let alphabets = [&facts.quoted_letters[..], &[]];
        for (unknown_kind, quoted_letters) in [ValueKind::Integer, ValueKind::Word]
            .into_iter()
            .cartesian_product(alphabets.into_iter().dedup())
        {
            readings.push(Reading {
                input: input.clone(),
                unknown_kind,
                is_directed,
                quoted_letters,
            });
        }
    }
    readings
}

/// The structure as it is, and then with the items of one list, or of all, joined into a word or parted.
fn with_other_spacing(items: &[Item]) -> Vec<Vec<Item>> {
    /// Returns how many lists of single values it has passed.
    fn respace(items: &mut [Item], mut passed: usize, is_chosen: &dyn Fn(usize) -> bool) -> usize {
        for item in items {
            let Item::Repeat(repeat) = item else { continue };
            if let ([Item::Value(value)], false) = (&mut repeat.body[..], repeat.is_tests) {
                value.is_joined ^= is_chosen(passed);
                passed += 1;
            } else {
                passed = respace(&mut repeat.body, passed, is_chosen);
            }
        }
        passed
    }
    let respaced = |is_chosen: &dyn Fn(usize) -> bool| {
        let mut items = items.to_vec();
        respace(&mut items, 0, is_chosen);
        items
    };
    let mut structures = vec![items.to_vec()];
    for other in
        (0..MOST_DOUBTFUL_LISTS).map(|list| respaced(&|at| at == list)).chain([respaced(&|_| true)])
    {
        if !structures.contains(&other) {
            structures.push(other);
        }
    }
    structures
}

/// Starts from the bare structure, and adds each fact that the samples agree with.
fn without_misread_facts<'r, 'f>(
    reading: &'r Reading<'r>,
    facts: &[&'f Stated],
    samples: &[&str],
) -> Option<(&'r Reading<'r>, Vec<&'f Stated>, Attempt)> {
    // Words cannot be read as numbers, so the facts that say which is which are tried together first.
    let kinds = facts.iter().copied().filter(|stated| stated.says_a_kind()).collect_vec();
    let start = [kinds, Vec::new()]
        .into_iter()
        .find_map(|kept| Some((reading.fitting(&kept, samples)?, kept)));
    let (mut attempt, mut kept) = start?;
    for &stated in facts {
        if kept.iter().any(|known| std::ptr::eq(*known, stated)) {
            continue;
        }
        kept.push(stated);
        match reading.fitting(&kept, samples) {
            Some(better) => attempt = better,
            None => {
                kept.pop();
            }
        }
    }
    Some((reading, kept, attempt))
}

impl Attempt {
    /// A sentence for each variable whose values the statement was not found to limit.
    pub fn gaps(&self) -> Vec<String> {
        let gap = |id: VariableId| {
            let (variable, range) = (&self.input[id], &self.plan.ranges[id.0]);
            let promises = self.plan.list_promises.get(&variable.scope);
            let is_a_vertex = promises.is_some_and(|promises| promises.contains(&Promise::Tree))
                && self
                    .input
                    .columns(variable.scope)
                    .is_some_and(|columns| columns[..2].contains(&id));
            let is_a_parent = promises.is_some_and(|promises| promises.contains(&Promise::Parents));
            let has_bounds =
                range.low.is_some() && range.high.is_some() || is_a_vertex || is_a_parent;
            let has_letters =
                !variable.alphabet.is_empty() || variable.promise == Some(Promise::Numeral);
            let lacking = match variable.kind {
                _ if !variable.words.is_empty() => return None,
                _ if variable.is_text() && !has_letters => "alphabet",
                Some(ValueKind::Character) => return None,
                _ if has_bounds => return None,
                Some(ValueKind::Word) => "length",
                _ => "range",
            };
            Some(format!("no {lacking} was found for `{}`", variable.identifier))
        };
        self.input.ids().filter_map(gap).unique().collect()
    }
}
