//! Finding the values that the subject of a sentence stands for, as in "a_i", "the string" or "all the points".

use super::chains::without_dots;
use super::constraints::{Constraint, Resolver};
use super::input::{Term, VariableId};
use super::lookup::Reference;
use crate::facts::{Aspect, Noun, Property, Referent, Subject};
use crate::formula::{Expr, Relation};
use gridwalk_format::Promise;
use itertools::Itertools;

impl Resolver<'_> {
    /// What a subject stands for. A word with a subscript stands for its letters, so the aspect may change.
    pub fn terms_of(&self, subject: &Subject, property: &Property) -> Option<(Vec<Term>, Aspect)> {
        let names = match &subject.referent {
            Referent::Named(names) => without_dots(names)?,
            Referent::Latest(noun) => {
                if let Some(length) = self.length_of_lists(subject) {
                    return Some((vec![length], Aspect::Value));
                }
                return Some((self.latest_terms(*noun, subject, property)?, subject.aspect));
            }
            Referent::NumberOf(_) => return None,
            Referent::Everything => {
                return Some((
                    self.latest_terms(Noun::Numbers, subject, property)?,
                    subject.aspect,
                ));
            }
        };
        let (lookup, mut terms, mut aspect) = (self.lookup(), Vec::new(), subject.aspect);
        for name in &names {
            let references =
                if let Expr::Variable(name) = name { lookup.references(name) } else { Vec::new() };
            let is_each_letter = |reference: &Reference| match &reference.letter {
                Some(letter) => lookup.index_letter(letter).is_some(),
                None => self.input[reference.variable].spelled_out.is_some(),
            };
            if !references.is_empty() && references.iter().all(is_each_letter) {
                terms.extend(references.iter().map(|reference| reference.variable.value()));
                aspect = Aspect::Letters;
            } else {
                terms.extend(
                    lookup
                        .resolutions(&[name])?
                        .into_iter()
                        .flat_map(|resolution| resolution.terms),
                );
            }
        }
        Some((terms, aspect))
    }

    /// The count of the input's lists, for a subject such as "the total length of the arrays". Returns `None` if the
    /// input has words, or lists of different counts.
    fn length_of_lists(&self, subject: &Subject) -> Option<Term> {
        let input = &*self.input;
        let is_meant = subject.aspect == Aspect::Length && subject.total.is_some();
        if !is_meant || input.ids().any(|id| input[id].is_text()) {
            return None;
        }
        let lists = input.ids().filter(|&id| input.is_only_column(id));
        let counts = lists.filter_map(|id| input.count_of(input[id].scope));
        counts.dedup().exactly_one().ok().cloned()
    }

    /// What a noun with no name stands for: the values of that kind which were described last.
    fn latest_terms(
        &self,
        noun: Noun,
        subject: &Subject,
        property: &Property,
    ) -> Option<Vec<Term>> {
        let input = &*self.input;
        let is_described = |&id: &VariableId| input[id].passage <= self.stated.passage;
        let mut candidates = input.ids().filter(is_described).collect_vec();
        if candidates.is_empty() {
            candidates.extend(input.ids());
        }
        if let Noun::Described | Noun::Items = noun {
            self.drop_values_after_the_only_list(&mut candidates, property);
        }
        let last = *candidates.last()?;
        let list = input[last].scope;
        match noun {
            Noun::Points => return Some(vec![self.latest_points(&candidates)?]),
            Noun::Rows | Noun::Edges => return Some(vec![self.latest_rows(&candidates)?]),
            Noun::Arcs => {
                let Expr::Tuple(columns) = self.latest_rows(&candidates)? else { return None };
                return Some(vec![Expr::Tuple(columns[..2].to_vec())]);
            }
            Noun::Described if !input.is_only_column(last) => return None,
            Noun::Items if !input.is_list(list) => return None,
            Noun::Items if *property == Property::Distinct && input.columns(list)?.len() > 1 => {
                return Some(vec![self.latest_rows(&candidates)?]);
            }
            _ => {}
        }
        self.latest_values(candidates, noun, subject, property)
    }

    /// Only a list can be distinct or in order. So if there is just one, any single values after it are not meant.
    fn drop_values_after_the_only_list(
        &self,
        candidates: &mut Vec<VariableId>,
        property: &Property,
    ) {
        let input = &*self.input;
        let scopes = candidates.iter().map(|&id| input[id].scope);
        let only_list = scopes.filter(|&scope| input.is_list(scope)).all_equal_value();
        if let (Ok(list), Property::Distinct | Property::Ordered(_)) = (only_list, property) {
            candidates.retain(|&id| input[id].scope == list);
        }
    }

    /// The columns of each list that has one of the candidates, from the last list back.
    fn tables(&self, candidates: &[VariableId]) -> Vec<Vec<VariableId>> {
        let scopes = candidates.iter().rev().map(|&id| self.input[id].scope).dedup();
        let lists = scopes.filter(|&scope| self.input.is_list(scope));
        lists.filter_map(|list| self.input.columns(list)).collect()
    }

    /// The coordinates among the columns of the last list, which are known by their names.
    fn latest_points(&self, candidates: &[VariableId]) -> Option<Term> {
        let columns = self.tables(candidates).into_iter().next()?;
        let named = |names: &[&str]| {
            let has_the_name = |id: &&VariableId| names.contains(&&*self.input[**id].identifier);
            columns.iter().filter(has_the_name).copied().collect_vec()
        };
        let mut point = named(&["x", "y", "z"]);
        let is_only_a_point =
            columns.len() == 1 || columns.len() == 2 && named(&["r", "c"]).len() == 2;
        if point.is_empty() && is_only_a_point {
            point.clone_from(&columns);
        }
        (!point.is_empty()).then(|| tuple_of(&point))
    }

    fn latest_rows(&self, candidates: &[VariableId]) -> Option<Term> {
        let columns = self.tables(candidates).into_iter().find(|columns| columns.len() > 1)?;
        Some(tuple_of(&columns))
    }

    /// The numbers or the words that were described last. A bound or an alphabet is about all the values before it
    /// that still lack one.
    fn latest_values(
        &self,
        mut candidates: Vec<VariableId>,
        noun: Noun,
        subject: &Subject,
        property: &Property,
    ) -> Option<Vec<Term>> {
        let input = &*self.input;
        // Only "the numbers" or "the strings" tells the kind. A vaguer subject, such as "it", takes the kind of the
        // last value.
        let names_a_kind = matches!(noun, Noun::Numbers | Noun::Words);
        let is_of_words =
            if names_a_kind { noun == Noun::Words } else { input[*candidates.last()?].is_text() };
        let is_meant = |id: VariableId| {
            // A number that is too long for any type is read as a word.
            let is_a_numeral = input[id].promise == Some(Promise::Numeral);
            is_a_numeral && *property == Property::NoLeadingZero
                || input[id].is_text() == is_of_words
        };
        candidates.retain(|&id| is_meant(id) && !input.is_tag(id));
        let last = &input[*candidates.last()?];
        let is_latest =
            |id: &VariableId| input[*id].passage == last.passage && input[*id].scope == last.scope;
        match property {
            _ if subject.total.is_some() && is_of_words => {}
            Property::SameLength => {}
            Property::Compares(relation, _) | Property::HasLength(relation, _)
                if subject.total.is_none() =>
            {
                // If every candidate has such a bound already, the sentence repeats or narrows that of the last values.
                if names_a_kind && candidates.iter().all(|&id| self.has_bound(id, *relation)) {
                    candidates.retain(is_latest);
                } else {
                    candidates.retain(|&id| !self.has_bound(id, *relation));
                }
            }
            Property::HasAbsoluteValue(relation, _) => {
                candidates.retain(|&id| !self.has_bound(id, *relation))
            }
            Property::IsOneOf(_) if !is_of_words => {
                candidates.retain(|id| is_latest(id) && !self.has_bound(*id, Relation::AtMost));
            }
            Property::ConsistsOf(_) | Property::IsOneOf(_) if is_of_words => {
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

    /// Whether an earlier fact bounds the variable on the side that `relation` does.
    pub fn has_bound(&self, id: VariableId, relation: Relation) -> bool {
        let measure = self.input.measure(id);
        let mut comparisons = self.earlier.iter().filter_map(|constraint| match constraint {
            Constraint::Compare(comparison) => comparison.with_on_left(&measure),
            _ => None,
        });
        self.input[id].spelled_out.is_some()
            || comparisons.any(|known| {
                known.relation == Relation::Equal
                    || known.relation.is_rising() == relation.is_rising()
            })
    }
}

fn tuple_of(columns: &[VariableId]) -> Term {
    Expr::Tuple(columns.iter().map(|id| id.value()).collect())
}
