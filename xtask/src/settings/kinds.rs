//! The kinds of value that settings take, and what each accepts.

use super::NamedProgram;
use crate::judge::Verdict;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

/// How a value is written on the command line.
pub enum Syntax {
    /// The option needs no value: `--ignore-case` alone means `true`.
    Flag,
    /// A number. The string is the placeholder that `--help` shows for the value, such as `N`.
    Number(&'static str),
    Text(String),
}

pub trait Kind {
    type Field;

    fn syntax(&self) -> Syntax;

    /// Checks `value` and stores it in `field`. Paths in `value` are relative to `folder`.
    ///
    /// An error's message, such as "must be a string", has no subject, because the caller prints
    /// the key and the value before it.
    fn set(&self, field: &mut Self::Field, value: &Value, folder: &Path) -> Result<()>;
}

/// Defines a kind of setting whose parsed value simply replaces what the field held before.
macro_rules! kind {
    ($Kind:ident -> $Field:ty, $syntax:expr, |$value:ident, $folder:tt| $parse:expr) => {
        pub struct $Kind;

        impl Kind for $Kind {
            type Field = $Field;

            fn syntax(&self) -> Syntax {
                $syntax
            }

            fn set(&self, field: &mut $Field, $value: &Value, $folder: &Path) -> Result<()> {
                *field = $parse;
                Ok(())
            }
        }
    };
}

kind!(Flag -> bool, Syntax::Flag, |value, _| value.as_bool().context("must be true or false")?);
kind!(FlagOrUnset -> Option<bool>, Syntax::Flag, |value, _| {
    Some(value.as_bool().context("must be true or false")?)
});
kind!(FilePath -> Option<std::path::PathBuf>, Syntax::Text("FILE".into()), |value, folder| {
    Some(std::path::absolute(folder.join(text(value)?))?)
});
kind!(Tolerance -> Option<f64>, Syntax::Number("X"), |value, _| tolerance(value)?);
kind!(Points -> Option<f64>, Syntax::Number("X"), |value, _| {
    Some(value.as_f64().filter(|&points| points >= 0.0).context("must be a number that is not negative")?)
});
kind!(Text -> Option<String>, Syntax::Text("TEXT".into()), |value, _| Some(text(value)?));
kind!(Words -> Vec<String>, Syntax::Text("WORDS".into()), |value, _| words(value)?);
kind!(FileName -> Option<String>, Syntax::Text("NAME".into()), |value, _| Some(file_name(value)?));
kind!(ProgramName -> Option<NamedProgram>, Syntax::Text("PROGRAM".into()), |value, folder| {
    Some(program(value, folder)?)
});
kind!(ProgramNames -> Vec<NamedProgram>, Syntax::Text("PROGRAM".into()), |value, folder| {
    one_or_several(value).iter().map(|one| program(one, folder)).try_collect()?
});
kind!(WordLists -> Vec<Vec<String>>, Syntax::Text("WORDS".into()), |value, _| {
    one_or_several(value).iter().map(words).try_collect()?
});

/// Splits a setting that may hold one value or a list of values. A single value may itself be a
/// list of words, such as `["python3", "a.py"]`. So only a list that contains lists, such as
/// `[["a.py"], ["b.cpp"]]`, counts as several values.
fn one_or_several(value: &Value) -> &[Value] {
    let several = value.as_array().filter(|items| items.iter().any(Value::is_array));
    several.map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Value) -> Result<String> {
    value.as_str().map(String::from).context("must be a string")
}

fn words(value: &Value) -> Result<Vec<String>> {
    let items = value.as_array().and_then(|items| items.iter().map(|v| text(v).ok()).collect());
    items.context("must be a list of strings")
}

fn file_name(value: &Value) -> Result<String> {
    let name = text(value)?;
    let is_plain = !name.contains(['/', '\\', ':', '\0']) && !["", ".", ".."].contains(&&*name);
    ensure!(is_plain, "must be a file's name, with no folder");
    Ok(name)
}

fn program(value: &Value, folder: &Path) -> Result<NamedProgram> {
    let folder = std::path::absolute(folder)?;
    match (value.as_str(), words(value)) {
        (Some(text), _) => Ok(NamedProgram::Text { text: text.into(), folder }),
        (_, Ok(words)) if !words.is_empty() => Ok(NamedProgram::Words { words, folder }),
        _ => bail!("must be a path, or a list of a command's words"),
    }
}

/// Parses a tolerance. The value `false` gives `None`, which lets a problem turn off a tolerance
/// that the workspace has set.
fn tolerance(value: &Value) -> Result<Option<f64>> {
    match value.as_f64() {
        Some(number) if value.is_f64() && seems_to_lack_a_minus(number) => {
            bail!("is the exponent's minus sign missing, as in 1e-6? If not, write it as {number}")
        }
        Some(number @ 0.0..) => Ok(Some(number)),
        _ if value == false => Ok(None),
        _ => bail!("must be a number that is not negative"),
    }
}

/// Whether a tolerance looks like a typing mistake, such as `1e6` for `1e-6`. A tolerance that
/// large would let nearly any output pass.
fn seems_to_lack_a_minus(tolerance: f64) -> bool {
    tolerance >= 10.0 && tolerance.fract() == 0.0
}

/// Turns an imported package's tolerance into a setting's value. A large whole tolerance is written
/// as an integer, because as a float it would be refused as a mistyped exponent.
pub fn tolerance_value(tolerance: f64) -> Value {
    if seems_to_lack_a_minus(tolerance) { (tolerance as i64).into() } else { tolerance.into() }
}

/// The kind of a setting that takes an integer in this range.
pub struct Whole(pub RangeInclusive<u64>);

impl Kind for Whole {
    type Field = u64;

    fn syntax(&self) -> Syntax {
        Syntax::Number("N")
    }

    fn set(&self, field: &mut u64, value: &Value, _: &Path) -> Result<()> {
        let (least, most) = (self.0.start(), self.0.end());
        let number = value.as_u64().filter(|number| self.0.contains(number));
        *field =
            number.with_context(|| format!("must be a whole number from {least} to {most}"))?;
        Ok(())
    }
}

/// The kind of a setting that takes one of these names, each of which stands for a value.
pub struct OneOf<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: Copy> Kind for OneOf<T> {
    type Field = T;

    fn syntax(&self) -> Syntax {
        Syntax::Text(self.0.iter().map(|(name, _)| name).join("|"))
    }

    fn set(&self, field: &mut T, value: &Value, _: &Path) -> Result<()> {
        let found = self.0.iter().find(|(name, _)| value == name);
        let names = || self.0.iter().map(|(name, _)| name).join(", ");
        *field = found.with_context(|| format!("must be one of {}", names()))?.1;
        Ok(())
    }
}

/// The kind of a setting that maps names to verdicts. A problem's entries are added to those that
/// the workspace has set, and do not replace the whole table.
pub struct Verdicts;

impl Kind for Verdicts {
    type Field = BTreeMap<String, Verdict>;

    fn syntax(&self) -> Syntax {
        Syntax::Text("TABLE".into())
    }

    fn set(&self, field: &mut Self::Field, value: &Value, _: &Path) -> Result<()> {
        for (name, verdict) in value.as_object().context("must be a table of names and verdicts")? {
            field.insert(name.clone(), verdict.as_str().unwrap_or("").parse()?);
        }
        Ok(())
    }
}
