//! The tree of reads, bounds, loops, branches and promises.

use super::{Binary, Expr, Promise};
use gridwalk_choices::Span;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A format as it is written.
#[derive(Clone, Default)]
pub struct SyntaxTree {
    pub body: Vec<Step>,
    pub variables: Vec<Variable>,
    pub fields: Vec<Field>,
    pub repeats: Vec<Repeat>,
    /// Where a solution has a rule or a bound that could not be evaluated.
    pub unchecked: Vec<Place>,
}

/// Defines the number of an entry in one of the syntax tree's tables.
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
    /// Whether the format needs its value. A long list is kept only then.
    pub is_used: bool,
}

/// A read of one token, or of one line.
#[derive(Clone)]
pub struct Field {
    /// The variable that it is declared in.
    pub name: String,
    pub place: Place,
    pub kind: Kind,
    /// On a number's text, or on a word's length.
    pub bounds: Bounds,
    pub promise: Option<Promise>,
    /// The most that a float may have.
    pub decimals: Option<u32>,
    /// If there are any, a word is one of these.
    pub words: Vec<String>,
    /// The words that end its loop. They need not keep to the length or the alphabet.
    pub terminators: Vec<Vec<char>>,
    /// The literal texts at which it ends, though no blank follows it.
    pub separators: Vec<String>,
    /// What comes before it, unless it opens a list or an item.
    pub gap: Gap,
    /// An integer with fewer digits than this has zeros in front.
    pub width: usize,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Integer(IntegerType),
    Float,
    /// One character, which others may follow directly. These three have their alphabet as it is written.
    Char(Option<String>),
    Word(Option<String>),
    Line(Option<String>),
    /// This very text, such as the colon in a time of day.
    Literal(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntegerType {
    pub name: &'static str,
    /// What its text may be.
    pub span: Span,
    /// What is taken off the text to give the value: 1 for `Usize1`.
    pub offset: i128,
}

impl IntegerType {
    /// For a read whose type is not written. The samples may show that it is no integer.
    pub const UNTYPED: Self = Self::new("i128", i128::MIN + 1, i128::MAX - 1, 0);

    const fn new(name: &'static str, low: i128, high: i128, offset: i128) -> Self {
        Self { name, span: Span { low, high }, offset }
    }

    pub fn named(name: &str) -> Option<Self> {
        macro_rules! types {
            ($($T:ident)*) => {
                [$(Self::new(stringify!($T), $T::MIN as i128, $T::MAX as i128, 0)),*]
            };
        }
        let others = [
            Self::new("u128", 0, i128::MAX, 0),
            Self::new("Usize1", 1, u64::MAX.into(), 1),
            Self::new("Isize1", i64::MIN as i128 + 1, i64::MAX.into(), 1),
        ];
        let plain = types!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
        plain.into_iter().chain(others).find(|known| known.name == name)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Bounds {
    pub low: Option<Expr>,
    pub high: Option<Expr>,
    /// Whether `high` itself is left out, as in `0..n`.
    pub is_exclusive: bool,
    /// Whether the solution states an end that could not be evaluated, and is missing here.
    pub is_unchecked: bool,
}

/// What stands between two tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// Only ever after a [`Kind::Char`], or next to a [`Kind::Literal`].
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
    /// What comes before its first item, and before each later one.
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
    /// Also an assignment.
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
    /// Those about its integers, or about the ends of its edges.
    pub promises: Vec<Promise>,
    /// `as distinct` on any items but plain integers. Each is compared whole with those before it.
    pub has_distinct_items: bool,
    /// Whether it is a list or a grid of integers whose total the format uses, or a row of such a grid.
    pub is_summed: bool,
}

#[derive(Clone)]
pub enum Length {
    Given(Expr),
    /// It comes first in the text.
    Read(FieldId),
}

/// What keeps a loop going.
#[derive(Clone)]
pub enum Head {
    /// Both ends of the bounds are there.
    For(VariableId, Bounds),
    While(Expr),
    MoreInput,
    /// No loop, but a block that can be left early, such as a function's body.
    Once,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Exit {
    pub jump: Jump,
    /// Set for a solution's exit that may be only an early answer, which ends no input.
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
    /// It looks like a terminator, so it is enough that no sample goes on past it.
    Slight,
    /// It is in a loop with no bound, and a sample must end there.
    Some,
    /// A sample must end there, and be too short otherwise.
    Strong,
    /// It leaves a counted loop, and more is read afterwards. The samples must not fit without it.
    Needed,
}

impl Bounds {
    pub fn ends(&self) -> impl Iterator<Item = &Expr> {
        self.low.iter().chain(&self.high)
    }

    /// The condition that a value is within them, if they are known.
    pub fn test(self, value: &Expr) -> Option<Expr> {
        let below = if self.is_exclusive { Binary::Less } else { Binary::AtMost };
        let ends = [(Binary::AtLeast, self.low), (below, self.high)].into_iter();
        let tests = ends.filter_map(|(operator, end)| Some(value.clone().binary(operator, end?)));
        tests.reduce(|low, high| low.binary(Binary::And, high)).filter(|_| !self.is_unchecked)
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
    /// Whether its numbers depend on one another, so that it is made and checked as a whole.
    pub(crate) fn is_promised(&self) -> bool {
        self.is_summed || !self.promises.is_empty()
    }
}

impl Field {
    /// As in `Bytes(n)`.
    pub(crate) fn has_one_length(&self) -> bool {
        self.bounds.low.is_some()
            && self.bounds.low == self.bounds.high
            && !self.bounds.is_exclusive
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Integer(_))
    }

    /// Whether it is a word or a line, whose bounds are on its length.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word(_) | Kind::Line(_))
    }
}

impl Action {
    /// The variables that it gives a value, but not those that the steps within it do.
    pub(crate) fn variables_set(&self) -> Vec<VariableId> {
        match self {
            Self::Read(pattern, _) | Self::Let(pattern, _) => pattern.variables(),
            Self::Sum { total: variable, .. }
            | Self::Change(variable, _)
            | Self::Loop { head: Head::For(variable, _), .. } => vec![*variable],
            _ => Vec::new(),
        }
    }

    /// The expressions in it, but not those in the steps within it.
    pub(crate) fn exprs<'a>(&'a self, tree: &'a SyntaxTree) -> Vec<&'a Expr> {
        let mut exprs = Vec::new();
        match self {
            Self::Read(_, declared) => declared.for_each(&mut |part| match part {
                Declared::Field(field) => exprs.extend(tree[*field].bounds.ends()),
                Declared::List(list) => exprs.extend(list.len.given()),
                Declared::Tuple(..) => {}
            }),
            Self::Let(_, expr)
            | Self::Rule(expr)
            | Self::Unique(expr)
            | Self::If { condition: expr, .. }
            | Self::Loop { head: Head::While(expr), .. } => exprs.push(expr),
            Self::Sum { term, bound, .. } => exprs.extend([term, bound]),
            Self::Change(_, change) => exprs.extend(change.value()),
            Self::Loop { head: Head::For(_, range), .. } => exprs.extend(range.ends()),
            Self::Loop { .. } | Self::Exit(_) => {}
        }
        exprs
    }
}

impl Length {
    pub fn given(&self) -> Option<&Expr> {
        if let Self::Given(len) = self { Some(len) } else { None }
    }
}

impl Pattern {
    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Variable(variable) => vec![*variable],
            Self::Tuple(parts) => parts.iter().flat_map(Self::variables).collect(),
        }
    }
}

impl Declared {
    /// Calls `visit` with it, and then with each of its parts.
    pub fn for_each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Field(_) => {}
            Self::Tuple(parts, _) => parts.iter().for_each(|part| part.for_each(visit)),
            Self::List(list) => list.item.for_each(visit),
        }
    }

    /// The reads of its values, without those of its lists' lengths.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.for_each(&mut |part| fields.extend(part.as_field()));
        fields
    }

    pub fn as_field(&self) -> Option<FieldId> {
        if let Self::Field(field) = self { Some(*field) } else { None }
    }
}

/// Calls `visit` with every step, which it may change, and then with those within it.
pub(crate) fn for_each_step_mut(steps: &mut [Step], visit: &mut impl FnMut(&mut Step)) {
    for step in steps {
        visit(step);
        match &mut step.action {
            Action::If { then, otherwise, .. } => {
                for_each_step_mut(then, visit);
                for_each_step_mut(otherwise, visit);
            }
            Action::Loop { body, .. } => for_each_step_mut(body, visit),
            _ => {}
        }
    }
}

/// Calls `visit` with every step, and then with those within it.
pub fn for_each_step<'a>(steps: &'a [Step], visit: &mut impl FnMut(&'a Step)) {
    for step in steps {
        visit(step);
        match &step.action {
            Action::If { then, otherwise, .. } => {
                for_each_step(then, visit);
                for_each_step(otherwise, visit);
            }
            Action::Loop { body, .. } => for_each_step(body, visit),
            _ => {}
        }
    }
}

/// Whether any of these steps, or of those within them, passes the test.
pub fn any_step(steps: &[Step], test: impl Fn(&Action) -> bool) -> bool {
    let mut is_found = false;
    for_each_step(steps, &mut |step| is_found |= test(&step.action));
    is_found
}

pub fn has_reads(steps: &[Step]) -> bool {
    any_step(steps, |action| matches!(action, Action::Read(..)))
}
