//! The interpreter. It follows a format's steps, and leaves each token to a [`Side`], which either
//! takes it from a text or makes it up.

use crate::fault::*;
use crate::range::Range;
use crate::side::*;
use crate::unique::Used;
use crate::*;

/// How often a walk looks at its limit, and asks whether it is cancelled.
const STEPS_TO_A_PAUSE: u64 = 1 << 20;

pub struct Walk<'f, S> {
    tree: &'f SyntaxTree,
    pub side: S,
    variables: Vec<Value>,
    /// Which loops read something. The others only check rules or keep counts.
    is_reading: Vec<bool>,
    /// Whether a loop has gone on until the input ended.
    has_ended: bool,
    used: Used,
    /// The step at which the innermost loop began, which tells one run of it from another.
    loop_start: u64,
    steps: u64,
    next_pause: u64,
    is_cancelled: &'f dyn Fn() -> bool,
}

impl<'f, S: Side<'f>> Walk<'f, S> {
    pub fn new(tree: &'f SyntaxTree, side: S, is_cancelled: &'f dyn Fn() -> bool) -> Self {
        let mut is_reading = vec![false; tree.repeats.len()];
        for_each_step(&tree.body, &mut |step| {
            if let Action::Loop { id, head, body } = &step.action {
                is_reading[id.0] = !matches!(head, Head::Once) && has_reads(body);
            }
        });
        let variables = vec![Value::Unset; tree.variables.len()];
        Self {
            tree,
            side,
            variables,
            is_reading,
            has_ended: false,
            used: Used::default(),
            loop_start: 0,
            steps: 0,
            next_pause: 0,
            is_cancelled,
        }
    }

    pub fn run(&mut self) -> Walked<()> {
        self.round(None, |walk| Ok(((), walk.block(&walk.tree.body)?.is_some())))
    }

    /// Plays one round of a loop, or the whole input, as often as the side wants to try it.
    /// `play` also returns whether the round ends its loop.
    fn round<T>(
        &mut self,
        list: Option<&S::List>,
        mut play: impl FnMut(&mut Self) -> Walked<(T, bool)>,
    ) -> Walked<T> {
        let Some(mut checkpoint) = self.side.checkpoint(self.steps) else {
            return Ok(play(self)?.0);
        };
        let (variables, has_ended, used) =
            (self.variables.clone(), self.has_ended, self.used.position());
        loop {
            let played = play(self);
            let result = played.as_ref().map(|(_, is_last)| *is_last).map_err(|fault| &**fault);
            if !self.side.tries_again(&mut checkpoint, list, result, self.steps) {
                return Ok(played?.0);
            }
            self.variables.clone_from(&variables);
            self.has_ended = has_ended;
            self.used.go_back(used);
        }
    }

    #[inline]
    fn count_step(&mut self, place: &Place) -> Walked<()> {
        self.steps += 1;
        if self.steps > self.next_pause { self.pause(place) } else { Ok(()) }
    }

    #[cold]
    fn pause(&mut self, place: &Place) -> Walked<()> {
        self.next_pause = MOST_STEPS.min(self.steps + STEPS_TO_A_PAUSE);
        if self.steps > MOST_STEPS {
            return Err(fault(
                place,
                FaultKind::TooLarge,
                format!("it takes over {MOST_STEPS} steps"),
            ));
        }
        if (self.is_cancelled)() {
            Err(fault(place, FaultKind::Final, "it was cancelled"))
        } else {
            Ok(())
        }
    }

    fn block(&mut self, steps: &'f [Step]) -> Walked<Option<Jump>> {
        for step in steps {
            self.count_step(&step.place)?;
            if let Some(jump) = self.step(step)? {
                return Ok(Some(jump));
            }
        }
        Ok(None)
    }

    fn step(&mut self, step: &'f Step) -> Walked<Option<Jump>> {
        let place = &step.place;
        match &step.action {
            Action::Read(..) if self.has_ended => {
                return Err(fault(
                    place,
                    FaultKind::Final,
                    "the loop before this has read all of the input",
                ));
            }
            Action::Read(pattern, declared) => {
                self.side.begin_read(declared, &self.variables);
                let value = self.read(declared, self.tree.is_used(pattern))?;
                bind(pattern, value, &mut self.variables);
            }
            Action::Let(pattern, expr) => {
                let value = self.evaluate(expr, place)?;
                bind(pattern, value, &mut self.variables);
            }
            Action::Rule(condition) => {
                if !self.holds(condition, place)? {
                    return Err(self.broken_rule(condition, place));
                }
            }
            Action::Unique(expr) => {
                let value = self.evaluate(expr, place)?;
                if !self.used.insert((self.loop_start, std::ptr::from_ref(step)), &value) {
                    let message = format!(
                        "expected `once({})`, but this value comes twice",
                        self.tree.show(expr)
                    );
                    return Err(broken(place, [expr], message));
                }
            }
            Action::Sum { total, term, bound } => {
                let before = std::mem::take(&mut self.variables[total.0]);
                let before = if before == Value::Unset { Value::Int(0) } else { before };
                let (added, most) = (self.evaluate(term, place)?, self.evaluate(bound, place)?);
                let sum = Binary::Add
                    .apply(before, added, &mut 0)
                    .map_err(|why| self.undefined(term, place, why))?;
                // Floats such as 0.1 and 0.2 add up to a hair too much.
                let is_within = match sum.int().zip(most.int()) {
                    Some((sum, most)) => sum <= most,
                    None => sum.float() <= most.float().map(|most| most + most.abs() * 1e-9),
                };
                if !is_within {
                    let [term_text, most, sum] =
                        [term, &Expr::Constant(most), &Expr::Constant(sum)]
                            .map(|expr| self.tree.show(expr));
                    return Err(broken(
                        place,
                        [term],
                        format!("expected `sum({term_text}) <= {most}`, but it reaches {sum}"),
                    ));
                }
                self.variables[total.0] = sum;
            }
            Action::If { condition, then, otherwise } => {
                let steps = if self.holds(condition, place)? { then } else { otherwise };
                // Another branch might have kept the rule.
                let add = |blame: &mut Blame| blame.variables.extend(condition.variables());
                return self.block(steps).map_err(|fault| fault.blaming(add));
            }
            Action::Loop { id, head, body } => {
                let outer = self.loop_start;
                self.loop_start = if let Head::Once = head { outer } else { self.steps };
                let onward = self.repeat(*id, head, body);
                self.loop_start = outer;
                return onward;
            }
            Action::Exit(exit) if exit.doubt.is_none() || self.side.takes_exit(step) => {
                return Ok(Some(exit.jump));
            }
            Action::Exit(_) => {}
        }
        Ok(None)
    }

    /// Only the first part of an `&&` that is false is blamed.
    fn broken_rule(&mut self, condition: &Expr, place: &Place) -> Box<Fault> {
        let mut miss = None;
        if let Expr::Binary(operator, sides) = condition {
            let [left, right] = [0, 1].map(|side| self.evaluate(&sides[side], place).ok());
            if *operator == Binary::And {
                return self
                    .broken_rule(&sides[usize::from(left == Some(Value::Bool(true)))], place);
            }
            let slack = match operator {
                Binary::Equal | Binary::AtMost | Binary::AtLeast => Some(0),
                Binary::Less => Some(1),
                Binary::Greater => Some(-1),
                _ => None,
            };
            let by = || left?.int()?.checked_sub(right?.int()?)?.checked_add(slack?);
            miss = by().map(|by| Miss { by, is_equality: *operator == Binary::Equal });
        }
        let message = format!("expected `{}`", self.tree.show(condition));
        broken(place, [condition], message).blaming(|blame| blame.miss = miss)
    }

    fn repeat(&mut self, id: RepeatId, head: &'f Head, body: &'f [Step]) -> Walked<Option<Jump>> {
        let (place, mut first) = (&self.tree[id].place, 0);
        let extent = match head {
            Head::For(_, bounds) => {
                let Range { low, high } = self.range(bounds, place)?;
                first = low.unwrap_or(0);
                let len = high.unwrap_or(0).saturating_sub(first).saturating_add(1).max(0);
                Extent::Exactly(len.try_into().unwrap_or(u64::MAX))
            }
            Head::While(condition) if !self.holds(condition, place)? => return Ok(None),
            Head::While(_) => Extent::UntilTold,
            Head::MoreInput => Extent::UntilInputEnds,
            Head::Once => Extent::Exactly(1),
        };
        let mut list = self.is_reading[id.0].then(|| self.open(id, extent, None)).transpose()?;
        let mut onward = None;
        for index in 0.. {
            self.count_step(place)?;
            let has_next = match &mut list {
                Some(list) => self.next_item(id, list, index)?,
                None => extent != Extent::Exactly(index),
            };
            if !has_next {
                self.has_ended |= extent == Extent::UntilInputEnds;
                break;
            }
            if let Head::For(variable, _) = head {
                self.variables[variable.0] = Value::Int(first + i128::from(index));
            }
            let play = |walk: &mut Self| {
                let jump =
                    match (walk.block(body)?.filter(|&jump| jump != Jump::Continue(id)), head) {
                        (None, Head::While(condition)) if !walk.holds(condition, place)? => {
                            Some(Jump::Break(id))
                        }
                        (jump, _) => jump,
                    };
                Ok((jump, jump.is_some()))
            };
            let jump =
                if list.is_some() { self.round(list.as_ref(), play)? } else { play(self)?.0 };
            if let Some(jump) = jump {
                onward = (jump != Jump::Break(id)).then_some(jump);
                break;
            }
        }
        list.map_or(Ok(()), |list| self.side.close(list))?;
        Ok(onward)
    }

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
    ) -> Walked<S::List> {
        let list = self.side.open(id, extent, promised)?;
        self.side.gap(GapOwner::Opening(id));
        Ok(list)
    }

    #[inline]
    fn next_item(&mut self, id: RepeatId, list: &mut S::List, index: u64) -> Walked<bool> {
        let has_next = self.side.has_next(list)?;
        if has_next && index > 0 {
            self.side.gap(GapOwner::Between(id));
        }
        Ok(has_next)
    }

    /// The value is built only if it `is_used`.
    fn read(&mut self, declared: &'f Declared, is_used: bool) -> Walked<Value> {
        match declared {
            Declared::Field(field) => self.field(*field, is_used),
            Declared::Tuple(parts, promises) => self.tuple(parts, promises, None, is_used),
            Declared::List(list) => self.list(list, is_used),
        }
    }

    fn field(&mut self, id: FieldId, is_used: bool) -> Walked<Value> {
        let Field { kind, bounds, place, .. } = &self.tree[id];
        self.side.gap(GapOwner::Field(id));
        if *kind == Kind::Float {
            let range = self.float_range(bounds, place)?;
            return Ok(Value::Float(self.side.float(id, range)?));
        }
        let range = self.range(bounds, place)?;
        if let Kind::Integer(integer) = kind {
            return Ok(Value::Int(self.side.integer(id, range, None)? - integer.offset));
        }
        let letters = self.side.letters(id, range)?;
        self.steps += letters.len() as u64;
        Ok(match kind {
            Kind::Char(_) => Value::Int(u32::from(letters[0]).into()),
            _ if is_used => Value::word(letters.iter().copied()),
            _ => Value::Unset,
        })
    }

    /// `edge` is there for an item of a list of edges.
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
                let (own, all) = (
                    self.range(bounds, place)?,
                    edge.as_ref().map(|edge| edge.1).unwrap_or_default(),
                );
                *range = Range { low: own.low.or(all.low), high: own.high.or(all.high) };
            }
            let numbers = self.side.pair(ends, promises, edge.map(|(list, _)| list))?;
            let value = |at: usize| Value::Int(numbers[at] - self.tree[ends[at].0].offset());
            values.extend([0, 1].map(value).into_iter().filter(|_| is_used));
            parts = rest;
        }
        for part in parts {
            values.extend(Some(self.read(part, is_used)?).filter(|_| is_used));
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
        if let Some(field) = first.filter(|_| len > 0 || !list.promises.is_empty()) {
            let mut range = Range::default();
            for end in list.item.fields().into_iter().take(2) {
                range = range.hull(self.range(&self.tree[end].bounds, place)?);
            }
            numbers = Some(Promised { list, field, range: range.numbered(&list.promises, len) });
        }
        let promised = numbers.filter(|_| !list.promises.is_empty());
        let (mut open, mut values) =
            (self.open(list.id, Extent::Exactly(len), promised)?, Vec::new());
        if let Some(Promised { field, range, .. }) = numbers
            && !(is_used || promised.is_some() || list.has_distinct_items)
            && self.side.integers(field, range, &mut open)?
        {
            self.steps += len;
            return self.side.close(open).map(|()| Value::Unset);
        }
        let start = self.steps;
        for index in 0.. {
            self.count_step(place)?;
            if !self.next_item(list.id, &mut open, index)? {
                break;
            }
            let value = match list.has_distinct_items {
                true => self.distinct_item(list, numbers, &mut open, start)?,
                false => self.item(list, numbers, &mut open, is_used)?,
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
                let number =
                    self.side.integer(field, range, (!list.promises.is_empty()).then_some(open))?;
                Ok(Value::Int(number - self.tree[field].offset()))
            }
            (item, None) => self.read(item, is_used),
        }
    }

    /// `start` is the step at which its list began. A repeat is drawn again, as a round of its own.
    fn distinct_item(
        &mut self,
        list: &'f List,
        numbers: Option<Promised>,
        open: &mut S::List,
        start: u64,
    ) -> Walked<Value> {
        let mut play = |walk: &mut Self| {
            let value = walk.item(list, numbers, open, true)?;
            if walk.used.insert((start, list.id), &value) {
                return Ok((value, false));
            }
            let (tree, fields) = (walk.tree, list.item.fields());
            let bounds = fields.iter().flat_map(|&field| tree[field].bounds.ends());
            let message = "expected distinct items, but this one comes twice";
            let fault = broken(&tree[list.id].place, bounds.chain(list.len.given()), message);
            Err(fault.blaming(|blame| blame.fields = fields))
        };
        // A keeper of other promises cannot take an item back.
        if list.promises.is_empty() { self.round(None, play) } else { Ok(play(self)?.0) }
    }

    #[inline]
    fn evaluate(&mut self, expr: &Expr, place: &Place) -> Walked<Value> {
        let value = expr.evaluate(&self.variables, &mut self.steps);
        value.map_err(|why| self.undefined(expr, place, why))
    }

    #[cold]
    fn undefined(&self, expr: &Expr, place: &Place, why: &str) -> Box<Fault> {
        // No other values would be of another kind.
        let causes = (why != expr::MISMATCH).then_some(expr);
        broken(place, causes, format!("`{}` {why}", self.tree.show(expr)))
    }

    fn holds(&mut self, condition: &Expr, place: &Place) -> Walked<bool> {
        match self.evaluate(condition, place)? {
            Value::Bool(truth) => Ok(truth),
            _ => Err(self.undefined(condition, place, "is neither true nor false")),
        }
    }

    /// A float, such as `2.5e5`, is rounded.
    #[inline]
    fn whole(&mut self, expr: &Expr, place: &Place, round: fn(f64) -> f64) -> Walked<i128> {
        match self.evaluate(expr, place)? {
            Value::Int(number) => Ok(number),
            Value::Float(number) => Ok(round(number) as i128),
            _ => Err(self.undefined(expr, place, "is not a number")),
        }
    }

    #[inline]
    fn range(&mut self, bounds: &Bounds, place: &Place) -> Walked<Range<i128>> {
        let mut range = Range::default();
        if let Some(low) = &bounds.low {
            range.low = Some(self.whole(low, place, f64::ceil)?);
        }
        if let Some(high) = &bounds.high {
            range.high = Some(match bounds.is_exclusive {
                true => self.whole(high, place, f64::ceil)?.saturating_sub(1),
                false => self.whole(high, place, f64::floor)?,
            });
        }
        Ok(range)
    }

    fn float_range(&mut self, bounds: &Bounds, place: &Place) -> Walked<Range<f64>> {
        let mut end = |expr: &Expr| {
            let number = self.evaluate(expr, place)?.float();
            number.ok_or_else(|| self.undefined(expr, place, "is not a number"))
        };
        let low = bounds.low.as_ref().map(&mut end).transpose()?;
        let high = bounds.high.as_ref().map(end).transpose()?;
        Ok(Range {
            low,
            high: high.map(|high| if bounds.is_exclusive { high.next_down() } else { high }),
        })
    }
}

pub fn bind(pattern: &Pattern, value: Value, variables: &mut [Value]) {
    match (pattern, value) {
        (Pattern::Variable(variable), value) => variables[variable.0] = value,
        (Pattern::Tuple(patterns), Value::Tuple(parts) | Value::List(parts)) => {
            patterns.iter().zip(&*parts).for_each(|(to, part)| bind(to, part.clone(), variables));
        }
        _ => {}
    }
}
