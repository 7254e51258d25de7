//! The wordings that are understood. Each is a row of a table: a pattern, an example, and what it means.
//!
//! `grammar/pattern.rs` explains the notation. To teach the drafter a new wording, add a row to the table of the smallest
//! phrase that it does not know. No row may start with the table that it is in, even by way of other tables.

mod claims;
mod formulas;
mod graphs;
mod groups;
mod japanese;
mod letters;
mod lines;
mod output;
mod places;
mod predicates;
mod properties;
mod remarks;
mod sentences;
mod subjects;

pub use letters::ALPHABET;
pub use lines::QUERY_FORM;
pub use output::OUTPUT_RULE;
pub use remarks::{ABOUT_HACKS, PERMISSION};
pub use sentences::{GIVEN, SENTENCE, TASK};

use super::grammar::Table;

pub static TABLES: &[&Table] = &[
    &sentences::SENTENCE,
    &sentences::CLAUSE,
    &sentences::LATER_CLAUSE,
    &sentences::INTRODUCTION,
    &sentences::GUARANTEE,
    &sentences::THAT_IS,
    &sentences::CONJUNCTION,
    &sentences::GIVEN,
    &sentences::TASK,
    &lines::LINE_CLAUSE,
    &lines::QUERY_FORM,
    &lines::CONTAINS,
    &places::PLACE,
    &places::ONE_LINE,
    &places::LINES,
    &places::EACH_LINE,
    &places::LINE,
    &places::ORDINAL,
    &places::TEST,
    &groups::GROUPS,
    &groups::CLEAR_GROUPS,
    &groups::EVIDENT_GROUPS,
    &groups::FURTHER_GROUP,
    &groups::EVIDENT_GROUP,
    &groups::AND,
    &groups::AFTER_THE_VERB,
    &groups::GROUP,
    &groups::RESTRICTION,
    &groups::EXPLANATION,
    &claims::CLAIMS,
    &claims::CLAIM,
    &claims::CODE_RANGE,
    &claims::ZERO,
    &claims::QUERY_TYPE,
    &formulas::FORMULA,
    &formulas::NOTATION_NOTE,
    &formulas::FOR_ALL,
    &subjects::SUBJECT,
    &subjects::VALUES,
    &subjects::ALL_TESTS,
    &predicates::PREDICATE,
    &properties::DESCRIPTION,
    &properties::ADJECTIVE,
    &properties::NOUN,
    &properties::QUALIFIER,
    &properties::RANGE,
    &properties::COMPARISON,
    &properties::ORDER,
    &properties::COUNT,
    &letters::ALPHABET,
    &letters::OPTIONS,
    &letters::OPTION,
    &letters::LETTER_CLASS,
    &letters::LETTER_CASE,
    &graphs::GRAPH_CLAIM,
    &graphs::GRAPH_ADJECTIVE,
    &graphs::EXCLUDED_EDGES,
    &remarks::ABOUT_HACKS,
    &remarks::REMARK,
    &remarks::LAYOUT_WORD,
    &remarks::PROSE,
    &remarks::PERMISSION,
    &remarks::PURPOSE,
    &remarks::EXPLAINS,
    &remarks::ROLE,
    &output::OUTPUT_RULE,
    &japanese::SENTENCE,
    &japanese::CLAIM,
    &japanese::SUBJECT,
    &japanese::DESCRIPTION,
    &japanese::RANGE,
    &japanese::OPTION,
    &japanese::GRAPH,
];
