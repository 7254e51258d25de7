//! Compiling a read: the bounds of its fields, and the lengths and totals of its lists.

use super::compiler::{Compiler, Pass};
use super::index::Counted;
use super::interval::{ANY, at_least, meet};
use super::network::{NodeId, Origin, ScopeId};
use super::symbols::{ListSymbol, Symbol};
use crate::syntax::*;
use gridwalk_choices::Span;

/// The nodes of a lower and an upper bound, where those are known.
type Ends = [Option<NodeId>; 2];

pub struct Read {
    /// The value that is read here.
    pub own: Symbol,
    /// Any one of the values that the same declaration reads. An index into the list around it gives this.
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

    /// Compiles a declaration, or a part of one. If a promise such as `tree` gives bounds to a value, or to the two
    /// vertices of an edge, then `numbered` has those bounds.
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

    /// The widest span that a field can have, whatever the variables in its bounds are. The samples supply any end
    /// that has no bound.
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

    pub(super) fn field_ends(&mut self, id: FieldId, numbered: Option<[NodeId; 2]>) -> [NodeId; 2] {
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
        // If the bounds allow no value, they become constraints, since a constraint has a place that an error can
        // name.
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

    /// The symbol of a field's variable, given the node `text` of its written number or of its word's length.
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
        // The item's symbol may use nodes that have no value if the list is empty. It is then of no use outside the
        // list.
        let item = if self.is_outside(&item, some.scope) { item } else { Symbol::Opaque };
        let any = ListSymbol { len: len.any, item: item.clone(), total: Symbol::Opaque };
        Read {
            own: Symbol::List(ListSymbol { len: len.own, item, total }.into()),
            any: Symbol::List(any.into()),
        }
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

    /// The node of the total of `count` items, which are integers or rows of integers. The field of those integers
    /// must be the last one that was compiled.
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

    pub(super) fn pairs_among(&mut self, count: NodeId) -> NodeId {
        let others = self.op_with(count, Binary::Subtract, 1);
        let ordered = self.op(count, Binary::Multiply, others);
        self.op_with(ordered, Binary::Divide, 2)
    }
}

fn word(len: Symbol) -> Symbol {
    Symbol::List(ListSymbol { len, item: Symbol::Opaque, total: Symbol::Opaque }.into())
}
