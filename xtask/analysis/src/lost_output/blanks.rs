//! Recognises text that may be only whitespace. Losing or reordering whitespace does not change the
//! output's tokens, so it is never reported.

use super::{Value, Walker};
use crate::items::Definition;
use syn::{Expr as E, Lit, Stmt};

/// The methods whose result is only whitespace if their receiver is.
const CONVERSIONS: [&str; 7] =
    ["as_bytes", "as_str", "to_string", "to_owned", "into", "clone", "repeat"];

impl Walker<'_> {
    pub(super) fn blank_in(&mut self, expr: &E) -> Option<Value> {
        self.may_be_blank(expr).then_some(Value::Blank)
    }

    pub(super) fn may_be_blank(&mut self, expr: &E) -> bool {
        match expr {
            E::Lit(literal) => is_blank(&literal.lit),
            E::Path(path) => self.is_blank_variable_or_constant(&path.path),
            E::Reference(syn::ExprReference { expr, .. })
            | E::Paren(syn::ExprParen { expr, .. })
            | E::Unary(syn::ExprUnary { expr, .. })
            | E::Index(syn::ExprIndex { expr, .. })
            // An assignment here is a named argument of a macro, as in `x = ' '`.
            | E::Assign(syn::ExprAssign { right: expr, .. }) => self.may_be_blank(expr),
            E::Array(array) => {
                array.elems.iter().all(|item| is_blank_byte(item) || self.may_be_blank(item))
            }
            E::MethodCall(call) => {
                CONVERSIONS.iter().any(|name| call.method == name)
                    && self.may_be_blank(&call.receiver)
            }
            E::Call(call) => {
                let E::Path(function) = &*call.func else { return false };
                let owner = function.path.segments.iter().nth_back(1);
                owner.is_some_and(|owner| owner.ident == "String")
                    && call.args.iter().all(|argument| self.may_be_blank(argument))
            }
            E::Block(block) => self.may_end_in_blank(&block.block),
            E::If(choice) => {
                self.may_end_in_blank(&choice.then_branch)
                    || choice.else_branch.iter().any(|(_, other)| self.may_be_blank(other))
            }
            E::Match(choice) => choice.arms.iter().any(|arm| self.may_be_blank(&arm.body)),
            _ => false,
        }
    }

    /// Whether a formatting macro may produce only whitespace. `arguments` are a format string and
    /// its values, as `println!` takes them.
    pub(super) fn may_format_blanks(&mut self, arguments: &[E]) -> bool {
        let [first, values @ ..] = arguments else { return true };
        let E::Lit(syn::ExprLit { lit: Lit::Str(template), .. }) = first else { return false };
        let template = template.value();
        let mut parts = template.split('{');
        parts.next().is_some_and(|text| text.trim().is_empty())
            && values.iter().all(|value| self.may_be_blank(value))
            && parts.all(|part| {
                let Some((field, text)) = part.split_once('}') else { return false };
                let name = syn::parse_str(field.split(':').next().unwrap_or_default()).ok();
                let captured =
                    name.filter(|name| !values.iter().any(|value| is_named_argument(value, name)));
                text.trim().is_empty()
                    && captured.is_none_or(|name| self.is_blank_variable_or_constant(&name.into()))
            })
    }

    fn may_end_in_blank(&mut self, block: &syn::Block) -> bool {
        matches!(block.stmts.last(), Some(Stmt::Expr(last, None)) if self.may_be_blank(last))
    }

    fn is_blank_variable_or_constant(&mut self, path: &syn::Path) -> bool {
        if let Some(Definition::Constant(_, value)) = self.resolve(path) {
            return matches!(&*value, E::Lit(literal) if is_blank(&literal.lit));
        }
        let variable = self.frame.variables.iter().rfind(|(name, _)| path.is_ident(name));
        matches!(variable, Some((_, Some(Value::Blank))))
    }
}

fn is_named_argument(argument: &E, name: &syn::Ident) -> bool {
    let E::Assign(assignment) = argument else { return false };
    matches!(&*assignment.left, E::Path(left) if left.path.is_ident(name))
}

fn is_blank(literal: &Lit) -> bool {
    match literal {
        Lit::Str(text) => text.value().trim().is_empty(),
        Lit::ByteStr(bytes) => bytes.value().trim_ascii().is_empty(),
        Lit::Char(c) => c.value().is_whitespace(),
        Lit::Byte(byte) => byte.value().is_ascii_whitespace(),
        _ => false,
    }
}

/// Whether the expression is the ASCII code of a whitespace character, such as the `10` in
/// `write_all(&[10])`.
fn is_blank_byte(expr: &E) -> bool {
    let E::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) = expr else { return false };
    number.base10_parse::<u8>().is_ok_and(|byte| byte.is_ascii_whitespace())
}
