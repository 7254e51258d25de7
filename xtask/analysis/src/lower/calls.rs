//! Calls of functions, methods and macros. One that is given the `Io` and reads is followed into.

use super::control::{Frame, FrameKind};
use super::{Known, Lowered, Lowering, passing};
use crate::declaration::Written;
use crate::items::{Definition, Function};
use gridwalk_format::*;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr as E, FnArg};

/// An argument of a call that is followed into.
pub(super) enum Argument {
    Io,
    Value(Known),
}

/// The methods that leave a value as it is, as far as a format can tell.
const SAME_VALUE: [&str; 14] = [
    "unwrap",
    "expect",
    "clone",
    "into",
    "try_into",
    "to_owned",
    "to_vec",
    "to_string",
    "as_str",
    "as_bytes",
    "as_slice",
    "as_ref",
    "copied",
    "cloned",
];

impl Lowering<'_> {
    /// Finds the call of `shared_io::run`, and follows what it is given.
    pub(super) fn entry_point(&mut self) -> Lowered {
        struct Finder<'e>(Option<&'e E>);
        impl<'e> Visit<'e> for Finder<'e> {
            fn visit_expr_call(&mut self, call: &'e syn::ExprCall) {
                let name = passing::called_path(call).and_then(|path| path.segments.last());
                match (name.map(|last| last.ident.to_string()).as_deref(), call.args.len()) {
                    (Some("run"), 1) | (Some("run_with_stack"), 2) if self.0.is_none() => {
                        self.0 = call.args.last()
                    }
                    _ => syn::visit::visit_expr_call(self, call),
                }
            }
        }
        let items = self.sources.items(self.scope.module);
        let mut functions = Vec::from_iter(items.iter().filter_map(|item| match item {
            syn::Item::Fn(function) => Some(function),
            _ => None,
        }));
        functions.sort_by_key(|function| function.sig.ident != "main");
        for function in functions {
            let mut finder = Finder(None);
            finder.visit_block(&function.block);
            let Some(solve) = finder.0 else { continue };
            self.enter_items(&function.block.stmts);
            return match solve {
                E::Closure(closure) => {
                    closure.inputs.iter().for_each(|input| self.bind_io(input));
                    self.body(solve.span(), |this| this.value(&closure.body)).map(drop)
                }
                E::Path(path) => {
                    match self.resolve(&path.path) {
                        Definition::Function(function) => {
                            self.inline(&function, vec![Argument::Io]).map(drop)
                        }
                        _ => Err(self
                            .syntax_error(solve.span(), "this function's source is not at hand")),
                    }
                }
                _ => Err(self
                    .syntax_error(solve.span(), "`run` is given neither a function nor a closure")),
            };
        }
        Ok(())
    }

    /// Lowers what a `return` leaves: the body of a function or of a closure.
    pub(super) fn body(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Lowered<Known>,
    ) -> Lowered<Known> {
        let id = self.new_repeat(span);
        self.frames.push(Frame::new(id, FrameKind::Function));
        let (body, value) = self.gathered(lower);
        let is_left_early = self.frames.pop().is_some_and(|frame| frame.is_left_early);
        self.emit(span, Action::Loop { id, head: Head::Once, body });
        Ok(value?.filter(|_| !is_left_early))
    }

    pub(super) fn inline(
        &mut self,
        function: &Function,
        arguments: Vec<Argument>,
    ) -> Lowered<Known> {
        self.elsewhere(function.module, function.owner.clone(), |this| {
            for (parameter, argument) in function.signature.inputs.iter().zip(arguments) {
                match (parameter, argument) {
                    (FnArg::Typed(typed), Argument::Io) => this.bind_io(&typed.pat),
                    (FnArg::Typed(typed), Argument::Value(value)) => this.bind(&typed.pat, value),
                    (FnArg::Receiver(_), _) => {}
                }
            }
            let returned = match &function.signature.output {
                syn::ReturnType::Type(_, ty) => Written::of_type(ty, function.module),
                syn::ReturnType::Default => Written::Untyped,
            };
            let name = &function.signature.ident;
            this.deeper(name, |this| {
                this.body(name.span(), |this| this.statements(&function.body.stmts, &returned))
            })
        })
    }

    /// A call that has the `Io` among its arguments. `skipped` is 1 for a method, whose receiver is not there.
    fn call_with_io(
        &mut self,
        whole: &impl Spanned,
        callee: Option<Definition>,
        skipped: usize,
        arguments: Vec<&E>,
    ) -> Lowered<Known> {
        let Some(Definition::Function(function)) = callee else {
            return Err(self.syntax_error(
                whole.span(),
                "the `Io` goes to a function that cannot be followed",
            ));
        };
        let mut lowered = Vec::from_iter((0..skipped).map(|_| Argument::Value(None)));
        for (index, &argument) in arguments.iter().enumerate() {
            let wanted = match function.signature.inputs.iter().nth(skipped + index) {
                Some(FnArg::Typed(typed)) => Written::of_type(&typed.ty, function.module),
                _ => Written::Untyped,
            };
            lowered.push(if self.is_io(argument) {
                Argument::Io
            } else {
                Argument::Value(self.expr(argument, &wanted)?)
            });
        }
        // One that only writes is part of the algorithm, and may well be recursive.
        let is_io = Vec::from_iter(lowered.iter().map(|argument| matches!(argument, Argument::Io)));
        if self.uses_of_call(&function, &is_io).concerns_input() {
            self.inline(&function, lowered)
        } else {
            Ok(None)
        }
    }

    pub(super) fn call(&mut self, call: &syn::ExprCall, wanted: &Written) -> Lowered<Known> {
        let Some(path) = passing::called_path(call) else {
            return self.opaque(call, [&*call.func].into_iter().chain(&call.args));
        };
        let (callee, arguments) = (self.resolve(path), Vec::from_iter(&call.args));
        if arguments.iter().any(|argument| self.is_io(argument)) {
            return self.call_with_io(call, Some(callee), 0, arguments);
        }
        if let Definition::Function(function) = &callee {
            return self.call_for_value(call, function);
        }
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        let name = match &callee {
            Definition::Outside(name) => name.as_str(),
            _ => "",
        };
        match (name, &arguments[..]) {
            ("Ok", [inner]) => self.expr(inner, wanted),
            ("Err", [E::MethodCall(error)]) if error.method == "error" && self.is_io(&error.receiver) => {
                self.rule(call.span(), Some(Expr::bool(false)));
                Ok(None)
            }
            ("exit", [_]) => Ok((self.end(call.span()), None).1),
            ("from" | "try_from", [inner]) if names.len() == 2 && IntegerType::named(&names[0]).is_some() => {
                let to = IntegerType::named(&names[0]).map(Unary::AsInteger);
                Ok(self.value(inner)?.zip(to).map(|(value, to)| value.unary(to)))
            }
            ("abs" | "min" | "max" | "pow" | "xor" | "count", [first, rest @ ..]) => {
                let (first, rest) = (self.value(first)?, self.values(rest.iter().copied())?);
                match first.zip(rest).and_then(|(first, rest)| builtin(name, first, rest)) {
                    None => self.unknown(call, format!("`{name}` does not take these arguments")),
                    value => Ok(value),
                }
            }
            ("sum", [list]) if self.is_format_file => match self.value(list)? {
                Some(list) if self.list_depth(&list) > 0 => Ok(Some(list.unary(Unary::Sum))),
                _ => self.unknown(path, "a sum over rounds comes straight after `where`, as in `where sum(n) <= 2e5`"),
            },
            _ if self.is_format_file => self.unknown(path, "a format's functions are `min`, `max`, `pow`, `abs`, `xor`, `sum` and `count`; `once` comes straight after `where`, and `set()` after `let name =`"),
            _ => self.opaque(call, arguments),
        }
    }

    pub(super) fn call_method(
        &mut self,
        call: &syn::ExprMethodCall,
        wanted: &Written,
    ) -> Lowered<Known> {
        let (name, arguments) = (call.method.to_string(), Vec::from_iter(&call.args));
        if self.is_io(&call.receiver) {
            return self.call_on_io(call, wanted);
        }
        if let Some(value) = self.repeating_call(call, wanted)? {
            return Ok(value);
        }
        if let Some(set) = self.set_named(&call.receiver) {
            return self.call_on_set(set, call);
        }
        if name == "sum" && arguments.is_empty() {
            let list = self
                .value(passing::iterated(&call.receiver))?
                .filter(|list| self.list_depth(list) == 1);
            return list.map_or_else(
                || self.unknown(&call.method, "only a list of numbers has a sum"),
                |list| Ok(Some(list.unary(Unary::Sum))),
            );
        }
        if let ("contains", Some(range), [value]) =
            (name.as_str(), passing::as_range(&call.receiver), &arguments[..])
        {
            let (bounds, value) = (self.range(range)?, self.value(value)?);
            return Ok(value.and_then(|value| bounds.test(&value)));
        }
        let turbofish =
            call.turbofish.as_ref().map(|types| Written::of_arguments(types, self.scope.module));
        let passes_type_on = SAME_VALUE.contains(&name.as_str()) || name == "collect";
        let wanted = turbofish.as_ref().unwrap_or(wanted);
        let receiver =
            self.expr(&call.receiver, if passes_type_on { wanted } else { &Written::Untyped })?;
        if passing::may_change_receiver(&name) {
            self.forget_root(&call.receiver);
        }
        if arguments.iter().any(|argument| self.is_io(argument)) {
            return self.call_with_io(call, self.sources.associated(None, &name), 1, arguments);
        }
        let arguments = self.values(arguments)?;
        let value = match SAME_VALUE.contains(&name.as_str()) {
            true if matches!(self.builtin_type(wanted).as_deref(), Some("f64" | "f32")) => {
                receiver.map(|number| number.unary(Unary::AsFloat))
            }
            true => receiver,
            false => {
                receiver.zip(arguments).and_then(|(receiver, rest)| builtin(&name, receiver, rest))
            }
        };
        value.map_or_else(
            || self.unknown(&call.method, format!("a format has no `{name}` for this")),
            |v| Ok(Some(v)),
        )
    }

    pub(super) fn call_macro(&mut self, call: &syn::Macro) -> Lowered<Known> {
        if passing::macro_name(call) == "input" && self.input_macro(call)? {
            return Ok(None);
        }
        if passing::macro_name(call) == "read_value"
            && let Some(value) = self.read_value_macro(call)
        {
            return value;
        }
        match passing::plain_arguments(call) {
            Some(arguments) => {
                self.opaque(call, Vec::from_iter(arguments.iter().filter(|e| !self.is_io(e))))
            }
            None => self.pass_over(call, "a macro of your own cannot be followed").map(|()| None),
        }
    }
}

/// The functions and methods that a format has.
fn builtin(name: &str, first: Expr, mut rest: Vec<Expr>) -> Option<Expr> {
    let len = || first.clone().unary(Unary::Len);
    Some(match (name, rest.pop(), rest.is_empty()) {
        ("len", None, _) => len(),
        ("is_empty", None, _) => len().binary(Binary::Equal, Expr::int(0)),
        ("abs" | "unsigned_abs", None, _) => first.unary(Unary::Abs),
        ("abs_diff", Some(second), true) => {
            first.binary(Binary::Subtract, second).unary(Unary::Abs)
        }
        ("div_ceil", Some(divisor), true) => {
            let almost = divisor.clone().binary(Binary::Subtract, Expr::int(1));
            first.binary(Binary::Add, almost).binary(Binary::Divide, divisor)
        }
        ("is_multiple_of", Some(divisor), true) => {
            first.binary(Binary::Remainder, divisor).binary(Binary::Equal, Expr::int(0))
        }
        ("rem_euclid", Some(modulus), true) => {
            let signed = first.binary(Binary::Remainder, modulus.clone());
            signed
                .binary(Binary::Add, modulus.clone().unary(Unary::Abs))
                .binary(Binary::Remainder, modulus)
        }
        ("is_power_of_two", None, _) => {
            let lower_bits = first
                .clone()
                .binary(Binary::BitAnd, first.clone().binary(Binary::Subtract, Expr::int(1)));
            first
                .binary(Binary::Greater, Expr::int(0))
                .binary(Binary::And, lower_bits.binary(Binary::Equal, Expr::int(0)))
        }
        ("clamp", Some(high), false) => {
            first.binary(Binary::Max, rest.pop()?).binary(Binary::Min, high)
        }
        ("min", Some(second), true) => first.binary(Binary::Min, second),
        ("max", Some(second), true) => first.binary(Binary::Max, second),
        ("pow" | "powi", Some(second), true) => first.binary(Binary::Pow, second),
        ("xor", Some(second), true) => first.binary(Binary::BitXor, second),
        ("count", Some(second), true) => first.binary(Binary::Count, second),
        _ => return None,
    })
}
