//! Passing over the algorithm. It is searched for all that could bear on the input: a read, a rule,
//! an exit, or a change to a variable.

use super::control::Leaving;
use super::{Binding, Lowered, Lowering};
use crate::items::{Definition, Function, ModuleId, Sources};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr as E, Pat};

/// Syntax that can be passed over.
pub(super) trait Code: Spanned {
    fn accept<'e>(&'e self, visitor: &mut impl Visit<'e>);
}

macro_rules! code {
    ($($Node:ident $visit:ident)*) => {$(
        impl Code for syn::$Node {
            fn accept<'e>(&'e self, visitor: &mut impl Visit<'e>) {
                visitor.$visit(self);
            }
        }
    )*};
}
code!(Expr visit_expr Stmt visit_stmt Block visit_block Arm visit_arm Macro visit_macro ExprMethodCall visit_expr_method_call);

/// What some code does, as far as it concerns the input.
#[derive(Default)]
pub(super) struct Uses {
    /// Where it reads, or hands the `Io` to something that may.
    pub reads: Option<Span>,
    /// Where it makes an error of the problem's own.
    rejects: Vec<Span>,
    /// The exits that lead out of it.
    exits: Vec<(Span, Leaving)>,
    /// The variables that it may change.
    changes: Vec<String>,
}

impl Uses {
    pub fn concerns_input(&self) -> bool {
        self.reads.is_some() || !self.rejects.is_empty()
    }
}

impl Lowering<'_> {
    /// `why` says what keeps a read in this code from being followed.
    pub(super) fn pass_over(&mut self, code: &impl Code, why: &str) -> Lowered {
        self.unknown(code, "this has no meaning in a format")?;
        let uses = self.uses(code);
        if let Some(read) = uses.reads {
            return Err(self.syntax_error(read, format!("this read cannot be followed: {why}")));
        }
        uses.changes.iter().for_each(|name| self.forget(name));
        uses.rejects.into_iter().for_each(|span| self.leave_unchecked(span));
        uses.exits.iter().try_for_each(|(span, leaving)| self.leave(*span, leaving, false))
    }

    pub(super) fn uses(&mut self, code: &impl Code) -> Uses {
        let names = self.scope.names.iter().map(|(name, _)| name);
        let ios =
            names.filter(|name| matches!(self.binding(name), Some(Binding::Io))).cloned().collect();
        let mut search =
            Search::new(&mut self.sources, self.scope.module, self.scope.owner.clone(), ios);
        code.accept(&mut search);
        search.uses
    }

    /// `is_io` says which of the arguments are the `Io`.
    pub(super) fn uses_of_call(&mut self, function: &Function, is_io: &[bool]) -> Uses {
        Search::new(&mut self.sources, function.module, None, Vec::new()).within(function, is_io)
    }
}

struct Search<'s, 'a> {
    sources: &'s mut Sources<'a>,
    module: ModuleId,
    owner: Option<String>,
    /// The names of the `Io`.
    ios: Vec<String>,
    /// The functions that have been searched, so that recursion ends.
    searched: Vec<(ModuleId, Option<String>, syn::Ident)>,
    /// The labels of the loops and blocks that are open within the code. A closure has none.
    open: Vec<Option<Option<String>>>,
    uses: Uses,
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(
        sources: &'s mut Sources<'a>,
        module: ModuleId,
        owner: Option<String>,
        ios: Vec<String>,
    ) -> Self {
        Self {
            sources,
            module,
            owner,
            ios,
            searched: Vec::new(),
            open: Vec::new(),
            uses: Uses::default(),
        }
    }

    fn is_io(&self, expr: &E) -> bool {
        bare_name(expr).is_some_and(|name| self.ios.contains(&name))
    }

    fn within(&mut self, function: &Function, is_io: &[bool]) -> Uses {
        let key = (function.module, function.owner.clone(), function.signature.ident.clone());
        if self.searched.contains(&key) {
            return Uses::default();
        }
        let parameters = function.signature.inputs.iter().zip(is_io).filter(|(_, is_io)| **is_io);
        let names = parameters.flat_map(|(parameter, _)| match parameter {
            syn::FnArg::Typed(typed) => names_in(&typed.pat).0,
            syn::FnArg::Receiver(_) => vec!["self".into()],
        });
        let mut inner =
            Search::new(self.sources, function.module, function.owner.clone(), names.collect());
        inner.searched = [&self.searched[..], &[key]].concat();
        inner.visit_block(&function.body);
        self.searched = inner.searched;
        inner.uses
    }

    /// Returns false if the `Io` is not among the arguments.
    fn visit_call(
        &mut self,
        span: Span,
        callee: impl FnOnce(&mut Self) -> Option<Definition>,
        arguments: Vec<&E>,
    ) -> bool {
        let is_io = Vec::from_iter(arguments.iter().map(|argument| self.is_io(argument)));
        if !is_io.contains(&true) {
            return false;
        }
        let inner = match callee(self) {
            Some(Definition::Function(function)) => self.within(&function, &is_io),
            _ => Uses { reads: Some(span), ..Uses::default() },
        };
        self.uses.reads = self.uses.reads.or(inner.reads.map(|_| span));
        self.uses.rejects.extend(inner.rejects.first().map(|_| span));
        arguments
            .into_iter()
            .zip(is_io)
            .filter(|(_, is_io)| !is_io)
            .for_each(|(other, _)| self.visit_expr(other));
        true
    }

    fn visit_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.visit_tokens(group.stream()),
                TokenTree::Ident(name) if self.ios.iter().any(|io| name == io) => {
                    self.uses.reads.get_or_insert(name.span());
                }
                TokenTree::Ident(name) => self.uses.changes.push(name.to_string()),
                _ => {}
            }
        }
    }
}

impl<'e> Visit<'e> for Search<'_, '_> {
    fn visit_expr(&mut self, expr: &'e E) {
        let label = |label: &Option<syn::Label>| {
            Some(Some(label.as_ref().map(|label| label.name.ident.to_string())))
        };
        let opened = match expr {
            E::ForLoop(syn::ExprForLoop { label: own, .. })
            | E::While(syn::ExprWhile { label: own, .. })
            | E::Loop(syn::ExprLoop { label: own, .. })
            | E::Block(syn::ExprBlock { label: own @ Some(_), .. }) => label(own),
            E::Closure(_) => Some(None),
            _ => None,
        };
        match expr {
            E::Path(_) if self.is_io(expr) => drop(self.uses.reads.get_or_insert(expr.span())),
            E::Assign(assign) => self.uses.changes.extend(roots(&assign.left)),
            E::Binary(binary)
                if super::values::operator(&binary.op).is_some_and(|(_, assigns)| assigns) =>
            {
                self.uses.changes.extend(roots(&binary.left));
            }
            E::Reference(reference) if reference.mutability.is_some() => {
                self.uses.changes.extend(roots(&reference.expr))
            }
            _ => {}
        }
        if let Some(leaving) = leaving(expr) {
            let is_caught = |open: &Option<Option<String>>| match (open, &leaving) {
                (None, _) => true,
                (Some(own), Leaving::Break(label) | Leaving::Continue(label)) => {
                    label.is_none() || label == own
                }
                (Some(_), Leaving::Return) => false,
            };
            if !self.open.iter().any(is_caught) {
                self.uses.exits.push((expr.span(), leaving));
            }
        }
        let depth = self.open.len();
        self.open.extend(opened);
        visit::visit_expr(self, expr);
        self.open.truncate(depth);
    }

    fn visit_expr_call(&mut self, call: &'e syn::ExprCall) {
        let callee = |this: &mut Self| {
            Some(this.sources.resolve(this.module, this.owner.as_deref(), called_path(call)?))
        };
        if !self.visit_call(call.func.span(), callee, call.args.iter().collect()) {
            visit::visit_expr_call(self, call);
        }
    }

    fn visit_expr_method_call(&mut self, call: &'e syn::ExprMethodCall) {
        let (name, span) = (call.method.to_string(), call.method.span());
        if self.is_io(&call.receiver) {
            match name.as_str() {
                "error" => self.uses.rejects.push(span),
                _ if only_writes(&name) || name == "exit" => {}
                _ => drop(self.uses.reads.get_or_insert(span)),
            }
            return call.args.iter().for_each(|argument| self.visit_expr(argument));
        }
        if may_change_receiver(&name) {
            self.uses.changes.extend(roots(&call.receiver));
        }
        let arguments = [&*call.receiver].into_iter().chain(&call.args).collect();
        if !self.visit_call(span, |this| this.sources.associated(None, &name), arguments) {
            visit::visit_expr_method_call(self, call);
        }
    }

    fn visit_macro(&mut self, call: &'e syn::Macro) {
        let Some(arguments) = plain_arguments(call) else {
            return self.visit_tokens(call.tokens.clone());
        };
        for argument in &arguments {
            if !self.is_io(argument) {
                self.visit_expr(argument);
            }
        }
    }

    /// A function within a function sees none of its variables.
    fn visit_item_fn(&mut self, _: &'e syn::ItemFn) {}

    fn visit_item_impl(&mut self, _: &'e syn::ItemImpl) {}
}

/// The exit that an expression is. Returning an error is no exit: it rejects the input.
pub(super) fn leaving(expr: &E) -> Option<Leaving> {
    let name = |label: &Option<syn::Lifetime>| label.as_ref().map(|label| label.ident.to_string());
    match expr {
        E::Break(exit) => Some(Leaving::Break(name(&exit.label))),
        E::Continue(exit) => Some(Leaving::Continue(name(&exit.label))),
        E::Return(exit) => match exit.expr.as_deref() {
            Some(E::Call(call)) if called_path(call).is_some_and(|path| path.is_ident("Err")) => {
                None
            }
            _ => Some(Leaving::Return),
        },
        _ => None,
    }
}

pub(super) fn only_writes(method: &str) -> bool {
    method.starts_with("write") || method == "flush"
}

/// Any method may, unless it is one of the usual ones that do not.
pub(super) fn may_change_receiver(method: &str) -> bool {
    const READ_ONLY: &str = "len is_empty iter into_iter clone get first last contains windows chunks chars bytes \
        min max pow powi abs abs_diff unsigned_abs signum sqrt cmp partial_cmp rem_euclid div_euclid div_ceil clamp into try_into";
    let is_by_value = ["to_", "is_", "checked_", "wrapping_", "saturating_", "count_", "as_"]
        .iter()
        .any(|start| method.starts_with(start));
    method.contains("mut")
        || !(is_by_value || READ_ONLY.split_whitespace().any(|known| known == method))
}

pub(super) fn macro_name(call: &syn::Macro) -> String {
    call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// The arguments of one of std's macros that evaluate each once, and change none.
pub(super) fn plain_arguments(call: &syn::Macro) -> Option<Vec<E>> {
    const PLAIN: &str = "print println eprint eprintln write writeln format vec dbg panic unreachable todo \
        assert assert_eq assert_ne";
    PLAIN.split_whitespace().find(|&name| name == macro_name(call))?;
    let by_commas =
        call.parse_body_with(Punctuated::<E, syn::Token![,]>::parse_terminated).map(Vec::from_iter);
    by_commas
        .or_else(|_| {
            call.parse_body_with(Punctuated::<E, syn::Token![;]>::parse_terminated)
                .map(Vec::from_iter)
        })
        .ok()
}

pub(super) fn called_path(call: &syn::ExprCall) -> Option<&syn::Path> {
    if let E::Path(path) = &*call.func { Some(&path.path) } else { None }
}

/// The `a` in `a.iter().copied()`.
pub(super) fn iterated(expr: &E) -> &E {
    match expr {
        E::MethodCall(call)
            if ["iter", "into_iter", "copied", "cloned"].iter().any(|name| call.method == name) =>
        {
            iterated(&call.receiver)
        }
        _ => expr,
    }
}

pub(super) fn as_range(expr: &E) -> Option<&syn::ExprRange> {
    match expr {
        E::Range(range) => Some(range),
        E::Paren(inner) => as_range(&inner.expr),
        _ => None,
    }
}

/// The name in `io`, `&mut io` or `&mut *io`.
pub(super) fn bare_name(expr: &E) -> Option<String> {
    match expr {
        E::Path(path) => path.path.get_ident().map(ToString::to_string),
        E::Reference(syn::ExprReference { expr, .. })
        | E::Paren(syn::ExprParen { expr, .. })
        | E::Unary(syn::ExprUnary { expr, op: syn::UnOp::Deref(_), .. }) => bare_name(expr),
        _ => None,
    }
}

/// The variables that a place is part of: `a` for `a[i].0`, and both for `(a, b)`.
pub(super) fn roots(place: &E) -> Vec<String> {
    match place {
        E::Index(syn::ExprIndex { expr, .. })
        | E::Field(syn::ExprField { base: expr, .. })
        | E::Paren(syn::ExprParen { expr, .. })
        | E::Unary(syn::ExprUnary { expr, .. }) => roots(expr),
        E::Tuple(syn::ExprTuple { elems, .. }) | E::Array(syn::ExprArray { elems, .. }) => {
            elems.iter().flat_map(roots).collect()
        }
        _ => Vec::from_iter(bare_name(place)),
    }
}

/// The names that a pattern binds, and whether any is by `ref mut`.
pub(super) fn names_in(pattern: &Pat) -> (Vec<String>, bool) {
    struct Names(Vec<String>, bool);
    impl Visit<'_> for Names {
        fn visit_pat_ident(&mut self, name: &syn::PatIdent) {
            self.0.push(name.ident.to_string());
            self.1 |= name.by_ref.is_some() && name.mutability.is_some();
            visit::visit_pat_ident(self, name);
        }
    }
    let mut names = Names(Vec::new(), false);
    names.visit_pat(pattern);
    (names.0, names.1)
}

pub(super) fn is_under_cfg(statement: &syn::Stmt) -> bool {
    let attributes = match statement {
        syn::Stmt::Local(syn::Local { attrs, .. })
        | syn::Stmt::Macro(syn::StmtMacro { attrs, .. })
        | syn::Stmt::Expr(
            E::Block(syn::ExprBlock { attrs, .. })
            | E::If(syn::ExprIf { attrs, .. })
            | E::ForLoop(syn::ExprForLoop { attrs, .. })
            | E::Try(syn::ExprTry { attrs, .. })
            | E::Call(syn::ExprCall { attrs, .. })
            | E::MethodCall(syn::ExprMethodCall { attrs, .. }),
            _,
        ) => attrs,
        _ => return false,
    };
    attributes.iter().any(|attribute| attribute.path().is_ident("cfg"))
}
