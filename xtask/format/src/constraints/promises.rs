//! Compiling promises: what each says of a list's length, of its bounds, or of a pair's two values.

use super::compiler::Compiler;
use super::interval::ANY;
use super::network::{NodeId, Operation, Origin};
use super::symbols::Symbol;
use crate::syntax::*;

/// The polygons that are generated gain corners four at a time, so the best possible one may have this many more.
const MISSED_CORNERS: i128 = 4;

impl Compiler<'_> {
    pub(super) fn pair(&mut self, promises: &[Promise], parts: &[Symbol]) {
        let operator = match Order::of(promises) {
            Some(Order { is_falling: true, step: 0 }) => Binary::AtLeast,
            Some(Order { is_falling: true, .. }) => Binary::Greater,
            Some(Order { step: 0, .. }) => Binary::AtMost,
            Some(_) => Binary::Less,
            None if promises.is_empty() => return,
            None => Binary::NotEqual,
        };
        // The promise is about the numbers as they are written, which matters if just one of the two is a `Usize1`.
        let text = |this: &Self, symbol: &Symbol| match symbol {
            Symbol::Number(node) => Some(this.texts.get(node).copied().unwrap_or(*node)),
            _ => None,
        };
        if let (Some(first), Some(second)) = (text(self, &parts[0]), text(self, &parts[1])) {
            let holds = self.op(first, operator, second);
            self.require(holds, Origin::Declaration);
        }
    }

    /// Adds the constraints that a list's promises put on its length `len`. Returns the nodes of the least and the
    /// greatest number that the list may hold.
    pub(super) fn promises(&mut self, list: &List, len: NodeId) -> [NodeId; 2] {
        let fields = list.item.fields();
        let (mut low, mut high, mut widths) = (None, None, Vec::new());
        for &field in fields.iter().take(2) {
            let [own_low, own_high] = self.ends(&self.model.tree[field].bounds);
            low = self.extreme(low, Binary::Min, own_low);
            high = self.extreme(high, Binary::Max, own_high);
            widths.extend(
                own_high.zip(own_low).map(|(high, low)| self.op(high, Binary::Subtract, low)),
            );
        }
        let numbered = list.promises.iter().find_map(|promise| promise.numbered(0));
        let widest = self.widest(fields[0]);
        let low = low.unwrap_or_else(|| {
            self.network.constant(if numbered.is_some() { 1 } else { widest.low })
        });
        let numbers = numbered.map(|beyond_len| self.op_with(len, Binary::Add, beyond_len.into()));
        let high = match (high, numbers) {
            (Some(high), _) => high,
            (None, Some(numbers)) => {
                let before = self.op_with(low, Binary::Subtract, 1);
                self.op(before, Binary::Add, numbers)
            }
            (None, None) => self.network.constant(widest.high),
        };

        let values = self.count_between([low, high]);
        let is_empty = self.op_with(len, Binary::Equal, 0);
        for &promise in &list.promises {
            if let Some(most) = self.most_items(list, promise, len, values, &widths) {
                let fits = self.op(len, Binary::AtMost, most);
                let holds = self.op(is_empty, Binary::Or, fits);
                self.require(holds, Origin::Declaration);
            }
            if promise.is_connected() {
                let most_vertices = self.op_with(len, Binary::Add, 1);
                self.require_at_most(values, most_vertices, Origin::Declaration);
            }
            if promise == Promise::ConvexPolygon {
                let is_polygon = self.op_with(len, Binary::AtLeast, 3);
                self.require(is_polygon, Origin::Declaration);
            }
        }
        if let Some(numbers) = numbers {
            let is_exact = self.op(values, Binary::Equal, numbers);
            let holds = self.op(is_empty, Binary::Or, is_exact);
            self.require(holds, Origin::Declaration);
        }
        [low, high]
    }

    /// The greatest length that a promise allows, where there are this many `values` to choose from.
    fn most_items(
        &mut self,
        list: &List,
        promise: Promise,
        len: NodeId,
        values: NodeId,
        widths: &[NodeId],
    ) -> Option<NodeId> {
        match promise {
            Promise::Increasing | Promise::Decreasing | Promise::Distinct => {
                match list.item.as_field().and_then(|field| self.model.tree[field].promise) {
                    Some(Promise::Prime) => self.variety(&list.item),
                    _ => Some(values),
                }
            }
            Promise::ConvexPolygon => {
                let [narrow, wide] = [Binary::Min, Binary::Max]
                    .map(|end| self.extreme(widths.first().copied(), end, widths.get(1).copied()));
                let [can_be_made, in_a_square] = [narrow?, wide?].map(|width| {
                    self.network.add(
                        Operation::MostCorners(width),
                        self.network.scope_of(width),
                        ANY,
                    )
                });
                self.require_at_most(len, can_be_made, Origin::AlikeRounds);
                // Each line of the grid holds at most two corners. Also, the best polygon in a square has only a
                // few more corners than the one that is generated.
                let lines = self.op_with(narrow?, Binary::Add, 1);
                let on_lines = self.op_with(lines, Binary::Multiply, 2);
                let at_best = self.op_with(in_a_square, Binary::Add, MISSED_CORNERS);
                Some(self.op(on_lines, Binary::Min, at_best))
            }
            _ if promise.is_simple() || promise == Promise::SimpleDigraph => {
                let pairs = self.pairs_among(values);
                let edges =
                    self.op_with(pairs, Binary::Multiply, if list.is_simple() { 1 } else { 2 });
                // The two ends may have narrower bounds, as in a bipartite graph.
                let Declared::Tuple(parts, _) = &list.item else { return Some(edges) };
                let joinable = self.variety(&Declared::Tuple(parts[..2].into(), Vec::new()));
                self.extreme(Some(edges), Binary::Min, joinable)
            }
            _ => None,
        }
    }

    /// The lesser or the greater of two nodes, as `operator` says. If one of them is missing, this is the other.
    pub(super) fn extreme(
        &mut self,
        first: Option<NodeId>,
        operator: Binary,
        second: Option<NodeId>,
    ) -> Option<NodeId> {
        match (first, second) {
            (Some(first), Some(second)) if first != second => {
                Some(self.op(first, operator, second))
            }
            _ => first.or(second),
        }
    }
}
