//! What is promised of a graph, whether it is called that or a country with roads.

use super::remarks::only_facts;
use crate::facts::fact::Fact::Graph;
use crate::facts::fact::GraphTrait::*;
use crate::facts::grammar::{Table, plain, row};

#[rustfmt::skip]
pub static GRAPH_CLAIM: Table = Table { name: "graph claim", rows: &[
    row("([given|this|input|resulting|described] [undirected|directed] graph [<names>] [given] [in input]|it|<names>) (is|will be) <graph adjective> {[,] [and] <graph adjective>} [graph [with <expr> (vertice|node) and <expr> edge]] [(without|with no) <graph flaw> {[,] [and|or] [without|no] <graph flaw>}]", "the given graph is simple and connected", only_facts),
    row("[[given|this|input] graph [<names>]|it|there] (has no|have no|contain no|(is|are|will be) (no|not any)|(does|do|will) not (contain|have) [any]|has neither|contain neither) <graph flaw> {[,] [and|or|nor] [no|any] <graph flaw>} [in [given] (graph|input)]", "there are no loops or multiple edges", only_facts),
    row("[given|these|this|those|described|input] [<expr>] (<word>|<names>|<word> <names>) [<word>] [(of|in) input] (form|is|make|make up|describe|represent|define|constitute|will form|will be) {valid|correct|connected|undirected|rooted|weighted} tree [(with|on|of) <expr> (vertice|node)]", "the given edges form a tree", |p| { only_facts(p); p.put(Graph(Tree)) }),
    row("(it is [always] possible to|(you|one) can|there (is|exist) [always] [at least one] [valid] (path|way|route) [to]) [get|reach|travel|go|move|walk|drive] (from (any|each|every) [<word>] to (any|each|every) [other]|between (any|each|every) (two|pair of)|(any|each|every) [other] <word> from (any|each|every) [other]) {<text>}", "one can get from any city to any other by roads", |p| p.put(Graph(Connected))),
    row("(any|each|every) <word> (is reachable|can be reached) from (any|each|every) [other] {<text>}", "every city is reachable from every other", |p| p.put(Graph(Connected))),
    row("[there (is|are|exist|can be|will be)] (at most|no more than|not more than) one <word> [exist] (between|connecting|connect) (any|each|every|same) (two|pair of) [<word>] [<word>]", "there is at most one road between any two cities", |p| p.put(Graph(NoRepeatedEdges))),
    row("(between|for) (any|each|every) (two|pair of) <word> [,] there (is|exist|can be) (at most|no more than) one <word> [(between|connecting) them]", "between each pair of cities there is at most one road", |p| p.put(Graph(NoRepeatedEdges))),
    row("(any|each|every) (two|pair of) <word> (is|are|can be) [directly] connected (by|with) (at most|no more than) one <word>|no (two|pair of) <word> (is|are|will be) connected (by|with) more than one <word>", "each pair of cities is connected by at most one road", |p| p.put(Graph(NoRepeatedEdges))),
    row("no two <word> connect same (pair of|two) <word>|(each|every|any) (edge|road) (is given|is listed|appear|occur) (at most|only|no more than) once", "no two roads connect the same pair of cities", |p| p.put(Graph(NoRepeatedEdges))),
    row("(no <word> [can] (connect|goe|lead)|there (is|are) no <word> (connecting|from|(that|which) connect)) [from] <word> (to|with) itself", "no road connects a city to itself", |p| p.put(Graph(NoLoops))),
    plain("[given] (edge|road) form [valid] <graph adjective> {<graph adjective>} graph", "the edges form a directed acyclic graph"),
    plain("[given] graph is guaranteed to be <graph adjective>", "the graph is guaranteed to be connected"),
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
    row("[self] loop|selfloop|self edge", "self-loops", |p| p.put(Graph(NoLoops))),
    row("(multiple|multi|parallel|duplicate|duplicated|repeated|double) (edge|road|arc) [between same pair of <word>]|multiedge", "multi-edges", |p| p.put(Graph(NoRepeatedEdges))),
    row("[directed] cycle", "cycles", |p| p.put(Graph(Acyclic))),
]};
