//! Blocks, branches and exits.

use super::{Known, Lowered, Lowering, passing};
use crate::declaration::Written;
use crate::exits;
use crate::items::Definition;
use gridwalk_format::*;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

/// Something that an exit can leave.
pub(super) struct Frame {
    id: RepeatId,
    pub kind: FrameKind,
    pub is_left_early: bool,
    /// Whether passed-over code may have left it already, so that the present step may not be reached.
    may_be_left: bool,
}

#[derive(PartialEq)]
pub(super) enum FrameKind {
    Function,
    Loop(Option<String>),
    Block(String),
}

impl Frame {
    pub fn new(id: RepeatId, kind: FrameKind) -> Self {
        Self { id, kind, is_left_early: false, may_be_left: false }
    }
}

/// An exit as it is written, with its label.
#[derive(Clone, PartialEq)]
pub(super) enum Leaving {
    Break(Option<String>),
    Continue(Option<String>),
    Return,
}

const UNKNOWN_CONDITION: &str = "it depends on a condition that cannot be followed";
pub(super) const UNKNOWN_LOOP: &str = "it is in a loop whose length cannot be followed";

impl Lowering<'_> {
    pub(super) fn control(&mut self, expr: &E, wanted: &Written) -> Lowered<Known> {
        let span = expr.span();
        match expr {
            E::If(branch) => return self.branch(branch, wanted),
            E::Match(choice) => return self.choice(choice, wanted),
            E::Block(syn::ExprBlock { label: None, block, .. }) => {
                return self.statements(&block.stmts, wanted);
            }
            E::Block(syn::ExprBlock { label: Some(label), block, .. }) => {
                let kind = FrameKind::Block(label.name.ident.to_string());
                self.repeat(span, kind, |_| Ok(Some(Head::Once)), |this| this.block(block))?;
            }
            E::ForLoop(_) | E::While(_) | E::Loop(_) => {
                if !(self.is_format_file
                    || self.is_in_const_fn()
                    || self.uses(expr).concerns_input())
                    || !self.any_loop(expr)?
                {
                    self.pass_over(expr, UNKNOWN_LOOP)?;
                }
            }
            E::Break(syn::ExprBreak { expr: value, .. })
            | E::Return(syn::ExprReturn { expr: value, .. }) => {
                self.values(value.as_deref())?;
                passing::leaving(expr)
                    .into_iter()
                    .try_for_each(|leaving| self.leave(span, &leaving, true))?;
            }
            E::Continue(_) => {
                passing::leaving(expr).into_iter().try_for_each(|l| self.leave(span, &l, true))?
            }
            E::Closure(_) => {
                self.pass_over(expr, "it is in a closure that is not given to `map` on a range")?
            }
            _ => self.pass_over(expr, "it is in an expression that cannot be followed")?,
        }
        Ok(None)
    }

    pub(super) fn block(&mut self, block: &syn::Block) -> Lowered {
        self.statements(&block.stmts, &Written::Untyped).map(drop)
    }

    fn branch(&mut self, branch: &syn::ExprIf, wanted: &Written) -> Lowered<Known> {
        let otherwise = branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise);
        let Some(condition) = self.value(&branch.cond)? else {
            self.pass_over(&branch.then_branch, UNKNOWN_CONDITION)?;
            return otherwise
                .map_or(Ok(()), |rest| self.pass_over(rest, UNKNOWN_CONDITION))
                .map(|()| None);
        };
        self.either(
            branch.if_token.span,
            condition,
            |this| this.statements(&branch.then_branch.stmts, wanted),
            |this| otherwise.map_or(Ok(None), |rest| this.expr(rest, wanted)),
        )
    }

    fn either(
        &mut self,
        span: Span,
        condition: Expr,
        first: impl FnOnce(&mut Self) -> Lowered<Known>,
        second: impl FnOnce(&mut Self) -> Lowered<Known>,
    ) -> Lowered<Known> {
        let (mut then, if_true) = self.gathered(first);
        let (mut otherwise, if_false) =
            if if_true.is_ok() { self.gathered(second) } else { (Vec::new(), Ok(None)) };
        let mut result = None;
        if let (Ok(Some(if_true)), Ok(Some(if_false))) = (&if_true, &if_false) {
            let variable = self.new_variable("choice");
            let assign = |value: &Expr| Action::Let(Pattern::Variable(variable), value.clone());
            self.emit(span, assign(&Expr::int(0)));
            then.push(Step { place: self.place(span), action: assign(if_true) });
            otherwise.push(Step { place: self.place(span), action: assign(if_false) });
            result = Some(Expr::Variable(variable));
        }
        self.emit(span, Action::If { condition, then, otherwise });
        if_true.and(if_false).map(|_| result)
    }

    fn choice(&mut self, choice: &syn::ExprMatch, wanted: &Written) -> Lowered<Known> {
        match self.value(&choice.expr)? {
            Some(value) => self.arms(&choice.arms, &value, wanted),
            None => self.pass_over_arms(&choice.arms),
        }
    }

    fn pass_over_arms(&mut self, arms: &[syn::Arm]) -> Lowered<Known> {
        arms.iter().try_for_each(|arm| self.pass_over(arm, UNKNOWN_CONDITION)).map(|()| None)
    }

    fn arms(&mut self, arms: &[syn::Arm], value: &Expr, wanted: &Written) -> Lowered<Known> {
        let [arm, rest @ ..] = arms else { return Ok(None) };
        let outer = self.scope.names.len();
        self.scoped(|this| match this.test(&arm.pat, value)? {
            None => this.pass_over_arms(arms),
            Some(test) if test == Expr::bool(true) => this.expr(&arm.body, wanted),
            Some(test) => {
                let others = |this: &mut Self| {
                    this.scope.names.truncate(outer);
                    this.deeper(arm, |this| this.arms(rest, value, wanted))
                };
                this.either(
                    arm.fat_arrow_token.span(),
                    test,
                    |this| this.expr(&arm.body, wanted),
                    others,
                )
            }
        })
    }

    /// The condition under which a pattern matches a value. Its names are bound on the way.
    fn test(&mut self, pattern: &Pat, value: &Expr) -> Lowered<Known> {
        let equals = |other: Known| other.map(|other| value.clone().binary(Binary::Equal, other));
        let join = |tests: Vec<Known>, operator| {
            let tests = tests.into_iter().collect::<Option<Vec<_>>>()?.into_iter();
            let needed = tests.filter(|test| operator == Binary::Or || *test != Expr::bool(true));
            Some(needed.reduce(|all, next| all.binary(operator, next)).unwrap_or(Expr::bool(true)))
        };
        Ok(match pattern {
            Pat::Wild(_) => Some(Expr::bool(true)),
            Pat::Lit(literal) => equals(self.literal(&literal.lit)?),
            Pat::Path(path) => equals(self.named_value(&path.path)?),
            Pat::Paren(syn::PatParen { pat, .. })
            | Pat::Reference(syn::PatReference { pat, .. }) => self.test(pat, value)?,
            Pat::Range(range) => self.range(range)?.test(value),
            Pat::Ident(name) if name.subpat.is_none() => match self
                .resolve(&name.ident.clone().into())
            {
                Definition::Constant(..) => equals(self.named_value(&name.ident.clone().into())?),
                _ if name.ident.to_string().starts_with(char::is_uppercase) => None,
                _ => (self.bind(pattern, Some(value.clone())), Some(Expr::bool(true))).1,
            },
            Pat::Guard(guarded) => join(
                vec![self.test(&guarded.pat, value)?, self.value(&guarded.guard)?],
                Binary::And,
            ),
            Pat::Or(cases) => join(
                cases.cases.iter().map(|case| self.test(case, value)).collect::<Lowered<_>>()?,
                Binary::Or,
            ),
            Pat::Tuple(tuple) => {
                let test =
                    |(index, part)| self.test(part, &value.clone().unary(Unary::Field(index)));
                join(tuple.elems.iter().enumerate().map(test).collect::<Lowered<_>>()?, Binary::And)
            }
            _ => self.unknown(pattern, "expected a number, a word, a range or `_`")?,
        })
    }

    /// Emits an exit. One in passed-over code is not `certain` to be taken.
    pub(super) fn leave(&mut self, span: Span, leaving: &Leaving, is_certain: bool) -> Lowered {
        let is_target = |frame: &Frame| match (leaving, &frame.kind) {
            (Leaving::Return, kind) => *kind == FrameKind::Function,
            (Leaving::Break(label) | Leaving::Continue(label), FrameKind::Loop(own)) => {
                label.is_none() || label == own
            }
            (Leaving::Break(Some(label)), FrameKind::Block(own)) => label == own,
            _ => false,
        };
        let jump = match (self.frames.iter().rposition(is_target), leaving) {
            (None, Leaving::Return) => Jump::End,
            (Some(0), Leaving::Return) => Jump::End,
            (None, _) => return Err(self.syntax_error(span, "there is no such loop around this")),
            (Some(target), _) => {
                let frame = &mut self.frames[target];
                (frame.is_left_early, frame.may_be_left) = (true, frame.may_be_left || !is_certain);
                if let Leaving::Continue(_) = leaving {
                    Jump::Continue(frame.id)
                } else {
                    Jump::Break(frame.id)
                }
            }
        };
        let exit = Action::Exit(Exit { jump, doubt: None });
        let then = vec![Step { place: self.place(span), action: exit.clone() }];
        let if_unknown = Action::If { condition: exits::UNKNOWN, then, otherwise: Vec::new() };
        self.emit(span, if is_certain { exit } else { if_unknown });
        Ok(())
    }

    /// For `io.exit()`, which ends the solution from however deep a call.
    pub(super) fn end(&mut self, span: Span) {
        self.emit(span, Action::Exit(Exit { jump: Jump::End, doubt: None }));
    }

    /// Whether passed-over code may have jumped past the present step.
    pub(super) fn may_be_skipped(&self) -> bool {
        self.frames.iter().any(|frame| frame.may_be_left)
    }
}
