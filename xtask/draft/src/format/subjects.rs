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
            let is_each_letter = |reference: &Reference| match &reference.letter {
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

    /// Whether an earlier fact bounds the variable on the side that `relation` does.
    pub fn has_bound(&self, id: VariableId, relation: Relation) -> bool {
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
}
