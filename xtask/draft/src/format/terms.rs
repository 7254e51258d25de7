//! Comparisons of terms, and arithmetic on terms in the integers of a format.

use super::input::{Operand, Term, VariableId};
use crate::formula::{Expr, Function, Operator, Relation};

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
}

impl Comparison {
    pub fn new(left: Term, relation: Relation, right: Term) -> Self {
        Self { left, relation, right }
    }

    pub fn mirrored(&self) -> Self {
        Self::new(self.right.clone(), self.relation.mirrored(), self.left.clone())
    }

    /// The same comparison with `side` on its left, if that is one of its sides.
    pub fn with_on_left(&self, side: &Term) -> Option<Self> {
        match side {
            _ if self.left == *side => Some(self.clone()),
            _ if self.right == *side => Some(self.mirrored()),
            _ => None,
        }
    }

    pub fn operands(&self) -> Vec<&Operand> {
        [operands(&self.left), operands(&self.right)].concat()
    }

    /// Replaces each exact quotient by a rounded one that admits the same integers. For example, the comparison `x < n
    /// / 2` becomes `x < (n + 1) / 2`.
    pub fn in_integers(&self) -> Option<Self> {
        if has_quotient(&self.left) && !has_quotient(&self.right) {
            return self.mirrored().in_integers();
        }
        let rounding = match self.relation {
            Relation::Less | Relation::AtLeast => Rounding::Up,
            _ => Rounding::Down,
        };
        let left = rounded(&self.left, Rounding::Down)?;
        Some(Self::new(left, self.relation, rounded(&self.right, rounding)?))
    }
}

/// All the operands of a term, including those in the subscripts of its cells.
pub fn operands(term: &Term) -> Vec<&Operand> {
    let mut all = Vec::new();
    for operand in term.variables() {
        all.push(operand);
        if let Operand::Cell(_, positions) = operand {
            all.extend(positions.iter().flat_map(operands));
        }
    }
    all
}

pub fn mentions(term: &Term, variable: VariableId) -> bool {
    operands(term).iter().any(|operand| operand.variable() == Some(variable))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Down,
    Up,
}

impl Rounding {
    fn opposite(self) -> Self {
        match self {
            Self::Down => Self::Up,
            Self::Up => Self::Down,
        }
    }
}

fn has_quotient(term: &Term) -> bool {
    term.any(&|part| matches!(part, Expr::Binary(Operator::Divide, ..)))
}

/// The term with each exact quotient rounded, and with its constants worked out. Quotients are taken to be positive.
/// `None` if the term has a part that no format can hold.
pub fn rounded(term: &Term, rounding: Rounding) -> Option<Term> {
    let all =
        |parts: &[Term]| parts.iter().map(|part| rounded(part, rounding)).collect::<Option<_>>();
    let result = match term {
        Expr::Dots | Expr::Call(Function::Sum | Function::Set, _) => return None,
        Expr::Call(Function::Floor, inner) => rounded(&inner[0], Rounding::Down)?,
        Expr::Call(Function::Ceiling, inner) => rounded(&inner[0], Rounding::Up)?,
        Expr::Call(function, parts) => Expr::Call(*function, all(parts)?),
        Expr::Tuple(parts) => Expr::Tuple(all(parts)?),
        Expr::Binary(Operator::Subtract, left, right) => {
            rounded(left, rounding)?.with(Operator::Subtract, rounded(right, rounding.opposite())?)
        }
        Expr::Binary(operator, left, right) => {
            let (left, right) = (rounded(left, rounding)?, rounded(right, rounding)?);
            match (operator, rounding, right.integer()) {
                (Operator::Divide, Rounding::Up, Some(divisor)) => {
                    left.plus(divisor.checked_sub(1)?).with(*operator, right)
                }
                // The divisor is written twice, so each quotient within it would double the term.
                (Operator::Divide, Rounding::Up, None) if has_quotient(&right) => return None,
                (Operator::Divide, Rounding::Up, None) => {
                    left.with(Operator::Add, right.clone()).plus(-1).with(*operator, right)
                }
                _ => left.with(*operator, right),
            }
        }
        _ => term.clone(),
    };
    Some(match (result.integer(), result.approximate()) {
        (Some(number), _) => Expr::Integer(number),
        // `1.5 * 10^5` is an integer too.
        (_, Some(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
            Expr::Integer(number as i128)
        }
        _ => result,
    })
}

/// The least and the greatest value that something can have, where they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub low: Option<i128>,
    pub high: Option<i128>,
}

impl Interval {
    /// The interval of a term. `known` gives the interval of a variable, or of a word's length.
    pub fn of(term: &Term, known: &dyn Fn(&Term) -> Option<Self>) -> Self {
        if let Some(interval) = known(term) {
            return interval;
        }
        match term {
            Expr::Integer(number) => Self { low: Some(*number), high: Some(*number) },
            Expr::Binary(operator, left, right) => Self::of(left, known)
                .combined(*operator, Self::of(right, known))
                .unwrap_or_default(),
            Expr::Call(function @ (Function::Min | Function::Max), parts) => {
                let parts = Vec::from_iter(parts.iter().map(|part| Self::of(part, known)));
                let (lows, highs) =
                    (parts.iter().map(|part| part.low), parts.iter().map(|part| part.high));
                match function {
                    Function::Min => {
                        Self { low: lows.min().flatten(), high: highs.flatten().min() }
                    }
                    _ => {
                        let highs: Option<Vec<_>> = highs.collect();
                        Self {
                            low: lows.flatten().max(),
                            high: highs.and_then(|all| all.into_iter().max()),
                        }
                    }
                }
            }
            _ => Self::default(),
        }
    }

    /// Applies an operator to two intervals. Returns `None` unless the extremes of the result lie at the ends of the
    /// operands.
    fn combined(self, operator: Operator, right: Self) -> Option<Self> {
        let has_both_signs = |interval: Self| interval.low < Some(0) && interval.high > Some(0);
        match operator {
            Operator::Divide if has_both_signs(right) => return None,
            Operator::Power if self.low? < 0 && self.low != self.high => return None,
            _ => {}
        }
        let mut corners = Vec::new();
        for left in [self.low?, self.high?] {
            for right in [right.low?, right.high?] {
                corners.push(match operator {
                    Operator::Remainder => return None,
                    Operator::Divide => left.checked_div(right)?,
                    _ => Term::Integer(left).with(operator, Term::Integer(right)).integer()?,
                });
            }
        }
        Some(Self { low: corners.iter().copied().min(), high: corners.iter().copied().max() })
    }
}
