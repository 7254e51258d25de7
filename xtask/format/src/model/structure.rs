//! A format's structure: which fields are sizes, which end a loop, and which belong together. `survey.rs` works it
//! out.

use super::chains::ChainLink;
use super::flow::{Fields, gather};
use crate::syntax::*;
use gridwalk_choices::Column;

pub struct Structure {
    pub fields: Vec<FieldFacts>,
    pub repeats: Vec<RepeatFacts>,
    /// For each variable, the fields that its value is worked out from.
    pub sources: Vec<Fields>,
    /// The format's sizes, in the order in which they are read.
    pub sizes: Vec<Size>,
    /// If the input is a series of tests, the index of their number in `sizes`.
    pub tests: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// The field bounds the values of a list or a loop but not its length, as a number of vertices may.
    Scale,
    /// The field decides how much input follows.
    Size,
}

#[derive(Clone)]
pub struct FieldFacts {
    /// False if the field's step was pruned, so that no input has it.
    pub is_read: bool,
    pub role: Role,
    /// If the field is a size, this is its index in [`Structure::sizes`].
    pub size: Option<usize>,
    /// Whether the size is a word's length, or the count at the start of a list. No variable holds such a size.
    pub is_length: bool,
    /// Whether the field's bounds follow from the length of its tree or permutation.
    pub is_numbered: bool,
    /// For a word, the fields that decide its length.
    pub counters: Vec<FieldId>,
    /// The lists and loops that the field is in, the outermost first.
    pub within: Vec<RepeatId>,
    pub column: Column,
    /// The first field of this field's *family*, whose members could have the same values. All words are one
    /// family, and so are integers with the same upper bound.
    pub family: FieldId,
    /// Whether the field is part of an item that must differ from all the others in its list.
    pub is_in_distinct_item: bool,
    /// If the field is one end of an edge, in a list that is promised to be a graph, this is the other end.
    pub other_end: Option<FieldId>,
    /// Whether the field is an integer `x` with the rule `where once(x)`.
    pub is_once: bool,
    /// Whether the field is a word `s` with the rule `where once(s)`, or is a part of a tuple with such a rule.
    pub is_in_once_value: bool,
    /// Whether the field is in a list that some `where` indexes into.
    pub has_rules_on_cells: bool,
    pub chain: Option<ChainLink>,
    pub member_of: Option<Membership>,
    /// The value that the field must have to end its loop, if the loop's exit compares it with a constant.
    pub pinned: Option<Value>,
    pub alphabet: Vec<char>,
    /// The words that the field must be one of. If this is empty, any word of its alphabet will do.
    pub options: Vec<Vec<char>>,
}

/// A set that a field's value must be in.
#[derive(Clone, Copy)]
pub struct Membership {
    pub set: VariableId,
    /// If the set holds tuples, this is the index of the part that the field gives.
    pub part: Option<usize>,
}

#[derive(Clone, Default)]
pub struct RepeatFacts {
    /// The fields that decide the number of items or rounds.
    pub counters: Vec<FieldId>,
    /// The fields inside the loop whose values decide whether it ends. A round that ends it is its *terminator*.
    pub enders: Vec<FieldId>,
    /// For a loop with no bound, the index of its number of rounds in [`Structure::sizes`].
    pub rounds: Option<usize>,
}

/// A number that decides how large an input is, and is planned before any value is drawn.
pub struct Size {
    pub of: Sized,
    /// How many lists and loops the size is in.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sized {
    Field(FieldId),
    Rounds(RepeatId),
}

impl Structure {
    /// The first and the last field of this field's family, or `None` if the family has only one. Fields outside
    /// any list or loop, sizes, and the ends of an edge or a range do not count.
    pub fn ends_of_family(&self, field: FieldId) -> Option<[FieldId; 2]> {
        let is_kin = |read: &FieldFacts| {
            read.family == self.fields[field.0].family
                && (read.role == Role::Value || !read.alphabet.is_empty())
                && !read.within.is_empty()
                && read.column == Column::ONLY
                && read.options.is_empty()
        };
        let ends = [self.fields.iter().position(is_kin)?, self.fields.iter().rposition(is_kin)?];
        (ends[0] < ends[1] && is_kin(&self.fields[field.0])).then_some(ends.map(FieldId))
    }

    pub fn sources_of(&self, expr: &Expr) -> Fields {
        gather(&self.sources, expr.variables())
    }
}

impl FieldFacts {
    /// The indices of `#` and `.` in the field's alphabet, if it has both.
    pub fn wall_and_floor(&self) -> Option<(usize, usize)> {
        let position = |wanted| self.alphabet.iter().position(|&letter| letter == wanted);
        position('#').zip(position('.'))
    }
}
