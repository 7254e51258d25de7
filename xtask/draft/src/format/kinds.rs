//! Deciding whether each variable is an integer, a real number, a character or a word.
//!
//! This comes before all else, since `|S|` and `S_i` mean one thing for a word and another for a number.

use super::constraints::Resolver;
use super::input::{Input, Node, Operand, ScopeId, ScopeKind, Term, VariableId};
use crate::facts::{Aspect, Fact, Property, Referent, Stated, Subject, ValueKind};
use crate::formula::{Expr, Function, Relation};
use gridwalk_format::Promise;

/// A number that may be greater than this is read as a word.
const GREATEST_NUMBER: f64 = u64::MAX as f64;

/// What the facts say of one variable.
#[derive(Clone, Default)]
struct Evidence {
    stated: Vec<ValueKind>,
    /// It has letters, as in "each character of S".
    has_letters: bool,
    has_length: bool,
    is_in_bars: bool,
    has_numeric_bound: bool,
    is_huge: bool,
    /// What it may be, as in "c is `o` or `x`".
    options: Vec<String>,
}

impl Evidence {
    fn kind(&self) -> Option<ValueKind> {
        let is = |kind| self.stated.contains(&kind);
        let are_numbers = self.options.iter().all(|option| option.parse::<i64>().is_ok());
        let are_letters = self.options.iter().all(|option| option.chars().count() == 1);
        Some(if is(ValueKind::Word) || self.is_huge {
            ValueKind::Word
        } else if is(ValueKind::Character) && !self.has_letters {
            ValueKind::Character
        } else if is(ValueKind::Real) {
            ValueKind::Real
        } else if self.has_letters && !(is(ValueKind::Integer) && self.has_numeric_bound) {
            ValueKind::Word
        } else if !are_numbers {
            if are_letters { ValueKind::Character } else { ValueKind::Word }
        } else if is(ValueKind::Integer) || self.has_numeric_bound || !self.options.is_empty() {
            ValueKind::Integer
        } else {
            return None;
        })
    }
}

/// `unknown` is the kind of a variable that no fact tells anything about.
pub fn decide(input: &mut Input, facts: &[&Stated], unknown: ValueKind) {
    name_lengths(input, facts);
    for takes_tentative in [false, true] {
        let mut evidence = vec![Evidence::default(); input.variables.len()];
        for stated in facts.iter().filter(|stated| takes_tentative || !stated.is_tentative) {
            let resolver = Resolver { input, stated, earlier: &[], found: Vec::new(), query: None };
            gather(&resolver, &stated.fact, &mut evidence);
        }
        for id in input.ids() {
            let (found, is_count) = (&evidence[id.0], input.is_count(id));
            let is_single = !input.is_list(input[id].scope);
            let variable = &mut input[id];
            if variable.kind.is_some() {
                continue;
            }
            variable.kind = found.kind();
            // "n integers from 2 to 5" looks like an alphabet, but a list's integers are no words.
            if !is_single
                && found.stated.contains(&ValueKind::Integer)
                && !found.has_length
                && !found.is_huge
            {
                variable.kind = Some(ValueKind::Integer);
            }
            // "An n-digit integer"
            let is_numeral = found.is_huge
                || found.has_length
                    && is_single
                    && !found.has_numeric_bound
                    && variable.kind == Some(ValueKind::Integer);
            if is_numeral
                || found.has_letters
                    && found.stated.contains(&ValueKind::Integer)
                    && variable.is_word()
            {
                variable.kind = Some(ValueKind::Word);
                // A binary number may start with zeros, unless the statement says otherwise.
                variable.promise = (!found.has_letters).then_some(Promise::Numeral);
            }
            if variable.kind.is_none() && takes_tentative && (found.is_in_bars || !is_count) {
                variable.kind = Some(unknown);
            }
        }
    }
    declare_tags(input);
}

fn name_lengths(input: &mut Input, facts: &[&Stated]) {
    for stated in facts.iter().filter(|stated| !stated.is_tentative) {
        if let Fact::Has(Subject { referent: Referent::Named(words), .. }, property) = &stated.fact
            && let ([word], Property::HasLength(Relation::Equal, Expr::Variable(length))) =
                (&words[..], property)
            && length.letters.len() == 1
            && input.variables.iter().all(|variable| variable.name.letters != length.letters)
        {
            input.lengths.push((length.clone(), word.clone()));
        }
    }
}

fn gather(resolver: &Resolver, fact: &Fact, evidence: &mut [Evidence]) {
    match fact {
        Fact::Has(subject @ Subject { referent: Referent::Named(_), .. }, property) => {
            gather_property(resolver, subject, property, evidence);
        }
        Fact::Holds(chain) => {
            for (links, relation) in chain.links.windows(2).zip(&chain.relations) {
                for (own, others, relation) in
                    [(&links[0], &links[1], *relation), (&links[1], &links[0], relation.mirrored())]
                {
                    let subject = Subject::of(Referent::Named(own.clone()));
                    for other in others {
                        gather_property(
                            resolver,
                            &subject,
                            &Property::Compares(relation, other.clone()),
                            evidence,
                        );
                    }
                }
            }
        }
        Fact::Either(alternatives) => {
            for chain in alternatives.iter().flatten() {
                gather(resolver, &Fact::Holds(chain.clone()), evidence);
            }
        }
        Fact::If(_, fact) | Fact::InQuery(_, fact) => gather(resolver, fact, evidence),
        _ => {}
    }
}

fn gather_property(
    resolver: &Resolver,
    subject: &Subject,
    property: &Property,
    evidence: &mut [Evidence],
) {
    let Some((terms, aspect)) = resolver.terms_of(subject, property) else { return };
    for term in terms {
        if let Expr::Call(Function::Bars, inner) = &term
            && let Some(id) = variable_of(&inner[0])
        {
            evidence[id.0].is_in_bars = true;
        }
        let Some(id) = variable_of(&term) else { continue };
        let found = &mut evidence[id.0];
        // With a subscript, a single value can only be a word, as in "s_i is a digit".
        let is_subscripted = matches!(&subject.referent, Referent::Named(names)
            if names.iter().flat_map(Expr::variables).any(|name| name.subscripts.len() > resolver.input.lists_of(id).len().max(resolver.input[id].name.subscripts.len())));
        match (aspect, property) {
            (Aspect::Letters, _) | (_, Property::Balanced | Property::Counts(..)) => {
                found.has_letters = true
            }
            (Aspect::Length, _) | (_, Property::HasLength(..)) => found.has_length = true,
            (_, Property::ConsistsOf(_)) => found.has_letters = true,
            (_, Property::IsOneOf(_) | Property::Is(ValueKind::Character))
                if is_subscripted && !resolver.input.is_tests(resolver.input[id].scope) =>
            {
                found.has_letters = true;
            }
            (_, Property::Is(kind)) => found.stated.push(*kind),
            (_, Property::IsOneOf(options)) => found.options.extend(options.iter().cloned()),
            (_, Property::Compares(Relation::Equal, Expr::Text(text))) => {
                found.options.push(text.clone())
            }
            (_, Property::Compares(relation, bound)) if subject.total.is_none() => {
                let is_an_order = relation.is_rising() || relation.is_falling();
                let number = bound.approximate();
                found.has_numeric_bound |=
                    is_an_order && (number.is_none_or(|n| n.abs() > 1.0) || relation.is_rising());
                found.is_huge |=
                    relation.is_rising() && number.is_some_and(|n| n > GREATEST_NUMBER);
            }
            _ => {}
        }
    }
}

fn variable_of(term: &Term) -> Option<VariableId> {
    if let Expr::Variable(Operand::Value(id) | Operand::Previous(id)) = term {
        Some(*id)
    } else {
        None
    }
}

/// The tag of a query is a number, a character or a word, as its kinds show.
fn declare_tags(input: &mut Input) {
    for node in input.scopes.clone().into_iter().flat_map(|scope| scope.nodes) {
        let Node::Query(tag, kinds) = node else { continue };
        let tag_of = |scope: ScopeId| {
            if let ScopeKind::Query(tag) = &input[scope].kind { Some(tag.clone()) } else { None }
        };
        let options: Vec<String> = kinds.into_iter().filter_map(tag_of).collect();
        input[tag].kind = Evidence { options: options.clone(), ..Evidence::default() }.kind();
        input[tag].words = options;
    }
}
