//! Small questions about Rust syntax, which need no names to be resolved.

use super::control::SourceExit;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr as E, Pat};

/// If `expr` is a `break`, a `continue` or a `return`, returns that exit. `return Err(..)` does not
/// count, since it rejects the input.
pub(super) fn as_exit(expr: &E) -> Option<SourceExit> {
    let name = |label: &Option<syn::Lifetime>| label.as_ref().map(|label| label.ident.to_string());
    match expr {
        E::Break(exit) => Some(SourceExit::Break(name(&exit.label))),
        E::Continue(exit) => Some(SourceExit::Continue(name(&exit.label))),
        E::Return(exit) => match exit.expr.as_deref() {
            Some(E::Call(call)) if called_path(call).is_some_and(|path| path.is_ident("Err")) => {
                None
            }
            _ => Some(SourceExit::Return),
        },
        _ => None,
    }
}

pub(super) fn only_writes(method: &str) -> bool {
    method.starts_with("write") || method == "flush"
}

/// Whether a method may change its receiver. Types are not known here, so every method may, except
/// the common ones that are known to be read-only.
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

/// If `call` is a std macro that evaluates each argument once and changes none, such as `println!`,
/// returns its arguments.
pub(super) fn std_macro_arguments(call: &syn::Macro) -> Option<Vec<E>> {
    const PLAIN: &str = "print println eprint eprintln write writeln format vec dbg panic unreachable todo \
        assert assert_eq assert_ne";
    if !PLAIN.split_whitespace().any(|name| name == macro_name(call)) {
        return None;
    }
    if let Ok(arguments) = call.parse_body_with(Punctuated::<E, syn::Token![,]>::parse_terminated) {
        return Some(Vec::from_iter(arguments));
    }
    // `vec![value; len]` has a semicolon between its arguments.
    let arguments = call.parse_body_with(Punctuated::<E, syn::Token![;]>::parse_terminated).ok()?;
    Some(Vec::from_iter(arguments))
}

pub(super) fn called_path(call: &syn::ExprCall) -> Option<&syn::Path> {
    if let E::Path(path) = &*call.func { Some(&path.path) } else { None }
}

/// The collection that an iterator runs over, such as `a` for `a.iter().copied()`.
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

/// The variable's name, if `expr` is a variable or a reference to one, as in `io`, `&mut io` or
/// `&mut *io`.
pub(super) fn variable_name(expr: &E) -> Option<String> {
    match expr {
        E::Path(path) => path.path.get_ident().map(ToString::to_string),
        E::Reference(syn::ExprReference { expr, .. })
        | E::Paren(syn::ExprParen { expr, .. })
        | E::Unary(syn::ExprUnary { expr, op: syn::UnOp::Deref(_), .. }) => variable_name(expr),
        _ => None,
    }
}

/// The variables that an assignment to `place` changes: `a` for `a[i].0`, and both for `(a, b)`.
pub(super) fn root_variables(place: &E) -> Vec<String> {
    match place {
        E::Index(syn::ExprIndex { expr, .. })
        | E::Field(syn::ExprField { base: expr, .. })
        | E::Paren(syn::ExprParen { expr, .. })
        | E::Unary(syn::ExprUnary { expr, .. }) => root_variables(expr),
        E::Tuple(syn::ExprTuple { elems, .. }) | E::Array(syn::ExprArray { elems, .. }) => {
            elems.iter().flat_map(root_variables).collect()
        }
        _ => Vec::from_iter(variable_name(place)),
    }
}

/// The names that a pattern binds.
#[derive(Default)]
pub(super) struct PatternNames {
    pub names: Vec<String>,
    /// Whether any name is bound with `ref mut`.
    pub borrows_mutably: bool,
}

impl Visit<'_> for PatternNames {
    fn visit_pat_ident(&mut self, name: &syn::PatIdent) {
        self.names.push(name.ident.to_string());
        self.borrows_mutably |= name.by_ref.is_some() && name.mutability.is_some();
        visit::visit_pat_ident(self, name);
    }
}

pub(super) fn names_in(pattern: &Pat) -> PatternNames {
    let mut names = PatternNames::default();
    names.visit_pat(pattern);
    names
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
