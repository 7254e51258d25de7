//! Matching a sentence against the tables of wordings.
//!
//! A row may refer to other tables, so the tables form a grammar. A sentence may match in several ways. The cheapest
//! match wins. Each row that it uses costs a little, and each token that it passes over with a wildcard costs much.

mod meaning;
mod pattern;
mod primitives;

pub use meaning::{Meaning, Parts};
pub use primitives::is_guarantee;

use super::wordings::TABLES;
use crate::formula::Token;
use pattern::Pattern;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

/// A longer sentence is quoted without being matched, since the work grows with the cube of its length.
const LONGEST_SENTENCE: usize = 200;

/// A wording, which is one way to say something.
pub struct Row {
    /// What the row matches, in the notation of `pattern.rs`.
    pattern: &'static str,
    /// Text that the row must match, with TeX between dollar signs. A unit test checks that it does.
    #[cfg_attr(not(test), expect(dead_code))]
    example: &'static str,
    /// Combines the meanings of the matched parts into the row's meaning. It returns `None` to reject the match.
    meaning: fn(&mut Parts) -> Option<()>,
}

pub const fn row(
    pattern: &'static str,
    example: &'static str,
    meaning: fn(&mut Parts) -> Option<()>,
) -> Row {
    Row { pattern, example, meaning }
}

/// A row whose meaning is that of its parts, unchanged.
pub const fn plain(pattern: &'static str, example: &'static str) -> Row {
    row(pattern, example, |_| Some(()))
}

pub struct Table {
    pub name: &'static str,
    pub rows: &'static [Row],
}

/// The pattern of each row of each table.
static PATTERNS: LazyLock<Vec<Vec<Pattern>>> = LazyLock::new(|| {
    let names = Vec::from_iter(TABLES.iter().map(|table| table.name));
    let parse_rows =
        |table: &&Table| table.rows.iter().map(|row| pattern::parse(row.pattern, &names)).collect();
    TABLES.iter().map(parse_rows).collect()
});

fn number_of(table: &Table) -> usize {
    TABLES.iter().position(|known| known.name == table.name).expect("each table is in TABLES")
}

/// A match that has come as far as the token at `end`.
#[derive(Clone, Default)]
struct Match {
    end: usize,
    cost: usize,
    parts: Parts,
}

/// Keeps the best match for each end.
fn add(matches: &mut Vec<Match>, new: Match) {
    match matches.iter_mut().find(|known| known.end == new.end) {
        Some(known) if known.cost <= new.cost => {}
        Some(known) => *known = new,
        None => matches.push(new),
    }
}

pub struct Matcher<'t> {
    tokens: &'t [Token],
    /// The matches of each table from each position, once they have been worked out.
    known: RefCell<Vec<Option<Rc<[Match]>>>>,
}

impl<'t> Matcher<'t> {
    pub fn new(mut tokens: &'t [Token]) -> Self {
        while let [rest @ .., last] = tokens
            && ['.', ':', ';', ',', '!'].iter().any(|&sign| last.is_sign(sign))
        {
            tokens = rest;
        }
        let positions = tokens.len().min(LONGEST_SENTENCE) + 1;
        Self { tokens, known: vec![None; positions * TABLES.len()].into() }
    }

    /// What the whole sentence means, if the table matches it.
    pub fn match_all(&self, table: &Table) -> Option<Parts> {
        if self.tokens.len() > LONGEST_SENTENCE {
            return None;
        }
        let matches = self.table(number_of(table), 0);
        matches.iter().find(|found| found.end == self.tokens.len()).map(|found| found.parts.clone())
    }

    /// The meaning of the best match at the start of the sentence. The rest of the sentence counts as skipped.
    pub fn match_prefix(&self, table: &Table) -> Option<Parts> {
        if self.tokens.len() > LONGEST_SENTENCE {
            return None;
        }
        let cost_with_the_rest = |found: &&Match| {
            found.cost
                + (found.end..self.tokens.len())
                    .map(|at| self.cost_of_passing_over(at))
                    .sum::<usize>()
        };
        self.table(number_of(table), 0)
            .iter()
            .min_by_key(cost_with_the_rest)
            .map(|found| found.parts.clone())
    }

    /// The meaning of each phrase in the sentence that the table matches, from left to right. It takes the longest
    /// match each time.
    pub fn find_all(&self, table: &Table) -> Vec<Parts> {
        let (number, mut found, mut start) = (number_of(table), Vec::new(), 0);
        while start < self.tokens.len() && self.tokens.len() <= LONGEST_SENTENCE {
            let matches = self.table(number, start);
            let longest = matches.iter().max_by_key(|found| found.end);
            found.extend(longest.map(|longest| longest.parts.clone()));
            start = longest.map_or(0, |longest| longest.end).max(start + 1);
        }
        found
    }

    /// The cost of skipping a token with a wildcard. For comparison, using a row costs 1. An earlier token costs more,
    /// since a sentence first tells what a line holds, and explains it afterwards.
    fn cost_of_passing_over(&self, position: usize) -> usize {
        (self.tokens.len() - position + 4).pow(3)
    }

    fn table(&self, number: usize, start: usize) -> Rc<[Match]> {
        let slot = start * TABLES.len() + number;
        if let Some(known) = &self.known.borrow()[slot] {
            return known.clone();
        }
        let mut matches = Vec::new();
        for (row, pattern) in TABLES[number].rows.iter().zip(&PATTERNS[number]) {
            for found in self.row(row, pattern, start) {
                add(&mut matches, found);
            }
        }
        let matches = Rc::<[Match]>::from(matches);
        self.known.borrow_mut()[slot] = Some(matches.clone());
        matches
    }

    fn row(&self, row: &Row, pattern: &Pattern, start: usize) -> Vec<Match> {
        let mut matches = Vec::new();
        self.extend(&Match { end: start, ..Match::default() }, pattern, &mut matches);
        matches.retain_mut(|found| found.end > start && (row.meaning)(&mut found.parts).is_some());
        matches
    }

    /// Adds to `matches` each way in which the pattern can continue the match `before`.
    fn extend(&self, before: &Match, pattern: &Pattern, matches: &mut Vec<Match>) {
        match pattern {
            Pattern::Token(kind) => {
                if self.tokens.get(before.end).is_some_and(|token| token.kind == *kind) {
                    add(matches, Match { end: before.end + 1, ..before.clone() });
                }
            }
            Pattern::Primitive(primitive) => {
                for found in primitive.matches(&self.tokens[before.end..]) {
                    let mut longer = Match { end: before.end + found.len, ..before.clone() };
                    longer.cost += found.skipped * self.cost_of_passing_over(before.end);
                    longer.parts.0.extend(found.meaning.map(Rc::new));
                    add(matches, longer);
                }
            }
            Pattern::Table(number) => {
                for found in self.table(*number, before.end).iter() {
                    let mut longer = Match { end: found.end, ..before.clone() };
                    longer.cost += found.cost + 1;
                    longer.parts.0.extend(found.parts.0.iter().cloned());
                    add(matches, longer);
                }
            }
            Pattern::OneOf(alternatives) => {
                for alternative in alternatives {
                    self.extend(before, alternative, matches);
                }
            }
            Pattern::Optional(inner) => {
                self.extend(before, inner, matches);
                add(matches, before.clone());
            }
            Pattern::Sequence(parts) => {
                let Some((first, others)) = parts.split_first() else { return };
                let mut so_far = Vec::new();
                self.extend(before, first, &mut so_far);
                for part in others {
                    if so_far.is_empty() {
                        return;
                    }
                    so_far = self.extend_each(&so_far, part);
                }
                for found in so_far {
                    add(matches, found);
                }
            }
            Pattern::Repeated(inner) => {
                let mut all = vec![before.clone()];
                // Each repetition takes at least one token. So by going through the ends from left to right, each match
                // is extended only after its cheapest form has been found.
                for end in before.end..self.tokens.len() {
                    if let Some(found) = all.iter().find(|found| found.end == end).cloned() {
                        self.extend(&found, inner, &mut all);
                    } else if all.iter().all(|found| found.end < end) {
                        break;
                    }
                }
                for found in all {
                    add(matches, found);
                }
            }
        }
    }

    fn extend_each(&self, so_far: &[Match], pattern: &Pattern) -> Vec<Match> {
        let mut matches = Vec::new();
        for before in so_far {
            self.extend(before, pattern, &mut matches);
        }
        matches
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Sentence;

    #[test]
    fn each_row_matches_its_example_and_decides_what_that_means() {
        let mut faults = Vec::new();
        for (table, patterns) in TABLES.iter().zip(&*PATTERNS) {
            for (row, pattern) in table.rows.iter().zip(patterns) {
                let tokens = Sentence::of_markdown(row.example).tokens;
                let matcher = Matcher { tokens: &tokens, ..Matcher::new(&tokens) };
                *matcher.known.borrow_mut() = vec![None; (tokens.len() + 1) * TABLES.len()];
                let own = matcher.row(row, pattern, 0).into_iter().find(|m| m.end == tokens.len());
                match own {
                    None => faults.push(format!("`{}` does not match", row.example)),
                    Some(own) if matcher.match_all(table).as_ref() != Some(&own.parts) => {
                        faults.push(format!("another row reads `{}` differently", row.example));
                    }
                    Some(_) => {}
                }
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
