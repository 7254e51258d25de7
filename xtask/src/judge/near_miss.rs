//! Noticing that a wrong output differs only in letter case, in spacing, or in a float's last digits.

use super::window::Window;
use anyhow::Result;
use gridwalk_exec::{Comparison, Mode};
use itertools::Itertools;
use std::fs::File;
use std::io::Take;

/// The tolerances that statements usually give, from the strictest.
const TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-5, 1e-4, LOOSEST_TOLERANCE];
const LOOSEST_TOLERANCE: f64 = 1e-3;

const IMPRECISE: &str = "the output is close, but not within the tolerance; print more digits, \
                         or work with more precision";

/// A function that opens the answer and the output, each at its start.
type Texts<'a> = &'a dyn Fn() -> Result<[Take<File>; 2]>;

/// Returns a hint if an output that the comparison `strict` has rejected is nearly right. The hint says what
/// differs, and names the settings that would allow the difference. It names no setting that the user has set
/// already, since that setting is taken to be the real judge's rule.
pub fn hint(strict: Comparison, texts: Texts) -> Result<Option<String>> {
    let Some(lenient) = least_lenient(strict, texts)? else { return Ok(None) };
    let tolerances = |c: Comparison| (c.absolute_tolerance, c.relative_tolerance);
    let (mut differences, mut settings) = (Vec::new(), Vec::new());
    if let Some(most) = lenient.absolute_tolerance
        && tolerances(lenient) != tolerances(strict)
    {
        if tolerances(strict) != (None, None) {
            return Ok(Some(IMPRECISE.into()));
        }
        differences.push("the last digits of floats");
        settings
            .extend(["absolute", "relative"].map(|kind| format!("`{kind}-tolerance = {most:e}`")));
    }
    if lenient.ignore_case != strict.ignore_case {
        differences.push("letter case");
        settings.push("`ignore-case = true`".into());
    }
    if lenient.mode != strict.mode {
        differences.push("spacing");
        if strict.mode == Mode::default() {
            settings.push("`compare = \"tokens\"`".into());
        }
    }
    let mut hint = format!("the output differs only in {}", differences.iter().join(" and "));
    if !settings.is_empty() {
        hint += &format!("; if the judge allows that, set {}", settings.iter().join(" and "));
    }
    Ok(Some(hint))
}

/// Finds the strictest comparison that accepts the output, if there is one. It first ignores spacing and letter
/// case, and adds a tolerance if floats differ. Then it restores each rule of `strict` that the output can pass.
fn least_lenient(strict: Comparison, texts: Texts) -> Result<Option<Comparison>> {
    let passes =
        |comparison: Comparison| anyhow::Ok(comparison.first_difference(texts()?)?.is_none());
    let mut lenient = Comparison { mode: Mode::Tokens, ignore_case: true, ..strict };
    if let Some(places) = lenient.first_difference(texts()?)? {
        // Try a tolerance only if the differing token has a decimal point. Two large integers can be within a
        // relative tolerance of each other too, but such an output is simply wrong.
        let mut is_at_a_float = false;
        for (place, mut text) in places.into_iter().zip(texts()?) {
            is_at_a_float |= Window::around(place, &mut text)?.token().contains(&b'.');
        }
        if !is_at_a_float || !passes(within(LOOSEST_TOLERANCE, lenient))? {
            return Ok(None);
        }
        for tolerance in TOLERANCES {
            if passes(within(tolerance, lenient))? {
                lenient = within(tolerance, lenient);
                break;
            }
        }
    }
    if passes(Comparison { ignore_case: strict.ignore_case, ..lenient })? {
        lenient.ignore_case = strict.ignore_case;
    }
    if passes(Comparison { mode: strict.mode, ..lenient })? {
        lenient.mode = strict.mode;
    }
    Ok(Some(lenient))
}

fn within(tolerance: f64, comparison: Comparison) -> Comparison {
    let tolerance = Some(tolerance);
    Comparison { absolute_tolerance: tolerance, relative_tolerance: tolerance, ..comparison }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Read, Seek, Write};

    fn hinted(strict: Comparison, answer: &str, output: &str) -> Option<String> {
        let open = |text: &str| {
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file.rewind().unwrap();
            file.take(text.len() as u64)
        };
        let hint = hint(strict, &|| Ok([answer, output].map(open))).unwrap()?;
        Some(
            hint.replace("the output differs only in ", "")
                .replace(" if the judge allows that, set", ""),
        )
    }

    #[test]
    fn only_the_settings_that_are_needed_are_named() {
        let usual = |answer, output| hinted(Comparison::default(), answer, output).unwrap();
        assert_eq!(usual("Yes\n", "YES\n"), "letter case; `ignore-case = true`");
        assert_eq!(usual("1 2\n", "1\n2\n"), "spacing; `compare = \"tokens\"`");
        assert_eq!(
            usual("a b", "A  b"),
            "letter case and spacing; `ignore-case = true` and `compare = \"tokens\"`"
        );
        assert_eq!(
            usual("7 0.3333333", "7 0.333333"),
            "the last digits of floats; `absolute-tolerance = 1e-6` and `relative-tolerance = 1e-6`"
        );
        assert!(usual("2", "2.0").contains("1e-9"));
        let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
        assert_eq!(hinted(exact, "1\n", "1 \n").unwrap(), "spacing");
        let tolerant = within(1e-6, Comparison::default());
        assert_eq!(hinted(tolerant, "a 1.0", "A 1").unwrap(), "letter case; `ignore-case = true`");
        assert_eq!(hinted(tolerant, "1.0", "1.00001").unwrap(), IMPRECISE);
    }

    #[test]
    fn a_real_difference_gets_no_hint() {
        for (answer, output) in [
            ("0.5 1000000007", "0.5 1000000008"),
            ("0.5", "0.51"),
            ("Yes\n1\n", "YES\n2\n"),
            ("1 2", "12"),
            ("1.5", ""),
        ] {
            assert_eq!(hinted(Comparison::default(), answer, output), None, "{output}");
        }
    }
}
