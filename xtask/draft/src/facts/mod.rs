//! The second step: from sentences to facts about the input, and to its structure.

mod corrections;
mod fact;
mod grammar;
mod guarantees;
mod layout;
mod line;
mod naming;
mod output;
mod prose;
mod queries;
mod reader;
mod structure;
mod templates;
mod topics;
mod variants;
mod wordings;

pub use fact::*;
pub use line::general_item;
pub use output::Judging;
pub use structure::{Item, Repeat, Value};
pub use topics::Topic;

use crate::Refusal;
use crate::formula::{Expr, Name, Relation, Token};
use crate::page::{Passage, Statement};
use corrections::Correction;
use itertools::Itertools;
use line::{Group, Line};

/// All that a statement says about its input. Passages are known by their numbers in the statement.
#[derive(Clone, Default)]
pub struct Facts {
    /// The structures that the statement may mean, the likeliest first.
    pub structures: Vec<Vec<Item>>,
    pub stated: Vec<StatedFact>,
    pub hints: Vec<Hint>,
    /// The characters that the sentences about the input quote, as in "`#` is a wall".
    pub quoted_letters: Vec<char>,
    /// The sentences about the input that no wording matches.
    pub unread: Vec<usize>,
}

/// A fact, with the passage that states it.
#[derive(Clone)]
pub struct StatedFact {
    pub fact: Fact,
    pub passage: usize,
    /// Whether the fact is a guess, such as one from the story, which may be about something other than the input. Such
    /// a fact is dropped without being quoted if it does not fit the structure or the samples.
    pub is_tentative: bool,
}

/// A word that hints at a promise.
#[derive(Clone)]
pub struct Hint {
    pub topic: Topic,
    pub passage: usize,
    /// Whether the word's sentence sets the task, defines a term or permits something, and so promises nothing.
    pub is_in_task: bool,
}

impl StatedFact {
    /// Whether the fact says for certain that some values are integers, words or the like.
    pub fn states_value_kind(&self) -> bool {
        matches!(self.fact, Fact::Has(_, Property::Is(_))) && !self.is_tentative
    }
}

/// The facts of the statement, first without a correction and then with each one. The iterator is lazy, since the first
/// interpretation is usually right.
pub fn interpretations(statement: &Statement) -> Result<impl Iterator<Item = Facts>, Refusal> {
    if statement.passages.iter().any(says_interactive) {
        return Err(Refusal::Interactive);
    }
    let (mut facts, mut lines) = reader::read(statement);
    let mut corrections = Vec::new();
    if let Some(layout) = layout::structure(statement) {
        facts.structures.push(layout.items);
        facts.unread.extend(layout.unused);
        // There is no telling which values of the layout a group with no names is about.
        let unnamed =
            lines.extract_if(.., |line| line.groups.iter().any(|group| group.names.is_empty()));
        facts.unread.extend(unnamed.map(|line| line.passage));
    } else {
        corrections = corrections::of(&lines);
    }
    let all = [Correction::None].into_iter().chain(corrections);
    Ok(all.map(move |correction| {
        let (mut facts, mut lines) = (facts.clone(), lines.clone());
        correction.apply(&mut lines, &mut facts);
        if facts.structures.is_empty() {
            facts.add_structures(&mut lines);
        }
        facts.add_facts_of_lines(statement, &lines);
        facts
    }))
}

fn says_interactive(passage: &Passage) -> bool {
    let words = passage.tokens().filter_map(Token::word).join(" ");
    ["is interactive", "interactive problem", "interactive task", "イ ン タ ラ ク テ ィ ブ"]
        .iter()
        .any(|mark| words.contains(mark))
}

impl Facts {
    fn add_structures(&mut self, lines: &mut Vec<Line>) {
        queries::drop_explained_tags(lines);
        naming::name_groups(lines, &self.bounded_names());
        for variant in variants::variants(lines) {
            for structure in prose::structures(&variant) {
                if !self.structures.contains(&structure) {
                    self.structures.push(structure);
                }
            }
        }
    }

    fn add_facts_of_lines(&mut self, statement: &Statement, lines: &[Line]) {
        for line in lines {
            let of_groups = line.groups.iter().flat_map(Group::facts);
            for fact in of_groups {
                // Authors call a number positive though they allow 0. If the samples have a 0, the bounds decide.
                let is_tentative = matches!(
                    &fact,
                    Fact::Has(_, Property::Compares(Relation::Greater, Expr::Integer(0)))
                ) && self.has_a_bound_of_zero(line.passage);
                self.stated.push(StatedFact { fact, passage: line.passage, is_tentative });
            }
        }
        self.note_grids();
        self.name_what_is_counted(statement, lines);
        // A range of indices can be judged only after the facts that it is about.
        self.stated.sort_by_key(|stated| {
            (stated.is_tentative, stated.passage, matches!(stated.fact, Fact::Indices(_)))
        });
    }

    /// Whether the passage has a formula that starts like `0 ≤ n`.
    fn has_a_bound_of_zero(&self, passage: usize) -> bool {
        let mut own = self.stated.iter().filter(|stated| stated.passage == passage);
        own.any(|stated| match &stated.fact {
            Fact::Holds(chain) => chain.links[0] == [Expr::Integer(0)],
            _ => false,
        })
    }

    /// If a structure has the rows of an undescribed grid, this adds the guess that each row is a word.
    fn note_grids(&mut self) {
        let grid = Name::plain(prose::GRID);
        let mut values = self.structures.iter().flat_map(|items| Item::values(items));
        if values.any(|value| value.name == grid) {
            let rows = Subject::of(Referent::Named(vec![Expr::Variable(grid)]));
            self.stated.push(StatedFact {
                fact: Fact::Has(rows, Property::Is(ValueKind::Word)),
                passage: 0,
                is_tentative: true,
            });
        }
    }

    /// Replaces "the number of planks" by the one value whose sentence has those words.
    fn name_what_is_counted(&mut self, statement: &Statement, lines: &[Line]) {
        for stated in &mut self.stated {
            let Fact::Has(Subject { referent, .. }, _) = &mut stated.fact else { continue };
            let Referent::NumberOf(noun) = &*referent else { continue };
            let has_the_words = |line: &&Line| {
                let words =
                    statement.passages[line.passage].tokens().map(Token::word).collect_vec();
                words.windows(3).any(|words| words == [Some("number"), Some("of"), Some(noun)])
            };
            let groups = lines.iter().filter(has_the_words).flat_map(|line| &line.groups);
            if let Ok(name) = groups.flat_map(|group| &group.names).exactly_one() {
                *referent = Referent::Named(vec![name.clone()]);
            }
        }
    }

    /// Each name that a formula bounds, with its passage.
    fn bounded_names(&self) -> Vec<(usize, Name)> {
        let mut names = Vec::new();
        for stated in self.stated.iter().filter(|stated| !stated.is_tentative) {
            let exprs: Vec<&Expr> = match &stated.fact {
                Fact::Holds(chain) => chain.links.iter().flatten().collect(),
                Fact::Has(Subject { referent: Referent::Named(names), .. }, _) => {
                    names.iter().collect()
                }
                _ => Vec::new(),
            };
            let variables = exprs.into_iter().flat_map(Expr::variables);
            names.extend(variables.map(|name| (stated.passage, name.clone())));
        }
        names
    }
}
