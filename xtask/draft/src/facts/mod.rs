//! The second step: from sentences to facts about the input, and to its structure.

mod fact;
mod grammar;
mod layout;
mod line;
mod naming;
mod output;
mod prose;
mod rereading;
mod structure;
mod templates;
mod topics;
mod wordings;

pub use fact::*;
pub use line::listed;
pub use output::Judging;
pub use structure::{Item, Repeat, Value};
pub use topics::Topic;

use crate::Refusal;
use crate::formula::{Expr, Kind, Name, Token};
use crate::page::{Content, Passage, Section, Sentence, Statement};
use grammar::{Matcher, Meaning, Parts, is_guarantee};
use itertools::Itertools;
use line::{Group, Line, Place};

/// All that a statement says about its input. Passages are known by their numbers in the statement.
#[derive(Default)]
pub struct Facts {
    /// The structures that the statement may mean, the likeliest first.
    pub structures: Vec<Vec<Item>>,
    pub stated: Vec<Stated>,
    pub hints: Vec<Hint>,
    /// The characters that the sentences about the input quote, as in "`#` is a wall".
    pub quoted_letters: Vec<char>,
    /// The sentences about the input that no wording matches.
    pub unread: Vec<usize>,
}

#[derive(Clone)]
pub struct Stated {
    pub fact: Fact,
    pub passage: usize,
    /// Whether it was picked out of the story, where it may be about something other than the input. Such a fact is
    /// dropped if it does not fit the structure or the samples.
    pub is_tentative: bool,
}

/// A word that hints at a promise.
pub struct Hint {
    pub topic: Topic,
    pub passage: usize,
    /// Whether its sentence sets the task or defines a term, and so promises nothing itself.
    pub is_in_task: bool,
}

impl Stated {
    /// Whether it says that some values are integers, words or the like.
    pub fn says_a_kind(&self) -> bool {
        matches!(self.fact, Fact::Has(_, Property::Is(_))) && !self.is_tentative
    }
}

impl Facts {
    pub fn of(statement: &Statement) -> Result<Self, Refusal> {
        let is_interactive = |passage: &Passage| {
            let words = passage.tokens().filter_map(Token::word).join(" ");
            ["is interactive", "interactive problem", "interactive task", "イ ン タ ラ ク テ ィ ブ"]
                .iter()
                .any(|mark| words.contains(mark))
        };
        if statement.passages.iter().any(is_interactive) {
            return Err(Refusal::Interactive);
        }
        let mut reader = Reader::default();
        let has_layout = statement.passages.iter().any(|p| matches!(p.content, Content::Layout(_)));
        for (number, passage) in statement.passages.iter().enumerate() {
            let Content::Sentence(sentence) = &passage.content else { continue };
            match passage.section {
                Section::Story => reader.read_story(number, sentence),
                Section::Input | Section::Constraints => {
                    reader.read_sentence(number, &sentence.tokens)
                }
                _ if is_a_guarantee(&sentence.tokens) => {
                    reader.read_sentence(number, &sentence.tokens)
                }
                _ => {}
            }
        }
        if !has_layout {
            reader.add_queries_of_the_story();
        }
        let Reader { mut facts, mut lines, .. } = reader;
        facts.structures.extend(layout::structure(statement));
        if has_layout && !facts.structures.is_empty() {
            // There is no telling which values of the layout a group with no names is about.
            let unnamed =
                lines.extract_if(.., |line| line.groups.iter().any(|group| group.names.is_empty()));
            facts.unread.extend(unnamed.map(|line| line.passage));
        } else {
            naming::name_groups(&mut lines, &facts.bounded_names());
            for reading in rereading::rereadings(&lines) {
                for structure in prose::structures(&reading) {
                    if !facts.structures.contains(&structure) {
                        facts.structures.push(structure);
                    }
                }
            }
        }
        for line in &lines {
            let of_groups = line.groups.iter().flat_map(Group::facts);
            facts.stated.extend(of_groups.map(|fact| Stated {
                fact,
                passage: line.passage,
                is_tentative: false,
            }));
        }
        facts.note_grids();
        facts.name_what_is_counted(statement, &lines);
        // A range of indices can be judged only after the facts that it is about.
        facts.stated.sort_by_key(|stated| {
            (stated.is_tentative, stated.passage, matches!(stated.fact, Fact::Indices(_)))
        });
        Ok(facts)
    }

    fn note_grids(&mut self) {
        let grid = Name::plain(prose::GRID);
        if self
            .structures
            .iter()
            .flat_map(|items| Item::values(items))
            .any(|value| value.name == grid)
        {
            let rows = Subject::of(Referent::Named(vec![Expr::Variable(grid)]));
            self.stated.push(Stated {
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

/// Whether a sentence that is not in a section on the input says that something is guaranteed.
fn is_a_guarantee(tokens: &[Token]) -> bool {
    let words = format!(" {} ", tokens.iter().filter_map(Token::word).join(" "));
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    // "To guarantee a win" promises nothing.
    let is_of_another_use = has(&[
        " not guaranteed ",
        " to guarantee ",
        " not guarantee ",
        " whether it is guaranteed ",
        " will guarantee ",
        " can guarantee ",
    ]);
    (tokens.iter().any(is_guarantee) || has(&["保 証"])) && !is_of_another_use
}

#[derive(Default)]
struct Reader {
    facts: Facts,
    lines: Vec<Line>,
    /// Each sentence of the story that shows the form of a query, with its passage.
    queries_of_the_story: Vec<(usize, Parts)>,
}

impl Reader {
    fn read_sentence(&mut self, passage: usize, tokens: &[Token]) {
        for token in tokens {
            if let Kind::Literal(text) = &token.kind {
                self.facts.quoted_letters.extend(text.parse::<char>());
            }
        }
        let matcher = Matcher::new(tokens);
        let whole = matcher.whole(&wordings::SENTENCE);
        if whole.is_none() {
            self.facts.unread.push(passage);
        }
        // The start of a sentence that is quoted may still tell which values a line holds.
        let start = || {
            matcher
                .start(&wordings::SENTENCE)
                .filter(|parts| parts.clone().take::<Group>().is_some())
        };
        let Some(parts) = whole.or_else(start) else { return };
        self.add_parts(passage, &parts);
        self.add_hints(passage, tokens, !matcher.stretches(&wordings::PERMISSION).is_empty());
    }

    /// The section on the input may only say that the queries are as described above.
    fn add_queries_of_the_story(&mut self) {
        if matches!(self.lines.last(), Some(Line { place: Place::Lines(_), groups, .. }) if groups.is_empty())
        {
            for (passage, parts) in std::mem::take(&mut self.queries_of_the_story) {
                self.add_parts(passage, &parts);
            }
        }
    }

    fn add_parts(&mut self, passage: usize, parts: &Parts) {
        for meaning in parts.iter() {
            match meaning {
                Meaning::Place(place) => {
                    self.lines.push(Line { place: place.clone(), groups: Vec::new(), passage })
                }
                Meaning::Group(group) => self
                    .lines
                    .last_mut()
                    .into_iter()
                    .for_each(|line| line.groups.push(group.clone())),
                Meaning::Fact(fact) => self.add(fact.clone(), passage, false),
                Meaning::Chain(chain) => self.add(Fact::Holds(chain.clone()), passage, false),
                _ => {}
            }
        }
    }

    fn read_story(&mut self, passage: usize, Sentence { text, tokens }: &Sentence) {
        if is_a_guarantee(tokens) {
            return self.read_sentence(passage, tokens);
        }
        let matcher = Matcher::new(tokens);
        if let Some(parts) = matcher.whole(&wordings::QUERY_FORM) {
            self.queries_of_the_story.push((passage, parts));
        }
        let is_a_definition =
            (text.starts_with("A ") || text.starts_with("An ")) && !text.contains("given");
        let is_task = is_a_definition || matcher.whole(&wordings::TASK).is_some();
        if !is_task {
            for parts in matcher.stretches(&wordings::GIVEN) {
                self.add_tentative(passage, parts);
            }
        }
        self.add_hints(
            passage,
            tokens,
            is_task || !matcher.stretches(&wordings::PERMISSION).is_empty(),
        );
    }

    fn add_tentative(&mut self, passage: usize, mut parts: Parts) {
        let groups: Vec<Group> = parts.take_all();
        let named = groups.iter().filter(|group| !group.names.is_empty());
        for fact in named.flat_map(Group::facts).chain(parts.take_all()) {
            self.add(fact, passage, true);
        }
        // "A string of lowercase letters" needs no name to give its alphabet.
        for property in groups.into_iter().flat_map(|group| group.properties) {
            if let Property::ConsistsOf(_) = property {
                self.add(
                    Fact::Has(Subject::of(Referent::Latest(Noun::Words)), property),
                    passage,
                    true,
                );
            }
        }
    }

    fn add(&mut self, fact: Fact, passage: usize, is_tentative: bool) {
        self.facts.stated.push(Stated { fact, passage, is_tentative });
    }

    fn add_hints(&mut self, passage: usize, tokens: &[Token], is_in_task: bool) {
        let topics = topics::topics_of(tokens).into_iter();
        self.facts.hints.extend(topics.map(|topic| Hint { topic, passage, is_in_task }));
    }
}
