//! Lowers calls of functions, methods and macros. A function that is given the `Io` and reads from
//! it is inlined.

use super::control::{Frame, FrameKind};
use super::{KnownValue, Lowered, Lowering, syntax};
use crate::declaration::WrittenType;
use crate::items::{Definition, Function};
use gridwalk_format::*;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr as E, FnArg};

/// An argument of a call that is inlined.
pub(super) enum Argument {
    Io,
    Value(KnownValue),
}

/// The methods that return their receiver's value, perhaps as another Rust type. A format ignores
/// them.
const VALUE_PRESERVING_METHODS: [&str; 14] = [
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
    /// Finds the call of `shared_io::run`, and lowers the function or the closure that is passed to
    /// it.
    pub(super) fn entry_point(&mut self) -> Lowered {
        struct Finder<'e>(Option<&'e E>);
        impl<'e> Visit<'e> for Finder<'e> {
            fn visit_expr_call(&mut self, call: &'e syn::ExprCall) {
                let name = syntax::called_path(call).and_then(|path| path.segments.last());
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
            self.bring_items_into_scope(&function.block.stmts);
            return match solve {
                E::Closure(closure) => {
                    closure.inputs.iter().for_each(|input| self.bind_io(input));
                    self.lower_function_body(solve.span(), |this| this.value(&closure.body))
                        .map(drop)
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

    /// Lowers the body of a function or a closure, as a block that a `return` can leave. The body's
    /// value is unknown if it may return early.
    pub(super) fn lower_function_body(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Lowered<KnownValue>,
    ) -> Lowered<KnownValue> {
        let id = self.new_repeat(span);
        self.frames.push(Frame::new(id, FrameKind::Function));
        let (body, value) = self.collect_steps(lower);
        let is_left_early = self.frames.pop().is_some_and(|frame| frame.is_left_early);
        self.emit(span, Action::Loop { id, head: Head::Once, body });
        let value = value?;
        Ok(if is_left_early { None } else { value })
    }

    pub(super) fn inline(
        &mut self,
        function: &Function,
        arguments: Vec<Argument>,
    ) -> Lowered<KnownValue> {
        self.in_fresh_scope(function.module, function.owner.clone(), |this| {
            for (parameter, argument) in function.signature.inputs.iter().zip(arguments) {
                match (parameter, argument) {
                    (FnArg::Typed(typed), Argument::Io) => this.bind_io(&typed.pat),
                    (FnArg::Typed(typed), Argument::Value(value)) => this.bind(&typed.pat, value),
                    (FnArg::Receiver(_), _) => {}
                }
            }
            let returned = match &function.signature.output {
                syn::ReturnType::Type(_, ty) => WrittenType::of_type(ty, function.module),
                syn::ReturnType::Default => WrittenType::Untyped,
            };
            let name = &function.signature.ident;
            this.nested_within_limits(name, |this| {
                this.lower_function_body(name.span(), |this| {
                    this.statements(&function.body.stmts, &returned)
                })
            })
        })
    }

    /// Lowers a call that has the `Io` among its arguments. `receivers` is 1 for a method and 0 for
    /// a function, since `arguments` does not include a method's receiver.
    fn call_with_io(
        &mut self,
        whole: &impl Spanned,
        callee: Option<Definition>,
        receivers: usize,
        arguments: Vec<&E>,
    ) -> Lowered<KnownValue> {
        let Some(Definition::Function(function)) = callee else {
            return Err(self.syntax_error(
                whole.span(),
                "the `Io` goes to a function that cannot be followed",
            ));
        };
        let mut lowered = Vec::from_iter((0..receivers).map(|_| Argument::Value(None)));
        for (index, &argument) in arguments.iter().enumerate() {
            let expected = match function.signature.inputs.iter().nth(receivers + index) {
                Some(FnArg::Typed(typed)) => WrittenType::of_type(&typed.ty, function.module),
                _ => WrittenType::Untyped,
            };
            lowered.push(if self.is_io(argument) {
                Argument::Io
            } else {
                Argument::Value(self.expr(argument, &expected)?)
            });
        }
        // Do not inline a function that only writes output. It has no effect on the format, and it
        // may be recursive.
        let is_io = Vec::from_iter(lowered.iter().map(|argument| matches!(argument, Argument::Io)));
        if self.effects_of_call(&function, &is_io).concerns_input() {
            self.inline(&function, lowered)
        } else {
            Ok(None)
        }
    }

    pub(super) fn call(
        &mut self,
        call: &syn::ExprCall,
        expected: &WrittenType,
    ) -> Lowered<KnownValue> {
        let Some(path) = syntax::called_path(call) else {
            return self.unknown_with_parts(call, [&*call.func].into_iter().chain(&call.args));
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
            Definition::External(name) => name.as_str(),
            _ => "",
        };
        match (name, &arguments[..]) {
            ("Ok", [inner]) => self.expr(inner, expected),
            ("Err", [E::MethodCall(error)]) if error.method == "error" && self.is_io(&error.receiver) => {
                self.rule(call.span(), Some(Expr::bool(false)));
                Ok(None)
            }
            ("exit", [_]) => { self.emit_end(call.span()); Ok(None) }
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
            _ => self.unknown_with_parts(call, arguments),
        }
    }

    pub(super) fn call_method(
        &mut self,
        call: &syn::ExprMethodCall,
        expected: &WrittenType,
    ) -> Lowered<KnownValue> {
        let (name, arguments) = (call.method.to_string(), Vec::from_iter(&call.args));
        if self.is_io(&call.receiver) {
            return self.call_on_io(call, expected);
        }
        if self.lower_iterator_call(call, expected)? {
            return Ok(None);
        }
        if let Some(set) = self.set_named(&call.receiver) {
            return self.call_on_set(set, call);
        }
        if name == "sum" && arguments.is_empty() {
            let list = self
                .value(syntax::iterated(&call.receiver))?
                .filter(|list| self.list_depth(list) == 1);
            return match list {
                Some(list) => Ok(Some(list.unary(Unary::Sum))),
                None => self.unknown(&call.method, "only a list of numbers has a sum"),
            };
        }
        if let ("contains", Some(range), [value]) =
            (name.as_str(), syntax::as_range(&call.receiver), &arguments[..])
        {
            let (bounds, value) = (self.range(range)?, self.value(value)?);
            return Ok(value.and_then(|value| bounds.test(&value)));
        }
        let turbofish = call
            .turbofish
            .as_ref()
            .map(|types| WrittenType::of_arguments(types, self.scope.module));
        let passes_type_on = VALUE_PRESERVING_METHODS.contains(&name.as_str()) || name == "collect";
        let expected = turbofish.as_ref().unwrap_or(expected);
        let receiver = self
            .expr(&call.receiver, if passes_type_on { expected } else { &WrittenType::Untyped })?;
        if syntax::may_change_receiver(&name) {
            self.mark_root_unknown(&call.receiver);
        }
        if arguments.iter().any(|argument| self.is_io(argument)) {
            return self.call_with_io(call, self.sources.associated(None, &name), 1, arguments);
        }
        let arguments = self.values(arguments)?;
        let value = match VALUE_PRESERVING_METHODS.contains(&name.as_str()) {
            true if matches!(self.builtin_type(expected).as_deref(), Some("f64" | "f32")) => {
                receiver.map(|number| number.unary(Unary::AsFloat))
            }
            true => receiver,
            false => {
                receiver.zip(arguments).and_then(|(receiver, rest)| builtin(&name, receiver, rest))
            }
        };
        if value.is_none() && name == "contains" && self.is_format_file {
            let advice = "start one with `let held = set()`, and fill it with `held.insert(x)`";
            return self
                .unknown(&call.method, format!("only a range or a set has `contains`; {advice}"));
        }
        if value.is_none() {
            return self.unknown(&call.method, format!("a format has no `{name}` for this"));
        }
        Ok(value)
    }

    pub(super) fn call_macro(&mut self, call: &syn::Macro) -> Lowered<KnownValue> {
        if syntax::macro_name(call) == "input" && self.input_macro(call)? {
            return Ok(None);
        }
        if syntax::macro_name(call) == "read_value"
            && let Some(value) = self.read_value_macro(call)
        {
            return value;
        }
        match syntax::std_macro_arguments(call) {
            Some(arguments) => self.unknown_with_parts(
                call,
                Vec::from_iter(arguments.iter().filter(|e| !self.is_io(e))),
            ),
            None => {
                self.leave_unanalysed(call, "a macro of your own cannot be followed")?;
                Ok(None)
            }
        }
    }
}

/// The expression for a call of a built-in function or method, whose first argument or receiver is
/// `first`. Returns `None` for an unknown name, or for the wrong number of arguments.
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
