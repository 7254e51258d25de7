//! Turning a format's steps into a network. `declarations.rs` has its reads, and `loops.rs` its loops.

use super::interval::EITHER;
use super::network::*;
use super::search::Direction;
use super::symbols::{Probe, Symbol};
use crate::model::Model;
use crate::parse::Comparison;
use crate::syntax::*;
use gridwalk_choices::Span;
use std::collections::BTreeMap;

/// Past these, the rest of a format is left out of the network. That only makes its limits less sharp.
const MOST_NODES: usize = 4000;
const MOST_DEPTH: usize = 100;

/// The network of a whole format, and which node stands for what.
pub struct Whole {
    pub network: Network,
    pub index: Index,
}

#[derive(Default)]
pub struct Index {
    /// An integer's value as it stands in the text, or a word's length.
    pub fields: BTreeMap<FieldId, NodeId>,
    /// How often a loop with no bound goes round.
    pub rounds: BTreeMap<RepeatId, NodeId>,
    pub counters: Vec<NodeId>,
    /// What each `sum` comes to, by the variable that holds it.
    pub totals: BTreeMap<VariableId, NodeId>,
    /// For each comparison in a `where`, its first side that is not constant.
    pub comparisons: Vec<Comparison>,
    pub sides: Vec<SideNode>,
    pub costs: Vec<Cost>,
}

pub struct SideNode {
    /// The side where its rule is reached, and its value anywhere.
    pub node: NodeId,
    pub value: NodeId,
    pub place: Place,
    /// The direction in which the rule limits it.
    pub direction: Direction,
}

/// Something that takes bytes or steps, and how often it is reached.
pub struct Cost {
    pub of: Counted,
    /// Each list or loop around it, from the outermost, and its number of items.
    pub within: Vec<(RepeatId, NodeId)>,
}

pub enum Counted {
    Field(FieldId),
    Steps(usize),
}

pub struct Compiler<'m> {
    pub model: &'m Model,
    pub network: Network,
    pub index: Index,
    pub variables: Vec<Symbol>,
    /// For each running total, what the present round has added to it.
    pub added: BTreeMap<VariableId, Symbol>,
    pub scope: ScopeId,
    /// As in [`Cost::within`].
    pub within: Vec<(RepeatId, NodeId)>,
    /// The scope of the innermost loop's body, if that loop is sure to go round as often as it counts.
    pub counted_body: Option<ScopeId>,
    pub pass: Pass,
    pub probes: Vec<(NodeId, Probe)>,
    /// The expressions that name a cell of the list that is being read.
    pub cells: Vec<Expr>,
    /// For the value of a `Usize1`, the node of its text.
    pub texts: BTreeMap<NodeId, NodeId>,
    /// The node of the field that was compiled last.
    pub last_field: Option<NodeId>,
    /// The step that new constraints come from.
    pub place: Place,
    depth: usize,
}

/// Why steps are being compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// For the one round that stands for all, whose nodes the [`Index`] records.
    Indexed,
    /// For another round, such as the first or the smallest, which must be possible too.
    OtherRound,
    Lookahead,
}

/// What the variables and the running totals are at the end of a branch.
pub struct Ending {
    pub scope: ScopeId,
    variables: Vec<Symbol>,
    added: BTreeMap<VariableId, Symbol>,
}

impl Whole {
    pub fn of(model: &Model) -> Self {
        let mut compiler = Compiler::new(model, Pass::Indexed);
        for_each_step(&model.tree.body, &mut |step| {
            if let Action::Sum { total, .. } = step.action {
                compiler.variables[total.0] = Symbol::int(0);
            }
        });
        compiler.block(&model.tree.body);
        Self { network: compiler.network, index: compiler.index }
    }
}

impl<'m> Compiler<'m> {
    pub fn new(model: &'m Model, pass: Pass) -> Self {
        Self {
            model,
            network: Network::new(),
            index: Index::default(),
            variables: vec![Symbol::Opaque; model.tree.variables.len()],
            added: BTreeMap::new(),
            scope: ROOT,
            within: Vec::new(),
            counted_body: None,
            pass,
            probes: Vec::new(),
            cells: Vec::new(),
            texts: BTreeMap::new(),
            last_field: None,
            place: Place { file: "".into(), line: 0 },
            depth: 0,
        }
    }

    pub fn free(&mut self, start: Span) -> NodeId {
        self.network.add(Operation::Free, self.scope, start)
    }

    /// The node of `left operator right`.
    pub fn op(&mut self, left: NodeId, operator: Binary, right: NodeId) -> NodeId {
        self.network.binary(operator, left, right)
    }

    /// The same with a constant on the right.
    pub fn op_with(&mut self, left: NodeId, operator: Binary, right: i128) -> NodeId {
        let right = self.network.constant(right);
        self.op(left, operator, right)
    }

    pub fn require(&mut self, node: NodeId, origin: Origin) {
        if self.network.constant_of(node) != Some(1) {
            let (scope, place) = (self.scope, self.place.clone());
            self.network.constraints.push(Constraint { node, scope, origin, place });
        }
    }

    pub fn require_at_most(&mut self, left: NodeId, right: NodeId, origin: Origin) {
        let holds = self.op(left, Binary::AtMost, right);
        self.require(holds, origin);
    }

    pub fn add_cost(&mut self, of: Counted) {
        if self.pass == Pass::Indexed {
            self.index.costs.push(Cost { of, within: self.within.clone() });
        }
    }

    pub fn block(&mut self, steps: &[Step]) {
        self.add_cost(Counted::Steps(steps.len()));
        self.depth += 1;
        for (index, step) in steps.iter().enumerate() {
            if self.network.nodes.len() > MOST_NODES || self.depth > MOST_DEPTH {
                self.forget_all_set_in(&steps[index..]);
                break;
            }
            self.place = step.place.clone();
            if may_jump_out(std::slice::from_ref(step)) {
                self.jumping_step(step, &steps[index + 1..]);
                break;
            }
            self.step(step);
        }
        self.depth -= 1;
    }

    /// The `rest` of the block is reached only if the step does not jump.
    fn jumping_step(&mut self, step: &Step, rest: &[Step]) {
        let always_jumps =
            |steps: &[Step]| matches!(steps.last(), Some(Step { action: Action::Exit(_), .. }));
        match &step.action {
            Action::Exit(_) => {}
            Action::If { condition, then, otherwise } if always_jumps(then) => {
                let guard = self.condition(condition);
                self.branch(guard, then, &[otherwise, rest].concat());
            }
            Action::If { condition, then, otherwise } if always_jumps(otherwise) => {
                let guard = self.condition(condition);
                self.branch(guard, &[then, rest].concat(), otherwise);
            }
            _ => {
                self.step(step);
                let goes_on = self.free(EITHER);
                self.branch(goes_on, rest, &[]);
            }
        }
    }

    pub fn step(&mut self, step: &Step) {
        match &step.action {
            Action::Read(pattern, declared) => {
                let symbol = self.declared(declared);
                self.bind(pattern, symbol);
            }
            Action::Let(pattern, expr) => {
                let symbol = self.symbol(expr);
                self.bind(pattern, symbol);
                if let Some((total, operator, term)) = addition(&step.action) {
                    let term = self.symbol(term);
                    self.note_added(total, operator, &term);
                }
            }
            Action::Rule(condition) => self.rule(condition),
            Action::Unique(value) => self.unique(value),
            Action::Sum { total, term, bound } => self.sum(*total, term, bound),
            Action::Change(set, _) => self.variables[set.0] = Symbol::Opaque,
            Action::If { condition, then, otherwise } => {
                let guard = self.condition(condition);
                self.branch(guard, then, otherwise);
            }
            Action::Loop { id, head, body } => self.repeat(*id, head, body),
            Action::Exit(_) => {}
        }
    }

    pub fn condition(&mut self, condition: &Expr) -> NodeId {
        let symbol = self.symbol(condition);
        self.truth(&symbol)
    }

    pub fn rule(&mut self, rule: &Expr) {
        for conjunct in rule.conjuncts() {
            let symbol = self.symbol(conjunct);
            let Some(node) = self.number(&symbol) else { continue };
            self.require(node, Origin::Rule);
            if self.pass == Pass::Indexed {
                self.index_side(rule, conjunct, node);
            }
        }
    }

    fn index_side(&mut self, rule: &Expr, comparison: &Expr, node: NodeId) {
        let (Expr::Binary(_, sides), Operation::Binary(operator, nodes)) =
            (comparison, self.network.nodes[node.0].operation)
        else {
            return;
        };
        let is_left_lower = match operator {
            Binary::Less | Binary::AtMost => true,
            Binary::Greater | Binary::AtLeast => false,
            _ => return,
        };
        let side = usize::from(sides[0].constant().is_some());
        let comparison = Comparison { rule: rule.clone(), side: sides[side].clone() };
        let direction = if is_left_lower == (side == 0) { Direction::Up } else { Direction::Down };
        self.index.comparisons.push(comparison);
        let node = self.network.add(Operation::Between([nodes[side]; 2]), self.scope, super::ANY);
        self.index.sides.push(SideNode {
            node,
            value: nodes[side],
            place: self.place.clone(),
            direction,
        });
    }

    fn sum(&mut self, total: VariableId, term: &Expr, bound: &Expr) {
        let (term, before) = (self.symbol(term), self.variables[total.0].clone());
        let term = self.number(&term).map_or(Symbol::Opaque, Symbol::Number);
        self.variables[total.0] = self.apply(Binary::Add, &before, &term);
        self.note_added(total, Binary::Add, &term);
        self.bound_total(total, bound);
        // A lookahead counts only the rounds from the present one on.
        let earlier = match self.pass {
            Pass::Indexed => Some(self.network.constant(0)),
            Pass::Lookahead => self.number(&before),
            Pass::OtherRound => None,
        };
        if let (Some(earlier), Symbol::Number(term), Some(bound)) =
            (earlier, term, self.whole(bound, f64::floor))
        {
            let times = self.times();
            let later = self.op(times, Binary::Multiply, term);
            let all = self.op(earlier, Binary::Add, later);
            self.require_at_most(all, bound, Origin::AlikeRounds);
        }
    }

    pub fn bound_total(&mut self, total: VariableId, bound: &Expr) {
        let Symbol::Number(so_far) = self.variables[total.0] else { return };
        let Some(bound) = self.whole(bound, f64::floor) else { return };
        self.require_at_most(so_far, bound, Origin::Rule);
        if self.pass == Pass::Indexed {
            self.index.totals.insert(total, so_far);
        }
    }

    /// How often the present step is reached, if the rounds are alike.
    fn times(&mut self) -> NodeId {
        let one = self.network.constant(1);
        self.within
            .clone()
            .into_iter()
            .fold(one, |times, (_, len)| self.op(times, Binary::Multiply, len))
    }

    pub fn note_added(&mut self, total: VariableId, operator: Binary, term: &Symbol) {
        if let Some(before) = self.added.get(&total).cloned() {
            let added = self.apply(operator, &before, term);
            self.added.insert(total, added);
        }
    }

    fn branch(&mut self, guard: NodeId, then: &[Step], otherwise: &[Step]) {
        let first = self.alternative(guard, |this| this.block(then));
        let negated = self.op_with(guard, Binary::Equal, 0);
        let second = self.alternative(negated, |this| this.block(otherwise));
        self.join(first, second);
    }

    /// Compiles something in a scope of its own, and leaves the variables as they were.
    pub fn alternative(&mut self, guard: NodeId, compile: impl FnOnce(&mut Self)) -> Ending {
        let (outer, variables, added) = (self.scope, self.variables.clone(), self.added.clone());
        let scope = self.network.add_scope(outer, guard);
        self.scope = scope;
        compile(self);
        self.scope = outer;
        let variables = std::mem::replace(&mut self.variables, variables);
        Ending { scope, variables, added: std::mem::replace(&mut self.added, added) }
    }

    /// Goes on after two alternatives, of which just one is reached.
    pub fn join(&mut self, first: Ending, second: Ending) {
        let scopes = [first.scope, second.scope];
        for (index, both) in first.variables.into_iter().zip(second.variables).enumerate() {
            self.variables[index] = self.either(scopes, both.into());
        }
        for ((total, first), (_, second)) in first.added.into_iter().zip(second.added) {
            let added = self.either(scopes, [first, second]);
            self.added.insert(total, added);
        }
    }

    fn either(&mut self, scopes: [ScopeId; 2], [first, second]: [Symbol; 2]) -> Symbol {
        if first == second {
            return first;
        }
        let is_plain = |symbol: &Symbol| matches!(symbol, Symbol::Known(_) | Symbol::Number(_));
        if is_plain(&first)
            && is_plain(&second)
            && let (Some(first), Some(second)) = (self.number(&first), self.number(&second))
        {
            let operation = Operation::Either(scopes, [first, second]);
            return Symbol::Number(self.network.add(operation, self.scope, super::ANY));
        }
        Symbol::Opaque
    }

    pub fn forget_all_set_in(&mut self, steps: &[Step]) {
        for_each_step(steps, &mut |step| {
            for variable in step.action.variables_set() {
                self.variables[variable.0] = Symbol::Opaque;
                self.added.entry(variable).and_modify(|added| *added = Symbol::Opaque);
            }
        });
    }
}

/// The parts of `total += term` or `total -= term`.
pub fn addition(action: &Action) -> Option<(VariableId, Binary, &Expr)> {
    match action {
        Action::Let(
            Pattern::Variable(total),
            Expr::Binary(operator @ (Binary::Add | Binary::Subtract), sides),
        ) if sides[0] == Expr::Variable(*total) && !sides[1].variables().contains(total) => {
            Some((*total, *operator, &sides[1]))
        }
        _ => None,
    }
}

/// Whether one of the steps may jump to somewhere outside them.
pub fn may_jump_out(steps: &[Step]) -> bool {
    let is_own =
        |id| any_step(steps, |action| matches!(action, Action::Loop { id: own, .. } if *own == id));
    any_step(steps, |action| match action {
        Action::Exit(Exit { jump: Jump::Break(id) | Jump::Continue(id), .. }) => !is_own(*id),
        Action::Exit(_) => true,
        _ => false,
    })
}
