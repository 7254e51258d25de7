//! How an output is judged.

use crate::facts::grammar::{Parts, Table, row};
use crate::facts::output::OutputRule::{self, *};
use crate::formula::Expr;

/// Phrases that tell how an output is judged. They may stand anywhere in a sentence about the output.
#[rustfmt::skip]
pub static OUTPUT_RULE: Table = Table { name: "output rule", rows: &[
    row("(absolute [error] (or|and|/) relative|relative [error] (or|and|/) absolute|絶対 [誤差] (または|もしくは|あるいは|か|と|・) 相対|相対 [誤差] (または|もしくは|あるいは|か|と|・) 絶対) {<term>|,|exceed|exceeding|correct|strictly} <expr>", "absolute or relative error is at most $10^{-6}$", |p| tolerance(p, &[Absolute, Relative])),
    row("(absolute (error|precision|difference)|絶対誤差) {<term>|,|exceed|exceeding|correct|strictly} <expr>", "absolute error of at most $10^{-9}$", |p| tolerance(p, &[Absolute])),
    row("(relative (error|precision)|相対誤差) {<term>|,|exceed|exceeding|correct|strictly} <expr>", "relative error does not exceed $0.001$", |p| tolerance(p, &[Relative])),
    row("in (any|either|arbitrary) [letter] (case|register)|case insensitive|大文字 {<term>|,|'・'} 小文字 {<term>|,} (区別し|区別され|どちら|いずれ)", "in any letter case", |p| p.put(AnyLetterCase)),
    row("(print|output) any|any (correct|valid|suitable|such)|any of (them|these) (will|is|may|can)|in (any|arbitrary) order|if there (are|exist) (multiple|several|many) [possible|correct|valid|such|optimal] (answer|solution)|どれを出力|いずれを出力", "print any", |p| p.put(SeveralAnswers)),
]};

fn tolerance(parts: &mut Parts, kinds: &[fn(f64) -> OutputRule]) -> Option<()> {
    let error = parts.take::<Expr>()?.approximate()?;
    // `powf` may miss 1e-6 by a rounding error. Printing the number and parsing it again removes that error.
    let error: f64 = format!("{error:.3e}").parse().ok()?;
    if error > 0.0 && error < 1.0 {
        parts.put_all(kinds.iter().map(|kind| kind(error)))
    } else {
        None
    }
}
