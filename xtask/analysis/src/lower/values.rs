//! Lowers expressions: works out their values where a format can express them, and tracks which
//! variables they change.

use super::{Binding, KnownValue, Lowered, Lowering, syntax};
use crate::declaration::WrittenType;
use crate::items::Definition;
use gridwalk_format::*;
use syn::spanned::Spanned;
use syn::{BinOp, Expr as E, Lit, UnOp};

impl Lowering<'_> {
    pub(super) fn value(&mut self, expr: &E) -> Lowered<KnownValue> {
        self.expr(expr, &WrittenType::Untyped)
    }

    /// Lowers each expression in `all`. Returns their values if every one is known.
    pub(super) fn values<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e E>,
    ) -> Lowered<Option<Vec<Expr>>> {
        let values: Vec<KnownValue> =
            all.into_iter().map(|expr| self.value(expr)).collect::<Lowered<_>>()?;
        Ok(values.into_iter().collect())
    }

    /// Lowers an expression, and returns its value. `expected` is the type that the source states for
    /// it, which decides what a `read` call reads.
    pub(super) fn expr(&mut self, expr: &E, expected: &WrittenType) -> Lowered<KnownValue> {
        self.nested_within_limits(expr, |this| this.lower_expr(expr, expected))
    }

    fn lower_expr(&mut self, expr: &E, expected: &WrittenType) -> Lowered<KnownValue> {
        Ok(match expr {
            E::Lit(literal) => self.literal(&literal.lit)?,
            E::Path(path) => self.named_value(&path.path)?,
            E::Paren(syn::ExprParen { expr, .. })
            | E::Group(syn::ExprGroup { expr, .. })
            | E::Try(syn::ExprTry { expr, .. }) => self.expr(expr, expected)?,
            E::Reference(reference) => {
                let value = self.value(&reference.expr)?;
                if reference.mutability.is_some() {
                    self.mark_root_unknown(&reference.expr);
                    None
                } else {
                    value
                }
            }
            E::Unary(syn::ExprUnary { op: op @ UnOp::Deref(_), .. }) if self.is_format_file => self
                .unknown(op, "this `*` has nothing to multiply; for a power, write `pow(2, 30)`")?,
            E::Unary(unary) => self.value(&unary.expr)?.and_then(|value| match unary.op {
                UnOp::Neg(_) => Some(value.unary(Unary::Negate)),
                // The result of `!` on an integer depends on the integer's width, which is not
                // known here.
                UnOp::Not(_) if value.constant().is_some_and(|value| value.int().is_some()) => None,
                UnOp::Not(_) => Some(value.unary(Unary::Not)),
                _ => Some(value),
            }),
            E::Binary(binary) => self.binary(binary)?,
            E::Assign(assign) => {
                self.assign(&assign.left, None, &assign.right)?;
                None
            }
            E::Cast(cast) => {
                let (value, to) =
                    (self.value(&cast.expr)?, WrittenType::of_type(&cast.ty, self.scope.module));
                match self.builtin_type(&to).as_deref().map(|name| (name, IntegerType::named(name))) {
                    Some((_, Some(integer))) => value.map(|value| value.unary(Unary::AsInteger(integer))),
                    Some(("f64" | "f32", _)) => value.map(|value| value.unary(Unary::AsFloat)),
                    Some(("char", _)) => value,
                    _ => self.unknown(&cast.ty, "expected a type of number; a promise goes before `in`, or after the brackets")?,
                }
            }
            E::Tuple(tuple) => {
                let mut parts = Vec::new();
                for (index, part) in tuple.elems.iter().enumerate() {
                    let expected = if let WrittenType::Tuple(types, _) = expected {
                        types.get(index)
                    } else {
                        None
                    };
                    parts.push(self.expr(part, expected.unwrap_or(&WrittenType::Untyped))?);
                }
                parts.into_iter().collect::<Option<_>>().map(Expr::Tuple)
            }
            E::Array(array) => {
                let items = self.values(&array.elems)?;
                match items.and_then(|items| items.iter().map(Expr::constant).collect()) {
                    Some(items) => Some(Expr::Constant(Value::List(items))),
                    None => self.unknown(expr, "an array may hold only constants")?,
                }
            }
            E::Field(field) => match (self.value(&field.base)?, &field.member) {
                (Some(base), syn::Member::Unnamed(at)) => {
                    Some(base.unary(Unary::Field(at.index as usize)))
                }
                _ => self.unknown(expr, "only a tuple has fields")?,
            },
            E::Index(index) => {
                let (list, at) = (self.value(&index.expr)?, self.value(&index.index)?);
                list.zip(at).map(|(list, at)| list.binary(Binary::Index, at))
            }
            E::Range(range) => self
                .unknown_with_parts(expr, range.start.iter().chain(&range.end).map(|end| &**end))?,
            E::Repeat(repeat) => self.unknown_with_parts(expr, [&*repeat.expr])?,
            E::Struct(fields) => {
                self.unknown_with_parts(expr, fields.fields.iter().map(|field| &field.expr))?
            }
            E::Call(call) => self.call(call, expected)?,
            E::MethodCall(call) => self.call_method(call, expected)?,
            E::Macro(call) => self.call_macro(&call.mac)?,
            E::Unsafe(block) => self.statements(&block.block.stmts, expected)?,
            _ => self.lower_control_flow(expr, expected)?,
        })
    }

    /// Lowers an expression whose own value is unknown. Its `parts` are still visited, since they
    /// may read input.
    pub(super) fn unknown_with_parts<'e>(
        &mut self,
        whole: &impl Spanned,
        parts: impl IntoIterator<Item = &'e E>,
    ) -> Lowered<KnownValue> {
        self.values(parts)?;
        self.unknown(whole, "this is not something that a format can work out")
    }

    pub(super) fn literal(&self, literal: &Lit) -> Lowered<KnownValue> {
        let value = match literal {
            Lit::Int(number) if number.suffix().starts_with('f') => {
                number.base10_parse().ok().map(Value::Float)
            }
            Lit::Int(number) if number.suffix().is_empty() || !self.is_format_file => {
                number.base10_parse().ok().map(Value::Int)
            }
            Lit::Float(number) if !matches!(number.suffix(), "" | "f32" | "f64") => None,
            Lit::Float(number) => match number.base10_digits().split_once('e') {
                // In a format file, `2e5` is an integer.
                Some((digits, zeros))
                    if self.is_format_file && !digits.contains('.') && !zeros.contains('-') =>
                {
                    let power = zeros.parse().ok().and_then(|zeros| 10_i128.checked_pow(zeros));
                    power.and_then(|power| power.checked_mul(digits.parse().ok()?)).map(Value::Int)
                }
                _ => number
                    .base10_parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite())
                    .map(Value::Float),
            },
            Lit::Bool(truth) => Some(Value::Bool(truth.value)),
            Lit::Char(letter) => return Ok(Some(Expr::Char(letter.value()))),
            Lit::Byte(letter) => return Ok(Some(Expr::Char(letter.value().into()))),
            Lit::Str(text) => Some(Value::word(text.value().chars())),
            Lit::ByteStr(text) => Some(Value::word(text.value().into_iter().map(char::from))),
            _ => None,
        };
        match value {
            Some(value) => Ok(Some(Expr::Constant(value))),
            None => self.unknown(literal, "this is no number, or too great a one"),
        }
    }

    pub(super) fn named_value(&mut self, path: &syn::Path) -> Lowered<KnownValue> {
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        match path.get_ident().and_then(|_| self.binding(&names[0])) {
            Some(Binding::Io) => {
                return Err(
                    self.syntax_error(path.span(), "the `Io` goes where it cannot be followed")
                );
            }
            Some(Binding::Value(value)) => {
                let is_current = |value: &Expr| {
                    value.variables().iter().all(|v| !self.unknown_variables.contains(v))
                };
                return Ok(value.clone().filter(is_current));
            }
            None => {}
        }
        if let Definition::Constant(module, value) = self.resolve(path) {
            return self
                .in_fresh_scope(module, self.scope.owner.clone(), |this| this.value(&value));
        }
        let limit = match &names[..] {
            [.., ty, end] if end == "MIN" => IntegerType::named(ty).map(|ty| ty.span.low),
            [.., ty, end] if end == "MAX" => IntegerType::named(ty).map(|ty| ty.span.high),
            _ => None,
        };
        match limit {
            Some(limit) => Ok(Some(Expr::int(limit))),
            None => self
                .unknown(path, format!("`{}` has not been read or defined here", names.join("::"))),
        }
    }

    pub(super) fn resolve(&mut self, path: &syn::Path) -> Definition {
        self.sources.resolve(self.scope.module, self.scope.owner.as_deref(), path)
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Lowered<KnownValue> {
        let Some((operator, assigns)) = operator(&binary.op) else {
            return self.unknown_with_parts(binary, []);
        };
        if assigns {
            self.assign(&binary.left, Some(operator), &binary.right)?;
            return Ok(None);
        }
        let left = self.value(&binary.left)?;
        if operator == Binary::BitXor && self.is_format_file {
            return self.unknown(
                &binary.op,
                "`^` is no power; write `2e5`, `pow(2, 30)`, or `xor(a, b)` for exclusive or",
            );
        }
        let (steps, right) = self.collect_steps(|this| this.value(&binary.right));
        let right = right?;
        if steps.is_empty() || !matches!(operator, Binary::And | Binary::Or) {
            // The format evaluates the whole expression after the right side's steps. So the left
            // side is unknown if those steps assign to one of its variables.
            let is_changed = |&variable: &VariableId| {
                any_step(
                    &steps,
                    |action| matches!(action, Action::Let(to, _) if to.variables().contains(&variable)),
                )
            };
            let left = left.filter(|left| !left.variables().iter().any(is_changed));
            self.tree.body.extend(steps);
            return Ok(left.zip(right).map(|(left, right)| left.binary(operator, right)));
        }
        // The right side may not run at all.
        self.leave_unanalysed(
            &*binary.right,
            "it runs only if the left side of `&&` or `||` lets it",
        )?;
        Ok(None)
    }

    fn assign(&mut self, target: &E, operator: Option<Binary>, value: &E) -> Lowered {
        let (new, old) = (self.value(value)?, self.value(target)?);
        match (old, new) {
            (Some(old @ Expr::Variable(variable)), Some(new))
                if matches!(target, E::Path(_)) && !self.may_be_unreached() =>
            {
                let new = operator.map_or(new.clone(), |operator| old.binary(operator, new));
                self.emit(target.span(), Action::Let(Pattern::Variable(variable), new));
            }
            _ => {
                self.unknown(target, "only a variable can be assigned to")?;
                self.mark_root_unknown(target);
            }
        }
        Ok(())
    }

    /// Marks the variable that `place` is part of as unknown, such as `a` for `a[i].0`.
    pub(super) fn mark_root_unknown(&mut self, place: &E) {
        syntax::root_variables(place).iter().for_each(|name| self.mark_unknown(name));
    }

    /// Marks the variable `name` as unknown from here on, if it is mutable.
    pub(super) fn mark_unknown(&mut self, name: &str) {
        if let Some(Binding::Value(Some(Expr::Variable(variable)))) = self.binding(name)
            && self.mutable.contains(variable)
        {
            self.unknown_variables.insert(*variable);
        }
    }
}

/// Translates a Rust operator into a format's. The flag says whether the operator also assigns, as
/// `+=` does.
pub(super) fn operator(operator: &BinOp) -> Option<(Binary, bool)> {
    macro_rules! table {
        ($($Plain:ident $(| $Assigning:ident)? => $Ours:ident,)*) => {
            match operator {
                $(BinOp::$Plain(_) => Some((Binary::$Ours, false)),
                  $(BinOp::$Assigning(_) => Some((Binary::$Ours, true)),)?)*
                _ => None,
            }
        };
    }
    table! {
        Add | AddAssign => Add,
        Sub | SubAssign => Subtract,
        Mul | MulAssign => Multiply,
        Div | DivAssign => Divide,
        Rem | RemAssign => Remainder,
        Shl | ShlAssign => ShiftLeft,
        Shr | ShrAssign => ShiftRight,
        BitAnd | BitAndAssign => BitAnd,
        BitOr | BitOrAssign => BitOr,
        BitXor | BitXorAssign => BitXor,
        Eq => Equal,
        Ne => NotEqual,
        Lt => Less,
        Le => AtMost,
        Gt => Greater,
        Ge => AtLeast,
        And => And,
        Or => Or,
    }
}
