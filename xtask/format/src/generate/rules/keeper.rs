//! Keeping a list's promises, and its total.
//!
//! The whole list is first *planned*, in a way that mostly keeps its promises. Each item is then *mended* as it is
//! drawn, which means that it is moved to a nearby value that keeps them. Mending seldom changes a planned item,
//! but often changes one from an edited choice sequence.

use super::primes::{prime_within_total, take_prime};
use crate::syntax::*;
use gridwalk_choices::{Components, Random, SimpleEdges, Span, Taken};

const EDGE_TRIES: u32 = 100;

/// Tracks the items of a list that has promises or a total, and mends each new item.
pub struct Keeper {
    /// The range of each value, or of each end of an edge.
    pub span: Span,
    /// How many items are still to come.
    left: u64,
    order: Option<Order>,
    /// What the values that are still to come may add up to.
    totals: Option<Span>,
    /// The values so far, if they must differ. For a simple digraph, it holds a number for each edge so far.
    taken: Option<Taken>,
    simple: Option<SimpleEdges>,
    components: Option<Components>,
    dag: Option<Dag>,
    has_falling_ends: bool,
    /// Whether each value must be a prime.
    is_of_primes: bool,
    promises: Vec<Promise>,
    /// The values, or the edges' ends. The first `kept` of them are final, and the rest are only planned.
    numbers: Vec<i128>,
    kept: usize,
    /// Whether the planned values are distinct, and every value so far is the planned one. `taken` is not needed
    /// until that changes.
    follows_distinct_plan: bool,
}

enum Dag {
    /// Every edge leads forward in an order of the vertices: that of their numbers, or one from a seed.
    Planned(Option<u64>),
    /// The graph comes from a choice sequence, which does not record an order of the vertices. Its cycles are found
    /// only at the end.
    Replayed,
}

impl Keeper {
    /// The caller must have checked that `len` items within `span` can keep each promise.
    pub fn new(
        list: &List,
        len: u64,
        span: Span,
        totals: Option<Span>,
        is_of_primes: bool,
    ) -> Self {
        let has = |promise| list.promises.contains(&promise);
        let nodes = span.width().saturating_add(1);
        let has_falling_ends = match &list.item {
            Declared::Tuple(_, own) => Order::of(own).is_some_and(|order| order.is_falling),
            _ => false,
        };
        let order = Order::of(&list.promises);
        let taken = match has(Promise::SimpleDigraph) && !list.is_simple() {
            true => Span::new(0, 2 * SimpleEdges::capacity(nodes) - 1),
            false if !Promise::must_differ(&list.promises) || order.is_some() => None,
            false if is_of_primes => prime_candidates(span),
            false => Some(span),
        };
        Self {
            span,
            left: len,
            order,
            totals,
            taken: taken.map(Taken::none_of),
            simple: list.is_simple().then(|| SimpleEdges::new(nodes)),
            components: list
                .promises
                .iter()
                .any(|p| p.is_connected())
                .then(|| Components::new(nodes)),
            dag: has(Promise::Dag).then_some(Dag::Replayed),
            has_falling_ends,
            is_of_primes,
            promises: list.promises.clone(),
            numbers: Vec::new(),
            kept: 0,
            follows_distinct_plan: false,
        }
    }

    /// Sets the planned numbers. For an acyclic graph, `vertex_order` is a seed for the order of the vertices that
    /// its edges follow. With no seed, the edges follow the order of the vertices' numbers.
    pub fn follow(&mut self, planned: Vec<i128>, is_distinct: bool, vertex_order: Option<u64>) {
        self.numbers = planned;
        self.follows_distinct_plan = is_distinct;
        if let Some(dag) = &mut self.dag {
            *dag = Dag::Planned(vertex_order);
        }
    }

    /// The planned number for the next item. `part` is 1 for the second end of an edge, and otherwise 0.
    #[inline]
    pub fn planned(&self, part: usize) -> Option<i128> {
        self.numbers.get(self.kept + part).copied()
    }

    #[inline]
    fn keep(&mut self, number: i128) {
        match self.numbers.get_mut(self.kept) {
            Some(planned) => *planned = number,
            None => self.numbers.push(number),
        }
        self.kept += 1;
    }

    /// Moves a repeated value on to the next free one, if the values must differ.
    fn without_repeat(&mut self, value: i128) -> i128 {
        let is_as_planned = self.planned(0) == Some(value);
        let Some(taken) = &mut self.taken else { return value };
        if self.follows_distinct_plan {
            if is_as_planned {
                return value;
            }
            self.follows_distinct_plan = false;
            for &earlier in &self.numbers[..self.kept] {
                taken.try_take_from(earlier);
            }
        }
        if self.is_of_primes {
            take_prime(taken, value).unwrap_or(value)
        } else {
            taken.take_from(value)
        }
    }

    /// Moves a value on to the next prime in the direction of the list's order, if there is one.
    fn next_prime(&self, value: i128, order: Order) -> i128 {
        let Span { low, high } = self.span;
        let ahead =
            if order.is_falling { Span { low, high: value } } else { Span { low: value, high } };
        prime_near(value, ahead).unwrap_or(value)
    }

    pub fn mend_value(&mut self, mut value: i128) -> i128 {
        self.left -= 1;
        let proposed = value;
        let (Span { low, high }, left) = (self.span, i128::from(self.left));
        if let Some(totals) = self.totals {
            let least = totals.low.saturating_sub(left.saturating_mul(high));
            value = self.span.nearest(
                value.max(least).min(totals.high.saturating_sub(left.saturating_mul(low))),
            );
            if self.is_of_primes {
                value = prime_within_total(value, self.span, totals, left).unwrap_or(value);
            }
        }
        value = match (self.order, self.numbers[..self.kept].last()) {
            (None, _) => value,
            (Some(Order { is_falling: false, step }), last) => {
                value.max(last.map_or(low, |last| last + step)).min(high - step * left)
            }
            (Some(Order { is_falling: true, step }), last) => {
                value.min(last.map_or(high, |last| last - step)).max(low + step * left)
            }
        };
        if let Some(order) = self.order
            && self.is_of_primes
            && value != proposed
        {
            value = self.next_prime(value, order);
        }
        // Among lists of single values, only a list of parents tracks components. Each value is then an edge from a
        // child to its parent.
        if let Some(components) = &mut self.components {
            let edge =
                components.bridge([self.span.width() - self.left, (value - self.span.low) as u64]);
            components.add(edge);
            value = self.span.at(edge[1]);
        }
        value = self.without_repeat(value);
        self.keep(value);
        if let Some(totals) = &mut self.totals {
            *totals = Span {
                low: totals.low.saturating_sub(value),
                high: totals.high.saturating_sub(value),
            };
        }
        value
    }

    /// Returns an edge near `ends` that keeps the list's promises, and also the pair's own `promises` and `spans`.
    /// If those allow few edges, as in a bipartite graph, it may take several tries, or return `None`.
    pub fn mend_edge(
        &mut self,
        promises: &[Promise],
        spans: [Span; 2],
        mut ends: [i128; 2],
    ) -> Option<[i128; 2]> {
        if self.promises == [Promise::ConvexPolygon] {
            let corner = mend_pair(promises, spans, ends)?;
            self.keep(corner[0]);
            self.keep(corner[1]);
            return Some(corner);
        }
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
            // An edge may be reversed to make it fit, except in a simple digraph, where the reverse is a different
            // edge.
            let ways = if self.taken.is_some() { 1 } else { 2 };
            if let Some(found) = [[from, to], [to, from]].into_iter().take(ways).find(fits) {
                if let Some(components) = &mut self.components {
                    components.add(edge);
                }
                self.keep(found[0]);
                self.keep(found[1]);
                self.left -= 1;
                return Some(found);
            }
            ends = spans.map(|span| span.at(random.up_to(span.width())));
        }
        None
    }

    /// Changes an edge so that it joins two components, if no later edge can be spared for that, and so that it is
    /// new, if the graph is simple. The vertices are numbered from 0 here.
    fn mend_offsets(&mut self, mut edge: [u64; 2]) -> Option<[u64; 2]> {
        if let Some(components) =
            self.components.as_mut().filter(|c| c.missing_edges() == self.left)
        {
            edge = components.bridge(edge);
        }
        if let Some(taken) = &mut self.taken {
            // Each possible edge gets a number. The edges from one vertex have consecutive numbers, and the loop at
            // that vertex is skipped.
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
            Some(Dag::Planned(None)) => self.has_falling_ends == (from > to),
            _ => true,
        }
    }

    /// Checks the finished list, and returns a message if it breaks a promise after all. Mending for one promise
    /// can break another, the primes can run out, and neither a polygon's corners nor a replayed graph's cycles are
    /// mended.
    pub fn violation(&self) -> Option<String> {
        let is_mended =
            !matches!(self.dag, Some(Dag::Replayed)) && self.promises != [Promise::ConvexPolygon];
        if self.is_of_primes
            && !self.numbers[..self.kept]
                .iter()
                .all(|&value| u64::try_from(value).is_ok_and(is_prime))
        {
            return Some("the bounds leave too few primes for this list".into());
        }
        if self.promises.len() == 1 && is_mended && !self.is_of_primes {
            return None;
        }
        self.promises.iter().find_map(|promise| {
            Some(promise.check(&self.numbers[..self.kept], self.span).err()?.message)
        })
    }
}

/// The nearest pair within `spans` that keeps the promises, if there is one.
pub fn mend_pair(
    promises: &[Promise],
    spans: [Span; 2],
    [mut a, mut b]: [i128; 2],
) -> Option<[i128; 2]> {
    let order = Order::of(promises);
    if let Some(Order { is_falling: true, step }) = order {
        let rising = if step == 0 { Promise::Sorted } else { Promise::Increasing };
        let [low, high] = mend_pair(&[rising], [spans[1], spans[0]], [b, a])?;
        return Some([high, low]);
    }
    if let Some(Order { step, .. }) = order {
        if a > b {
            std::mem::swap(&mut a, &mut b);
        }
        a = Span::new(spans[0].low, spans[0].high.min(spans[1].high.checked_sub(step)?))?
            .nearest(a);
        b = spans[1].nearest(b.max(a + step));
    } else if a == b && Promise::must_differ(promises) {
        let (up, down) = (a.saturating_add(1), a.saturating_sub(1));
        let mut others = [[a, up], [a, down], [up, b], [down, b]].into_iter();
        return others.find(|&[a, b]| a != b && spans[0].contains(a) && spans[1].contains(b));
    }
    Some([a, b])
}
