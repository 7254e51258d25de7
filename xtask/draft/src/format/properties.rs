//! Applying a fact of the form "this subject has that property".

use super::constraints::{Constraint, Resolver};
use super::input::{Operand, TOP_LEVEL, Term, VariableId};
use super::terms::Comparison;
use crate::facts::{Aspect, Fact, Noun, Property, Referent, Subject, Total, ValueKind};
use crate::formula::{Expr, Operator, Relation};
use crate::require;
use gridwalk_format::Promise;
use itertools::Itertools;

impl Resolver<'_> {
    pub fn apply_property(&mut self, subject: &Subject, property: &Property) -> Option<()> {
        if let Property::Is(kind) = property {
            // `kinds.rs` has applied this property already. "All values are integers" is accepted even if the input has
            // words too.
            return require(
                *kind == ValueKind::Integer || self.terms_of(subject, property).is_some(),
            );
        }
        // The samples show the spacing.
        if *property == Property::Spaced {
            return Some(());
        }
        let (terms, aspect) = self.terms_of(subject, property)?;
        if let Some(total) = subject.total {
            return self.apply_to_total(terms, aspect, total, property);
        }
        match (property, &terms[..]) {
            // "a_1, …, a_n, c_1, …, c_n are distinct" is about both lists together, which a format cannot promise.
            (Property::Distinct | Property::Ordered(_), [_, _, ..])
                if subject.spells_out_a_list() =>
            {
                None
            }
            (Property::Distinct, [_, _, ..]) if aspect == Aspect::Value => {
                self.make_unequal(&terms)
            }
            (Property::SameLength, [first, others @ ..]) if !others.is_empty() => {
                others.iter().try_for_each(|other| {
                    self.add_comparison(Comparison::new(
                        other.clone().in_bars(),
                        Relation::Equal,
                        first.clone().in_bars(),
                    ))
                })
            }
            (Property::Ordered(relation), [_, _, ..]) if aspect == Aspect::Value => {
                let mut pairs = terms.into_iter().tuple_windows();
                pairs.try_for_each(|(left, right)| {
                    self.add_comparison(Comparison::new(left, *relation, right))
                })
            }
            _ => terms.into_iter().try_for_each(|term| self.apply_to(term, aspect, property)),
        }
    }

    /// Resolves the bound of a property. It leaves out the variables that are in another kind of query than the term.
    fn bounds_for(&self, bound: &Expr, term: &Term) -> Option<Vec<Term>> {
        let scopes_of = |term: &Term| {
            let variables = term.variables().into_iter().filter_map(Operand::variable);
            variables.map(|id| self.input[id].scope).collect_vec()
        };
        let mut bounds = self
            .lookup()
            .resolutions(&[bound])?
            .into_iter()
            .flat_map(|resolution| resolution.terms)
            .collect_vec();
        bounds.retain(|bound| {
            let mut pairs = scopes_of(bound).into_iter().cartesian_product(scopes_of(term));
            pairs.all(|(this, that)| !self.input.exclude_each_other(this, that))
        });
        Some(bounds)
    }

    fn compare_with(&mut self, term: Term, relation: Relation, bound: &Expr) -> Option<()> {
        for bound in self.bounds_for(bound, &term)? {
            self.add_comparison(Comparison::new(term.clone(), relation, bound))?;
        }
        Some(())
    }

    fn apply_to_total(
        &mut self,
        terms: Vec<Term>,
        aspect: Aspect,
        total: Total,
        property: &Property,
    ) -> Option<()> {
        let (relation, bound) = match property {
            Property::Compares(relation, bound) => (*relation, bound.clone()),
            // "The sum is 360"
            Property::IsOneOf(options) if options.len() == 1 => {
                (Relation::Equal, Expr::Integer(options[0].parse().ok()?))
            }
            _ => return None,
        };
        let mut terms = match aspect {
            Aspect::Value => terms,
            _ => terms.into_iter().map(Expr::in_bars).collect(),
        };
        // "The sum of n and m over all tests" bounds each of the two. Elsewhere several terms are added up.
        if total == Total::OfList || aspect == Aspect::Length {
            terms = vec![terms.into_iter().reduce(|sum, term| sum.with(Operator::Add, term))?];
        }
        for term in terms {
            let [bound] = self.bounds_for(&bound, &term)?.try_into().ok()?;
            let is_repeated = |operand: &&Operand| {
                operand.variable().is_some_and(|id| self.input[id].scope != TOP_LEVEL)
            };
            let is_a_total = term.variables().iter().any(is_repeated);
            let comparison = Comparison::new(term, relation, bound);
            if is_a_total {
                self.add_total(total, comparison)?
            } else {
                self.add_comparison(comparison)?
            }
        }
        Some(())
    }

    fn make_unequal(&mut self, terms: &[Term]) -> Option<()> {
        let variables = terms.iter().flat_map(Expr::variables).filter_map(Operand::variable);
        let shared_scope = variables.map(|id| self.input[id].scope).all_equal_value();
        require(shared_scope.is_ok())?;
        let mut pairs = terms.iter().cloned().tuple_combinations();
        pairs.try_for_each(|(left, right)| {
            self.add_comparison(Comparison::new(left, Relation::Unequal, right))
        })
    }

    fn apply_to(&mut self, term: Term, aspect: Aspect, property: &Property) -> Option<()> {
        let variable = if let Expr::Variable(Operand::Value(id)) = term { Some(id) } else { None };
        // The bars around a number would stand for its absolute value.
        if aspect == Aspect::Length && variable.is_some_and(|id| !self.input[id].is_text()) {
            return None;
        }
        let measured = match aspect {
            Aspect::Length | Aspect::AbsoluteValue => term.clone().in_bars(),
            _ => term.clone(),
        };
        match property {
            Property::Compares(relation, bound)
                if aspect == Aspect::Letters || self.is_digit(&term, bound) =>
            {
                let digit = match bound {
                    Expr::Text(digit) => digit.parse().ok(),
                    _ => bound.integer(),
                };
                self.narrow_digits(variable?, *relation, digit?)
            }
            Property::Compares(relation, bound) => self.compare_with(measured, *relation, bound),
            Property::HasAbsoluteValue(relation, bound) => {
                self.compare_with(term.in_bars(), *relation, bound)
            }
            Property::HasLength(relation, bound) if self.input[variable?].is_word() => {
                self.compare_with(term.in_bars(), *relation, bound)
            }
            // The structure has the length of a list already.
            Property::HasLength(..) => require(self.input.is_list(self.input[variable?].scope)),
            Property::HasRemainder(divisor, remainder) if aspect != Aspect::Letters => {
                let [divisor] = self.bounds_for(divisor, &term)?.try_into().ok()?;
                let left = measured.with(Operator::Remainder, divisor);
                // "Odd" is written as `x % 2 != 0`, since a negative odd number leaves the remainder -1.
                let relation = if *remainder == 0 { Relation::Equal } else { Relation::Unequal };
                self.add_comparison(Comparison::new(left, relation, Expr::Integer(0)))
            }
            Property::Divides(multiple) => {
                let [multiple] = self.bounds_for(multiple, &term)?.try_into().ok()?;
                self.add_comparison(Comparison::new(
                    multiple.with(Operator::Remainder, measured),
                    Relation::Equal,
                    Expr::Integer(0),
                ))
            }
            Property::IsOneOf(options) if aspect != Aspect::Letters => {
                self.choose_among(measured, options)
            }
            Property::IsOneOf(options) | Property::ConsistsOf(options) => {
                match self.input[variable?].is_text() {
                    true => self.narrow_alphabet(variable?, options),
                    false => self.choose_among(term, options),
                }
            }
            Property::Distinct if variable.is_some_and(|id| self.is_about_all_cells(id)) => None,
            Property::Distinct if aspect == Aspect::Value => match &term {
                Expr::Tuple(ends) if self.is_about_edges() => self.add_distinct_edges(&ends[..2]),
                _ => self.add_distinct(&term),
            },
            _ if aspect == Aspect::Value || self.input[variable?].spelled_out.is_some() => {
                self.promise(variable?, property)
            }
            _ => None,
        }
    }

    /// Whether the fact is about all the cells of a table together, as "all elements of v are distinct" is. A format
    /// can promise that only of each row.
    fn is_about_all_cells(&self, id: VariableId) -> bool {
        let names_a_row = match &self.stated.fact {
            Fact::Has(subject @ Subject { referent: Referent::Named(names), .. }, _) => {
                let names = names.iter().flat_map(Expr::variables);
                let subscripts = names.map(|name| &name.subscripts[..]).collect_vec();
                // A row is named either as `a_i`, or as `a_{i,1}, …, a_{i,w}`.
                let is_in_one_row = subscripts.iter().map(|each| each.first()).all_equal();
                subscripts.iter().any(|each| each.len() == 1)
                    || subject.spells_out_a_list() && is_in_one_row
            }
            _ => false,
        };
        let is_said_of_a_row = names_a_row || self.input[id].passage == self.stated.passage;
        self.input.lists_of(id).len() > 1
            && self.input.is_rectangular(self.input.lists_of(id)[0])
            && !is_said_of_a_row
    }

    /// Whether the fact is "all the edges are distinct", which also rules out an edge in both directions.
    fn is_about_edges(&self) -> bool {
        matches!(
            self.stated.fact,
            Fact::Has(Subject { referent: Referent::Latest(Noun::Edges), .. }, _)
        )
    }

    fn promise(&mut self, id: VariableId, property: &Property) -> Option<()> {
        let variable = &mut self.input[id];
        let is_word = variable.is_word();
        match property {
            Property::Prime if variable.is_integer() => variable.promise = Some(Promise::Prime),
            Property::Balanced if is_word => variable.promise = Some(Promise::Balanced),
            Property::NoLeadingZero if is_word => variable.promise = Some(Promise::Numeral),
            Property::NoLeadingZero => {}
            Property::HasDecimals(places) => variable.decimals = Some(*places),
            Property::Permutation if variable.is_integer() => {
                self.found.push(Constraint::Permutation(id))
            }
            Property::Ordered(relation) if variable.is_integer() => {
                let previous = Expr::Variable(Operand::Previous(id));
                require(self.input.is_list(self.input[id].scope))?;
                self.add_comparison(Comparison::new(previous, *relation, id.value()))?;
            }
            Property::Counts(letter, relation, count) if is_word => {
                let [count] = self.bounds_for(count, &id.value())?.try_into().ok()?;
                let comparison = Comparison::new(id.value(), *relation, count);
                self.found.push(Constraint::Occurrences(letter.parse().ok()?, comparison));
            }
            _ => return None,
        }
        Some(())
    }
}
