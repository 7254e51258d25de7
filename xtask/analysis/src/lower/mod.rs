//! Turning Rust into the steps of a format.
//!
//! Expressions are visited in the order in which they run. Reads, rules and branches become steps.
//! Visiting an expression returns its value, if a format can express that value.

mod calls;
mod control;
mod effects;
mod loops;
mod pure;
mod reads;
mod sets;
mod syntax;
mod types;
mod values;

use crate::declaration::WrittenType;
use crate::items::{ModuleId, Solution, Sources};
use crate::{PartialFormat, SyntaxError, exits};
use gridwalk_format::*;
use proc_macro2::Span;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use syn::spanned::Spanned;
use syn::{Pat, Stmt};

/// The most expressions and inlined calls that are visited. `MOST_DEPTH` limits how deeply they
/// nest.
const MOST_VISITS: u32 = 500_000;
const MOST_DEPTH: u32 = 200;

type Lowered<T = ()> = Result<T, SyntaxError>;
/// An expression's value in terms of the format's variables, or `None` if a format cannot express
/// it.
type KnownValue = Option<Expr>;

pub fn format_file(file: &Arc<str>, statements: &[Stmt]) -> Lowered<SyntaxTree> {
    let (sources, root) = Sources::of_format_file(file);
    let mut lowering = Lowering::new(sources, root, true);
    lowering.statements(statements, &WrittenType::Untyped)?;
    let tree = lowering.finish();
    match has_reads(&tree.body) {
        true => Ok(tree),
        false => Err(SyntaxError::at(file, Span::call_site(), "it declares nothing to read")),
    }
}

pub fn solution(solution: &Solution) -> Result<SyntaxTree, Box<PartialFormat>> {
    let unread = |syntax_error, mut so_far: SyntaxTree| {
        let _ = exits::classify(&mut so_far);
        so_far.prune();
        Box::new(PartialFormat { syntax_error, so_far })
    };
    let (sources, root) = Sources::of_solution(solution)
        .map_err(|syntax_error| unread(syntax_error, SyntaxTree::default()))?;
    let mut lowering = Lowering::new(sources, root, false);
    let lowered = lowering.entry_point();
    let nothing = lowering
        .syntax_error(Span::call_site(), "the solution reads nothing through `shared_io::run`");
    let mut tree = lowering.finish();
    match lowered.and_then(|()| exits::classify(&mut tree)) {
        Ok(()) if has_reads(&tree.body) => Ok(tree),
        result => Err(unread(result.err().unwrap_or(nothing), tree)),
    }
}

#[derive(Clone)]
enum Binding {
    Io,
    Value(KnownValue),
}

/// What names mean within one function.
#[derive(Clone)]
struct Scope {
    module: ModuleId,
    /// The type that `Self` stands for.
    owner: Option<String>,
    /// The local names in order of declaration. A later name shadows an earlier one.
    names: Vec<(String, Binding)>,
}

struct Lowering<'a> {
    sources: Sources<'a>,
    /// Whether the source is a format file, where code that cannot be analysed is a syntax error.
    is_format_file: bool,
    /// The format so far. Its `body` holds only the steps of the innermost block that is being
    /// lowered.
    tree: SyntaxTree,
    scope: Scope,
    frames: Vec<control::Frame>,
    mutable: BTreeSet<VariableId>,
    /// The variables whose values are unknown, because unanalysed code may have changed them.
    unknown_variables: BTreeSet<VariableId>,
    /// The variables that hold the results of `read` calls and that no `let` has named yet, each
    /// with the fields that it was read from.
    unnamed: HashMap<VariableId, Vec<FieldId>>,
    /// The source line of the last read. It is `None` after a list or a loop, so that the next read
    /// starts a new line of input.
    last_read: Option<Place>,
    /// If the last read was literal text, the whitespace between that text and the next read on the
    /// same line.
    after_literal: Option<Gap>,
    /// For each variable that has been read, how deeply its lists nest: 0 for a number, 1 for a
    /// list, 2 for a list of lists.
    list_depths: HashMap<VariableId, usize>,
    sets: BTreeSet<VariableId>,
    /// The stack of functions that are being inlined only for their return values.
    pure_calls: Vec<pure::PureCall>,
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
            unknown_variables: BTreeSet::new(),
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

    /// Handles a value that a format cannot express. In a solution the value is simply unknown. In
    /// a format file it is a syntax error, with the message `why`.
    fn unknown(&self, at: &impl Spanned, why: impl Into<String>) -> Lowered<KnownValue> {
        if self.is_format_file { Err(self.syntax_error(at.span(), why)) } else { Ok(None) }
    }

    fn emit(&mut self, span: Span, action: Action) {
        if let Action::Read(pattern, declared) = &action {
            self.record_list_depths(pattern, declared);
        }
        self.tree.body.push(Step { place: self.place(span), action });
    }

    /// Records a rule that the format cannot evaluate. Only running the solution will check it.
    fn leave_unchecked(&mut self, span: Span) {
        self.tree.unchecked.push(self.place(span));
    }

    /// Runs `work` one level deeper. Fails if that exceeds `MOST_VISITS` or `MOST_DEPTH`.
    fn nested_within_limits<T>(
        &mut self,
        at: &impl Spanned,
        work: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        self.visits += 1;
        self.depth += 1;
        let result = if self.visits > MOST_VISITS || self.depth > MOST_DEPTH {
            Err(self.syntax_error(at.span(), "this is too long, too deeply nested, or recursive"))
        } else {
            work(self)
        };
        self.depth -= 1;
        result
    }

    /// Runs `work` in a nested scope. The names that it binds are removed afterwards.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (module, len) = (self.scope.module, self.scope.names.len());
        let result = work(self);
        self.scope.module = module;
        self.scope.names.truncate(len);
        result
    }

    /// Runs `work` in a fresh scope that sees none of the current local names, as the body of
    /// another function does.
    fn in_fresh_scope<T>(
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

    /// Runs `work` in a nested scope, and returns the steps that it emitted together with its
    /// result. The steps are returned even if that result is an error.
    fn collect_steps<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (Vec<Step>, T) {
        let outer = std::mem::take(&mut self.tree.body);
        let result = self.scoped(work);
        (std::mem::replace(&mut self.tree.body, outer), result)
    }

    fn binding(&self, name: &str) -> Option<&Binding> {
        self.scope.names.iter().rfind(|(known, _)| known == name).map(|(_, binding)| binding)
    }

    /// Returns `name`, with a suffix such as `_2` if a variable already has it. A format's blocks
    /// differ from the source's, so shadowing cannot be kept.
    fn free_name(&self, name: &str) -> String {
        let is_free =
            |free: &String| name == "_" || self.tree.variables.iter().all(|v| v.name != *free);
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn new_variable(&mut self, name: &str) -> VariableId {
        self.tree.add_variable(Variable { name: self.free_name(name), is_used: false })
    }

    /// Makes the name in `pattern` refer to `variable` in the current scope.
    fn bind_variable(&mut self, pattern: &syn::PatIdent, variable: VariableId) {
        if pattern.mutability.is_some() || self.is_format_file {
            self.mutable.insert(variable);
        }
        self.scope
            .names
            .push((pattern.ident.to_string(), Binding::Value(Some(Expr::Variable(variable)))));
    }

    /// Binds each name in `pattern` to the matching part of `value`.
    fn bind(&mut self, pattern: &Pat, value: KnownValue) {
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
                let syntax::PatternNames { names, borrows_mutably } = syntax::names_in(pattern);
                self.scope.names.extend(names.into_iter().map(|name| (name, Binding::Value(None))));
                if borrows_mutably {
                    self.unknown_variables.extend(value.iter().flat_map(Expr::variables));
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
            for field in fields {
                self.tree[field].name = name.clone();
            }
            return self.bind_variable(pattern, variable);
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
        self.bind_variable(pattern, variable);
    }

    /// Lowers the statements of a block, and returns the block's value. `expected` is the type that
    /// the source states for that value.
    fn statements(&mut self, statements: &[Stmt], expected: &WrittenType) -> Lowered<KnownValue> {
        self.scoped(|this| {
            this.bring_items_into_scope(statements);
            let mut value = None;
            for (index, statement) in statements.iter().enumerate() {
                let expected =
                    if index + 1 == statements.len() { expected } else { &WrittenType::Untyped };
                value = this.statement(statement, expected)?;
            }
            Ok(value)
        })
    }

    /// Brings a block's constants, functions and imports into scope.
    fn bring_items_into_scope(&mut self, statements: &[Stmt]) {
        self.scope.module = self.sources.scope_of_block(self.scope.module, statements);
    }

    fn statement(&mut self, statement: &Stmt, expected: &WrittenType) -> Lowered<KnownValue> {
        match statement {
            _ if syntax::is_under_cfg(statement) => {
                self.leave_unanalysed(statement, "it is under a `cfg`")?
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
                    self.expr(&init.expr, &WrittenType::of_pattern(&local.pat, self.scope.module))?;
                if let Some((_, otherwise)) = &init.diverge {
                    self.leave_unanalysed(&**otherwise, "`let` with `else` cannot be followed")?;
                }
                self.bind(&local.pat, value);
            }
            Stmt::Expr(expr, None) => return self.expr(expr, expected),
            Stmt::Expr(expr, Some(_)) => {
                self.value(expr)?;
            }
            Stmt::Macro(call) => {
                self.call_macro(&call.mac)?;
            }
            // A macro that is defined in a function can use that function's variables wherever it
            // is called, so its definition is treated as unanalysed code.
            Stmt::Item(syn::Item::Macro(definition)) => {
                self.leave_unanalysed(&definition.mac, "a macro of your own cannot be followed")?;
            }
            Stmt::Item(_) => {}
        }
        Ok(None)
    }

    fn is_io(&self, expr: &syn::Expr) -> bool {
        syntax::variable_name(expr)
            .is_some_and(|name| matches!(self.binding(&name), Some(Binding::Io)))
    }

    fn bind_io(&mut self, pattern: &Pat) {
        self.scope
            .names
            .extend(syntax::names_in(pattern).names.into_iter().map(|name| (name, Binding::Io)));
    }
}
