//! Writing the text of a format from a plan.
//!
//! This file writes the reads, loops and queries in their order. `declarations.rs` writes each type with its range,
//! `rules.rs` each `where`, and `operands.rs` the name by which a term gets at a value.

mod declarations;
mod operands;
mod rules;

use super::input::{Input, Node, ScopeId, TOP_LEVEL, VariableId};
use super::notation::Notation;
use super::plan::{LoopCarried, Plan, Rule, UnstatableConstraint};
use crate::formula::Expr;
use Unwritable::Structure;
use itertools::Itertools;

/// What keeps a format from being written.
pub enum Unwritable {
    /// The order of the values or the length of a list cannot be written. It would not help to leave a constraint out.
    Structure,
    /// The constraint at this position cannot be written.
    Constraint(usize),
}

impl From<UnstatableConstraint> for Unwritable {
    fn from(UnstatableConstraint(number): UnstatableConstraint) -> Self {
        Self::Constraint(number)
    }
}

type WriteResult = Result<(), Unwritable>;

pub fn write(input: &Input, plan: &Plan) -> Result<String, Unwritable> {
    let mut writer = Writer {
        input,
        plan,
        loops: Vec::new(),
        lines: Vec::new(),
        depth: 0,
        waiting_rules: plan.rules.iter().collect(),
    };
    writer.read_scope(TOP_LEVEL)?;
    match writer.waiting_rules.first() {
        Some(rule) => Err(Unwritable::Constraint(rule.number)),
        None => Ok(writer.lines.iter().map(|line| format!("{line}\n")).collect()),
    }
}

struct Writer<'a> {
    input: &'a Input,
    plan: &'a Plan,
    /// The loops around the present line, from the outermost.
    loops: Vec<Loop>,
    lines: Vec<String>,
    depth: usize,
    /// The rules that use a value which has not been read yet.
    waiting_rules: Vec<&'a Rule>,
}

struct Loop {
    scope: ScopeId,
    index: String,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The loop reads the items. Its index counts as the statement's subscripts do.
    Read,
    /// The loop checks a rule on an array that has been read already. Its index counts from 0.
    Check,
}

impl Writer<'_> {
    fn add(&mut self, line: String) {
        self.lines.push("    ".repeat(self.depth) + &line);
    }

    fn open(&mut self, head: String) {
        self.add(head + " {");
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.add("}".into());
    }

    fn is_array(&self, scope: ScopeId) -> bool {
        self.plan.arrays.contains(&scope)
    }

    /// The index for a loop that starts here. The loop over the tests has none.
    fn next_index(&self) -> String {
        let depth = self.loops.iter().filter(|around| !self.input.is_tests(around.scope)).count();
        self.input.index_name(depth)
    }

    fn read_scope(&mut self, scope: ScopeId) -> WriteResult {
        for node in &self.input[scope].nodes {
            match node {
                Node::Value(id) => self.read_value(*id)?,
                Node::Repeat(list) if self.is_array(*list) => {
                    let declared = self.list_type(*list).ok_or(Structure)?;
                    self.add(format!("{}: {declared}", self.input.list_name(*list)));
                    self.write_rules(|input, last| input.is_within(input[last].scope, *list))?;
                }
                Node::Repeat(repeat) => self.read_in_a_loop(*repeat)?,
                Node::Query(tag, kinds) => self.read_query(*tag, kinds)?,
            }
        }
        Ok(())
    }

    fn read_value(&mut self, id: VariableId) -> WriteResult {
        let declared = self.value_type(id).ok_or(Structure)?;
        self.add(format!("{}: {declared}", self.input[id].identifier));
        self.write_rules(|_, last| last == id)
    }

    fn read_in_a_loop(&mut self, scope: ScopeId) -> WriteResult {
        let (input, plan) = (self.input, self.plan);
        let carried = plan
            .loop_carried
            .iter()
            .filter(|carried| input[carried.variable].scope == scope)
            .collect_vec();
        for LoopCarried { variable, initial_value } in &carried {
            let initial_value = self.term(initial_value).ok_or(Structure)?;
            self.add(format!("let {} = {initial_value}", self.previous_name(*variable)));
        }
        let flags = self.flags_of(scope);
        for flag in &flags {
            self.add(format!("let {flag} = false"));
        }

        let count = input.count_of(scope).ok_or(Structure)?;
        let index = self.next_index();
        let head = self.lines.len();
        self.open(format!("for _ in 0..{}", self.term(count).ok_or(Structure)?));
        self.loops.push(Loop { scope, index: index.clone(), purpose: Purpose::Read });
        self.read_scope(scope)?;
        self.loops.pop();
        // The loop gets a named index only if its body has turned out to use one.
        if !input.is_tests(scope)
            && self.lines[head + 1..].iter().any(|line| has_word(line, &index))
        {
            let first = input.first_of(scope);
            let last = count.plus(first - 1);
            let range = self.range(Some(&Expr::Integer(first)), Some(&last)).ok_or(Structure)?;
            self.lines[head] =
                format!("{}for {index} in {range} {{", "    ".repeat(self.depth - 1));
        }
        for &LoopCarried { variable, .. } in carried {
            self.add(format!("{} = {}", self.previous_name(variable), input[variable].identifier));
        }
        self.close();
        for flag in &flags {
            self.add(format!("where {flag}"));
        }
        Ok(())
    }

    fn read_query(&mut self, tag: VariableId, kinds: &[ScopeId]) -> WriteResult {
        self.read_value(tag)?;
        let variable = &self.input[tag];
        for (position, &kind) in kinds.iter().enumerate() {
            let text = self.input.query_of(kind).ok_or(Structure)?.1;
            let value =
                if variable.is_integer() { text.into() } else { self.literal(text, &tag.value()) };
            let test = format!("if {} == {value}", variable.identifier);
            if position == 0 {
                self.open(test);
            } else {
                let is_last = position + 1 == kinds.len();
                self.depth -= 1;
                self.open(if is_last { "} else".into() } else { format!("}} else {test}") });
            }
            self.read_scope(kind)?;
        }
        self.close();
        Ok(())
    }
}

fn has_word(line: &str, word: &str) -> bool {
    line.split(|sign: char| !sign.is_alphanumeric() && sign != '_').any(|found| found == word)
}
