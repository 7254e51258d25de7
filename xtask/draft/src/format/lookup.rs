//! Finding the variables that a formula speaks of.
//!
//! One formula may stand for several. With the values `x_1` and `x_2`, `x_i ≤ 9` is about both, and `x ≤ n` is about
//! the `x` of every kind of query. So each lookup gives a list.

use super::input::{Input, Operand, ScopeId, Term, VariableId};
use crate::formula::{Expr, Name, Operator};
use itertools::Itertools;

/// A formula is resolved in at most this many ways.
const MOST_RESOLUTIONS: usize = 256;

pub struct Lookup<'a> {
    input: &'a Input,
    /// The passage that the formula is in. A variable that this passage introduces is preferred to others of the same
    /// name.
    passage: usize,
    /// The tag of the one kind of query that the formula is about, if it is about one.
    pub query: Option<&'a str>,
}

/// One variable that a name may mean.
#[derive(Clone)]
pub struct Reference {
    pub variable: VariableId,
    /// The subscripts that choose an item of each list around the variable, from the outermost. A formula may omit
    /// them.
    pub positions: Vec<Expr>,
    /// The subscript that chooses a character, if the variable is a word.
    pub letter: Option<Expr>,
    /// The value that each index must have. If `x_i` refers to the variable `x_1`, then i is 1.
    bindings: Vec<(String, Expr)>,
}

/// One way to resolve some expressions, with one variable chosen for each name.
pub struct Resolution {
    pub terms: Vec<Term>,
    /// Whether one list is subscripted by two indices, as in `a_i ≠ a_j`.
    pub has_two_items: bool,
}

/// An index such as `i + 1` that chooses an item of a list.
struct IndexUse<'e> {
    list: ScopeId,
    letter: &'e str,
    /// What is added to the letter.
    offset: i128,
}

/// Keeps only the better references, if there are any.
fn prefer(found: &mut Vec<Reference>, is_better: impl Fn(&Reference) -> bool) {
    if found.iter().any(&is_better) {
        found.retain(is_better);
    }
}

impl<'a> Lookup<'a> {
    pub fn new(input: &'a Input, passage: usize) -> Self {
        Self { input, passage, query: None }
    }

    /// The letter of an expression that is a free index, such as `i`.
    pub fn index_letter<'e>(&self, expr: &'e Expr) -> Option<&'e str> {
        let letters = expr
            .as_letters()
            .filter(|letters| letters.trim_end_matches('\'').chars().count() == 1)?;
        let is_variable = self.input.variables.iter().any(|v| v.name == Name::plain(letters));
        (!is_variable || letters == "i" || letters == "j").then_some(letters)
    }

    /// Whether the name is `i` or `j`, and no variable is called that.
    pub fn is_index(&self, name: &Name) -> bool {
        ["i", "j", "i'", "j'"].contains(&&*name.letters) && self.references(name).is_empty()
    }

    /// The variables that a name may mean. If some match it more closely than others, only those are returned.
    pub fn references(&self, name: &Name) -> Vec<Reference> {
        let input = self.input;
        let is_in_the_query = |id: &VariableId| {
            let own = input.query_of(input[*id].scope);
            own.zip(self.query).is_none_or(|((_, own), wanted)| own == wanted)
        };
        let matching = |has_the_letters: &dyn Fn(&str) -> bool| {
            let named = input.ids().filter(|&id| has_the_letters(&input[id].name.letters));
            named.filter(is_in_the_query).filter_map(|id| self.reference(name, id)).collect_vec()
        };
        let mut found = matching(&|letters| letters == name.letters);
        // The characters of a word S are often called s_i, and the items of a list A are called a_i.
        if found.is_empty() && !name.subscripts.is_empty() {
            found = matching(&|letters| letters.eq_ignore_ascii_case(&name.letters));
        }
        prefer(&mut found, |reference| {
            input[reference.variable].name.subscripts.is_empty() == name.subscripts.is_empty()
        });
        prefer(&mut found, |reference| input[reference.variable].passage == self.passage);
        prefer(&mut found, |reference| input[reference.variable].name == *name);
        found
    }

    /// Matches the name's subscripts to those of one variable. Returns `None` if the name cannot mean that variable.
    fn reference(&self, name: &Name, id: VariableId) -> Option<Reference> {
        let variable = &self.input[id];
        let lists = self.input.lists_of(id).len();
        let is_in_a_repeat =
            self.input.path(variable.scope).any(|s| self.input.count_of(s).is_some());
        let own = &variable.name.subscripts;
        let takes_two_subscripts = own.len() == 2 || lists + usize::from(variable.is_word()) == 2;
        let may_be_two_subscripts =
            name.subscripts.len() == 1 && !matches!(name.subscripts[0], Expr::Integer(_));
        // In a table, the one subscript of `a_{ij}` stands for two.
        let given = if takes_two_subscripts && may_be_two_subscripts {
            name.with_subscripts_apart()
        } else {
            name.clone()
        };

        let (mut positions, mut bindings) = (Vec::new(), Vec::new());
        for (at, subscript) in given.subscripts.into_iter().enumerate() {
            let is_loop_index = |own: &Expr| {
                (is_in_a_repeat || variable.spelled_out.is_some())
                    && matches!(own.as_letters(), Some("i" | "j" | "k"))
            };
            match own.get(at).filter(|own| !is_loop_index(own)) {
                None => positions.push(subscript),
                Some(fixed) if *fixed == subscript => {}
                Some(fixed @ Expr::Integer(_)) => {
                    bindings.push((self.index_letter(&subscript)?.into(), fixed.clone()));
                }
                Some(_) => return None,
            }
        }
        let mut letter = None;
        if positions.len() > lists && variable.is_word() {
            letter = positions.pop();
        }
        // A further subscript may count the tests.
        while positions.len() > lists {
            self.index_letter(&positions.remove(0))?;
        }
        Some(Reference { variable: id, positions, letter, bindings })
    }

    /// Writes a name such as `HW` as a product, unless a variable is called that.
    fn with_products(&self, expr: &Expr) -> Option<Expr> {
        let expr = expr.with_length_as_name(&|name| !self.references(name).is_empty());
        expr.replace_variables(&mut |name: &Name| {
            if let Some((_, word)) = self.input.lengths.iter().find(|(length, _)| length == name) {
                return Some(word.clone().in_bars());
            }
            if name.letters.chars().count() < 2 || !self.references(name).is_empty() {
                return Some(Expr::Variable(name.clone()));
            }
            let mut factors =
                name.letters.chars().map(|letter| Name::plain(&letter.to_string())).collect_vec();
            factors.last_mut()?.subscripts = name.subscripts.clone();
            factors.into_iter().map(Expr::Variable).reduce(|a, b| a.with(Operator::Multiply, b))
        })
    }

    /// Resolves the count of a list that stands in `scope`.
    pub fn count(&self, count: &Expr, scope: ScopeId) -> Option<Term> {
        let count = self.with_products(count)?.replace_variables(&mut |name: &Name| {
            let references = self.references(name).into_iter().map(|reference| reference.variable);
            let mut visible =
                references.filter(|&id| self.input.is_within(scope, self.input[id].scope));
            match visible.next_back() {
                Some(id) => Some(id.value()),
                None if self.is_index(name) && self.input.is_list(scope) => {
                    Some(Expr::Variable(Operand::Subscript(scope)))
                }
                None => None,
            }
        })?;
        super::terms::rounded(&count, super::terms::Rounding::Down)
    }

    /// Every way to resolve the expressions together. Returns `None` if there is none, or if a format cannot state one
    /// of them.
    pub fn resolutions(&self, exprs: &[&Expr]) -> Option<Vec<Resolution>> {
        let exprs: Vec<Expr> =
            exprs.iter().map(|expr| self.with_products(expr)).collect::<Option<_>>()?;
        let mut names: Vec<&Name> = Vec::new();
        for name in exprs.iter().flat_map(Expr::variables) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let candidates = names.iter().map(|&name| (name, self.references(name)));
        let (names, candidates): (Vec<_>, Vec<_>) =
            candidates.filter(|(_, found)| !found.is_empty()).unzip();
        let is_ambiguous = candidates.iter().any(|found| found.len() > 1);
        let choices = candidates.into_iter().multi_cartesian_product().take(MOST_RESOLUTIONS);
        let resolutions = choices
            .filter(|choice| self.are_compatible(choice, is_ambiguous))
            .map(|choice| self.resolution(&exprs, &names, &choice));
        resolutions.collect::<Option<Vec<_>>>().filter(|resolutions| !resolutions.is_empty())
    }

    /// Whether one formula can speak of all the chosen variables at once.
    fn are_compatible(&self, choice: &[Reference], is_ambiguous: bool) -> bool {
        choice.iter().tuple_combinations().all(|(this, that)| {
            let scopes = [this, that].map(|reference| self.input[reference.variable].scope);
            let mut pairs = this.bindings.iter().cartesian_product(&that.bindings);
            // Different indices stand for different values, and one index for one value.
            let agree = pairs.all(|((index, value), (other_index, other_value))| {
                (index == other_index) == (value == other_value)
            });
            agree
                && !self.input.exclude_each_other(scopes[0], scopes[1])
                && (!is_ambiguous || self.input.are_nested(scopes[0], scopes[1]))
        })
    }

    /// Resolves the expressions, given the reference that is chosen for each of the `names`.
    fn resolution(
        &self,
        exprs: &[Expr],
        names: &[&Name],
        choice: &[Reference],
    ) -> Option<Resolution> {
        let indices = self.indices_in(choice);
        let mut has_two_items = false;
        for (this, that) in indices.iter().tuple_combinations() {
            let is_same_letter = this.letter == that.letter;
            if this.list == that.list {
                has_two_items |= !is_same_letter;
                continue;
            }
            // A format can state neither a diagonal such as `a_{i,i}`, nor a rule such as `a_i ≤ b_j`.
            let are_nested = self.input.are_nested(this.list, that.list);
            let is_a_diagonal = is_same_letter && are_nested;
            let is_about_all_pairs = !is_same_letter && !are_nested;
            if is_a_diagonal || is_about_all_pairs {
                return None;
            }
        }
        let last_offset = indices.iter().map(|index| index.offset).max().unwrap_or(0);
        let mut operand_for = |name: &Name| match names.iter().position(|known| *known == name) {
            Some(at) => self.operand(&choice[at], last_offset).map(Expr::Variable),
            // A name that is not a variable may be an index, as the `i` on the right of `p_i < i` is.
            None => {
                let index = indices.iter().find(|index| Name::plain(index.letter) == *name)?;
                Some(Expr::Variable(Operand::Subscript(index.list)).plus(-last_offset))
            }
        };
        let terms = exprs.iter().map(|expr| expr.replace_variables(&mut operand_for));
        Some(Resolution { terms: terms.collect::<Option<_>>()?, has_two_items })
    }

    fn indices_in<'e>(&self, references: &'e [Reference]) -> Vec<IndexUse<'e>> {
        let mut indices = Vec::new();
        for reference in references {
            let lists = self.input.lists_of(reference.variable);
            for (list, position) in lists.into_iter().zip(&reference.positions) {
                if let (Some(rest), offset) = position.split_offset()
                    && let Some(letter) = self.index_letter(rest)
                {
                    indices.push(IndexUse { list, letter, offset });
                }
            }
        }
        indices
    }

    /// The operand for a reference. The item with the greatest offset in the formula, `last_offset`, counts as the
    /// present item. So in `a_i < a_{i+1}`, `a_{i+1}` is the present item and `a_i` the previous one.
    fn operand(&self, reference: &Reference, last_offset: i128) -> Option<Operand> {
        let Reference { variable, positions, letter, .. } = reference;
        let offset_of = |position: &Expr| {
            let (rest, offset) = position.split_offset();
            self.index_letter(rest?).map(|_| offset)
        };
        let offsets: Option<Vec<i128>> = positions.iter().map(offset_of).collect();
        match (offsets.as_deref(), letter) {
            (Some([]), None) => return Some(Operand::Value(*variable)),
            (Some(offsets), None) if offsets.iter().all(|&offset| offset == last_offset) => {
                return Some(Operand::Value(*variable));
            }
            (Some([offset]), None) if *offset == last_offset - 1 => {
                return Some(Operand::Previous(*variable));
            }
            _ => {}
        }
        let lists = self.input.lists_of(*variable);
        let first_letter =
            self.input[*variable].spelled_out.as_ref().map_or(1, |(_, first)| *first);
        let firsts = lists.iter().map(|&list| self.input.first_of(list)).chain([first_letter]);
        let from_zero = |(position, first): (&Expr, i128)| {
            let [resolution] = &self.resolutions(&[position])?[..] else { return None };
            Some(resolution.terms[0].plus(-first))
        };
        let cell: Option<_> = positions.iter().chain(letter).zip(firsts).map(from_zero).collect();
        (positions.len() == lists.len()).then_some(Operand::Cell(*variable, cell?))
    }
}
