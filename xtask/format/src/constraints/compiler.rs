//! Turning a format's steps into a network. The compiler's other methods are in `declarations.rs`, `promises.rs`
//! and `variety.rs` for reads, `branches.rs` for branches, `loops.rs` for loops, and `symbols.rs` for expressions.

use super::branches::may_jump_out;
use super::index::*;
use super::network::*;
use super::search::Direction;
use super::symbols::{Probe, Symbol};
use crate::model::Model;
use crate::parse::Comparison;
use crate::syntax::*;
use gridwalk_choices::Span;
use std::collections::BTreeMap;

/// Once a network has this many nodes, or its steps nest this deep, the rest of the format is left out of it. The
/// ceilings are then looser, but still valid.
const MOST_NODES: usize = 4000;
const MOST_DEPTH: usize = 100;

pub struct Compiler<'m> {
    pub model: &'m Model,
    pub network: Network,
    pub index: Index,
    pub variables: Vec<Symbol>,
    /// For each running total, what the present round has added to it.
    pub added: BTreeMap<VariableId, Symbol>,
    pub scope: ScopeId,
    /// Each list or loop that the present step is in, from the outermost, with the node of its number of items.
    pub within: Vec<(RepeatId, NodeId)>,
    /// The scope of the innermost loop's body, if that is a counted loop which no exit can cut short.
    pub counted_body: Option<ScopeId>,
    pub pass: Pass,
    pub probes: Vec<(NodeId, Probe)>,
    /// The expressions that name a cell of the list that is being read.
    pub cells: Vec<Expr>,
    /// For the node of a field's value, the node of the number as it is written. The two differ for a `Usize1`.
    pub texts: BTreeMap<NodeId, NodeId>,
    /// The node of the field that was compiled last.
    pub last_field: Option<NodeId>,
    /// The place of the step that is being compiled, which new constraints are attributed to.
    pub place: Place,
    depth: usize,
}

/// Why steps are being compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// The steps belong to the typical round, which can be any round of its loop. The [`Index`] records its nodes.
    Indexed,
    /// The steps belong to some other round, such as the first or the smallest, which must be possible too.
    OtherRound,
    Lookahead,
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

    /// As [`Compiler::op`], with a constant on the right.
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
        // If all rounds are alike, the term times their number must fit within the bound. A lookahead counts only
        // the rounds from the present one on, so it adds the total of the earlier ones.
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

    /// The node of how often the present step is reached, if all the rounds of each loop are alike.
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

    pub fn forget_all_set_in(&mut self, steps: &[Step]) {
        for_each_step(steps, &mut |step| {
            for variable in step.action.variables_set() {
                self.variables[variable.0] = Symbol::Opaque;
                self.added.entry(variable).and_modify(|added| *added = Symbol::Opaque);
            }
        });
    }
}

/// If the action is `total += term` or `total -= term`, this returns the variable, the operator and the term.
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
