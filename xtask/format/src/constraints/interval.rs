//! Arithmetic on intervals. A truth value is 0 or 1, and an interval is empty if its `low` is above its `high`.
//!
//! Results saturate at the ends of `i128`. That loses no valid input, since a format refuses one that overflows.

use crate::syntax::Binary::{self, *};
use gridwalk_choices::Span;

pub const ANY: Span = span(i128::MIN, i128::MAX);
pub const TRUE: Span = point(1);
pub const FALSE: Span = point(0);
pub const EITHER: Span = span(0, 1);

pub const fn span(low: i128, high: i128) -> Span {
    Span { low, high }
}

pub const fn point(value: i128) -> Span {
    span(value, value)
}

pub const fn at_least(low: i128) -> Span {
    span(low, i128::MAX)
}

pub const fn at_most(high: i128) -> Span {
    span(i128::MIN, high)
}

#[inline]
pub fn meet(a: Span, b: Span) -> Span {
    span(a.low.max(b.low), a.high.min(b.high))
}

#[inline]
pub fn hull(a: Span, b: Span) -> Span {
    span(a.low.min(b.low), a.high.max(b.high))
}

#[inline]
pub fn is_empty(a: Span) -> bool {
    a.low > a.high
}

#[inline]
pub fn is_point(a: Span) -> bool {
    a.low == a.high
}

/// An interval that holds every value of `a operator b`.
#[inline(always)]
pub fn forward(operator: Binary, a: Span, b: Span) -> Span {
    let truth = |is_sure: bool, is_possible: bool| span(is_sure.into(), is_possible.into());
    match operator {
        Add => add(a, b),
        Subtract => subtract(a, b),
        Multiply => multiply(a, b),
        Less => truth(a.high < b.low, a.low < b.high),
        AtMost => truth(a.high <= b.low, a.low <= b.high),
        Greater => truth(a.low > b.high, a.high > b.low),
        AtLeast => truth(a.low >= b.high, a.high >= b.low),
        Equal => truth(is_point(a) && a == b, !is_empty(meet(a, b))),
        NotEqual => truth(is_empty(meet(a, b)), !(is_point(a) && a == b)),
        And | Min => span(a.low.min(b.low), a.high.min(b.high)),
        Or | Max => span(a.low.max(b.low), a.high.max(b.high)),
        _ if is_point(a) && is_point(b) => operator.on_integers(a.low, b.low).map_or(ANY, point),
        Divide => divide(a, b),
        Remainder => remainder(a, b),
        Pow => power(a, b),
        ShiftLeft => multiply(a, power(point(2), b)),
        ShiftRight if a.low >= 0 => divide(a, power(point(2), b)),
        BitAnd | BitOr | BitXor if a.low >= 0 && b.low >= 0 => bitwise(operator, a, b),
        _ => ANY,
    }
}

/// The intervals that `a` and `b` must be within, for `a operator b` to be within `result`.
#[inline(always)]
pub fn backward(operator: Binary, result: Span, a: Span, b: Span) -> [Span; 2] {
    let swapped = |[first, second]: [Span; 2]| [second, first];
    let holding = if result == FALSE { operator.opposite() } else { None };
    match holding.unwrap_or(operator) {
        Add => [subtract(result, b), subtract(result, a)],
        Subtract => [add(result, b), subtract(a, result)],
        Multiply => [factor(result, b), factor(result, a)],
        Less => below(a, b, 1),
        AtMost => below(a, b, 0),
        Greater => swapped(below(b, a, 1)),
        AtLeast => swapped(below(b, a, 0)),
        Equal => [b, a],
        NotEqual => [without(a, b), without(b, a)],
        And | Min => {
            [b, a].map(|other| if other.low > result.high { result } else { at_least(result.low) })
        }
        Or | Max => {
            [b, a].map(|other| if other.high < result.low { result } else { at_most(result.high) })
        }
        Divide if a.low >= 0 && b.low > 0 => dividend_and_divisor(result, a, b),
        Remainder if a.low >= 0 && b.low > 0 && is_point(b) => {
            [with_remainder(a, b.low, result), b]
        }
        Pow if b == point(2) => [square_root(result, a), b],
        _ => [a, b],
    }
}

#[inline]
fn add(a: Span, b: Span) -> Span {
    span(a.low.saturating_add(b.low), a.high.saturating_add(b.high))
}

#[inline]
fn subtract(a: Span, b: Span) -> Span {
    span(a.low.saturating_sub(b.high), a.high.saturating_sub(b.low))
}

/// The interval of an operation that takes its least and its greatest value at the ends of its operands.
fn over_corners(a: Span, b: Span, operation: impl Fn(i128, i128) -> i128) -> Span {
    let row = |a| hull(point(operation(a, b.low)), point(operation(a, b.high)));
    hull(row(a.low), row(a.high))
}

#[inline]
fn multiply(a: Span, b: Span) -> Span {
    if a.low >= 0 && b.low >= 0 {
        return span(a.low.saturating_mul(b.low), a.high.saturating_mul(b.high));
    }
    over_corners(a, b, i128::saturating_mul)
}

fn divide(a: Span, b: Span) -> Span {
    let divisors =
        [meet(b, at_most(-1)), meet(b, at_least(1))].into_iter().filter(|&b| !is_empty(b));
    divisors.map(|b| over_corners(a, b, i128::saturating_div)).reduce(hull).unwrap_or(ANY)
}

fn remainder(a: Span, b: Span) -> Span {
    let most = b.low.saturating_abs().max(b.high.saturating_abs()).max(1) - 1;
    let loose = span(a.low.clamp(-most, 0), a.high.clamp(0, most));
    match divide(a, b) {
        quotient if is_point(quotient) => meet(loose, subtract(a, multiply(quotient, b))),
        _ => loose,
    }
}

fn power(base: Span, exponent: Span) -> Span {
    // An exponent below zero is refused, and any above this overflows unless the base is 0 or 1.
    let exponent = span(exponent.low.clamp(0, 128), exponent.high.clamp(0, 128));
    let raise = |base: i128, exponent: i128| base.saturating_pow(exponent as u32);
    if base.low >= 0 {
        return over_corners(base, exponent, raise);
    }
    let most = raise(base.low.saturating_abs().max(base.high), exponent.high);
    let is_even = is_point(exponent) && exponent.low % 2 == 0;
    span(if is_even { 0 } else { -most }, most)
}

fn bitwise(operator: Binary, a: Span, b: Span) -> Span {
    // All the values of an interval share the bits above the highest one in which its ends differ.
    let free_bits =
        |x: Span| (x.low ^ x.high).checked_ilog2().map_or(0, |bit| i128::MAX >> (126 - bit));
    let (free_a, free_b) = (free_bits(a), free_bits(b));
    let (set_a, set_b) = (a.low & !free_a, b.low & !free_b);
    match operator {
        BitAnd => {
            span(set_a & set_b, ((set_a | free_a) & (set_b | free_b)).min(a.high).min(b.high))
        }
        BitOr => span((set_a | set_b).max(a.low).max(b.low), set_a | set_b | free_a | free_b),
        _ => span((set_a ^ set_b) & !(free_a | free_b), (set_a ^ set_b) | free_a | free_b),
    }
}

/// The intervals that `a` and `b` must be within, for `a + gap <= b` to hold.
#[inline]
fn below(a: Span, b: Span, gap: i128) -> [Span; 2] {
    [at_most(b.high.saturating_sub(gap)), at_least(a.low.saturating_add(gap))]
}

/// Removes `other` from `a`, if `other` is a single value at one end of `a`. An interval cannot have a gap in its
/// middle.
fn without(a: Span, other: Span) -> Span {
    let is_lost = |end| i128::from(other == point(end));
    span(a.low.saturating_add(is_lost(a.low)), a.high.saturating_sub(is_lost(a.high)))
}

/// The numbers that give `product` when they are multiplied by `other`.
fn factor(product: Span, other: Span) -> Span {
    let other = if product.contains(0) { other } else { without(other, point(0)) };
    if other.low <= 0 && other.high >= 0 || is_empty(other) {
        return ANY;
    }
    if other.high < 0 {
        return factor(subtract(point(0), product), subtract(point(0), other));
    }
    let rounded_up = |a: i128, b: i128| a.div_euclid(b) + i128::from(a.rem_euclid(b) > 0);
    span(
        rounded_up(product.low, if product.low > 0 { other.high } else { other.low }),
        product.high.div_euclid(if product.high > 0 { other.low } else { other.high }),
    )
}

/// The intervals that `a` and `b` must be within, for `a / b` to be within `quotient`. Neither operand may be
/// negative.
fn dividend_and_divisor(quotient: Span, a: Span, b: Span) -> [Span; 2] {
    let (least, past) = (quotient.low.max(0), quotient.high.max(0).saturating_add(1));
    let past_dividend = past.saturating_mul(b.high);
    let most_dividend = if past_dividend == i128::MAX { past_dividend } else { past_dividend - 1 };
    let least_divisor = if past == i128::MAX { 1 } else { a.low / past + 1 };
    [
        span(least.saturating_mul(b.low), most_dividend),
        span(least_divisor, a.high.checked_div(least).unwrap_or(i128::MAX)),
    ]
}

/// Moves each end of `a` inward, to the first number whose remainder is within `wanted`.
fn with_remainder(a: Span, modulus: i128, wanted: Span) -> Span {
    let (at_low, at_high) = (a.low % modulus, a.high % modulus);
    let up = if wanted.contains(at_low) { 0 } else { (wanted.low - at_low).rem_euclid(modulus) };
    let down =
        if wanted.contains(at_high) { 0 } else { (at_high - wanted.high).rem_euclid(modulus) };
    span(a.low.saturating_add(up), a.high - down)
}

fn square_root(square: Span, root: Span) -> Span {
    let most = square.high.max(0).isqrt();
    let least = if square.low > 0 { (square.low - 1).isqrt() + 1 } else { 0 };
    span(
        if root.low > -least { least } else { -most },
        if root.high < least { -least } else { most },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{State, Value};
    use gridwalk_choices::Random;

    const OPERATORS: [Binary; 19] = [
        Add, Subtract, Multiply, Divide, Remainder, ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor,
        Equal, NotEqual, Less, AtMost, Greater, AtLeast, Min, Max, Pow,
    ];

    fn exactly(operator: Binary, a: i128, b: i128) -> Option<i128> {
        match operator.apply(Value::Int(a), Value::Int(b), &State::default(), &mut 0).ok()? {
            Value::Bool(truth) => Some(truth.into()),
            number => number.int(),
        }
    }

    #[test]
    fn no_operator_loses_a_value_in_either_direction() {
        let random = &mut Random::new(1);
        let around = |value: i128, random: &mut Random| {
            let mut reach = || *random.pick(&[0, 0, 1, 2, 7, 100, i128::MAX]);
            span(value.saturating_sub(reach()), value.saturating_add(reach()))
        };
        for _ in 0..200_000 {
            let operator = *random.pick(&OPERATORS);
            let [a, b] =
                [40, 12].map(|range| i128::from(random.up_to(range)) - i128::from(range / 3));
            let Some(result) = exactly(operator, a, b) else { continue };
            let (of_a, of_b) = (around(a, random), around(b, random));
            let of_result = forward(operator, of_a, of_b);
            assert!(of_result.contains(result), "{a} {operator:?} {b} in {of_a:?}, {of_b:?}");
            let wanted = meet(of_result, around(result, random));
            if wanted != of_result {
                let [for_a, for_b] = backward(operator, wanted, of_a, of_b);
                assert!(
                    for_a.contains(a) && for_b.contains(b),
                    "{a} {operator:?} {b} in {of_a:?}, {of_b:?}, {wanted:?}"
                );
            }
        }
    }
}
