//! Chains of comparisons, such as `1 ≤ l ≤ r ≤ n` and `1 ≤ n, m ≤ 100`.

use super::{Expr, Function, Kind, Relation, Token, parse_expr};

const LONGEST_CHAIN: usize = 32;

/// Comparisons in a row. A link is what stands between two signs, so `1 ≤ n, m ≤ 9` has the links `1`, `n, m` and `9`.
/// Each item of a link is compared with each item of the next link.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub links: Vec<Vec<Expr>>,
    /// The sign between each link and the next.
    pub relations: Vec<Relation>,
}

impl Chain {
    pub fn of_two(left: Expr, relation: Relation, right: Expr) -> Self {
        Self { links: vec![vec![left], vec![right]], relations: vec![relation] }
    }

    /// Whether some expressions between commas are all the next link of this chain, as `n, m` is in `1 ≤ n, m ≤ 9`.
    /// If not, the first comma ends the chain, as in `1 ≤ u ≤ n, u ≠ v`. `after` is what follows the expressions.
    fn takes_as_one_link(&self, items: &[Expr], after: &[Token]) -> bool {
        if let [_, Expr::Dots] | [Expr::Dots, _] = items {
            return true;
        }
        let is_known = |item: &Expr| self.links.iter().flatten().any(|earlier| earlier == item);
        let is_new = |item: &Expr| *item == Expr::Dots || is_variable(item) && !is_known(item);
        let is_second_link = self.links.len() == 1;
        let starts_with_constant = self.links[0].iter().all(|item| item.variables().is_empty());
        // After a constant lower bound, the link may also hold compound expressions, as in `1 ≤ n, m, n·m ≤ 9`.
        let may_have_terms = is_second_link && starts_with_constant && is_variable(&items[0]);
        let is_compound = |item: &Expr| !item.variables().is_empty() && !is_variable(item);
        if !items.iter().all(|item| is_new(item) || may_have_terms && is_compound(item)) {
            return false;
        }
        let after = &after[usize::from(is_a_stray_comma(after))..];
        let Some(Kind::Relation(next)) = after.first().map(|token| &token.kind) else {
            // In `1 ≤ n, m is even`, the `m` starts another clause.
            let starts_a_clause = after.first().is_some_and(|token| token.word().is_some());
            return is_second_link && starts_with_constant && !starts_a_clause;
        };
        let last = self.relations[self.relations.len() - 1];
        if !(last.is_rising() && next.is_rising() || last.is_falling() && next.is_falling()) {
            return false;
        }
        let Some((following, len)) = parse_expr(&after[1..]) else { return false };
        let goes_on = after.get(1 + len).is_some_and(|t| matches!(t.kind, Kind::Relation(_)));
        let are_alike =
            items.iter().all(|item| count_subscripts(item) == count_subscripts(&items[0]));
        if is_second_link {
            starts_with_constant || !goes_on
        } else {
            are_alike && following.variables().is_empty()
        }
    }
}

/// Whether the tokens start with a comma like the second one in `1 ≤ n, m, ≤ 9`.
fn is_a_stray_comma(tokens: &[Token]) -> bool {
    matches!(tokens, [comma, Token { kind: Kind::Relation(_), .. }, ..] if comma.is_sign(','))
}

fn is_variable(expr: &Expr) -> bool {
    match expr {
        Expr::Call(Function::Bars, inner) => is_variable(&inner[0]),
        _ => matches!(expr, Expr::Variable(_)),
    }
}

fn count_subscripts(expr: &Expr) -> usize {
    expr.variables().first().map_or(0, |name| name.subscripts.len())
}

/// The chain that the tokens start with, and how many tokens it takes.
pub fn parse_chain(tokens: &[Token]) -> Option<(Chain, usize)> {
    let (first, mut at) = parse_items(tokens, 0).pop()?;
    let is_listable = |item: &Expr| {
        is_variable(item) || matches!(item, Expr::Dots | Expr::Call(Function::Sum, _))
    };
    if first.len() > 1 && !first.iter().all(is_listable) {
        return None;
    }
    let mut chain = Chain { links: vec![first], relations: Vec::new() };
    while chain.links.len() < LONGEST_CHAIN
        && let Some(Kind::Relation(relation)) = tokens.get(at).map(|token| &token.kind)
    {
        chain.relations.push(*relation);
        let mut choices = parse_items(tokens, at + 1);
        let (all, end) = choices.last()?;
        let is_one_link = chain.takes_as_one_link(all, &tokens[*end..]);
        let (link, end) = choices.swap_remove(if is_one_link { choices.len() - 1 } else { 0 });
        match &link[..] {
            // In `a_1 < a_2 … < a_n`, the author left out the sign before the dots.
            [item, Expr::Dots] => {
                chain.links.extend([vec![item.clone()], vec![Expr::Dots]]);
                chain.relations.push(*relation);
            }
            // In `a_1 < … a_n`, the author left out the sign after the dots.
            [Expr::Dots, item] => {
                chain.links.extend([vec![Expr::Dots], vec![item.clone()]]);
                chain.relations.push(*relation);
            }
            _ => chain.links.push(link),
        }
        at = end + usize::from(is_a_stray_comma(&tokens[end..]));
    }
    (!chain.relations.is_empty()).then_some((chain, at))
}

/// The expressions that stand between commas from `at` on. It returns the first alone, the first two, and so on,
/// each time with the position after them.
fn parse_items(tokens: &[Token], mut at: usize) -> Vec<(Vec<Expr>, usize)> {
    let (mut prefixes, mut items) = (Vec::new(), Vec::new());
    while items.len() < LONGEST_CHAIN
        && let Some((item, len)) = parse_expr(&tokens[at..])
    {
        at += len;
        at += length_of_restatement(&tokens[at..]).unwrap_or(0);
        let is_beside_dots =
            item == Expr::Dots || tokens.get(at).is_some_and(|t| t.kind == Kind::Dots);
        items.push(item);
        prefixes.push((items.clone(), at));
        if tokens.get(at).is_some_and(|token| token.is_sign(',')) {
            at += 1;
        } else if !is_beside_dots {
            break;
        }
    }
    prefixes
}

/// How many tokens a restated number takes, such as the `(= 10^9)` in `1000000000 (= 10^9)`.
fn length_of_restatement(tokens: &[Token]) -> Option<usize> {
    let [opening, equals, rest @ ..] = tokens else { return None };
    if !opening.is_sign('(') || equals.kind != Kind::Relation(Relation::Equal) {
        return None;
    }
    let (_, len) = parse_expr(rest)?;
    rest.get(len)?.is_sign(')').then_some(len + 3)
}
