//! How each kind of statement, expression and macro affects a write that is still in its buffer.

use super::{OutputFault, Walker};
use crate::items::Definition;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr as E, Lit};

/// The methods of `Io` and of `Write` that add to a buffer.
const WRITES: [&str; 8] = [
    "write",
    "writeln",
    "writeln_joined",
    "write_lines",
    "write_grid",
    "write_yes_no",
    "write_bytes",
    "write_all",
];

impl Walker<'_> {
    /// Whether a part of the condition may be a compile-time switch, such as `DEBUG` or
    /// `cfg!(test)`.
    fn has_switch(&mut self, condition: &E) -> bool {
        match condition {
            E::Lit(literal) => matches!(literal.lit, Lit::Bool(_)),
            E::Macro(_) => true,
            E::Path(path) => match self.resolve(&path.path) {
                Some(Definition::Constant(_, value)) => {
                    matches!(*value, E::Lit(syn::ExprLit { lit: Lit::Bool(_), .. }) | E::Macro(_))
                }
                _ => false,
            },
            E::Paren(syn::ExprParen { expr, .. }) | E::Unary(syn::ExprUnary { expr, .. }) => {
                self.has_switch(expr)
            }
            E::Binary(binary) => self.has_switch(&binary.left) || self.has_switch(&binary.right),
            _ => false,
        }
    }

    fn walk_if(&mut self, choice: &syn::ExprIf) {
        self.scope(|this| {
            this.visit_expr(&choice.cond);
            this.may_be_disabled |= this.has_switch(&choice.cond);
            this.conditionally(|this| this.visit_block(&choice.then_branch));
        });
        if let Some((_, otherwise)) = &choice.else_branch {
            self.conditionally(|this| this.visit_expr(otherwise));
        }
    }

    /// Whether `expr` is a call that adds to a buffer and does not flush it.
    fn is_write(&self, expr: &E) -> bool {
        match expr {
            E::MethodCall(call) => {
                WRITES.iter().any(|name| call.method == name)
                    && self.buffer_in(&call.receiver).is_some()
            }
            E::Macro(call) => call.mac.path.is_ident("write") || call.mac.path.is_ident("writeln"),
            _ => false,
        }
    }
}

impl<'e> Visit<'e> for Walker<'_> {
    /// Skips nested items, since defining a function does not run it.
    fn visit_item(&mut self, _: &'e syn::Item) {}

    fn visit_block(&mut self, block: &'e syn::Block) {
        self.scope(|this| {
            this.frame.module = this.sources.scope_of_block(this.frame.module, &block.stmts);
            for statement in &block.stmts {
                let was_disabled = this.may_be_disabled;
                this.visit_stmt(statement);
                this.may_be_disabled = was_disabled;
            }
        });
    }

    fn visit_attribute(&mut self, attribute: &'e syn::Attribute) {
        self.may_be_disabled |= attribute.path().is_ident("cfg");
    }

    fn visit_pat_ident(&mut self, name: &'e syn::PatIdent) {
        self.frame.variables.push((name.ident.to_string(), None));
    }

    fn visit_local(&mut self, local: &'e syn::Local) {
        local.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        let mut value = None;
        if let Some(init) = &local.init {
            self.visit_expr(&init.expr);
            if let Some((_, otherwise)) = &init.diverge {
                self.conditionally(|this| this.visit_expr(otherwise));
            }
            if !self.may_be_disabled {
                value = self.stream_made_by(&init.expr);
            }
            value = value.or_else(|| self.blank_in(&init.expr));
        }
        self.bind(&local.pat, value);
    }

    fn visit_arm(&mut self, arm: &'e syn::Arm) {
        self.conditionally(|this| visit::visit_arm(this, arm));
    }

    fn visit_expr(&mut self, expr: &'e E) {
        match expr {
            E::If(choice) => {
                choice.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
                self.walk_if(choice);
            }
            E::ForLoop(_)
            | E::While(_)
            | E::Loop(_)
            | E::Closure(_)
            | E::Async(_)
            | E::Block(syn::ExprBlock { label: Some(_), .. }) => {
                self.conditionally(|this| visit::visit_expr(this, expr));
            }
            E::Binary(syn::ExprBinary {
                op: syn::BinOp::And(_) | syn::BinOp::Or(_),
                left,
                right,
                ..
            }) => {
                self.visit_expr(left);
                self.pending_write = None;
                self.visit_expr(right);
                self.pending_write = None;
            }
            // Ignore the `?` on a write. A write fails only if stdout is closed, and then no output
            // is judged.
            E::Try(attempt) if self.is_write(&attempt.expr) => visit::visit_expr(self, expr),
            E::Try(_) | E::Return(_) | E::Break(_) | E::Continue(_) => {
                visit::visit_expr(self, expr);
                self.frame.may_return |= matches!(expr, E::Try(_) | E::Return(_));
                self.pending_write = None;
            }
            E::MethodCall(call) if self.is_write(expr) => {
                call.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
                call.args.iter().for_each(|argument| self.visit_expr(argument));
                if let Some(buffer) = self.buffer_in(&call.receiver)
                    && !call.args.iter().all(|argument| self.may_be_blank(argument))
                {
                    self.write(buffer, call.method.span());
                }
            }
            E::Call(call) => match &*call.func {
                E::Path(path) => {
                    call.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
                    self.call_by_path(&path.path, call);
                }
                _ => visit::visit_expr(self, expr),
            },
            // Any other use of a buffer may flush it.
            E::Path(_) if self.buffer_in(expr).is_some() => self.pending_write = None,
            // A function that is passed on, as to `thread::spawn`, may be called.
            E::Path(path) => {
                if let Some(Definition::Function(function)) = self.resolve(&path.path) {
                    self.conditionally(|this| this.call(&function, &[]));
                }
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_macro(&mut self, call: &'e syn::Macro) {
        let names =
            Vec::from_iter(call.path.segments.iter().map(|segment| segment.ident.to_string()));
        let name = match &names[..] {
            [name] if !self.sources.may_define_macro(self.frame.module, name) => name.as_str(),
            [std, name] if std == "std" => name,
            _ => "",
        };
        let is_known = matches!(
            name,
            "print" | "println" | "write" | "writeln" | "eprint" | "eprintln" | "format"
        );
        let parser = Punctuated::<E, syn::Token![,]>::parse_terminated;
        let arguments = if is_known { call.parse_body_with(parser).ok() } else { None };
        let Some(arguments) = arguments else {
            // An unknown macro may flush a buffer, or expand to a `return`.
            self.frame.may_return = true;
            self.pending_write = None;
            return;
        };
        let arguments = Vec::from_iter(arguments);
        let target = match (name, arguments.first()) {
            ("write" | "writeln", Some(first)) => self.buffer_in(first),
            _ => None,
        };
        let text = &arguments[usize::from(target.is_some())..];
        text.iter().for_each(|argument| self.visit_expr(argument));
        let is_print = matches!(name, "print" | "println");
        if self.may_format_blanks(text) {
            return;
        }
        let buffer = if is_print { self.frame.fastout } else { target };
        match buffer {
            Some(buffer) => self.write(buffer, call.path.span()),
            None if is_print => self.report(OutputFault::Overtaken, call.path.span()),
            None => {}
        }
    }
}
