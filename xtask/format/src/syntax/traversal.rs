//! Visiting the parts of a syntax tree: its steps, and their declarations, expressions and variables.

use super::Expr;
use super::tree::*;

impl Action {
    /// The variables that this action sets. Those that nested steps set are not included.
    pub(crate) fn variables_set(&self) -> Vec<VariableId> {
        match self {
            Self::Read(pattern, _) | Self::Let(pattern, _) => pattern.variables(),
            Self::Sum { total: variable, .. }
            | Self::Change(variable, _)
            | Self::Loop { head: Head::For(variable, _), .. } => vec![*variable],
            _ => Vec::new(),
        }
    }

    /// The expressions in this action. Those in nested steps are not included.
    pub(crate) fn exprs<'a>(&'a self, tree: &'a SyntaxTree) -> Vec<&'a Expr> {
        let mut exprs = Vec::new();
        match self {
            Self::Read(_, declared) => declared.for_each(&mut |part| match part {
                Declared::Field(field) => exprs.extend(tree[*field].bounds.ends()),
                Declared::List(list) => exprs.extend(list.len.given()),
                Declared::Tuple(..) => {}
            }),
            Self::Let(_, expr)
            | Self::Rule(expr)
            | Self::Unique(expr)
            | Self::If { condition: expr, .. }
            | Self::Loop { head: Head::While(expr), .. } => exprs.push(expr),
            Self::Sum { term, bound, .. } => exprs.extend([term, bound]),
            Self::Change(_, change) => exprs.extend(change.value()),
            Self::Loop { head: Head::For(_, range), .. } => exprs.extend(range.ends()),
            Self::Loop { .. } | Self::Exit(_) => {}
        }
        exprs
    }
}

impl Pattern {
    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Variable(variable) => vec![*variable],
            Self::Tuple(parts) => parts.iter().flat_map(Self::variables).collect(),
        }
    }
}

impl Declared {
    /// Calls `visit` with this declaration, and then with every declaration inside it.
    pub fn for_each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Field(_) => {}
            Self::Tuple(parts, _) => parts.iter().for_each(|part| part.for_each(visit)),
            Self::List(list) => list.item.for_each(visit),
        }
    }

    /// The fields that hold this declaration's values. Fields that give a list's length are not included.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.for_each(&mut |part| fields.extend(part.as_field()));
        fields
    }

    pub fn as_field(&self) -> Option<FieldId> {
        if let Self::Field(field) = self { Some(*field) } else { None }
    }
}

/// As [`for_each_step`], but `visit` may change the steps.
pub(crate) fn for_each_step_mut(steps: &mut [Step], visit: &mut impl FnMut(&mut Step)) {
    for step in steps {
        visit(step);
        match &mut step.action {
            Action::If { then, otherwise, .. } => {
                for_each_step_mut(then, visit);
                for_each_step_mut(otherwise, visit);
            }
            Action::Loop { body, .. } => for_each_step_mut(body, visit),
            _ => {}
        }
    }
}

/// Calls `visit` with every step, including nested ones. A step comes before those that are nested in it.
pub fn for_each_step<'a>(steps: &'a [Step], visit: &mut impl FnMut(&'a Step)) {
    for step in steps {
        visit(step);
        match &step.action {
            Action::If { then, otherwise, .. } => {
                for_each_step(then, visit);
                for_each_step(otherwise, visit);
            }
            Action::Loop { body, .. } => for_each_step(body, visit),
            _ => {}
        }
    }
}

/// Whether any of these steps, or any step that is nested in them, passes the test.
pub fn any_step(steps: &[Step], test: impl Fn(&Action) -> bool) -> bool {
    let mut is_found = false;
    for_each_step(steps, &mut |step| is_found |= test(&step.action));
    is_found
}

pub fn has_reads(steps: &[Step]) -> bool {
    any_step(steps, |action| matches!(action, Action::Read(..)))
}
