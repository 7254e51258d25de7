//! Why a walk ends early, and which values are to blame.

use crate::syntax::{Expr, FieldId, Place, VariableId};

/// Why a walk ended early.
pub struct Fault {
    pub place: Place,
    pub message: String,
    pub kind: FaultKind,
}

#[derive(PartialEq)]
pub enum FaultKind {
    /// The values so far break the format, but other values might keep to it.
    Broken(Blame),
    /// The input goes over the limit on its bytes or on its steps.
    TooLarge,
    /// No other values would help.
    Final,
}

/// The values that should be drawn again, for a broken rule to be kept.
#[derive(Default, PartialEq)]
pub struct Blame {
    pub variables: Vec<VariableId>,
    pub fields: Vec<FieldId>,
}

pub type Walked<T> = Result<T, Box<Fault>>;

pub fn fault(place: &Place, kind: FaultKind, message: impl Into<String>) -> Box<Fault> {
    Box::new(Fault { place: place.clone(), message: message.into(), kind })
}

pub fn broken<'a>(
    place: &Place,
    causes: impl IntoIterator<Item = &'a Expr>,
    message: impl Into<String>,
) -> Box<Fault> {
    let variables = causes.into_iter().flat_map(Expr::variables).collect();
    fault(place, FaultKind::Broken(Blame { variables, ..Blame::default() }), message)
}

impl Fault {
    pub fn blaming(mut self: Box<Self>, add: impl FnOnce(&mut Blame)) -> Box<Self> {
        if let FaultKind::Broken(blame) = &mut self.kind {
            add(blame);
        }
        self
    }
}
