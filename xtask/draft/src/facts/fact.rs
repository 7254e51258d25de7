//! What a sentence can say about the values of an input.

use crate::formula::{Chain, Expr, Relation};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// "S consists of lowercase letters"
    Has(Subject, Property),
    /// "1 ≤ l ≤ r ≤ n"
    Holds(Chain),
    /// "a = -1 or 1 ≤ a ≤ n". All the chains of at least one alternative hold.
    Either(Vec<Vec<Chain>>),
    /// "If t = 1, then x ≤ n", and also "If i ≠ j, then a_i ≠ a_j"
    If(Vec<Chain>, Box<Fact>),
    /// "for all 1 ≤ i < n": which items the other facts of the sentence are about
    Indices(Chain),
    /// "In a query of type 2, x ≤ n"
    InQuery(String, Box<Fact>),
    /// "There is at least one query of type 2"
    HasQuery(String),
    /// "There is an i such that t_i = 2"
    Exists(Chain),
    /// "The graph has no loops"
    Graph(GraphProperty),
}

/// What a sentence is about, such as "the total length of the strings".
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub referent: Referent,
    pub aspect: Aspect,
    /// Whether the sentence is about the total of the values, and not about each.
    pub total: Option<Total>,
}

/// How a sentence refers to some values.
#[derive(Clone, Debug, PartialEq)]
pub enum Referent {
    Named(Vec<Expr>),
    /// "The string" or "these numbers": the values of that kind which were described last.
    Latest(Noun),
    /// "The number of planks": the value that was explained with this noun.
    NumberOf(String),
    /// "All values in the input"
    Everything,
}

/// The sort of values that a noun without a name, such as "the points", stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    Numbers,
    Words,
    /// Points, pairs or edges: the lines of a list, each taken as one tuple.
    Rows,
    /// The coordinates in the lines of a list, which may hold other values too.
    Points,
    /// Rows that are the same if they have the same ends, in either order.
    Edges,
    /// Rows that are the same if they have the same ends in the same order.
    Arcs,
    /// A noun of the story that stands for single values, such as "the prices". It means the last list of one column.
    Described,
    /// A noun of the story that stands for things, such as "the towers". It means the items of the last list.
    Items,
    Any,
}

/// Which quantity of a value a sentence is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Value,
    Length,
    AbsoluteValue,
    /// Each character of a word.
    Letters,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    /// The total over the innermost list or loop that the values are in.
    OfList,
    OfAllTests,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Is(ValueKind),
    Compares(Relation, Expr),
    HasLength(Relation, Expr),
    HasAbsoluteValue(Relation, Expr),
    /// Each option is a character, a word or a number.
    IsOneOf(Vec<String>),
    ConsistsOf(Vec<String>),
    /// The divisor, and the remainder that it leaves.
    HasRemainder(Expr, i128),
    Divides(Expr),
    /// Several words are as long as each other.
    SameLength,
    /// How often a character occurs.
    Counts(String, Relation, Expr),
    HasDecimals(i128),
    /// How each item compares with the next.
    Ordered(Relation),
    Distinct,
    Permutation,
    Prime,
    Balanced,
    NoLeadingZero,
    /// The value is the number of tests in the input.
    CountsTests,
    /// The items are separated by blanks, so characters do not form one word.
    Spaced,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Integer,
    Real,
    Word,
    Character,
}

/// What a statement may promise about a graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphProperty {
    Tree,
    Connected,
    Acyclic,
    NoLoops,
    NoRepeatedEdges,
}

impl Subject {
    /// Whether the subject has a list with dots in it, such as `a_1, …, a_n`.
    pub fn spells_out_a_list(&self) -> bool {
        matches!(&self.referent, Referent::Named(names) if names.contains(&Expr::Dots))
    }

    pub fn of(referent: Referent) -> Self {
        Self { referent, aspect: Aspect::Value, total: None }
    }
}

impl Fact {
    /// The expressions that the fact is about.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Has(Subject { referent: Referent::Named(names), .. }, _) => {
                names.iter().collect()
            }
            Self::Holds(chain) => chain.links.iter().flatten().collect(),
            Self::Either(alternatives) => {
                let chains = alternatives.iter().flatten();
                chains.flat_map(|chain| chain.links.iter().flatten()).collect()
            }
            Self::If(_, fact) | Self::InQuery(_, fact) => fact.exprs(),
            _ => Vec::new(),
        }
    }

    /// Whether the fact says that something equals one constant.
    pub fn fixes_a_value(&self) -> bool {
        let is_constant = |expr: &Expr| expr.variables().is_empty();
        match self {
            Self::Has(Subject { total: None, .. }, Property::IsOneOf(options)) => {
                options.len() == 1
            }
            Self::Has(Subject { total: None, .. }, Property::Compares(Relation::Equal, value)) => {
                is_constant(value)
            }
            Self::Holds(Chain { links, relations }) => {
                relations == &[Relation::Equal] && links[1].iter().all(is_constant)
            }
            _ => false,
        }
    }
}
