//! What a sentence says that a line of the input holds.

use super::fact::{Fact, Property, Referent, Subject, ValueKind};
use super::structure::{Item, Repeat, Value};
use crate::formula::{Expr, Name};
use itertools::Itertools;

/// Where in the input a sentence says that some values are.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// "The second line"
    Line,
    /// "The first line of each test case"
    LineOfEach,
    /// "The next n lines"
    Lines(Expr),
    /// "Each of these lines", after they were announced
    EachLine,
    /// "Each query", which may take several lines
    EachItem,
    /// "The input consists of two lines", which may go on with "each line holds" or with "the first line holds"
    AllLines(Expr),
    /// The sentence names no line.
    Unspecified,
    /// A query that starts with this tag
    Query(String),
}

/// Values of one kind that are introduced together, such as "n distinct integers a_1, …, a_n".
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub count: Option<Expr>,
    pub names: Vec<Expr>,
    pub properties: Vec<Property>,
    /// Whether `count` counts pairs of values.
    pub is_of_pairs: bool,
}

/// A place in the input, and the groups of values that stand there. With no groups, it only announces some lines, as "n
/// lines follow" does.
#[derive(Clone)]
pub struct Line {
    pub place: Place,
    pub groups: Vec<Group>,
    pub passage: usize,
}

impl Group {
    /// One value, of which nothing is known.
    pub fn unnamed() -> Self {
        Self { count: None, names: Vec::new(), properties: Vec::new(), is_of_pairs: false }
    }

    /// What the group's adjectives and noun say, as facts about its names.
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let subject = Subject::of(Referent::Named(self.names.clone()));
        let properties = self
            .properties
            .iter()
            .filter(|property| !matches!(property, Property::CountsTests | Property::Spaced));
        properties.map(move |property| Fact::Has(subject.clone(), property.clone()))
    }

    /// Whether the name is one of the group's names, or an item of the group's list.
    pub fn has_name(&self, name: &Expr) -> bool {
        let is_an_item = general_item(&self.names)
            .is_some_and(|(item, _)| item.generalised(name, &mut Vec::new()).is_some());
        is_an_item || self.names.contains(name)
    }

    /// Whether the statement has no name for the group, so that `naming.rs` made one up.
    pub fn has_made_up_name(&self) -> bool {
        self.names.iter().flat_map(Expr::variables).any(|name| name.letters.ends_with('#'))
    }

    /// Whether the group has a noun such as "integers", which gives the kind of its values.
    pub fn has_value_kind(&self) -> bool {
        self.properties.iter().any(|property| matches!(property, Property::Is(_)))
    }

    pub fn is_of_characters(&self) -> bool {
        self.properties.contains(&Property::Is(ValueKind::Character))
    }

    /// The values of the group, as items of a structure. `None` if its count does not go with its names.
    pub fn items(&self, passage: usize) -> Option<Vec<Item>> {
        let is_joined = self.is_of_characters() && !self.properties.contains(&Property::Spaced);
        let value = |name: &Name| Item::Value(Value::new(name.with_indices_apart(), passage));
        let in_list = |name: &Name| {
            Item::Value(Value { is_joined, ..Value::new(name.with_indices_apart(), passage) })
        };
        if let Some(dots) = self.names.iter().position(|name| *name == Expr::Dots) {
            let (general, [_, last]) = general_item(&self.names)?;
            let first = self.names[..dots].iter().find_map(|name| {
                let mut differences = Vec::new();
                name.generalised(self.names.last()?, &mut differences)?;
                differences.first()?[0].integer()
            });
            let first = Some(first.unwrap_or(1)).filter(Repeat::can_start_at)?;
            let count = self.count.clone().unwrap_or_else(|| last.plus(1 - first));
            let body = general.variables().into_iter().map(in_list).collect();
            return Some(vec![Item::Repeat(Repeat { first, count, body, is_tests: false })]);
        }
        let names = self.names.iter().map(|name| name.with_length_as_name(&|_| true)).collect_vec();
        let names = names.iter().flat_map(Expr::variables).collect_vec();
        match &self.count {
            // The group is a list if it counts pairs, or if its count is a variable, or if one name stands for several
            // values. If several names come with a constant count that does not match, the author has miscounted.
            Some(count)
                if self.is_of_pairs
                    || names.len() == 1 && count.integer() != Some(1)
                    || count.integer().is_none() =>
            {
                let is_a_list = names.len() == if self.is_of_pairs { 2 } else { 1 };
                is_a_list.then(|| {
                    vec![Item::repeat(count.clone(), names.into_iter().map(in_list).collect())]
                })
            }
            _ => Some(names.into_iter().map(value).collect()),
        }
    }
}

/// For `a_1, a_2, …, a_n`, the general item `a_i`, and the subscripts of the items on both sides of the ellipsis.
pub fn general_item(names: &[Expr]) -> Option<(Expr, [Expr; 2])> {
    let dots = names.iter().position(|name| *name == Expr::Dots)?;
    let mut differences = Vec::new();
    let general = names[..dots].last()?.generalised(names[dots + 1..].last()?, &mut differences)?;
    let is_one_list = names
        .iter()
        .all(|name| *name == Expr::Dots || name.generalised(&general, &mut Vec::new()).is_some());
    let subscripts = differences.into_iter().next()?;
    is_one_list.then_some((general, subscripts))
}
