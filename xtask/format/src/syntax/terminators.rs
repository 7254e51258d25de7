//! Finding the words that end a list, as `"->"` does in `if w == "->" { break }`.
//!
//! Such a word is a *terminator*. A problem's statement gives the length and the alphabet of the list's ordinary
//! words, so a terminator need not keep to those.
//!
//! To allow at most five words before the terminator, a format says `for i in 0..6 { w: ..; if w == "->" { break };
//! where i < 5 }`. The `where` keeps the sixth round for the terminator.

use super::*;

impl SyntaxTree {
    /// Sets each field's `terminators`. A word with no declared alphabet needs none, since its alphabet comes from
    /// the samples, and so has the terminator's letters too.
    pub(crate) fn note_terminators(&mut self) {
        let mut found = Vec::new();
        for_each_step(&self.body, &mut |step| match &step.action {
            Action::Loop { head: Head::Once, .. } => {}
            Action::Loop { body, .. } => found.extend(terminators_in(body)),
            _ => {}
        });
        self.fields.iter_mut().for_each(|field| field.terminators.clear());
        for (field, word) in found {
            let can_be_read = match self[field].kind {
                Kind::Word(Some(_)) => !word.contains(char::is_whitespace),
                Kind::Line(Some(_)) => word.trim() == word && !word.contains(['\n', '\r']),
                _ => false,
            };
            if can_be_read && !word.is_empty() {
                self[field].terminators.push(word.chars().collect());
            }
        }
    }
}

/// The terminators in a loop's body, each with its field. A word counts only if it is sure to end the loop.
/// Otherwise a word that breaks the alphabet could stand in the middle of the list.
fn terminators_in(body: &[Step]) -> Vec<(FieldId, String)> {
    let (mut reads, mut found) = (Vec::new(), Vec::new());
    for step in body {
        let may_skip_the_rest = any_step(std::slice::from_ref(step), |action| {
            matches!(action, Action::Exit(Exit { jump: Jump::Continue(_), .. }))
        });
        match &step.action {
            _ if may_skip_the_rest => reads.clear(),
            Action::Read(Pattern::Variable(variable), Declared::Field(field)) => {
                reads.push((*variable, *field))
            }
            Action::Let(pattern, _) => {
                reads.retain(|(read, _)| !pattern.variables().contains(read))
            }
            Action::If { condition, then, .. }
                if matches!(then.last(), Some(Step { action: Action::Exit(_), .. })) =>
            {
                for &(variable, field) in &reads {
                    found.extend(
                        words_that_meet(condition, variable).into_iter().map(|word| (field, word)),
                    );
                }
            }
            _ => {}
        }
    }
    found
}

/// The values of `variable` that make the condition true, whatever else has been read.
fn words_that_meet(condition: &Expr, variable: VariableId) -> Vec<String> {
    let Expr::Binary(operator, sides) = condition else { return Vec::new() };
    match (operator, &**sides) {
        (Binary::Or, _) => sides.iter().flat_map(|side| words_that_meet(side, variable)).collect(),
        (
            Binary::Equal,
            [Expr::Variable(compared), Expr::Constant(word @ Value::List(_))]
            | [Expr::Constant(word @ Value::List(_)), Expr::Variable(compared)],
        ) if *compared == variable => Vec::from_iter(word.letters().map(String::from_iter)),
        _ => Vec::new(),
    }
}
