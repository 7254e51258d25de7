//! Turning Rust into the steps of a format.
//!
//! Each expression is visited in the order that it runs. Reads, rules and branches become steps, and
//! what comes back is the expression's value, if the format can work that out.

mod calls;
mod control;
mod loops;
mod passing;
mod pure;
mod reads;
mod sets;
mod types;
mod values;

use crate::declaration::Written;
use crate::items::{ModuleId, Solution, Sources};
use crate::{SyntaxError, Unread, exits};
use gridwalk_format::*;
use proc_macro2::Span;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use syn::spanned::Spanned;
use syn::{Pat, Stmt};

/// How many expressions may be visited, and how deeply they and the calls among them may nest.
const MOST_VISITS: u32 = 500_000;
const MOST_DEPTH: u32 = 200;

type Lowered<T = ()> = Result<T, SyntaxError>;
/// A value, unless only the solution's algorithm knows it.
type Known = Option<Expr>;

pub fn format_file(file: &Arc<str>, statements: &[Stmt]) -> Lowered<SyntaxTree> {
    let (sources, root) = Sources::of_format_file(file);
    let mut lowering = Lowering::new(sources, root, true);
    lowering.statements(statements, &Written::Untyped)?;
    let tree = lowering.finish();
    match has_reads(&tree.body) {
        true => Ok(tree),
        false => Err(SyntaxError::at(file, Span::call_site(), "it declares nothing to read")),
    }
}

pub fn solution(solution: &Solution) -> Result<SyntaxTree, Box<Unread>> {
    let unread = |syntax_error, mut so_far: SyntaxTree| {
        let _ = exits::settle(&mut so_far);
        so_far.prune();
        Box::new(Unread { syntax_error, so_far })
    };
    let (sources, root) = Sources::of_solution(solution)
        .map_err(|syntax_error| unread(syntax_error, SyntaxTree::default()))?;
    let mut lowering = Lowering::new(sources, root, false);
    let lowered = lowering.entry_point();
    let nothing = lowering
        .syntax_error(Span::call_site(), "the solution reads nothing through `shared_io::run`");
    let mut tree = lowering.finish();
    match lowered.and_then(|()| exits::settle(&mut tree)) {
        Ok(()) if has_reads(&tree.body) => Ok(tree),
        result => Err(unread(result.err().unwrap_or(nothing), tree)),
    }
}

#[derive(Clone)]
enum Binding {
    Io,
    Value(Known),
}

/// What names mean within one function.
#[derive(Clone)]
struct Scope {
    module: ModuleId,
    /// The type that `Self` stands for.
    owner: Option<String>,
    /// Later ones hide earlier ones.
    names: Vec<(String, Binding)>,
}

struct Lowering<'a> {
    sources: Sources<'a>,
    /// In a format file, whatever cannot be followed is a syntax error.
    is_format_file: bool,
    /// Its body holds the steps of the innermost block that is being lowered.
    tree: SyntaxTree,
    scope: Scope,
    frames: Vec<control::Frame>,
    mutable: BTreeSet<VariableId>,
    /// The variables that passed-over code may have changed.
    forgotten: BTreeSet<VariableId>,
    /// The variables of `read` calls that no `let` has named yet, with their reads.
    unnamed: HashMap<VariableId, Vec<FieldId>>,
    /// Where the last read was, unless a list ended its line of input.
    last_read: Option<Place>,
    /// If the last read was a literal, what stands between that and the next read on its line.
    after_literal: Option<Gap>,
    /// For each variable that a list is read into, how many levels of lists that has.
    list_depths: HashMap<VariableId, usize>,
    sets: BTreeSet<VariableId>,
    /// The functions that are being followed only for their values, and whether each is a `const fn`.
    pure_calls: Vec<(syn::Ident, bool)>,
    visits: u32,
    depth: u32,
}

impl<'a> Lowering<'a> {
    fn new(sources: Sources<'a>, module: ModuleId, is_format_file: bool) -> Self {
        Self {
            sources,
            is_format_file,
            tree: SyntaxTree::default(),
            scope: Scope { module, owner: None, names: Vec::new() },
            frames: Vec::new(),
            mutable: BTreeSet::new(),
            forgotten: BTreeSet::new(),
            unnamed: HashMap::new(),
            last_read: None,
            after_literal: None,
            list_depths: HashMap::new(),
            sets: BTreeSet::new(),
            pure_calls: Vec::new(),
            visits: 0,
            depth: 0,
        }
    }

    fn finish(mut self) -> SyntaxTree {
        self.tree.unchecked.sort();
        self.tree.unchecked.dedup();
        self.tree
    }

    fn place(&self, span: Span) -> Place {
        self.syntax_error(span, "").place
    }

    fn syntax_error(&self, span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError::at(self.sources.file(self.scope.module), span, message)
    }

    /// For a value that the format cannot work out. That is the algorithm's business in a solution.
    fn unknown(&self, at: &impl Spanned, why: impl Into<String>) -> Lowered<Known> {
        if self.is_format_file { Err(self.syntax_error(at.span(), why)) } else { Ok(None) }
    }

    fn emit(&mut self, span: Span, action: Action) {
        if let Action::Read(pattern, declared) = &action {
            self.note_lists(pattern, declared);
        }
        self.tree.body.push(Step { place: self.place(span), action });
    }

    /// Notes a rule that only the solution's own build can check.
    fn leave_unchecked(&mut self, span: Span) {
        self.tree.unchecked.push(self.place(span));
    }

    /// Counts the work, and refuses to go on past the limits.
    fn deeper<T>(
        &mut self,
        at: &impl Spanned,
        work: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        (self.visits, self.depth) = (self.visits + 1, self.depth + 1);
        let is_too_much = self.visits > MOST_VISITS || self.depth > MOST_DEPTH;
        let result =
            match is_too_much {
                true => Err(self
                    .syntax_error(at.span(), "this is too long, too deeply nested, or recursive")),
                false => work(self),
            };
        self.depth -= 1;
        result
    }

    /// Runs `work` with names of its own, which end with it.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (module, len) = (self.scope.module, self.scope.names.len());
        let result = work(self);
        self.scope.module = module;
        self.scope.names.truncate(len);
        result
    }

    /// Runs `work` where none of the present names are seen, as in another function.
    fn elsewhere<T>(
        &mut self,
        module: ModuleId,
        owner: Option<String>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.scope, Scope { module, owner, names: Vec::new() });
        let result = work(self);
        self.scope = outer;
        result
    }

    /// Gathers the steps that `work` emits, which it returns even if `work` slips.
    fn gathered<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (Vec<Step>, T) {
        let outer = std::mem::take(&mut self.tree.body);
        let result = self.scoped(work);
        (std::mem::replace(&mut self.tree.body, outer), result)
    }

    fn binding(&self, name: &str) -> Option<&Binding> {
        self.scope.names.iter().rfind(|(known, _)| known == name).map(|(_, binding)| binding)
    }

    /// No two variables of a format have one name, since its blocks are not those of the source.
    fn free_name(&self, name: &str) -> String {
        let is_free =
            |free: &String| name == "_" || self.tree.variables.iter().all(|v| v.name != *free);
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn new_variable(&mut self, name: &str) -> VariableId {
        self.tree.add_variable(Variable { name: self.free_name(name), is_used: false })
    }

    fn introduce(&mut self, pattern: &syn::PatIdent, variable: VariableId) {
        if pattern.mutability.is_some() || self.is_format_file {
            self.mutable.insert(variable);
        }
        self.scope
            .names
            .push((pattern.ident.to_string(), Binding::Value(Some(Expr::Variable(variable)))));
    }

    /// Gives the names in a pattern the parts of a value.
    fn bind(&mut self, pattern: &Pat, value: Known) {
        match (pattern, value) {
            (Pat::Type(typed), value) => self.bind(&typed.pat, value),
            (Pat::Reference(reference), value) => self.bind(&reference.pat, value),
            (Pat::Paren(inner), value) => self.bind(&inner.pat, value),
            (Pat::Ident(name), Some(value)) if name.by_ref.is_none() => self.bind_name(name, value),
            (Pat::Tuple(syn::PatTuple { elems, .. }), Some(value))
            | (Pat::Slice(syn::PatSlice { elems, .. }), Some(value @ Expr::Tuple(_)))
                if !elems.iter().any(|part| matches!(part, Pat::Rest(_))) =>
            {
                for (index, part) in elems.iter().enumerate() {
                    self.bind(part, Some(value.clone().unary(Unary::Field(index))));
                }
            }
            (pattern, value) => {
                let (names, borrows_mutably) = passing::names_in(pattern);
                self.scope.names.extend(names.into_iter().map(|name| (name, Binding::Value(None))));
                if borrows_mutably {
                    self.forgotten.extend(value.iter().flat_map(Expr::variables));
                }
            }
        }
    }

    fn bind_name(&mut self, pattern: &syn::PatIdent, value: Expr) {
        let name = pattern.ident.to_string();
        if let Expr::Variable(variable) = value
            && let Some(fields) = self.unnamed.remove(&variable)
        {
            self.tree[variable].name = self.free_name(&name);
            fields.into_iter().for_each(|field| self.tree[field].name = name.clone());
            return self.introduce(pattern, variable);
        }
        let is_fixed =
            matches!(value, Expr::Variable(variable) if !self.mutable.contains(&variable));
        if (is_fixed || value.constant().is_some())
            && pattern.mutability.is_none()
            && !self.is_format_file
        {
            return self.scope.names.push((name, Binding::Value(Some(value))));
        }
        let variable = self.new_variable(&name);
        self.emit(pattern.ident.span(), Action::Let(Pattern::Variable(variable), value));
        self.introduce(pattern, variable);
    }

    /// `wanted` is the type of the last expression, as far as it is written.
    fn statements(&mut self, statements: &[Stmt], wanted: &Written) -> Lowered<Known> {
        self.scoped(|this| {
            this.enter_items(statements);
            let mut value = None;
            for (index, statement) in statements.iter().enumerate() {
                let wanted = if index + 1 == statements.len() { wanted } else { &Written::Untyped };
                value = this.statement(statement, wanted)?;
            }
            Ok(value)
        })
    }

    /// Makes the constants, functions and imports of a block known.
    fn enter_items(&mut self, statements: &[Stmt]) {
        self.scope.module = self.sources.scope_of_block(self.scope.module, statements);
    }

    fn statement(&mut self, statement: &Stmt, wanted: &Written) -> Lowered<Known> {
        match statement {
            _ if passing::is_under_cfg(statement) => {
                self.pass_over(statement, "it is under a `cfg`")?
            }
            Stmt::Local(local) => {
                let Some(init) = &local.init else {
                    self.bind(&local.pat, None);
                    return Ok(None);
                };
                if self.is_io(&init.expr) {
                    self.bind_io(&local.pat);
                    return Ok(None);
                }
                if self.create_set(&local.pat, &init.expr) {
                    return Ok(None);
                }
                let value =
                    self.expr(&init.expr, &Written::of_pattern(&local.pat, self.scope.module))?;
                if let Some((_, otherwise)) = &init.diverge {
                    self.pass_over(&**otherwise, "`let` with `else` cannot be followed")?;
                }
                self.bind(&local.pat, value);
            }
            Stmt::Expr(expr, None) => return self.expr(expr, wanted),
            Stmt::Expr(expr, Some(_)) => drop(self.expr(expr, &Written::Untyped)?),
            Stmt::Macro(call) => drop(self.call_macro(&call.mac)?),
            // A macro that is defined here can see the variables, and be called from anywhere.
            Stmt::Item(syn::Item::Macro(definition)) => {
                self.pass_over(&definition.mac, "a macro of your own cannot be followed")?;
            }
            Stmt::Item(_) => {}
        }
        Ok(None)
    }

    fn is_io(&self, expr: &syn::Expr) -> bool {
        passing::bare_name(expr)
            .is_some_and(|name| matches!(self.binding(&name), Some(Binding::Io)))
    }

    fn bind_io(&mut self, pattern: &Pat) {
        self.scope
            .names
            .extend(passing::names_in(pattern).0.into_iter().map(|name| (name, Binding::Io)));
    }
}
