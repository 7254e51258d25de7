//! Removing the steps that have no bearing on the input. When a format is read out of a solution, those steps are
//! the solution's algorithm.

use super::*;

impl SyntaxTree {
    /// Removes the steps that do not affect which inputs are valid, and sets `is_used` for each variable.
    pub fn prune(&mut self) {
        self.variables.iter_mut().for_each(|variable| variable.is_used = false);
        let body = std::mem::take(&mut self.body);
        // Each pass keeps the steps that are known to matter. The variables in those steps then count as used, so
        // the next pass may keep the steps that set them.
        loop {
            let kept = self.kept(&body, &[Jump::End]);
            let mut used = Vec::new();
            for_each_step(&kept, &mut |step| {
                used.extend(step.action.exprs(self).into_iter().flat_map(Expr::variables))
            });
            if used.iter().all(|&variable| self[variable].is_used) {
                self.body = kept;
                return;
            }
            used.into_iter().for_each(|variable| self[variable].is_used = true);
        }
    }

    /// Returns those of the steps that matter. `idle` lists the jumps that lead to the same place as reaching the
    /// end of `steps` does. Such a jump has no effect if nothing follows it.
    fn kept(&self, steps: &[Step], idle: &[Jump]) -> Vec<Step> {
        let mut kept = Vec::new();
        for step in steps.iter().rev() {
            let idle = if kept.is_empty() { idle } else { &[] };
            let action = match &step.action {
                Action::Let(pattern, _) if !self.is_used(pattern) || idle.contains(&Jump::End) => {
                    continue;
                }
                Action::Change(set, _) if !self[*set].is_used => continue,
                Action::Exit(exit) if idle.contains(&exit.jump) => continue,
                Action::Rule(condition) if *condition == Expr::bool(true) => continue,
                Action::If { condition, then, otherwise } => {
                    let [then, otherwise] = [then, otherwise].map(|steps| self.kept(steps, idle));
                    kept.extend(branch(step, condition, then, otherwise).into_iter().rev());
                    continue;
                }
                Action::Loop { id, head: Head::Once, body } => {
                    let body = self.kept(body, &[idle, &[Jump::Break(*id)]].concat());
                    if !any_step(
                        &body,
                        |a| matches!(a, Action::Exit(e) if e.jump == Jump::Break(*id)),
                    ) {
                        kept.extend(body.into_iter().rev());
                        continue;
                    }
                    Action::Loop { id: *id, head: Head::Once, body }
                }
                Action::Loop { id, head, body } => {
                    let body = self.kept(body, &[Jump::Continue(*id)]);
                    if !any_step(&body, has_effect) {
                        continue;
                    }
                    Action::Loop { id: *id, head: head.clone(), body }
                }
                other => other.clone(),
            };
            kept.push(Step { place: step.place.clone(), action });
        }
        kept.reverse();
        kept
    }

    pub(crate) fn is_used(&self, pattern: &Pattern) -> bool {
        match pattern {
            Pattern::Variable(variable) => self[*variable].is_used,
            Pattern::Tuple(parts) => parts.iter().any(|part| self.is_used(part)),
        }
    }

    /// Marks the lists whose total is used.
    pub(crate) fn note_summed_lists(&mut self) {
        let mut summed = Vec::new();
        for_each_step(&self.body, &mut |step| {
            for expr in step.action.exprs(self) {
                expr.for_each(&mut |part| {
                    if let Expr::Unary(Unary::Sum, list) = part {
                        summed.push((**list).clone());
                    }
                });
            }
        });
        let fields = &self.fields;
        for_each_step_mut(&mut self.body, &mut |step| {
            if let Action::Read(Pattern::Variable(variable), Declared::List(list)) =
                &mut step.action
            {
                let is_integer = |item: &Declared| {
                    item.as_field().is_some_and(|field| fields[field.0].is_integer())
                };
                let is_summed = summed.contains(&Expr::Variable(*variable));
                list.is_summed = is_summed && is_integer(&list.item);
                if let Declared::List(row) = &mut list.item
                    && is_summed
                    && is_integer(&row.item)
                {
                    list.is_summed = true;
                    row.is_summed = true;
                }
            }
        });
    }
}

fn has_effect(action: &Action) -> bool {
    matches!(
        action,
        Action::Read(..)
            | Action::Let(..)
            | Action::Change(..)
            | Action::Rule(_)
            | Action::Unique(_)
            | Action::Sum { .. }
    )
}

/// Returns the simplest steps that do what this `if` does. A branch that only rejects the input becomes a rule.
fn branch(step: &Step, condition: &Expr, then: Vec<Step>, otherwise: Vec<Step>) -> Vec<Step> {
    let rejection = |steps: &[Step]| {
        let first = steps.first()?;
        matches!(&first.action, Action::Rule(rule) if *rule == Expr::bool(false))
            .then(|| first.place.clone())
    };
    let ruled =
        |place, rule, rest| [vec![Step { place, action: Action::Rule(rule) }], rest].concat();
    match (condition.constant(), rejection(&then), rejection(&otherwise)) {
        (Some(Value::Bool(true)), ..) => then,
        (Some(Value::Bool(false)), ..) => otherwise,
        (_, Some(place), _) => ruled(place, condition.clone().unary(Unary::Not), otherwise),
        (_, _, Some(place)) => ruled(place, condition.clone(), then),
        _ if then.is_empty() && otherwise.is_empty() => Vec::new(),
        _ => {
            let action = Action::If { condition: condition.clone(), then, otherwise };
            vec![Step { place: step.place.clone(), action }]
        }
    }
}
