//! Planning each value: by its size's target, its list's pattern, a rule on its count, or chance.

use super::spelling::prime_near;
use super::writer::{Part, Writer};
use crate::facts::{FieldFacts, Role};
use crate::infer::MOST_PLACES;
use crate::range::Range;
use crate::*;
use gridwalk_choices::{Column, ListPosition, Pattern, Span, Style};

/// How many decimals a float has if no sample shows any.
const USUAL_PLACES: u32 = 3;

impl Format {
    /// The values of an integer, or the lengths of a word. The samples give any end that is not stated.
    #[inline]
    pub(super) fn span(&self, id: FieldId, range: Range<i128>) -> Option<Span> {
        let field = &self.tree[id];
        let Span { mut low, mut high } = range.within(field.whole_span());
        if field.kind == Kind::Float {
            let seen = self.seen.fields[id.0].floats.map(|(low, high)| (low as i128, high as i128));
            return Span::new(range.low.or(seen.map(|s| s.0))?, range.high.or(seen.map(|s| s.1))?);
        }
        if (range.low.is_none() || range.high.is_none()) && low < high {
            let Some(seen) = self.seen.fields[id.0].span else {
                let is_word = !matches!(field.kind, Kind::Integer(_));
                let is_known =
                    field.bounds.is_unchecked && !is_word || is_word && range.high.is_some();
                return is_known.then_some(Span { low, high });
            };
            let whole = Span { low, high };
            // A list can usually be shorter than in any sample, and a failure shrinks far better then.
            let is_size = self.facts.fields[id.0].role == Role::Size;
            low = range
                .low
                .map_or(whole.nearest(if is_size { seen.low.min(1) } else { seen.low }), |_| low);
            high = range.high.map_or(whole.nearest(seen.high), |_| high);
        }
        Span::new(low, high)
    }

    pub(super) fn places(&self, id: FieldId) -> u32 {
        let seen = &self.seen.fields[id.0];
        let usual = if seen.floats.is_some() { seen.places } else { USUAL_PLACES };
        self.tree[id].decimals.map_or(usual, |most| most.min(MOST_PLACES))
    }

    /// A float is drawn as a whole number of its last decimal place, of which `unit` make 1.
    pub(super) fn float_span(&self, id: FieldId, range: Range<f64>, unit: f64) -> Option<Span> {
        let seen = self.seen.fields[id.0].floats;
        let low =
            range.low.or(seen.map(|(least, _)| range.high.map_or(least, |high| least.min(high))))?;
        let high = range.high.or(seen.map(|(_, greatest)| greatest.max(low)))?;
        // Past this, a step of the last place may be lost in rounding.
        const EXACT: f64 = 1e15;
        let [least, most] = [low, high].map(|end| (end * unit).round().clamp(-1e36, 1e36));
        let step = |end: f64| 1 + (end.abs() / EXACT) as i128;
        let least =
            least as i128 + step(least) * i128::from(least / unit < low || least.abs() > EXACT);
        let most = most as i128 - step(most) * i128::from(most / unit > high || most.abs() > EXACT);
        Span::new(least, most)
    }
}

/// How often the values of one list, word or grid are still to occur, by the rules on their counts.
pub struct Planting {
    field: FieldId,
    /// How many lists are around the declaration.
    depth: usize,
    cells_left: Option<u64>,
    quotas: Vec<Quota>,
}

impl Planting {
    pub fn only_forbids(&self) -> bool {
        self.quotas.iter().all(|quota| quota.is_forbidden)
    }
}

struct Quota {
    /// For a letter, its index in the alphabet.
    value: i128,
    must: u64,
    may: u64,
    is_forbidden: bool,
}

impl Writer<'_> {
    /// Sets up the planting for a declaration that rules count values of.
    pub(super) fn plan_counts(&mut self, declared: &Declared, variables: &[Value]) {
        self.planting = None;
        for rule in self.format.facts.counts.iter().filter(|rule| declared.fields() == [rule.field])
        {
            let number = |expr: &Expr| expr.evaluate(variables, &mut 0).ok()?.int();
            let Some((value, wanted)) = number(&rule.value).zip(number(&rule.wanted)) else {
                continue;
            };
            let value = match &self.format.facts.fields[rule.field.0].alphabet[..] {
                [] => Some(value + self.format.tree[rule.field].offset()),
                letters => {
                    letters.iter().position(|&c| value == u32::from(c).into()).map(|at| at as i128)
                }
            };
            let wanted = u64::try_from(wanted).unwrap_or(0);
            let (must, may) = match rule.comparison {
                Binary::Equal => (wanted, wanted),
                Binary::AtLeast => (wanted, u64::MAX),
                Binary::Greater => (wanted.saturating_add(1), u64::MAX),
                Binary::AtMost => (0, wanted),
                Binary::Less => (0, wanted.saturating_sub(1)),
                _ => continue,
            };
            let (field, depth) = (rule.field, self.positions.len());
            let planting = self.planting.get_or_insert(Planting {
                field,
                depth,
                cells_left: None,
                quotas: Vec::new(),
            });
            planting.quotas.extend(value.map(|value| Quota {
                value,
                must,
                may,
                is_forbidden: may == 0,
            }));
        }
    }

    /// Puts the values that must occur at random cells, and replaces those that may not occur again.
    fn plant(&mut self, field: FieldId, span: Span, mut value: i128) -> i128 {
        let Some(planting) = self.planting.as_mut().filter(|planting| planting.field == field)
        else {
            return value;
        };
        let lens = self.positions[planting.depth..].iter().map(|position| position.len);
        let left = planting.cells_left.get_or_insert_with(|| lens.fold(1, u64::saturating_mul));
        *left = left.saturating_sub(1);
        let mut ticket = self.draw.random.up_to(*left);
        for quota in &mut planting.quotas {
            if ticket < quota.must {
                (quota.must, quota.may) = (quota.must - 1, quota.may - 1);
                return quota.value;
            }
            ticket -= quota.must;
        }
        for _ in 0..=planting.quotas.len() {
            match planting.quotas.iter_mut().find(|quota| quota.value == value) {
                Some(quota) if quota.may == quota.must => {
                    value = if value < span.high { value + 1 } else { span.low }
                }
                Some(quota) => return (quota.may -= 1, value).1,
                None => break,
            }
        }
        value
    }

    /// An integer, a float in its last place, or a letter's index.
    #[inline]
    pub(super) fn plan_value(&mut self, field: FieldId, whole: Span) -> i128 {
        let (span, facts) = (self.narrowed(field, whole), &self.format.facts.fields[field.0]);
        if facts.column.count == 2 {
            self.note_vertices(span);
        }
        let position = self.innermost().of_column(field.0 as u64);
        let planned = match self.draw.style {
            // A pattern would give few new values, or the same word each time.
            _ if self.echo.is_source(field) => Some(self.draw.uniform(span)),
            Style::Largest(_) if position.pattern == Pattern::Maze => self.in_maze(facts),
            Style::Largest(_) if position.len == 1 => lone_value(position, facts.column, span),
            Style::Random if position.len == 1 => None,
            // Items that must differ could follow a pattern of few values only by being drawn many times.
            _ if facts.is_in_distinct_item
                && (self.tries[field.0] > 0 || !position.pattern.is_ordered()) =>
            {
                return self.draw.uniform(if self.tries[field.0] < 4 { span } else { whole });
            }
            _ => self.draw.patterned(position, facts.column, span),
        };
        let planned = planned.unwrap_or_else(|| self.draw.any(span));
        let planned = self.strayed(field, whole, planned);
        if self.planting.is_some() { self.plant(field, whole, planned) } else { planned }
    }

    /// Tells the innermost list that its items are edges between these vertices.
    #[inline]
    pub(super) fn note_vertices(&mut self, span: Span) {
        self.innermost().vertices = Some(span.width().saturating_add(1));
    }

    /// Every other row is a wall, with a gap at its two ends by turns.
    fn in_maze(&self, facts: &FieldFacts) -> Option<i128> {
        let ([.., rows, cells], (wall, floor)) = (&self.positions[..], facts.wall_and_floor()?)
        else {
            return None;
        };
        let gap = if rows.index % 4 == 1 { cells.len - 1 } else { 0 };
        let is_wall = rows.index % 2 == 1 && rows.index + 1 < rows.len && cells.index != gap;
        Some(if is_wall { wall } else { floor } as i128)
    }

    /// In a small input, numbers stay near their simplest.
    #[inline]
    fn narrowed(&self, field: FieldId, span: Span) -> Span {
        let middle = if self.large_read == Some(field) { span.high } else { 0 };
        self.reach.map_or(span, |reach| span.around(middle, reach))
    }

    /// A count, a scale or a word's length, from `span.low` up to its target.
    pub(super) fn plan_size(&mut self, field: FieldId, span: Span) -> i128 {
        let facts = &self.format.facts.fields[field.0];
        let Some(&target) = facts.size.and_then(|size| self.targets.get(size)) else {
            return span.low;
        };
        if facts.role == Role::Scale && self.has_free_scales {
            return self.plan_value(field, span);
        }
        let span = Span { high: span.nearest(target.into()), ..span };
        let (least, width) = (span.low.try_into().unwrap_or(0), span.width());
        let mut lists = self.format.facts.repeats.iter().enumerate();
        let is_left_empty = !self.echo.is_off()
            && lists.any(|(id, list)| {
                list.counters.contains(&field) && self.has_nothing_to_echo(RepeatId(id))
            });
        let grown = match self.draw.mixed(Part::Size(field).key()) {
            _ if is_left_empty => 0,
            Some(mut random) => match random.up_to(11) {
                0 => 0,
                1 => width.min(1),
                2 => width.isqrt(),
                3 => width / 2,
                4 if !facts.within.is_empty() => self.draw.random.up_to(width),
                _ => width,
            },
            None if facts.size == self.format.facts.tests => {
                self.draw.growth_of_tests(least, width).planned
            }
            None => self.draw.growth(least, width).planned,
        };
        self.strayed(field, span, span.at(grown))
    }

    /// Whether a list, in the first of many items, has no earlier values to use yet. It is best left empty.
    pub(super) fn has_nothing_to_echo(&self, list: RepeatId) -> bool {
        self.positions.last().is_some_and(|outer| outer.len > 1)
            && self.echo.is_too_early_for(list, &self.format.facts.fields)
    }

    /// After a rule has rejected a read's value, the next tries stay near it at first, so that the input
    /// keeps its shape. Then they go further and further.
    #[inline]
    fn strayed(&mut self, field: FieldId, span: Span, planned: i128) -> i128 {
        let tries = self.tries[field.0];
        if tries == 0 {
            return planned;
        }
        let random = &mut self.draw.random;
        match if tries < 4 { 0 } else { random.up_to(7) } {
            0..=3 => {
                let step = i128::from(random.up_to(4 * tries));
                let nearby = [planned.saturating_sub(step), planned.saturating_add(step)];
                let [first, second] =
                    if random.one_in(2) { nearby } else { [nearby[1], nearby[0]] };
                let inside = [first, second].into_iter().find(|&value| span.contains(value));
                inside.unwrap_or_else(|| self.draw.uniform(span))
            }
            4 => *random.pick(&[span.low, span.high, planned]),
            5 => span.at(random.mostly_small(span.width())),
            _ => self.draw.uniform(span),
        }
    }
}

/// A value that stands alone, such as a capacity, is mostly at its greatest: it is often what makes a
/// solution slow, whatever the lists hold.
fn lone_value(position: ListPosition, column: Column, span: Span) -> Option<i128> {
    match position.pattern {
        Pattern::Uniform | Pattern::Clustered | Pattern::Runs => None,
        Pattern::Small if position.seed.is_some() => Some(span.nearest(1)),
        // The first of two is likely to be where a search starts.
        Pattern::Graph(_) | Pattern::Alternating if column.count > 1 && column.index == 0 => {
            Some(span.low)
        }
        Pattern::Least | Pattern::RiseAndFall => Some(span.low),
        Pattern::OneBelow => Some(span.around(span.high, 1).low),
        Pattern::TwoBelow => Some(span.around(span.high, 2).low),
        Pattern::GreatestPrime => prime_near(span.high, span).or(Some(span.high)),
        Pattern::Equal | Pattern::FewDistinct => Some(span.at(span.width() / 2)),
        _ => Some(span.high),
    }
}
