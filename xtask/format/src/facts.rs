//! What generating needs to know of a format's structure: which reads are sizes, which end a loop,
//! and which belong together.

use crate::study::Seen;
use crate::*;
use gridwalk_engine::Field;
use shared_io::promises::Alphabet;
use std::collections::BTreeSet;

type Leaves = BTreeSet<LeafId>;

pub struct Facts {
    pub leaves: Vec<LeafFacts>,
    pub repeats: Vec<RepeatFacts>,
    /// For each variable, the reads that its value comes from.
    pub sources: Vec<Leaves>,
    /// In the order of reading.
    pub sizes: Vec<Size>,
    /// The rules of the form `count(list, value) == wanted`.
    pub counts: Vec<CountRule>,
    /// Whether any rule has an `==`, which an edited record would seldom keep.
    pub has_equalities: bool,
    /// If the input is a series of tests, the index of their number in `sizes`.
    pub tests: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// It only bounds the values of a list or a loop, as the number of vertices may.
    Scale,
    /// It decides how much input follows.
    Size,
}

#[derive(Clone)]
pub struct LeafFacts {
    /// False for a read that was pruned.
    pub is_read: bool,
    pub role: Role,
    /// Its index in [`Facts::sizes`].
    pub size: Option<usize>,
    /// Whether, as a size, it is the length of a word or of a list, and no variable of its own.
    pub is_length: bool,
    /// Whether a tree's or a permutation's length gives its bounds.
    pub is_numbered: bool,
    /// For a word, the reads that decide its length.
    pub counters: Vec<LeafId>,
    /// The lists and loops around it, the outermost first.
    pub within: Vec<RepeatId>,
    pub field: Field,
    /// The first read whose values are like its own: words, or integers with the same upper bound.
    pub family: LeafId,
    /// Whether it is part of an item that must differ from all the others in its list.
    pub is_in_distinct_item: bool,
    /// Its value in a terminator.
    pub pinned: Option<Value>,
    pub alphabet: Vec<char>,
    /// If there are any, a word is one of these.
    pub options: Vec<Vec<char>>,
}

#[derive(Clone, Default)]
pub struct RepeatFacts {
    /// The reads that decide its length.
    pub counters: Vec<LeafId>,
    /// The reads within it that make up its terminator.
    pub enders: Vec<LeafId>,
    /// For a loop with no bound, the index of its number of rounds in [`Facts::sizes`].
    pub rounds: Option<usize>,
}

/// A number that is planned for the input as a whole.
pub struct Size {
    pub of: Sized,
    /// How many lists and loops are around it.
    pub depth: usize,
    /// Sizes of one group are raised together. It is the depth, but `k in 1..=n` joins the group of `n`.
    pub group: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sized {
    Leaf(LeafId),
    Rounds(RepeatId),
}

pub struct CountRule {
    pub leaf: LeafId,
    pub value: Expr,
    pub comparison: Binary,
    pub wanted: Expr,
}

impl Facts {
    pub fn of(outline: &Outline, seen: &Seen) -> Self {
        let leaf = LeafFacts {
            is_read: false,
            role: Role::Value,
            size: None,
            is_length: false,
            is_numbered: false,
            counters: Vec::new(),
            within: Vec::new(),
            field: Field::ONLY,
            family: LeafId(0),
            is_in_distinct_item: false,
            pinned: None,
            alphabet: Vec::new(),
            options: Vec::new(),
        };
        let facts = Self {
            leaves: vec![leaf; outline.leaves.len()],
            repeats: vec![RepeatFacts::default(); outline.repeats.len()],
            sources: flow(outline, Expr::variables),
            sizes: Vec::new(),
            counts: Vec::new(),
            has_equalities: false,
            tests: None,
        };
        let raisers = flow(outline, raising_variables);
        let mut survey =
            Survey { outline, seen, facts, raisers, within: Vec::new(), order: Vec::new() };
        survey.steps(&outline.body);
        survey.finish()
    }

    /// The first and the last of the reads whose values could stand for this one's, if there are several.
    /// Lone values, sizes and the ends of an edge or a range are left out.
    pub fn ends_of_family(&self, leaf: LeafId) -> Option<[LeafId; 2]> {
        let is_kin = |read: &LeafFacts| {
            read.family == self.leaves[leaf.0].family
                && (read.role == Role::Value || !read.alphabet.is_empty())
                && !read.within.is_empty()
                && read.field == Field::ONLY
                && read.options.is_empty()
        };
        let ends = [self.leaves.iter().position(is_kin)?, self.leaves.iter().rposition(is_kin)?];
        (ends[0] < ends[1] && is_kin(&self.leaves[leaf.0])).then_some(ends.map(LeafId))
    }

    pub fn sources_of(&self, expr: &Expr) -> Leaves {
        gather(&self.sources, expr.variables())
    }
}

fn gather(table: &[Leaves], variables: Vec<VariableId>) -> Leaves {
    variables.into_iter().flat_map(|variable| &table[variable.0]).copied().collect()
}

/// The variables whose growth makes an expression greater: in `n - k`, only `n`.
fn raising_variables(expr: &Expr) -> Vec<VariableId> {
    use Binary::*;
    match expr {
        Expr::Variable(variable) => vec![*variable],
        // A list's length is a size already, and its values have no part in that.
        Expr::Unary(Unary::Len | Unary::Negate, _) | Expr::Binary(Count, _) => Vec::new(),
        Expr::Binary(Subtract | Divide | Remainder | ShiftRight | Index, sides) => {
            raising_variables(&sides[0])
        }
        _ => expr.parts().iter().flat_map(raising_variables).collect(),
    }
}

/// For each variable, the reads that reach it by way of the variables that `follow` names.
fn flow(outline: &Outline, follow: fn(&Expr) -> Vec<VariableId>) -> Vec<Leaves> {
    fn add_read(pattern: &Pattern, declared: &Declared, table: &mut [Leaves]) {
        match (pattern, declared) {
            (Pattern::Tuple(patterns), Declared::Tuple(parts, _)) => {
                patterns
                    .iter()
                    .zip(parts)
                    .for_each(|(pattern, part)| add_read(pattern, part, table));
            }
            _ => pattern.variables().iter().for_each(|to| table[to.0].extend(declared.leaves())),
        }
    }
    let mut table = vec![Leaves::new(); outline.variables.len()];
    loop {
        let before = table.clone();
        for_each_step(&outline.body, &mut |step| {
            let (targets, from) = match &step.action {
                Action::Read(pattern, declared) => return add_read(pattern, declared, &mut table),
                Action::Let(pattern, expr) => (pattern.variables(), follow(expr)),
                Action::Loop { head: Head::For(variable, range), .. } => {
                    (vec![*variable], range.high.iter().flat_map(follow).collect())
                }
                _ => return,
            };
            let leaves = gather(&table, from);
            targets.iter().for_each(|to| table[to.0].extend(&leaves));
        });
        if table == before {
            return table;
        }
    }
}

struct Survey<'a> {
    outline: &'a Outline,
    seen: &'a Seen,
    facts: Facts,
    /// For each variable, the reads whose growth makes it greater.
    raisers: Vec<Leaves>,
    within: Vec<RepeatId>,
    /// Every read and every loop with no bound, as they come, with its depth.
    order: Vec<(Sized, usize)>,
}

impl<'a> Survey<'a> {
    fn raisers_of(&self, expr: &Expr) -> Leaves {
        let is_integer = |leaf: &LeafId| matches!(self.outline[*leaf].kind, Kind::Integer(_));
        gather(&self.raisers, raising_variables(expr)).into_iter().filter(is_integer).collect()
    }

    /// Returns the reads that are sizes for deciding this amount.
    fn add_sizes(&mut self, amount: &Expr) -> Vec<LeafId> {
        let leaves = self.raisers_of(amount);
        leaves.iter().for_each(|leaf| self.facts.leaves[leaf.0].role = Role::Size);
        leaves.into_iter().collect()
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            match &step.action {
                Action::Read(_, declared) => self.declared(declared),
                Action::Sum { term, .. } => drop(self.add_sizes(term)),
                Action::Rule(condition) => {
                    self.add_count_rules(condition);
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
                Action::Let(..) | Action::Unique(_) | Action::Exit(_) => {}
            }
        }
    }

    fn repeat(&mut self, id: RepeatId, head: &'a Head, body: &'a [Step]) {
        let first = self.order.len();
        self.within.push(id);
        self.steps(body);
        self.within.pop();
        let mut guards = Vec::new();
        match head {
            Head::For(_, range) => {
                let counters = range.high.iter().flat_map(|high| self.add_sizes(high)).collect();
                self.facts.repeats[id.0].counters = counters;
            }
            Head::While(condition) => guards.push(condition),
            Head::MoreInput | Head::Once => {}
        }
        add_guards(body, &mut vec![], id, &mut guards);
        let variables = guards.iter().flat_map(|guard| guard.variables());
        let mut enders =
            gather(&self.facts.sources, variables.filter(|&v| !is_running(body, v)).collect());
        enders.retain(|leaf| self.facts.leaves[leaf.0].within.contains(&id));
        for guard in guards {
            for (leaf, value) in
                self.equalities(guard).into_iter().filter(|(leaf, _)| enders.contains(leaf))
            {
                self.facts.leaves[leaf.0].pinned = Some(value);
            }
            // A loop such as `while i < n` ends by itself, and is as long as what it counts to.
            if enders.is_empty() && matches!(head, Head::While(_)) {
                let counters: Vec<_> =
                    guard.parts().iter().flat_map(|side| self.add_sizes(side)).collect();
                self.facts.repeats[id.0].counters.extend(counters);
            }
        }
        if !enders.is_empty() && !matches!(head, Head::For(..)) || matches!(head, Head::MoreInput) {
            self.order.insert(first, (Sized::Rounds(id), self.within.len()));
        }
        self.facts.repeats[id.0].enders = enders.into_iter().collect();
    }

    fn declared(&mut self, declared: &'a Declared) {
        match declared {
            Declared::Leaf(leaf) => self.leaf(*leaf),
            Declared::Tuple(parts, _) => parts.iter().for_each(|part| self.declared(part)),
            Declared::List(list) => {
                self.facts.repeats[list.id.0].counters = match &list.len {
                    Length::Given(len) => self.add_sizes(len),
                    Length::Read(leaf) => {
                        self.leaf(*leaf);
                        let facts = &mut self.facts.leaves[leaf.0];
                        (facts.role, facts.is_length) = (Role::Size, true);
                        vec![*leaf]
                    }
                };
                if list.promises.iter().any(|promise| promise.numbered(0).is_some()) {
                    let numbers = list.item.leaves().into_iter().take(2);
                    numbers.for_each(|leaf| self.facts.leaves[leaf.0].is_numbered = true);
                }
                for leaf in list.item.leaves() {
                    self.facts.leaves[leaf.0].is_in_distinct_item |= list.has_distinct_items;
                }
                self.within.push(list.id);
                self.declared(&list.item);
                self.within.pop();
            }
        }
    }

    fn leaf(&mut self, id: LeafId) {
        let (leaf, within) = (&self.outline[id], self.within.clone());
        self.order.push((Sized::Leaf(id), within.len()));
        let raisers: Leaves =
            leaf.bounds.high.iter().flat_map(|high| self.raisers_of(high)).collect();
        let is_word = matches!(leaf.kind, Kind::Word(_) | Kind::Line(_));
        for raiser in &raisers {
            let other = &mut self.facts.leaves[raiser.0];
            if is_word {
                other.role = Role::Size;
            } else if other.role == Role::Value && other.within.len() < within.len() {
                other.role = Role::Scale;
            }
        }
        let facts = &mut self.facts.leaves[id.0];
        if is_word && leaf.has_one_length() {
            facts.counters = raisers.into_iter().collect();
        } else if is_word {
            (facts.role, facts.is_length) = (Role::Size, true);
        }
        facts.alphabet = match &leaf.kind {
            Kind::Char(Some(alphabet)) | Kind::Word(Some(alphabet)) => {
                Alphabet(alphabet).ranges().flatten().filter(|c| !c.is_whitespace()).collect()
            }
            Kind::Line(Some(alphabet)) => Alphabet(alphabet)
                .ranges()
                .flatten()
                .filter(|&c| c == ' ' || !c.is_whitespace())
                .collect(),
            _ => self.seen.leaves[id.0].letters.iter().copied().collect(),
        };
        if leaf.promise == Some(Promise::Numeral) {
            let is_stated = leaf.kind != Kind::Word(None);
            facts.alphabet =
                ('0'..='9').filter(|digit| !is_stated || facts.alphabet.contains(digit)).collect();
        }
        facts.options = leaf.words.iter().map(|word| word.chars().collect()).collect();
        let is_alike = |other: &Leaf| match (&other.kind, &leaf.kind) {
            (Kind::Integer(_), Kind::Integer(_)) => other.bounds.high == leaf.bounds.high,
            (one, another) => matches!((one, another), (Kind::Word(_), Kind::Word(_))),
        };
        facts.family = self.outline.leaves.iter().position(is_alike).map_or(id, LeafId);
        (facts.is_read, facts.within) = (true, within);
    }

    /// The constants that a condition compares reads with.
    fn equalities(&self, condition: &Expr) -> Vec<(LeafId, Value)> {
        let Expr::Binary(Binary::Equal | Binary::NotEqual, sides) = condition else {
            return condition.parts().iter().flat_map(|part| self.equalities(part)).collect();
        };
        let (compared, value) = match (sides[0].constant(), sides[1].constant()) {
            (_, Some(value)) => (&sides[0], value),
            (Some(value), _) => (&sides[1], value),
            _ => return Vec::new(),
        };
        let leaves = self.facts.sources_of(compared).into_iter();
        match value {
            Value::Tuple(parts) => leaves.zip(parts.iter().cloned()).collect(),
            value => leaves.map(|leaf| (leaf, value.clone())).collect(),
        }
    }

    /// A word with no alphabet that is compared with known words is taken to be one of a few.
    fn add_options(&mut self, condition: &Expr) {
        for (leaf, value) in self.equalities(condition) {
            if let (Kind::Word(None) | Kind::Line(None), Value::List(_)) =
                (&self.outline[leaf].kind, &value)
                && self.outline[leaf].words.is_empty()
                && self.outline[leaf].promise.is_none()
                && self.outline[leaf].bounds == Bounds::default()
            {
                let options = &mut self.facts.leaves[leaf.0].options;
                options.extend(value.letters().filter(|word| is_one_token(word)));
                options.extend(self.seen.leaves[leaf.0].words.iter().cloned());
                options.sort();
                options.dedup();
            }
        }
    }

    fn add_count_rules(&mut self, condition: &Expr) {
        let Expr::Binary(operator, sides) = condition else { return };
        self.facts.has_equalities |= *operator == Binary::Equal;
        if *operator == Binary::And {
            sides.iter().for_each(|side| self.add_count_rules(side));
        } else if let Expr::Binary(Binary::Count, arguments) = &sides[0]
            && let [leaf] = Vec::from_iter(self.facts.sources_of(&arguments[0]))[..]
        {
            let (value, wanted) = (arguments[1].clone(), sides[1].clone());
            self.facts.counts.push(CountRule { leaf, value, comparison: *operator, wanted });
        }
    }

    fn finish(mut self) -> Facts {
        for (of, depth) in std::mem::take(&mut self.order) {
            let (index, mut group) = (Some(self.facts.sizes.len()), depth);
            match of {
                Sized::Rounds(repeat) => self.facts.repeats[repeat.0].rounds = index,
                Sized::Leaf(leaf) if self.facts.leaves[leaf.0].role == Role::Value => {
                    self.facts.leaves[leaf.0].field = self.field(leaf);
                    continue;
                }
                Sized::Leaf(leaf) if !self.facts.leaves[leaf.0].options.is_empty() => continue,
                Sized::Leaf(leaf) => {
                    let bounding = self.outline[leaf]
                        .bounds
                        .high
                        .iter()
                        .flat_map(|high| self.raisers_of(high));
                    let sizes = bounding.filter_map(|other| self.facts.leaves[other.0].size);
                    group = sizes.map(|size| self.facts.sizes[size].group).fold(depth, usize::min);
                    self.facts.leaves[leaf.0].size = index;
                }
            }
            self.facts.sizes.push(Size { of, depth, group });
        }
        self.facts.tests = self.tests();
        self.facts
    }

    fn tests(&self) -> Option<usize> {
        let reading = Vec::from_iter(
            self.outline.body.iter().filter(|&step| has_reads(std::slice::from_ref(step))),
        );
        match reading.iter().map(|step| &step.action).collect::<Vec<_>>()[..] {
            [Action::Loop { id, .. }] => self.facts.repeats[id.0].rounds,
            [
                Action::Read(_, Declared::Leaf(count)),
                Action::Loop { head: Head::For(counter, _), .. },
            ] if !self.outline[*counter].is_used => self.facts.leaves[count.0].size,
            _ => None,
        }
    }

    /// The values of one item that have the same upper bound are alike, as `l` and `r` are.
    fn field(&self, id: LeafId) -> Field {
        let is_alike = |other: &usize| {
            let (facts, leaves) = (&self.facts.leaves, &self.outline.leaves);
            facts[*other].is_read
                && facts[*other].within == facts[id.0].within
                && leaves[*other].bounds.high == leaves[id.0].bounds.high
                && matches!(leaves[*other].kind, Kind::Integer(_) | Kind::Float)
        };
        let count = |end: usize| (0..end).filter(is_alike).count() as u64;
        Field { index: count(id.0), count: count(self.outline.leaves.len()).max(1) }
    }
}

impl LeafFacts {
    /// Where `#` and `.` are in its alphabet.
    pub fn wall_and_floor(&self) -> Option<(usize, usize)> {
        let position = |wanted| self.alphabet.iter().position(|&letter| letter == wanted);
        position('#').zip(position('.'))
    }
}

fn is_one_token(word: &[char]) -> bool {
    !word.is_empty() && !word.iter().any(|letter| letter.is_whitespace())
}

/// Gathers the conditions under which a loop is left. `around` are those of the branches so far.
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
                [then, otherwise]
                    .into_iter()
                    .for_each(|steps| add_guards(steps, around, id, guards));
                around.pop();
            }
            Action::Loop { body, .. } => add_guards(body, around, id, guards),
            // A loop's number is lower than those of the loops within it.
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

impl Leaf {
    /// As in `Bytes(n)`.
    pub(crate) fn has_one_length(&self) -> bool {
        self.bounds.low.is_some()
            && self.bounds.low == self.bounds.high
            && !self.bounds.is_exclusive
    }
}
