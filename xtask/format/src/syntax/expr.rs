//! Expressions over the values that have been read.

use super::{IntegerType, State, Value, VariableId};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Value),
    Char(char),
    Variable(VariableId),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Tuple(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Len,
    /// The total of a list's values, including those of nested lists.
    Sum,
    Field(usize),
    AsInteger(IntegerType),
    AsFloat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Min,
    Max,
    Pow,
    Index,
    /// How often the right operand occurs in the left one, which is a list and may have nested lists.
    Count,
    /// Whether the left operand, which is a set, holds the right one.
    Contains,
}

impl Expr {
    pub fn int(number: i128) -> Self {
        Self::Constant(Value::Int(number))
    }

    pub fn bool(truth: bool) -> Self {
        Self::Constant(Value::Bool(truth))
    }

    pub fn unary(self, operator: Unary) -> Self {
        match (operator, self) {
            (Unary::Not, Self::Unary(Unary::Not, inner)) => *inner,
            (Unary::Not, Self::Binary(operator, sides)) if operator.opposite().is_some() => {
                Self::Binary(operator.opposite().unwrap_or(operator), sides)
            }
            (Unary::Field(index), Self::Tuple(mut parts)) if index < parts.len() => {
                parts.swap_remove(index)
            }
            (_, inner) => Self::Unary(operator, inner.into()).folded(),
        }
    }

    pub fn binary(self, operator: Binary, right: Self) -> Self {
        Self::Binary(operator, [self, right].into()).folded()
    }

    fn folded(self) -> Self {
        let is_constant = self.parts().iter().all(|part| part.constant().is_some());
        if is_constant && let Some(value) = self.constant_within() {
            return Self::Constant(value);
        }
        self
    }

    fn constant_within(&self) -> Option<Value> {
        self.evaluate(&State::default(), &mut 0).ok()
    }

    /// The expression's value, if it is a literal or a tuple of literals.
    pub fn constant(&self) -> Option<Value> {
        let is_literal = matches!(self, Self::Constant(_) | Self::Char(_) | Self::Tuple(_));
        if is_literal { self.constant_within() } else { None }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Char(_) | Self::Variable(_) => &[],
            Self::Unary(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            Self::Tuple(parts) => parts,
        }
    }

    /// The same expression, with each of its parts replaced.
    pub(crate) fn map_parts(&self, mut replace: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Constant(_) | Self::Char(_) | Self::Variable(_) => self.clone(),
            Self::Unary(operator, inner) => replace(inner).unary(*operator),
            Self::Binary(operator, sides) => {
                replace(&sides[0]).binary(*operator, replace(&sides[1]))
            }
            Self::Tuple(parts) => Self::Tuple(parts.iter().map(replace).collect()),
        }
    }

    /// Calls `visit` with this expression, and then with every expression inside it.
    pub(crate) fn for_each<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        self.parts().iter().for_each(|part| part.for_each(visit));
    }

    /// How many operators and operands the expression has.
    pub(crate) fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// The conditions that `&&` joins in this expression. With no `&&`, that is just the expression itself.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Binary::And, sides) => sides.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Variable(variable) => vec![*variable],
            _ => self.parts().iter().flat_map(Self::variables).collect(),
        }
    }
}

impl Binary {
    /// The comparison that is true when this one is false.
    #[inline]
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Equal => Some(Self::NotEqual),
            Self::NotEqual => Some(Self::Equal),
            Self::Less => Some(Self::AtLeast),
            Self::AtLeast => Some(Self::Less),
            Self::Greater => Some(Self::AtMost),
            Self::AtMost => Some(Self::Greater),
            _ => None,
        }
    }
}
