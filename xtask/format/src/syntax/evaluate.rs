//! Working out the value of an expression.

use super::sets::Sets;
use super::{Binary, Expr, Pattern, Unary, Value, VariableId};
use gridwalk_choices::QuickHashing;
use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;

/// Why an expression has no value. The text completes a sentence that starts with the expression.
pub type Undefined = &'static str;

pub const MIXED_KINDS: Undefined = "mixes values of different kinds";
const OVERFLOW: Undefined = "overflows, or divides by zero";

/// The values of a format's variables and sets, at some point of an input.
#[derive(Default)]
pub struct State {
    pub variables: Vec<Value>,
    pub sets: Sets,
    counted: RefCell<Counted>,
}

/// A cache for `count`, which holds the list that it was last called on. From the second call on the same list, the
/// cache also holds how often each integer occurs there, so that a loop over all values does not take quadratic
/// time.
#[derive(Default)]
struct Counted {
    list: Arc<[Value]>,
    counts: Option<HashMap<i128, i128, QuickHashing>>,
}

impl State {
    pub fn new(variables: Vec<Value>) -> Self {
        Self { variables, ..Self::default() }
    }

    pub fn bind(&mut self, pattern: &Pattern, value: Value) {
        match (pattern, value) {
            (Pattern::Variable(variable), value) => self.variables[variable.0] = value,
            (Pattern::Tuple(patterns), Value::Tuple(parts) | Value::List(parts)) => {
                for (pattern, part) in patterns.iter().zip(&*parts) {
                    self.bind(pattern, part.clone());
                }
            }
            _ => {}
        }
    }

    /// A short cut for [`State::bind`], which spares building a value and then moving it.
    #[inline]
    pub fn set_integer(&mut self, variable: VariableId, number: i128) {
        match &mut self.variables[variable.0] {
            Value::Int(held) => *held = number,
            other => *other = Value::Int(number),
        }
    }

    /// The integer that an expression gives, if it gives one.
    pub fn integer(&self, expr: &Expr) -> Option<i128> {
        expr.plain_integer(self, &mut 0).or_else(|| expr.evaluate(self, &mut 0).ok()?.int())
    }

    fn count(&self, list: &Arc<[Value]>, wanted: &Value, steps: &mut u64) -> i128 {
        let counted = &mut *self.counted.borrow_mut();
        let whole = Value::List(list.clone());
        let is_cached = Arc::ptr_eq(&counted.list, list);
        let (true, Some(wanted)) = (is_cached, wanted.int()) else {
            *counted = Counted { list: list.clone(), counts: None };
            *steps += whole.weight();
            return whole.occurrences(wanted);
        };
        let counts = counted.counts.get_or_insert_with(|| {
            let mut counts = HashMap::default();
            whole.for_each_cell(&mut |cell| {
                if let Some(number) = cell.int() {
                    *counts.entry(number).or_default() += 1;
                }
            });
            counts
        });
        counts.get(&wanted).copied().unwrap_or(0)
    }
}

impl Expr {
    /// Returns the expression's value, and adds the work that this took to `steps`.
    #[inline]
    pub fn evaluate(&self, state: &State, steps: &mut u64) -> Result<Value, Undefined> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Variable(variable) => match state.variables.get(variable.0) {
                None | Some(Value::Unset) => Err("uses a variable that has no value yet"),
                Some(value) => Ok(value.clone()),
            },
            _ => self.compute(state, steps),
        }
    }

    /// Borrows the expression's value, if the expression is a constant, a variable, or an item or a part of one.
    #[inline]
    fn stored<'a>(&'a self, state: &'a State, steps: &mut u64) -> Option<&'a Value> {
        match self {
            Self::Constant(value) => Some(value),
            Self::Variable(variable) => state.variables.get(variable.0),
            Self::Binary(Binary::Index, sides) => sides[0].item(&sides[1], state, steps),
            Self::Unary(Unary::Field(index), tuple) => tuple.part(*index, state, steps),
            _ => None,
        }
    }

    fn part<'a>(&'a self, index: usize, state: &'a State, steps: &mut u64) -> Option<&'a Value> {
        let Value::Tuple(parts) = self.stored(state, steps)? else { return None };
        parts.get(index)
    }

    fn item<'a>(&'a self, index: &Self, state: &'a State, steps: &mut u64) -> Option<&'a Value> {
        let Value::List(items) = self.stored(state, steps)? else { return None };
        items.get(usize::try_from(index.plain_integer(state, steps)?).ok()?)
    }

    /// A quick way to evaluate arithmetic on integers, which is what most expressions are. For any other
    /// expression, or on an error, it returns `None`, and the caller falls back on [`Expr::evaluate`].
    #[inline]
    pub(crate) fn plain_integer(&self, state: &State, steps: &mut u64) -> Option<i128> {
        match self {
            Self::Constant(value) => value.int(),
            Self::Variable(variable) => state.variables.get(variable.0)?.int(),
            _ => self.computed_integer(state, steps),
        }
    }

    fn computed_integer(&self, state: &State, steps: &mut u64) -> Option<i128> {
        *steps += 1;
        match self {
            Self::Char(letter) => Some(u32::from(*letter).into()),
            Self::Unary(Unary::Abs, inner) => inner.plain_integer(state, steps)?.checked_abs(),
            Self::Unary(Unary::Negate, inner) => inner.plain_integer(state, steps)?.checked_neg(),
            Self::Unary(Unary::Len, list) => match list.stored(state, steps)? {
                Value::List(items) => Some(items.len() as i128),
                Value::Set(set) => Some(state.sets.members(*set).len() as i128),
                _ => None,
            },
            Self::Binary(operator, sides) if operator.is_arithmetic() => {
                let left = sides[0].plain_integer(state, steps)?;
                operator.on_integers(left, sides[1].plain_integer(state, steps)?)
            }
            _ => self.stored(state, steps)?.int(),
        }
    }

    /// A quick way to evaluate a comparison of two integers. It returns `None` for any other expression.
    #[inline]
    pub(crate) fn plain_truth(&self, state: &State, steps: &mut u64) -> Option<bool> {
        let Self::Binary(operator, sides) = self else { return None };
        operator.opposite()?;
        *steps += 1;
        let left = sides[0].plain_integer(state, steps)?;
        let right = sides[1].plain_integer(state, steps)?;
        Some(operator.holds_for(left.cmp(&right)))
    }

    fn compute(&self, state: &State, steps: &mut u64) -> Result<Value, Undefined> {
        if let Some(truth) = self.plain_truth(state, steps) {
            return Ok(Value::Bool(truth));
        }
        if let Some(number) = self.computed_integer(state, steps) {
            return Ok(Value::Int(number));
        }
        match self {
            Self::Constant(_) | Self::Variable(_) => self.evaluate(state, steps),
            Self::Char(letter) => Ok(Value::Int(u32::from(*letter).into())),
            Self::Unary(operator, inner) => {
                operator.apply(inner.evaluate(state, steps)?, state, steps)
            }
            Self::Binary(operator, sides) => match (operator, sides[0].evaluate(state, steps)?) {
                (Binary::And, decided @ Value::Bool(false))
                | (Binary::Or, decided @ Value::Bool(true)) => Ok(decided),
                (_, left) => operator.apply(left, sides[1].evaluate(state, steps)?, state, steps),
            },
            Self::Tuple(parts) => {
                // Collecting a `Result` would allocate twice, since the number of parts would not be known.
                let mut failure = None;
                let value_of = |part: &Self| {
                    if let Some(number) = part.plain_integer(state, steps) {
                        return Value::Int(number);
                    }
                    part.evaluate(state, steps).unwrap_or_else(|why| {
                        failure.get_or_insert(why);
                        Value::Unset
                    })
                };
                let tuple = Value::Tuple(parts.iter().map(value_of).collect());
                if let Some(why) = failure {
                    return Err(why);
                }
                // Without this limit, `x = (x, x)` in a loop would double the value in every round.
                if tuple.weight() <= 256 { Ok(tuple) } else { Err("makes too large a tuple") }
            }
        }
    }
}

impl Unary {
    fn apply(self, value: Value, state: &State, steps: &mut u64) -> Result<Value, Undefined> {
        use Value::*;
        Ok(match (self, value) {
            (Self::Negate, Int(number)) => Int(number.checked_neg().ok_or(OVERFLOW)?),
            (Self::Negate, Float(number)) => Float(-number),
            (Self::Abs, Int(number)) => Int(number.checked_abs().ok_or(OVERFLOW)?),
            (Self::Abs, Float(number)) => Float(number.abs()),
            (Self::Not, Bool(truth)) => Bool(!truth),
            (Self::Len, List(items)) => Int(items.len() as i128),
            (Self::Len, Set(set)) => Int(state.sets.members(set).len() as i128),
            (Self::Sum, list @ List(_)) => {
                let mut total = Ok(Int(0));
                list.for_each_cell(&mut |cell| {
                    *steps += 1;
                    if let (Ok(Int(sum)), Int(number)) = (&mut total, cell)
                        && let Some(with_cell) = sum.checked_add(*number)
                    {
                        *sum = with_cell;
                        return;
                    }
                    let before = std::mem::replace(&mut total, Err(OVERFLOW));
                    total =
                        before.and_then(|sum| Binary::Add.apply(sum, cell.clone(), state, steps));
                });
                total?
            }
            (Self::Field(index), Tuple(parts)) => parts.get(index).ok_or(MIXED_KINDS)?.clone(),
            (Self::AsFloat, number) => Float(number.float().ok_or(MIXED_KINDS)?),
            (Self::AsInteger(_), Bool(truth)) => Int(truth.into()),
            (Self::AsInteger(to), Float(number)) => Int(to.span.nearest(number as i128)),
            (Self::AsInteger(to), Int(number)) if to.span.contains(number) => Int(number),
            (Self::AsInteger(to), Int(number)) => {
                let values = i128::from(to.span.width()) + 1;
                Int(to.span.low + number.wrapping_sub(to.span.low).rem_euclid(values))
            }
            _ => return Err(MIXED_KINDS),
        })
    }
}

impl Binary {
    /// Whether the operator takes two integers and gives an integer.
    fn is_arithmetic(self) -> bool {
        use Binary::*;
        self.opposite().is_none() && !matches!(self, And | Or | Index | Count | Contains)
    }

    fn holds_for(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            _ => order.is_ge(),
        }
    }

    pub(crate) fn apply(
        self,
        left: Value,
        right: Value,
        state: &State,
        steps: &mut u64,
    ) -> Result<Value, Undefined> {
        use Value::*;
        let is_comparison = self.opposite().is_some();
        Ok(match (self, &left, &right) {
            (_, Int(a), Int(b)) if is_comparison => Bool(self.holds_for(a.cmp(b))),
            (Self::Index, List(items), Int(index)) => {
                let item = usize::try_from(*index).ok().and_then(|index| items.get(index));
                item.ok_or("has an index that is out of range")?.clone()
            }
            (Self::Count, List(items), _) => Int(state.count(items, &right, steps)),
            (Self::Contains, Set(set), _) => Bool(state.sets.contains(*set, &right)),
            (Self::Index | Self::Count | Self::Contains, ..) => return Err(MIXED_KINDS),
            (Self::And | Self::Or, Bool(_), Bool(_)) => right,
            (Self::BitAnd, Bool(a), Bool(b)) => Bool(a & b),
            (Self::BitOr, Bool(a), Bool(b)) => Bool(a | b),
            (Self::BitXor, Bool(a), Bool(b)) => Bool(a ^ b),
            (_, Int(a), Int(b)) => Int(self.on_integers(*a, *b).ok_or(OVERFLOW)?),
            (_, List(_), List(_)) | (_, Tuple(_), Tuple(_)) | (_, Bool(_), Bool(_))
                if is_comparison =>
            {
                *steps += left.weight();
                Bool(self.holds_for(left.partial_cmp(&right).ok_or(MIXED_KINDS)?))
            }
            _ => self
                .on_floats(left.float().zip(right.float()).ok_or(MIXED_KINDS)?)
                .ok_or(OVERFLOW)?,
        })
    }

    pub(crate) fn on_integers(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::ShiftLeft => a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?),
            Self::ShiftRight => a.checked_shr(b.try_into().ok()?),
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::BitXor => Some(a ^ b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Pow => a.checked_pow(b.try_into().ok()?),
            _ => None,
        }
    }

    fn on_floats(self, (a, b): (f64, f64)) -> Option<Value> {
        let number = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Pow => a.powf(b),
            _ => return self.opposite().and(Some(Value::Bool(self.holds_for(a.partial_cmp(&b)?)))),
        };
        number.is_finite().then_some(Value::Float(number))
    }
}
