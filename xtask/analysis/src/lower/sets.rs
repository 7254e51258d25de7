//! Lowers the sets of a format file: `let seen = set()`, and calls such as `seen.insert(x)`.

use super::{Binding, KnownValue, Lowered, Lowering, syntax};
use gridwalk_format::*;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

impl Lowering<'_> {
    /// Lowers `let name = set()`. Returns false for any other `let`.
    pub(super) fn create_set(&mut self, pattern: &Pat, value: &E) -> bool {
        let (Pat::Ident(name), E::Call(call), true) = (pattern, value, self.is_format_file) else {
            return false;
        };
        if !call.args.is_empty()
            || !syntax::called_path(call).is_some_and(|path| path.is_ident("set"))
        {
            return false;
        }
        let set = self.new_variable(&name.ident.to_string());
        self.sets.insert(set);
        self.emit(value.span(), Action::Change(set, SetChange::Create));
        self.bind_variable(name, set);
        true
    }

    pub(super) fn set_named(&self, receiver: &E) -> Option<VariableId> {
        match self.binding(&syntax::variable_name(receiver)?)? {
            Binding::Value(Some(Expr::Variable(set))) if self.sets.contains(set) => Some(*set),
            _ => None,
        }
    }

    pub(super) fn call_on_set(
        &mut self,
        set: VariableId,
        call: &syn::ExprMethodCall,
    ) -> Lowered<KnownValue> {
        let (arguments, whole) =
            (self.values(&call.args)?.unwrap_or_default(), Expr::Variable(set));
        let change =
            match (call.method.to_string().as_str(), &arguments[..]) {
                ("insert", [member]) => SetChange::Insert(member.clone()),
                ("remove", [member]) => SetChange::Remove(member.clone()),
                ("contains", [member]) => {
                    return Ok(Some(whole.binary(Binary::Contains, member.clone())));
                }
                ("len", []) => return Ok(Some(whole.unary(Unary::Len))),
                ("is_empty", []) => {
                    return Ok(Some(whole.unary(Unary::Len).binary(Binary::Equal, Expr::int(0))));
                }
                _ => return self.unknown(
                    &call.method,
                    "a set has `insert(x)`, `remove(x)`, `contains(x)`, `len()` and `is_empty()`",
                ),
            };
        self.emit(call.method.span(), Action::Change(set, change));
        Ok(None)
    }
}
