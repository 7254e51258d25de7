//! What is promised of a graph, whether it is called that or a country with roads.

use super::remarks::{no_meaning, only_facts};
use crate::facts::fact::Fact::Graph;
use crate::facts::fact::GraphProperty::*;
use crate::facts::fact::{Fact, Noun, Property, Referent, Subject};
use crate::facts::grammar::{Parts, Table, plain, row};

#[rustfmt::skip]
pub static GRAPH_CLAIM: Table = Table { name: "graph claim", rows: &[
    row("([given|this|input|resulting|described|provided|presented] [undirected|directed] (graph|city|[road] network|<word> system) [<names>] [given] [in input|in each <test>]|it|<names>) (is|will be) <graph adjective> {[,] [and] <graph adjective>} [graph [with <expr> (vertice|node) and <expr> edge]] [(without|with no) <excluded edges> {[,] [and|or] [without|no] <excluded edges>}]", "the given graph is simple and connected", only_facts),
    row("[[given|this|input|presented|described|initial] graph [<names>]|it|there|input] (has no|have no|contain no|(is|are|will be) (no|not any)|(does|do|will) not (contain|have) [any]|has neither|contain neither) <excluded edges> {[,] [and|or|nor] [no|any] <excluded edges>} [in [given] (graph|input|edge)]", "there are no loops or multiple edges", only_facts),
    row("[given|these|this|those|described|input] [<expr> <word> and] [<expr>|set of] (<word>|<names>|<word> <names>) [<word>] [(of|in) input|with these edge|of <word> [<word>]|for each <test>] [indeed] (form|is [indeed]|are [given]|make|make up|denote|describe|represent|define|specify|specifie|constitute|will form|will be|is represented by) {valid|correct|connected|undirected|directed|rooted|weighted|spanning} tree [structure] [[,] (rooted (at|in)|with root (in|at|of)|and root is) [<word>] 1] [(with|on|of) <expr> (vertice|vertexe|node)]", "the given edges form a tree", |p| { only_facts(p); p.put(Graph(Tree)) }),
    row("{<word>|alway} from (any|each|every) {<word>|,} (to|reach) (any|each|every) {<word>|,|only}", "one can get from any city to any other by roads", |p| p.put(Graph(Connected))),
    row("{<word>|alway} (any|each|every) {<word>} from (any|each|every) {<word>}", "every city is reachable from every other", |p| p.put(Graph(Connected))),
    row("{<word>|alway} ([at least one] [valid] (path|way|route)|travel|move|get|walk) {<word>} between (any|each|every) (two|pair of) {<word>}", "there is a path between any two cities", |p| p.put(Graph(Connected))),
    row("{<word>} (at most|no more than|not more than) one {<word>} (between|connecting|connect) [any|each|every|same] (two|pair of) {<word>}", "there is at most one road between any two cities", |p| p.put(Graph(NoRepeatedEdges))),
    row("[between|for] (any|each|every) [unordered] (two|pair of) {<word>|,} (at most|no more than|not more than) (one|once|1) {<word>}", "each pair of cities is connected by at most one road", |p| p.put(Graph(NoRepeatedEdges))),
    row("[there is] no (two|pair of) <word> {<word>|,} (more than (one|once)|two or more) {<word>}", "no pair of friends is listed more than once", |p| p.put(Graph(NoRepeatedEdges))),
    row("(no two <word> [<word>] [<word>]|[in <word>] there are no [two|multiple] <word> [<word>] [that|which]) (connect|connecting|share|have) same (pair of <word>|two <word>|endpoint)", "no two roads connect the same pair of cities", |p| p.put(Graph(NoRepeatedEdges))),
    row("(each|every|any) (edge|road) (is given|is listed|appear|occur) (at most|only|no more than) once", "each edge is listed at most once", |p| p.put(Graph(NoRepeatedEdges))),
    row("no (edge|road|bridge|friendship) (is given|is listed|appear|occur) [in input] (twice|more than once) [in input]", "no road appears twice", |p| p.put(Graph(NoRepeatedEdges))),
    row("(no <word> [can] (connect|goe|lead)|there (is|are) no <word> (connecting|from|(that|which) connect)) [from] <word> (to|with) itself", "no road connects a city to itself", |p| p.put(Graph(NoLoops))),
    row("no <word> is connected (to|with) itself {<word>}", "no city is connected to itself", |p| p.put(Graph(NoLoops))),
    row("no <word> is <word> (with|of) (itself|himself|themselves)", "no person is a friend of himself", |p| p.put(Graph(NoLoops))),
    plain("([given|these] (edge|road|network {<word>}) form|each <test> contain) [valid] <graph adjective> {[,] <graph adjective>} graph [without <excluded edges> {[,] [and|or] <excluded edges>}]", "the edges form a directed acyclic graph"),
    plain("[given] graph is guaranteed to be <graph adjective>", "the graph is guaranteed to be connected"),
    row("[given] tree is (valid|correct)", "the given tree is valid", |p| p.put(Graph(Tree))),
    row("each <word> (connect|connecting|join) [two|pair of] (distinct|different) <word>", "each road connects two distinct cities", |p| p.put(Graph(NoLoops))),
    row("for (each|any) (pair|edge) <names> [,] there [is|are] no other (pair|edge) <names> [or <names>] {<word>}", "for each pair $(x, y)$ there are no other pairs $(x, y)$ or $(y, x)$", |p| { only_facts(p); p.put(Graph(NoRepeatedEdges)) }),
    row("there is exactly one [simple] (path|way) between (any|each|every) (two|pair of) <word>", "there is exactly one path between any two cities", |p| p.put(Graph(Tree))),
    row("(every|any) (two|pair of) <word> {<word>} (is|are) connected {<word>} (path|sequence of <word>) {<word>}|all <word> are connected (via|by) <word>", "every two planets are connected by a path of tunnels", |p| p.put(Graph(Connected))),
    row("{<word>} (each|any|every) pair of <word> (is|will be) connected by exactly one [simple] path", "each pair of gangs is connected by exactly one simple path", |p| p.put(Graph(Tree))),
    row("[given] graph is <graph adjective> '(' {<term>|,} ')' and <graph adjective>", "the graph is simple (without loops) and connected", only_facts),
    row("[for each pair of [different] <word> <names> [,]] there (is|can be) (at most|no more than) one [directed] <word> from <names> to <names>", "there is at most one road from $u$ to $v$", distinct_arcs),
    row("[between (any|each) (two|pair of) <word> [,]] there is (at most|no more than|not more than) one <word> [between <word>] (in|for) each direction", "there is at most one road in each direction", distinct_arcs),
    row("between each ordered pair of <word> there is at most one <word>", "between each ordered pair of cities there is at most one road", distinct_arcs),
    row("{<word>} from one <word> to {<word>} any other {<word>|or more}", "it is possible from one junction to go to any other by roads", |p| p.put(Graph(Connected))),
]};

#[rustfmt::skip]
pub static GRAPH_ADJECTIVE: Table = Table { name: "graph adjective", rows: &[
    row("simple", "simple", |p| p.put_all([Graph(NoLoops), Graph(NoRepeatedEdges)])),
    row("connected", "connected", |p| p.put(Graph(Connected))),
    row("acyclic|dag", "acyclic", |p| p.put(Graph(Acyclic))),
    plain("undirected|directed|weighted|unweighted|non directed|edge weighted", "undirected"),
]};

/// What a graph may be promised not to have: loops, repeated edges or cycles.
#[rustfmt::skip]
pub static EXCLUDED_EDGES: Table = Table { name: "excluded edges", rows: &[
    row("([self] loop|selfloop|self edge) ['(' {<term>|,} ')']", "self-loops", |p| p.put(Graph(NoLoops))),
    row("(multiple|multi|parallel|duplicate|duplicated|repeated|double) (edge|road|arc|route) [between (same|any) [pair of] <word>] ['(' {<term>|,} ')']|multiedge", "multi-edges", |p| p.put(Graph(NoRepeatedEdges))),
    row("[directed] cycle", "cycles", |p| p.put(Graph(Acyclic))),
]};

fn distinct_arcs(parts: &mut Parts) -> Option<()> {
    no_meaning(parts);
    parts.put(Fact::Has(Subject::of(Referent::Latest(Noun::Arcs)), Property::Distinct))
}
