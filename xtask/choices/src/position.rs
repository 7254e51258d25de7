//! Choosing a value from its position in a list, so that the list follows a pattern such as rising or periodic.

use crate::{ChoiceSource, Pattern, Random, Span, Style, hostile};

/// The position of an item in a list that is being drawn, and the pattern that the list follows.
#[derive(Clone, Copy, Debug)]
pub struct ListPosition {
    /// How many items are planned. It is at least 1.
    pub len: u64,
    /// The index of the item that is being drawn.
    pub index: u64,
    /// The pattern that the list's values follow.
    pub pattern: Pattern,
    /// The seed for the details that the pattern leaves open, such as its period. `None` if the pattern comes
    /// from one of the predefined shapes, whose details are fixed.
    pub seed: Option<u64>,
    /// If the items are edges, how many vertices there are.
    pub vertices: Option<u64>,
}

/// Says which value is being drawn, where an item has several values of the same kind. In an item `(l, r)`, the
/// value `r` has the index 1 and the count 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    /// The value's index among those of its kind, from 0.
    pub index: u64,
    /// How many values of this kind an item has.
    pub count: u64,
}

impl Column {
    /// For an item of one value.
    pub const ONLY: Self = Self { index: 0, count: 1 };
}

impl ListPosition {
    /// Returns the position to use for one column of the list, such as every `r` in a list of `(l, r)`. If the
    /// list has a seed, each column has an even chance of getting a pattern of its own.
    #[inline]
    pub fn of_column(self, column: u64) -> Self {
        let Some(seed) = self.seed.filter(|_| !matches!(self.pattern, Pattern::Graph(_))) else {
            return self;
        };
        let mut random = Random::for_part(seed, !column);
        if random.one_in(2) {
            self
        } else {
            Self { pattern: Pattern::by_chance(&mut random), seed: Some(random.any()), ..self }
        }
    }

    /// Whether this item is the list's outlier: the one item that breaks the pattern, as in a word that is nearly
    /// a palindrome. A quarter of the lists that have a seed have an outlier. Half the time it is the last item,
    /// because solutions often mishandle the end of a list.
    #[inline]
    pub fn is_at_outlier(self) -> bool {
        self.seed.is_some_and(|seed| {
            let (mut random, last) = (Random::for_part(seed, 0), self.len - 1);
            random.one_in(4)
                && self.index % self.len == if random.one_in(2) { last } else { random.up_to(last) }
        })
    }

    /// For `Pattern::Runs`, returns a number that identifies the run of equal values which `item` is in. Runs are
    /// a few items long, or in some lists a few sixteenths of the list.
    fn run_of(self, item: u64, random: &mut Random) -> u64 {
        let (seed, usual) = (random.any(), 2 + random.up_to(3));
        let unit = if random.one_in(4) { 1 + self.len / 16 } else { 1 };
        (0..=item / unit)
            .rev()
            .find(|&start| Random::for_part(seed, start).one_in(usual))
            .unwrap_or(0)
    }
}

impl ChoiceSource {
    /// Chooses the pattern for a list of `len` items, and returns the position of its first item. In a mixed
    /// input, lists with the same `key` get the same pattern.
    pub fn begin_list(&mut self, len: u64, key: u64) -> ListPosition {
        let by_chance = |mut random: Random| (Pattern::by_chance(&mut random), Some(random.any()));
        let (pattern, seed) = match (self.style, self.mixed(key)) {
            (Style::Largest(shape), _) if matches!(shape.pattern, Pattern::Graph(_)) => {
                (shape.pattern, None)
            }
            (_, Some(random)) => by_chance(random),
            (Style::Largest(shape), None) => (shape.pattern, None),
            (Style::Random, _) if self.random.one_in(2) => {
                by_chance(Random::new(self.random.any()))
            }
            _ => (Pattern::Uniform, None),
        };
        ListPosition { len: len.max(1), index: 0, pattern, seed, vertices: None }
    }

    /// Returns the number that the list's pattern prescribes at this position, or `None` if the caller is to pick
    /// a random one.
    #[inline]
    pub fn patterned(
        &mut self,
        position: ListPosition,
        column: Column,
        span: Span,
    ) -> Option<i128> {
        if position.pattern == Pattern::Uniform || position.is_at_outlier() {
            return None;
        }
        let (width, len, item) = (span.width(), position.len, position.index % position.len);
        // This generator starts from the same seed for every item. So it can decide properties of the whole list,
        // such as its period.
        let mut whole = Random::new(position.seed.unwrap_or(0));
        let palette = whole.any() ^ column.index;
        let value_of = |id: u64| Random::for_part(palette, id).up_to(width);
        let (mut index, mut last) = (item, len - 1);
        if self.style == Style::Random {
            // Add a random fraction to the index, so that sorted lists of the same length do not all have the
            // same values.
            const STEPS: u64 = 1024;
            index = index.saturating_mul(STEPS).saturating_add(self.random.up_to(STEPS - 1));
            last = last.saturating_mul(STEPS).saturating_add(STEPS - 1);
        }
        // Scales `steps / of` to an offset in the span. Each later value of an item is one higher, so that rising
        // pairs such as (1, 2), (2, 3) are the edges of a path.
        let climbed = |steps: u64, of: u64| {
            let height = u128::from(width) * u128::from(steps) / u128::from(of.max(1));
            (height as u64).saturating_add(column.index).min(width)
        };
        let third = width / 3;
        Some(span.at(match position.pattern {
            Pattern::Greatest | Pattern::OneBelow | Pattern::TwoBelow | Pattern::GreatestPrime => {
                width
            }
            Pattern::NearGreatest => width.saturating_sub((column.index == 0).into()),
            Pattern::Least => 0,
            Pattern::Equal if position.seed.is_some() => value_of(0),
            Pattern::Equal => width - third,
            Pattern::Opposed if column.index > 0 => (len - 1 - item).min(width),
            Pattern::Consecutive | Pattern::Opposed => item.min(width),
            Pattern::Lopsided => {
                if item == 0 {
                    width
                } else {
                    0
                }
            }
            Pattern::Rising | Pattern::Together => climbed(index, last),
            Pattern::Falling => width - climbed(index, last),
            Pattern::RiseAndFall => climbed(index.min(last - index), last / 2),
            Pattern::Alternating => width * ((item * column.count + column.index) % 2),
            Pattern::FewDistinct => *self.random.pick(&[0, third, width - third, width]),
            // Each value is half as frequent as the one before it, except that the last two are equally frequent.
            Pattern::Skewed => {
                let last = if position.seed.is_some() { 1 + whole.up_to(5) } else { 2 };
                value_of(u64::from(self.random.any().trailing_zeros()).min(last))
            }
            Pattern::Runs => value_of(position.run_of(item, &mut whole)),
            Pattern::Periodic => {
                let periods = [2 + whole.mostly_small(len / 2), len / 2, len / 3];
                value_of(item % whole.pick(&periods).max(&1))
            }
            Pattern::Palindrome => value_of(item.min(len - 1 - item)),
            Pattern::Small => {
                let reach = if position.seed.is_some() { 1 << whole.up_to(8) } else { 10 };
                return Some(self.uniform(span.around(0, reach)));
            }
            Pattern::Clustered => {
                let spread = whole.mostly_small(width).isqrt().max(1).min(width);
                value_of(0).min(width - spread) + self.random.up_to(spread)
            }
            Pattern::FromFirst | Pattern::ToFirst if column.count > 1 => {
                let is_first = (column.index == 0) == (position.pattern == Pattern::FromFirst);
                if is_first { 0 } else { (1 + item % width.max(1)).min(width) }
            }
            Pattern::Graph(graph) if column.count == 2 => {
                graph.edge(item, len, width.saturating_add(1))?.ends[column.index as usize % 2]
            }
            Pattern::Graph(graph) => match graph.edge(item, len, position.vertices?) {
                Some(edge) => edge.weight?.min(width),
                None => width,
            },
            Pattern::Colliding => return hostile::in_one_bucket(item, len, column, span),
            Pattern::Probing => return hostile::along_one_probe(item, len, column, span),
            Pattern::ThueMorse => u64::from(item.count_ones() % 2).min(width),
            Pattern::Uniform
            | Pattern::KnownFromFirst
            | Pattern::KnownFromLast
            | Pattern::FromFirst
            | Pattern::ToFirst
            | Pattern::Maze => {
                return None;
            }
        }))
    }
}
