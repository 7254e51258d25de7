//! Deciding whether each variable is an integer, a real number, a character or a word.
//!
//! This comes before all else, since `|S|` and `S_i` mean one thing for a word and another for a number.

use super::constraints::Resolver;
use super::input::{Input, Node, Operand, ScopeId, ScopeKind, Term, VariableId};
use crate::facts::{Aspect, Fact, Property, Referent, StatedFact, Subject, ValueKind};
use crate::formula::{Expr, Function, Relation};
use gridwalk_format::Promise;

/// A number that may be greater than this is read as a word.
const GREATEST_NUMBER: f64 = u64::MAX as f64;

/// What the facts say of one variable.
#[derive(Clone, Default)]
struct Evidence {
    stated: Vec<ValueKind>,
    /// Whether a fact speaks of the variable's characters, as "each character of S" does.
    has_letters: bool,
    has_length: bool,
    is_in_bars: bool,
    has_numeric_bound: bool,
    /// Whether an upper bound is above [`GREATEST_NUMBER`].
    is_huge: bool,
    /// The values that the variable may have, as in "c is `o` or `x`".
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

/// Sets the kind of each variable. `unknown` is the kind of a variable that no fact tells anything about.
pub fn decide(input: &mut Input, facts: &[&StatedFact], unknown: ValueKind) {
    name_lengths(input, facts);
    // The certain facts decide first, so that a tentative one can only fill a gap.
    for takes_tentative in [false, true] {
        let mut evidence = vec![Evidence::default(); input.variables.len()];
        for stated in facts.iter().filter(|stated| takes_tentative || !stated.is_tentative) {
            let resolver = Resolver {
                input,
                stated,
                all: facts,
                earlier: &[],
                found: Vec::new(),
                query: None,
            };
            gather(&resolver, &stated.fact, &mut evidence);
        }
        for id in input.ids() {
            if input[id].kind.is_some() {
                continue;
            }
            let found = &evidence[id.0];
            set_kind(input, id, found);
            // A count is an integer, unless it stands in bars as a word would.
            let is_open = input[id].kind.is_none() && (found.is_in_bars || !input.is_count(id));
            if takes_tentative && is_open {
                input[id].kind = Some(unknown);
            }
        }
    }
    declare_tags(input);
}

/// Sets a variable's kind as far as the evidence shows it, and marks a long number as a numeral.
fn set_kind(input: &mut Input, id: VariableId, found: &Evidence) {
    let is_in_a_list = input.is_list(input[id].scope);
    let is_called_integer = found.stated.contains(&ValueKind::Integer);
    let variable = &mut input[id];
    variable.kind = found.kind();
    // "n integers from 2 to 5" looks like an alphabet, but the integers of a list are not words.
    if is_in_a_list && is_called_integer && !found.has_length && !found.is_huge {
        variable.kind = Some(ValueKind::Integer);
    }
    // "An n-digit integer" has a bound on its length, but none on its value.
    let is_single_integer = !is_in_a_list && variable.kind == Some(ValueKind::Integer);
    let has_only_a_length = is_single_integer && found.has_length && !found.has_numeric_bound;
    let has_listed_digits = found.has_letters && is_called_integer && variable.is_word();
    if found.is_huge || has_only_a_length || has_listed_digits {
        variable.kind = Some(ValueKind::Word);
        // A binary number may start with zeros, unless the statement says otherwise.
        variable.promise = (!found.has_letters).then_some(Promise::Numeral);
    }
}

/// Notes each name that only stands for a word's length, as n does in "a string s of length n" if the input has no n.
fn name_lengths(input: &mut Input, facts: &[&StatedFact]) {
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
        let is_subscripted = has_extra_subscript(resolver.input, subject, id);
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
                let number = bound.approximate();
                // A lower bound such as "positive" is also said of numbers that are read as words.
                let is_beyond_one = number.is_none_or(|number| number.abs() > 1.0);
                if relation.is_rising() {
                    found.has_numeric_bound = true;
                    found.is_huge |= number.is_some_and(|number| number > GREATEST_NUMBER);
                } else if relation.is_falling() && is_beyond_one {
                    found.has_numeric_bound = true;
                }
            }
            _ => {}
        }
    }
}

/// Whether the subject writes more subscripts than the variable's own name or its lists account for.
fn has_extra_subscript(input: &Input, subject: &Subject, id: VariableId) -> bool {
    let Referent::Named(names) = &subject.referent else { return false };
    let expected = input.lists_of(id).len().max(input[id].name.subscripts.len());
    names.iter().flat_map(Expr::variables).any(|name| name.subscripts.len() > expected)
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
