//! What the interpreter asks of whatever gives it tokens: the parser, or the writer.

use super::fault::{Fault, Walked};
use crate::syntax::*;

/// The field or list that decides which blank comes before the next token. If several of them begin between two
/// tokens, the first one decides.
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
    /// The loop goes on until its condition is false, or until an exit leaves it.
    UntilTold,
}

/// A list whose numbers depend on one another, and the bounds of those numbers.
#[derive(Clone, Copy)]
pub struct Promised<'f> {
    pub list: &'f List,
    pub field: FieldId,
    pub range: Range<i128>,
    /// If the list's items are pairs, these are the bounds of the first and of the second number.
    pub ends: [Range<i128>; 2],
}

/// The source of a walk's tokens. The parser takes them from a text, the writer draws them, and the enumerator
/// tries each in turn.
pub trait Side<'f> {
    type List;
    type Checkpoint;

    fn gap(&mut self, owner: GapOwner);
    /// Returns how many steps its preparations count for. A read that is tried again and again is thus given up in
    /// time, even if each try fails at its first item.
    fn begin_read(
        &mut self,
        _pattern: &'f Pattern,
        _declared: &'f Declared,
        _state: &State,
    ) -> u64 {
        0
    }
    /// Called for each `where` that holds.
    fn note_rule(&mut self, _condition: &Expr, _state: &State) {}
    /// Gives the next integer. `list` is passed if the integer must keep that list's promises.
    fn integer(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: Option<&mut Self::List>,
        state: &State,
    ) -> Walked<i128>;
    /// Handles all the items of a plain list of integers at once, if this side has a quick way to do so. Returns
    /// whether it did.
    fn integers(
        &mut self,
        _field: FieldId,
        _range: Range<i128>,
        _list: &mut Self::List,
    ) -> Walked<bool> {
        Ok(false)
    }
    /// Gives two integers that have `promises` of their own, or that are the ends of an edge of `list`.
    fn pair(
        &mut self,
        ends: [(FieldId, Range<i128>); 2],
        promises: &[Promise],
        list: Option<&mut Self::List>,
        state: &State,
    ) -> Walked<[i128; 2]>;
    fn float(&mut self, field: FieldId, range: Range<f64>) -> Walked<f64>;
    /// Gives the letters of the next character, word, line or literal.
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

    /// Whether to take an exit that might not mark the end of the input. See [`Exit::doubt`].
    fn takes_exit(&mut self, _step: &'f Step) -> bool {
        true
    }

    /// Whether an item of this list may break a rule, and should then be tried again by itself.
    fn may_retry_items(&self, _list: &Self::List) -> bool {
        false
    }

    /// Marks the start of a round, so that the round can be undone. A side that never undoes a round returns
    /// `None`.
    fn checkpoint(&mut self, steps: u64) -> Option<Self::Checkpoint>;
    /// Ends one try at a round. `result` is the fault that stopped the round, or else whether the round ended its
    /// loop. Returns true if the side has gone back to the checkpoint, and the round is to be tried again.
    fn tries_again(
        &mut self,
        checkpoint: &mut Self::Checkpoint,
        list: Option<&Self::List>,
        result: Result<bool, &Fault>,
        steps: u64,
    ) -> bool;
}
