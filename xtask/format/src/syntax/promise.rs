//! The promises that can follow `as`: their names, what they fit, and their checks.
//!
//! The checks themselves are in `shared_io::promises`, which `input!` calls too. `constraints/promises.rs` works
//! out what each promise implies for a list's length, and `generate/rules/` makes inputs keep it.

use super::quick_checks::is_plainly_kept;
use super::{Declared, Kind, List, SyntaxTree};
use gridwalk_choices::{SimpleEdges, Span};
use shared_io::promises::{self, Violation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    Sorted,
    Increasing,
    Decreasing,
    Distinct,
    Permutation,
    Parents,
    Tree,
    SimpleGraph,
    ConnectedGraph,
    SimpleConnectedGraph,
    SimpleDigraph,
    Dag,
    ConvexPolygon,
    Prime,
    Balanced,
    Numeral,
}

/// A kind of value that a promise can be about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Integer,
    Word,
    /// Two integers.
    Pair,
    /// A list of integers.
    Integers,
    /// A list of tuples that start with two integers.
    Edges,
    /// Any list.
    Items,
}

/// Each promise with its name and the kinds of value that it can be about. The rows are in the order of the
/// variants.
const PROMISES: [(Promise, &str, &[Subject]); 16] = [
    (Promise::Sorted, "sorted", &[Subject::Pair, Subject::Integers]),
    (Promise::Increasing, "increasing", &[Subject::Pair, Subject::Integers]),
    (Promise::Decreasing, "decreasing", &[Subject::Pair, Subject::Integers]),
    (Promise::Distinct, "distinct", &[Subject::Pair, Subject::Items]),
    (Promise::Permutation, "permutation", &[Subject::Integers]),
    (Promise::Parents, "parents", &[Subject::Integers]),
    (Promise::Tree, "tree", &[Subject::Edges]),
    (Promise::SimpleGraph, "simple_graph", &[Subject::Edges]),
    (Promise::ConnectedGraph, "connected_graph", &[Subject::Edges]),
    (Promise::SimpleConnectedGraph, "simple_connected_graph", &[Subject::Edges]),
    (Promise::SimpleDigraph, "simple_digraph", &[Subject::Edges]),
    (Promise::Dag, "dag", &[Subject::Edges]),
    (Promise::ConvexPolygon, "convex_polygon", &[Subject::Edges]),
    (Promise::Prime, "prime", &[Subject::Integer]),
    (Promise::Balanced, "balanced", &[Subject::Word]),
    (Promise::Numeral, "numeral", &[Subject::Word]),
];

impl Kind {
    /// The kinds of value that a field of this kind counts as, when a promise is made about it.
    pub fn subjects(&self) -> &[Subject] {
        match self {
            Self::Integer(_) => &[Subject::Integer],
            Self::Word(_) => &[Subject::Word],
            _ => &[],
        }
    }
}

impl SyntaxTree {
    pub(crate) fn is_integer(&self, declared: &Declared) -> bool {
        declared.as_field().is_some_and(|field| matches!(self[field].kind, Kind::Integer(_)))
    }

    /// The kinds of value that a tuple with these parts counts as, when a promise is made about it.
    pub fn subjects_of_tuple(&self, parts: &[Declared]) -> &'static [Subject] {
        let is_pair = parts.len() >= 2 && parts[..2].iter().all(|part| self.is_integer(part));
        if is_pair { &[Subject::Pair] } else { &[] }
    }

    /// The kinds of value that a list of these items counts as, when a promise is made about it.
    pub fn subjects_of_list(&self, item: &Declared) -> &'static [Subject] {
        match item {
            Declared::Tuple(parts, _) if !self.subjects_of_tuple(parts).is_empty() => {
                &[Subject::Edges, Subject::Items]
            }
            _ if self.is_integer(item) => &[Subject::Integers, Subject::Items],
            _ => &[Subject::Items],
        }
    }
}

impl Promise {
    pub fn all() -> impl Iterator<Item = Self> {
        PROMISES.iter().map(|(promise, ..)| *promise)
    }

    pub fn name(self) -> &'static str {
        PROMISES[self as usize].1
    }

    pub fn fits(self, subject: Subject) -> bool {
        PROMISES[self as usize].2.contains(&subject)
    }

    /// The kinds of value that this promise can be about, in words for an error message.
    pub fn subjects(self) -> String {
        let words = PROMISES[self as usize].2.iter().map(|subject| match subject {
            Subject::Integer => "an integer",
            Subject::Word => "a word",
            Subject::Pair => "a pair of integers",
            Subject::Integers => "a list of integers",
            Subject::Edges => {
                "a list of edges or points, which are tuples that start with two integers"
            }
            Subject::Items => "a list",
        });
        Vec::from_iter(words).join(", or ")
    }

    /// How many consecutive numbers a list of `len` items must use, if the promise fixes that. A permutation uses
    /// `len` values, and a tree has `len + 1` vertices.
    pub(crate) fn numbered(self, len: u64) -> Option<u64> {
        match self {
            Self::Permutation => Some(len),
            Self::Tree | Self::Parents => Some(len.saturating_add(1)),
            _ => None,
        }
    }

    /// Whether these promises allow no value to come twice.
    pub(crate) fn must_differ(promises: &[Self]) -> bool {
        use Promise::*;
        promises
            .iter()
            .any(|promise| matches!(promise, Increasing | Decreasing | Distinct | Permutation))
    }

    pub(crate) fn is_simple(self) -> bool {
        matches!(self, Self::SimpleGraph | Self::SimpleConnectedGraph)
    }

    pub(crate) fn is_connected(self) -> bool {
        matches!(
            self,
            Self::Tree | Self::Parents | Self::ConnectedGraph | Self::SimpleConnectedGraph
        )
    }

    /// Checks a promise about integers. `numbers` are a list's values, or both ends of each of its edges, as they
    /// are written in the input. `span` holds their bounds.
    pub(crate) fn check(self, numbers: &[i128], span: Span) -> Result<(), Violation> {
        if is_plainly_kept(self, numbers) {
            return Ok(());
        }
        let (values, range) = (numbers.iter().copied(), span.low..=span.high);
        let edges = numbers.chunks_exact(2).map(|ends| (ends[0], ends[1]));
        match self {
            Self::Sorted => promises::sorted(values),
            Self::Increasing => promises::increasing(values),
            Self::Decreasing => promises::decreasing(values),
            Self::Distinct => promises::distinct(values),
            Self::Permutation if numbers.is_empty() => Ok(()),
            Self::Permutation => promises::permutation(values, range),
            Self::Parents => promises::parents(values, range),
            Self::Tree => promises::tree(edges, range),
            Self::SimpleGraph => promises::simple_graph(edges),
            Self::ConnectedGraph => promises::connected_graph(edges, range),
            Self::SimpleConnectedGraph => {
                Self::SimpleGraph.check(numbers, span)?;
                promises::connected_graph(edges, range)
            }
            Self::SimpleDigraph => promises::simple_digraph(edges),
            Self::Dag => promises::dag(edges),
            Self::ConvexPolygon => promises::convex_polygon(edges),
            Self::Prime => numbers.iter().try_for_each(|&number| promises::prime(number)),
            Self::Balanced | Self::Numeral => Ok(()),
        }
    }

    pub(crate) fn check_word(self, word: &str) -> Result<(), Violation> {
        match self {
            Self::Balanced => promises::balanced(word),
            Self::Numeral => promises::numeral(word),
            _ => Ok(()),
        }
    }
}

/// The order that a promise requires between each number and the one before it.
#[derive(Clone, Copy)]
pub struct Order {
    pub is_falling: bool,
    /// The least difference between neighbours: 1 if they must differ, and otherwise 0.
    pub step: i128,
}

impl Order {
    pub fn of(promises: &[Promise]) -> Option<Self> {
        let has = |promise| promises.contains(&promise);
        let is_ordered =
            has(Promise::Sorted) || has(Promise::Increasing) || has(Promise::Decreasing);
        let step = Promise::must_differ(promises).into();
        is_ordered.then_some(Self { is_falling: has(Promise::Decreasing), step })
    }
}

impl List {
    /// Whether no two edges may join the same vertices, in either direction. That also holds for a simple digraph
    /// if it is acyclic or its ends are ordered, since two opposite edges would break either promise.
    pub(crate) fn is_simple(&self) -> bool {
        let has_one_way = self.promises.contains(&Promise::Dag) || self.has_ordered_ends();
        self.promises.iter().any(|&p| p.is_simple() || p == Promise::SimpleDigraph && has_one_way)
    }

    pub(crate) fn has_ordered_ends(&self) -> bool {
        matches!(&self.item, Declared::Tuple(_, promises) if Order::of(promises).is_some())
    }

    /// Whether the list's items are the edges of a graph.
    pub(crate) fn is_graph(&self) -> bool {
        matches!(self.item, Declared::Tuple(..))
            && self.promises.iter().any(|&promise| promise != Promise::ConvexPolygon)
    }

    /// Returns one of the list's promises that `len` items with numbers in `span` cannot keep, if there is one.
    pub(crate) fn impossible_promise(&self, len: u64, span: Span) -> Option<Promise> {
        let values = span.width().saturating_add(1);
        let pairs = SimpleEdges::capacity(values) * if self.is_simple() { 1 } else { 2 };
        self.promises.iter().copied().find(|&promise| match promise {
            Promise::Increasing | Promise::Decreasing | Promise::Distinct => len > values,
            Promise::Dag => len > 0 && values < 2,
            _ if promise.numbered(len).is_some_and(|numbered| numbered.max(1) != values) => true,
            _ if promise.is_connected() && len < values - 1 => true,
            _ => {
                (promise.is_simple() || promise == Promise::SimpleDigraph)
                    && i128::from(len) > pairs
            }
        })
    }
}
