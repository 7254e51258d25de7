//! Applying a fact of the form "this subject has that property".

use super::constraints::{Constraint, Resolver, without_dots};
use super::input::{Operand, Term, VariableId};
use super::terms::Comparison;
use crate::facts::{Aspect, Noun, Property, Referent, Subject, Total, ValueKind};
use crate::formula::{Expr, Operator, Relation};
use gridwalk_format::Promise;
use itertools::Itertools;

impl Resolver<'_> {
    pub fn apply_property(&mut self, subject: &Subject, property: &Property) -> Option<()> {
        if let Property::Is(kind) = property {
            // `kinds.rs` has applied it. "All values are integers" also holds beside words.

            return (*kind == ValueKind::Integer || self.terms_of(subject, property).is_some())
                .then_some(());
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

    /// What a subject stands for. A word with a subscript stands for its letters, so the aspect may change.
    pub fn terms_of(&self, subject: &Subject, property: &Property) -> Option<(Vec<Term>, Aspect)> {
        let names = match &subject.referent {
            Referent::Named(names) => without_dots(names)?,
            Referent::Latest(noun) => {
                return Some((self.latest(*noun, subject, property)?, subject.aspect));
            }
            Referent::NumberOf(_) => return None,
            Referent::Everything => {
                return Some((self.latest(Noun::Numbers, subject, property)?, subject.aspect));
            }
        };
        let (lookup, mut terms, mut aspect) = (self.lookup(), Vec::new(), subject.aspect);
        for name in &names {
            let references =
                if let Expr::Variable(name) = name { lookup.references(name) } else { Vec::new() };
            let is_each_letter = |reference: &super::lookup::Reference| match &reference.letter {
                Some(letter) => lookup.index_letter(letter).is_some(),
                None => self.input[reference.variable].spelling.is_some(),
            };
            if !references.is_empty() && references.iter().all(is_each_letter) {
                terms.extend(references.iter().map(|reference| reference.variable.value()));
                aspect = Aspect::Letters;
            } else {
                terms.extend(
                    lookup.readings(&[name])?.into_iter().flat_map(|reading| reading.terms),
                );
            }
        }
        Some((terms, aspect))
    }

    /// What "the string" or "these numbers" stands for: the values of that kind which were described last. A bound or an
    /// alphabet is about all the values before it that still lack one.
    fn latest(&self, mut noun: Noun, subject: &Subject, property: &Property) -> Option<Vec<Term>> {
        let input = &*self.input;
        // A mere "it" may as well stand for the answer.
        let names_a_kind = matches!(noun, Noun::Numbers | Noun::Words);
        let mut candidates =
            input.ids().filter(|&id| input[id].passage <= self.stated.passage).collect_vec();
        if candidates.is_empty() {
            candidates.extend(input.ids());
        }
        if noun == Noun::Points {
            let lists = candidates.iter().rev().map(|&id| input[id].scope);
            let columns =
                lists.filter(|&scope| input.is_list(scope)).find_map(|list| input.columns(list))?;
            let is_a_coordinate =
                |id: &&VariableId| ["x", "y", "z", "r", "c"].contains(&&*input[**id].identifier);
            let is_x = |id: &&VariableId| ["x", "y", "z"].contains(&&*input[**id].identifier);
            let mut point = columns.iter().filter(is_x).collect_vec();
            if point.is_empty()
                && (columns.len() == 1
                    || columns.len() == 2 && columns.iter().all(|id| is_a_coordinate(&id)))
            {
                point.extend(&columns);
            }
            return (!point.is_empty())
                .then(|| vec![Expr::Tuple(point.iter().map(|id| id.value()).collect())]);
        }
        if noun == Noun::Described {
            input.is_only_column(*candidates.last()?).then_some(())?;
            noun = Noun::Any;
        }
        if noun == Noun::Items {
            let list = input[*candidates.last()?].scope;
            let is_about_rows = *property == Property::Distinct && input.columns(list)?.len() > 1;
            input.is_list(list).then_some(())?;
            noun = if is_about_rows { Noun::Rows } else { Noun::Any };
        }
        if noun == Noun::Any {
            noun = if input[*candidates.last()?].is_text() { Noun::Words } else { Noun::Numbers };
        }
        if noun == Noun::Rows || noun == Noun::Edges {
            let is_pair = |columns: &Vec<VariableId>| columns.len() > 1;
            let lists = candidates
                .iter()
                .rev()
                .map(|&id| input[id].scope)
                .filter(|&scope| input.is_list(scope));
            let columns = lists.filter_map(|list| input.columns(list)).find(is_pair)?;
            let pair = Expr::Tuple(columns.iter().map(|id| id.value()).collect());
            return Some(vec![pair]);
        }
        let is_meant = |id: VariableId| {
            // A number that is too long for any type is read as a word.
            let is_a_numeral = input[id].promise == Some(Promise::Numeral);
            is_a_numeral && *property == Property::NoLeadingZero
                || input[id].is_text() == (noun == Noun::Words)
        };
        candidates.retain(|&id| is_meant(id) && !input.is_tag(id));
        let last = &input[*candidates.last()?];
        let is_latest =
            |id: &VariableId| input[*id].passage == last.passage && input[*id].scope == last.scope;
        match property {
            _ if subject.total.is_some() && noun == Noun::Words => {}
            Property::SameLength => {}
            Property::Compares(relation, _) | Property::HasLength(relation, _)
                if subject.total.is_none() =>
            {
                // Where all have such a bound, the sentence repeats it or narrows it.
                if names_a_kind && candidates.iter().all(|&id| self.has_bound(id, *relation)) {
                    candidates.retain(is_latest);
                } else {
                    candidates.retain(|&id| !self.has_bound(id, *relation));
                }
            }
            Property::HasAbsoluteValue(relation, _) => {
                candidates.retain(|&id| !self.has_bound(id, *relation))
            }
            Property::IsOneOf(_) if noun == Noun::Numbers => {
                candidates.retain(|id| is_latest(id) && !self.has_bound(*id, Relation::AtMost));
            }
            Property::ConsistsOf(_) | Property::IsOneOf(_) if noun == Noun::Words => {
                candidates.retain(|id| {
                    input[*id].alphabet.is_empty() || is_latest(id) && !self.stated.is_tentative
                });
            }
            _ => candidates.retain(is_latest),
        }
        // Of several columns, "all the numbers are distinct" may mean each column, each row, or everything.
        let is_unclear =
            candidates.len() > 1 && input.is_list(last.scope) && *property == Property::Distinct;
        (!candidates.is_empty() && !is_unclear)
            .then(|| candidates.iter().map(|id| id.value()).collect())
    }

    fn has_bound(&self, id: VariableId, relation: Relation) -> bool {
        let measure = self.input.measure(id);
        let mut comparisons = self.earlier.iter().filter_map(|constraint| match constraint {
            Constraint::Compare(comparison) => comparison.seen_from(&measure),
            _ => None,
        });
        self.input[id].spelling.is_some()
            || comparisons.any(|known| {
                known.relation == Relation::Equal
                    || known.relation.is_rising() == relation.is_rising()
            })
    }

    /// The bound of a property, as it goes with this term.
    fn bounds_for(&self, bound: &Expr, term: &Term) -> Option<Vec<Term>> {
        let scopes_of = |term: &Term| {
            let variables = term.variables().into_iter().filter_map(Operand::variable);
            variables.map(|id| self.input[id].scope).collect_vec()
        };
        let mut bounds = self
            .lookup()
            .readings(&[bound])?
            .into_iter()
            .flat_map(|reading| reading.terms)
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
        let Property::Compares(relation, bound) = property else { return None };
        let mut terms = match aspect {
            Aspect::Value => terms,
            _ => terms.into_iter().map(Expr::in_bars).collect(),
        };
        // "The sum of n and m over all tests" bounds each of the two. Elsewhere several terms are added up.
        if total == Total::OfList || aspect == Aspect::Length {
            terms = vec![terms.into_iter().reduce(|sum, term| sum.with(Operator::Add, term))?];
        }
        for term in terms {
            let [bound] = self.bounds_for(bound, &term)?.try_into().ok()?;
            let is_repeated = |operand: &&Operand| {
                operand.variable().is_some_and(|id| self.input[id].scope != super::input::WHOLE)
            };
            let is_a_total = term.variables().iter().any(is_repeated);
            let comparison = Comparison::new(term, *relation, bound);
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
        variables.map(|id| self.input[id].scope).all_equal_value().ok()?;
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
            Property::HasLength(..) => {
                self.input.is_list(self.input[variable?].scope).then_some(())
            }
            Property::HasRemainder(divisor, remainder) if aspect != Aspect::Letters => {
                let [divisor] = self.bounds_for(divisor, &term)?.try_into().ok()?;
                let left = measured.with(Operator::Remainder, divisor);
                // An odd number that is negative leaves -1.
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
            Property::Distinct if aspect == Aspect::Value => match &term {
                Expr::Tuple(ends) if self.is_about_edges() => self.add_distinct_edges(&ends[..2]),
                _ => self.add_distinct(&term),
            },
            _ if aspect == Aspect::Value || self.input[variable?].spelling.is_some() => {
                self.promise(variable?, property)
            }
            _ => None,
        }
    }

    /// Whether the term is a character that is compared with a number.
    fn is_digit(&self, term: &Term, bound: &Expr) -> bool {
        let is_character = |id: VariableId| self.input[id].kind == Some(ValueKind::Character);
        bound.integer().is_some()
            && matches!(term, Expr::Variable(Operand::Value(id)) if is_character(*id))
    }

    /// Whether the fact is "all the edges are distinct", which also rules out an edge in both directions.
    fn is_about_edges(&self) -> bool {
        use crate::facts::Fact::Has;
        matches!(self.stated.fact, Has(Subject { referent: Referent::Latest(Noun::Edges), .. }, _))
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
                self.input.is_list(self.input[id].scope).then_some(())?;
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

    fn choose_among(&mut self, term: Term, options: &[String]) -> Option<()> {
        let operand = if let Expr::Variable(operand) = &term { Some(operand) } else { None };
        let is_text =
            operand.and_then(Operand::variable).is_some_and(|id| self.input[id].is_text());
        if let (Some(&Operand::Value(id)), true) = (operand, is_text) {
            // In "a string of n characters, each of them 0 or 1", the options are those of a character.
            let are_letters = options.iter().all(|option| option.chars().count() == 1);
            let has_a_length = self.has_bound(id, Relation::AtMost)
                || self.found.iter().any(|found| matches!(found, Constraint::Compare(_)));
            if self.input[id].is_word()
                && !(are_letters && has_a_length)
                && !options.iter().any(|word| word.contains(char::is_whitespace))
            {
                self.input[id].words = options.to_vec();
                return Some(());
            }
            return self.narrow_alphabet(id, options);
        }
        let mut values: Vec<Term> =
            options.iter().map(|option| Expr::Text(option.clone())).collect();
        if !is_text {
            let numbers: Vec<i128> =
                options.iter().map(|option| option.parse().ok()).collect::<Option<_>>()?;
            let (&low, &high) = numbers.iter().minmax().into_option()?;
            self.add_comparison(Comparison::new(
                term.clone(),
                Relation::AtLeast,
                Expr::Integer(low),
            ))?;
            self.add_comparison(Comparison::new(
                term.clone(),
                Relation::AtMost,
                Expr::Integer(high),
            ))?;
            if high.abs_diff(low) < numbers.iter().unique().count() as u128 {
                return Some(());
            }
            values = numbers.into_iter().map(Expr::Integer).collect();
        }
        let equals = |value| vec![Comparison::new(term.clone(), Relation::Equal, value)];
        self.found.push(Constraint::Either(values.into_iter().map(equals).collect()));
        Some(())
    }

    fn narrow_alphabet(&mut self, id: VariableId, options: &[String]) -> Option<()> {
        let letter =
            |option: &String| option.parse().ok().filter(|letter: &char| letter.is_ascii_graphic());
        let mut letters: Vec<char> = options.iter().map(letter).collect::<Option<_>>()?;
        let alphabet = &mut self.input[id].alphabet;
        if !alphabet.is_empty() {
            letters.retain(|letter| alphabet.contains(letter));
        }
        if letters.is_empty() {
            return None;
        }
        *alphabet = letters.into_iter().unique().collect();
        Some(())
    }

    fn narrow_digits(&mut self, id: VariableId, relation: Relation, bound: i128) -> Option<()> {
        let passes = |digit: &i128| match relation {
            Relation::Less => *digit < bound,
            Relation::AtMost => *digit <= bound,
            Relation::Equal => *digit == bound,
            Relation::Unequal => *digit != bound,
            Relation::AtLeast => *digit >= bound,
            Relation::Greater => *digit > bound,
        };
        let digits = (0..10).filter(passes).map(|digit| digit.to_string()).collect_vec();
        (0..=10).contains(&bound).then_some(())?;
        self.narrow_alphabet(id, &digits)
    }

    /// Applies `0 ≤ s_i ≤ 5` where the `s_i` are the digits of a word. Returns whether that is what it was.
    pub fn bounds_letters(&mut self, left: &Expr, relation: Relation, right: &Expr) -> bool {
        let subject = Subject::of(Referent::Named(vec![left.clone()]));
        let property = Property::Compares(relation, right.clone());
        let are_digits = |(terms, aspect): (Vec<Term>, Aspect)| {
            aspect == Aspect::Letters || terms.iter().all(|term| self.is_digit(term, right))
        };
        self.terms_of(&subject, &property).is_some_and(are_digits)
            && self.apply_property(&subject, &property).is_some()
    }

    /// A number that is too long for any type is a word, so its bounds are turned into bounds on its length.
    /// `n ≤ 10^100` becomes at most 100 digits. That leaves out only the bound itself, and so makes no invalid input.
    pub fn bound_numeral(
        &mut self,
        id: VariableId,
        relation: Relation,
        bound: &Term,
    ) -> Option<()> {
        if self.input[id].promise != Some(Promise::Numeral) {
            return None;
        }
        let comparison = match (relation, bound) {
            (Relation::AtLeast, Expr::Integer(0)) => return Some(()),
            (Relation::Greater, Expr::Integer(digit @ 0..9)) => {
                return self.bound_numeral(id, Relation::AtLeast, &Expr::Integer(digit + 1));
            }
            (Relation::AtLeast, Expr::Integer(least @ 1..10)) => {
                self.bound_numeral(id, Relation::AtLeast, &Expr::Integer(least - 1))?;
                Comparison::new(id.value(), Relation::Unequal, Expr::Text((least - 1).to_string()))
            }
            (Relation::Less | Relation::AtMost, Expr::Binary(Operator::Power, ten, digits))
                if ten.integer() == Some(10) =>
            {
                Comparison::new(id.value().in_bars(), Relation::AtMost, (**digits).clone())
            }
            _ => return None,
        };
        self.add_comparison(comparison)
    }
}
