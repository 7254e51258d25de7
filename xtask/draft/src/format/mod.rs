//! The third step: from facts to a format.
//!
//! The facts leave some things open, such as whether the cells of a grid have blanks between them. Each such reading is
//! tried, and the first that the samples keep to is taken. If a sample breaks a fact, the fact has been misread, so it is
//! left out and its sentence is quoted.

mod bounds;
mod candidate;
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

pub use candidate::Candidate;
pub use input::{Input, Node, Operand, ScopeId, TOP_LEVEL, Term, VariableId};
pub use notation::Notation;

use crate::Refusal;
use crate::facts::{Facts, Item, StatedFact, Topic, ValueKind};
use candidate::Reading;
use gridwalk_format::Promise;
use hints::HintChecker;
use itertools::Itertools;

/// An input with more variables than this is refused, since the work grows with the square of their number.
const MOST_VARIABLES: usize = 100;
const MOST_FACTS: usize = 400;
/// Only this many lists are each tried both as a word and as separate values.
const MOST_RESPACED_LISTS: usize = 4;

pub struct Drafted {
    pub candidate: Candidate,
    /// The passages that were not understood, in the page's order.
    pub unread: Vec<usize>,
}

impl Drafted {
    fn count_values_of_queries(&self) -> usize {
        let input = &self.candidate.input;
        input.ids().filter(|&id| input.query_of(input[id].scope).is_some()).count()
    }

    fn count_unread(&self) -> usize {
        self.unread.len() + self.candidate.gaps().len()
    }
}

/// Drafts by the first of the `interpretations`. If that does not fit the samples, or has a value with no bounds, the
/// others are tried too, and the one that leaves the least unread is taken. `has_constraints_section` says whether the
/// statement has a section for its constraints.
pub fn best_draft(
    mut interpretations: impl Iterator<Item = Facts>,
    samples: &[&str],
    has_constraints_section: bool,
) -> Result<Drafted, Refusal> {
    let plain = interpretations.next().ok_or(Refusal::NoStructure)?;
    let mut best = draft(&plain, samples, has_constraints_section);
    let may_be_misread = match &best {
        Ok(drafted) => !drafted.candidate.gaps().is_empty(),
        Err(refusal) => *refusal != Refusal::TooLarge,
    };
    // Only a sample can show that another interpretation is right.
    if !may_be_misread || samples.is_empty() {
        return best;
    }
    let values_of_queries = best.as_ref().map_or(0, Drafted::count_values_of_queries);
    for facts in interpretations {
        let Ok(drafted) = draft(&facts, samples, has_constraints_section) else { continue };
        // If the samples fit both with and without a value of some query, they just have no query of that kind.
        if drafted.count_values_of_queries() < values_of_queries {
            continue;
        }
        if drafted.count_unread() == 0 {
            return Ok(drafted);
        }
        let is_better = match &best {
            Ok(best) => drafted.count_unread() < best.count_unread(),
            Err(_) => true,
        };
        if is_better {
            best = Ok(drafted);
        }
    }
    best
}

/// A candidate that parses the samples, with what it was written from.
struct Fit<'a> {
    reading: &'a Reading<'a>,
    facts: Vec<&'a StatedFact>,
    candidate: Candidate,
}

fn draft(
    facts: &Facts,
    samples: &[&str],
    has_constraints_section: bool,
) -> Result<Drafted, Refusal> {
    let is_too_large = |items: &Vec<Item>| Item::values(items).len() > MOST_VARIABLES;
    if facts.stated.len() > MOST_FACTS || facts.structures.iter().any(is_too_large) {
        return Err(Refusal::TooLarge);
    }
    let readings = readings(facts);
    let all = facts.stated.iter().collect_vec();
    let Some(Fit { reading, facts: kept, candidate }) = first_fit(&readings, &all, samples) else {
        let likeliest = readings.first().and_then(|reading| reading.candidate(&all));
        let mismatch = likeliest.and_then(|candidate| candidate.first_mismatch(samples));
        return Err(mismatch.map_or(Refusal::NoStructure, Refusal::SamplesDoNotFit));
    };

    let misread = all.iter().filter(|stated| !stated.is_tentative && !is_among(stated, &kept));
    let mut unread = misread.map(|stated| stated.passage).collect_vec();
    let mut checker =
        HintChecker { reading, samples, facts: kept.into_iter().cloned().collect(), candidate };
    unread.extend(checker.follow_up(&facts.hints, has_constraints_section));
    unread.extend(&facts.unread);
    unread.extend(&checker.candidate.left_out);
    unread.sort_unstable();
    unread.dedup();
    Ok(Drafted { candidate: checker.candidate, unread })
}

/// The first reading that fits the samples with all the facts, or else the first that fits with some of them.
fn first_fit<'a>(
    readings: &'a [Reading<'a>],
    facts: &[&'a StatedFact],
    samples: &[&str],
) -> Option<Fit<'a>> {
    for reading in readings {
        if let Some(candidate) = reading.fitting_candidate(facts, samples) {
            return Some(Fit { reading, facts: facts.to_vec(), candidate });
        }
    }
    readings.iter().find_map(|reading| without_misread_facts(reading, facts, samples))
}

/// Compares by address, since a statement may state the same fact twice.
fn is_among(stated: &StatedFact, facts: &[&StatedFact]) -> bool {
    facts.iter().any(|&known| std::ptr::eq(known, stated))
}

/// All the readings of an interpretation, the likeliest first.
fn readings(facts: &Facts) -> Vec<Reading<'_>> {
    let is_hinted = |topic| facts.hints.iter().any(|hint| hint.topic == topic);
    let is_directed = is_hinted(Topic::Directed) && !is_hinted(Topic::Undirected);
    let structures = facts.structures.iter().flat_map(|items| with_other_spacing(items));
    let mut readings = Vec::new();
    for input in structures.filter_map(|items| Input::new(&items)) {
        let alphabets = [&facts.quoted_letters[..], &[]].into_iter().dedup();
        let kinds = [ValueKind::Integer, ValueKind::Word].into_iter();
        for (unknown_kind, quoted_letters) in kinds.cartesian_product(alphabets) {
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

/// The structure as it is, and then its variants in which one list, or every list, has the opposite spacing. Separate
/// values become the characters of one word, and the other way round.
fn with_other_spacing(items: &[Item]) -> Vec<Vec<Item>> {
    /// Switches the spacing of the chosen lists of single values, which are numbered from `passed` on. Returns the next
    /// number.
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
    let one_at_a_time = (0..MOST_RESPACED_LISTS).map(|list| respaced(&|at| at == list));
    let all_at_once = respaced(&|_| true);
    for other in one_at_a_time.chain([all_at_once]) {
        if !structures.contains(&other) {
            structures.push(other);
        }
    }
    structures
}

/// Starts from the bare structure, and adds each fact that the samples agree with.
fn without_misread_facts<'a>(
    reading: &'a Reading<'a>,
    facts: &[&'a StatedFact],
    samples: &[&str],
) -> Option<Fit<'a>> {
    // Words cannot be read as numbers, so the facts that say which is which are tried together first.
    let kinds = facts.iter().copied().filter(|stated| stated.states_value_kind()).collect_vec();
    let start = [kinds, Vec::new()]
        .into_iter()
        .find_map(|kept| Some((reading.fitting_candidate(&kept, samples)?, kept)));
    let (mut candidate, mut kept) = start?;
    for &stated in facts {
        if is_among(stated, &kept) {
            continue;
        }
        kept.push(stated);
        match reading.fitting_candidate(&kept, samples) {
            Some(better) => candidate = better,
            None => {
                kept.pop();
            }
        }
    }
    Some(Fit { reading, facts: kept, candidate })
}

impl Candidate {
    /// A sentence for each variable whose range, length or alphabet was not found in the statement.
    pub fn gaps(&self) -> Vec<String> {
        let gap = |id: VariableId| {
            let missing = self.missing_limit(id)?;
            Some(format!("no {missing} was found for `{}`", self.input[id].identifier))
        };
        self.input.ids().filter_map(gap).unique().collect()
    }

    fn missing_limit(&self, id: VariableId) -> Option<&'static str> {
        let (variable, range) = (&self.input[id], &self.plan.ranges[id.0]);
        let has_bounds = range.low.is_some() && range.high.is_some() || self.is_tree_vertex(id);
        let has_letters =
            !variable.alphabet.is_empty() || variable.promise == Some(Promise::Numeral);
        match variable.kind {
            _ if !variable.words.is_empty() => None,
            _ if variable.is_text() && !has_letters => Some("alphabet"),
            Some(ValueKind::Character) => None,
            _ if has_bounds => None,
            Some(ValueKind::Word) => Some("length"),
            _ => Some("range"),
        }
    }

    /// Whether the variable is a vertex of a promised tree. The promise then bounds it.
    fn is_tree_vertex(&self, id: VariableId) -> bool {
        let list = self.input[id].scope;
        let Some(promises) = self.plan.list_promises.get(&list) else { return false };
        let is_an_end = |columns: Vec<VariableId>| columns[..2].contains(&id);
        let is_end_of_an_edge =
            promises.contains(&Promise::Tree) && self.input.columns(list).is_some_and(is_an_end);
        is_end_of_an_edge || promises.contains(&Promise::Parents)
    }
}
