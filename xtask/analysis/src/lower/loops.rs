//! Loops, and the calls that stand for one.

use super::control::{Frame, FrameKind, UNKNOWN_LOOP};
use super::{Known, Lowered, Lowering, passing};
use crate::declaration::Written;
use gridwalk_format::*;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

const OVER_EACH_ITEM: [&str; 5] = ["map", "for_each", "try_for_each", "flat_map", "filter_map"];

fn label_of(label: &Option<syn::Label>) -> Option<String> {
    label.as_ref().map(|label| label.name.ident.to_string())
}

impl Lowering<'_> {
    /// Returns false if how often it goes round cannot be followed.
    pub(super) fn any_loop(&mut self, expr: &E) -> Lowered<bool> {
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
            E::While(syn::ExprWhile { cond, .. }) if !self.asks_for_more(cond) => {
                let head = |this: &mut Self| {
                    // A condition that reads would have to be read again before each round.
                    let (steps, condition) = this.gathered(|this| this.value(cond));
                    Ok(condition?.filter(|_| steps.is_empty()).map(Head::While))
                };
                self.repeat(span, kind, head, |this| this.block(body))
            }
            E::While(_) => {
                self.repeat(span, kind, |_| Ok(Some(Head::MoreInput)), |this| this.block(body))
            }
            _ => {
                let (head, statements) = match &body.stmts[..] {
                    [first, rest @ ..] if self.ends_without_more(first) => (Head::MoreInput, rest),
                    all => (Head::While(Expr::bool(true)), all),
                };
                let body =
                    |this: &mut Self| this.statements(statements, &Written::Untyped).map(drop);
                self.repeat(span, kind, |_| Ok(Some(head.clone())), body)
            }
        }
    }

    /// Whether it is `io.has_more()?`, or a format file's `has_more()`.
    fn asks_for_more(&self, condition: &E) -> bool {
        match condition {
            E::Try(syn::ExprTry { expr, .. }) | E::Paren(syn::ExprParen { expr, .. }) => {
                self.asks_for_more(expr)
            }
            E::MethodCall(call) if call.method == "unwrap" => self.asks_for_more(&call.receiver),
            E::MethodCall(call) => call.method == "has_more" && self.is_io(&call.receiver),
            E::Call(call) => {
                self.is_format_file
                    && passing::called_path(call).is_some_and(|p| p.is_ident("has_more"))
            }
            _ => false,
        }
    }

    /// Whether it is `if !io.has_more()? { break }`, or the same with `return`.
    fn ends_without_more(&self, statement: &syn::Stmt) -> bool {
        let syn::Stmt::Expr(E::If(branch), _) = statement else { return false };
        matches!(&*branch.cond, E::Unary(not) if self.asks_for_more(&not.expr))
            && matches!(
                &branch.then_branch.stmts[..],
                [syn::Stmt::Expr(E::Break(_) | E::Return(_), _)]
            )
            && branch.else_branch.is_none()
    }

    /// Follows `(0..n).map(|_| ..)` and its like, if the closure reads. Then there is a value.
    pub(super) fn repeating_call(
        &mut self,
        call: &syn::ExprMethodCall,
        wanted: &Written,
    ) -> Lowered<Option<Known>> {
        let ends_early = ["take", "take_while", "map_while", "step_by", "zip", "nth"]
            .iter()
            .any(|n| call.method == n);
        if ends_early
            && matches!(&*call.receiver, E::MethodCall(inner) if self.uses(inner).reads.is_some())
        {
            return Err(
                self.syntax_error(call.method.span(), "this may end the reads before it early")
            );
        }
        let Some(whole @ E::Closure(closure)) = call.args.first() else { return Ok(None) };
        let (Some(pattern), span) = (closure.inputs.first(), call.method.span()) else {
            return Ok(None);
        };
        if !OVER_EACH_ITEM.iter().any(|name| call.method == name)
            || self.uses(whole).reads.is_none()
        {
            return Ok(None);
        }
        let body = |this: &mut Self| {
            this.body(span, |this| this.expr(&closure.body, &wanted.item())).map(drop)
        };
        match self.for_each(span, FrameKind::Loop(None), &call.receiver, pattern, body)? {
            true => Ok(Some(None)),
            false => self.pass_over(whole, UNKNOWN_LOOP).map(|()| Some(None)),
        }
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
        self.repeat(
            span,
            kind,
            |_| Ok(Some(Head::For(counter, range.clone()))),
            |this| {
                match (pattern, &item) {
                    (Pat::Ident(name), Some(Expr::Variable(_))) if name.mutability.is_none() => {
                        this.introduce(name, counter)
                    }
                    _ => this.bind(pattern, item.clone()),
                }
                body(this)
            },
        )
    }

    /// What a counter runs over, and the item for each of its values.
    fn iteration(&mut self, items: &E, counter: Expr) -> Lowered<Option<(Bounds, Known)>> {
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
                _ => self.unknown(items, "a loop's range needs both ends")?.and(None),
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
    pub(super) fn repeat(
        &mut self,
        span: Span,
        mut kind: FrameKind,
        head: impl Fn(&mut Self) -> Lowered<Option<Head>>,
        body: impl Fn(&mut Self) -> Lowered,
    ) -> Lowered<bool> {
        let id = self.new_repeat(span);
        let (before, own) = (self.tree.clone(), VariableId(self.tree.variables.len()));
        // A variable that the body forgets is unknown at its top too, from the second round on. So the
        // body is lowered again, until it forgets nothing more.
        loop {
            let forgotten = self.forgotten.len();
            let Some(head) = head(self)? else { return Ok(false) };
            self.frames.push(Frame::new(id, kind));
            let (steps, lowered) = self.gathered(&body);
            kind = self.frames.pop().map_or(FrameKind::Function, |frame| frame.kind);
            self.forgotten.split_off(&own);
            if lowered.is_err() || self.forgotten.len() == forgotten {
                self.last_read = None;
                self.emit(span, Action::Loop { id, head, body: steps });
                return lowered.map(|()| true);
            }
            self.tree = before.clone();
            self.mutable.split_off(&own);
            self.unnamed.retain(|&variable, _| variable < own);
        }
    }
}
