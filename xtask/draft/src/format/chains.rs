//! Taking a chain such as `1 ≤ l ≤ r ≤ n` apart into comparisons of two expressions.

use crate::facts::general_item;
use crate::formula::{Chain, Expr, Name, Relation};
use itertools::Itertools;

/// Replaces a list such as `a_1, …, a_n` by `a_i`.
pub fn without_dots(names: &[Expr]) -> Option<Vec<Expr>> {
    if let [Expr::Tuple(inner)] = names
        && inner.contains(&Expr::Dots)
    {
        return without_dots(inner);
    }
    let Some(dots) = names.iter().position(|name| *name == Expr::Dots) else {
        return Some(names.to_vec());
    };
    let (general, _) = general_item(names.get(dots.checked_sub(1)?..dots + 2)?)?;
    let is_of_the_list = |name: &&Expr| name.generalised(&general, &mut Vec::new()).is_some();
    // Any later dots belong to another list.
    let others =
        names[..dots].iter().chain(&names[dots + 1..]).filter(|name| !is_of_the_list(name));
    let others = without_dots(&others.cloned().collect_vec())?;
    Some([vec![general], others].concat())
}

/// The comparisons of two expressions that a chain stands for.
pub fn pairs(chain: &Chain) -> Option<Vec<(Expr, Relation, Expr)>> {
    if chain.links.iter().any(|link| link[..] == [Expr::Dots]) {
        return pairs_along_a_list(chain);
    }
    let links: Vec<_> = chain.links.iter().map(|link| without_dots(link)).collect::<Option<_>>()?;
    let mut pairs = Vec::new();
    for ((lefts, rights), &relation) in links.iter().tuple_windows().zip(&chain.relations) {
        let all = lefts.iter().cartesian_product(rights);
        pairs.extend(all.map(|(left, right)| (left.clone(), relation, right.clone())));
    }
    // In `1 ≤ u ≠ v ≤ n`, both bounds hold for both values.
    if let ([lows, firsts, seconds, highs], &[above, Relation::Unequal, below]) =
        (&links[..], &chain.relations[..])
    {
        for (lefts, relation, rights) in [(lows, above, seconds), (firsts, below, highs)] {
            let all = lefts.iter().cartesian_product(rights);
            pairs.extend(all.map(|(left, right)| (left.clone(), relation, right.clone())));
        }
    }
    Some(pairs)
}

/// The comparisons for a chain that runs along a list. Examples are `0 ≤ a_1 < … < a_n ≤ 9` and `l_1 < r_1 < l_2 < … <
/// r_n`.
fn pairs_along_a_list(chain: &Chain) -> Option<Vec<(Expr, Relation, Expr)>> {
    let links: Vec<&Expr> =
        chain.links.iter().map(|link| link.iter().exactly_one().ok()).collect::<Option<_>>()?;
    // The item's name with `i + offset` for its last subscript, and what that subscript was.
    let at_index = |link: &Expr, offset: i128| {
        let Expr::Variable(mut name) = link.clone() else { return None };
        let index = Name::any_index().plus(offset);
        let subscript = std::mem::replace(name.subscripts.last_mut()?, index);
        Some((Expr::Variable(name), subscript))
    };
    let direction = chain.relations.iter().find(|relation| **relation != Relation::Equal)?;
    let weak = if direction.is_rising() { Relation::AtMost } else { Relation::AtLeast };
    let mut pairs = Vec::new();
    for (at, &relation) in chain.relations.iter().enumerate() {
        let (left, right) = (links[at], links[at + 1]);
        let pair = match (at_index(left, 0), at_index(right, 0)) {
            _ if *left == Expr::Dots => continue,
            (Some((item, _)), None) if *right == Expr::Dots => {
                // If two lists alternate, as l and r do, the links before the ellipsis have given all the comparisons.
                let is_one_list = links
                    .iter()
                    .filter_map(|link| at_index(link, 0))
                    .all(|(other, _)| other == item);
                if !is_one_list {
                    continue;
                }
                (item, relation, at_index(left, 1)?.0)
            }
            (Some((item, subscript)), Some((_, next))) => {
                let offset = (0..=1).find(|&offset| subscript.plus(offset) == next.plus(0))?;
                (item, relation, at_index(right, offset)?.0)
            }
            (None, None) => (left.clone(), relation, right.clone()),
            (first, last) => {
                let general = |link: &Expr, item: Option<(Expr, Expr)>| {
                    item.map_or(link.clone(), |(item, _)| item)
                };
                if relation == Relation::Equal {
                    pairs.push((left.clone(), relation, right.clone()));
                }
                let for_all = if relation == Relation::Equal { weak } else { relation };
                (general(left, first), for_all, general(right, last))
            }
        };
        pairs.push(pair);
    }
    Some(pairs)
}
