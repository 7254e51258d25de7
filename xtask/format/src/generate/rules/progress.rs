//! Tracking the position in the input that is being written, which rules need in order to look ahead.

use crate::constraints::{ANY, Probe, point};
use crate::syntax::*;
use gridwalk_choices::Span;

/// The position in the input that is being written, and the latest value of each field.
pub struct Progress {
    /// The lists, loops and words that are open, from the outermost. A word has no id.
    pub open: Vec<OpenItem>,
    /// Each field's last integer, or its last word's length.
    pub latest: Vec<i128>,
    /// How many lists, loops and words have been opened.
    pub opened: u64,
}

#[derive(Clone, Copy)]
pub struct OpenItem {
    pub id: Option<RepeatId>,
    /// How many lists, loops and words were opened before this one. That tells one run of a loop from another.
    pub run: u64,
    pub index: u64,
    pub len: u64,
}

impl Progress {
    /// The present value of a probe. It is `None` if the value is neither an integer nor a truth value, since a
    /// network can say nothing about it then.
    #[inline]
    pub fn probe(&self, probe: &Probe, state: &State) -> Option<Span> {
        if let Probe::Value(expr) = probe {
            if let Some(truth) = expr.plain_truth(state, &mut 0) {
                return Some(point(truth.into()));
            }
            if let Some(number) = expr.plain_integer(state, &mut 0) {
                return Some(point(number));
            }
        }
        match probe {
            Probe::Value(expr) => match expr.evaluate(state, &mut 0) {
                Ok(Value::Int(number)) => Some(point(number)),
                Ok(Value::Bool(truth)) => Some(point(truth.into())),
                Ok(_) => None,
                // The expression may be in a branch that is not taken, as `a[i - 1]` is when `i` is 0.
                Err(_) => Some(ANY),
            },
            Probe::Latest(field) => Some(point(self.latest[field.0])),
            Probe::Remaining(id) => {
                let item = self.open.iter().rfind(|item| item.id == Some(*id))?;
                Some(point(item.len.saturating_sub(item.index + 1).into()))
            }
            Probe::Cell(_) => Some(ANY),
        }
    }
}
