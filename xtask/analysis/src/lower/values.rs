//! Expressions: which of them have a value that a format can work out, and what they change.

use super::{Binding, Known, Lowered, Lowering, passing};
use crate::declaration::Written;
use crate::items::Definition;
use gridwalk_format::*;
use syn::spanned::Spanned;
use syn::{BinOp, Expr as E, Lit, UnOp};

impl Lowering<'_> {
    pub(super) fn value(&mut self, expr: &E) -> Lowered<Known> {
        self.expr(expr, &Written::Untyped)
    }

    /// The values of all of them, if all are known. Each is visited either way.
    pub(super) fn values<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e E>,
    ) -> Lowered<Option<Vec<Expr>>> {
        let values: Vec<Known> =
            all.into_iter().map(|expr| self.value(expr)).collect::<Lowered<_>>()?;
        Ok(values.into_iter().collect())
    }

    /// `wanted` is the expression's type, as far as it is written. A `read` call reads that.
    pub(super) fn expr(&mut self, expr: &E, wanted: &Written) -> Lowered<Known> {
        self.deeper(expr, |this| this.lower_expr(expr, wanted))
    }

    fn lower_expr(&mut self, expr: &E, wanted: &Written) -> Lowered<Known> {
        Ok(match expr {
            E::Lit(literal) => self.literal(&literal.lit)?,
            E::Path(path) => self.named_value(&path.path)?,
            E::Paren(syn::ExprParen { expr, .. })
            | E::Group(syn::ExprGroup { expr, .. })
            | E::Try(syn::ExprTry { expr, .. }) => self.expr(expr, wanted)?,
            E::Reference(reference) => {
                let value = self.value(&reference.expr)?;
                if reference.mutability.is_some() {
                    self.forget_root(&reference.expr);
                }
                value.filter(|_| reference.mutability.is_none())
            }
            E::Unary(syn::ExprUnary { op: op @ UnOp::Deref(_), .. }) if self.is_format_file => self
                .unknown(op, "this `*` has nothing to multiply; for a power, write `pow(2, 30)`")?,
            E::Unary(unary) => self.value(&unary.expr)?.and_then(|value| match unary.op {
                UnOp::Neg(_) => Some(value.unary(Unary::Negate)),
                // On an integer, `!` flips as many bits as its type has.
                UnOp::Not(_) if value.constant().is_some_and(|value| value.int().is_some()) => None,
                UnOp::Not(_) => Some(value.unary(Unary::Not)),
                _ => Some(value),
            }),
            E::Binary(binary) => self.binary(binary)?,
            E::Assign(assign) => (self.assign(&assign.left, None, &assign.right)?, None).1,
            E::Cast(cast) => {
                let (value, to) =
                    (self.value(&cast.expr)?, Written::of_type(&cast.ty, self.scope.module));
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
                    let wanted =
                        if let Written::Tuple(types, _) = wanted { types.get(index) } else { None };
                    parts.push(self.expr(part, wanted.unwrap_or(&Written::Untyped))?);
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
            E::Range(range) => {
                self.opaque(expr, range.start.iter().chain(&range.end).map(|end| &**end))?
            }
            E::Repeat(repeat) => self.opaque(expr, [&*repeat.expr])?,
            E::Struct(fields) => {
                self.opaque(expr, fields.fields.iter().map(|field| &field.expr))?
            }
            E::Call(call) => self.call(call, wanted)?,
            E::MethodCall(call) => self.call_method(call, wanted)?,
            E::Macro(call) => self.call_macro(&call.mac)?,
            E::Unsafe(block) => self.statements(&block.block.stmts, wanted)?,
            _ => self.control(expr, wanted)?,
        })
    }

    /// For an expression whose own value is unknown, though its parts may read.
    pub(super) fn opaque<'e>(
        &mut self,
        whole: &impl Spanned,
        parts: impl IntoIterator<Item = &'e E>,
    ) -> Lowered<Known> {
        self.values(parts)?;
        self.unknown(whole, "this is not something that a format can work out")
    }

    pub(super) fn literal(&self, literal: &Lit) -> Lowered<Known> {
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
        value.map_or_else(
            || self.unknown(literal, "this is no number, or too great a one"),
            |v| Ok(Some(Expr::Constant(v))),
        )
    }

    pub(super) fn named_value(&mut self, path: &syn::Path) -> Lowered<Known> {
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        match path.get_ident().and_then(|_| self.binding(&names[0])) {
            Some(Binding::Io) => {
                return Err(
                    self.syntax_error(path.span(), "the `Io` goes where it cannot be followed")
                );
            }
            Some(Binding::Value(value)) => {
                let is_current =
                    |value: &Expr| value.variables().iter().all(|v| !self.forgotten.contains(v));
                return Ok(value.clone().filter(is_current));
            }
            None => {}
        }
        if let Definition::Constant(module, value) = self.resolve(path) {
            return self.elsewhere(module, self.scope.owner.clone(), |this| this.value(&value));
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

    fn binary(&mut self, binary: &syn::ExprBinary) -> Lowered<Known> {
        let Some((operator, assigns)) = operator(&binary.op) else {
            return self.opaque(binary, []);
        };
        if assigns {
            return Ok((self.assign(&binary.left, Some(operator), &binary.right)?, None).1);
        }
        let left = self.value(&binary.left)?;
        if operator == Binary::BitXor && self.is_format_file {
            return self.unknown(
                &binary.op,
                "`^` is no power; write `2e5`, `pow(2, 30)`, or `xor(a, b)` for exclusive or",
            );
        }
        let (steps, right) = self.gathered(|this| this.value(&binary.right));
        let right = right?;
        if steps.is_empty() || !matches!(operator, Binary::And | Binary::Or) {
            // A value is worked out after these steps, so the left one must not be of anything that they change.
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
        self.pass_over(&*binary.right, "it runs only if the left side of `&&` or `||` lets it")
            .map(|()| None)
    }

    fn assign(&mut self, target: &E, operator: Option<Binary>, value: &E) -> Lowered {
        let (new, old) = (self.value(value)?, self.value(target)?);
        match (old, new) {
            (Some(old @ Expr::Variable(variable)), Some(new))
                if matches!(target, E::Path(_)) && !self.may_be_skipped() =>
            {
                let new = operator.map_or(new.clone(), |operator| old.binary(operator, new));
                self.emit(target.span(), Action::Let(Pattern::Variable(variable), new));
            }
            _ => {
                self.unknown(target, "only a variable can be assigned to")?;
                self.forget_root(target);
            }
        }
        Ok(())
    }

    /// For an expression such as `a[i].0` that is changed in some way.
    pub(super) fn forget_root(&mut self, place: &E) {
        passing::roots(place).iter().for_each(|name| self.forget(name));
    }

    pub(super) fn forget(&mut self, name: &str) {
        if let Some(Binding::Value(Some(Expr::Variable(variable)))) = self.binding(name)
            && self.mutable.contains(variable)
        {
            self.forgotten.insert(*variable);
        }
    }
}

/// Also whether it assigns, as `+=` does.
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
