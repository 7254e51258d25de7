//! Following values from the fields that read them to the variables that are worked out from them.

use crate::syntax::*;
use std::collections::BTreeSet;

pub type Fields = BTreeSet<FieldId>;

/// All the fields that `table` lists for any of the variables.
pub fn gather(table: &[Fields], variables: Vec<VariableId>) -> Fields {
    variables.into_iter().flat_map(|variable| &table[variable.0]).copied().collect()
}

/// The variables whose growth makes an expression greater: in `n - k`, only `n`.
pub fn raising_variables(expr: &Expr) -> Vec<VariableId> {
    use Binary::*;
    match expr {
        Expr::Variable(variable) => vec![*variable],
        // The values in a list do not raise its length or a count, and a negated variable lowers the expression.
        Expr::Unary(Unary::Len | Unary::Negate, _) | Expr::Binary(Count, _) => Vec::new(),
        Expr::Binary(Subtract | Divide | Remainder | ShiftRight | Index, sides) => {
            raising_variables(&sides[0])
        }
        _ => expr.parts().iter().flat_map(raising_variables).collect(),
    }
}

/// For each variable, the fields whose values flow into it. `follow` picks the variables of an expression through
/// which a value counts as flowing.
pub fn flow(tree: &SyntaxTree, follow: fn(&Expr) -> Vec<VariableId>) -> Vec<Fields> {
    fn add_read(pattern: &Pattern, declared: &Declared, table: &mut [Fields]) {
        match (pattern, declared) {
            (Pattern::Tuple(patterns), Declared::Tuple(parts, _)) => {
                patterns
                    .iter()
                    .zip(parts)
                    .for_each(|(pattern, part)| add_read(pattern, part, table));
            }
            _ => pattern.variables().iter().for_each(|to| table[to.0].extend(declared.fields())),
        }
    }
    let mut table = vec![Fields::new(); tree.variables.len()];
    loop {
        let before = table.clone();
        for_each_step(&tree.body, &mut |step| {
            let (targets, from) = match &step.action {
                Action::Read(pattern, declared) => return add_read(pattern, declared, &mut table),
                Action::Let(pattern, expr) => (pattern.variables(), follow(expr)),
                Action::Loop { head: Head::For(variable, range), .. } => {
                    (vec![*variable], range.high.iter().flat_map(follow).collect())
                }
                _ => return,
            };
            let fields = gather(&table, from);
            targets.iter().for_each(|to| table[to.0].extend(&fields));
        });
        if table == before {
            return table;
        }
    }
}
