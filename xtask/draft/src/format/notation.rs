//! Writing numbers, alphabets and terms as a format does.

use super::input::{Operand, Term};
use crate::formula::{Expr, Function, Operator, Relation};
use itertools::Itertools;

pub fn relation(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Equal => "==",
        Relation::Unequal => "!=",
        Relation::AtLeast => ">=",
        Relation::Greater => ">",
    }
}

/// A short way to write a large number, such as `2e5` or `pow(2, 30)`.
pub fn round_number(number: i128) -> Option<String> {
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    let digits = size.to_string();
    if size >= 10_000 && digits[1..].bytes().all(|digit| digit == b'0') {
        Some(format!("{sign}{}e{}", &digits[..1], digits.len() - 1))
    } else if size >= 1 << 16 && size.is_power_of_two() {
        Some(format!("{sign}pow(2, {})", size.ilog2()))
    } else {
        None
    }
}

pub fn number(number: i128) -> String {
    round_number(number).unwrap_or_else(|| {
        let digits = number.unsigned_abs().to_string();
        let group = if digits.len() > 4 { 3 } else { 4 };
        let groups = digits.as_bytes().rchunks(group).rev().map(String::from_utf8_lossy).join("_");
        if number < 0 { format!("-{groups}") } else { groups }
    })
}

/// Runs of letters or digits become ranges, as in `"#.a-z"`.
pub fn alphabet(letters: &[char]) -> String {
    let letters = letters.iter().copied().sorted().dedup().collect_vec();
    let follows = |a: &char, b: &char| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u8 + 1 == *b as u8
    };
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    };
    format!("{:?}", letters.chunk_by(follows).map(run).join(""))
}

/// How tightly an expression binds, which decides whether it needs brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Atom,
}

/// How a language writes the parts of a term in which languages differ.
pub trait Notation {
    fn operand(&self, operand: &Operand) -> Option<String>;
    fn integer(&self, number: i128) -> String;
    fn power(&self, base: String, exponent: String) -> Option<String>;
    fn call(&self, function: Function, arguments: &[Term]) -> Option<String>;

    fn quotient_sign(&self) -> &str {
        "/"
    }

    /// Writes a term. Returns `None` if the language cannot write some part of it.
    fn term(&self, term: &Term) -> Option<String> {
        write(self, term, Precedence::Sum)
    }
}

fn write(notation: &(impl Notation + ?Sized), term: &Term, least: Precedence) -> Option<String> {
    let (text, precedence) = match term {
        Expr::Integer(number) => (notation.integer(*number), Precedence::Atom),
        Expr::Decimal(number) if number.is_finite() => (format!("{number:?}"), Precedence::Atom),
        Expr::Decimal(_) | Expr::Dots => return None,
        Expr::Text(text) => (format!("{text:?}"), Precedence::Atom),
        Expr::Variable(operand) => (notation.operand(operand)?, Precedence::Atom),
        Expr::Call(function, arguments) => (notation.call(*function, arguments)?, Precedence::Atom),
        Expr::Tuple(parts) => {
            let parts: Vec<_> =
                parts.iter().map(|part| notation.term(part)).collect::<Option<_>>()?;
            (format!("({})", parts.join(", ")), Precedence::Atom)
        }
        Expr::Binary(Operator::Subtract, zero, right) if **zero == Expr::Integer(0) => {
            (format!("-{}", write(notation, right, Precedence::Atom)?), Precedence::Product)
        }
        Expr::Binary(operator, left, right) => {
            let (sign, precedence, of_right) = match operator {
                Operator::Add => ("+", Precedence::Sum, Precedence::Sum),
                Operator::Subtract => ("-", Precedence::Sum, Precedence::Product),
                Operator::Multiply => ("*", Precedence::Product, Precedence::Atom),
                Operator::Divide => {
                    (notation.quotient_sign(), Precedence::Product, Precedence::Atom)
                }
                Operator::Remainder => ("%", Precedence::Product, Precedence::Atom),
                Operator::Power => {
                    return notation.power(notation.term(left)?, notation.term(right)?);
                }
            };
            let (left, right) =
                (write(notation, left, precedence)?, write(notation, right, of_right)?);
            (format!("{left} {sign} {right}"), precedence)
        }
    };
    Some(if precedence < least { format!("({text})") } else { text })
}
