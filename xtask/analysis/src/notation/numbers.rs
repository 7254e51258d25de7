//! Finds numbers and powers that are written in another notation.

use super::Fix;
use super::line::{Kind, Line};
use gridwalk_format::IntegerType;

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    is_digits(text) && text.len() <= 3 && !text.starts_with('0')
}

fn is_later_group(text: &str) -> bool {
    is_digits(text) && text.len() == 3
}

/// Finds digits in groups of three: `200,000`, `200 000`, `1'000'000`, `200.000` and TeX's
/// `200\,000`.
pub fn grouped_digits(line: &Line, start: usize) -> Option<Fix> {
    if line.at(start).contains('.') {
        return grouped_by_dots(line, start);
    }
    if !is_first_group(line.at(start)) {
        return None;
    }
    let (mut groups, mut end) = (vec![line.at(start)], start + 1);
    loop {
        let is_separator = match line.at(end) {
            // `min(5,100)` has two arguments, but nobody writes an argument as `000`.
            "," => {
                line.at(end + 1).starts_with('0') || groups.len() > 1 || !is_in_list(line, start)
            }
            other => matches!(other, "'" | "’" | "\\," | "{,}"),
        };
        let next = end + usize::from(is_separator && line.is_joined(end + 1));
        if !is_later_group(line.at(next)) {
            return (groups.len() > 1).then(|| Fix::new(start..end, groups.join("_")));
        }
        groups.push(line.at(next));
        end = next + 1;
    }
}

fn is_in_list(line: &Line, index: usize) -> bool {
    let opening = line.last_before(index, &["in", "..", "..=", ";"]);
    opening.is_some_and(|opening| matches!(line.at(opening), "(" | "["))
}

fn grouped_by_dots(line: &Line, index: usize) -> Option<Fix> {
    let text = line.at(index);
    let (first, rest) = text.split_once('.')?;
    if !is_first_group(first) || !rest.split('.').all(is_later_group) {
        return None;
    }
    let fix = Fix::new(index..index + 1, text.replace('.', "_"));
    if rest.contains('.') {
        return Some(fix);
    }
    // `1.000` could be a thousand or a float. `1.00` can only be a float, so offer that spelling.
    let decimals = rest.strip_suffix('0').map_or_else(|| format!("{rest}0"), String::from);
    (!line.is_about_floats(index)).then(|| fix.or(format!("`{first}.{decimals}` for the float")))
}

/// Finds a decimal comma, as in `1,5`, where the comma cannot separate two items of a list.
pub fn decimal_comma(line: &Line, start: usize) -> Option<Fix> {
    let (whole, decimals) = (line.at(start), line.at(start + 2));
    let is_decimal = line.at(start + 1) == ","
        && is_digits(whole)
        && is_digits(decimals)
        && line.is_joined(start + 2)
        && !is_in_list(line, start)
        && line.is_about_floats(start);
    is_decimal.then(|| Fix::new(start..start + 3, format!("{whole}.{decimals}")))
}

/// Finds letters directly after a number: C++'s `1LL`, the product `2n`, and the `x` of `2x10^5`.
pub fn suffix(line: &Line, start: usize) -> Option<Fix> {
    if !line.is(start, Kind::Number) || !line.is(start + 1, Kind::Word) {
        return None;
    }
    let (number, suffix) = (line.at(start), line.at(start + 1));
    let is_type = IntegerType::named(suffix).is_some()
        || matches!(&*suffix.to_lowercase(), "l" | "ll" | "u" | "ul" | "ull" | "f");
    let text = match suffix {
        "x10" => format!("{number}*10"),
        "x" if line.is(start + 2, Kind::Number) => format!("{number} *"),
        _ if !line.is_joined(start + 1) => return None,
        _ if line.names.declared.contains(suffix) => format!("{number} * {suffix}"),
        _ if is_type => number.into(),
        _ => return None,
    };
    Some(Fix::new(start..start + 2, text))
}

/// Finds powers such as `2*10**5`, `10^{9}` and `2^n`.
pub fn power(line: &Line, sign: usize) -> Option<Fix> {
    if !matches!(line.at(sign), "^" | "**") || !line.follows_operand(sign) {
        return None;
    }
    let (exponent, end) = match line.at(sign + 1) {
        "(" | "{" => {
            let closing = line.end_from(sign + 2, &[]);
            (line.source(sign + 2..closing), closing + 1)
        }
        first => {
            let last = sign + 1 + usize::from(first == "-");
            (line.is_value(last).then(|| line.source(sign + 1..last + 1))?, last + 1)
        }
    };
    let start = match line.before(sign) {
        ")" | "]" => {
            let opening = line.last_before(sign - 1, &[])?;
            opening - usize::from(opening > 0 && line.is_value(opening - 1))
        }
        _ => sign - 1,
    };
    let (base, end) = (line.source(start..sign), end.min(line.tokens.len()));
    if base == "10" && is_digits(exponent.trim_start_matches('-')) {
        let has_factor = start >= 2
            && line.before(start) == "*"
            && line.at(start - 2).split('.').all(is_digits)
            && !matches!(line.before(start - 2), "/" | "%" | "^" | "**");
        let (start, factor) =
            if has_factor { (start - 2, line.at(start - 2)) } else { (start, "1") };
        return Some(Fix::new(start..end, format!("{factor}e{exponent}")));
    }
    let fix = Fix::new(start..end, format!("pow({base}, {exponent})"));
    Some(match line.at(sign) {
        "^" => fix.or(format!("`xor({base}, {exponent})` for exclusive or")),
        _ => fix,
    })
}

/// Finds a leading zero, as in `0777`, which C++ reads as 511 and Rust as 777.
pub fn octal(line: &Line, index: usize) -> Option<Fix> {
    let digits = line.at(index).strip_prefix('0')?.trim_start_matches('0');
    let fix = || Fix::new(index..index + 1, digits).or(format!("`0o{digits}` for octal"));
    u128::from_str_radix(digits, 8).is_ok_and(|value| value > 7).then(fix)
}

/// Finds a fraction such as `1/2` where a float is meant. Integer division would round it to 0.
pub fn fraction(line: &Line, start: usize) -> Option<Fix> {
    let (numerator, denominator) = (line.at(start), line.at(start + 2));
    if line.at(start + 1) != "/" || !is_digits(numerator) || denominator.contains(['.', '-']) {
        return None;
    }
    let is_inexact = numerator.parse::<f64>().ok()? % denominator.parse::<f64>().ok()? > 0.0;
    let fix = || {
        Fix::new(
            start..start + 3,
            format!("{numerator}.0{}", &line.source(start..start + 3)[numerator.len()..]),
        )
    };
    (is_inexact && line.is_about_floats(start)).then(fix)
}
