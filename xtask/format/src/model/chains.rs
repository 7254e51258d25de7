//! Finding the fields of a loop that limit the values of later rounds, as `x` does in
//! `x in last + 1..=9; last = x`. Such fields form a *chain*, and each must leave enough values for those after it.

use crate::syntax::*;

/// A field's place in a chain.
#[derive(Clone, Copy)]
pub struct ChainLink {
    /// Whether low values leave the most room for later fields. Otherwise high values do.
    pub is_from_low: bool,
    /// How many fields of one round are in the chain, and how many of those come after this one.
    pub in_a_round: u64,
    pub later_in_round: u64,
}

/// A field that is read into a variable of its own, and the variables that limit it from below and from above.
struct Limited {
    field: FieldId,
    variable: VariableId,
    below: Vec<VariableId>,
    above: Vec<VariableId>,
}

pub fn chains_in(tree: &SyntaxTree, body: &[Step]) -> Vec<(FieldId, ChainLink)> {
    let reads = Vec::from_iter(body.iter().filter_map(|step| limited(tree, step, body)));
    let mut chains = Vec::new();
    for step in body {
        let Action::Let(Pattern::Variable(kept), new) = &step.action else { continue };
        for (at, read) in reads.iter().enumerate() {
            let value = Expr::Variable(read.variable);
            // The field uses up a remainder, as in `x in 1..=left; left -= x`.
            if *new == Expr::Variable(*kept).binary(Binary::Subtract, value.clone())
                && read.above.contains(kept)
            {
                chains.push((
                    read.field,
                    ChainLink { is_from_low: true, in_a_round: 1, later_in_round: 0 },
                ));
            }
            if *new != value {
                continue;
            }
            for is_from_low in [true, false] {
                let fields = back_to(*kept, &reads[..=at], is_from_low).unwrap_or_default();
                let in_a_round = fields.len() as u64;
                let link = |(field, later_in_round)| {
                    (field, ChainLink { is_from_low, in_a_round, later_in_round })
                };
                chains.extend(fields.into_iter().zip(0..).map(link));
            }
        }
    }
    chains
}

/// Follows a chain backward. It returns the last of the `reads`, then the read that limits that one, and so on up
/// to a read that the variable `kept` limits. It returns `None` if the chain never gets to `kept`.
fn back_to(kept: VariableId, reads: &[Limited], is_from_low: bool) -> Option<Vec<FieldId>> {
    let (last, earlier) = reads.split_last()?;
    let limits = if is_from_low { &last.below } else { &last.above };
    if limits.contains(&kept) {
        return Some(vec![last.field]);
    }
    let previous = earlier.iter().rposition(|read| limits.contains(&read.variable))?;
    Some([vec![last.field], back_to(kept, &earlier[..=previous], is_from_low)?].concat())
}

fn limited(tree: &SyntaxTree, step: &Step, body: &[Step]) -> Option<Limited> {
    let Action::Read(Pattern::Variable(variable), Declared::Field(field)) = step.action else {
        return None;
    };
    let (value, bounds) = (Expr::Variable(variable), &tree[field].bounds);
    let (mut below, mut above) = (Vec::from_iter(&bounds.low), Vec::from_iter(&bounds.high));
    for step in body {
        let Action::Rule(rule) = &step.action else { continue };
        for conjunct in rule.conjuncts() {
            let [lower, higher] = match conjunct {
                Expr::Binary(Binary::Less | Binary::AtMost, sides) => [&sides[0], &sides[1]],
                Expr::Binary(Binary::Greater | Binary::AtLeast, sides) => [&sides[1], &sides[0]],
                _ => continue,
            };
            if *lower == value {
                above.push(higher);
            }
            if *higher == value {
                below.push(lower);
            }
        }
    }
    let [below, above] =
        [below, above].map(|ends| ends.into_iter().flat_map(Expr::variables).collect());
    Some(Limited { field, variable, below, above })
}
