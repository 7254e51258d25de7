//! Walking what one declaration reads: a field, a tuple or a list.

use super::{Extent, GapOwner, Promised, Side, Walk, Walked, broken};
use crate::syntax::*;

impl<'f, S: Side<'f>> Walk<'f, S> {
    #[inline]
    pub(super) fn read_into(&mut self, pattern: &Pattern, declared: &'f Declared) -> Walked<()> {
        if let (Pattern::Variable(variable), Declared::Field(field)) = (pattern, declared)
            && self.tree[*field].is_integer()
        {
            let number = self.integer_field(*field)?;
            self.state.set_integer(*variable, number);
        } else {
            let value = self.read(declared, self.tree.is_used(pattern))?;
            self.state.bind(pattern, value);
        }
        Ok(())
    }

    /// Reads what is declared. To save time and memory, a list, a tuple or a word is returned as `Value::Unset`
    /// unless it `is_used`.
    fn read(&mut self, declared: &'f Declared, is_used: bool) -> Walked<Value> {
        match declared {
            Declared::Field(field) => self.field(*field, is_used),
            Declared::Tuple(parts, promises) => self.tuple(parts, promises, None, is_used),
            Declared::List(list) => self.list(list, is_used),
        }
    }

    #[inline]
    fn integer_field(&mut self, id: FieldId) -> Walked<i128> {
        let field = &self.tree[id];
        self.side.gap(GapOwner::Field(id));
        let range = self.range(&field.bounds, &field.place)?;
        Ok(self.side.integer(id, range, None, &self.state)? - field.offset())
    }

    fn field(&mut self, id: FieldId, is_used: bool) -> Walked<Value> {
        let Field { kind, bounds, place, .. } = &self.tree[id];
        if let Kind::Integer(_) = kind {
            return self.integer_field(id).map(Value::Int);
        }
        self.side.gap(GapOwner::Field(id));
        if *kind == Kind::Float {
            let range = self.float_range(bounds, place)?;
            return Ok(Value::Float(self.side.float(id, range)?));
        }
        let range = self.range(bounds, place)?;
        let letters = self.side.letters(id, range, &self.state)?;
        self.steps += letters.len() as u64;
        Ok(match kind {
            Kind::Char(_) => Value::Int(u32::from(letters[0]).into()),
            _ if is_used => Value::word(letters.iter().copied()),
            _ => Value::Unset,
        })
    }

    /// Reads a tuple. If the tuple is an edge or a corner of a list with promises, `edge` has that list and the
    /// bounds of its numbers.
    fn tuple(
        &mut self,
        mut parts: &'f [Declared],
        promises: &[Promise],
        edge: Option<(&mut S::List, Range<i128>)>,
        is_used: bool,
    ) -> Walked<Value> {
        let mut values = Vec::new();
        if let [Declared::Field(first), Declared::Field(second), rest @ ..] = parts
            && (edge.is_some() || !promises.is_empty())
        {
            let mut ends = [*first, *second].map(|field| (field, Range::default()));
            for (field, range) in &mut ends {
                let Field { bounds, place, .. } = &self.tree[*field];
                let own = self.range(bounds, place)?;
                let all = edge.as_ref().map(|edge| edge.1).unwrap_or_default();
                *range = Range { low: own.low.or(all.low), high: own.high.or(all.high) };
            }
            let numbers =
                self.side.pair(ends, promises, edge.map(|(list, _)| list), &self.state)?;
            let value = |at: usize| Value::Int(numbers[at] - self.tree[ends[at].0].offset());
            if is_used {
                values.extend([value(0), value(1)]);
            }
            parts = rest;
        }
        for part in parts {
            let value = self.read(part, is_used)?;
            if is_used {
                values.push(value);
            }
        }
        Ok(if is_used { Value::Tuple(values.into()) } else { Value::Unset })
    }

    fn list(&mut self, list: &'f List, is_used: bool) -> Walked<Value> {
        let place = &self.tree[list.id].place;
        let len = match &list.len {
            Length::Given(len) => {
                u64::try_from(self.whole(len, place, f64::floor)?).map_err(|_| {
                    broken(place, [len], format!("`{}` is no length", self.tree.show(len)))
                })?
            }
            Length::Read(field) => self.field(*field, true)?.int().unwrap_or(0) as u64,
        };
        // The bounds of a list of integers, or of a graph's vertices, are the same for every item.
        let first = match &list.item {
            Declared::Tuple(parts, _) if !list.promises.is_empty() => parts[0].as_field(),
            item => {
                item.as_field().filter(|&field| matches!(self.tree[field].kind, Kind::Integer(_)))
            }
        };
        let mut numbers = None;
        if let Some(field) = first
            && (len > 0 || !list.promises.is_empty())
        {
            let mut ends = [Range::default(); 2];
            for (range, end) in ends.iter_mut().zip(list.item.fields()) {
                *range = self.range(&self.tree[end].bounds, place)?;
            }
            let range = ends[0].hull(ends[1]).numbered(&list.promises, len);
            numbers = Some(Promised { list, field, range, ends });
        }
        let promised = if list.is_promised() { numbers } else { None };
        let mut open = self.open(list.id, Extent::Exactly(len), promised)?;
        let mut values = Vec::new();
        if let Some(Promised { field, range, .. }) = numbers
            && !(is_used || promised.is_some() || list.has_distinct_items)
            && self.side.integers(field, range, &mut open)?
        {
            self.steps += len;
            return self.side.close(open).map(|()| Value::Unset);
        }
        // An item can be drawn again by itself, unless the list has promises. The state that keeps those cannot be
        // undone.
        let is_retried =
            promised.is_none() && (list.has_distinct_items || self.side.may_retry_items(&open));
        let start = self.steps;
        for index in 0.. {
            self.count_step(place)?;
            if !self.next_item(list.id, &mut open, index)? {
                break;
            }
            let value = match is_retried {
                true => self.round(None, |walk| {
                    Ok((walk.checked_item(list, numbers, &mut open, start, is_used)?, false))
                })?,
                false => self.checked_item(list, numbers, &mut open, start, is_used)?,
            };
            if is_used {
                values.push(value);
            }
        }
        self.side.close(open)?;
        Ok(if is_used { Value::List(values.into()) } else { Value::Unset })
    }

    #[inline]
    fn item(
        &mut self,
        list: &'f List,
        numbers: Option<Promised>,
        open: &mut S::List,
        is_used: bool,
    ) -> Walked<Value> {
        match (&list.item, numbers) {
            (Declared::Tuple(parts, promises), Some(Promised { range, .. })) => {
                self.tuple(parts, promises, Some((open, range)), is_used)
            }
            (_, Some(Promised { field, range, .. })) => {
                let open = list.is_promised().then_some(open);
                let number = self.side.integer(field, range, open, &self.state)?;
                Ok(Value::Int(number - self.tree[field].offset()))
            }
            (item, None) => self.read(item, is_used),
        }
    }

    /// Reads an item, and fails if the list's items must be distinct and this one is a repeat. `start` is the
    /// number of steps at which the list began, which tells this list from others of the same declaration.
    #[inline]
    fn checked_item(
        &mut self,
        list: &'f List,
        numbers: Option<Promised>,
        open: &mut S::List,
        start: u64,
        is_used: bool,
    ) -> Walked<Value> {
        let value = self.item(list, numbers, open, is_used || list.has_distinct_items)?;
        if !list.has_distinct_items || self.used.insert((start, list.id), &value) {
            return Ok(value);
        }
        let fields = list.item.fields();
        let bounds = fields.iter().flat_map(|&field| self.tree[field].bounds.ends());
        let message = "expected distinct items, but this one comes twice";
        let fault = broken(&self.tree[list.id].place, bounds.chain(list.len.given()), message);
        Err(fault.blaming(|blame| blame.fields = fields))
    }
}
