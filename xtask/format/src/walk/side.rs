//! What the interpreter asks of whatever gives it tokens: the parser, or the writer.

use super::fault::{Fault, Walked};
use crate::syntax::*;

/// Whose gap stands before the next token: the first of these to begin since the last token.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum GapOwner {
    Field(FieldId),
    Opening(RepeatId),
    Between(RepeatId),
}

/// How many items a list or a loop has.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Exactly(u64),
    UntilInputEnds,
    /// The loop's own condition, or an exit, ends it.
    UntilTold,
}

/// A list whose numbers depend on one another, and the bounds of those numbers.
#[derive(Clone, Copy)]
pub struct Promised<'f> {
    pub list: &'f List,
    pub field: FieldId,
    pub range: Range<i128>,
    /// If its items are pairs, the bounds of each of the two.
    pub ends: [Range<i128>; 2],
}

/// Where a walk's tokens come from.
pub trait Side<'f> {
    type List;
    type Checkpoint;

    fn gap(&mut self, owner: GapOwner);
    fn begin_read(&mut self, _pattern: &'f Pattern, _declared: &'f Declared, _state: &State) {}
    /// Called for each `where` that holds.
    fn note_rule(&mut self, _condition: &Expr, _state: &State) {}
    /// `list` is there if the number is subject to that list's promises.
    fn integer(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: Option<&mut Self::List>,
        state: &State,
    ) -> Walked<i128>;
    /// Takes all the items of a plain list of integers, if this side has a quick way to. Returns whether it did.
    fn integers(
        &mut self,
        _field: FieldId,
        _range: Range<i128>,
        _list: &mut Self::List,
    ) -> Walked<bool> {
        Ok(false)
    }
    /// Two integers that have `promises` of their own, or are the ends of an edge of `list`.
    fn pair(
        &mut self,
        ends: [(FieldId, Range<i128>); 2],
        promises: &[Promise],
        list: Option<&mut Self::List>,
        state: &State,
    ) -> Walked<[i128; 2]>;
    fn float(&mut self, field: FieldId, range: Range<f64>) -> Walked<f64>;
    /// A character, a word, a line or a literal.
    fn letters(&mut self, field: FieldId, lengths: Range<i128>, state: &State) -> Walked<&[char]>;

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
        state: &State,
    ) -> Walked<Self::List>;
    fn has_next(&mut self, list: &mut Self::List) -> Walked<bool>;
    fn close(&mut self, list: Self::List) -> Walked<()>;

    /// Whether to take an exit that may be only an early answer.
    fn takes_exit(&mut self, _step: &'f Step) -> bool {
        true
    }

    /// Whether an item of this list may break a rule, and should then be tried again by itself.
    fn may_retry_items(&self, _list: &Self::List) -> bool {
        false
    }

    /// Marks the start of a round, unless this side never goes back.
    fn checkpoint(&mut self, steps: u64) -> Option<Self::Checkpoint>;
    /// Ends an attempt at a round, which either failed or says whether it ended its loop.
    /// Returns whether the side has gone back to the checkpoint, to try the round again.
    fn tries_again(
        &mut self,
        checkpoint: &mut Self::Checkpoint,
        list: Option<&Self::List>,
        result: Result<bool, &Fault>,
        steps: u64,
    ) -> bool;
}
