//! All that is known of a format before any input is planned.

mod chains;
mod content;
mod flow;
mod structure;
mod survey;

pub use chains::ChainLink;
pub use structure::*;

use crate::parse::{MOST_PLACES, Seen};
use crate::syntax::*;
use gridwalk_choices::Span;

/// How many decimals a float has if no sample shows any.
const USUAL_PLACES: u32 = 3;

pub struct Model {
    pub tree: SyntaxTree,
    pub seen: Seen,
    pub structure: Structure,
}

impl Model {
    pub fn new(tree: SyntaxTree, seen: Seen) -> Self {
        let structure = Structure::of(&tree, &seen);
        Self { tree, seen, structure }
    }

    #[inline]
    pub fn facts(&self, field: FieldId) -> &FieldFacts {
        &self.structure.fields[field.0]
    }

    /// The fields that the format reads. Fields whose steps were pruned are left out.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> + Clone {
        (0..self.tree.fields.len()).map(FieldId).filter(|&field| self.facts(field).is_read)
    }

    /// What reports call a field's value, or a word's length.
    pub fn name_of(&self, field: FieldId) -> String {
        match self.tree[field].name.as_str() {
            "_" if self.facts(field).role == Role::Value => "a value".into(),
            "_" => "a count".into(),
            name if self.facts(field).is_length => format!("length of {name}"),
            name => {
                // The parts of a tuple share one name, so each gets its index added.
                let is_alike = |other: &FieldId| {
                    self.tree[*other].name == name
                        && self.tree[*other].place == self.tree[field].place
                };
                match Vec::from_iter(self.fields().filter(is_alike)) {
                    parts if parts.len() > 1 => {
                        format!("{name}.{}", parts.partition_point(|&part| part < field))
                    }
                    _ => name.into(),
                }
            }
        }
    }

    /// The values that an integer may have, or the lengths that a word may have. The samples supply any end that
    /// `range` does not state. It returns `None` if there is no such value, or if no sample has the field.
    #[inline]
    pub fn span(&self, id: FieldId, range: Range<i128>) -> Option<Span> {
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
            // A size with no lower bound may go down to 1 even if no sample does. That is usually valid, and lets a
            // failing input shrink much further.
            let is_size = self.facts(id).role == Role::Size;
            low = range
                .low
                .map_or(whole.nearest(if is_size { seen.low.min(1) } else { seen.low }), |_| low);
            high = range.high.map_or(whole.nearest(seen.high), |_| high);
        }
        Span::new(low, high)
    }

    pub fn places(&self, id: FieldId) -> u32 {
        let seen = &self.seen.fields[id.0];
        let usual = if seen.floats.is_some() { seen.places } else { USUAL_PLACES };
        self.tree[id].decimals.map_or(usual, |most| most.min(MOST_PLACES))
    }

    /// The values that a float may have, counted in steps of its last decimal place. `unit` is the number of such
    /// steps in 1.
    pub fn float_span(&self, id: FieldId, range: Range<f64>, unit: f64) -> Option<Span> {
        let seen = self.seen.fields[id.0].floats;
        let low =
            range.low.or(seen.map(|(least, _)| range.high.map_or(least, |high| least.min(high))))?;
        let high = range.high.or(seen.map(|(_, greatest)| greatest.max(low)))?;
        // Above this many steps, an `f64` may not be able to tell one step from the next.
        const EXACT: f64 = 1e15;
        let [least, most] = [low, high].map(|end| (end * unit).round().clamp(-1e36, 1e36));
        let step = |end: f64| 1 + (end.abs() / EXACT) as i128;
        let least =
            least as i128 + step(least) * i128::from(least / unit < low || least.abs() > EXACT);
        let most = most as i128 - step(most) * i128::from(most / unit > high || most.abs() > EXACT);
        Span::new(least, most)
    }

    /// Whether a field lacks a bound or an alphabet, so that its values are guessed from the samples.
    pub fn is_guessed(&self, id: FieldId) -> bool {
        let (Field { kind, bounds, words, promise, .. }, facts) = (&self.tree[id], self.facts(id));
        facts.is_read
            && match kind {
                Kind::Literal(_) => false,
                Kind::Char(alphabet) => alphabet.is_none(),
                _ if !words.is_empty() => false,
                Kind::Word(None) | Kind::Line(None) if *promise != Some(Promise::Numeral) => true,
                _ if bounds.is_unchecked || facts.is_numbered => false,
                Kind::Word(_) | Kind::Line(_) => bounds.high.is_none(),
                _ => bounds.ends().count() < 2,
            }
    }
}
