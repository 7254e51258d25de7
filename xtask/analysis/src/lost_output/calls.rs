//! Walks into the body of a called function.

use super::{Frame, OutputFault, Value, Walker};
use crate::items::{Definition, Function};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr as E, FnArg, Lit, Pat};

/// The walk enters at most this many calls in all, and nests them at most `DEEPEST_CALLS` deep.
const MOST_CALLS: u32 = 2000;
const DEEPEST_CALLS: usize = 50;

impl Walker<'_> {
    pub(super) fn call(&mut self, function: &Function, arguments: &[Option<Value>]) {
        self.call_count += 1;
        let name = &function.signature.ident;
        if self.call_count > MOST_CALLS
            || self.call_stack.len() == DEEPEST_CALLS
            || self.call_stack.contains(name)
            || function.signature.asyncness.is_some()
        {
            self.pending_write = None;
            return;
        }
        self.call_stack.push(name.clone());
        let (module, owner) = (function.module, function.owner.clone());
        let frame =
            Frame { module, owner, variables: Vec::new(), fastout: None, may_return: false };
        let caller = std::mem::replace(&mut self.frame, frame);
        self.scope(|this| {
            let is_fastout = |attribute: &syn::Attribute| {
                attribute.path().segments.last().is_some_and(|last| last.ident == "fastout")
            };
            if function.attributes.iter().any(is_fastout) {
                this.frame.fastout = Some(this.new_buffer());
            }
            for (index, parameter) in function.signature.inputs.iter().enumerate() {
                if let FnArg::Typed(typed) = parameter {
                    this.bind(&typed.pat, arguments.get(index).copied().flatten());
                }
            }
            this.visit_block(&function.body);
        });
        self.call_stack.pop();
        let callee = std::mem::replace(&mut self.frame, caller);
        if callee.may_return {
            self.pending_write = None;
        }
    }

    pub(super) fn bind(&mut self, pattern: &Pat, value: Option<Value>) {
        match pattern {
            Pat::Type(typed) => self.bind(&typed.pat, value),
            Pat::Ident(name) => self.frame.variables.push((name.ident.to_string(), value)),
            _ => self.visit_pat(pattern),
        }
    }

    pub(super) fn call_by_path(&mut self, path: &syn::Path, call: &syn::ExprCall) {
        let is_run =
            ["run", "run_with_stack"].iter().any(|run| self.is_external(path, &["shared_io"], run));
        if is_run && let Some(solve) = call.args.last() {
            return self.walk_solver(solve);
        }
        let Some(Definition::Function(function)) = self.resolve(path) else {
            call.args.iter().for_each(|argument| self.visit_expr(argument));
            // Only `exit(0)` matters. Any other status is a runtime error, whatever was printed.
            let is_success = call.args.first().is_some_and(is_zero);
            if is_success && self.is_external(path, &["process"], "exit") {
                self.report(OutputFault::Lost, path.span());
            }
            return;
        };
        let (mut values, mut is_moved) = (Vec::new(), false);
        for (argument, parameter) in call.args.iter().zip(&function.signature.inputs) {
            let buffer = self.buffer_in(argument);
            match buffer {
                Some(_) => is_moved |= !is_reference(parameter),
                None => self.visit_expr(argument),
            }
            values.push(buffer.map(Value::Buffer).or_else(|| self.blank_in(argument)));
        }
        self.call(&function, &values);
        // A function that owns the buffer flushes it by dropping it.
        if is_moved {
            self.pending_write = None;
        }
    }

    /// `shared_io::run(solve)` gives `solve` an `Io`, and flushes it afterwards.
    fn walk_solver(&mut self, solve: &E) {
        self.conditionally(|this| {
            let io = this.new_buffer();
            match solve {
                E::Closure(closure) => {
                    for input in &closure.inputs {
                        this.bind(input, Some(Value::Buffer(io)));
                    }
                    this.visit_expr(&closure.body);
                }
                E::Path(path) => {
                    if let Some(Definition::Function(function)) = this.resolve(&path.path) {
                        this.call(&function, &[Some(Value::Buffer(io))]);
                    }
                }
                _ => {}
            }
        });
    }
}

fn is_zero(expr: &E) -> bool {
    let E::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) = expr else { return false };
    number.base10_digits() == "0"
}

fn is_reference(parameter: &FnArg) -> bool {
    matches!(parameter, FnArg::Typed(typed) if matches!(*typed.ty, syn::Type::Reference(_)))
}
