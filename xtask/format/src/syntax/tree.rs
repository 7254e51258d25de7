//! The tree of reads, bounds, loops, branches and promises.

use super::{Binary, Expr, IntegerType, Promise};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A format as it is written.
#[derive(Clone, Default)]
pub struct SyntaxTree {
    pub body: Vec<Step>,
    pub variables: Vec<Variable>,
    pub fields: Vec<Field>,
    pub repeats: Vec<Repeat>,
    /// The places where a solution has a rule or a bound that could not be evaluated.
    pub unchecked: Vec<Place>,
}

/// Defines a type of index for each of the syntax tree's tables, and the methods that add and look up its entries.
macro_rules! ids {
    ($($Id:ident, $table:ident: $Entry:ty, $add:ident;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $Id(pub usize);

        impl SyntaxTree {
            pub fn $add(&mut self, entry: $Entry) -> $Id {
                self.$table.push(entry);
                $Id(self.$table.len() - 1)
            }
        }

        impl Index<$Id> for SyntaxTree {
            type Output = $Entry;

            fn index(&self, id: $Id) -> &$Entry {
                &self.$table[id.0]
            }
        }

        impl IndexMut<$Id> for SyntaxTree {
            fn index_mut(&mut self, id: $Id) -> &mut $Entry {
                &mut self.$table[id.0]
            }
        }
    )*};
}

ids! {
    VariableId, variables: Variable, add_variable;
    FieldId, fields: Field, add_field;
    RepeatId, repeats: Repeat, add_repeat;
}

/// A line of a solution or of a format file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// Whether some bound, rule or condition needs the variable's value. A list is kept in memory only if one does.
    pub is_used: bool,
}

/// A read of one token, or of one line.
#[derive(Clone)]
pub struct Field {
    /// The name of the variable that the field is read into.
    pub name: String,
    pub place: Place,
    pub kind: Kind,
    /// The bounds of a number as it is written in the input, or of a word's length.
    pub bounds: Bounds,
    pub promise: Option<Promise>,
    /// The most digits that a float may have after its point.
    pub decimals: Option<u32>,
    /// The words that the field must be one of. If this is empty, any word of its alphabet will do.
    pub words: Vec<String>,
    /// The words that end the loop around this field. They need not keep to its length or its alphabet.
    pub terminators: Vec<Vec<char>>,
    /// The literal texts that end this field even with no blank before them, as `":"` ends the hour in `09:05`.
    pub separators: Vec<String>,
    /// The blank before this field. If the field starts a list or an item, the gap in [`Repeat`] is used instead.
    pub gap: Gap,
    /// An integer with fewer digits than this has zeros in front.
    pub width: usize,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Integer(IntegerType),
    Float,
    /// One character, which the next may follow with no blank. This variant and the next two hold their alphabet as
    /// it is written in the format, if it is.
    Char(Option<String>),
    Word(Option<String>),
    Line(Option<String>),
    /// Exactly this text, such as the colon in a time of day.
    Literal(String),
}

#[derive(Clone, Default, PartialEq)]
pub struct Bounds {
    pub low: Option<Expr>,
    pub high: Option<Expr>,
    /// Whether `high` itself is left out, as in `0..n`.
    pub is_exclusive: bool,
    /// Whether the solution states a bound that could not be evaluated. That bound is `None` here.
    pub is_unchecked: bool,
}

/// What stands between two tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// No blank at all. This occurs only after a [`Kind::Char`], or next to a [`Kind::Literal`].
    Nothing,
    Space,
    Newline,
    BlankLine,
}

impl Gap {
    pub fn breaks_line(self) -> bool {
        matches!(self, Self::Newline | Self::BlankLine)
    }
}

/// A list or a loop.
#[derive(Clone)]
pub struct Repeat {
    pub place: Place,
    /// The blank before the first item, and the blank before each later one.
    pub opening: Gap,
    pub between: Gap,
}

#[derive(Clone)]
pub struct Step {
    pub place: Place,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    Read(Pattern, Declared),
    /// A `let`, or an assignment to a variable that already exists.
    Let(Pattern, Expr),
    /// A `where`.
    Rule(Expr),
    /// `where once(value)`: no other round of the innermost loop has had this value.
    Unique(Expr),
    /// `where sum(term) <= bound`. The variable holds the total so far.
    Sum {
        total: VariableId,
        term: Expr,
        bound: Expr,
    },
    Change(VariableId, SetChange),
    If {
        condition: Expr,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    Loop {
        id: RepeatId,
        head: Head,
        body: Vec<Step>,
    },
    Exit(Exit),
}

#[derive(Clone)]
pub enum SetChange {
    /// `let held = set()`.
    Create,
    Insert(Expr),
    Remove(Expr),
}

#[derive(Clone)]
pub enum Pattern {
    Variable(VariableId),
    Tuple(Vec<Pattern>),
}

/// What follows the colon of a declaration.
#[derive(Clone)]
pub enum Declared {
    Field(FieldId),
    Tuple(Vec<Declared>, Vec<Promise>),
    List(Box<List>),
}

#[derive(Clone)]
pub struct List {
    pub id: RepeatId,
    pub item: Declared,
    pub len: Length,
    /// The promises about the list's integers, or about the ends of its edges.
    pub promises: Vec<Promise>,
    /// Whether the list is `as distinct` and its items are not integers. Each item is then compared as a whole
    /// with those before it.
    pub has_distinct_items: bool,
    /// Whether the format uses the total of this list or grid of integers. It is also set for the rows of such a
    /// grid.
    pub is_summed: bool,
}

#[derive(Clone)]
pub enum Length {
    Given(Expr),
    /// The length is this field, which the input has just before the items.
    Read(FieldId),
}

/// What keeps a loop going.
#[derive(Clone)]
pub enum Head {
    /// A loop over a range, with its counter. Both ends of the range are stated.
    For(VariableId, Bounds),
    While(Expr),
    MoreInput,
    /// A block that runs once and can be left early, such as a function's body.
    Once,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Exit {
    pub jump: Jump,
    /// This is set if the exit might not mark the end of the input, because the solution may just have found its
    /// answer early. The samples then decide whether the exit is kept.
    pub doubt: Option<Evidence>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Break(RepeatId),
    Continue(RepeatId),
    End,
}

/// What the samples must show for an exit to be taken as the end of the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// The exit looks like a test for a terminator, so it is kept unless a sample goes on past it.
    Slight,
    /// The exit is in a loop with no bound, and is kept only if a sample ends there.
    Some,
    /// The exit is kept only if a sample ends there, and would be too short for the format without the exit.
    Strong,
    /// The exit leaves a counted loop, and more is read after the loop. It is kept only if the samples do not fit
    /// the format without it.
    Needed,
}

impl Bounds {
    pub fn ends(&self) -> impl Iterator<Item = &Expr> {
        self.low.iter().chain(&self.high)
    }

    /// The condition that `value` is within these bounds. It is `None` if there are no bounds, or if one could not
    /// be evaluated.
    pub fn test(self, value: &Expr) -> Option<Expr> {
        if self.is_unchecked {
            return None;
        }
        let below = if self.is_exclusive { Binary::Less } else { Binary::AtMost };
        let ends = [(Binary::AtLeast, self.low), (below, self.high)].into_iter();
        let tests = ends.filter_map(|(operator, end)| Some(value.clone().binary(operator, end?)));
        tests.reduce(|low, high| low.binary(Binary::And, high))
    }
}

impl SetChange {
    pub fn value(&self) -> Option<&Expr> {
        match self {
            Self::Create => None,
            Self::Insert(value) | Self::Remove(value) => Some(value),
        }
    }
}

impl List {
    /// Whether the list's numbers depend on one another, so that the list is planned and checked as a whole.
    pub(crate) fn is_promised(&self) -> bool {
        self.is_summed || !self.promises.is_empty()
    }
}

impl Field {
    /// Whether the field's two bounds are the same expression, as they are for the length in `Bytes(n)`.
    pub(crate) fn has_one_length(&self) -> bool {
        self.bounds.low.is_some()
            && self.bounds.low == self.bounds.high
            && !self.bounds.is_exclusive
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Integer(_))
    }

    /// Whether the field is a word or a line, so that its bounds are on its length.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word(_) | Kind::Line(_))
    }
}

impl Length {
    pub fn given(&self) -> Option<&Expr> {
        if let Self::Given(len) = self { Some(len) } else { None }
    }
}
