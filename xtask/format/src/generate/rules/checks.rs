//! Finding the rules that follow a list and are about its cells, such as a loop that requires a table to be
//! symmetric.

use crate::constraints::Lookahead;
use crate::model::{ChainLink, Model};
use crate::syntax::*;

/// If replacing variables by their expressions gives a condition more parts than this, the condition is met only by
/// drawing again.
const LARGEST_CONDITION: usize = 400;
/// A cell's key has room for this many indices and parts of tuples.
pub const DEEPEST_CELL: usize = 4;

/// The later rules on one list or word.
pub struct ListChecks {
    /// The variables that have no value while the list is drawn: the list itself, and those that are set after it.
    pub unknown: Vec<VariableId>,
    pub on_cells: Vec<CellCheck>,
    pub on_counts: Vec<CountCheck>,
}

/// The loops around a rule, from the outermost. A rule has one *instance* for each value of their counters.
#[derive(Clone, Default)]
pub struct Loops(pub Vec<(VariableId, Bounds)>);

pub struct CellCheck {
    pub loops: Loops,
    pub place: Place,
    pub condition: Expr,
    pub cells: Vec<Cell>,
    pub lookahead: Lookahead,
}

/// An expression such as `a[i].0`, which names one number or letter of the list.
pub struct Cell {
    pub expr: Expr,
    /// The index, or the part of a tuple, at each level.
    pub path: Vec<Expr>,
    pub field: FieldId,
}

/// A rule that compares `count(list, value)` with `wanted`.
pub struct CountCheck {
    pub loops: Loops,
    pub value: Expr,
    pub comparison: Binary,
    pub wanted: Expr,
}

impl CellCheck {
    /// If the rule puts neighbouring items in order, as `a[i - 1].0 < a[i].0` does, returns the field that it is
    /// about. Each value of that field must then leave room for those of the later items.
    pub fn chain(&self) -> Option<(FieldId, ChainLink)> {
        let [lower, higher] = match &self.condition {
            Expr::Binary(Binary::Less | Binary::AtMost, sides) => [&sides[0], &sides[1]],
            Expr::Binary(Binary::Greater | Binary::AtLeast, sides) => [&sides[1], &sides[0]],
            _ => return None,
        };
        let [(counter, _)] = self.loops.0[..] else { return None };
        let cell_of = |side: &Expr| self.cells.iter().find(|cell| cell.expr == *side);
        let (lower, higher) = (cell_of(lower)?, cell_of(higher)?);
        let step = offset_from(counter, higher.path.first()?)?
            - offset_from(counter, lower.path.first()?)?;
        if lower.field != higher.field || lower.path[1..] != higher.path[1..] || step.abs() != 1 {
            return None;
        }
        Some((lower.field, ChainLink { is_from_low: step > 0, in_a_round: 1, later_in_round: 0 }))
    }
}

/// What an index such as `i - 1` adds to the counter.
fn offset_from(counter: VariableId, index: &Expr) -> Option<i128> {
    let counter = Expr::Variable(counter);
    let (sign, sides) = match index {
        _ if *index == counter => return Some(0),
        Expr::Binary(Binary::Add, sides) => (1, sides),
        Expr::Binary(Binary::Subtract, sides) => (-1, sides),
        _ => return None,
    };
    let offset = i32::try_from(sides[1].constant()?.int()?).ok()?;
    (sides[0] == counter).then_some(sign * i128::from(offset))
}

impl Loops {
    /// Sets the counters for each instance in turn, and calls `visit`. If `visit` returns false, this stops and
    /// returns false too.
    pub fn for_each(&self, state: &mut State, visit: &mut impl FnMut(&State) -> bool) -> bool {
        self.for_each_from(0, state, visit)
    }

    fn for_each_from(
        &self,
        depth: usize,
        state: &mut State,
        visit: &mut impl FnMut(&State) -> bool,
    ) -> bool {
        let Some((counter, bounds)) = self.0.get(depth) else { return visit(state) };
        let [Some(low), Some(high)] =
            [&bounds.low, &bounds.high].map(|end| state.integer(end.as_ref()?))
        else {
            return true;
        };
        // The rounds are limited here too, because an outer loop whose inner loops are empty never calls `visit`,
        // and could run for very long.
        let last = high
            .saturating_sub(bounds.is_exclusive.into())
            .min(low.saturating_add(crate::MOST_BYTES as i128));
        (low..=last).all(|value| {
            state.set_integer(*counter, value);
            self.for_each_from(depth + 1, state, visit)
        })
    }
}

impl ListChecks {
    /// For each variable, the later rules on the list or word that is read into it.
    pub fn of_all(model: &Model) -> Vec<Option<Self>> {
        let mut all = Vec::from_iter(model.tree.variables.iter().map(|_| None));
        let mut add_block = |steps: &[Step]| {
            for (index, step) in steps.iter().enumerate() {
                if let Action::Read(Pattern::Variable(list), declared) = &step.action
                    && model.tree[*list].is_used
                    && declared.as_field().is_none_or(|field| model.tree[field].is_text())
                {
                    all[list.0] = Finder::new(model, *list, declared).find(&steps[index + 1..]);
                }
            }
        };
        add_block(&model.tree.body);
        for_each_step(&model.tree.body, &mut |step| match &step.action {
            Action::If { then, otherwise, .. } => {
                add_block(then);
                add_block(otherwise);
            }
            Action::Loop { body, .. } => add_block(body),
            _ => {}
        });
        all
    }

    /// A copy of the state at the list's read, in which the instances of its rules can be worked out.
    pub fn own_state(&self, state: &State) -> State {
        let mut own = State::new(state.variables.clone());
        self.unknown.iter().for_each(|variable| own.variables[variable.0] = Value::Unset);
        own
    }
}

struct Finder<'m> {
    model: &'m Model,
    list: VariableId,
    declared: &'m Declared,
    /// The reads between the list and the present step.
    between: Vec<&'m Step>,
    loops: Loops,
    /// The conditions of the branches around the present step.
    guards: Vec<Expr>,
    /// Each variable that a `let` has set since the list was read, with its expression.
    lets: Vec<(VariableId, Expr)>,
    found: ListChecks,
}

impl<'m> Finder<'m> {
    fn new(model: &'m Model, list: VariableId, declared: &'m Declared) -> Self {
        let found = ListChecks { unknown: vec![list], on_cells: Vec::new(), on_counts: Vec::new() };
        Self {
            model,
            list,
            declared,
            between: Vec::new(),
            loops: Loops::default(),
            guards: Vec::new(),
            lets: Vec::new(),
            found,
        }
    }

    fn find(mut self, steps: &'m [Step]) -> Option<ListChecks> {
        self.steps(steps);
        (!self.found.on_cells.is_empty() || !self.found.on_counts.is_empty()).then_some(self.found)
    }

    fn steps(&mut self, steps: &'m [Step]) {
        let has_exit =
            |step| any_step(std::slice::from_ref(step), |action| matches!(action, Action::Exit(_)));
        for step in steps.iter().take_while(|&step| !has_exit(step)) {
            match &step.action {
                Action::Rule(rule) => {
                    for conjunct in self.replaced(rule).conjuncts() {
                        self.add(conjunct, &step.place);
                    }
                }
                Action::Let(Pattern::Variable(variable), value)
                    if self.replaced(value).size() < LARGEST_CONDITION =>
                {
                    let value = self.replaced(value);
                    self.forget(step);
                    self.lets.push((*variable, value));
                }
                Action::If { condition, then, otherwise } => {
                    let condition = self.replaced(condition);
                    for (guard, steps) in
                        [(condition.clone(), then), (condition.unary(Unary::Not), otherwise)]
                    {
                        self.guards.push(guard);
                        self.inner_steps(steps);
                        self.guards.pop();
                    }
                    self.forget(step);
                }
                Action::Loop { head: Head::For(counter, bounds), body, .. } => {
                    let [low, high] = [&bounds.low, &bounds.high]
                        .map(|end| end.as_ref().map(|end| self.replaced(end)));
                    self.forget(step);
                    self.loops.0.push((*counter, Bounds { low, high, ..bounds.clone() }));
                    self.inner_steps(body);
                    self.loops.0.pop();
                }
                Action::Read(..) if self.loops.0.is_empty() && self.guards.is_empty() => {
                    self.forget(step);
                    self.between.push(step);
                }
                _ => self.forget(step),
            }
        }
    }

    fn inner_steps(&mut self, steps: &'m [Step]) {
        let lets = self.lets.clone();
        self.steps(steps);
        self.lets = lets;
    }

    /// Treats every variable that the step sets as unknown from here on.
    fn forget(&mut self, step: &Step) {
        for_each_step(std::slice::from_ref(step), &mut |step| {
            for variable in step.action.variables_set() {
                self.lets.retain(|(known, value)| {
                    *known != variable && !value.variables().contains(&variable)
                });
                self.found.unknown.push(variable);
            }
        });
    }

    fn replaced(&self, expr: &Expr) -> Expr {
        match self.lets.iter().rfind(|(variable, _)| *expr == Expr::Variable(*variable)) {
            Some((_, value)) => value.clone(),
            None => expr.map_parts(|part| self.replaced(part)),
        }
    }

    fn add(&mut self, rule: &Expr, place: &Place) {
        if self.guards.is_empty()
            && let Expr::Binary(comparison, sides) = rule
            && let [Expr::Binary(Binary::Count, arguments), wanted] = &**sides
            && arguments[0] == Expr::Variable(self.list)
        {
            let (value, wanted) = (arguments[1].clone(), wanted.clone());
            self.found.on_counts.push(CountCheck {
                loops: self.loops.clone(),
                value,
                comparison: *comparison,
                wanted,
            });
            return;
        }
        let unless =
            |rule: Expr, guard: &Expr| guard.clone().unary(Unary::Not).binary(Binary::Or, rule);
        let condition = self.guards.iter().rfold(rule.clone(), unless);
        let mut cells: Vec<Cell> = Vec::new();
        condition.for_each(&mut |part| {
            if cells.iter().all(|cell| cell.expr != *part) {
                cells.extend(self.cell(part));
            }
        });
        if cells.is_empty() || condition.size() > LARGEST_CONDITION {
            return;
        }
        let is_counter =
            |variable: &VariableId| self.loops.0.iter().any(|(counter, _)| counter == variable);
        let unknown = Vec::from_iter(
            self.found.unknown.iter().copied().filter(|variable| !is_counter(variable)),
        );
        let exprs = cells.iter().map(|cell| cell.expr.clone()).collect();
        let lookahead = Lookahead::of_cells(self.model, &unknown, &self.between, exprs, &condition);
        self.found.on_cells.push(CellCheck {
            loops: self.loops.clone(),
            place: place.clone(),
            condition,
            cells,
            lookahead,
        });
    }

    /// The cell that an expression names, if it names one.
    fn cell(&self, expr: &Expr) -> Option<Cell> {
        let (mut path, mut inner) = (Vec::new(), expr);
        while *inner != Expr::Variable(self.list) {
            let (outer, step) = match inner {
                Expr::Binary(Binary::Index, sides) => (&sides[0], sides[1].clone()),
                Expr::Unary(Unary::Field(part), tuple) => (&**tuple, Expr::int(*part as i128)),
                _ => return None,
            };
            path.insert(0, step);
            inner = outer;
        }
        let (mut declared, mut is_letter) = (self.declared, false);
        for step in &path {
            declared = match declared {
                Declared::List(list) => &list.item,
                Declared::Tuple(parts, _) => {
                    parts.get(usize::try_from(step.constant()?.int()?).ok()?)?
                }
                Declared::Field(field) if self.model.tree[*field].is_text() && !is_letter => {
                    is_letter = true;
                    declared
                }
                Declared::Field(_) => return None,
            };
        }
        let field = declared.as_field()?;
        let is_cell =
            is_letter || matches!(self.model.tree[field].kind, Kind::Integer(_) | Kind::Char(_));
        (is_cell && path.len() <= DEEPEST_CELL).then(|| Cell { expr: expr.clone(), path, field })
    }
}
