//! Promises about one word or one number.

use super::violation::{violation, Checked};
use std::fmt::Display;

/// The word is one of `words`. Inlining lets the compiler compare it with constants.
#[inline(always)]
pub fn one_of(word: &str, words: &[&str]) -> Checked {
    for &allowed in words {
        if word == allowed {
            return Ok(());
        }
    }
    none_of(word, words)
}

#[cold]
fn none_of(word: &str, words: &[&str]) -> Checked {
    let shown: String = word.chars().take(48).collect();
    violation(0, format!("expected one of {words:?}, found {shown:?}"))
}

/// Each of `([{<` is closed by its matching bracket, the innermost first. Other characters are
/// ignored.
pub fn balanced(word: &str) -> Checked {
    const OPENING: &str = "([{<";
    const CLOSING: &str = ")]}>";
    let (mut open, mut last) = (Vec::new(), 0);
    for (index, letter) in word.chars().enumerate() {
        last = index;
        if let Some(kind) = OPENING.find(letter) {
            open.push(kind);
        }
        if CLOSING.contains(letter) && open.pop() != CLOSING.find(letter) {
            return violation(
                index,
                format!("expected balanced brackets, found a stray {letter:?}"),
            );
        }
    }
    match open.len() {
        0 => Ok(()),
        count => violation(last, format!("expected balanced brackets, found {count} left open")),
    }
}

/// The word is decimal digits, and starts with 0 only if that is all of it.
pub fn numeral(word: &str) -> Checked {
    match word.chars().enumerate().find(|(_, letter)| !letter.is_ascii_digit()) {
        _ if word.is_empty() => violation(0, "expected a numeral, found nothing".into()),
        _ if word.len() > 1 && word.starts_with('0') => {
            violation(0, "expected a numeral, found a leading zero".into())
        }
        Some((index, letter)) => violation(index, format!("expected a digit, found {letter:?}")),
        None => Ok(()),
    }
}

/// The float can be written with at most `most` decimals. So zeros at its end do not count.
#[inline]
pub fn decimals(value: impl Copy + Display + Into<f64>, most: usize) -> Checked {
    // Printing a float is slow. There is no need to if rounding it to `most` decimals gives it back.
    let (magnitude, unit) = (value.into().abs(), 10u64.pow(most.min(15) as u32) as f64);
    let rounded = (magnitude * unit + 0.5) as i64;
    if rounded < 1 << 53 && rounded as f64 / unit == magnitude {
        return Ok(());
    }
    let text = value.to_string();
    if text.split_once('.').map_or(0, |(_, decimals)| decimals.len()) > most {
        return violation(0, format!("expected at most {most} decimals, found {text}"));
    }
    Ok(())
}

/// The value is a prime below 2^64.
pub fn prime(value: i128) -> Checked {
    match u64::try_from(value.max(0)) {
        Ok(n) if is_prime(n) => Ok(()),
        Ok(_) => violation(0, format!("expected a prime, found {value}")),
        Err(_) => violation(0, "expected a prime below 2^64, found a greater number".into()),
    }
}

/// The Miller-Rabin test, with bases that are known to let no composite of that size pass.
fn is_prime(n: u64) -> bool {
    if n < 3 || n % 2 == 0 {
        return n == 2;
    }
    let bases: &[u64] =
        if n < 1 << 32 { &[2, 7, 61] } else { &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37] };
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    bases.iter().filter(|&&base| base % n != 0).all(|&base| {
        let bits = (0..64 - odd.leading_zeros()).rev().map(|bit| odd >> bit & 1 == 1);
        let power = bits.fold(1, |x, is_set| times(times(x, x), if is_set { base } else { 1 }));
        let squares = std::iter::successors(Some(power), |&x| Some(times(x, x)));
        power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}
