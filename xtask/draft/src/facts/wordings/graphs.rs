//! What is promised of a graph, whether it is called that or a country with roads.

use super::remarks::only_facts;
use crate::facts::fact::Fact::Graph;
use crate::facts::fact::GraphTrait::*;
use crate::facts::grammar::{Table, plain, row};

#[rustfmt::skip]
pub static GRAPH_CLAIM: Table = Table { name: "graph claim", rows: &[
    row("([given|this|input|resulting|described|provided] [undirected|directed] (graph|city|network) [<names>] [given] [in input]|it|<names>) (is|will be) <graph adjective> {[,] [and] <graph adjective>} [graph [with <expr> (vertice|node) and <expr> edge]] [(without|with no) <graph flaw> {[,] [and|or] [without|no] <graph flaw>}]", "the given graph is simple and connected", only_facts),
    row("[[given|this|input] graph [<names>]|it|there|input] (has no|have no|contain no|(is|are|will be) (no|not any)|(does|do|will) not (contain|have) [any]|has neither|contain neither) <graph flaw> {[,] [and|or|nor] [no|any] <graph flaw>} [in [given] (graph|input|edge)]", "there are no loops or multiple edges", only_facts),
    row("[given|these|this|those|described|input] [<expr>|set of] (<word>|<names>|<word> <names>) [<word>] [(of|in) input|with these edge] [indeed] (form|is|are|make|make up|denote|describe|represent|define|specify|specifie|constitute|will form|will be|is represented by) {valid|correct|connected|undirected|rooted|weighted|spanning} tree [[,] rooted at [vertex|node] 1] [(with|on|of) <expr> (vertice|vertexe|node)]", "the given edges form a tree", |p| { only_facts(p); p.put(Graph(Tree)) }),
    row("{<word>|alway} from (any|each|every) {<word>} to (any|each|every) {<word>}", "one can get from any city to any other by roads", |p| p.put(Graph(Connected))),
    row("{<word>|alway} (any|each|every) {<word>} from (any|each|every) {<word>}", "every city is reachable from every other", |p| p.put(Graph(Connected))),
    row("{<word>|alway} ([at least one] [valid] (path|way|route)|travel|move|get|walk) {<word>} between (any|each|every) (two|pair of) {<word>}", "there is a path between any two cities", |p| p.put(Graph(Connected))),
    row("{<word>} (at most|no more than|not more than) one {<word>} (between|connecting|connect) [any|each|every|same] (two|pair of) {<word>}", "there is at most one road between any two cities", |p| p.put(Graph(NoRepeatedEdges))),
    row("[between|for] (any|each|every) [unordered] (two|pair of) {<word>|,} (at most|no more than|not more than) (one|once) {<word>}", "each pair of cities is connected by at most one road", |p| p.put(Graph(NoRepeatedEdges))),
    row("no (two|pair of) <word> {<word>} more than (one|once) {<word>}", "no pair of friends is listed more than once", |p| p.put(Graph(NoRepeatedEdges))),
    row("(no two <word> [<word>] [<word>]|there are no [two] <word> (that|which)) (connect|share|have) same (pair of <word>|two <word>|endpoint)|(each|every|any) (edge|road) (is given|is listed|appear|occur) (at most|only|no more than) once|no (edge|road) (is given|appear|occur) [in input] (twice|more than once) [in input]", "no two roads connect the same pair of cities", |p| p.put(Graph(NoRepeatedEdges))),
    row("(no <word> [can] (connect|goe|lead)|there (is|are) no <word> (connecting|from|(that|which) connect)) [from] <word> (to|with) itself", "no road connects a city to itself", |p| p.put(Graph(NoLoops))),
    plain("[given] (edge|road) form [valid] <graph adjective> {<graph adjective>} graph", "the edges form a directed acyclic graph"),
    plain("[given] graph is guaranteed to be <graph adjective>", "the graph is guaranteed to be connected"),
    row("[given] tree is (valid|correct)", "the given tree is valid", |p| p.put(Graph(Tree))),
    row("each <word> (connect|connecting|join) (two|pair of) (distinct|different) <word>", "each road connects two distinct cities", |p| p.put(Graph(NoLoops))),
    row("for (each|any) (pair|edge) <names> [,] there [is|are] no other (pair|edge) <names> [or <names>] {<word>}", "for each pair $(x, y)$ there are no other pairs $(x, y)$ or $(y, x)$", |p| { only_facts(p); p.put(Graph(NoRepeatedEdges)) }),
    row("there is exactly one [simple] (path|way) between (any|each|every) (two|pair of) <word>", "there is exactly one path between any two cities", |p| p.put(Graph(Tree))),
]};

#[rustfmt::skip]
pub static GRAPH_ADJECTIVE: Table = Table { name: "graph adjective", rows: &[
    row("simple", "simple", |p| p.put_all([Graph(NoLoops), Graph(NoRepeatedEdges)])),
    row("connected", "connected", |p| p.put(Graph(Connected))),
    row("acyclic|dag", "acyclic", |p| p.put(Graph(Acyclic))),
    plain("undirected|directed|weighted|unweighted|non directed|edge weighted", "undirected"),
]};

#[rustfmt::skip]
pub static GRAPH_FLAW: Table = Table { name: "graph flaw", rows: &[
    row("([self] loop|selfloop|self edge) ['(' {<term>|,} ')']", "self-loops", |p| p.put(Graph(NoLoops))),
    row("(multiple|multi|parallel|duplicate|duplicated|repeated|double) (edge|road|arc) [between (same|any) pair of <word>] ['(' {<term>|,} ')']|multiedge", "multi-edges", |p| p.put(Graph(NoRepeatedEdges))),
    row("[directed] cycle", "cycles", |p| p.put(Graph(Acyclic))),
]};
