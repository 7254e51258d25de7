//! The variables of an input, and the lists, tests and queries that they stand in.

use super::identifiers::Identifiers;
use super::lookup::Lookup;
use crate::facts::{Item, Repeat, Value, ValueKind};
use crate::formula::{Expr, Name};
use std::ops::{Index, IndexMut};

/// An expression whose names have been looked up.
pub type Term = Expr<Operand>;

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A variable. In a list, it stands for each item in turn.
    Value(VariableId),
    /// The item before the present one in the variable's list.
    Previous(VariableId),
    /// One item of a list or one character of a word, by its positions from 0.
    Cell(VariableId, Vec<Term>),
    /// The subscript of the present item of a repeat, as the statement counts.
    Subscript(ScopeId),
}

/// Variables are numbered in the order of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(pub usize);

#[derive(Clone)]
pub struct Input {
    pub variables: Vec<Variable>,
    /// The first scope is [`TOP_LEVEL`], which holds all the others.
    pub scopes: Vec<Scope>,
    /// Gives each new variable an identifier that no other has.
    pub identifiers: Identifiers,
    /// The names that only stand for a word's length, as n may in "a string of length n", each with its word.
    pub lengths: Vec<(Name, Expr)>,
}

#[derive(Clone)]
pub struct Variable {
    /// The name as the statement writes it.
    pub name: Name,
    /// The name as the format and the reading code write it.
    pub identifier: String,
    pub scope: ScopeId,
    pub passage: usize,
    pub kind: Option<ValueKind>,
    /// If the statement spells a word out, as in `s_1 s_2 … s_n`, this is the word's length and its first subscript.
    pub spelled_out: Option<(Term, i128)>,
    /// Whether the variable is a character that no blank separates from its neighbour.
    pub is_joined: bool,
    pub alphabet: Vec<char>,
    /// The words that the variable may be, if the statement lists them.
    pub words: Vec<String>,
    pub promise: Option<gridwalk_format::Promise>,
    pub decimals: Option<i128>,
}

#[derive(Clone)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    pub nodes: Vec<Node>,
}

#[derive(Clone)]
pub enum ScopeKind {
    TopLevel,
    Repeat {
        first: i128,
        count: Term,
        is_tests: bool,
    },
    /// The values of the kind of query that has this tag.
    Query(String),
}

#[derive(Clone)]
pub enum Node {
    Value(VariableId),
    Repeat(ScopeId),
    /// The tag, and a scope for each kind of query.
    Query(VariableId, Vec<ScopeId>),
}

/// The outermost scope, which is outside every list, test and query.
pub const TOP_LEVEL: ScopeId = ScopeId(0);

impl Index<VariableId> for Input {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}

impl IndexMut<VariableId> for Input {
    fn index_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id.0]
    }
}

impl Index<ScopeId> for Input {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0]
    }
}

impl Operand {
    pub fn variable(&self) -> Option<VariableId> {
        match self {
            Self::Value(id) | Self::Previous(id) | Self::Cell(id, _) => Some(*id),
            Self::Subscript(_) => None,
        }
    }
}

impl VariableId {
    pub fn value(self) -> Term {
        Expr::Variable(Operand::Value(self))
    }
}

impl Variable {
    pub fn is_word(&self) -> bool {
        self.kind == Some(ValueKind::Word)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Some(ValueKind::Word | ValueKind::Character))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, None | Some(ValueKind::Integer))
    }
}

impl Input {
    /// Numbers the variables and scopes of a structure. Returns `None` if a count names a variable that has not been
    /// read by then.
    pub fn new(items: &[Item]) -> Option<Self> {
        let top_level = Scope { parent: None, kind: ScopeKind::TopLevel, nodes: Vec::new() };
        let identifiers = Identifiers::of(&Item::values(items));
        let mut input = Self {
            variables: Vec::new(),
            scopes: vec![top_level],
            identifiers,
            lengths: Vec::new(),
        };
        input.add_items(items, TOP_LEVEL)?;
        Some(input)
    }

    fn add_items(&mut self, items: &[Item], scope: ScopeId) -> Option<()> {
        for item in items {
            let node = match item {
                Item::Value(value) => Node::Value(self.add_variable(value, scope)),
                Item::Repeat(repeat) => self.add_repeat(repeat, scope)?,
                Item::Query(tag, kinds) => {
                    let tag = self.add_variable(tag, scope);
                    let mut scopes = Vec::new();
                    for kind in kinds {
                        let inner = self.add_scope(ScopeKind::Query(kind.tag.clone()), scope);
                        self.add_items(&kind.body, inner)?;
                        scopes.push(inner);
                    }
                    Node::Query(tag, scopes)
                }
            };
            self.scopes[scope.0].nodes.push(node);
        }
        Some(())
    }

    fn add_repeat(&mut self, repeat: &Repeat, scope: ScopeId) -> Option<Node> {
        let Repeat { first, count, body, is_tests } = repeat;
        let count = Lookup::new(self, usize::MAX).count(count, scope)?;
        let mut counters = count.variables().into_iter().filter_map(Operand::variable);
        if counters.any(|id| self[id].spelled_out.is_some()) {
            return None;
        }
        if let [Item::Value(value @ Value { is_joined: true, .. })] = &body[..] {
            let word = self.add_variable(value, scope);
            let variable = &mut self[word];
            variable.kind = Some(ValueKind::Word);
            variable.is_joined = false;
            variable.spelled_out = Some((count, *first));
            return Some(Node::Value(word));
        }
        let inner =
            self.add_scope(ScopeKind::Repeat { first: *first, count, is_tests: *is_tests }, scope);
        self.add_items(body, inner)?;
        Some(Node::Repeat(inner))
    }

    fn add_scope(&mut self, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), kind, nodes: Vec::new() });
        ScopeId(self.scopes.len() - 1)
    }

    fn add_variable(&mut self, value: &Value, scope: ScopeId) -> VariableId {
        // Different kinds of query may use the same identifier.
        let rivals = self.ids().filter(|&other| !self.exclude_each_other(self[other].scope, scope));
        let taken = Vec::from_iter(rivals.map(|other| self[other].identifier.as_str()));
        let identifier = self.identifiers.for_name(&value.name, &taken);
        self.variables.push(Variable {
            name: value.name.clone(),
            identifier,
            scope,
            passage: value.passage,
            kind: value.is_joined.then_some(ValueKind::Character),
            spelled_out: None,
            is_joined: value.is_joined,
            alphabet: Vec::new(),
            words: Vec::new(),
            promise: None,
            decimals: None,
        });
        VariableId(self.variables.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = VariableId> + Clone + use<> {
        (0..self.variables.len()).map(VariableId)
    }

    pub fn scope_ids(&self) -> impl DoubleEndedIterator<Item = ScopeId> + use<> {
        (0..self.scopes.len()).map(ScopeId)
    }

    /// The scope and those around it, from the innermost.
    pub fn path(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        self.path(inner).any(|scope| scope == outer)
    }

    pub fn are_nested(&self, this: ScopeId, that: ScopeId) -> bool {
        self.is_within(this, that) || self.is_within(that, this)
    }

    /// The kind of query that a scope is in, with its tag.
    pub fn query_of(&self, scope: ScopeId) -> Option<(ScopeId, &str)> {
        self.path(scope).find_map(|scope| match &self[scope].kind {
            ScopeKind::Query(tag) => Some((scope, tag.as_str())),
            _ => None,
        })
    }

    /// Whether the two scopes are in different kinds of query.
    pub fn exclude_each_other(&self, this: ScopeId, that: ScopeId) -> bool {
        self.query_of(this).zip(self.query_of(that)).is_some_and(|(this, that)| this != that)
    }

    pub fn count_of(&self, scope: ScopeId) -> Option<&Term> {
        if let ScopeKind::Repeat { count, .. } = &self[scope].kind { Some(count) } else { None }
    }

    pub fn first_of(&self, scope: ScopeId) -> i128 {
        if let ScopeKind::Repeat { first, .. } = self[scope].kind { first } else { 1 }
    }

    /// Whether the scope is a repeat other than that of the tests.
    pub fn is_list(&self, scope: ScopeId) -> bool {
        matches!(self[scope].kind, ScopeKind::Repeat { is_tests: false, .. })
    }

    pub fn is_tests(&self, scope: ScopeId) -> bool {
        matches!(self[scope].kind, ScopeKind::Repeat { is_tests: true, .. })
    }

    /// The lists that a variable is in, from the outermost.
    pub fn lists_of(&self, variable: VariableId) -> Vec<ScopeId> {
        let mut lists =
            Vec::from_iter(self.path(self[variable].scope).filter(|&s| self.is_list(s)));
        lists.reverse();
        lists
    }

    /// The variables of a scope. Returns `None` if the scope also holds a list or a query.
    pub fn columns(&self, scope: ScopeId) -> Option<Vec<VariableId>> {
        let column = |node: &Node| if let Node::Value(id) = node { Some(*id) } else { None };
        self[scope].nodes.iter().map(column).collect()
    }

    /// Whether a variable is all that a list holds.
    pub fn is_only_column(&self, variable: VariableId) -> bool {
        let scope = self[variable].scope;
        self.is_list(scope) && self[scope].nodes.len() == 1 && self.columns(scope).is_some()
    }

    /// Whether a scope could be read as one list or table, with no loop.
    pub fn is_rectangular(&self, scope: ScopeId) -> bool {
        match self[scope].nodes[..] {
            _ if !self.is_list(scope) => false,
            [Node::Repeat(inner)] => {
                let is_own = |operand: &&Operand| **operand == Operand::Subscript(scope);
                self.is_rectangular(inner)
                    && self
                        .count_of(inner)
                        .is_some_and(|count| !count.variables().iter().any(is_own))
            }
            _ => self.columns(scope).is_some(),
        }
    }

    /// Whether a variable tells the kinds of a query apart.
    pub fn is_tag(&self, variable: VariableId) -> bool {
        let mut nodes = self[self[variable].scope].nodes.iter();
        nodes.any(|node| matches!(node, Node::Query(tag, _) if *tag == variable))
    }

    /// Whether a variable gives the length of a list or a word.
    pub fn is_count(&self, variable: VariableId) -> bool {
        let word_lengths =
            self.variables.iter().filter_map(|word| Some(&word.spelled_out.as_ref()?.0));
        let mut counts =
            self.scope_ids().filter_map(|scope| self.count_of(scope)).chain(word_lengths);
        counts.any(|count| count.variables().contains(&&Operand::Value(variable)))
    }
}
