//! What a statement says of how an output is judged.

use super::grammar::Matcher;
use super::wordings::OUTPUT_RULE;
use crate::page::{Content, Section, Statement};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutputRule {
    /// The error that a number may have.
    Absolute(f64),
    Relative(f64),
    AnyLetterCase,
    SeveralAnswers,
}

/// How an output is to be compared with the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Judging {
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Whether any of several outputs is right, so that it takes a checker to judge one.
    pub has_several_answers: bool,
}

impl Judging {
    pub(crate) fn of(statement: &Statement) -> Self {
        let mut judging = Self::default();
        // In the story, "in any case" and "in any order" have other meanings.
        for passage in
            statement.passages.iter().filter(|passage| passage.section == Section::Output)
        {
            let Content::Sentence(sentence) = &passage.content else { continue };
            for mut parts in Matcher::new(&sentence.tokens).find_all(&OUTPUT_RULE) {
                for rule in parts.take_all() {
                    judging.add(rule);
                }
            }
        }
        judging
    }

    fn add(&mut self, rule: OutputRule) {
        match rule {
            OutputRule::SeveralAnswers => self.has_several_answers = true,
            OutputRule::Absolute(error) => self.absolute_tolerance = Some(error),
            OutputRule::Relative(error) => self.relative_tolerance = Some(error),
            OutputRule::AnyLetterCase => self.ignores_case = true,
        }
    }
}
