//! Going through a statement's sentences, and collecting what the wordings make of each.

use super::corrections::keep_facts_of_dropped_group;
use super::fact::{Fact, Noun, Property, Referent, Subject};
use super::grammar::{Matcher, Meaning, Parts};
use super::guarantees::is_a_guarantee;
use super::line::{Group, Line, Place};
use super::{Facts, Hint, StatedFact, topics, wordings};
use crate::formula::{Kind, Token};
use crate::page::{Content, Section, Sentence, Statement};

/// The passage number for an alphabet that is found in the story. Facts are applied in the order of their passages, so
/// an alphabet in the section on the input takes priority.
const AFTER_ALL_PASSAGES: usize = usize::MAX;

/// Returns the facts, which have no structure yet, and what the sentences say about each line of the input.
pub fn read(statement: &Statement) -> (Facts, Vec<Line>) {
    let mut reader = Reader::default();
    for (number, passage) in statement.passages.iter().enumerate() {
        let Content::Sentence(sentence) = &passage.content else { continue };
        match passage.section {
            Section::Story => reader.read_story(number, sentence),
            Section::Input | Section::Constraints => reader.read_sentence(number, &sentence.tokens),
            _ if is_a_guarantee(&sentence.tokens) => reader.read_sentence(number, &sentence.tokens),
            _ => {}
        }
    }
    if !statement.has_layout() {
        reader.add_queries_of_the_story();
    }
    (reader.facts, reader.lines)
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
        if matcher.match_all(&wordings::ABOUT_HACKS).is_some() {
            return;
        }
        let understood = matcher.match_all(&wordings::SENTENCE);
        if understood.is_none() {
            self.facts.unread.push(passage);
        }
        // The start of a sentence that is quoted may still tell which values a line holds.
        let start = || matcher.match_prefix(&wordings::SENTENCE).filter(Parts::has::<Group>);
        let Some(parts) = understood.or_else(start) else { return };
        let known_facts = self.facts.stated.len();
        self.add_parts(passage, &parts);
        // "a_i is 0 if the lamp is off" explains one value, and does not say that every a_i has it.
        if tokens.iter().any(|token| matches!(token.word(), Some("if" | "otherwise"))) {
            for stated in &mut self.facts.stated[known_facts..] {
                stated.is_tentative |= stated.fact.fixes_a_value();
            }
        }
        // In "if k is positive, then a_i is at most k", a condition that gave no fact has still narrowed the bound.
        let is_a_bound = |stated: &StatedFact| {
            matches!(stated.fact, Fact::Has(_, Property::Compares(..))) && !stated.is_tentative
        };
        let starts_with_if = tokens.first().and_then(Token::word) == Some("if");
        if starts_with_if && self.facts.stated[known_facts..].iter().any(is_a_bound) {
            self.facts.stated.truncate(known_facts);
            self.facts.unread.push(passage);
        }
        self.add_alphabets(passage, &matcher);
        self.add_hints(
            passage,
            topics::topics_of(tokens, Section::Input),
            !matcher.find_all(&wordings::PERMISSION).is_empty(),
        );
    }

    /// Takes the kinds of query from the story, if the section on the input ends by announcing lines that it never
    /// describes.
    fn add_queries_of_the_story(&mut self) {
        let Some(last) = self.lines.last() else { return };
        if matches!(last.place, Place::Lines(_)) && last.groups.is_empty() {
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
                Meaning::Group(group) => {
                    if let Some(line) = self.lines.last_mut() {
                        line.groups.push(group.clone());
                    }
                }
                Meaning::Fact(fact) => self.add(fact.clone(), passage, false),
                Meaning::Chain(chain) => self.add(Fact::Holds(chain.clone()), passage, false),
                _ => {}
            }
        }
    }

    fn read_story(&mut self, passage: usize, Sentence { text, tokens }: &Sentence) {
        if is_a_guarantee(tokens) {
            let known_lines = self.lines.len();
            self.read_sentence(passage, tokens);
            // The story may name the values that it is about, but does not say where in the input they stand.
            for line in self.lines.split_off(known_lines) {
                for group in &line.groups {
                    keep_facts_of_dropped_group(group, passage, &mut self.facts);
                }
            }
            return;
        }
        let matcher = Matcher::new(tokens);
        if let Some(parts) = matcher.match_all(&wordings::QUERY_FORM) {
            self.queries_of_the_story.push((passage, parts));
        }
        let is_a_definition =
            (text.starts_with("A ") || text.starts_with("An ")) && !text.contains("given");
        let is_task = is_a_definition || matcher.match_all(&wordings::TASK).is_some();
        if !is_task {
            for parts in matcher.find_all(&wordings::GIVEN) {
                self.add_tentative(passage, parts);
            }
            self.add_alphabets(AFTER_ALL_PASSAGES, &matcher);
        }
        self.add_hints(
            passage,
            topics::topics_of(tokens, Section::Story),
            is_task || !matcher.find_all(&wordings::PERMISSION).is_empty(),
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

    /// Adds a tentative fact for each alphabet anywhere in the sentence. It applies to the words that have no other
    /// alphabet.
    fn add_alphabets(&mut self, passage: usize, matcher: &Matcher) {
        for mut parts in matcher.find_all(&wordings::ALPHABET) {
            for property in parts.take_all() {
                self.add(
                    Fact::Has(Subject::of(Referent::Latest(Noun::Words)), property),
                    passage,
                    true,
                );
            }
        }
    }

    fn add(&mut self, fact: Fact, passage: usize, is_tentative: bool) {
        self.facts.stated.push(StatedFact { fact, passage, is_tentative });
    }

    fn add_hints(&mut self, passage: usize, topics: Vec<topics::Topic>, is_in_task: bool) {
        self.facts.hints.extend(topics.into_iter().map(|topic| Hint {
            topic,
            passage,
            is_in_task,
        }));
    }
}
