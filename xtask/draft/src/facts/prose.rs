//! Putting the structure together from sentences such as "Each of the next m lines contains two integers".

use super::fact::{Property, ValueKind};
use super::line::{Line, Place};
use super::structure::{Item, QueryKind, Repeat, Value};
use crate::formula::{Expr, Name};
use itertools::Itertools;

/// The name of the rows of a grid that no sentence names.
pub const GRID: &str = "grid";

/// Where a repeated block of lines ends, such as a test or a description. The sentences leave that open.
#[derive(Clone, Copy, PartialEq)]
enum BlockEnd {
    /// The block takes all the lines after "the first line of each description", or after "n lines follow".
    InputEnd,
    /// The block ends before the first line that is not said to be part of it.
    FirstOtherLine,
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
    /// If this builder builds the body of a block, such as one test, this is how often the block is repeated.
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
                _ => {
                    self.add_line(line)?;
                    1
                }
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

    /// How often "each line" is repeated: the count of the announced lines, or else the last single value that was
    /// read.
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
        // A line that has been announced may reuse earlier names for new values. So after an announcement, only a
        // sentence that names no line and gives no count can be an explanation.
        let is_vague = line.place == Place::Unspecified
            && line.groups.iter().all(|group| group.count.is_none());
        let may_explain = self.announced.is_none() || is_vague;
        let starts_no_line =
            matches!(line.place, Place::EachItem | Place::EachLine | Place::Unspecified);
        let is_known = |name: &Name| known.iter().any(|value| value.name.letters == name.letters);
        may_explain && starts_no_line && names.all(is_known)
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
            Place::Unspecified if self.announced.is_some() => self.take_count(),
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
            // In "each line starts with k. Then k integers follow", the integers are part of each line.
            Some(Item::Repeat(last)) if is_counted_within(&items, last) => last.body.extend(items),
            _ => self.items.extend(items),
        }
        Some(())
    }

    /// Adds a repeated block that starts at the first of the lines. Returns how many lines belong to it.
    fn add_block(&mut self, lines: &[Line]) -> Option<usize> {
        let count = self.take_count()?;
        // In "the next 2n lines", the number of blocks is n.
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

    /// Adds a query that has a kind for each of the leading lines with a tag. Returns how many lines those are.
    fn add_query(&mut self, lines: &[Line]) -> Option<usize> {
        let mut kinds = Vec::new();
        for line in lines {
            let Place::Query(tag) = &line.place else { break };
            kinds.push(QueryKind { tag: tag.clone(), body: items_of(line)? });
        }
        let len = kinds.len();
        // If no kind has any values, the sentences only explain what some other value means.
        if kinds.iter().all(|kind| kind.body.is_empty()) {
            return Some(len);
        }
        if len < 2 || !kinds.iter().map(|kind| &kind.tag).all_unique() {
            return None;
        }
        // If an earlier sentence said that each line holds one value, then that value is the tag.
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
