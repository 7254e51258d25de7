//! Copying attributes. A `cfg` or `cfg_attr` whose condition is already known is evaluated.

use super::cfg::arguments_of;
use super::{Context, Folders, Loader};
use crate::error::Result;
use crate::syntax::{Token, TokenCursor};

impl Loader<'_> {
    /// `opening` is the `#` or `#!` before the brackets, and `attribute` is what is inside them.
    pub(super) fn copy_attribute(
        &mut self,
        opening: &[Token],
        attribute: TokenCursor,
        folders: &Folders,
        context: Context,
    ) -> Result<()> {
        if self.is_library && context != Context::Arguments && is_needless(attribute) {
            self.skip(&opening[0]);
            return Ok(());
        }
        // Inside a macro, the attribute is always kept, since a macro's pattern may require it.
        if !context.is_in_macro()
            && let Some(replacements) = self.evaluate_attribute(attribute)
        {
            if replacements.is_empty() {
                self.skip(&opening[0]);
            }
            for replacement in replacements {
                self.copy_attribute(opening, replacement, folders, context)?;
            }
            return Ok(());
        }
        for token in opening {
            self.push(*token);
        }
        let bracket = Token { gap: "", ..opening[0] };
        self.push_text(&bracket, "[");
        let first = self.tokens.len();
        self.copy(attribute, folders, Context::Macro)?;
        if let Some(first) = self.tokens.get_mut(first) {
            first.gap = "";
        }
        self.push_text(&bracket, "]");
        Ok(())
    }

    /// If the attribute is a `cfg` that is known to hold, or a `cfg_attr` whose condition is known,
    /// returns the attributes that take its place. There may be none.
    fn evaluate_attribute<'t>(&self, attribute: TokenCursor<'t>) -> Option<Vec<TokenCursor<'t>>> {
        if let [predicate, conditional @ ..] = &arguments_of(attribute, "cfg_attr")[..] {
            let holds = self.conditions.evaluate(*predicate)?;
            return Some(if holds { conditional.to_vec() } else { Vec::new() });
        }
        let predicate = *arguments_of(attribute, "cfg").first()?;
        let holds = self.conditions.evaluate(predicate)?;
        if holds { Some(Vec::new()) } else { None }
    }

    /// Writes an empty `#[doc]` for each doc comment before `token`, in a macro's arguments in a
    /// library. The library's comments are not printed, but the macro's pattern may require one.
    pub(super) fn write_docs_as_attributes(&mut self, token: &Token, context: Context) {
        if token.gap.len() <= 1 || context != Context::Arguments || !self.is_library {
            return;
        }
        for line in token.gap.lines().map(str::trim_start) {
            if line.starts_with("///") && !line.starts_with("////") || line.starts_with("/** ") {
                self.push_text(token, " #[doc = \"\"]");
            }
        }
    }

    /// Copies a `cfg` predicate. Each `feature = ".."` becomes `all()`, which is true, or `any()`,
    /// which is false.
    pub(super) fn copy_predicate(&mut self, mut predicate: TokenCursor) {
        while let Some(token) = predicate.first() {
            if let Some(is_on) = self.conditions.feature_at(predicate) {
                self.push_text(token, if is_on { "all()" } else { "any()" });
                predicate.advance(3); // `feature`, `=` and the name.
            } else {
                self.push(*token);
                predicate.next_token();
            }
        }
    }
}

/// Whether the attribute can be dropped from a library, since it affects only documentation, lints
/// or tools other than rustc.
fn is_needless(mut attribute: TokenCursor) -> bool {
    // An attribute with a `$` in it is part of a macro's pattern or repetition, and must be kept.
    let has_variable = attribute.tokens().iter().any(|token| token.text == "$");
    match attribute.peek() {
        "doc" => {
            attribute.take_until(&["$"]);
            attribute.is_empty()
        }
        "warn" | "deny" | "forbid" | "must_use" | "rustfmt" | "clippy" => !has_variable,
        "allow" | "expect" => {
            let lints = arguments_of(attribute, attribute.peek());
            !has_variable
                && lints
                    .iter()
                    .all(|lint| matches!(lint.peek(), "clippy" | "missing_docs" | "reason"))
        }
        _ => false,
    }
}
