//! Working out a format's [`Structure`], in one pass over its steps.

use super::chains::chains_in;
use super::flow::{Fields, flow, gather, raising_variables};
use super::structure::*;
use crate::parse::Seen;
use crate::syntax::*;
use gridwalk_choices::Column;
use shared_io::promises::Alphabet;

impl Structure {
    pub fn of(tree: &SyntaxTree, seen: &Seen) -> Self {
        let field = FieldFacts {
            is_read: false,
            role: Role::Value,
            size: None,
            is_length: false,
            is_numbered: false,
            counters: Vec::new(),
            within: Vec::new(),
            column: Column::ONLY,
            family: FieldId(0),
            is_in_distinct_item: false,
            other_end: None,
            is_once: false,
            is_in_once_value: false,
            has_rules_on_cells: false,
            chain: None,
            member_of: None,
            pinned: None,
            alphabet: Vec::new(),
            options: Vec::new(),
        };
        let structure = Self {
            fields: vec![field; tree.fields.len()],
            repeats: vec![RepeatFacts::default(); tree.repeats.len()],
            sources: flow(tree, Expr::variables),
            sizes: Vec::new(),
            tests: None,
        };
        let raisers = flow(tree, raising_variables);
        let mut survey = Survey {
            tree,
            seen,
            structure,
            raisers,
            within: Vec::new(),
            terms: Fields::new(),
            order: Vec::new(),
        };
        survey.steps(&tree.body);
        survey.finish()
    }
}

struct Survey<'a> {
    tree: &'a SyntaxTree,
    seen: &'a Seen,
    structure: Structure,
    /// For each variable, the fields that make it greater as they grow.
    raisers: Vec<Fields>,
    within: Vec<RepeatId>,
    /// The fields that a `sum` adds up.
    terms: Fields,
    /// Every field and every loop with no bound, in the order of reading, each with the number of lists and loops
    /// around it.
    order: Vec<(Sized, usize)>,
}

impl<'a> Survey<'a> {
    fn raisers_of(&self, expr: &Expr) -> Fields {
        let is_integer = |field: &FieldId| matches!(self.tree[*field].kind, Kind::Integer(_));
        gather(&self.raisers, raising_variables(expr)).into_iter().filter(is_integer).collect()
    }

    /// Marks the fields that make `amount` greater as sizes, and returns them.
    fn add_sizes(&mut self, amount: &Expr) -> Vec<FieldId> {
        let fields = self.raisers_of(amount);
        fields.iter().for_each(|field| self.structure.fields[field.0].role = Role::Size);
        fields.into_iter().collect()
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            match &step.action {
                Action::Read(_, declared) => self.declared(declared),
                Action::Sum { term, .. } => self.terms.extend(self.structure.sources_of(term)),
                Action::Rule(condition) => {
                    self.add_members(condition);
                    self.add_rules_on_cells(condition);
                    self.add_options(condition);
                }
                Action::If { condition, then, otherwise } => {
                    self.add_options(condition);
                    self.steps(then);
                    self.steps(otherwise);
                }
                Action::Loop { head, body, .. }
                    if matches!(head, Head::Once) || !has_reads(body) =>
                {
                    self.steps(body);
                }
                Action::Loop { id, head, body } => self.repeat(*id, head, body),
                Action::Let(..) | Action::Change(..) | Action::Unique(_) | Action::Exit(_) => {}
            }
        }
    }

    fn repeat(&mut self, id: RepeatId, head: &'a Head, body: &'a [Step]) {
        let first = self.order.len();
        self.within.push(id);
        self.steps(body);
        self.within.pop();
        for (field, chain) in chains_in(self.tree, body) {
            self.structure.fields[field.0].chain = Some(chain);
        }
        self.add_once(body);
        let mut guards = Vec::new();
        match head {
            Head::For(_, range) => {
                let counters = range.high.iter().flat_map(|high| self.add_sizes(high)).collect();
                self.structure.repeats[id.0].counters = counters;
            }
            Head::While(condition) => guards.push(condition),
            Head::MoreInput | Head::Once => {}
        }
        add_guards(body, &mut vec![], id, &mut guards);
        let variables = guards.iter().flat_map(|guard| guard.variables());
        let mut enders =
            gather(&self.structure.sources, variables.filter(|&v| !is_running(body, v)).collect());
        enders.retain(|field| self.structure.fields[field.0].within.contains(&id));
        for guard in guards {
            for (field, value) in
                self.equalities(guard).into_iter().filter(|(field, _)| enders.contains(field))
            {
                self.structure.fields[field.0].pinned = Some(value);
            }
            // A loop such as `while i < n` ends with no terminator, and `n` decides how many rounds it has.
            if enders.is_empty() && matches!(head, Head::While(_)) {
                let counters: Vec<_> =
                    guard.parts().iter().flat_map(|side| self.add_sizes(side)).collect();
                self.structure.repeats[id.0].counters.extend(counters);
            }
        }
        if !enders.is_empty() && !matches!(head, Head::For(..)) || matches!(head, Head::MoreInput) {
            self.order.insert(first, (Sized::Rounds(id), self.within.len()));
        }
        self.structure.repeats[id.0].enders = enders.into_iter().collect();
    }

    fn declared(&mut self, declared: &'a Declared) {
        match declared {
            Declared::Field(field) => self.field(*field),
            Declared::Tuple(parts, _) => parts.iter().for_each(|part| self.declared(part)),
            Declared::List(list) => {
                self.structure.repeats[list.id.0].counters = match &list.len {
                    Length::Given(len) => self.add_sizes(len),
                    Length::Read(field) => {
                        self.field(*field);
                        let facts = &mut self.structure.fields[field.0];
                        facts.role = Role::Size;
                        facts.is_length = true;
                        vec![*field]
                    }
                };
                if list.promises.iter().any(|promise| promise.numbered(0).is_some()) {
                    let numbers = list.item.fields().into_iter().take(2);
                    numbers.for_each(|field| self.structure.fields[field.0].is_numbered = true);
                }
                if list.is_graph()
                    && let [first, second, ..] = &list.item.fields()[..]
                {
                    self.structure.fields[first.0].other_end = Some(*second);
                    self.structure.fields[second.0].other_end = Some(*first);
                }
                for field in list.item.fields() {
                    self.structure.fields[field.0].is_in_distinct_item |= list.has_distinct_items;
                }
                self.within.push(list.id);
                self.declared(&list.item);
                self.within.pop();
            }
        }
    }

    fn field(&mut self, id: FieldId) {
        let (field, within) = (&self.tree[id], self.within.clone());
        self.order.push((Sized::Field(id), within.len()));
        let raisers: Fields =
            field.bounds.high.iter().flat_map(|high| self.raisers_of(high)).collect();
        let is_word = matches!(field.kind, Kind::Word(_) | Kind::Line(_));
        for raiser in &raisers {
            let other = &mut self.structure.fields[raiser.0];
            if is_word {
                other.role = Role::Size;
            } else if other.role == Role::Value
                && other.is_read
                && other.within.len() < within.len()
            {
                other.role = Role::Scale;
            }
        }
        let facts = &mut self.structure.fields[id.0];
        if is_word && field.has_one_length() {
            facts.counters = raisers.into_iter().collect();
        } else if is_word {
            facts.role = Role::Size;
            facts.is_length = true;
        }
        facts.alphabet = match &field.kind {
            Kind::Char(Some(alphabet)) | Kind::Word(Some(alphabet)) => {
                Alphabet(alphabet).ranges().flatten().filter(|c| !c.is_whitespace()).collect()
            }
            Kind::Line(Some(alphabet)) => Alphabet(alphabet)
                .ranges()
                .flatten()
                .filter(|&c| c == ' ' || !c.is_whitespace())
                .collect(),
            _ => self.seen.fields[id.0].letters.iter().copied().collect(),
        };
        // A word would end early at a letter that starts its separator, so such letters are not generated.
        facts
            .alphabet
            .retain(|&letter| !field.separators.iter().any(|text| text.starts_with(letter)));
        if field.promise == Some(Promise::Numeral) {
            let is_stated = field.kind != Kind::Word(None);
            facts.alphabet =
                ('0'..='9').filter(|digit| !is_stated || facts.alphabet.contains(digit)).collect();
        }
        facts.options = field.words.iter().map(|word| word.chars().collect()).collect();
        let is_alike = |other: &Field| match (&other.kind, &field.kind) {
            (Kind::Integer(_), Kind::Integer(_)) => other.bounds.high == field.bounds.high,
            (one, another) => matches!((one, another), (Kind::Word(_), Kind::Word(_))),
        };
        facts.family = self.tree.fields.iter().position(is_alike).map_or(id, FieldId);
        facts.is_read = true;
        facts.within = within;
    }

    /// Each field that the condition compares with a constant by `==` or `!=`, with that constant.
    fn equalities(&self, condition: &Expr) -> Vec<(FieldId, Value)> {
        let Expr::Binary(Binary::Equal | Binary::NotEqual, sides) = condition else {
            return condition.parts().iter().flat_map(|part| self.equalities(part)).collect();
        };
        let (compared, value) = match (sides[0].constant(), sides[1].constant()) {
            (_, Some(value)) => (&sides[0], value),
            (Some(value), _) => (&sides[1], value),
            _ => return Vec::new(),
        };
        let fields = self.structure.sources_of(compared).into_iter();
        match value {
            Value::Tuple(parts) => fields.zip(parts.iter().cloned()).collect(),
            value => fields.map(|field| (field, value.clone())).collect(),
        }
    }

    /// If a word has no alphabet and is compared with constant words, it is taken to be one of those words, or one
    /// that a sample has.
    fn add_options(&mut self, condition: &Expr) {
        for (field, value) in self.equalities(condition) {
            if let (Kind::Word(None) | Kind::Line(None), Value::List(_)) =
                (&self.tree[field].kind, &value)
                && self.tree[field].words.is_empty()
                && self.tree[field].promise.is_none()
                && self.tree[field].bounds == Bounds::default()
            {
                let options = &mut self.structure.fields[field.0].options;
                options.extend(value.letters().filter(|word| is_one_token(word)));
                options.extend(self.seen.fields[field.0].words.iter().cloned());
                options.sort();
                options.dedup();
            }
        }
    }

    fn add_once(&mut self, body: &[Step]) {
        for step in body {
            if let Action::Read(Pattern::Variable(read), Declared::Field(field)) = step.action {
                let value = Expr::Variable(read);
                let is_assigned = any_step(
                    body,
                    |action| matches!(action, Action::Let(to, _) if to.variables().contains(&read)),
                );
                if is_assigned {
                    continue;
                }
                let facts = &mut self.structure.fields[field.0];
                for step in body {
                    match &step.action {
                        Action::Unique(unique) if *unique == value => {
                            facts.is_once = self.tree[field].is_integer();
                            facts.is_in_once_value |= self.tree[field].is_text();
                        }
                        Action::Unique(Expr::Tuple(parts)) if parts.contains(&value) => {
                            facts.is_in_once_value = true;
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn add_rules_on_cells(&mut self, condition: &Expr) {
        condition.for_each(&mut |part| {
            if let Expr::Binary(Binary::Index, sides) = part {
                for field in self.structure.sources_of(&sides[0]) {
                    self.structure.fields[field.0].has_rules_on_cells = true;
                }
            }
        });
    }

    /// Notes the fields that a rule such as `where held.contains(x)` asks to be in a set.
    fn add_members(&mut self, condition: &Expr) {
        for conjunct in condition.conjuncts() {
            let Expr::Binary(Binary::Contains, sides) = conjunct else { continue };
            let [Expr::Variable(set), member] = &**sides else { continue };
            let fields = match member {
                Expr::Tuple(parts) => {
                    parts.iter().flat_map(|part| self.structure.sources_of(part)).collect()
                }
                _ => Vec::from_iter(self.structure.sources_of(member)),
            };
            for (index, field) in fields.iter().enumerate() {
                let part = (fields.len() > 1).then_some(index);
                self.structure.fields[field.0].member_of = Some(Membership { set: *set, part });
            }
        }
    }

    fn finish(mut self) -> Structure {
        for (of, depth) in std::mem::take(&mut self.order) {
            let index = Some(self.structure.sizes.len());
            match of {
                Sized::Rounds(repeat) => self.structure.repeats[repeat.0].rounds = index,
                Sized::Field(field) if self.structure.fields[field.0].role == Role::Value => {
                    self.structure.fields[field.0].column = self.column(field);
                    continue;
                }
                Sized::Field(field) if !self.structure.fields[field.0].options.is_empty() => {
                    continue;
                }
                Sized::Field(field) => self.structure.fields[field.0].size = index,
            }
            self.structure.sizes.push(Size { of, depth });
        }
        self.structure.tests = self.tests();
        self.structure
    }

    fn tests(&self) -> Option<usize> {
        let reading = Vec::from_iter(
            self.tree.body.iter().filter(|&step| has_reads(std::slice::from_ref(step))),
        );
        match reading.iter().map(|step| &step.action).collect::<Vec<_>>()[..] {
            [Action::Loop { id, .. }] => self.structure.repeats[id.0].rounds,
            [
                Action::Read(_, Declared::Field(count)),
                Action::Loop { head: Head::For(counter, _), .. },
            ] if !self.tree[*counter].is_used => self.structure.fields[count.0].size,
            _ => None,
        }
    }

    /// The field's place among the numbers of its item that have the same upper bound. Such numbers are treated
    /// alike, as `l` and `r` are.
    fn column(&self, id: FieldId) -> Column {
        let is_alike = |other: &usize| {
            let (facts, fields) = (&self.structure.fields, &self.tree.fields);
            facts[*other].is_read
                && facts[*other].within == facts[id.0].within
                && fields[*other].bounds.high == fields[id.0].bounds.high
                && matches!(fields[*other].kind, Kind::Integer(_) | Kind::Float)
        };
        // A term of a sum comes first, since shapes give the first column the most distinct values.
        let rank = |field: usize| (!self.terms.contains(&FieldId(field)), field);
        let alike = Vec::from_iter((0..self.tree.fields.len()).filter(is_alike));
        let index = alike.iter().filter(|&&other| rank(other) < rank(id.0)).count();
        Column { index: index as u64, count: alike.len().max(1) as u64 }
    }
}

fn is_one_token(word: &[char]) -> bool {
    !word.is_empty() && !word.iter().any(|letter| letter.is_whitespace())
}

/// Adds to `guards` the conditions under which the loop `id` is left. `around` has the conditions of the branches
/// that `steps` are in.
fn add_guards<'a>(
    steps: &'a [Step],
    around: &mut Vec<&'a Expr>,
    id: RepeatId,
    guards: &mut Vec<&'a Expr>,
) {
    for step in steps {
        match &step.action {
            Action::If { condition, then, otherwise } => {
                around.push(condition);
                add_guards(then, around, id, guards);
                add_guards(otherwise, around, id, guards);
                around.pop();
            }
            Action::Loop { body, .. } => add_guards(body, around, id, guards),
            // A loop's id is lower than those of the loops inside it, so this exit leaves the loop `id` or one
            // around it.
            Action::Exit(Exit { jump: Jump::Break(left), .. }) if *left <= id => {
                guards.extend(&*around)
            }
            Action::Exit(Exit { jump: Jump::End, .. }) => guards.extend(&*around),
            _ => {}
        }
    }
}

/// Whether the steps keep a running total or count in the variable.
fn is_running(steps: &[Step], variable: VariableId) -> bool {
    any_step(steps, |action| {
        matches!(action, Action::Let(pattern, expr)
            if pattern.variables().contains(&variable) && expr.variables().contains(&variable))
    })
}
