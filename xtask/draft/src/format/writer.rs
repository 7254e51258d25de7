//! Writing the text of a format from a plan.

use super::bounds::Range;
use super::constraints::Constraint;
use super::identifiers::unused;
use super::input::{Input, Node, Operand, ScopeId, Term, VariableId, WHOLE};
use super::notation::{self, Notation};
use super::plan::{Plan, Unstatable};
use super::terms::Comparison;
use crate::facts::ValueKind;
use crate::formula::{Expr, Function, Relation};
use gridwalk_format::Promise;
use itertools::Itertools;

pub fn write(input: &Input, plan: &Plan) -> Result<String, Option<Unstatable>> {
    let mut writer = Writer {
        input,
        plan,
        loops: Vec::new(),
        lines: Vec::new(),
        depth: 0,
        rules: plan.rules.iter().collect(),
    };
    writer.nodes(WHOLE)?;
    match writer.rules.first() {
        Some((number, _)) => Err(Some(Unstatable(*number))),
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
    /// Those that have not been written yet.
    rules: Vec<&'a (usize, Constraint)>,
}

struct Loop {
    scope: ScopeId,
    index: String,
    /// Whether it only checks a list that has been read. Its index then counts from 0.
    is_a_check: bool,
}

/// An error with no constraint to blame means that the structure itself cannot be written.
type Written = Result<(), Option<Unstatable>>;

impl Input {
    /// A name that no variable has.
    pub fn helper_name(&self, wanted: &str) -> String {
        unused(
            wanted,
            &self.variables.iter().map(|variable| variable.identifier.as_str()).collect_vec(),
        )
    }

    /// The index of a loop that is nested this deep in other loops.
    pub fn index_name(&self, depth: usize) -> String {
        self.helper_name(["i", "j", "k"].get(depth).unwrap_or(&"l"))
    }

    /// The name of a list that is declared whole. Several columns give a name such as `u_v`.
    pub fn list_name(&self, list: ScopeId) -> String {
        let columns = self.ids().filter(|&id| self.is_within(self[id].scope, list));
        match &columns.map(|id| self[id].identifier.as_str()).collect_vec()[..] {
            [only] => only.to_string(),
            several => self.helper_name(&several.join("_")),
        }
    }

    /// Counts, and values that run up to one, are unsigned so that they can be subscripts.
    pub fn integer_type(
        &self,
        id: VariableId,
        Range { high, interval, .. }: &Range,
    ) -> &'static str {
        let is_count = |operand: &&Operand| {
            operand.variable().is_none_or(|other| self.is_count(other) || self[other].is_word())
        };
        let runs_up_to_a_count =
            high.as_ref().is_some_and(|high| high.variables().iter().any(is_count));
        let is_signed = interval.low.is_some_and(|low| low < 0);
        let fits = |most: i128| {
            interval.high.is_none_or(|high| high <= most)
                && interval.low.is_none_or(|low| low >= -most - 1)
        };
        match () {
            _ if !fits(u64::MAX.into()) || is_signed && !fits(i64::MAX.into()) => "i128",
            _ if !fits(i64::MAX.into()) => "u64",
            _ if !is_signed
                && (self.is_count(id)
                    || self.is_tag(id)
                    || runs_up_to_a_count && interval.low.is_some()) =>
            {
                "usize"
            }
            _ => "i64",
        }
    }
}

impl Notation for Writer<'_> {
    fn operand(&self, operand: &Operand) -> Option<String> {
        match operand {
            Operand::Subscript(list) => {
                let around = self.loop_over(*list)?;
                let first = if around.is_a_check { self.input.first_of(*list) } else { 0 };
                Some(if first == 0 {
                    around.index.clone()
                } else {
                    format!("({} + {first})", around.index)
                })
            }
            Operand::Previous(id) if !self.is_whole(self.input[*id].scope) => self
                .plan
                .carried
                .iter()
                .any(|(carried, _)| carried == id)
                .then(|| self.previous_name(*id)),
            Operand::Value(id) | Operand::Previous(id) => {
                let lists = self.whole_lists_of(*id)?;
                let index = |&list: &ScopeId| {
                    Some(self.loop_over(list).filter(|found| found.is_a_check)?.index.clone())
                };
                let mut indices: Vec<String> = lists.iter().map(index).collect::<Option<_>>()?;
                if let Operand::Previous(_) = operand {
                    *indices.last_mut()? += " - 1";
                }
                Some(self.cell(*id, &lists, &indices))
            }
            Operand::Cell(id, positions) => {
                let lists =
                    self.whole_lists_of(*id).filter(|lists| *lists == self.input.lists_of(*id))?;
                let indices: Vec<String> =
                    positions.iter().map(|at| self.term(at)).collect::<Option<_>>()?;
                Some(self.cell(*id, &lists, &indices))
            }
        }
    }

    fn integer(&self, number: i128) -> String {
        notation::number(number)
    }

    fn power(&self, base: String, exponent: String) -> Option<String> {
        Some(format!("pow({base}, {exponent})"))
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Option<String> {
        let written: Vec<String> =
            arguments.iter().map(|argument| self.term(argument)).collect::<Option<_>>()?;
        let name = match (function, arguments) {
            (Function::Bars, [Expr::Variable(word)]) if self.input[word.variable()?].is_word() => {
                return Some(format!("{}.len()", written[0]));
            }
            (Function::Bars, _) => return Some(format!("abs({})", written[0])),
            (Function::Min, _) => "min",
            (Function::Max, _) => "max",
            _ => return None,
        };
        written.into_iter().reduce(|this, that| format!("{name}({this}, {that})"))
    }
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

    fn is_whole(&self, scope: ScopeId) -> bool {
        self.plan.declared_whole.contains(&scope)
    }

    /// The loop over a list, or else a loop that checks another list of the same length.
    fn loop_over(&self, list: ScopeId) -> Option<&Loop> {
        let is_as_long = |other: &&Loop| {
            other.is_a_check && self.input.count_of(other.scope) == self.input.count_of(list)
        };
        self.loops
            .iter()
            .find(|around| around.scope == list)
            .or_else(|| self.loops.iter().find(is_as_long))
    }

    /// The lists around a variable that are declared whole. `None` if a loop around it has ended.
    fn whole_lists_of(&self, id: VariableId) -> Option<Vec<ScopeId>> {
        let (whole, looped): (Vec<_>, Vec<_>) =
            self.input.lists_of(id).into_iter().partition(|&list| self.is_whole(list));
        looped
            .iter()
            .all(|&list| self.loops.iter().any(|around| around.scope == list))
            .then_some(whole)
    }

    /// There is an index for each of the lists, and perhaps one more for a character.
    fn cell(&self, id: VariableId, lists: &[ScopeId], indices: &[String]) -> String {
        let variable = &self.input[id];
        let mut cell =
            lists.first().map_or(variable.identifier.clone(), |&list| self.input.list_name(list));
        cell.extend(indices[..lists.len()].iter().map(|index| format!("[{index}]")));
        let columns = lists.last().and_then(|&list| self.input.columns(list)).unwrap_or_default();
        if columns.len() > 1 {
            cell += &format!(".{}", id.0 - columns[0].0);
        }
        cell.extend(indices[lists.len()..].iter().map(|index| format!("[{index}]")));
        cell
    }

    fn previous_name(&self, id: VariableId) -> String {
        self.input.helper_name(&format!("previous_{}", self.input[id].identifier))
    }

    fn nodes(&mut self, scope: ScopeId) -> Written {
        for node in &self.input[scope].nodes {
            match node {
                Node::Value(id) => self.read_value(*id)?,
                Node::Repeat(list) if self.is_whole(*list) => {
                    let declared = self.list(*list).ok_or(None)?;
                    self.add(format!("{}: {declared}", self.input.list_name(*list)));
                    self.write_rules(|input, last| input.is_within(input[last].scope, *list))?;
                }
                Node::Repeat(repeat) => self.read_in_a_loop(*repeat)?,
                Node::Query(tag, kinds) => self.read_query(*tag, kinds)?,
            }
        }
        Ok(())
    }

    fn read_value(&mut self, id: VariableId) -> Written {
        let declared = self.value(id).ok_or(None)?;
        self.add(format!("{}: {declared}", self.input[id].identifier));
        self.write_rules(|_, last| last == id)
    }

    fn read_in_a_loop(&mut self, scope: ScopeId) -> Written {
        let (input, plan) = (self.input, self.plan);
        let carried = plan.carried.iter().filter(|(id, _)| input[*id].scope == scope).collect_vec();
        for (id, at_first) in &carried {
            self.add(format!(
                "let {} = {}",
                self.previous_name(*id),
                self.term(at_first).ok_or(None)?
            ));
        }
        let is_own = |(_, rule): &&(usize, Constraint)| {
            matches!(rule, Constraint::Exists(_)) && self.outermost_list(rule) == Some(scope)
        };
        let flags = self
            .rules
            .iter()
            .copied()
            .filter(is_own)
            .map(|(_, rule)| self.flag_of(rule))
            .collect_vec();
        flags.iter().for_each(|flag| self.add(format!("let {flag} = false")));

        let (count, first) = (input.count_of(scope).ok_or(None)?, input.first_of(scope));
        let index = input
            .index_name(self.loops.iter().filter(|around| !input.is_tests(around.scope)).count());
        let head = self.lines.len();
        self.open(format!("for _ in 0..{}", self.term(count).ok_or(None)?));
        self.loops.push(Loop { scope, index: index.clone(), is_a_check: false });
        self.nodes(scope)?;
        self.loops.pop();
        let words = self.lines[head + 1..]
            .iter()
            .flat_map(|line| line.split(|sign: char| !sign.is_alphanumeric() && sign != '_'));
        if !input.is_tests(scope) && words.into_iter().any(|word| word == index) {
            let range = self
                .range(Some(&Expr::Integer(first)), Some(&count.plus(first - 1)))
                .ok_or(None)?;
            self.lines[head] =
                format!("{}for {index} in {range} {{", "    ".repeat(self.depth - 1));
        }
        for (id, _) in carried {
            self.add(format!("{} = {}", self.previous_name(*id), input[*id].identifier));
        }
        self.close();
        flags.iter().for_each(|flag| self.add(format!("where {flag}")));
        Ok(())
    }

    fn outermost_list(&self, rule: &Constraint) -> Option<ScopeId> {
        let last = rule.operands().iter().filter_map(Operand::variable).max()?;
        self.input.lists_of(last).first().copied()
    }

    /// The variable that notes whether some item has kept an "exists" rule.
    fn flag_of(&self, rule: &Constraint) -> String {
        let mut all =
            self.plan.rules.iter().filter(|(_, rule)| matches!(rule, Constraint::Exists(_)));
        match all.position(|(_, known)| known == rule) {
            Some(earlier @ 1..) => self.input.helper_name(&format!("found_{}", earlier + 1)),
            _ => self.input.helper_name("found"),
        }
    }

    fn read_query(&mut self, tag: VariableId, kinds: &[ScopeId]) -> Written {
        self.read_value(tag)?;
        let variable = &self.input[tag];
        for (position, &kind) in kinds.iter().enumerate() {
            let text = self.input.query_of(kind).ok_or(None)?.1;
            let value =
                if variable.is_integer() { text.into() } else { self.text(text, &tag.value()) };
            let test = format!("if {} == {value}", variable.identifier);
            if position == 0 {
                self.open(test);
            } else {
                self.depth -= 1;
                self.open(if position + 1 == kinds.len() {
                    "} else".into()
                } else {
                    format!("}} else {test}")
                });
            }
            self.nodes(kind)?;
        }
        self.close();
        Ok(())
    }

    /// Writes the rules that can be decided now. `is_just_read` tells that by the last variable that a rule uses.
    fn write_rules(&mut self, is_just_read: impl Fn(&Input, VariableId) -> bool) -> Written {
        for (number, rule) in self.rules.clone() {
            let last = rule.operands().iter().filter_map(Operand::variable).max();
            if last.is_some_and(|last| is_just_read(self.input, last)) {
                self.rules.retain(|(other, _)| other != number);
                self.write_rule(rule).ok_or(Some(Unstatable(*number)))?;
            }
        }
        Ok(())
    }

    fn write_rule(&mut self, rule: &Constraint) -> Option<()> {
        let input = self.input;
        if let Constraint::Exists(comparison) = rule {
            let list = self.outermost_list(rule)?;
            self.loops.iter().find(|around| around.scope == list)?;
            self.add(format!(
                "if {} {{ {} = true }}",
                self.comparison(comparison)?,
                self.flag_of(rule)
            ));
            return Some(());
        }
        let operands = rule.operands();
        let is_about_whole_list =
            input.is_total_of_a_list(rule) || matches!(rule, Constraint::Occurrences(..));
        let in_turn = operands.iter().filter(|operand| !matches!(operand, Operand::Cell(..)));
        let lists_around = |operand: &Operand| {
            let lists = operand.variable().map(|id| input.lists_of(id)).unwrap_or_default();
            lists.into_iter().filter(|&list| self.is_whole(list)).collect_vec()
        };
        let mut checked = in_turn.map(lists_around).max_by_key(Vec::len).unwrap_or_default();
        if is_about_whole_list {
            checked.clear();
        }
        let has_previous = operands.iter().any(|operand| matches!(operand, Operand::Previous(_)));
        for &list in &checked {
            let index = input.index_name(
                self.loops.iter().filter(|around| !input.is_tests(around.scope)).count(),
            );
            let first = i32::from(has_previous && Some(&list) == checked.last());
            self.open(format!("for {index} in {first}..{}", self.term(input.count_of(list)?)?));
            self.loops.push(Loop { scope: list, index, is_a_check: true });
        }
        self.add(format!("where {}", self.condition(rule)?));
        for _ in &checked {
            self.loops.pop();
            self.close();
        }
        Some(())
    }

    fn condition(&self, rule: &Constraint) -> Option<String> {
        let compared = |left: String, comparison: &Comparison| {
            Some(format!(
                "{left} {} {}",
                notation::relation(comparison.relation),
                self.term(&comparison.right)?
            ))
        };
        let whole_name = |comparison: &Comparison, dimensions: usize| {
            let id = comparison.left.variables().first()?.variable()?;
            let lists = self.whole_lists_of(id).filter(|lists| lists.len() <= dimensions)?;
            let is_alone = lists.is_empty() || self.input.is_only_column(id);
            is_alone.then(|| self.input[id].identifier.clone())
        };
        match rule {
            Constraint::Compare(comparison) => self.comparison(comparison),
            Constraint::Either(alternatives) => {
                let all = |all: &Vec<Comparison>| {
                    all.iter().map(|one| self.comparison(one)).collect::<Option<Vec<_>>>()
                };
                let alternatives: Vec<_> = alternatives.iter().map(all).collect::<Option<_>>()?;
                Some(alternatives.iter().map(|all| all.join(" && ")).join(" || "))
            }
            Constraint::Distinct(columns) => {
                let mut values = columns.iter().map(|id| id.value()).collect_vec();
                let value = if values.len() == 1 { values.remove(0) } else { Expr::Tuple(values) };
                Some(format!("once({})", self.term(&value)?))
            }
            Constraint::Permutation(id) => Some(format!("once({})", self.term(&id.value())?)),
            Constraint::DistinctEdges(ends) => {
                let ordered = [Function::Min, Function::Max]
                    .map(|end| Expr::Call(end, ends.map(VariableId::value).into()));
                Some(format!("once({})", self.term(&Expr::Tuple(ordered.into()))?))
            }
            Constraint::Total(_, comparison) if self.input.is_total_of_a_list(rule) => {
                compared(format!("sum({})", whole_name(comparison, 1)?), comparison)
            }
            // A running total can only have an upper bound, and that must be the same each time.
            Constraint::Total(_, comparison) if comparison.relation.is_rising() => {
                let is_fixed = comparison
                    .right
                    .variables()
                    .iter()
                    .all(|operand| self.input.scope_of(operand) == WHOLE);
                // Values of different lists would each be counted once for every item of the other.
                let scopes = comparison
                    .left
                    .variables()
                    .into_iter()
                    .map(|operand| self.input.scope_of(operand));
                scopes.into_iter().all_equal_value().ok()?;
                compared(
                    format!("sum({})", self.term(&comparison.left)?),
                    is_fixed.then_some(comparison)?,
                )
            }
            Constraint::Occurrences(letter, comparison) => {
                compared(format!("count(&{}, {letter:?})", whole_name(comparison, 1)?), comparison)
            }
            _ => None,
        }
    }

    fn comparison(&self, comparison: &Comparison) -> Option<String> {
        let Comparison { left, relation, right } = comparison;
        if left.variables().is_empty() && !right.variables().is_empty() {
            return self.comparison(&comparison.mirrored());
        }
        let right =
            if let Expr::Text(text) = right { self.text(text, left) } else { self.term(right)? };
        Some(format!("{} {} {right}", self.term(left)?, notation::relation(*relation)))
    }

    /// Text is written as a character if it is compared with one.
    fn text(&self, text: &str, other_side: &Term) -> String {
        let is_a_word = match other_side {
            Expr::Variable(Operand::Cell(id, positions)) => {
                positions.len() == self.input.lists_of(*id).len() && self.input[*id].is_word()
            }
            _ => other_side
                .variables()
                .iter()
                .filter_map(|operand| operand.variable())
                .any(|id| self.input[id].is_word()),
        };
        match text.parse::<char>() {
            Ok(letter) if !is_a_word => format!("{letter:?}"),
            _ => format!("{text:?}"),
        }
    }

    fn range(&self, low: Option<&Term>, high: Option<&Term>) -> Option<String> {
        let low = low.map_or(Some(String::new()), |low| self.term(low))?;
        let Some(high) = high else { return Some(format!("{low}..")) };
        // `0..n` and `0..pow(2, 30)` are easier to read than `0..=n - 1`.
        let is_just_short = match high.split_offset() {
            (None, number) => notation::round_number(number.saturating_add(1)).is_some(),
            (Some(_), offset) => offset == -1,
        };
        Some(match is_just_short {
            true => format!("{low}..{}", self.term(&high.plus(1))?),
            false => format!("{low}..={}", self.term(high)?),
        })
    }

    fn list(&self, list: ScopeId) -> Option<String> {
        let promises = self.plan.list_promises.get(&list).cloned().unwrap_or_default();
        let item = match self.input[list].nodes[..] {
            [Node::Repeat(inner)] => self.list(inner)?,
            [Node::Value(id)] => self.value(id)?,
            _ => {
                let columns: Vec<_> = self
                    .input
                    .columns(list)?
                    .into_iter()
                    .map(|id| self.value(id))
                    .collect::<Option<_>>()?;
                let has_no_loops = promises.iter().any(|promise| {
                    *promise != Promise::Distinct && *promise != Promise::ConnectedGraph
                });
                let of_pair = self
                    .plan
                    .pair_promises
                    .get(&list)
                    .filter(|&&promise| promise != Promise::Distinct || !has_no_loops);
                format!("({}){}", columns.join(", "), promised(of_pair))
            }
        };
        let says_distinct = promises
            .iter()
            .any(|p| matches!(p, Promise::Permutation | Promise::Increasing | Promise::Decreasing));
        let promises =
            promises.iter().filter(|&&promise| promise != Promise::Distinct || !says_distinct);
        Some(format!("[{item}; {}]{}", self.term(self.input.count_of(list)?)?, promised(promises)))
    }

    fn value(&self, id: VariableId) -> Option<String> {
        let (variable, range) = (&self.input[id], &self.plan.ranges[id.0]);
        let (low, high) = (range.low.as_ref(), range.high.as_ref());
        let promise = promised(&variable.promise);
        let letters: Option<Vec<char>> =
            variable.words.iter().map(|word| word.parse().ok()).collect();
        let alphabet = [variable.alphabet.clone(), letters.unwrap_or_default()].concat();
        let alphabet = if alphabet.is_empty() {
            String::new()
        } else {
            format!(" of {}", notation::alphabet(&alphabet))
        };
        let bounds = if low.or(high).is_some() {
            format!(" in {}", self.range(low, high)?)
        } else {
            String::new()
        };
        Some(match variable.kind {
            Some(ValueKind::Character) => format!("char{alphabet}"),
            Some(ValueKind::Word) if !variable.words.is_empty() => {
                format!("String of {:?}", variable.words)
            }
            Some(ValueKind::Word) => {
                let lengths = match high {
                    None => String::new(),
                    Some(_) if low == high => format!("({})", self.term(high?)?),
                    Some(_) => format!("({})", self.range(low, high)?),
                };
                format!("String{lengths}{alphabet}{promise}")
            }
            Some(ValueKind::Real) => {
                let decimals =
                    variable.decimals.map_or(String::new(), |places| format!("({places})"));
                let ends =
                    [low, high].map(|end| end.map_or(Some(String::new()), |end| self.term(end)));
                let [Some(low), Some(high)] = ends else { return None };
                let bounds = if high.is_empty() { bounds } else { format!(" in {low}..={high}") };
                format!("f64{decimals}{bounds}")
            }
            _ => format!("{}{promise}{bounds}", self.input.integer_type(id, range)),
        })
    }
}

fn promised<'p>(promises: impl IntoIterator<Item = &'p Promise>) -> String {
    let names = promises.into_iter().map(|promise| promise.name()).join(" + ");
    if names.is_empty() { names } else { format!(" as {names}") }
}

/// The tags of a query that are numbers are bounded like any other value.
pub fn bounds_of_tags(input: &Input) -> Vec<Constraint> {
    let mut constraints = Vec::new();
    for id in input.ids().filter(|&id| input.is_tag(id) && input[id].is_integer()) {
        let tags =
            input[id].words.iter().filter_map(|word| word.parse::<i128>().ok()).collect_vec();
        let compare =
            |relation, tag: &i128| Comparison::new(id.value(), relation, Expr::Integer(*tag));
        let Some((low, high)) = tags.iter().minmax().into_option() else { continue };
        constraints.extend(
            [compare(Relation::AtLeast, low), compare(Relation::AtMost, high)]
                .map(Constraint::Compare),
        );
        if high.abs_diff(*low) >= tags.len() as u128 {
            constraints.push(Constraint::Either(
                tags.iter().map(|tag| vec![compare(Relation::Equal, tag)]).collect(),
            ));
        }
    }
    constraints
}
