//! Handles code that is not analysed, such as the solution's algorithm. The code is only searched
//! for effects on the input format: reads, rejections of the input, exits, and changes to
//! variables.

use super::control::SourceExit;
use super::syntax::{
    as_exit, called_path, may_change_receiver, names_in, only_writes, root_variables,
    std_macro_arguments, variable_name,
};
use super::{Binding, Lowered, Lowering};
use crate::items::{Definition, Function, ModuleId, Sources};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::Expr as E;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// A syntax node that can be searched for effects.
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

/// The effects of some code that matter to the input format.
#[derive(Default)]
pub(super) struct Effects {
    /// The first place where the code reads, or passes the `Io` to something that may read.
    pub reads: Option<Span>,
    /// The places where the code rejects the input with `io.error(..)`.
    rejects: Vec<Span>,
    /// The exits that jump out of the code.
    exits: Vec<(Span, SourceExit)>,
    /// The names of the variables that the code may change.
    changes: Vec<String>,
}

impl Effects {
    pub fn concerns_input(&self) -> bool {
        self.reads.is_some() || !self.rejects.is_empty()
    }
}

impl Lowering<'_> {
    /// Leaves `code` unanalysed, and records its effects. A read in it is an error, and `why` tells
    /// the user why that read cannot be analysed.
    pub(super) fn leave_unanalysed(&mut self, code: &impl Code, why: &str) -> Lowered {
        self.unknown(code, "this has no meaning in a format")?;
        let effects = self.effects_of(code);
        if let Some(read) = effects.reads {
            return Err(self.syntax_error(read, format!("this read cannot be followed: {why}")));
        }
        for name in &effects.changes {
            self.mark_unknown(name);
        }
        for span in effects.rejects {
            self.leave_unchecked(span);
        }
        for (span, exit) in &effects.exits {
            self.emit_exit(*span, exit, false)?;
        }
        Ok(())
    }

    pub(super) fn effects_of(&mut self, code: &impl Code) -> Effects {
        let names = self.scope.names.iter().map(|(name, _)| name);
        let io_names =
            names.filter(|name| matches!(self.binding(name), Some(Binding::Io))).cloned().collect();
        let mut search = EffectSearch::new(
            &mut self.sources,
            self.scope.module,
            self.scope.owner.clone(),
            io_names,
        );
        code.accept(&mut search);
        search.effects
    }

    /// The effects of calling `function`. `is_io` says which of the arguments are the `Io`.
    pub(super) fn effects_of_call(&mut self, function: &Function, is_io: &[bool]) -> Effects {
        EffectSearch::new(&mut self.sources, function.module, None, Vec::new())
            .effects_of_function(function, is_io)
    }
}

/// A construct at which an exit may stop, so that the exit does not leave the searched code.
enum ExitTarget {
    Closure,
    LoopOrBlock { label: Option<String> },
}

struct EffectSearch<'s, 'a> {
    sources: &'s mut Sources<'a>,
    module: ModuleId,
    owner: Option<String>,
    /// The names of the variables that hold the `Io`.
    io_names: Vec<String>,
    /// The functions that have been searched, so that recursion ends.
    searched: Vec<(ModuleId, Option<String>, syn::Ident)>,
    /// The constructs inside the searched code that enclose the current expression.
    enclosing: Vec<ExitTarget>,
    effects: Effects,
}

impl<'s, 'a> EffectSearch<'s, 'a> {
    fn new(
        sources: &'s mut Sources<'a>,
        module: ModuleId,
        owner: Option<String>,
        io_names: Vec<String>,
    ) -> Self {
        Self {
            sources,
            module,
            owner,
            io_names,
            searched: Vec::new(),
            enclosing: Vec::new(),
            effects: Effects::default(),
        }
    }

    fn is_io(&self, expr: &E) -> bool {
        variable_name(expr).is_some_and(|name| self.io_names.contains(&name))
    }

    fn effects_of_function(&mut self, function: &Function, is_io: &[bool]) -> Effects {
        let key = (function.module, function.owner.clone(), function.signature.ident.clone());
        if self.searched.contains(&key) {
            return Effects::default();
        }
        let parameters = function.signature.inputs.iter().zip(is_io).filter(|(_, is_io)| **is_io);
        let names = parameters.flat_map(|(parameter, _)| match parameter {
            syn::FnArg::Typed(typed) => names_in(&typed.pat).names,
            syn::FnArg::Receiver(_) => vec!["self".into()],
        });
        let mut inner = EffectSearch::new(
            self.sources,
            function.module,
            function.owner.clone(),
            names.collect(),
        );
        inner.searched = [&self.searched[..], &[key]].concat();
        inner.visit_block(&function.body);
        self.searched = inner.searched;
        inner.effects
    }

    /// Records the effects of a call that is given the `Io`. Returns false, and records nothing, if
    /// the `Io` is not among the arguments.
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
            Some(Definition::Function(function)) => self.effects_of_function(&function, &is_io),
            _ => Effects { reads: Some(span), ..Effects::default() },
        };
        if inner.reads.is_some() {
            self.effects.reads.get_or_insert(span);
        }
        if !inner.rejects.is_empty() {
            self.effects.rejects.push(span);
        }
        for (argument, is_io) in arguments.into_iter().zip(is_io) {
            if !is_io {
                self.visit_expr(argument);
            }
        }
        true
    }

    /// Searches the arguments of an unknown macro. It may read from the `Io` if it names it, and
    /// may change any other variable that it names.
    fn visit_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.visit_tokens(group.stream()),
                TokenTree::Ident(name) if self.io_names.iter().any(|io| name == io) => {
                    self.effects.reads.get_or_insert(name.span());
                }
                TokenTree::Ident(name) => self.effects.changes.push(name.to_string()),
                _ => {}
            }
        }
    }
}

impl<'e> Visit<'e> for EffectSearch<'_, '_> {
    fn visit_expr(&mut self, expr: &'e E) {
        let opened = match expr {
            E::ForLoop(syn::ExprForLoop { label: own, .. })
            | E::While(syn::ExprWhile { label: own, .. })
            | E::Loop(syn::ExprLoop { label: own, .. })
            | E::Block(syn::ExprBlock { label: own @ Some(_), .. }) => {
                Some(ExitTarget::LoopOrBlock {
                    label: own.as_ref().map(|label| label.name.ident.to_string()),
                })
            }
            E::Closure(_) => Some(ExitTarget::Closure),
            _ => None,
        };
        match expr {
            E::Path(_) if self.is_io(expr) => {
                self.effects.reads.get_or_insert(expr.span());
            }
            E::Assign(assign) => self.effects.changes.extend(root_variables(&assign.left)),
            E::Binary(binary)
                if super::values::operator(&binary.op).is_some_and(|(_, assigns)| assigns) =>
            {
                self.effects.changes.extend(root_variables(&binary.left));
            }
            E::Reference(reference) if reference.mutability.is_some() => {
                self.effects.changes.extend(root_variables(&reference.expr))
            }
            _ => {}
        }
        if let Some(exit) = as_exit(expr) {
            let is_caught = |target: &ExitTarget| match (target, &exit) {
                (ExitTarget::Closure, _) => true,
                (
                    ExitTarget::LoopOrBlock { label: own },
                    SourceExit::Break(label) | SourceExit::Continue(label),
                ) => label.is_none() || label == own,
                (ExitTarget::LoopOrBlock { .. }, SourceExit::Return) => false,
            };
            if !self.enclosing.iter().any(is_caught) {
                self.effects.exits.push((expr.span(), exit));
            }
        }
        let depth = self.enclosing.len();
        self.enclosing.extend(opened);
        visit::visit_expr(self, expr);
        self.enclosing.truncate(depth);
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
                "error" => self.effects.rejects.push(span),
                _ if only_writes(&name) || name == "exit" => {}
                _ => {
                    self.effects.reads.get_or_insert(span);
                }
            }
            for argument in &call.args {
                self.visit_expr(argument);
            }
            return;
        }
        if may_change_receiver(&name) {
            self.effects.changes.extend(root_variables(&call.receiver));
        }
        let arguments = [&*call.receiver].into_iter().chain(&call.args).collect();
        if !self.visit_call(span, |this| this.sources.associated(None, &name), arguments) {
            visit::visit_expr_method_call(self, call);
        }
    }

    fn visit_macro(&mut self, call: &'e syn::Macro) {
        let Some(arguments) = std_macro_arguments(call) else {
            return self.visit_tokens(call.tokens.clone());
        };
        for argument in &arguments {
            if !self.is_io(argument) {
                self.visit_expr(argument);
            }
        }
    }

    /// Skips a nested function, since it cannot use the variables of the function around it.
    fn visit_item_fn(&mut self, _: &'e syn::ItemFn) {}

    fn visit_item_impl(&mut self, _: &'e syn::ItemImpl) {}
}
