//! Lowers blocks, `if`, `match`, and the exits `break`, `continue` and `return`.

use super::{KnownValue, Lowered, Lowering, syntax};
use crate::declaration::WrittenType;
use crate::exits;
use crate::items::Definition;
use gridwalk_format::*;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

/// A function, a loop or a labelled block that is being lowered, and that an exit may target.
pub(super) struct Frame {
    id: RepeatId,
    pub kind: FrameKind,
    pub is_left_early: bool,
    /// Whether unanalysed code may already have left this frame, so that the current step may not
    /// be reached.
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

/// A `break`, `continue` or `return` in the source, with its label.
#[derive(Clone, PartialEq)]
pub(super) enum SourceExit {
    Break(Option<String>),
    Continue(Option<String>),
    Return,
}

const IN_UNKNOWN_BRANCH: &str = "it depends on a condition that cannot be followed";
pub(super) const IN_UNKNOWN_LOOP: &str = "it is in a loop whose length cannot be followed";

impl Lowering<'_> {
    pub(super) fn lower_control_flow(
        &mut self,
        expr: &E,
        expected: &WrittenType,
    ) -> Lowered<KnownValue> {
        let span = expr.span();
        match expr {
            E::If(branch) => return self.lower_if(branch, expected),
            E::Match(choice) => return self.lower_match(choice, expected),
            E::Block(syn::ExprBlock { label: None, block, .. }) => {
                return self.statements(&block.stmts, expected);
            }
            E::Block(syn::ExprBlock { label: Some(label), block, .. }) => {
                let kind = FrameKind::Block(label.name.ident.to_string());
                self.emit_loop(span, kind, |_| Ok(Some(Head::Once)), |this| this.block(block))?;
            }
            E::ForLoop(_) | E::While(_) | E::Loop(_) => {
                let is_relevant = self.is_format_file
                    || self.is_in_const_fn()
                    || self.effects_of(expr).concerns_input();
                let is_lowered = is_relevant && self.lower_loop(expr)?;
                if !is_lowered {
                    self.leave_unanalysed(expr, IN_UNKNOWN_LOOP)?;
                }
            }
            E::Break(syn::ExprBreak { expr: value, .. })
            | E::Return(syn::ExprReturn { expr: value, .. }) => {
                self.values(value.as_deref())?;
                if let Some(exit) = syntax::as_exit(expr) {
                    self.emit_exit(span, &exit, true)?;
                }
            }
            E::Continue(_) => {
                if let Some(exit) = syntax::as_exit(expr) {
                    self.emit_exit(span, &exit, true)?;
                }
            }
            E::Closure(_) => self.leave_unanalysed(
                expr,
                "it is in a closure that is not given to `map` on a range",
            )?,
            _ => self.leave_unanalysed(expr, "it is in an expression that cannot be followed")?,
        }
        Ok(None)
    }

    pub(super) fn block(&mut self, block: &syn::Block) -> Lowered {
        self.statements(&block.stmts, &WrittenType::Untyped).map(drop)
    }

    fn lower_if(&mut self, branch: &syn::ExprIf, expected: &WrittenType) -> Lowered<KnownValue> {
        let otherwise = branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise);
        let Some(condition) = self.value(&branch.cond)? else {
            self.leave_unanalysed(&branch.then_branch, IN_UNKNOWN_BRANCH)?;
            if let Some(otherwise) = otherwise {
                self.leave_unanalysed(otherwise, IN_UNKNOWN_BRANCH)?;
            }
            return Ok(None);
        };
        self.emit_if(
            branch.if_token.span,
            condition,
            |this| this.statements(&branch.then_branch.stmts, expected),
            |this| otherwise.map_or(Ok(None), |rest| this.expr(rest, expected)),
        )
    }

    /// Emits an `if` whose branches are lowered by `first` and `second`. If both branches have a
    /// known value, each assigns it to a new variable, which is the value of the whole `if`.
    fn emit_if(
        &mut self,
        span: Span,
        condition: Expr,
        first: impl FnOnce(&mut Self) -> Lowered<KnownValue>,
        second: impl FnOnce(&mut Self) -> Lowered<KnownValue>,
    ) -> Lowered<KnownValue> {
        let (mut then, if_true) = self.collect_steps(first);
        let (mut otherwise, if_false) =
            if if_true.is_ok() { self.collect_steps(second) } else { (Vec::new(), Ok(None)) };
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
        if_true?;
        if_false?;
        Ok(result)
    }

    fn lower_match(
        &mut self,
        choice: &syn::ExprMatch,
        expected: &WrittenType,
    ) -> Lowered<KnownValue> {
        match self.value(&choice.expr)? {
            Some(value) => self.lower_arms(&choice.arms, &value, expected),
            None => self.leave_arms_unanalysed(&choice.arms),
        }
    }

    fn leave_arms_unanalysed(&mut self, arms: &[syn::Arm]) -> Lowered<KnownValue> {
        for arm in arms {
            self.leave_unanalysed(arm, IN_UNKNOWN_BRANCH)?;
        }
        Ok(None)
    }

    fn lower_arms(
        &mut self,
        arms: &[syn::Arm],
        value: &Expr,
        expected: &WrittenType,
    ) -> Lowered<KnownValue> {
        let [arm, rest @ ..] = arms else { return Ok(None) };
        let outer = self.scope.names.len();
        self.scoped(|this| match this.pattern_condition(&arm.pat, value)? {
            None => this.leave_arms_unanalysed(arms),
            Some(test) if test == Expr::bool(true) => this.expr(&arm.body, expected),
            Some(test) => {
                let others = |this: &mut Self| {
                    this.scope.names.truncate(outer);
                    this.nested_within_limits(arm, |this| this.lower_arms(rest, value, expected))
                };
                this.emit_if(
                    arm.fat_arrow_token.span(),
                    test,
                    |this| this.expr(&arm.body, expected),
                    others,
                )
            }
        })
    }

    /// The condition under which `pattern` matches `value`. The pattern's names are also bound in
    /// the current scope.
    fn pattern_condition(&mut self, pattern: &Pat, value: &Expr) -> Lowered<KnownValue> {
        let equals =
            |other: KnownValue| other.map(|other| value.clone().binary(Binary::Equal, other));
        let join = |tests: Vec<KnownValue>, operator| {
            let tests = tests.into_iter().collect::<Option<Vec<_>>>()?.into_iter();
            let needed = tests.filter(|test| operator == Binary::Or || *test != Expr::bool(true));
            Some(needed.reduce(|all, next| all.binary(operator, next)).unwrap_or(Expr::bool(true)))
        };
        Ok(match pattern {
            Pat::Wild(_) => Some(Expr::bool(true)),
            Pat::Lit(literal) => equals(self.literal(&literal.lit)?),
            Pat::Path(path) => equals(self.named_value(&path.path)?),
            Pat::Paren(syn::PatParen { pat, .. })
            | Pat::Reference(syn::PatReference { pat, .. }) => {
                self.pattern_condition(pat, value)?
            }
            Pat::Range(range) => self.range(range)?.test(value),
            Pat::Ident(name) if name.subpat.is_none() => match self
                .resolve(&name.ident.clone().into())
            {
                Definition::Constant(..) => equals(self.named_value(&name.ident.clone().into())?),
                _ if name.ident.to_string().starts_with(char::is_uppercase) => None,
                _ => {
                    self.bind(pattern, Some(value.clone()));
                    Some(Expr::bool(true))
                }
            },
            Pat::Guard(guarded) => join(
                vec![self.pattern_condition(&guarded.pat, value)?, self.value(&guarded.guard)?],
                Binary::And,
            ),
            Pat::Or(cases) => join(
                cases
                    .cases
                    .iter()
                    .map(|case| self.pattern_condition(case, value))
                    .collect::<Lowered<_>>()?,
                Binary::Or,
            ),
            Pat::Tuple(tuple) => {
                let test = |(index, part)| {
                    self.pattern_condition(part, &value.clone().unary(Unary::Field(index)))
                };
                join(tuple.elems.iter().enumerate().map(test).collect::<Lowered<_>>()?, Binary::And)
            }
            _ => self.unknown(pattern, "expected a number, a word, a range or `_`")?,
        })
    }

    /// Emits an exit. `is_certain` is false for an exit in unanalysed code, which gets an unknown
    /// condition.
    pub(super) fn emit_exit(
        &mut self,
        span: Span,
        exit_kind: &SourceExit,
        is_certain: bool,
    ) -> Lowered {
        let is_target = |frame: &Frame| match (exit_kind, &frame.kind) {
            (SourceExit::Return, kind) => *kind == FrameKind::Function,
            (SourceExit::Break(label) | SourceExit::Continue(label), FrameKind::Loop(own)) => {
                label.is_none() || label == own
            }
            (SourceExit::Break(Some(label)), FrameKind::Block(own)) => label == own,
            _ => false,
        };
        let jump = match (self.frames.iter().rposition(is_target), exit_kind) {
            (None, SourceExit::Return) => Jump::End,
            (Some(0), SourceExit::Return) => Jump::End,
            (None, _) => return Err(self.syntax_error(span, "there is no such loop around this")),
            (Some(target), _) => {
                let frame = &mut self.frames[target];
                frame.is_left_early = true;
                frame.may_be_left |= !is_certain;
                if let SourceExit::Continue(_) = exit_kind {
                    Jump::Continue(frame.id)
                } else {
                    Jump::Break(frame.id)
                }
            }
        };
        let exit = Action::Exit(Exit { jump, doubt: None });
        let then = vec![Step { place: self.place(span), action: exit.clone() }];
        let if_unknown =
            Action::If { condition: exits::UNKNOWN_CONDITION, then, otherwise: Vec::new() };
        self.emit(span, if is_certain { exit } else { if_unknown });
        Ok(())
    }

    /// Emits the end of the whole program, for `io.exit()` or `process::exit`.
    pub(super) fn emit_end(&mut self, span: Span) {
        self.emit(span, Action::Exit(Exit { jump: Jump::End, doubt: None }));
    }

    /// Whether unanalysed code may have jumped past the current step.
    pub(super) fn may_be_unreached(&self) -> bool {
        self.frames.iter().any(|frame| frame.may_be_left)
    }
}
