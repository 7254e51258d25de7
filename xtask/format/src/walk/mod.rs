//! The interpreter. A *walk* follows a format's steps through one input, and gets each token from a [`Side`], which
//! either takes the token from a text or generates it.

mod declarations;
mod fault;
mod side;
mod unique;

pub use fault::*;
pub use side::*;

use crate::MOST_STEPS;
use crate::syntax::*;
use unique::Used;

/// After this many steps, a walk checks its limit on steps and asks whether it has been cancelled.
const STEPS_TO_A_PAUSE: u64 = 1 << 20;

pub struct Walk<'f, S> {
    tree: &'f SyntaxTree,
    pub side: S,
    pub state: State,
    /// A stack with a copy of all the variables for each round that has begun and may still be undone.
    saved: Vec<Value>,
    /// For each loop, whether it reads any input. A loop that does not only checks rules or keeps counts.
    is_reading: Vec<bool>,
    /// Whether a loop has gone on until the input ended.
    has_ended: bool,
    used: Used,
    /// The number of steps at which the innermost loop began. `once` uses this to tell one run of a loop from
    /// another.
    loop_start: u64,
    steps: u64,
    next_pause: u64,
    is_cancelled: &'f dyn Fn() -> bool,
}

impl<'f, S: Side<'f>> Walk<'f, S> {
    pub fn new(tree: &'f SyntaxTree, side: S, is_cancelled: &'f dyn Fn() -> bool) -> Self {
        let mut is_reading = vec![false; tree.repeats.len()];
        let mut variables = vec![Value::Unset; tree.variables.len()];
        for_each_step(&tree.body, &mut |step| match &step.action {
            Action::Loop { id, head, body } => {
                is_reading[id.0] = !matches!(head, Head::Once) && has_reads(body);
            }
            Action::Sum { total, .. } => variables[total.0] = Value::Int(0),
            _ => {}
        });
        Self {
            tree,
            side,
            state: State::new(variables),
            saved: Vec::new(),
            is_reading,
            has_ended: false,
            used: Used::default(),
            loop_start: 0,
            steps: 0,
            next_pause: 0,
            is_cancelled,
        }
    }

    /// Ends the walk, and frees its variables, which may hold whole lists.
    pub fn into_side(self) -> S {
        self.side
    }

    pub fn run(&mut self) -> Walked<()> {
        self.round(None, |walk| Ok(((), walk.block(&walk.tree.body)?.is_some())))
    }

    /// Runs `play`, which walks one round of a loop or the whole input, and undoes and repeats it for as long as
    /// the side asks for another try. Beside its result, `play` returns whether the round ends its loop.
    fn round<T>(
        &mut self,
        list: Option<&S::List>,
        mut play: impl FnMut(&mut Self) -> Walked<(T, bool)>,
    ) -> Walked<T> {
        let Some(mut checkpoint) = self.side.checkpoint(self.steps) else {
            return Ok(play(self)?.0);
        };
        let (saved, has_ended) = (self.saved.len(), self.has_ended);
        let (used, sets) = (self.used.mark(), self.state.sets.mark());
        self.saved.extend_from_slice(&self.state.variables);
        loop {
            let played = play(self);
            let result = played.as_ref().map(|(_, is_last)| *is_last).map_err(|fault| &**fault);
            if !self.side.tries_again(&mut checkpoint, list, result, self.steps) {
                self.saved.truncate(saved);
                return Ok(played?.0);
            }
            self.state.variables.clone_from_slice(&self.saved[saved..]);
            self.has_ended = has_ended;
            self.used.go_back(used);
            self.state.sets.go_back(sets);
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
                self.steps += self.side.begin_read(pattern, declared, &self.state);
                self.read_into(pattern, declared)?;
            }
            Action::Let(pattern, expr) => self.assign(pattern, expr, place)?,
            Action::Rule(condition) => {
                if !self.holds(condition, place)? {
                    return Err(self.broken_rule(condition, place));
                }
                self.side.note_rule(condition, &self.state);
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
            Action::Sum { total, term, bound } => self.add_term(*total, term, bound, place)?,
            Action::Change(set, SetChange::Create) => {
                self.state.sets.clear(*set);
                self.state.variables[set.0] = Value::Set(*set);
            }
            Action::Change(set, SetChange::Insert(member)) => {
                let member = self.evaluate(member, place)?;
                self.state.sets.insert(*set, member);
            }
            Action::Change(set, SetChange::Remove(member)) => {
                let member = self.evaluate(member, place)?;
                self.state.sets.remove(*set, member);
            }
            Action::If { condition, then, otherwise } => {
                let steps = if self.holds(condition, place)? { then } else { otherwise };
                // A rule that breaks in this branch might hold in the other, so the condition's variables are
                // blamed too.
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

    fn assign(&mut self, pattern: &Pattern, expr: &Expr, place: &Place) -> Walked<()> {
        if let Pattern::Variable(variable) = pattern
            && let Some(number) = expr.plain_integer(&self.state, &mut self.steps)
        {
            self.state.set_integer(*variable, number);
        } else {
            let value = self.evaluate(expr, place)?;
            self.state.bind(pattern, value);
        }
        Ok(())
    }

    fn add_term(
        &mut self,
        total: VariableId,
        term: &Expr,
        bound: &Expr,
        place: &Place,
    ) -> Walked<()> {
        // Nearly every term is an integer that keeps the total within its bound.
        if let Some(before) = self.state.variables[total.0].int()
            && let Some(added) = term.plain_integer(&self.state, &mut self.steps)
            && let Some(most) = bound.plain_integer(&self.state, &mut self.steps)
            && let Some(sum) = before.checked_add(added)
            && sum <= most
        {
            self.state.set_integer(total, sum);
            return Ok(());
        }
        let before = std::mem::take(&mut self.state.variables[total.0]);
        let (added, most) = (self.evaluate(term, place)?, self.evaluate(bound, place)?);
        let sum = Binary::Add.apply(before, added, &self.state, &mut 0);
        let sum = sum.map_err(|why| self.undefined(term, place, why))?;
        // Floats get a small tolerance, since 0.1 and 0.2 add up to slightly more than 0.3.
        let is_within = match sum.int().zip(most.int()) {
            Some((sum, most)) => sum <= most,
            None => sum.float() <= most.float().map(|most| most + most.abs() * 1e-9),
        };
        if !is_within {
            let [term_text, most, sum] = [term, &Expr::Constant(most), &Expr::Constant(sum)]
                .map(|expr| self.tree.show(expr));
            let message = format!("expected `sum({term_text}) <= {most}`, but it reaches {sum}");
            return Err(broken(place, [term], message));
        }
        self.state.variables[total.0] = sum;
        Ok(())
    }

    /// The fault for a rule that is false. If `&&` joins several conditions, only the first false one is blamed.
    fn broken_rule(&mut self, condition: &Expr, place: &Place) -> Box<Fault> {
        let mut parts = condition.conjuncts().into_iter();
        let part =
            parts.find(|part| !self.holds(part, place).unwrap_or(false)).unwrap_or(condition);
        broken(place, [part], format!("expected `{}`", self.tree.show(part)))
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
        let mut list =
            if self.is_reading[id.0] { Some(self.open(id, extent, None)?) } else { None };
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
                self.state.set_integer(*variable, first + i128::from(index));
            }
            let play = |walk: &mut Self| {
                let mut jump = walk.block(body)?.filter(|&jump| jump != Jump::Continue(id));
                if jump.is_none()
                    && let Head::While(condition) = head
                    && !walk.holds(condition, place)?
                {
                    jump = Some(Jump::Break(id));
                }
                Ok((jump, jump.is_some()))
            };
            let jump =
                if list.is_some() { self.round(list.as_ref(), play)? } else { play(self)?.0 };
            if let Some(jump) = jump {
                onward = (jump != Jump::Break(id)).then_some(jump);
                break;
            }
        }
        if let Some(list) = list {
            self.side.close(list)?;
        }
        Ok(onward)
    }

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
    ) -> Walked<S::List> {
        let list = self.side.open(id, extent, promised, &self.state)?;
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

    #[inline]
    fn evaluate(&mut self, expr: &Expr, place: &Place) -> Walked<Value> {
        let value = expr.evaluate(&self.state, &mut self.steps);
        value.map_err(|why| self.undefined(expr, place, why))
    }

    #[cold]
    fn undefined(&self, expr: &Expr, place: &Place, why: &str) -> Box<Fault> {
        // Drawing again cannot change the kind of a value, so no variable is blamed for mixed kinds.
        let causes = (why != MIXED_KINDS).then_some(expr);
        broken(place, causes, format!("`{}` {why}", self.tree.show(expr)))
    }

    fn holds(&mut self, condition: &Expr, place: &Place) -> Walked<bool> {
        if let Some(truth) = condition.plain_truth(&self.state, &mut self.steps) {
            return Ok(truth);
        }
        match self.evaluate(condition, place)? {
            Value::Bool(truth) => Ok(truth),
            _ => Err(self.undefined(condition, place, "is neither true nor false")),
        }
    }

    /// Evaluates a bound or a length as an integer. If it is a float, such as `2.5e5`, then `round` rounds it.
    #[inline]
    fn whole(&mut self, expr: &Expr, place: &Place, round: fn(f64) -> f64) -> Walked<i128> {
        if let Some(number) = expr.plain_integer(&self.state, &mut self.steps) {
            return Ok(number);
        }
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
