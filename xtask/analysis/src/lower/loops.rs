//! Lowers loops, and iterator calls such as `(0..n).map(..)` that act as loops.

use super::control::{Frame, FrameKind, IN_UNKNOWN_LOOP};
use super::{KnownValue, Lowered, Lowering, syntax};
use crate::declaration::WrittenType;
use gridwalk_format::*;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

const ITERATING_METHODS: [&str; 5] = ["map", "for_each", "try_for_each", "flat_map", "filter_map"];

fn label_of(label: &Option<syn::Label>) -> Option<String> {
    label.as_ref().map(|label| label.name.ident.to_string())
}

impl Lowering<'_> {
    /// Lowers a `for`, a `while` or a `loop`. Returns false if its range or its condition is
    /// unknown.
    pub(super) fn lower_loop(&mut self, expr: &E) -> Lowered<bool> {
        let (label, body) = match expr {
            E::ForLoop(syn::ExprForLoop { label, body, .. })
            | E::While(syn::ExprWhile { label, body, .. })
            | E::Loop(syn::ExprLoop { label, body, .. }) => (label, body),
            _ => return Ok(false),
        };
        let (span, kind) = (expr.span(), FrameKind::Loop(label_of(label)));
        match expr {
            E::ForLoop(each) => {
                self.for_each(span, kind, &each.expr, &each.pat, |this| this.block(body))
            }
            E::While(syn::ExprWhile { cond, .. }) if !self.is_has_more(cond) => {
                let head = |this: &mut Self| {
                    // A loop's head cannot hold steps. So a condition that has any, such as a read,
                    // counts as unknown.
                    let (steps, condition) = this.collect_steps(|this| this.value(cond));
                    let condition = condition?;
                    Ok(if steps.is_empty() { condition.map(Head::While) } else { None })
                };
                self.emit_loop(span, kind, head, |this| this.block(body))
            }
            E::While(_) => {
                self.emit_loop(span, kind, |_| Ok(Some(Head::MoreInput)), |this| this.block(body))
            }
            _ => {
                let (head, statements) = match &body.stmts[..] {
                    [first, rest @ ..] if self.is_exit_at_end_of_input(first) => {
                        (Head::MoreInput, rest)
                    }
                    all => (Head::While(Expr::bool(true)), all),
                };
                let body =
                    |this: &mut Self| this.statements(statements, &WrittenType::Untyped).map(drop);
                self.emit_loop(span, kind, |_| Ok(Some(head.clone())), body)
            }
        }
    }

    /// Whether `condition` is `io.has_more()?`, or a format file's `has_more()`.
    fn is_has_more(&self, condition: &E) -> bool {
        match condition {
            E::Try(syn::ExprTry { expr, .. }) | E::Paren(syn::ExprParen { expr, .. }) => {
                self.is_has_more(expr)
            }
            E::MethodCall(call) if call.method == "unwrap" => self.is_has_more(&call.receiver),
            E::MethodCall(call) => call.method == "has_more" && self.is_io(&call.receiver),
            E::Call(call) => {
                self.is_format_file
                    && syntax::called_path(call).is_some_and(|p| p.is_ident("has_more"))
            }
            _ => false,
        }
    }

    /// Whether `statement` is `if !io.has_more()? { break }`, or the same with `return`.
    fn is_exit_at_end_of_input(&self, statement: &syn::Stmt) -> bool {
        let syn::Stmt::Expr(E::If(branch), _) = statement else { return false };
        matches!(&*branch.cond, E::Unary(not) if self.is_has_more(&not.expr))
            && matches!(
                &branch.then_branch.stmts[..],
                [syn::Stmt::Expr(E::Break(_) | E::Return(_), _)]
            )
            && branch.else_branch.is_none()
    }

    /// Lowers a call such as `(0..n).map(|_| ..)` as a loop, if its closure reads input. Returns
    /// false for any other call.
    pub(super) fn lower_iterator_call(
        &mut self,
        call: &syn::ExprMethodCall,
        expected: &WrittenType,
    ) -> Lowered<bool> {
        let ends_early = ["take", "take_while", "map_while", "step_by", "zip", "nth"]
            .iter()
            .any(|n| call.method == n);
        if ends_early
            && matches!(&*call.receiver, E::MethodCall(inner) if self.effects_of(inner).reads.is_some())
        {
            return Err(
                self.syntax_error(call.method.span(), "this may end the reads before it early")
            );
        }
        let Some(whole @ E::Closure(closure)) = call.args.first() else { return Ok(false) };
        let (Some(pattern), span) = (closure.inputs.first(), call.method.span()) else {
            return Ok(false);
        };
        if !ITERATING_METHODS.iter().any(|name| call.method == name)
            || self.effects_of(whole).reads.is_none()
        {
            return Ok(false);
        }
        let body = |this: &mut Self| {
            this.lower_function_body(span, |this| this.expr(&closure.body, &expected.item()))
                .map(drop)
        };
        if !self.for_each(span, FrameKind::Loop(None), &call.receiver, pattern, body)? {
            self.leave_unanalysed(whole, IN_UNKNOWN_LOOP)?;
        }
        Ok(true)
    }

    fn for_each(
        &mut self,
        span: Span,
        kind: FrameKind,
        items: &E,
        pattern: &Pat,
        body: impl Fn(&mut Self) -> Lowered,
    ) -> Lowered<bool> {
        let name = if let Pat::Ident(name) = pattern { name.ident.to_string() } else { "i".into() };
        let counter = self.new_variable(if let Pat::Wild(_) = pattern { "_" } else { &name });
        let Some((range, item)) = self.iteration(items, Expr::Variable(counter))? else {
            return Ok(false);
        };
        self.emit_loop(
            span,
            kind,
            |_| Ok(Some(Head::For(counter, range.clone()))),
            |this| {
                match (pattern, &item) {
                    (Pat::Ident(name), Some(Expr::Variable(_))) if name.mutability.is_none() => {
                        this.bind_variable(name, counter)
                    }
                    _ => this.bind(pattern, item.clone()),
                }
                body(this)
            },
        )
    }

    /// Describes iterating over `items` as counting with `counter`. Returns the counter's range,
    /// and the current item as an expression of the counter.
    fn iteration(&mut self, items: &E, counter: Expr) -> Lowered<Option<(Bounds, KnownValue)>> {
        let up_to = |len| Bounds {
            low: Some(Expr::int(0)),
            high: Some(len),
            is_exclusive: true,
            is_unchecked: false,
        };
        Ok(match items {
            E::Paren(inner) => self.iteration(&inner.expr, counter)?,
            E::Range(range) => match self.range(range)? {
                range if range.ends().count() == 2 => Some((range, Some(counter))),
                _ => {
                    self.unknown(items, "a loop's range needs both ends")?;
                    None
                }
            },
            E::Repeat(array) => self.value(&array.len)?.map(|len| (up_to(len), None)),
            E::MethodCall(call)
                if ["iter", "into_iter", "copied", "cloned", "rev", "enumerate"]
                    .iter()
                    .any(|n| call.method == n) =>
            {
                let Some((range, item)) = self.iteration(&call.receiver, counter.clone())? else {
                    return Ok(None);
                };
                let index = range.low.clone().map(|low| counter.binary(Binary::Subtract, low));
                let item = match call.method.to_string().as_str() {
                    "rev" => self.unknown(&call.method, "a format's loops count upward")?,
                    "enumerate" => {
                        index.zip(item).map(|(index, item)| Expr::Tuple(vec![index, item]))
                    }
                    _ => item,
                };
                Some((range, item))
            }
            _ => self.value(items)?.map(|list| {
                (up_to(list.clone().unary(Unary::Len)), Some(list.binary(Binary::Index, counter)))
            }),
        })
    }

    pub(super) fn new_repeat(&mut self, span: Span) -> RepeatId {
        self.tree.add_repeat(Repeat {
            place: self.place(span),
            opening: Gap::Newline,
            between: Gap::Newline,
        })
    }

    /// Emits a loop. Returns false if its head is unknown.
    pub(super) fn emit_loop(
        &mut self,
        span: Span,
        mut kind: FrameKind,
        head: impl Fn(&mut Self) -> Lowered<Option<Head>>,
        body: impl Fn(&mut Self) -> Lowered,
    ) -> Lowered<bool> {
        let id = self.new_repeat(span);
        let (before, first_inner_variable) =
            (self.tree.clone(), VariableId(self.tree.variables.len()));
        // If unanalysed code in the body may change a variable, that variable is also unknown at
        // the top of the body, from the second iteration on. So lower the body again until no more
        // variables become unknown.
        loop {
            let unknown_variables = self.unknown_variables.len();
            let Some(head) = head(self)? else { return Ok(false) };
            self.frames.push(Frame::new(id, kind));
            let (steps, lowered) = self.collect_steps(&body);
            kind = self.frames.pop().map_or(FrameKind::Function, |frame| frame.kind);
            self.unknown_variables.split_off(&first_inner_variable);
            if lowered.is_err() || self.unknown_variables.len() == unknown_variables {
                self.last_read = None;
                self.emit(span, Action::Loop { id, head, body: steps });
                lowered?;
                return Ok(true);
            }
            self.tree = before.clone();
            self.mutable.split_off(&first_inner_variable);
            self.unnamed.retain(|&variable, _| variable < first_inner_variable);
        }
    }
}
