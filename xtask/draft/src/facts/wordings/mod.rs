//! The wordings that are understood. Each is a row of a table: a pattern, an example, and what it means.
//!
//! `grammar/pattern.rs` explains the notation. To teach the drafter a new wording, add a row to the table of the smallest
//! phrase that it does not know. No row may start with the table that it is in, even by way of other tables.

mod claims;
mod graphs;
mod japanese;
mod letters;
mod lines;
mod output;
mod properties;
mod remarks;
mod sentences;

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
    &lines::PLACE,
    &lines::ONE_LINE,
    &lines::LINES,
    &lines::EACH_LINE,
    &lines::LINE,
    &lines::ORDINAL,
    &lines::TEST,
    &lines::CONTAINS,
    &lines::GROUPS,
    &lines::CLEAR_GROUPS,
    &lines::EVIDENT_GROUPS,
    &lines::FURTHER_GROUP,
    &lines::EVIDENT_GROUP,
    &lines::AND,
    &lines::AFTER_THE_VERB,
    &lines::GROUP,
    &lines::RESTRICTION,
    &lines::EXPLANATION,
    &claims::CLAIMS,
    &claims::CLAIM,
    &claims::FORMULA,
    &claims::NOTATION_NOTE,
    &claims::FOR_ALL,
    &claims::SUBJECT,
    &claims::VALUES,
    &claims::ALL_TESTS,
    &claims::PREDICATE,
    &claims::CODE_RANGE,
    &claims::ZERO,
    &claims::QUERY_TYPE,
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
