//! Taking every bound, promise and rule off a format, which leaves only its structure.

use super::*;

impl SyntaxTree {
    pub(crate) fn loosened(&self) -> Self {
        let mut loose = self.clone();
        for field in &mut loose.fields {
            field.bounds = Bounds::default();
            field.promise = None;
            field.decimals = None;
            field.words.clear();
            if let Kind::Char(alphabet) | Kind::Word(alphabet) | Kind::Line(alphabet) =
                &mut field.kind
            {
                *alphabet = None;
            }
        }
        loosen_steps(&mut loose.body);
        loose
    }
}

fn loosen_steps(steps: &mut Vec<Step>) {
    steps.retain(|step| {
        !matches!(step.action, Action::Rule(_) | Action::Unique(_) | Action::Sum { .. })
    });
    for step in steps {
        match &mut step.action {
            Action::Read(_, declared) => loosen_declared(declared),
            Action::If { then, otherwise, .. } => {
                loosen_steps(then);
                loosen_steps(otherwise);
            }
            Action::Loop { body, .. } => loosen_steps(body),
            _ => {}
        }
    }
}

fn loosen_declared(declared: &mut Declared) {
    match declared {
        Declared::Field(_) => {}
        Declared::Tuple(parts, promises) => {
            promises.clear();
            parts.iter_mut().for_each(loosen_declared);
        }
        Declared::List(list) => {
            list.promises.clear();
            list.has_distinct_items = false;
            list.is_summed = false;
            loosen_declared(&mut list.item);
        }
    }
}
