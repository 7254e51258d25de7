//! Planning a promised list as a whole: its values, its tree or graph, or its polygon.

use super::{Part, Shaper};
use crate::syntax::{Declared, FieldId, List, Order, Promise, RepeatId, prime_near};
use gridwalk_choices::{ChoiceSource, Pattern, Span, Style, TreeShape, hostile, polygons};

/// The numbers of a list that are to be planned.
pub struct Numbers<'f> {
    pub list: &'f List,
    pub field: FieldId,
    pub len: u64,
    pub span: Span,
    /// If the list's items are pairs, these are the bounds of the first and of the second number.
    pub ends: [Span; 2],
    /// What the list's values may add up to.
    pub totals: Option<Span>,
    /// For a row of a grid, the totals that leave an equal share for each later row.
    pub even_totals: Option<Span>,
}

pub struct PlannedList {
    /// The list's values, or both numbers of each pair. A graph may have fewer edges here than it needs, and the
    /// rest are then drawn at random.
    pub numbers: Vec<i128>,
    /// Whether the numbers are single values that are sure to differ from one another.
    pub is_distinct: bool,
    /// For an acyclic graph, a seed for the order of the vertices that its edges follow. With `None`, they follow
    /// the order of the vertices' numbers.
    pub vertex_order: Option<u64>,
}

impl Shaper<'_> {
    /// Plans all the numbers of the innermost open list. It returns `None` for a polygon with more corners than fit
    /// within its bounds.
    pub fn whole_list(
        &mut self,
        wanted: Numbers,
        source: &mut ChoiceSource,
    ) -> Option<PlannedList> {
        let has = |promise| wanted.list.promises.contains(&promise);
        let mut numbers = match wanted.list.item {
            _ if has(Promise::Parents) => parents(wanted.list, wanted.span, source),
            _ if has(Promise::ConvexPolygon) => self.polygon(&wanted, source)?,
            Declared::Tuple(..) => self.edges(&wanted, source),
            _ if has(Promise::Permutation) => self.permutation(&wanted, source),
            _ => self.values(&wanted, source),
        };
        self.note_vertices(wanted.span);
        let is_mixed = has(Promise::Dag)
            && !wanted.list.has_ordered_ends()
            && match source.style {
                Style::Largest(shape) => shape.tree == TreeShape::Random,
                _ => source.random.one_in(2),
            };
        let mut is_distinct = wanted.list.item.as_field().is_some()
            && !has(Promise::Parents)
            && Promise::must_differ(&wanted.list.promises);
        if is_distinct && self.model.tree[wanted.field].promise == Some(Promise::Prime) {
            is_distinct = move_to_distinct_primes(&mut numbers, wanted.span);
        }
        Some(PlannedList {
            numbers,
            is_distinct,
            vertex_order: is_mixed.then(|| source.random.any()),
        })
    }

    fn pattern_of(&mut self, field: FieldId) -> Pattern {
        self.innermost().of_column(field.0 as u64).pattern
    }

    fn each_value(&mut self, wanted: &Numbers, span: Span, source: &mut ChoiceSource) -> Vec<i128> {
        let plan = |index| {
            self.go_to_item(index);
            self.value(wanted.field, span, source)
        };
        (0..wanted.len).map(plan).collect()
    }

    fn permutation(&mut self, wanted: &Numbers, source: &mut ChoiceSource) -> Vec<i128> {
        if self.pattern_of(wanted.field) == Pattern::Uniform {
            let mut values = Vec::from_iter((0..wanted.len).map(|offset| wanted.span.at(offset)));
            source.random.shuffle(&mut values);
            return values;
        }
        let mut values = self.each_value(wanted, Span { low: 0, high: u32::MAX.into() }, source);
        for (rank, (_, index)) in in_order(&values).into_iter().enumerate() {
            values[index] = wanted.span.at(rank as u64);
        }
        values
    }

    fn values(&mut self, wanted: &Numbers, source: &mut ChoiceSource) -> Vec<i128> {
        let Numbers { list, field, len, span, totals, .. } = *wanted;
        let pattern = self.pattern_of(field);
        let order = Order::of(&list.promises);
        let must_differ = Promise::must_differ(&list.promises);
        if must_differ
            && order.is_none()
            && totals.is_none()
            && let Some(mut keys) = hostile::distinct_keys(pattern, len, span)
        {
            separate_repeats(&mut keys, span);
            return keys;
        }
        // Adding each value's rank to it makes the values differ, and changes their total by a known amount. Where
        // neither the total nor an order matters, only the repeats are moved, which keeps more of the pattern.
        let is_level = matches!(pattern, Pattern::Greatest | Pattern::Least | Pattern::Equal)
            || self.is_aimed(field);
        let step = i128::from(must_differ && (order.is_some() || is_level || totals.is_some()));
        let drawn = Span { high: span.high - step * i128::from(len.max(1) - 1), ..span };
        let mut values = self.each_value(wanted, drawn, source);
        let keeps_first = self.is_aimed(field)
            || matches!(pattern, Pattern::Consecutive | Pattern::Opposed | Pattern::Lopsided);
        if let Some(totals) = if keeps_first { totals } else { wanted.even_totals } {
            let of_ranks = step * i128::from(len) * i128::from(len.max(1) - 1) / 2;
            let totals = Span {
                low: totals.low.saturating_sub(of_ranks),
                high: totals.high.saturating_sub(of_ranks),
            };
            fit_total(&mut values, drawn, totals, keeps_first);
        }
        if order.is_some() {
            values.sort_unstable();
        }
        if step == 1 {
            for (rank, (_, index)) in in_order(&values).into_iter().enumerate() {
                values[index] += rank as i128;
            }
        } else if must_differ {
            separate_repeats(&mut values, span);
        }
        if order.is_some_and(|order| order.is_falling) {
            values.reverse();
        }
        values
    }

    fn polygon(&mut self, wanted: &Numbers, source: &mut ChoiceSource) -> Option<Vec<i128>> {
        let mut plan = |spans| polygons::convex_polygon(wanted.len, spans, &mut source.random);
        let small = wanted.ends.map(|span| self.narrowed(wanted.field, span));
        let roomy = wanted.ends.map(|span| span.around(0, i128::from(wanted.len).pow(2)));
        let candidates =
            if small == wanted.ends { vec![wanted.ends] } else { vec![small, roomy, wanted.ends] };
        Some(candidates.into_iter().find_map(&mut plan)?.concat())
    }

    /// Plans the edges of a graph. Unless the shape names a particular graph, only the edges of a tree are planned.
    fn edges(&mut self, wanted: &Numbers, source: &mut ChoiceSource) -> Vec<i128> {
        let Numbers { list, len, span, .. } = *wanted;
        if let Pattern::Graph(graph) = self.innermost().pattern {
            let edges =
                (0..len).map_while(|index| graph.edge(index, len, span.width().saturating_add(1)));
            return edges.flat_map(|edge| edge.ends).map(|end| span.at(end)).collect();
        }
        let is_connected = list.promises.iter().any(|promise| promise.is_connected());
        if !is_connected && source.style == Style::Random && source.random.one_in(2) {
            return Vec::new();
        }
        let last = span.width().min(len);
        let (mut edges, is_mixed) = tree(list.id, last + 1, source);
        let mut offsets = Vec::from_iter(0..=last);
        if is_mixed {
            // If there are too few edges to touch every vertex, the tree is spread out so that it touches the last.
            if last < span.width() {
                for offset in &mut offsets {
                    let spread = u128::from(span.width()) * u128::from(*offset);
                    *offset = (spread / u128::from(last.max(1))) as u64;
                }
            }
            source.random.shuffle(&mut offsets);
            source.random.shuffle(&mut edges);
            edges.iter_mut().for_each(|ends| source.random.shuffle(ends));
        }
        edges.as_flattened().iter().map(|&node| span.at(offsets[node as usize])).collect()
    }
}

/// Each value with its index, from the least value to the greatest.
fn in_order(values: &[i128]) -> Vec<(i128, usize)> {
    let mut entries = Vec::from_iter(values.iter().copied().zip(0..));
    entries.sort_unstable();
    entries
}

/// Makes the values differ, by moving each repeat up to the next free number, or down where the span ends. The span
/// must have as many numbers as there are values.
fn separate_repeats(values: &mut [i128], span: Span) {
    let mut least_free = span.low;
    for (rank, (value, index)) in in_order(values).into_iter().enumerate() {
        let greater_values = (values.len() - 1 - rank) as i128;
        let moved = value.max(least_free).min(span.high - greater_values);
        if moved != value {
            values[index] = moved;
        }
        least_free = moved.saturating_add(1);
    }
}

/// Moves each value to a nearby prime of its own, and keeps their order. Returns false if the span has too few
/// primes.
fn move_to_distinct_primes(values: &mut [i128], span: Span) -> bool {
    let ranked = in_order(values);
    let mut least_free = span.low;
    for &(value, index) in &ranked {
        let above = Span { low: value.max(least_free), ..span };
        values[index] = prime_near(above.low, above).unwrap_or(i128::MAX);
        least_free = values[index].saturating_add(1);
    }
    // The greatest values may have found no prime above them. They move down, and push the others before them.
    let mut greatest_free = span.high;
    for &(_, index) in ranked.iter().rev() {
        if values[index] <= greatest_free {
            break;
        }
        let Some(prime) = prime_near(greatest_free, Span { high: greatest_free, ..span }) else {
            return false;
        };
        values[index] = prime;
        greatest_free = prime - 1;
    }
    true
}

/// Moves values within `span` until their total is within `totals`. Normally they are all scaled, which keeps their
/// pattern. With `keeps_first`, the first values stay as they are, and the later ones make up the whole difference.
fn fit_total(values: &mut [i128], span: Span, totals: Span, keeps_first: bool) {
    let total = values.iter().fold(0_i128, |total, value| total.saturating_add(*value));
    let wanted = totals.nearest(total);
    if wanted == total {
        return;
    }
    // All the values move toward one end of the span. `room` is the sum of their distances from that end.
    let (end, direction) = if wanted < total { (span.low, 1) } else { (span.high, -1) };
    let room = values.iter().fold(0_u128, |room, value| room.saturating_add(value.abs_diff(end)));
    let mut left = room.saturating_sub(wanted.abs_diff(total));
    let mut room_left = room;
    for value in values {
        let distance = value.abs_diff(end);
        let scaled = match distance.checked_mul(left) {
            Some(product) => product / room_left.max(1),
            None => (distance as f64 * (left as f64 / room_left as f64)) as u128,
        };
        // The last values make up for whatever rounding has left over.
        let must_keep = left.saturating_sub(room_left.saturating_sub(distance));
        let kept =
            if keeps_first { distance } else { scaled.max(must_keep) }.min(left).min(distance);
        left -= kept;
        room_left = room_left.saturating_sub(distance);
        *value = end.saturating_add(direction * kept.min(i128::MAX as u128) as i128);
    }
}

/// Returns the edges of a tree on the vertices from 0, each as a parent and a child. It also returns whether the
/// caller should renumber the vertices at random.
fn tree(list: RepeatId, nodes: u64, source: &mut ChoiceSource) -> (Vec<[u64; 2]>, bool) {
    let (shaped, random) = (source.tree(Part::List(list).key()), &mut source.random);
    let (tree, is_mixed) = match shaped {
        Some(tree) => (tree, tree == TreeShape::Random),
        _ if random.one_in(2) => (TreeShape::Random, !random.one_in(4)),
        _ => (*random.pick(&TreeShape::ALL), random.one_in(2)),
    };
    let edge = |child| {
        let parent =
            tree.parent(child, nodes).map_or_else(|| random.up_to(child - 2), |parent| parent - 1);
        [parent, child - 1]
    };
    ((2..=nodes).map(edge).collect(), is_mixed)
}

fn parents(list: &List, span: Span, source: &mut ChoiceSource) -> Vec<i128> {
    let (edges, is_mixed) = tree(list.id, span.width() + 1, source);
    let (mut names, mut parents) = (Vec::from_iter(0..=edges.len()), vec![0; edges.len()]);
    let is_sorted = list.promises.contains(&Promise::Sorted);
    if is_mixed && !is_sorted {
        source.random.shuffle(&mut names[1..]);
    }
    for [parent, child] in edges {
        parents[names[child as usize] - 1] = span.at(names[parent as usize] as u64);
    }
    if is_sorted {
        // Each parent's number is lower than its child's, and that still holds after sorting, so the list is still
        // a tree.
        parents.sort_unstable();
    }
    parents
}
