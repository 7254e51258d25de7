//! Decides which of a solution's `break`s and `return`s belong to the input format.
//!
//! `if n == 0 { break }` may test for a terminator, a value that marks the end of the input. But
//! `if found { return io.writeln("Yes") }` only answers early: the input goes on, though this
//! solution does not read the rest. The code alone cannot tell the two apart if nothing is read
//! after the exit, or if the exit leaves a counted loop. Such an exit is marked as doubtful, and
//! the samples later decide whether it stays.

use crate::SyntaxError;
use gridwalk_format::*;

/// A placeholder for the condition of an exit in unanalysed code, where it is not known when the
/// exit is taken.
pub const UNKNOWN_CONDITION: Expr = Expr::Constant(Value::Unset);

/// A loop or a block that encloses the step being examined.
#[derive(Clone, Copy)]
struct Enclosing {
    id: RepeatId,
    kind: LoopKind,
    /// Whether anything is read after this loop or block has ended.
    has_reads_after: bool,
    /// Whether anything is read between the step being examined and the end of this iteration.
    has_reads_left: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum LoopKind {
    Block,
    Counted,
    Unbounded,
    /// A `loop`, which only an exit ends.
    Endless,
}

/// Marks each exit that may be an early answer with the evidence that the samples must give for it.
/// An exit with an unknown condition is removed, or is an error if later reads depend on it.
pub fn classify(tree: &mut SyntaxTree) -> Result<(), SyntaxError> {
    let whole = Enclosing {
        id: RepeatId(usize::MAX),
        kind: LoopKind::Block,
        has_reads_after: false,
        has_reads_left: false,
    };
    classify_in(&mut tree.body, &[whole], None)
}

/// Classifies the exits in `steps`, from the last step to the first. `guard` is the condition of
/// the innermost `if` around the steps.
fn classify_in(
    steps: &mut Vec<Step>,
    enclosing: &[Enclosing],
    guard: Option<&Expr>,
) -> Result<(), SyntaxError> {
    let mut enclosing = enclosing.to_vec();
    for index in (0..steps.len()).rev() {
        let Step { place, action } = &mut steps[index];
        match action {
            Action::Exit(exit) if guard == Some(&UNKNOWN_CONDITION) => {
                if affects_reads(exit.jump, &enclosing) {
                    let message = "what is read next depends on this exit, whose condition cannot be followed";
                    return Err(SyntaxError {
                        place: place.clone(),
                        column: 1,
                        message: message.into(),
                    });
                }
                steps.remove(index);
                continue;
            }
            Action::Exit(exit) => exit.doubt = evidence_required(exit.jump, &enclosing, guard),
            Action::If { condition, then, otherwise } => {
                classify_in(then, &enclosing, Some(condition))?;
                classify_in(otherwise, &enclosing, Some(condition))?;
            }
            Action::Loop { id, head, body } => {
                split_counting_condition(*id, head, body, place);
                let kind = match head {
                    _ if !has_reads(body) => LoopKind::Block,
                    Head::Once => LoopKind::Block,
                    Head::For(..) => LoopKind::Counted,
                    Head::While(condition) if *condition == Expr::bool(true) => LoopKind::Endless,
                    Head::While(condition) if is_counting(condition, body) => LoopKind::Counted,
                    Head::While(_) | Head::MoreInput => LoopKind::Unbounded,
                };
                let has_reads_after = enclosing
                    .iter()
                    .any(|outer| outer.has_reads_left || outer.kind != LoopKind::Block);
                let inner = Enclosing { id: *id, kind, has_reads_after, has_reads_left: false };
                classify_in(body, &[&enclosing[..], &[inner]].concat(), guard)?;
            }
            _ => {}
        }
        if has_reads(&steps[index..=index])
            && let Some(innermost) = enclosing.last_mut()
        {
            innermost.has_reads_left = true;
        }
    }
    Ok(())
}

/// Whether the condition compares a variable that goes up or down by a constant in each round.
fn is_counting(condition: &Expr, body: &[Step]) -> bool {
    let Expr::Binary(comparison, sides) = condition else { return false };
    let is_stepped = |step: &Step| match &step.action {
        Action::Let(
            Pattern::Variable(counter),
            Expr::Binary(Binary::Add | Binary::Subtract, parts),
        ) => {
            parts[0] == Expr::Variable(*counter)
                && parts[1].constant().is_some()
                && sides.contains(&parts[0])
        }
        _ => false,
    };
    comparison.opposite().is_some() && body.iter().any(is_stepped)
}

/// Rewrites `while i < n && s < k` as the counted loop `while i < n`, whose body starts with `if s
/// >= k { break }`. That exit is then classified like any other.
fn split_counting_condition(id: RepeatId, head: &mut Head, body: &mut Vec<Step>, place: &Place) {
    let Head::While(condition) = head else { return };
    let mut others = Vec::from_iter(condition.conjuncts().into_iter().cloned());
    let Some(counting) = others.iter().position(|part| is_counting(part, body)) else { return };
    *condition = others.remove(counting);
    if let Some(goes_on) = others.into_iter().reduce(|all, next| all.binary(Binary::And, next)) {
        let step = |action| Step { place: place.clone(), action };
        let then = vec![step(Action::Exit(Exit { jump: Jump::Break(id), doubt: None }))];
        body.insert(
            0,
            step(Action::If { condition: goes_on.unary(Unary::Not), then, otherwise: Vec::new() }),
        );
    }
}

/// The target of `jump`, followed by the loops and blocks inside that target which enclose the
/// jump.
fn scopes_left_by(jump: Jump, enclosing: &[Enclosing]) -> &[Enclosing] {
    let is_target =
        |outer: &Enclosing| matches!(jump, Jump::Break(id) | Jump::Continue(id) if id == outer.id);
    &enclosing[enclosing.iter().position(is_target).unwrap_or(0)..]
}

/// How much evidence the samples must give before this exit is kept in the format. `None` means
/// that the exit is always kept.
fn evidence_required(
    jump: Jump,
    enclosing: &[Enclosing],
    guard: Option<&Expr>,
) -> Option<Evidence> {
    let left = scopes_left_by(jump, enclosing);
    let is_unbounded =
        |outer: &Enclosing| matches!(outer.kind, LoopKind::Unbounded | LoopKind::Endless);
    let is_continue = matches!(jump, Jump::Continue(_));
    if is_continue || left[0].has_reads_after {
        let ended = &left[usize::from(is_continue)..];
        let is_counted = ended.iter().any(|outer| outer.kind == LoopKind::Counted)
            && !ended.iter().any(is_unbounded);
        return is_counted.then_some(Evidence::Needed);
    }
    if left[0].kind == LoopKind::Endless {
        return None;
    }
    Some(match left.iter().any(is_unbounded) {
        true if guard.is_none_or(tests_for_a_constant) => Evidence::Slight,
        true => Evidence::Some,
        false => Evidence::Strong,
    })
}

/// Whether the condition only tests values for equality with constants, as the terminator tests `n
/// == 0` and `a == 0 && b == 0` do.
fn tests_for_a_constant(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(Binary::Equal | Binary::NotEqual, sides) => {
            sides.iter().any(|side| side.constant().is_some())
        }
        Expr::Binary(Binary::And | Binary::Or, sides) => sides.iter().all(tests_for_a_constant),
        _ => false,
    }
}

/// Whether a format without this exit, whose condition is unknown, would be wrong.
fn affects_reads(jump: Jump, enclosing: &[Enclosing]) -> bool {
    let left = scopes_left_by(jump, enclosing);
    let skips_rounds =
        |outer: &Enclosing| outer.kind != LoopKind::Block && jump != Jump::Continue(outer.id);
    let skips_reads = left.iter().any(|outer| outer.has_reads_left || skips_rounds(outer));
    // In a loop with no count, this exit may be the test for the terminator. An exit from a counted
    // loop is taken for an early answer.
    let may_be_its_end =
        left[0].kind == LoopKind::Unbounded || left.iter().any(|o| o.kind == LoopKind::Endless);
    skips_reads && (matches!(jump, Jump::Continue(_)) || left[0].has_reads_after || may_be_its_end)
}
