//! Working out how large an input would be, without making it.
//!
//! Each size is at its target, every other number is at its greatest, and each loop's body is
//! visited once and multiplied. So an estimate takes microseconds, however large the input.

use super::sizes::Room;
use crate::facts::{Role, Sized};
use crate::range::Range;
use crate::walk::bind;
use crate::*;

/// What an estimate is for.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// For each size. One that is below its lower bound stands for that bound.
    pub targets: &'a [u64],
    pub room: Room,
    /// The outermost this many levels of lists and loops are counted as one item each, if their items have
    /// sizes of their own. That gives the size of a single test.
    pub single_below: usize,
}

pub struct Estimate {
    pub bytes: f64,
    pub steps: f64,
    /// For each read, how many numbers or letters it takes in all.
    pub totals: Vec<f64>,
    /// For each size, the value that it has.
    pub sizes: Vec<u64>,
    /// Whether the targets are within their bounds, and the sums hold.
    pub is_within_bounds: bool,
    /// Whether each rule on sizes holds, and each promise can be kept.
    pub rules: Vec<bool>,
}

impl Format {
    pub(super) fn estimate(&self, setting: Setting) -> Estimate {
        let estimate = Estimate {
            bytes: 0.0,
            steps: 0.0,
            totals: vec![0.0; self.tree.fields.len()],
            sizes: vec![0; self.facts.sizes.len()],
            is_within_bounds: true,
            rules: Vec::new(),
        };
        let variables = vec![Value::Unset; self.tree.variables.len()];
        let mut estimator = Estimator {
            format: self,
            setting,
            estimate,
            variables,
            middles: Vec::new(),
            times: 1.0,
            variety: 1.0,
            depth: 0,
        };
        estimator.steps(&self.tree.body, true);
        estimator.estimate
    }
}

struct Estimator<'a> {
    format: &'a Format,
    setting: Setting<'a>,
    estimate: Estimate,
    variables: Vec<Value>,
    /// The counter of each open loop, and its middle value.
    middles: Vec<(VariableId, Value)>,
    /// How often the present step is reached.
    times: f64,
    /// How many different values the present item of a list can have.
    variety: f64,
    depth: usize,
}

impl Estimator<'_> {
    fn value(&self, expr: &Expr) -> Value {
        expr.evaluate(&self.variables, &mut 0).unwrap_or_default()
    }

    fn amount(&self, expr: &Expr) -> Option<i128> {
        let value = self.value(expr);
        value.int().or(value.float().map(|number| number as i128))
    }

    /// A length such as `n - i` is on average what it is in the middle round.
    fn on_average<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        let swap = |this: &mut Self| {
            this.middles
                .iter_mut()
                .for_each(|(counter, value)| std::mem::swap(&mut this.variables[counter.0], value));
        };
        swap(self);
        let result = work(self);
        swap(self);
        result
    }

    fn range(&self, bounds: &Bounds) -> Range<i128> {
        let [low, high] = [&bounds.low, &bounds.high].map(|end| self.amount(end.as_ref()?));
        Range { low, high: high.map(|high| high.saturating_sub(bounds.is_exclusive.into())) }
    }

    fn steps(&mut self, steps: &[Step], is_certain: bool) {
        for step in steps {
            self.estimate.steps += self.times;
            match &step.action {
                Action::Read(pattern, declared) => {
                    let value = self.declared(declared, None);
                    bind(pattern, value, &mut self.variables);
                }
                Action::Let(pattern, expr) => bind(pattern, self.value(expr), &mut self.variables),
                Action::Rule(condition) if is_certain => self.rule(condition),
                Action::Sum { term, bound, .. } => {
                    if let Some((term, bound)) = self.amount(term).zip(self.amount(bound)) {
                        self.estimate.is_within_bounds &= self.times * term as f64 <= bound as f64;
                    }
                }
                Action::If { then, otherwise, .. } => {
                    let before = self.estimate.bytes;
                    self.steps(then, false);
                    let after_then = std::mem::replace(&mut self.estimate.bytes, before);
                    self.steps(otherwise, false);
                    self.estimate.bytes = self.estimate.bytes.max(after_then);
                }
                Action::Loop { head: Head::Once, body, .. } => self.steps(body, is_certain),
                Action::Loop { id, head, body } => {
                    let (open, len) = (self.middles.len(), self.rounds(*id, head));
                    self.repeated(*id, len, |estimator| estimator.steps(body, is_certain));
                    self.middles.truncate(open);
                }
                Action::Rule(_) | Action::Unique(_) | Action::Exit(_) => {}
            }
        }
    }

    /// Only an inequality between sizes is planned for. Any other rule is met by trying again.
    fn rule(&mut self, condition: &Expr) {
        fn is_smooth(expr: &Expr) -> bool {
            use Binary::*;
            !matches!(expr, Expr::Binary(Remainder | BitAnd | BitOr | BitXor | Count, _))
                && expr.parts().iter().all(is_smooth)
        }
        let facts = &self.format.facts;
        let is_size = |field: FieldId| facts.fields[field.0].role != Role::Value;
        match condition {
            Expr::Binary(Binary::And, sides) => sides.iter().for_each(|side| self.rule(side)),
            Expr::Binary(Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast, _)
                if is_smooth(condition) && facts.sources_of(condition).into_iter().all(is_size) =>
            {
                self.estimate.rules.push(self.value(condition) == Value::Bool(true));
            }
            _ => {}
        }
    }

    fn rounds(&mut self, id: RepeatId, head: &Head) -> i128 {
        match (head, self.format.facts.repeats[id.0].rounds) {
            (_, Some(size)) => self.size(size, 1, self.setting.room.rounds.into()),
            (Head::For(variable, bounds), _) => {
                self.variables[variable.0] =
                    self.range(bounds).high.map_or(Value::Unset, Value::Int);
                let Range { low, high } = self.on_average(|this| this.range(bounds));
                self.middles.extend(
                    low.zip(high).map(|(low, high)| (*variable, Value::Int(low.midpoint(high)))),
                );
                high.zip(low).map_or(1, |(high, low)| high.saturating_sub(low).saturating_add(1))
            }
            (Head::While(Expr::Binary(_, sides)), _) => {
                let ends = self.amount(&sides[0]).zip(self.amount(&sides[1]));
                ends.map_or(1, |(left, right)| left.saturating_sub(right).saturating_abs())
            }
            _ => 1,
        }
    }

    fn repeated<T>(&mut self, id: RepeatId, len: i128, body: impl FnOnce(&mut Self) -> T) -> T {
        let facts = &self.format.facts;
        let holds = |size: &crate::facts::Size| matches!(size.of, Sized::Field(field) if facts.fields[field.0].within.contains(&id));
        let is_single = self.depth < self.setting.single_below && facts.sizes.iter().any(holds);
        let outer = self.times;
        self.times *= len.clamp(0, if is_single { 1 } else { i128::MAX }) as f64;
        self.estimate.steps += self.times;
        self.depth += 1;
        let value = body(self);
        (self.times, self.depth) = (outer, self.depth - 1);
        value
    }

    fn size(&mut self, index: usize, low: i128, high: i128) -> i128 {
        let target = i128::from(self.setting.targets[index]);
        let Room { size, tests, .. } = self.setting.room;
        let rise = if self.format.facts.tests == Some(index) { tests } else { size };
        let high = high.min(low.saturating_add(rise.into()));
        self.estimate.is_within_bounds &= target <= high.max(0);
        let value = target.min(high).max(low);
        self.estimate.sizes[index] = value.try_into().unwrap_or(0);
        value
    }

    /// `numbered` is the range of a promised list's numbers.
    fn declared(&mut self, declared: &Declared, numbered: Option<Range<i128>>) -> Value {
        match declared {
            Declared::Field(field) => self.field(*field, numbered),
            Declared::Tuple(parts, _) => {
                let part = |(index, part)| self.declared(part, numbered.filter(|_| index < 2));
                Value::Tuple(parts.iter().enumerate().map(part).collect())
            }
            Declared::List(list) => {
                let len = match &list.len {
                    Length::Given(len) => self.on_average(|this| this.amount(len)),
                    Length::Read(field) => self.field(*field, None).int(),
                };
                let (len, mut numbered) = (len.unwrap_or(1), None);
                if !list.promises.is_empty() {
                    let (field, len) = (list.item.fields()[0], len.try_into().unwrap_or(0));
                    let ends = list.item.fields().into_iter().take(2);
                    let ranges = ends.map(|end| self.range(&self.format.tree[end].bounds));
                    let range =
                        ranges.fold(Range::default(), Range::hull).numbered(&list.promises, len);
                    let span = self.format.span(field, range);
                    let is_possible =
                        span.is_some_and(|span| list.impossible_promise(len, span).is_none());
                    self.estimate.rules.push(len == 0 || is_possible);
                    numbered = Some(range);
                }
                let outer = std::mem::replace(&mut self.variety, 1.0);
                let item = self
                    .repeated(list.id, len, |estimator| estimator.declared(&list.item, numbered));
                if list.has_distinct_items {
                    // Items are drawn again until they are new, which needs some to be left over.
                    let usable = self.variety.min(16.0).max(self.variety * 0.8);
                    self.estimate.rules.push(len as f64 <= usable);
                }
                self.variety = outer * self.variety.powf(len as f64);
                Value::Alike((len, item).into())
            }
        }
    }

    fn field(&mut self, id: FieldId, numbered: Option<Range<i128>>) -> Value {
        let (field, facts) = (&self.format.tree[id], &self.format.facts.fields[id.0]);
        let range = numbered.unwrap_or_else(|| self.range(&field.bounds));
        let longest = facts.options.iter().map(|word| word.len() as i128).max();
        let span = self.format.span(id, range).filter(|_| longest.is_none());
        let span = span.unwrap_or(gridwalk_choices::Span { low: 0, high: longest.unwrap_or(0) });
        let greatest = facts.size.map_or(span.high, |size| self.size(size, span.low, span.high));
        let digits = |number: i128| {
            1 + number.unsigned_abs().checked_ilog10().unwrap_or(0) + u32::from(number < 0)
        };
        let digits = f64::from(digits(span.low).max(digits(greatest)));
        let (count, bytes, value) = match field.kind {
            Kind::Integer(integer) => (1.0, digits, Value::Int(greatest - integer.offset)),
            Kind::Float => {
                (1.0, digits + 1.0 + f64::from(self.format.places(id)), Value::Int(greatest))
            }
            Kind::Char(_) => (1.0, 1.0, Value::Unset),
            Kind::Word(_) | Kind::Line(_) => {
                let width =
                    facts.alphabet.iter().map(|letter| letter.len_utf8()).max().unwrap_or(1);
                (
                    greatest as f64,
                    greatest as f64 * width as f64,
                    Value::Alike((greatest, Value::Unset).into()),
                )
            }
        };
        let values = span.width() as f64 + 1.0;
        self.variety *= match field.kind {
            Kind::Integer(_) if field.promise == Some(Promise::Prime) => {
                values / (span.high as f64).ln().max(1.0)
            }
            Kind::Integer(_) => values,
            Kind::Float => values * 10_f64.powi(self.format.places(id) as i32),
            _ if longest.is_some() => facts.options.len() as f64,
            _ => (facts.alphabet.len() as f64).powf(count),
        };
        self.estimate.totals[id.0] += self.times * count;
        self.estimate.steps += self.times * count;
        self.estimate.bytes += self.times * (bytes + 1.0);
        value
    }
}
