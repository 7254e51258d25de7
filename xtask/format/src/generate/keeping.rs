//! Keeping promises while an input is written.
//!
//! A list is first *planned* whole, in a way that keeps its promise. Each item is then *mended* as it
//! is drawn, which changes nothing unless it comes from an edited choice sequence.

use super::writer::{Part, Writer};
use crate::*;
use gridwalk_choices::{
    Components, Pattern, Random, SimpleEdges, Span, Style, Taken, TreeShape, ranks,
};

const EDGE_TRIES: u32 = 100;

/// What a promised list has had so far.
pub struct Keeper {
    pub span: Span,
    /// The values, or the edges' ends, for as many items as were planned.
    pub planned: std::vec::IntoIter<i128>,
    /// How many items are still to come.
    left: u64,
    /// How far each value must be above the one before, and the least that the next may be.
    order: Option<(i128, i128)>,
    /// The values that must differ, or the numbers of a simple digraph's edges.
    taken: Option<Taken>,
    simple: Option<SimpleEdges>,
    components: Option<Components>,
    dag: Option<Dag>,
    promises: Vec<Promise>,
    /// The values, or the edges' ends.
    numbers: Vec<i128>,
}

enum Dag {
    /// Every edge leads forward in an order of the vertices: that of their numbers, or one from a seed.
    Planned(Option<u64>),
    /// A choice sequence does not hold the order.
    Replayed,
}

impl Keeper {
    /// Each promise must be possible.
    pub fn new(list: &List, len: u64, span: Span) -> Self {
        let (has, nodes) =
            (|promise| list.promises.contains(&promise), span.width().saturating_add(1));
        let must_differ = has(Promise::Distinct) || has(Promise::Permutation);
        let is_ordered = has(Promise::Sorted) || has(Promise::Increasing);
        let taken = match has(Promise::SimpleDigraph) && !list.is_simple() {
            true => Span::new(0, 2 * SimpleEdges::capacity(nodes) - 1),
            false => (must_differ && !is_ordered).then_some(span),
        };
        Self {
            span,
            planned: Vec::new().into_iter(),
            left: len,
            order: is_ordered
                .then_some(((must_differ || has(Promise::Increasing)).into(), span.low)),
            taken: taken.map(Taken::none_of),
            simple: list.is_simple().then(|| SimpleEdges::new(nodes)),
            components: list
                .promises
                .iter()
                .any(|p| p.is_connected())
                .then(|| Components::new(nodes)),
            dag: has(Promise::Dag).then_some(Dag::Replayed),
            promises: list.promises.clone(),
            numbers: Vec::new(),
        }
    }

    pub fn mend_value(&mut self, mut value: i128) -> i128 {
        self.left -= 1;
        if let Some((step, least)) = &mut self.order {
            value = value.max(*least).min(self.span.high - *step * i128::from(self.left));
            *least = value.saturating_add(*step);
        }
        // A list of values has components only if they are parents.
        if let Some(components) = &mut self.components {
            let edge =
                components.bridge([self.span.width() - self.left, (value - self.span.low) as u64]);
            components.add(edge);
            value = self.span.at(edge[1]);
        }
        value = self.taken.as_mut().map_or(value, |taken| taken.take_from(value));
        self.numbers.push(value);
        value
    }

    /// `promises` and `spans` are those of the two ends themselves. Where those leave few edges, as in a
    /// bipartite graph, it may take several tries to find one, or none may be found.
    pub fn mend_edge(
        &mut self,
        promises: &[Promise],
        spans: [Span; 2],
        mut ends: [i128; 2],
    ) -> Option<[i128; 2]> {
        let (low, mut random) = (self.span.low, Random::new(self.left));
        for _ in 0..EDGE_TRIES {
            ends = mend_pair(promises, spans, ends)?;
            if self.dag.is_some() || self.taken.is_some() {
                ends = mend_pair(&[Promise::Distinct], spans, ends)?;
            }
            let edge = self.mend_offsets(ends.map(|end| end.abs_diff(low).min(1 << 61) as u64))?;
            let [from, to] = edge.map(|end| low + i128::from(end));
            let fits = |ends: &[i128; 2]| {
                spans[0].contains(ends[0])
                    && spans[1].contains(ends[1])
                    && mend_pair(promises, spans, *ends) == Some(*ends)
                    && self.leads_forward(*ends)
            };
            // Only a simple digraph's edge may not be turned round.
            let ways = if self.taken.is_some() { 1 } else { 2 };
            if let Some(found) = [[from, to], [to, from]].into_iter().take(ways).find(fits) {
                self.components.iter_mut().for_each(|components| components.add(edge));
                self.numbers.extend(found);
                self.left -= 1;
                return Some(found);
            }
            ends = spans.map(|span| span.at(random.up_to(span.width())));
        }
        None
    }

    /// Makes an edge join two components if it must, and be new if it must. Vertices count from 0.
    fn mend_offsets(&mut self, mut edge: [u64; 2]) -> Option<[u64; 2]> {
        if let Some(components) =
            self.components.as_mut().filter(|c| c.missing_edges() == self.left)
        {
            edge = components.bridge(edge);
        }
        if let Some(taken) = &mut self.taken {
            // The edges from one vertex are numbered in a row, without the loop.
            let ([from, to], others) =
                (edge.map(i128::from), i128::from(self.span.width().min((1 << 62) - 1)));
            let number = taken.try_take_from(from * others + to - i128::from(to > from))?;
            let (from, to) = (number / others, number % others);
            edge = [from, to + i128::from(to >= from)].map(|end| end as u64);
        }
        self.simple.as_mut().map_or(Some(edge), |simple| simple.add(edge))
    }

    fn leads_forward(&self, [from, to]: [i128; 2]) -> bool {
        let rank = |seed, vertex: i128| (Random::for_part(seed, vertex as u64).any(), vertex);
        match self.dag {
            Some(Dag::Planned(Some(seed))) => rank(seed, from) < rank(seed, to),
            Some(Dag::Planned(None)) => from < to,
            _ => true,
        }
    }

    /// Why the whole list breaks a promise after all. Mending for one promise can undo another, and the
    /// cycles of a replayed graph are not mended at all.
    pub fn violation(&self) -> Option<String> {
        let is_sure = self.promises.len() == 1 && !matches!(self.dag, Some(Dag::Replayed));
        let mut doubtful = self.promises.iter().filter(|_| !is_sure);
        doubtful.find_map(|promise| Some(promise.check(&self.numbers, self.span).err()?.message))
    }
}

/// The nearest pair within `spans` that keeps the promises, if there is one.
pub fn mend_pair(
    promises: &[Promise],
    spans: [Span; 2],
    [mut a, mut b]: [i128; 2],
) -> Option<[i128; 2]> {
    let must_differ = promises.iter().any(|&p| p == Promise::Distinct || p == Promise::Increasing);
    if promises.iter().any(|&p| p == Promise::Sorted || p == Promise::Increasing) {
        let step = i128::from(must_differ);
        (a, b) = (a.min(b), a.max(b));
        a = Span::new(spans[0].low, spans[0].high.min(spans[1].high.checked_sub(step)?))?
            .nearest(a);
        b = spans[1].nearest(b.max(a + step));
    } else if must_differ && a == b {
        let (up, down) = (a.saturating_add(1), a.saturating_sub(1));
        let mut others = [[a, up], [a, down], [up, b], [down, b]].into_iter();
        return others.find(|&[a, b]| a != b && spans[0].contains(a) && spans[1].contains(b));
    }
    Some([a, b])
}

impl Writer<'_> {
    /// The list's own sequence must be the innermost.
    pub(super) fn plan_promised(
        &mut self,
        list: &List,
        field: FieldId,
        len: u64,
        keeper: &mut Keeper,
    ) {
        let is_connected = list.promises.iter().any(|promise| promise.is_connected());
        let planned = match &list.item {
            _ if list.promises.contains(&Promise::Parents) => self.plan_parents(list, keeper.span),
            Declared::Tuple(..) => self.plan_edges(list.id, is_connected, len, keeper.span),
            _ => self.plan_values(&list.promises, field, len, keeper.span),
        };
        keeper.planned = planned.into_iter();
        if let Some(dag) = &mut keeper.dag {
            let is_mixed = match self.draw.style {
                Style::Largest(shape) => shape.tree == TreeShape::Random,
                _ => self.draw.random.one_in(2),
            };
            *dag = Dag::Planned(
                (is_mixed && !list.has_ordered_ends()).then(|| self.draw.random.any()),
            );
        }
    }

    fn plan_values(
        &mut self,
        promises: &[Promise],
        field: FieldId,
        len: u64,
        span: Span,
    ) -> Vec<i128> {
        let has = |promise| promises.contains(&promise);
        let pattern = self.innermost().of_column(field.0 as u64).pattern;
        let is_ordered = has(Promise::Sorted) || has(Promise::Increasing);
        let is_level = matches!(pattern, Pattern::Greatest | Pattern::Least | Pattern::Equal);
        // Values that never fall become different when each has its index added.
        let is_stepped =
            has(Promise::Increasing) || has(Promise::Distinct) && (is_ordered || is_level);
        let drawn = match has(Promise::Permutation) {
            true => Span { low: 0, high: u32::MAX.into() },
            false => Span {
                high: span.high - i128::from(is_stepped) * i128::from(len.max(1) - 1),
                ..span
            },
        };
        let mut plan = |index| {
            self.innermost().index = index;
            match has(Promise::Permutation) && pattern == Pattern::Uniform {
                true => self.draw.uniform(drawn),
                false => self.plan_value(field, drawn),
            }
        };
        let mut values: Vec<i128> = (0..len).map(&mut plan).collect();
        if has(Promise::Permutation) {
            return ranks(&values).into_iter().map(|rank| span.low + rank as i128).collect();
        }
        if is_ordered {
            values.sort_unstable();
        }
        values
            .iter_mut()
            .zip(0..)
            .for_each(|(value, index)| *value += i128::from(is_stepped) * index);
        values
    }

    /// The edges of a tree from each parent, on vertices from 0, and whether to mix its numbers up.
    fn plan_tree(&mut self, list: RepeatId, nodes: u64) -> (Vec<[u64; 2]>, bool) {
        let (shaped, random) = (self.draw.tree(Part::List(list).key()), &mut self.draw.random);
        let (tree, is_mixed) = match shaped {
            Some(tree) => (tree, tree == TreeShape::Random),
            _ if random.one_in(2) => (TreeShape::Random, !random.one_in(4)),
            _ => (*random.pick(&TreeShape::ALL), random.one_in(2)),
        };
        let edge = |child| {
            [
                tree.parent(child, nodes)
                    .map_or_else(|| random.up_to(child - 2), |parent| parent - 1),
                child - 1,
            ]
        };
        ((2..=nodes).map(edge).collect(), is_mixed)
    }

    fn plan_parents(&mut self, list: &List, span: Span) -> Vec<i128> {
        let (edges, is_mixed) = self.plan_tree(list.id, span.width() + 1);
        let (mut names, mut parents) = (Vec::from_iter(0..=edges.len()), vec![0; edges.len()]);
        let is_sorted = list.promises.contains(&Promise::Sorted);
        if is_mixed && !is_sorted {
            self.draw.random.shuffle(&mut names[1..]);
        }
        for [parent, child] in edges {
            parents[names[child as usize] - 1] = span.at(names[parent as usize] as u64);
        }
        if is_sorted {
            // Each parent is below its child, and sorting keeps that so.
            parents.sort_unstable();
        }
        parents
    }

    /// A graph starts with a tree, unless it has a shape of its own. Its other edges are left to chance.
    fn plan_edges(
        &mut self,
        list: RepeatId,
        is_connected: bool,
        len: u64,
        span: Span,
    ) -> Vec<i128> {
        if let Pattern::Graph(graph) = self.innermost().pattern {
            let edges =
                (0..len).map_while(|index| graph.edge(index, len, span.width().saturating_add(1)));
            return edges.flat_map(|edge| edge.ends).map(|end| span.at(end)).collect();
        }
        if !is_connected && self.draw.style == Style::Random && self.draw.random.one_in(2) {
            return Vec::new();
        }
        let nodes = span.width().min(len) + 1;
        let ((mut edges, is_mixed), random) = (self.plan_tree(list, nodes), &mut self.draw.random);
        let mut names: Vec<i128> = (0..nodes).map(|node| span.low + i128::from(node)).collect();
        if is_mixed {
            random.shuffle(&mut names);
            random.shuffle(&mut edges);
            edges.iter_mut().for_each(|ends| random.shuffle(ends));
        }
        edges.into_iter().flatten().map(|node| names[node as usize]).collect()
    }
}
