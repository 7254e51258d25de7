//! Following a call into the function that its path names.

use super::{Frame, OutputFault, Value, Walk};
use crate::items::{Definition, Function};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr as E, FnArg, Lit, Pat};

/// Calls past these limits are not followed.
const MOST_CALLS: u32 = 2000;
const DEEPEST_CALLS: usize = 50;

impl Walk<'_> {
    pub(super) fn call(&mut self, function: &Function, arguments: &[Option<Value>]) {
        self.calls += 1;
        let name = &function.signature.ident;
        if self.calls > MOST_CALLS
            || self.active.len() == DEEPEST_CALLS
            || self.active.contains(name)
            || function.signature.asyncness.is_some()
        {
            self.held = None;
            return;
        }
        self.active.push(name.clone());
        let (module, owner) = (function.module, function.owner.clone());
        let frame =
            Frame { module, owner, variables: Vec::new(), fastout: None, may_return: false };
        let caller = std::mem::replace(&mut self.frame, frame);
        self.scope(|this| {
            let is_fastout = |attribute: &syn::Attribute| {
                attribute.path().segments.last().is_some_and(|last| last.ident == "fastout")
            };
            this.frame.fastout =
                function.attributes.iter().any(is_fastout).then(|| this.new_buffer());
            for (index, parameter) in function.signature.inputs.iter().enumerate() {
                if let FnArg::Typed(typed) = parameter {
                    this.bind(&typed.pat, arguments.get(index).copied().flatten());
                }
            }
            this.visit_block(&function.body);
        });
        self.active.pop();
        if std::mem::replace(&mut self.frame, caller).may_return {
            self.held = None;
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
            ["run", "run_with_stack"].iter().any(|run| self.is_outside(path, &["shared_io"], run));
        if let (true, Some(solve)) = (is_run, call.args.last()) {
            return self.run(solve);
        }
        let Some(Definition::Function(function)) = self.resolve(path) else {
            call.args.iter().for_each(|argument| self.visit_expr(argument));
            // Any other status is a runtime error, whatever the output.
            let is_success = call.args.first().is_some_and(is_zero);
            if is_success && self.is_outside(path, &["process"], "exit") {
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
            self.held = None;
        }
    }

    /// `shared_io::run(solve)` gives `solve` an `Io`, and flushes it afterwards.
    fn run(&mut self, solve: &E) {
        self.branch(|this| {
            let io = this.new_buffer();
            match solve {
                E::Closure(closure) => {
                    closure
                        .inputs
                        .iter()
                        .for_each(|input| this.bind(input, Some(Value::Buffer(io))));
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
