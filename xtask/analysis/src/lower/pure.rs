//! Inlines a call of the solution's own function to get its value, as a bound such as
//! `1..=pairs(n)` needs.

use super::calls::Argument;
use super::{KnownValue, Lowered, Lowering};
use crate::declaration::WrittenType;
use crate::items::Function;
use gridwalk_format::*;

/// A function that takes more visits than this is too large to be a formula, and its value is
/// left unknown.
const MOST_VISITS: u32 = 500;

/// A function that is being inlined only for its return value.
pub(super) struct PureCall {
    name: syn::Ident,
    /// Whether it is a `const fn` with constant arguments. Only then are its loops lowered, since
    /// it can be evaluated at once.
    is_const: bool,
}

impl Lowering<'_> {
    /// The value of a call that is not given the `Io`. Code in the function that cannot be analysed
    /// is no error, and only makes the value unknown.
    pub(super) fn call_for_value(
        &mut self,
        call: &syn::ExprCall,
        function: &Function,
    ) -> Lowered<KnownValue> {
        let Some(arguments) = self.values(&call.args)? else { return Ok(None) };
        let name = &function.signature.ident;
        if !self.returns_integer(function)
            || self.pure_calls.iter().any(|caller| caller.name == *name)
        {
            return Ok(None);
        }
        let is_constant = arguments.iter().all(|argument| argument.constant().is_some());
        let (visits, unchecked, last_read) =
            (self.visits, self.tree.unchecked.len(), self.last_read.clone());
        self.visits = visits.max(super::MOST_VISITS - MOST_VISITS);
        let is_const = is_constant && function.signature.constness.is_some();
        self.pure_calls.push(PureCall { name: name.clone(), is_const });
        let arguments = arguments.into_iter().map(|value| Argument::Value(Some(value))).collect();
        let (steps, value) = self.collect_steps(|this| this.inline(function, arguments));
        let is_const_fn = self.is_in_const_fn();
        self.pure_calls.pop();
        if self.pure_calls.is_empty() {
            self.visits = visits + MOST_VISITS / 10;
        }
        self.tree.unchecked.truncate(unchecked);
        self.last_read = last_read;
        let Ok(Some(value)) = value else { return Ok(None) };
        if is_const_fn {
            return Ok(self.tree.constant_after(&steps, &value).map(Expr::Constant));
        }
        if any_step(&steps, |action| matches!(action, Action::Exit(_) | Action::Rule(_))) {
            return Ok(None);
        }
        // Keep the steps only if they define variables that the value may need. A call that adds no
        // steps can be used anywhere, even in a loop's condition.
        if any_step(&steps, |action| matches!(action, Action::Let(..))) {
            self.tree.body.extend(steps);
        }
        Ok(Some(value))
    }

    pub(super) fn is_in_const_fn(&self) -> bool {
        self.pure_calls.last().is_some_and(|call| call.is_const)
    }

    fn returns_integer(&mut self, function: &Function) -> bool {
        let syn::ReturnType::Type(_, returned) = &function.signature.output else { return false };
        let name = self.builtin_type(&WrittenType::of_type(returned, function.module));
        name.is_some_and(|name| name == "bool" || IntegerType::named(&name).is_some())
    }
}
