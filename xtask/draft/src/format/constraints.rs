//! Turning each fact into constraints on the variables of an input.

use super::input::{Input, Operand, ScopeId, Term, VariableId};
use super::lookup::Lookup;
use super::terms::Comparison;
use crate::facts::{Fact, GraphTrait, Stated, Total, listed};
use crate::formula::{Chain, Expr, Function, Relation};
use itertools::Itertools;

#[derive(Clone, Debug, PartialEq)]
pub enum Constraint {
    Compare(Comparison),
    /// All the comparisons of at least one alternative hold.
    Either(Vec<Vec<Comparison>>),
    /// No two items of a list agree in all of these columns.
    Distinct(Vec<VariableId>),
    /// No two items of a list have the same two values in these columns, in either order.
    DistinctEdges([VariableId; 2]),
    Permutation(VariableId),
    /// The comparison is about the total of its left side.
    Total(Total, Comparison),
    /// The comparison's left side is a word or a grid, and it is about how often a character occurs there.
    Occurrences(char, Comparison),
    Graph(GraphTrait),
    /// The comparison holds for at least one item of a list.
    Exists(Comparison),
}

/// Applies one fact. Each method returns `None` if the fact does not fit the input, or if no format can state it.
pub struct Resolver<'a> {
    pub input: &'a mut Input,
    pub stated: &'a Stated,
    /// The constraints of the facts that were applied before this one.
    pub earlier: &'a [Constraint],
    pub found: Vec<Constraint>,
    pub query: Option<String>,
}

impl Resolver<'_> {
    pub fn lookup(&self) -> Lookup<'_> {
        let mut lookup = Lookup::new(self.input, self.stated.passage);
        lookup.query = self.query.as_deref();
        lookup
    }

    pub fn apply(&mut self, fact: &Fact) -> Option<()> {
        match fact {
            Fact::Has(subject, property) => self.apply_property(subject, property)?,
            Fact::Holds(chain) if self.is_a_definition(chain) => {}
            Fact::Holds(chain) => {
                if self.is_about_indices(chain) {
                    self.covers_the_items(chain).then_some(())?;
                }
                for (left, relation, right) in pairs(chain)? {
                    self.compare(&left, relation, &right)?;
                }
            }
            Fact::Either(alternatives) => {
                let alternatives = alternatives.iter().map(|chains| self.comparisons(chains));
                let either = Constraint::Either(alternatives.collect::<Option<_>>()?);
                self.found.push(either);
            }
            Fact::If(condition, fact)
                if condition.iter().all(|chain| self.is_about_indices(chain)) =>
            {
                self.apply(fact)?;
                condition.iter().all(|chain| self.covers_the_items(chain)).then_some(())?;
            }
            Fact::Indices(range) => self.covers_the_items(range).then_some(())?,
            Fact::If(condition, fact) => self.apply_if(condition, fact)?,
            Fact::InQuery(tag, fact) => {
                self.find_query(tag)?;
                self.query = Some(tag.clone());
                self.apply(fact)?;
            }
            Fact::HasQuery(tag) => {
                let queries = self.input[self.find_query(tag)?].parent?;
                let own = self
                    .input
                    .ids()
                    .find(|&id| self.input[id].scope == queries && self.input.is_tag(id))?;
                let is_of_the_kind =
                    Comparison::new(own.value(), Relation::Equal, Expr::Integer(tag.parse().ok()?));
                self.found.push(Constraint::Exists(is_of_the_kind));
            }
            Fact::Exists(chain) => {
                let [comparison] =
                    self.comparisons(std::slice::from_ref(chain))?.try_into().ok()?;
                self.found.push(Constraint::Exists(comparison));
            }
            Fact::Graph(promised) => self.found.push(Constraint::Graph(*promised)),
        }
        Some(())
    }

    fn find_query(&self, tag: &str) -> Option<ScopeId> {
        let mut queries = self.input.scope_ids().filter_map(|scope| self.input.query_of(scope));
        queries.find(|(_, known)| *known == tag).map(|(scope, _)| scope)
    }

    /// Whether a chain such as `1 ≤ i < j ≤ n` only says which items some other formula is about.
    fn is_about_indices(&self, chain: &Chain) -> bool {
        let lookup = self.lookup();
        let names = chain.links.iter().flatten().flat_map(Expr::variables).collect_vec();
        names.iter().any(|name| lookup.is_index(name))
            && names.iter().all(|name| name.subscripts.is_empty() || lookup.is_index(name))
    }

    /// Whether a chain such as `x = a / b` only gives a name to something that is not in the input.
    fn is_a_definition(&self, chain: &Chain) -> bool {
        let lookup = self.lookup();
        let is_new = |item: &Expr| {
            let Expr::Variable(name) = item else { return false };
            lookup.readings(&[item]).is_none() && lookup.references(name).is_empty()
        };
        chain.relations == [Relation::Equal] && chain.links[0].iter().all(is_new)
    }

    fn apply_if(&mut self, condition: &[Chain], fact: &Fact) -> Option<()> {
        let [condition] = &self.comparisons(condition)?[..] else { return None };
        if let Comparison {
            left: Expr::Variable(Operand::Value(tag)),
            relation: Relation::Equal,
            right,
        } = condition
            && self.input.is_tag(*tag)
        {
            return self.apply(&Fact::InQuery(right.integer()?.to_string(), fact.clone().into()));
        }
        let Fact::Holds(chain) = fact else { return None };
        let otherwise = Comparison { relation: condition.relation.negated(), ..condition.clone() };
        let then = self.comparisons(std::slice::from_ref(chain))?;
        self.found.push(Constraint::Either(vec![vec![otherwise], then]));
        Some(())
    }

    /// The comparisons in some chains, if those are all that they say.
    fn comparisons(&mut self, chains: &[Chain]) -> Option<Vec<Comparison>> {
        let mut comparisons = Vec::new();
        for (left, relation, right) in
            chains.iter().map(pairs).collect::<Option<Vec<_>>>()?.concat()
        {
            let [reading] = &self.lookup().readings(&[&left, &right])?[..] else { return None };
            let [left, right] = reading.terms.clone().try_into().ok()?;
            let comparison = Comparison::new(left, relation, right).in_integers()?;
            if reading.has_two_items || !self.is_well_typed(&comparison) {
                return None;
            }
            comparisons.push(comparison);
        }
        Some(comparisons)
    }

    pub fn compare(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Option<()> {
        if self.is_about_indices(&Chain::of_two(left.clone(), relation, right.clone())) {
            return Some(());
        }
        if self.bounds_letters(left, relation, right)
            || self.bounds_letters(right, relation.mirrored(), left)
        {
            return Some(());
        }
        for reading in self.lookup().readings(&[left, right])? {
            let [left, right] = reading.terms.try_into().ok()?;
            if reading.has_two_items && relation == Relation::Unequal {
                self.add_two_items_differ(&left, &right)?;
            } else if reading.has_two_items {
                return None;
            } else {
                self.add_comparison(Comparison::new(left, relation, right))?;
            }
        }
        Some(())
    }

    /// Each side is about another item of one list.
    fn add_two_items_differ(&mut self, left: &Term, right: &Term) -> Option<()> {
        match (left, right) {
            (Expr::Call(Function::Set, ends), _) if left == right => self.add_distinct_edges(ends),
            (Expr::Tuple(ends), Expr::Tuple(turned))
                if left != right && ends.iter().eq(turned.iter().rev()) =>
            {
                self.add_distinct_edges(ends)
            }
            _ if left == right => self.add_distinct(left),
            _ => None,
        }
    }

    pub fn add_distinct_edges(&mut self, ends: &[Term]) -> Option<()> {
        let [Expr::Variable(Operand::Value(from)), Expr::Variable(Operand::Value(to))] = ends
        else {
            return None;
        };
        self.found.push(Constraint::DistinctEdges([*from, *to]));
        Some(())
    }

    /// The term is a column of a list, or a tuple of columns.
    pub fn add_distinct(&mut self, term: &Term) -> Option<()> {
        let parts =
            if let Expr::Tuple(parts) = term { &parts[..] } else { std::slice::from_ref(term) };
        let column = |part: &Term| {
            if let Expr::Variable(Operand::Value(id)) = part { Some(*id) } else { None }
        };
        let columns: Vec<_> = parts.iter().map(column).collect::<Option<_>>()?;
        let list = columns.iter().map(|&id| self.input[id].scope).all_equal_value().ok()?;
        self.input.is_list(list).then(|| self.found.push(Constraint::Distinct(columns)))
    }

    pub fn add_comparison(&mut self, comparison: Comparison) -> Option<()> {
        if comparison.operands().is_empty() || comparison.left == comparison.right {
            return Some(());
        }
        for seen in [comparison.mirrored(), comparison.clone()] {
            let Comparison { left, relation, right } = seen;
            match left {
                Expr::Call(Function::Sum, terms) => {
                    return self.add_total(
                        Total::OfList,
                        Comparison::new(terms[0].clone(), relation, right),
                    );
                }
                // `|x| ≤ 9` gives x both its bounds.
                Expr::Call(Function::Bars, inner)
                    if relation.is_rising() && !self.is_text(&inner[0]) =>
                {
                    if let Expr::Variable(_) = inner[0] {
                        self.add_comparison(Comparison::new(
                            inner[0].clone(),
                            relation,
                            right.clone(),
                        ))?;
                        return self.add_comparison(Comparison::new(
                            right.negated(),
                            relation,
                            inner[0].clone(),
                        ));
                    }
                }
                Expr::Variable(Operand::Value(id))
                    if self.input[id].is_word() && right.approximate().is_some() =>
                {
                    return self.bound_numeral(id, relation, &right);
                }
                _ => {}
            }
        }
        let comparison = comparison.in_integers()?;
        self.is_well_typed(&comparison).then(|| self.found.push(Constraint::Compare(comparison)))
    }

    pub fn add_total(&mut self, total: Total, comparison: Comparison) -> Option<()> {
        let comparison = comparison.in_integers()?;
        self.is_well_typed(&comparison)
            .then(|| self.found.push(Constraint::Total(total, comparison)))
    }

    fn is_text(&self, term: &Term) -> bool {
        match term {
            Expr::Text(_) => true,
            Expr::Variable(operand) => {
                operand.variable().is_some_and(|id| self.input[id].is_text())
            }
            _ => false,
        }
    }

    /// Whether text is only compared with text, for equality, and takes no part in arithmetic.
    fn is_well_typed(&self, Comparison { left, relation, right }: &Comparison) -> bool {
        let has_text_in_arithmetic = |term: &Term| {
            term.any(&|part| {
                let is_arithmetic = !matches!(part, Expr::Tuple(_) | Expr::Call(Function::Bars, _));
                is_arithmetic && part.parts().iter().any(|inner| self.is_text(inner))
            })
        };
        let width = |term: &Term| if let Expr::Tuple(parts) = term { parts.len() } else { 1 };
        let is_equation = matches!(relation, Relation::Equal | Relation::Unequal);
        self.is_text(left) == self.is_text(right)
            && width(left) == width(right)
            && (is_equation || !self.is_text(left) && width(left) == 1)
            && !has_text_in_arithmetic(left)
            && !has_text_in_arithmetic(right)
    }
}

impl Input {
    /// Whether a variable tells the kinds of a query apart.
    pub fn is_tag(&self, variable: VariableId) -> bool {
        let mut nodes = self[self[variable].scope].nodes.iter();
        nodes.any(|node| matches!(node, super::input::Node::Query(tag, _) if *tag == variable))
    }
}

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
    let (general, _) = listed(names.get(dots.checked_sub(1)?..dots + 2)?)?;
    let is_of_the_list = |name: &&Expr| name.generalised(&general, &mut Vec::new()).is_some();
    let others = names.iter().filter(|name| **name != Expr::Dots && !is_of_the_list(name));
    let others = without_dots(&others.cloned().collect_vec())?;
    Some([vec![general], others].concat())
}

/// The comparisons of two expressions that a chain stands for.
fn pairs(chain: &Chain) -> Option<Vec<(Expr, Relation, Expr)>> {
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

/// The same for a chain that runs along a list, such as `0 ≤ a_1 < a_2 < … < a_n ≤ 9` or `l_1 < r_1 < l_2 < … < r_n`.
fn pairs_along_a_list(chain: &Chain) -> Option<Vec<(Expr, Relation, Expr)>> {
    let links: Vec<&Expr> =
        chain.links.iter().map(|link| link.iter().exactly_one().ok()).collect::<Option<_>>()?;
    // The item's name with `i + offset` for its last subscript, and what that subscript was.
    let at_index = |link: &Expr, offset: i128| {
        let Expr::Variable(mut name) = link.clone() else { return None };
        let index = crate::formula::Name::any_index().plus(offset);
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
                // Where two lists take turns, the links before the ellipsis have said it all.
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
