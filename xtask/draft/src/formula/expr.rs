//! Arithmetic expressions, and the relations that compare them.

/// An expression whose variables have the type `V`. In a statement a variable is a [`Name`], which is resolved later.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr<V = Name> {
    Integer(i128),
    Decimal(f64),
    Text(String),
    Variable(V),
    Binary(Operator, Box<Self>, Box<Self>),
    Call(Function, Vec<Self>),
    Tuple(Vec<Self>),
    /// The ellipsis in `a_1, …, a_n` or `a_1 < … < a_n`.
    Dots,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub letters: String,
    pub subscripts: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Division is exact in a statement, but rounds down in a format.
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    Floor,
    Ceiling,
    /// `|x|`, which is the absolute value of a number or the length of a word.
    Bars,
    /// `{u, v}`, which is an unordered pair.
    Set,
    /// The total of its argument, over a list or over all the tests. A second argument is the subscript of
    /// the last term, if the statement writes that.
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    /// The relation that says the same when its two sides change places.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    pub fn is_rising(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    pub fn is_falling(self) -> bool {
        self.mirrored().is_rising()
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }
}

impl Name {
    pub fn plain(letters: &str) -> Self {
        Self { letters: letters.into(), subscripts: Vec::new() }
    }

    /// The subscript that stands for any item of a list.
    pub fn any_index() -> Expr {
        Expr::Variable(Self::plain("i"))
    }
}

impl Expr {
    /// The letters of a variable that has no subscript.
    pub fn as_letters(&self) -> Option<&str> {
        match self {
            Self::Variable(name) if name.subscripts.is_empty() => Some(&name.letters),
            _ => None,
        }
    }

    /// An input may give the length of a word before the word, and call that value `|s|`. This turns each `|s|` into a
    /// variable that is named "|s|", if `is_a_value` accepts that name.
    pub fn with_length_as_name(&self, is_a_value: &dyn Fn(&Name) -> bool) -> Self {
        match self {
            Self::Call(Function::Bars, inner) => {
                let name =
                    inner[0].as_letters().map(|letters| Name::plain(&format!("|{letters}|")));
                name.filter(is_a_value).map_or_else(|| self.clone(), Self::Variable)
            }
            Self::Binary(operator, left, right) => left
                .with_length_as_name(is_a_value)
                .with(*operator, right.with_length_as_name(is_a_value)),
            _ => self.clone(),
        }
    }

    /// The common form of two expressions that differ only in their subscripts, such as `a_i` for `a_1` and `a_n`. Each
    /// subscript that differs becomes [`Name::any_index`], and its two values are added to `differences`.
    pub fn generalised(&self, other: &Self, differences: &mut Vec<[Expr; 2]>) -> Option<Self> {
        let mut all = |these: &[Self], those: &[Self]| {
            let pairs = (these.len() == those.len()).then(|| these.iter().zip(those))?;
            pairs.map(|(this, that)| this.generalised(that, differences)).collect::<Option<_>>()
        };
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Self::Variable(this), Self::Variable(that)) => {
                Some(Self::Variable(this.generalised(that, differences)?))
            }
            (Self::Tuple(these), Self::Tuple(those)) => Some(Self::Tuple(all(these, those)?)),
            (Self::Call(this, these), Self::Call(that, those)) if this == that => {
                Some(Self::Call(*this, all(these, those)?))
            }
            (Self::Binary(this, a, b), Self::Binary(that, c, d)) if this == that => {
                let left = a.generalised(c, differences)?;
                Some(left.with(*this, b.generalised(d, differences)?))
            }
            _ => None,
        }
    }
}

impl Name {
    /// See [`Expr::generalised`].
    pub fn generalised(&self, other: &Self, differences: &mut Vec<[Expr; 2]>) -> Option<Self> {
        if self.letters != other.letters || self.subscripts.len() != other.subscripts.len() {
            return None;
        }
        let mut general = self.clone();
        for (this, that) in general.subscripts.iter_mut().zip(&other.subscripts) {
            if this != that {
                differences.push([std::mem::replace(this, Self::any_index()), that.clone()]);
            }
        }
        Some(general)
    }
}

impl<V: Clone + PartialEq> Expr<V> {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, self.into(), right.into())
    }

    pub fn in_bars(self) -> Self {
        Self::Call(Function::Bars, vec![self])
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Decimal(number) => Self::Decimal(-number),
            _ => Self::Integer(0).with(Operator::Subtract, self),
        }
    }

    /// Adds a number, and merges it with any number that is added already.
    pub fn plus(&self, addend: i128) -> Self {
        let (rest, offset) = self.split_offset();
        match (rest, offset.saturating_add(addend)) {
            (None, sum) => Self::Integer(sum),
            (Some(rest), 0) => rest.clone(),
            (Some(rest), sum @ 1..) => rest.clone().with(Operator::Add, Self::Integer(sum)),
            (Some(rest), sum) => {
                rest.clone().with(Operator::Subtract, Self::Integer(sum.saturating_neg()))
            }
        }
    }

    /// Takes `n - 1` apart into `n` and -1. A constant has no first part.
    pub fn split_offset(&self) -> (Option<&Self>, i128) {
        if let Some(number) = self.integer() {
            return (None, number);
        }
        let parts = match self {
            Self::Binary(Operator::Add, rest, last) => last.integer().map(|last| (rest, last)),
            Self::Binary(Operator::Subtract, rest, last) => {
                last.integer().map(|last| (rest, last.saturating_neg()))
            }
            _ => None,
        };
        match parts {
            Some((rest, last)) => {
                let (rest, offset) = rest.split_offset();
                (rest, offset.saturating_add(last))
            }
            None => (Some(self), 0),
        }
    }

    /// The expression's value, if it is a constant integer that fits in 128 bits.
    pub fn integer(&self) -> Option<i128> {
        let Self::Binary(operator, left, right) = self else {
            return if let Self::Integer(number) = self { Some(*number) } else { None };
        };
        let (left, right) = (left.integer()?, right.integer()?);
        match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide if left.checked_rem(right)? == 0 => left.checked_div(right),
            Operator::Divide => None,
            Operator::Remainder => left.checked_rem(right),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
        }
    }

    /// The expression's value as a float, if it is a constant.
    pub fn approximate(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Decimal(number) => Some(*number),
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.approximate()?, right.approximate()?);
                Some(match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left * right,
                    Operator::Divide => left / right,
                    Operator::Remainder => left % right,
                    Operator::Power => left.powf(right),
                })
            }
            _ => None,
        }
    }

    /// The direct subexpressions.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(_, left, right) => vec![left, right],
            Self::Call(_, parts) | Self::Tuple(parts) => parts.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }

    /// The variables from left to right, without those that stand in subscripts.
    pub fn variables(&self) -> Vec<&V> {
        match self {
            Self::Variable(variable) => vec![variable],
            _ => self.parts().into_iter().flat_map(Self::variables).collect(),
        }
    }

    /// Replaces each variable, from left to right.
    pub fn replace_variables<W>(
        &self,
        replace: &mut impl FnMut(&V) -> Option<Expr<W>>,
    ) -> Option<Expr<W>> {
        let mut all = |parts: &[Self]| {
            parts.iter().map(|part| part.replace_variables(replace)).collect::<Option<_>>()
        };
        Some(match self {
            Self::Integer(number) => Expr::Integer(*number),
            Self::Decimal(number) => Expr::Decimal(*number),
            Self::Text(text) => Expr::Text(text.clone()),
            Self::Dots => Expr::Dots,
            Self::Call(function, parts) => Expr::Call(*function, all(parts)?),
            Self::Tuple(parts) => Expr::Tuple(all(parts)?),
            Self::Variable(variable) => replace(variable)?,
            Self::Binary(operator, left, right) => {
                let left = left.replace_variables(replace)?;
                Expr::Binary(*operator, left.into(), right.replace_variables(replace)?.into())
            }
        })
    }
}
