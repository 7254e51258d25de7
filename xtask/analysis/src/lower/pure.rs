//! Following a call of the solution's own function for its value, as a bound such as `1..=pairs(n)` needs.

use super::calls::Argument;
use super::{Known, Lowered, Lowering};
use crate::declaration::Written;
use crate::items::Function;
use gridwalk_format::*;

/// A function that takes more visits than this is the algorithm, and no formula.
const MOST_VISITS: u32 = 500;

impl Lowering<'_> {
    /// The call does not have the `Io`. Whatever cannot be followed in it only makes its value unknown.
    pub(super) fn call_for_value(
        &mut self,
        call: &syn::ExprCall,
        function: &Function,
    ) -> Lowered<Known> {
        let Some(arguments) = self.values(&call.args)? else { return Ok(None) };
        let name = &function.signature.ident;
        if !self.returns_integer(function)
            || self.pure_calls.iter().any(|(caller, _)| caller == name)
        {
            return Ok(None);
        }
        let is_constant = arguments.iter().all(|argument| argument.constant().is_some());
        let (visits, unchecked, last_read) =
            (self.visits, self.tree.unchecked.len(), self.last_read.clone());
        self.visits = visits.max(super::MOST_VISITS - MOST_VISITS);
        // Only with constant arguments is a `const fn`'s loop followed, since it is then run just once, here.
        self.pure_calls.push((name.clone(), is_constant && function.signature.constness.is_some()));
        let arguments = arguments.into_iter().map(|value| Argument::Value(Some(value))).collect();
        let (steps, value) = self.gathered(|this| this.inline(function, arguments));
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
        // A formula has no steps of its own, and can then stand anywhere, as in a loop's condition.
        if any_step(&steps, |action| matches!(action, Action::Let(..))) {
            self.tree.body.extend(steps);
        }
        Ok(Some(value))
    }

    pub(super) fn is_in_const_fn(&self) -> bool {
        self.pure_calls.last().is_some_and(|&(_, is_const)| is_const)
    }

    fn returns_integer(&mut self, function: &Function) -> bool {
        let syn::ReturnType::Type(_, returned) = &function.signature.output else { return false };
        let name = self.builtin_type(&Written::of_type(returned, function.module));
        name.is_some_and(|name| name == "bool" || IntegerType::named(&name).is_some())
    }
}
