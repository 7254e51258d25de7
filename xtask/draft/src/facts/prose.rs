//! Putting the structure together from sentences such as "Each of the next m lines contains two integers".

use super::fact::{Fact, Property, Referent, Subject, ValueKind};
use super::structure::{Item, QueryKind, Repeat, Value};
use crate::formula::{Expr, Name};
use itertools::Itertools;

/// A group with no names and a greater count than this is a list, and not that many separate values.
const MOST_SEPARATE: i128 = 8;
/// The name of the rows of a grid that no sentence names.
pub const GRID: &str = "grid";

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
    Unsaid,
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

/// One place, with what it holds. With no groups it only announces some lines.
#[derive(Clone)]
pub struct Line {
    pub place: Place,
    pub groups: Vec<Group>,
    pub passage: usize,
}

/// A way to read some lines that the sentences leave open.
#[derive(Clone, Copy, PartialEq)]
enum BlockEnd {
    /// What follows "the first line of each description", or "n lines follow", is part of those.
    InputEnd,
    /// They end before the first line that is not said to be part of them.
    FirstOtherLine,
}

impl Group {
    /// One value, of which nothing is known.
    pub fn unnamed() -> Self {
        Self { count: None, names: Vec::new(), properties: Vec::new(), is_of_pairs: false }
    }

    /// What its adjectives and its noun say, as facts about its names.
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let subject = Subject::of(Referent::Named(self.names.clone()));
        let properties = self
            .properties
            .iter()
            .filter(|property| !matches!(property, Property::CountsTests | Property::Spaced));
        properties.map(move |property| Fact::Has(subject.clone(), property.clone()))
    }

    /// How many names it would have if it had any.
    fn count_values(&self) -> usize {
        match self.count.as_ref().map(Expr::integer) {
            _ if self.is_of_pairs => 2,
            _ if self.is_of_characters() => 1,
            Some(Some(count @ 1..=MOST_SEPARATE)) => count as usize,
            _ => 1,
        }
    }

    /// Whether the name is one of its own, or an item of its list.
    pub fn has_name(&self, name: &Expr) -> bool {
        let is_an_item = listed(&self.names)
            .is_some_and(|(item, _)| item.generalised(name, &mut Vec::new()).is_some());
        is_an_item || self.names.contains(name)
    }

    /// Whether the statement has no name for it, so that it was given one.
    pub fn has_made_up_name(&self) -> bool {
        self.names.iter().flat_map(Expr::variables).any(|name| name.letters.ends_with('#'))
    }

    /// Whether it has a noun such as "integers".
    pub fn is_of_a_kind(&self) -> bool {
        self.properties.iter().any(|property| matches!(property, Property::Is(_)))
    }

    fn is_of_characters(&self) -> bool {
        self.properties.contains(&Property::Is(ValueKind::Character))
    }

    /// Names a group that has no names. It takes those that are `unclaimed`, if they are enough.
    fn name(&mut self, unclaimed: &mut Vec<Name>, made_up: &mut usize) {
        let wanted = self.count_values();
        let is_text =
            self.is_of_characters() || self.properties.contains(&Property::Is(ValueKind::Word));
        if unclaimed.len() >= wanted {
            self.names = unclaimed.drain(..wanted).map(Expr::Variable).collect();
        } else if unclaimed.len() == 1 {
            self.names = vec![Expr::Variable(unclaimed.remove(0))];
        } else {
            *made_up += 1;
            let letters = if is_text { "text" } else { "values" };
            // The marks keep the name apart from all others, and are dropped from the format.
            self.names =
                vec![Expr::Variable(Name::plain(&format!("{letters}{}", "#".repeat(*made_up))))];
        }
    }

    fn items(&self, passage: usize) -> Option<Vec<Item>> {
        let is_joined = self.is_of_characters() && !self.properties.contains(&Property::Spaced);
        let value = |name: &Name| Item::Value(Value::new(name.with_indices_apart(), passage));
        let in_list = |name: &Name| {
            Item::Value(Value { is_joined, ..Value::new(name.with_indices_apart(), passage) })
        };
        if let Some(dots) = self.names.iter().position(|name| *name == Expr::Dots) {
            let (general, [_, last]) = listed(&self.names)?;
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
            // With several names, a count that differs from theirs is a slip of the author's.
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
pub fn listed(names: &[Expr]) -> Option<(Expr, [Expr; 2])> {
    let dots = names.iter().position(|name| *name == Expr::Dots)?;
    let mut differences = Vec::new();
    let general = names[..dots].last()?.generalised(names[dots + 1..].last()?, &mut differences)?;
    let is_one_list = names
        .iter()
        .all(|name| *name == Expr::Dots || name.generalised(&general, &mut Vec::new()).is_some());
    let subscripts = differences.into_iter().next()?;
    is_one_list.then_some((general, subscripts))
}

/// Gives names to the groups that have none. A group takes the names that are bounded in its passage or in the next
/// ones but that no line introduces, as in "n integers (1 ≤ a_i ≤ 9)". `mentions` has each name with its passage.
pub fn name_groups(lines: &mut Vec<Line>, mentions: &[(usize, Name)]) {
    for at in 0..lines.len() {
        if let Place::AllLines(count) = &lines[at].place
            && lines.get(at + 1).is_some_and(|next| next.place == Place::EachLine)
        {
            lines[at].place = Place::Lines(count.clone());
        }
    }

    lines.iter_mut().for_each(name_by_the_following_groups);

    // In "n lines contain two integers each: the i-th line contains x and y", the second clause names the first's.
    let mut at = 1;
    while at < lines.len() {
        let [earlier, later] = &mut lines[at - 1..=at] else { break };
        if let ([unnamed], [named]) = (&mut earlier.groups[..], &later.groups[..])
            && unnamed.names.is_empty()
            && match later.place {
                Place::Unsaid => true,
                Place::EachLine | Place::EachItem => {
                    // In "the line contains n integers. The i-th of them is a_i", "them" are no lines.
                    let is_a_list =
                        unnamed.count.as_ref().is_some_and(|count| count.integer().is_none());
                    let names_its_item =
                        is_a_list && named.count.is_none() && named.names.len() == 1;
                    names_its_item || matches!(earlier.place, Place::Lines(_))
                }
                _ => false,
            }
        {
            unnamed.names = named.names.clone();
            unnamed.properties.extend(named.properties.clone());
            lines.remove(at);
        }
        at += 1;
    }

    let groups = lines.iter().flat_map(|line| &line.groups);
    let names = groups.flat_map(|group| &group.names).flat_map(Expr::variables);
    let mut claimed = names.map(|name| name.letters.clone()).collect_vec();
    let lengths = lines.iter().flat_map(|line| &line.groups).flat_map(|group| &group.properties);
    claimed.extend(lengths.filter_map(|property| match property {
        Property::HasLength(_, length) => length.as_letters().map(String::from),
        _ => None,
    }));
    let mut made_up = 0;
    for line in lines {
        for group in line.groups.iter_mut().filter(|group| group.names.is_empty()) {
            let is_unclaimed = |name: &Name| {
                let is_a_product =
                    name.letters.chars().all(|letter| claimed.contains(&letter.into()));
                !claimed.contains(&name.letters)
                    && !is_a_product
                    && !["i", "j"].contains(&&*name.letters)
            };
            let later = mentions
                .iter()
                .filter(|(passage, name)| *passage >= line.passage && is_unclaimed(name));
            let mut unclaimed = later.map(|(_, name)| name.clone()).collect_vec();
            unclaimed = unclaimed.into_iter().unique_by(|name| format!("{name:?}")).collect();
            group.name(&mut unclaimed, &mut made_up);
            claimed.extend(
                group.names.iter().flat_map(Expr::variables).map(|name| name.letters.clone()),
            );
        }
    }
}

/// In "two integers: the width w and the height h", the first group only announces the others.
fn name_by_the_following_groups(line: &mut Line) {
    let [first, others @ ..] = &mut line.groups[..] else { return };
    let names: usize = others.iter().map(|group| group.names.len()).sum();
    let count = first.count.as_ref().and_then(Expr::integer);
    if first.names.is_empty() && names > 1 && count == Some(names as i128) {
        for group in others {
            group.properties.extend(first.properties.clone());
        }
        line.groups.remove(0);
    }
}

/// The structures that the lines may describe, the likeliest first.
pub fn structures(lines: &[Line]) -> Vec<Vec<Item>> {
    let is_the_start = |line: &Line| {
        !line.groups.is_empty()
            || matches!(&line.place, Place::Lines(count) if count.integer().is_some())
    };
    let start = lines.iter().position(is_the_start).unwrap_or(lines.len());
    let Some((first, rest)) = lines[start..].split_first() else { return Vec::new() };
    let builder =
        |block_end, block| Builder { block_end, block, items: Vec::new(), announced: None };
    let ends = [BlockEnd::InputEnd, BlockEnd::FirstOtherLine];
    let as_one_test = ends.map(|end| builder(end, None).build(&lines[start..]));

    // A first line with one value may count the tests, even if no sentence says so.
    let count = first.groups.iter().flat_map(|group| &group.names).exactly_one().ok();
    let as_tests = ends.map(|end| {
        let body = builder(end, Some(count?.clone())).build(rest)?;
        let tests = Item::Repeat(Repeat { first: 1, count: count?.clone(), body, is_tests: true });
        Some([items_of(first)?, vec![tests]].concat())
    });
    let says_tests =
        first.groups.iter().any(|group| group.properties.contains(&Property::CountsTests));
    let all = if says_tests { [as_tests, as_one_test] } else { [as_one_test, as_tests] };
    all.into_iter().flatten().flatten().dedup().collect()
}

fn items_of(line: &Line) -> Option<Vec<Item>> {
    let groups: Option<Vec<_>> =
        line.groups.iter().map(|group| group.items(line.passage)).collect();
    Some(groups?.concat())
}

/// Whether the values are spread over the lines, as in "n lines contain a_1, …, a_n" or "two lines contain s and t".
fn has_a_line_for_each(line: &Line, items: &[Item], count: &Expr) -> bool {
    let [group] = &line.groups[..] else { return false };
    match items {
        [Item::Repeat(list)] => {
            let is_a_table =
                group.names.iter().flat_map(Expr::variables).any(|name| name.subscripts.len() > 1);
            list.count == *count && (group.count.is_none() || group.is_of_pairs) && !is_a_table
        }
        _ => {
            group.count.is_none()
                && count.integer() == Some(items.len() as i128)
                && group.properties.contains(&Property::Is(ValueKind::Word))
        }
    }
}

/// Whether the items start with a list whose length is one of the values of a repeat.
fn is_counted_within(items: &[Item], repeat: &Repeat) -> bool {
    let Some(Item::Repeat(list)) = items.first() else { return false };
    let counters = list.count.variables();
    Item::values(&repeat.body)
        .iter()
        .any(|value| counters.iter().any(|name| name.letters == value.name.letters))
}

struct Builder {
    block_end: BlockEnd,
    /// The count of the tests or descriptions, if the lines are those of one of them.
    block: Option<Expr>,
    items: Vec<Item>,
    /// The count of some lines that have been announced but not yet described, and the passage that announces them.
    announced: Option<(Expr, usize)>,
}

impl Builder {
    fn build(mut self, mut lines: &[Line]) -> Option<Vec<Item>> {
        while let Some(line) = lines.first() {
            let taken = match &line.place {
                Place::Query(_) => self.add_query(lines)?,
                Place::LineOfEach if self.starts_a_block() => self.add_block(lines)?,
                _ => self.add_line(line).map(|()| 1)?,
            };
            lines = &lines[taken..];
        }
        self.add_rows_of_a_grid();
        (!self.items.is_empty()).then_some(self.items)
    }

    /// Lines that are announced but never described may be the rows of a grid. The samples will show.
    fn add_rows_of_a_grid(&mut self) {
        if let Some((count, passage)) = self.announced.take() {
            let row = Item::Value(Value::new(Name::plain(GRID), passage));
            self.items.push(Item::repeat(count, vec![row]));
        }
    }

    fn starts_a_block(&self) -> bool {
        !self.items.is_empty() && (self.block.is_none() || self.announced.is_some())
    }

    /// Whether a count is that of the block around these lines, as in "the next 2t lines describe the tests".
    fn counts_the_block(&self, count: &Expr) -> bool {
        self.block.as_ref().is_some_and(|block| count.any(&|part| part == block))
    }

    /// The count that "each" refers to. Unless some lines were announced, that is the last single value.
    fn take_count(&mut self) -> Option<Expr> {
        self.announced.take().map(|(count, _)| count).or_else(|| match self.items.last()? {
            Item::Value(value) => Some(Expr::Variable(value.name.clone())),
            _ => None,
        })
    }

    /// Whether a sentence such as "Node i has the parent p_i" tells of values that have been read already.
    fn only_explains(&self, line: &Line) -> bool {
        let known = Item::values(&self.items);
        let mut names = line.groups.iter().flat_map(|group| &group.names).flat_map(Expr::variables);
        // Lines that have been announced may use the same names again, but only a sentence that names no line may not.
        (self.announced.is_none()
            || line.place == Place::Unsaid && line.groups.iter().all(|group| group.count.is_none()))
            && matches!(line.place, Place::EachItem | Place::EachLine | Place::Unsaid)
            && names.all(|name| known.iter().any(|value| value.name.letters == name.letters))
    }

    fn add_line(&mut self, line: &Line) -> Option<()> {
        let items = items_of(line)?;
        let count = match &line.place {
            Place::Lines(count)
                if self.counts_the_block(count) || has_a_line_for_each(line, &items, count) =>
            {
                None
            }
            Place::Lines(count) => {
                if self.announced.as_ref().is_some_and(|(announced, _)| announced != count) {
                    self.add_rows_of_a_grid();
                }
                self.announced = Some((count.clone(), line.passage));
                if items.is_empty() {
                    return Some(());
                }
                self.take_count()
            }
            _ if items.is_empty() || self.only_explains(line) => return Some(()),
            Place::EachLine | Place::EachItem
                if !self.items.is_empty() || self.announced.is_some() =>
            {
                self.take_count()
            }
            Place::Unsaid if self.announced.is_some() => self.take_count(),
            // In "n lines follow. The line contains x", the line is each of them.
            Place::Line if self.announced.is_some() && self.block_end == BlockEnd::InputEnd => {
                self.take_count()
            }
            _ => {
                self.add_rows_of_a_grid();
                None
            }
        };
        let items = match count {
            Some(count) => vec![Item::repeat(count, items)],
            None => items,
        };
        match self.items.last_mut() {
            // In "each line starts with k. Then k integers follow", those are part of each line.
            Some(Item::Repeat(last)) if is_counted_within(&items, last) => last.body.extend(items),
            _ => self.items.extend(items),
        }
        Some(())
    }

    /// Returns how many of the lines belong to the block.
    fn add_block(&mut self, lines: &[Line]) -> Option<usize> {
        let count = self.take_count()?;
        // "The next 2n lines" hold n blocks.
        let count = match count.variables()[..] {
            [only] if count.split_offset().0.is_some_and(|rest| rest.parts().len() == 2) => {
                Expr::Variable(only.clone())
            }
            _ => count,
        };
        let len = match self.block_end {
            BlockEnd::InputEnd => lines.len(),
            BlockEnd::FirstOtherLine => {
                lines.iter().take_while(|line| line.place == Place::LineOfEach).count()
            }
        };
        let inner = Self {
            block_end: self.block_end,
            block: Some(count.clone()),
            items: Vec::new(),
            announced: None,
        };
        let body = inner.build(&lines[..len])?;
        let is_tests = self.items.len() == 1 && self.block.is_none() && len == lines.len();
        self.items.push(Item::Repeat(Repeat { first: 1, count, body, is_tests }));
        Some(len)
    }

    /// Returns how many of the lines are kinds of the query.
    fn add_query(&mut self, lines: &[Line]) -> Option<usize> {
        let mut kinds = Vec::new();
        for line in lines {
            let Place::Query(tag) = &line.place else { break };
            kinds.push(QueryKind { tag: tag.clone(), body: items_of(line)? });
        }
        let len = kinds.len();
        // Such a list explains the characters of a grid, or the like.
        if kinds.iter().all(|kind| kind.body.is_empty()) {
            return Some(len);
        }
        if len < 2 || !kinds.iter().map(|kind| &kind.tag).all_unique() {
            return None;
        }
        // The tag may have been described as all that each line holds at first.
        if let (None, Some(Item::Repeat(Repeat { body, .. }))) =
            (&self.announced, self.items.last_mut())
            && let [Item::Value(tag)] = &body[..]
        {
            *body = vec![Item::Query(tag.clone(), kinds)];
            return Some(len);
        }
        let query = Item::Query(Value::new(Name::plain("kind"), lines[0].passage), kinds);
        let count = self.take_count()?;
        self.items.push(Item::repeat(count, vec![query]));
        Some(len)
    }
}
