//! Telling a solution's terminators from its early answers.
//!
//! `if n == 0 { break }` may end the input. `if found { return io.writeln("Yes") }` ends nothing: the
//! judge's input goes on, though this solution does not read it. The two look alike where nothing
//! more is read after the exit, and where it leaves a counted loop. Such an exit is marked as doubtful, and the samples decide.

use crate::SyntaxError;
use gridwalk_format::*;

/// The condition of an exit in passed-over code. Nothing is known of when it is taken.
pub const UNKNOWN: Expr = Expr::Constant(Value::Unset);

#[derive(Clone, Copy)]
struct Around {
    id: RepeatId,
    kind: LoopKind,
    /// Whether anything is read once it has ended.
    is_followed: bool,
    /// Whether anything is read between the present step and the end of this round.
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

pub fn settle(tree: &mut SyntaxTree) -> Result<(), SyntaxError> {
    let whole = Around {
        id: RepeatId(usize::MAX),
        kind: LoopKind::Block,
        is_followed: false,
        has_reads_left: false,
    };
    settle_steps(&mut tree.body, &[whole], None)
}

/// `guard` is the condition of the innermost branch.
fn settle_steps(
    steps: &mut Vec<Step>,
    around: &[Around],
    guard: Option<&Expr>,
) -> Result<(), SyntaxError> {
    let mut around = around.to_vec();
    for index in (0..steps.len()).rev() {
        let Step { place, action } = &mut steps[index];
        match action {
            Action::Exit(exit) if guard == Some(&UNKNOWN) => {
                if is_missed(exit.jump, &around) {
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
            Action::Exit(exit) => exit.doubt = doubt(exit.jump, &around, guard),
            Action::If { condition, then, otherwise } => {
                settle_steps(then, &around, Some(condition))?;
                settle_steps(otherwise, &around, Some(condition))?;
            }
            Action::Loop { id, head, body } => {
                split_condition(*id, head, body, place);
                let kind = match head {
                    _ if !has_reads(body) => LoopKind::Block,
                    Head::Once => LoopKind::Block,
                    Head::For(..) => LoopKind::Counted,
                    Head::While(condition) if *condition == Expr::bool(true) => LoopKind::Endless,
                    Head::While(condition) if is_counting(condition, body) => LoopKind::Counted,
                    Head::While(_) | Head::MoreInput => LoopKind::Unbounded,
                };
                let is_followed = around
                    .iter()
                    .any(|outer| outer.has_reads_left || outer.kind != LoopKind::Block);
                let inner = Around { id: *id, kind, is_followed, has_reads_left: false };
                settle_steps(body, &[&around[..], &[inner]].concat(), guard)?;
            }
            _ => {}
        }
        if has_reads(&steps[index..=index]) {
            around.last_mut().into_iter().for_each(|innermost| innermost.has_reads_left = true);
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

/// `while i < n && s < k` is a counted loop that is left early once `s >= k`.
fn split_condition(id: RepeatId, head: &mut Head, body: &mut Vec<Step>, place: &Place) {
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

/// The loops and blocks that a jump leaves, or goes on with, the outermost first.
fn left_by(jump: Jump, around: &[Around]) -> &[Around] {
    let is_target =
        |outer: &Around| matches!(jump, Jump::Break(id) | Jump::Continue(id) if id == outer.id);
    &around[around.iter().position(is_target).unwrap_or(0)..]
}

fn doubt(jump: Jump, around: &[Around], guard: Option<&Expr>) -> Option<Evidence> {
    let left = left_by(jump, around);
    let is_unbounded =
        |outer: &Around| matches!(outer.kind, LoopKind::Unbounded | LoopKind::Endless);
    let goes_on = matches!(jump, Jump::Continue(_));
    if goes_on || left[0].is_followed {
        let ended = &left[usize::from(goes_on)..];
        let is_counted = ended.iter().any(|outer| outer.kind == LoopKind::Counted)
            && !ended.iter().any(is_unbounded);
        return is_counted.then_some(Evidence::Needed);
    }
    if left[0].kind == LoopKind::Endless {
        return None;
    }
    Some(match left.iter().any(is_unbounded) {
        true if guard.is_none_or(pins_a_value) => Evidence::Slight,
        true => Evidence::Some,
        false => Evidence::Strong,
    })
}

/// As in `n == 0`, or `a == 0 && b == 0`.
fn pins_a_value(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(Binary::Equal | Binary::NotEqual, sides) => {
            sides.iter().any(|side| side.constant().is_some())
        }
        Expr::Binary(Binary::And | Binary::Or, sides) => sides.iter().all(pins_a_value),
        _ => false,
    }
}

/// Whether a format without this exit, whose condition is unknown, would be wrong.
fn is_missed(jump: Jump, around: &[Around]) -> bool {
    let left = left_by(jump, around);
    let skips_rounds =
        |outer: &Around| outer.kind != LoopKind::Block && jump != Jump::Continue(outer.id);
    let skips_reads = left.iter().any(|outer| outer.has_reads_left || skips_rounds(outer));
    // Where a loop has no count, this exit may be its terminator. Out of a counted one, it is an early answer.
    let may_be_its_end =
        left[0].kind == LoopKind::Unbounded || left.iter().any(|o| o.kind == LoopKind::Endless);
    skips_reads && (matches!(jump, Jump::Continue(_)) || left[0].is_followed || may_be_its_end)
}
