//! Words that hint at a promise, wherever they stand.
//!
//! Rules cannot parse a story, and yet a promise may stand only there. So each sentence with such a word is noted as a
//! hint. Once the format is known, `format/hints.rs` checks whether the promise could apply to any of its values.

use crate::formula::{Token, stem};
use crate::page::Section;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Tree,
    Connected,
    Loops,
    RepeatedEdges,
    Cycles,
    /// A kind of graph that no format can promise.
    SpecialGraph,
    Permutation,
    Distinct,
    Order,
    Balanced,
    Prime,
    /// How points or segments lie towards each other.
    Geometry,
    /// How often a character occurs in a grid.
    Occurrences,
    Directed,
    Undirected,
}

const PHRASES: [(Topic, &[&str]); 15] = [
    (Topic::Tree, &["tree", "rooted", "hierarchy", "木"]),
    (
        Topic::Connected,
        &[
            "connected graph",
            "is connected",
            "connected undirected",
            "connected weighted",
            "from any",
            "from every",
            "from each",
            "between any",
            "between every",
            "between each",
            "reachable",
            "連 結",
        ],
    ),
    (
        Topic::Loops,
        &[
            "loop",
            "itself",
            "simple graph",
            "two different",
            "two distinct",
            "pair of different",
            "pair of distinct",
            "単 純",
            "自 己",
        ],
    ),
    (
        Topic::RepeatedEdges,
        &[
            "multiple edge",
            "multi edge",
            "parallel edge",
            "simple graph",
            "at most one",
            "more than one",
            "same pair",
            "no two",
            "単 純",
            "多 重",
        ],
    ),
    (Topic::Cycles, &["acyclic", "no cycle", "without cycle", "dag", "forest", "森"]),
    (
        Topic::SpecialGraph,
        &["bipartite", "cactus", "planar", "tournament", "strongly", "binary tree"],
    ),
    (Topic::Permutation, &["permutation", "順 列"]),
    (
        Topic::Distinct,
        &[
            "are distinct",
            "are different",
            "all distinct",
            "all different",
            "pairwise distinct",
            "pairwise different",
            "are unique",
            "is unique",
            "unique number",
            "no two",
            "exactly once",
            "_ distinct",
            "distinct integer",
            "distinct number",
            "distinct point",
            "distinct position",
            "different position",
            "different point",
            "相 異",
        ],
    ),
    (
        Topic::Order,
        &[
            "sorted",
            "increasing",
            "decreasing",
            "ascending",
            "descending",
            "nondecreasing",
            "chronological",
        ],
    ),
    (Topic::Balanced, &["regular", "balanced", "correct bracket"]),
    (Topic::Prime, &["prime number", "is prime", "are prime"]),
    (
        Topic::Geometry,
        &[
            "convex",
            "polygon",
            "clockwise order",
            "counterclockwise order",
            "collinear",
            "no three",
            "not intersect",
            "not overlap",
            "non intersecting",
            "non overlapping",
            "disjoint",
            "degenerate",
        ],
    ),
    (Topic::Occurrences, &["exactly one", "only one"]),
    (
        Topic::Directed,
        &["directed", "one way", "oriented", "unidirectional", "one directional", "有 向"],
    ),
    (
        Topic::Undirected,
        &["undirected", "non directed", "bidirectional", "two way", "both direction", "無 向"],
    ),
];

/// "At most one road between any two cities" says nothing of connectedness, unless it also speaks of routes.
const LIMITS_ON_EDGES: &[&str] = &["at most one", "more than one", "multiple edge"];
const WORDS_OF_ROUTES: &[&str] = &[
    "path",
    "way",
    "route",
    "reach",
    "reachable",
    "get",
    "travel",
    "is connected",
    "connected graph",
];

/// "At most one" is about repeated edges only if its sentence also has one of these words.
const WORDS_OF_EDGES: &[&str] = &[
    "edge",
    "graph",
    "road",
    "between",
    "pair",
    "two",
    "connect",
    "connected",
    "connecting",
    "単 純",
    "多 重",
];

/// A sentence of the story with one of these words describes an action, as in "you can sort it in increasing order". An order or a
/// count in it is not about the input.
const WORDS_OF_ACTION: &[&str] =
    &["can", "should", "must", "choose", "perform", "move", "moving", "sort", "subsequence"];

pub fn topics_of(tokens: &[Token], section: Section) -> Vec<Topic> {
    let mut words = String::from(" ");
    for token in tokens {
        words += token.word().unwrap_or("_");
        words += " ";
    }
    let is_there = |phrase: &&str| {
        let stems = Vec::from_iter(phrase.split(' ').map(stem));
        words.contains(&format!(" {} ", stems.join(" ")))
    };
    let has_any = |phrases: &[&str]| phrases.iter().any(is_there);
    let has_another_meaning = |topic: Topic| match topic {
        Topic::Connected => has_any(LIMITS_ON_EDGES) && !has_any(WORDS_OF_ROUTES),
        Topic::RepeatedEdges => !has_any(WORDS_OF_EDGES),
        Topic::Order | Topic::Occurrences => section == Section::Story && has_any(WORDS_OF_ACTION),
        _ => false,
    };
    let found =
        PHRASES.iter().filter(|(topic, phrases)| has_any(phrases) && !has_another_meaning(*topic));
    found.map(|(topic, _)| *topic).collect()
}
