//! Compiling a read: the bounds of its fields, and what its promises say of their values and its length.

use super::compiler::{Compiler, Counted, Pass};
use super::interval::{ANY, at_least, meet};
use super::network::{NodeId, Operation, Origin, ScopeId};
use super::symbols::{ListSymbol, Symbol};
use crate::syntax::*;
use gridwalk_choices::Span;

/// A list of distinct items is filled by drawing each until it is new. That needs one value in this many
/// to be left over, unless there are only a few.
const SPARE_ONE_IN: i128 = 5;
const FEW_VALUES: i128 = 30;
/// Our polygons gain corners four at a time, so the best may have a few more.
const MISSED_CORNERS: i128 = 4;

/// The least and the greatest value, where those are known.
type Ends = [Option<NodeId>; 2];

pub struct Read {
    /// The value that is read here.
    pub own: Symbol,
    /// Any of the values that its declaration reads, as an index into its list would give.
    pub any: Symbol,
}

impl Compiler<'_> {
    pub(super) fn declared(&mut self, declared: &Declared) -> Symbol {
        self.part(declared, None).own
    }

    pub(super) fn ends(&mut self, bounds: &Bounds) -> Ends {
        let low = bounds.low.as_ref().and_then(|low| self.whole(low, f64::ceil));
        let high = bounds.high.as_ref().and_then(|high| match bounds.is_exclusive {
            true => self.whole(high, f64::ceil).map(|past| self.op_with(past, Binary::Subtract, 1)),
            false => self.whole(high, f64::floor),
        });
        [low, high]
    }

    /// `numbered` has the ends for a value, or for an edge's two vertices, that have no bounds of their own.
    fn part(&mut self, declared: &Declared, numbered: Option<[NodeId; 2]>) -> Read {
        match declared {
            Declared::Field(field) => self.field(*field, numbered),
            Declared::Tuple(parts, promises) => {
                let part = |(index, part)| self.part(part, if index < 2 { numbered } else { None });
                let (own, any): (Vec<_>, _) =
                    parts.iter().enumerate().map(part).map(|read| (read.own, read.any)).unzip();
                self.pair(promises, &own);
                Read { own: Symbol::Tuple(own), any: Symbol::Tuple(any) }
            }
            Declared::List(list) => {
                let len = match &list.len {
                    Length::Given(len) => self
                        .whole(len, f64::floor)
                        .map(|len| Read { own: Symbol::Number(len), any: Symbol::Number(len) }),
                    Length::Read(field) => Some(self.field(*field, None)),
                };
                self.list(list, len.unwrap_or(Read { own: Symbol::Opaque, any: Symbol::Opaque }))
            }
        }
    }

    pub(super) fn pair(&mut self, promises: &[Promise], parts: &[Symbol]) {
        let operator = match Order::of(promises) {
            Some(Order { is_falling: true, step: 0 }) => Binary::AtLeast,
            Some(Order { is_falling: true, .. }) => Binary::Greater,
            Some(Order { step: 0, .. }) => Binary::AtMost,
            Some(_) => Binary::Less,
            None if promises.is_empty() => return,
            None => Binary::NotEqual,
        };
        // The promise is about the text, and only one of the two may be a `Usize1`.
        let text = |this: &Self, symbol: &Symbol| match symbol {
            Symbol::Number(node) => Some(this.texts.get(node).copied().unwrap_or(*node)),
            _ => None,
        };
        if let (Some(first), Some(second)) = (text(self, &parts[0]), text(self, &parts[1])) {
            let holds = self.op(first, operator, second);
            self.require(holds, Origin::Declaration);
        }
    }

    /// All that a field's type allows, and if it has no bound, that the samples show.
    pub(super) fn widest(&self, id: FieldId) -> Span {
        let (field, facts) = (&self.model.tree[id], self.model.facts(id));
        let lengths = facts.options.iter().map(|word| word.len() as i128);
        if let Some((low, high)) = lengths.clone().min().zip(lengths.max()) {
            return Span { low, high };
        }
        let stated =
            |end: &Option<Expr>, widest| (end.is_some() || facts.is_numbered).then_some(widest);
        let range = Range {
            low: stated(&field.bounds.low, ANY.low),
            high: stated(&field.bounds.high, ANY.high),
        };
        self.model.span(id, range).unwrap_or(field.whole_span())
    }

    fn field_ends(&mut self, id: FieldId, numbered: Option<[NodeId; 2]>) -> [NodeId; 2] {
        let (field, widest) = (&self.model.tree[id], self.widest(id));
        let mut own = self.ends(&field.bounds);
        // A word that ends a list need not keep to its length.
        for len in field.terminators.iter().map(|word| word.len() as i128) {
            own[0] = own[0].map(|low| self.op_with(low, Binary::Min, len));
            own[1] = own[1].map(|high| self.op_with(high, Binary::Max, len));
        }
        let [low, high] = [0, 1].map(|at| own[at].or(numbered.map(|ends| ends[at])));
        let constant = |this: &Self, end: Option<NodeId>| this.network.constant_of(end?);
        let low = match constant(self, low) {
            Some(low) => self.network.constant(low.max(widest.low)),
            None => low.unwrap_or_else(|| self.network.constant(widest.low)),
        };
        [low, high.unwrap_or_else(|| self.network.constant(widest.high))]
    }

    fn field(&mut self, id: FieldId, numbered: Option<[NodeId; 2]>) -> Read {
        self.add_cost(Counted::Field(id));
        let field = &self.model.tree[id];
        if !field.is_integer() && !field.is_text() {
            return Read { own: Symbol::Opaque, any: Symbol::Opaque };
        }
        let ends = self.field_ends(id, numbered);
        let [low, high] = ends.map(|end| self.network.constant_of(end));
        let start = meet(
            self.widest(id),
            Span { low: low.unwrap_or(ANY.low), high: high.unwrap_or(ANY.high) },
        );
        // Bounds that have crossed are left to the constraints, which can say where they stand.
        let is_possible = start.low <= start.high;
        let node = self.free(if is_possible { start } else { ANY });
        if low.is_none() || !is_possible {
            self.require_at_most(ends[0], node, Origin::Declaration);
        }
        if high.is_none() || !is_possible {
            self.require_at_most(node, ends[1], Origin::Declaration);
        }
        self.last_field = Some(node);
        if self.pass == Pass::Indexed {
            self.index.fields.insert(id, node);
        }
        let any =
            Symbol::Within(ends.map(|end| self.op_with(end, Binary::Subtract, field.offset())));
        Read { own: self.value_of(id, node), any: if field.is_text() { word(any) } else { any } }
    }

    /// The symbol of a field whose text, or whose length, has this node.
    pub(super) fn value_of(&mut self, id: FieldId, text: NodeId) -> Symbol {
        let field = &self.model.tree[id];
        if field.is_text() {
            return word(Symbol::Number(text));
        }
        let value = self.op_with(text, Binary::Subtract, field.offset());
        self.texts.insert(value, text);
        Symbol::Number(value)
    }

    pub(super) fn list(&mut self, list: &List, len: Read) -> Read {
        let count = self.number(&len.own).unwrap_or_else(|| self.free(at_least(0)));
        let is_length = self.op_with(count, Binary::AtLeast, 0);
        self.require(is_length, Origin::Declaration);
        let numbered = (!list.promises.is_empty()).then(|| self.promises(list, count));
        if list.has_distinct_items
            && let Some(variety) = self.variety(&list.item)
        {
            self.require_at_most(count, variety, Origin::Declaration);
            self.plan_with_values_to_spare(count, variety);
        }

        let mut item = Symbol::Opaque;
        let has_items = self.op_with(count, Binary::AtLeast, 1);
        self.within.push((list.id, count));
        let some = self.alternative(has_items, |this| item = this.part(&list.item, numbered).any);
        self.within.pop();
        let has_total = list.is_summed && self.is_outside(&item, some.scope);
        let total = if has_total { self.total(list, count, &item) } else { None };
        let total = total.map_or(Symbol::Opaque, Symbol::Number);
        // What is known of an item may rest on nodes that an empty list does not have.
        let item = if self.is_outside(&item, some.scope) { item } else { Symbol::Opaque };
        let any = ListSymbol { len: len.any, item: item.clone(), total: Symbol::Opaque };
        Read {
            own: Symbol::List(ListSymbol { len: len.own, item, total }.into()),
            any: Symbol::List(any.into()),
        }
    }

    pub(super) fn plan_with_values_to_spare(&mut self, count: NodeId, variety: NodeId) {
        let spare = self.op_with(variety, Binary::Divide, SPARE_ONE_IN);
        let usable = self.op(variety, Binary::Subtract, spare);
        let usable = self.op_with(usable, Binary::Max, FEW_VALUES);
        self.require_at_most(count, usable, Origin::AlikeRounds);
    }

    fn is_outside(&self, symbol: &Symbol, scope: ScopeId) -> bool {
        let is_outside = |node: &NodeId| self.network.scope_of(*node) < scope;
        match symbol {
            Symbol::Number(node) => is_outside(node),
            Symbol::Within(ends) => ends.iter().all(is_outside),
            Symbol::Tuple(parts) => parts.iter().all(|part| self.is_outside(part, scope)),
            Symbol::List(list) => {
                self.is_outside(&list.len, scope) && self.is_outside(&list.item, scope)
            }
            Symbol::Known(_) | Symbol::Opaque => true,
        }
    }

    /// The total of `count` items, which are integers or rows of those. Their field has just been compiled.
    fn total(&mut self, list: &List, count: NodeId, item: &Symbol) -> Option<NodeId> {
        let (count, ends) = match item {
            Symbol::Within(ends) => (count, *ends),
            Symbol::List(row) => match **row {
                ListSymbol { len: Symbol::Number(len), item: Symbol::Within(ends), .. } => {
                    (self.op(count, Binary::Multiply, len), ends)
                }
                _ => return None,
            },
            _ => return None,
        };
        let text = self.last_field?;
        let item =
            self.op_with(text, Binary::Subtract, self.model.tree[list.item.fields()[0]].offset());
        let total = self.free(ANY);
        let others = self.op_with(count, Binary::Subtract, 1);
        let [least, most] = self.extreme_totals(list, count, ends);
        self.require_at_most(least, total, Origin::Declaration);
        self.require_at_most(total, most, Origin::Declaration);
        let outer = std::mem::replace(&mut self.scope, self.network.scope_of(item));
        let [least, most] =
            self.extreme_totals(list, others, ends).map(|rest| self.op(item, Binary::Add, rest));
        self.require_at_most(least, total, Origin::Declaration);
        self.require_at_most(total, most, Origin::Declaration);
        self.scope = outer;
        Some(total)
    }

    fn extreme_totals(&mut self, list: &List, count: NodeId, ends: [NodeId; 2]) -> [NodeId; 2] {
        let [least, most] = ends.map(|end| self.op(count, Binary::Multiply, end));
        if !Promise::must_differ(&list.promises) {
            return [least, most];
        }
        let steps = self.pairs_among(count);
        [self.op(least, Binary::Add, steps), self.op(most, Binary::Subtract, steps)]
    }

    fn pairs_among(&mut self, count: NodeId) -> NodeId {
        let others = self.op_with(count, Binary::Subtract, 1);
        let ordered = self.op(count, Binary::Multiply, others);
        self.op_with(ordered, Binary::Divide, 2)
    }

    /// Returns the ends of the numbers that the promises are about.
    fn promises(&mut self, list: &List, len: NodeId) -> [NodeId; 2] {
        let fields = list.item.fields();
        let (mut low, mut high, mut widths) = (None, None, Vec::new());
        for &field in fields.iter().take(2) {
            let [own_low, own_high] = self.ends(&self.model.tree[field].bounds);
            (low, high) = (
                self.extreme(low, Binary::Min, own_low),
                self.extreme(high, Binary::Max, own_high),
            );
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
            Promise::Increasing | Promise::Decreasing | Promise::Distinct => Some(values),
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
                // No line holds three corners. And the best polygon in a square is only a little better than ours.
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

    /// The lesser or the greater of those that there are.
    fn extreme(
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

    /// How many different values a declaration can read, at most.
    fn variety(&mut self, declared: &Declared) -> Option<NodeId> {
        match declared {
            Declared::Field(field) => self.variety_of_field(*field),
            Declared::Tuple(parts, promises) => {
                let mut varieties =
                    parts.iter().map(|part| self.variety(part)).collect::<Option<Vec<_>>>()?;
                if let Some(order) = Order::of(promises) {
                    let ends = [0, 1].map(|at| self.field_ends(parts[at].fields()[0], None));
                    let low = self.extreme(Some(ends[0][0]), Binary::Min, Some(ends[1][0]))?;
                    let high = self.extreme(Some(ends[0][1]), Binary::Max, Some(ends[1][1]))?;
                    let values = self.count_between([low, high]);
                    let values = self.op_with(values, Binary::Add, 1 - order.step);
                    varieties.splice(..2, [self.pairs_among(values)]);
                }
                varieties.into_iter().reduce(|all, part| self.op(all, Binary::Multiply, part))
            }
            Declared::List(list) => {
                let (item, len) =
                    (self.variety(&list.item)?, self.whole(list.len.given()?, f64::floor)?);
                Some(self.op(item, Binary::Pow, len))
            }
        }
    }

    fn variety_of_field(&mut self, id: FieldId) -> Option<NodeId> {
        let (field, facts) = (&self.model.tree[id], self.model.facts(id));
        let letters = facts.alphabet.len() as i128;
        if !facts.options.is_empty() {
            return Some(self.network.constant(facts.options.len() as i128));
        }
        match field.kind {
            Kind::Char(_) => Some(self.network.constant(letters)),
            Kind::Integer(_) => {
                let ends = self.field_ends(id, None);
                let values = self.count_between(ends);
                let most_primes = self.network.constant_of(ends[1]).map(primes_up_to);
                match most_primes {
                    Some(most) if field.promise == Some(Promise::Prime) => {
                        Some(self.op_with(values, Binary::Min, most))
                    }
                    _ => Some(values),
                }
            }
            Kind::Word(_) | Kind::Line(_) if letters > 1 => {
                // The words of all the lengths together are a geometric series.
                let ([shortest, longest], base) =
                    (self.field_ends(id, None), self.network.constant(letters));
                let past = self.op_with(longest, Binary::Add, 1);
                let past = self.op_with(past, Binary::Min, 100 / i128::from(letters.ilog2() + 1));
                let before = self.op_with(past, Binary::Subtract, 1);
                let shortest = self.op(shortest, Binary::Min, before);
                let [first, last] = [shortest, past].map(|len| self.op(base, Binary::Pow, len));
                let difference = self.op(last, Binary::Subtract, first);
                Some(self.op_with(difference, Binary::Divide, letters - 1))
            }
            _ => None,
        }
    }

    /// The same for a variable that holds one field, or a tuple of those.
    pub(super) fn variety_of_expr(&mut self, expr: &Expr) -> Option<NodeId> {
        let fields = Vec::from_iter(self.model.structure.sources_of(expr));
        let is_assigned = |variable| {
            any_step(&self.model.tree.body, |action| {
                !matches!(action, Action::Read(..)) && action.variables_set().contains(&variable)
            })
        };
        let is_plain =
            |part: &Expr| matches!(part, Expr::Variable(variable) if !is_assigned(*variable));
        let parts = if let Expr::Tuple(parts) = expr { parts } else { std::slice::from_ref(expr) };
        let is_repeated_no_further =
            |field: &FieldId| self.model.facts(*field).within.len() == self.within.len();
        if !parts.iter().all(is_plain)
            || fields.len() != parts.len()
            || !fields.iter().all(is_repeated_no_further)
        {
            return None;
        }
        self.variety(&Declared::Tuple(
            fields.into_iter().map(Declared::Field).collect(),
            Vec::new(),
        ))
    }
}

fn word(len: Symbol) -> Symbol {
    Symbol::List(ListSymbol { len, item: Symbol::Opaque, total: Symbol::Opaque }.into())
}

/// At least as many as there are, by Rosser and Schoenfeld's bound.
fn primes_up_to(most: i128) -> i128 {
    let most = most.max(2) as f64;
    (1.25506 * most / most.ln()) as i128
}
