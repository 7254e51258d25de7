//! Names for the variables that a format, Rust, C++ and Python all accept.

use super::input::{Input, ScopeId};
use crate::facts::Value;
use crate::formula::{Expr, Name};
use itertools::Itertools;

const LONGEST_IDENTIFIER: usize = 24;

/// The keywords of the four languages that a statement might use as a name, and what the reading code itself uses.
const RESERVED: &str = "abs abstract and as asm assert async auto await become bool box break case catch char cin \
    class const continue count crate def default del delete do double dyn elif else enum except export extern \
    false final finally float fn for friend from gen global goto has_more if impl import in inline input int io is \
    iter lambda len let list long loop macro match max min mod move mut mutable new next not of once open operator \
    or override pass pow print priv private protected pub public raise range ref register return self set short \
    signed sizeof static std str string struct sum super switch template this throw tokens trait true try type \
    typeof union unsafe unsigned use using vector virtual void where while with xor yield";

#[derive(Clone)]
pub struct Identifiers {
    /// The name of each variable of the statement, without its subscripts.
    letters: Vec<String>,
}

impl Identifiers {
    pub fn of(values: &[&Value]) -> Self {
        Self { letters: values.iter().map(|value| value.name.letters.clone()).collect() }
    }

    /// `x_1` becomes `x1`, `a_i` becomes `a`, and `N` becomes `n`, or `big_n` if there is an `n` too.
    pub fn for_name(&self, name: &Name, taken: &[&str]) -> String {
        let lower = name.letters.to_lowercase();
        let clashes_with_lowercase = lower != name.letters && self.letters.contains(&lower);
        let mut identifier = if clashes_with_lowercase { format!("big_{lower}") } else { lower };
        identifier = identifier.replace('\'', "_prime").replacen('|', "len_", 1);
        for subscript in &name.subscripts {
            match (subscript, subscript.as_letters()) {
                (Expr::Integer(number @ 0..), _) => identifier += &number.to_string(),
                (_, Some("i" | "j" | "k") | None) => {}
                (_, Some(letters)) => identifier += &format!("_{}", letters.to_lowercase()),
            }
        }
        identifier.retain(|sign| sign.is_ascii_alphanumeric() || sign == '_');
        identifier.truncate(LONGEST_IDENTIFIER);
        if !identifier.starts_with(|sign: char| sign.is_ascii_alphabetic()) {
            identifier.insert_str(0, "value");
        }
        unused(&identifier, taken)
    }
}

impl Input {
    /// A name that no variable has.
    pub fn helper_name(&self, wanted: &str) -> String {
        let taken = self.variables.iter().map(|variable| variable.identifier.as_str());
        unused(wanted, &taken.collect_vec())
    }

    /// The index of a loop that is nested this deep in other loops.
    pub fn index_name(&self, depth: usize) -> String {
        self.helper_name(["i", "j", "k"].get(depth).unwrap_or(&"l"))
    }

    /// The name of a list that is declared as an array. Several columns give a name such as `u_v`.
    pub fn list_name(&self, list: ScopeId) -> String {
        let columns = self.ids().filter(|&id| self.is_within(self[id].scope, list));
        match &columns.map(|id| self[id].identifier.as_str()).collect_vec()[..] {
            [only] => only.to_string(),
            several => self.helper_name(&several.join("_")),
        }
    }
}

/// The wanted identifier, with `_value` after it if it is reserved, or a number if it is taken.
fn unused(wanted: &str, taken: &[&str]) -> String {
    let is_reserved = RESERVED.split(' ').any(|word| word == wanted);
    let plain = if is_reserved { format!("{wanted}_value") } else { wanted.to_owned() };
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let mut candidates = std::iter::once(plain).chain(numbered);
    candidates.find(|identifier| !taken.contains(&identifier.as_str())).unwrap_or_default()
}
