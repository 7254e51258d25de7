//! Applying facts about alphabets, digits, and lists of what a value may be.

use super::constraints::{Constraint, Resolver};
use super::input::{Operand, Term, VariableId};
use super::terms::Comparison;
use crate::facts::{Aspect, Property, Referent, Subject, ValueKind};
use crate::formula::{Expr, Operator, Relation};
use crate::require;
use gridwalk_format::Promise;
use itertools::Itertools;

impl Resolver<'_> {
    /// Whether the term is a character that is compared with a number.
    pub fn is_digit(&self, term: &Term, bound: &Expr) -> bool {
        let is_character = |id: VariableId| self.input[id].kind == Some(ValueKind::Character);
        bound.integer().is_some()
            && matches!(term, Expr::Variable(Operand::Value(id)) if is_character(*id))
    }

    /// Restricts a term to the listed options, as in "c is `L` or `R`" or "t is 1, 2 or 5".
    pub fn choose_among(&mut self, term: Term, options: &[String]) -> Option<()> {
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

    pub fn narrow_alphabet(&mut self, id: VariableId, options: &[String]) -> Option<()> {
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

    pub fn narrow_digits(&mut self, id: VariableId, relation: Relation, bound: i128) -> Option<()> {
        let passes = |digit: &i128| match relation {
            Relation::Less => *digit < bound,
            Relation::AtMost => *digit <= bound,
            Relation::Equal => *digit == bound,
            Relation::Unequal => *digit != bound,
            Relation::AtLeast => *digit >= bound,
            Relation::Greater => *digit > bound,
        };
        let digits = (0..10).filter(passes).map(|digit| digit.to_string()).collect_vec();
        require((0..=10).contains(&bound))?;
        self.narrow_alphabet(id, &digits)
    }

    /// Applies a bound such as `s_i ≤ 5` if the `s_i` are the digits of a word. Returns whether it did.
    pub fn try_bounding_digits(&mut self, left: &Expr, relation: Relation, right: &Expr) -> bool {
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
        // A word of digits is never negative, even if it may have leading zeros.
        if relation == Relation::AtLeast && *bound == Expr::Integer(0) {
            return Some(());
        }
        if self.input[id].promise != Some(Promise::Numeral) {
            return None;
        }
        let comparison = match (relation, bound) {
            (Relation::AtLeast, Expr::Integer(10)) => {
                Comparison::new(id.value().in_bars(), Relation::AtLeast, Expr::Integer(2))
            }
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
