//! Turning each fact into constraints on the variables of an input.

use super::chains::pairs;
use super::input::{Input, Operand, ScopeId, Term, VariableId};
use super::lookup::Lookup;
use super::terms::Comparison;
use crate::facts::{Fact, GraphProperty, StatedFact, Total};
use crate::formula::{Chain, Expr, Function, Relation};
use crate::require;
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
    /// The total of the comparison's left side is compared with its right side.
    Total(Total, Comparison),
    /// How often the character occurs in the comparison's left side, a word or a grid, is compared with its right side.
    Occurrences(char, Comparison),
    Graph(GraphProperty),
    /// The comparison holds for at least one item of a list.
    Exists(Comparison),
}

/// Turns one fact into constraints. Each method returns `None` if the fact does not fit the input, or if no format can
/// state it.
pub struct Resolver<'a> {
    pub input: &'a mut Input,
    pub stated: &'a StatedFact,
    /// All the facts of the statement, this one among them.
    pub all: &'a [&'a StatedFact],
    /// The constraints of the facts that were applied before this one.
    pub earlier: &'a [Constraint],
    /// The constraints that this fact has given so far.
    pub found: Vec<Constraint>,
    /// The tag of the one kind of query that the fact is about, if it is about one.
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
                    require(self.covers_all_items(chain))?;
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
                require(condition.iter().all(|chain| self.covers_all_items(chain)))?;
            }
            Fact::Indices(range) => require(self.covers_all_items(range))?,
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
            lookup.resolutions(&[item]).is_none() && lookup.references(name).is_empty()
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

    /// The comparisons in some chains. Returns `None` if a name is ambiguous, or if a chain says more than plain
    /// comparisons can.
    fn comparisons(&mut self, chains: &[Chain]) -> Option<Vec<Comparison>> {
        let mut comparisons = Vec::new();
        for (left, relation, right) in
            chains.iter().map(pairs).collect::<Option<Vec<_>>>()?.concat()
        {
            let [resolution] = &self.lookup().resolutions(&[&left, &right])?[..] else {
                return None;
            };
            let [left, right] = resolution.terms.clone().try_into().ok()?;
            let comparison = Comparison::new(left, relation, right).in_integers()?;
            if resolution.has_two_items || !self.is_well_typed(&comparison) {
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
        if self.try_bounding_digits(left, relation, right)
            || self.try_bounding_digits(right, relation.mirrored(), left)
        {
            return Some(());
        }
        for resolution in self.lookup().resolutions(&[left, right])? {
            let [left, right] = resolution.terms.try_into().ok()?;
            if resolution.has_two_items && relation == Relation::Unequal {
                self.add_two_items_differ(&left, &right)?;
            } else if resolution.has_two_items {
                return None;
            } else {
                self.add_comparison(Comparison::new(left, relation, right))?;
            }
        }
        Some(())
    }

    /// Applies a formula such as `a_i ≠ a_j` or `(u_i, v_i) ≠ (v_j, u_j)`, whose sides are about two items of one list.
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

    /// Says that no two items of a list agree in the term, which is one column or a tuple of columns.
    pub fn add_distinct(&mut self, term: &Term) -> Option<()> {
        let parts =
            if let Expr::Tuple(parts) = term { &parts[..] } else { std::slice::from_ref(term) };
        let column = |part: &Term| {
            if let Expr::Variable(Operand::Value(id)) = part { Some(*id) } else { None }
        };
        let columns: Vec<_> = parts.iter().map(column).collect::<Option<_>>()?;
        let list = columns.iter().map(|&id| self.input[id].scope).all_equal_value().ok()?;
        require(self.input.is_list(list))?;
        self.found.push(Constraint::Distinct(columns));
        Some(())
    }

    pub fn add_comparison(&mut self, comparison: Comparison) -> Option<()> {
        if comparison.operands().is_empty() || comparison.left == comparison.right {
            return Some(());
        }
        for oriented in [comparison.mirrored(), comparison.clone()] {
            let Comparison { left, relation, right } = oriented;
            match left {
                Expr::Call(Function::Sum, terms) => {
                    if let [term, last] = &terms[..]
                        && !self.is_last_subscript(last, term)
                    {
                        return None;
                    }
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
        require(self.is_well_typed(&comparison))?;
        self.found.push(Constraint::Compare(comparison));
        Some(())
    }

    /// Whether `last` is the subscript of the last item of a list or loop that the term is in.
    fn is_last_subscript(&self, last: &Term, term: &Term) -> bool {
        let input = &*self.input;
        let variables = term.variables().into_iter().filter_map(Operand::variable);
        let mut scopes = variables.flat_map(|id| input.path(input[id].scope));
        scopes.any(|scope| {
            input
                .count_of(scope)
                .is_some_and(|count| count.plus(input.first_of(scope) - 1) == last.plus(0))
        })
    }

    pub fn add_total(&mut self, total: Total, comparison: Comparison) -> Option<()> {
        let comparison = comparison.in_integers()?;
        require(self.is_well_typed(&comparison))?;
        self.found.push(Constraint::Total(total, comparison));
        Some(())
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
