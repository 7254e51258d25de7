//! A *lookahead* is the network of the steps that follow one field. Given the values that have been read so far, it
//! says which values that field may take.

use super::branches::may_jump_out;
use super::compiler::{Compiler, Pass};
use super::convexity::{dependents, is_convex};
use super::declarations::Read;
use super::interval::{ANY, meet};
use super::loops::Stretch;
use super::network::{Constraint, Network, NodeId, Operation, Origin, Rounds};
use super::propagation::Domains;
use super::symbols::{Probe, Symbol};
use crate::model::Model;
use crate::syntax::*;

/// The number whose allowed values a lookahead gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// An integer as it is written, or a word's length. The field must not be an item of a list.
    Field(FieldId),
    /// The total of a list that is about to be read.
    Total(RepeatId),
}

pub struct Lookahead {
    pub network: Network,
    pub subject: NodeId,
    pub probes: Vec<(NodeId, Probe)>,
    /// Whether any `where` bears on the subject, and not just later bounds and promises.
    pub has_rules: bool,
    /// Whether the subject adds to a total that it shares with later rounds.
    pub has_share: bool,
    /// Whether the subject's allowed values are sure to have no gaps between them.
    pub is_convex: bool,
    needs_one_pass: bool,
}

impl Lookahead {
    /// Returns `None` if no later bound, promise or rule limits the subject.
    pub fn of(model: &Model, subject: Subject) -> Option<Self> {
        let mut compiler = Compiler::at_some_read(model);
        let mut resumption = Resumption { subject, node: None };
        compiler.resume(&model.tree.body, &mut resumption);
        Self::sliced(compiler, resumption.node?)
    }

    /// The lookahead of a `rule` that names some `cells` of a list. `steps` are the reads between the list and the
    /// rule, and `unknown` are the variables that have no value while the list is drawn.
    ///
    /// Each of the cells is the subject in turn, so the caller must choose the subject's node among the probes.
    pub fn of_cells(
        model: &Model,
        unknown: &[VariableId],
        steps: &[&Step],
        cells: Vec<Expr>,
        rule: &Expr,
    ) -> Self {
        let mut compiler = Compiler::at_some_read(model);
        unknown.iter().for_each(|variable| compiler.variables[variable.0] = Symbol::Opaque);
        for step in steps {
            match step.action {
                Action::Read(..) | Action::Let(..) => compiler.step(step),
                _ => compiler.forget_all_set_in(std::slice::from_ref(step)),
            }
        }
        compiler.cells = cells;
        let holds = compiler.condition(rule);
        compiler.require(holds, Origin::Rule);
        let (network, renumber) = compiler.network.slice(holds);
        let probes = Self::renumbered(compiler.probes, renumber);
        let is_convex = probes.iter().all(|&(node, _)| is_convex(&network, node));
        let needs_one_pass =
            is_convex && network.nodes.iter().all(|node| node.operation != Operation::Free);
        Self {
            network,
            subject: NodeId(0),
            probes,
            has_rules: true,
            has_share: false,
            is_convex,
            needs_one_pass,
        }
    }

    /// Narrows the domains, and returns false if no values are left. This runs for every value that is drawn, so it
    /// makes only one pass where that is enough.
    #[inline]
    pub fn propagate(&self, domains: &mut Domains, rounds: Rounds) -> bool {
        match self.needs_one_pass {
            true => self.network.pass(domains, rounds).is_ok(),
            false => self.network.propagate(domains, rounds).is_ok(),
        }
    }

    fn sliced(compiler: Compiler, subject: NodeId) -> Option<Self> {
        let (network, renumber) = compiler.network.slice(subject);
        let has = |origin| network.constraints.iter().any(|constraint| constraint.origin == origin);
        if network.constraints.is_empty() {
            return None;
        }
        let subject = renumber(subject)?;
        let (is_convex, depends) = (is_convex(&network, subject), dependents(&network, subject));
        let is_only_unknown =
            network.nodes.iter().filter(|node| node.operation == Operation::Free).count() == 1;
        // The subject shares a total only if it is a term of that total. A field that picks a branch is not, even
        // if the branch adds to a total.
        let is_share = |constraint: &Constraint| {
            constraint.origin == Origin::AlikeRounds && depends[constraint.node.0]
        };
        let has_share = network.constraints.iter().any(is_share);
        Some(Self {
            subject,
            probes: Self::renumbered(compiler.probes, renumber),
            has_rules: has(Origin::Rule),
            has_share,
            is_convex,
            // If the subject shares a total, a second pass would narrow only the terms of later rounds, which are
            // not needed.
            needs_one_pass: is_convex && (has_share || is_only_unknown),
            network,
        })
    }

    fn renumbered(
        probes: Vec<(NodeId, Probe)>,
        renumber: impl Fn(NodeId) -> Option<NodeId>,
    ) -> Vec<(NodeId, Probe)> {
        probes.into_iter().filter_map(|(node, probe)| Some((renumber(node)?, probe))).collect()
    }
}

struct Resumption {
    subject: Subject,
    /// The subject's node, once its read has been reached.
    node: Option<NodeId>,
}

impl<'m> Compiler<'m> {
    /// A compiler for a lookahead. It takes the value of every variable to be known, until it compiles a step that
    /// sets the variable.
    fn at_some_read(model: &'m Model) -> Self {
        let mut compiler = Self::new(model, Pass::Lookahead);
        compiler.variables = (0..model.tree.variables.len())
            .map(|index| Symbol::Known(Expr::Variable(VariableId(index))))
            .collect();
        compiler
    }

    /// Compiles the steps from the subject's read onward. Returns whether the input is sure to go on to whatever
    /// follows these steps.
    fn resume(&mut self, steps: &[Step], at: &mut Resumption) -> bool {
        let holds_subject = |step: &Step| {
            any_step(
                std::slice::from_ref(step),
                |action| matches!(action, Action::Read(_, declared) if reads(declared, at.subject)),
            )
        };
        let Some(index) = steps.iter().position(holds_subject) else { return false };
        let (step, rest) = (&steps[index], &steps[index + 1..]);
        self.place = step.place.clone();
        let goes_on = match &step.action {
            Action::Read(pattern, declared) => {
                let symbol = self.partly_read(declared, at);
                self.bind(pattern, symbol);
                true
            }
            Action::If { then, otherwise, .. } => {
                self.resume(then, at) || self.resume(otherwise, at)
            }
            Action::Loop { head: Head::Once, body, .. } => self.resume(body, at),
            Action::Loop { id, head, body } => self.resume_loop(*id, head, body, at),
            _ => false,
        };
        if goes_on {
            self.block(rest);
        }
        goes_on && !may_jump_out(rest)
    }

    fn resume_loop(
        &mut self,
        id: RepeatId,
        head: &Head,
        body: &[Step],
        at: &mut Resumption,
    ) -> bool {
        let remaining = self.probe(Probe::Remaining(id));
        let with_this_one = self.op_with(remaining, Binary::Add, 1);
        self.within.push((id, with_this_one));
        let before = self.variables.clone();
        let totals = self.running_totals(body);
        let outer = std::mem::replace(
            &mut self.added,
            totals.iter().map(|(total, _)| (*total, Symbol::int(0))).collect(),
        );
        let goes_on = self.resume(body, at);
        let added = std::mem::replace(&mut self.added, outer);
        self.within.pop();
        let Head::For(counter, _) = head else { return false };
        if !goes_on || may_jump_out(body) {
            return false;
        }

        let now = self.number(&before[counter.0]).unwrap_or_else(|| self.free(ANY));
        let ends = [self.op_with(now, Binary::Add, 1), self.op(now, Binary::Add, remaining)];
        let guard = self.op_with(remaining, Binary::AtLeast, 1);
        self.rounds(&Stretch {
            id,
            body,
            guard,
            count: remaining,
            counter: Some((*counter, ends)),
        });
        for (total, start) in
            totals.into_iter().filter(|(total, _)| !super::loops::is_sum(body, *total))
        {
            if let (Some(term), Some(end)) =
                (self.number(&added[&total]), self.number(&self.variables[total.0].clone()))
            {
                let grown = self.op(end, Binary::Subtract, start);
                self.share(grown, with_this_one, term);
            }
        }
        true
    }

    fn partly_read(&mut self, declared: &Declared, at: &mut Resumption) -> Symbol {
        match declared {
            _ if at.node.is_some() => self.declared(declared),
            Declared::Field(field) => self.partly_read_field(*field, at),
            Declared::Tuple(parts, promises) => {
                let parts = Vec::from_iter(parts.iter().map(|part| self.partly_read(part, at)));
                self.pair(promises, &parts);
                Symbol::Tuple(parts)
            }
            Declared::List(_) if !reads(declared, at.subject) => Symbol::Opaque,
            Declared::List(list) => {
                let len = match &list.len {
                    Length::Given(len) => {
                        self.whole(len, f64::floor).map_or(Symbol::Opaque, Symbol::Number)
                    }
                    Length::Read(field) => self.partly_read_field(*field, at),
                };
                let symbol = self.list(list, Read { own: len, any: Symbol::Opaque }).own;
                if let (None, Symbol::List(list)) = (at.node, &symbol)
                    && let Symbol::Number(total) = list.total
                {
                    at.node = Some(total);
                }
                symbol
            }
        }
    }

    fn partly_read_field(&mut self, id: FieldId, at: &mut Resumption) -> Symbol {
        let field = &self.model.tree[id];
        let text = if at.subject == Subject::Field(id) {
            let [low, high] = self.ends(&field.bounds).map(|end| self.network.constant_of(end?));
            let stated = gridwalk_choices::Span {
                low: low.unwrap_or(ANY.low),
                high: high.unwrap_or(ANY.high),
            };
            *at.node.insert(self.free(meet(stated, field.whole_span())))
        } else if field.is_integer() || field.is_text() {
            self.probe(Probe::Latest(id))
        } else {
            return Symbol::Opaque;
        };
        self.value_of(id, text)
    }
}

/// Whether the declaration reads the subject. The items of lists are not searched.
fn reads(declared: &Declared, subject: Subject) -> bool {
    match declared {
        Declared::Field(field) => subject == Subject::Field(*field),
        Declared::Tuple(parts, _) => parts.iter().any(|part| reads(part, subject)),
        Declared::List(list) => {
            subject == Subject::Total(list.id)
                || matches!(list.len, Length::Read(field) if subject == Subject::Field(field))
        }
    }
}
