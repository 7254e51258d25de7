//! Learning from the samples how the judge lays an input out: its lines, blank lines and leading zeros.

use crate::parse::Seen;
use crate::syntax::*;
use crate::walk::GapOwner;

impl SyntaxTree {
    pub(super) fn lay_out(&mut self, seen: &Seen) {
        for (&owner, &gap) in &seen.gaps {
            *self.gap_mut(owner) = gap;
        }
        let mut guesses = Vec::new();
        for_each_step(&self.body, &mut |step| match &step.action {
            Action::If { then, otherwise, .. } => {
                guesses.extend(self.like_sibling(then, otherwise, seen));
                guesses.extend(self.like_sibling(otherwise, then, seen));
            }
            // If a blank line comes before the first test, one is assumed before each later test too. A sample with
            // one test cannot show that.
            Action::Loop { id, .. } if self[*id].opening == Gap::BlankLine => {
                guesses.push((GapOwner::Between(*id), Gap::BlankLine));
            }
            _ => {}
        });
        for (owner, gap) in guesses {
            if !seen.gaps.contains_key(&owner) {
                *self.gap_mut(owner) = gap;
            }
        }
        self.pad_with_zeros(seen);
    }

    fn gap_mut(&mut self, owner: GapOwner) -> &mut Gap {
        match owner {
            GapOwner::Field(field) => &mut self[field].gap,
            GapOwner::Opening(repeat) => &mut self[repeat].opening,
            GapOwner::Between(repeat) => &mut self[repeat].between,
        }
    }

    /// Guesses the gaps of a `branch` that no sample takes, from the `sibling` branch of the same `if`. If the
    /// samples keep one kind of query on a single line, the other kind is kept on a single line too.
    fn like_sibling(&self, branch: &[Step], sibling: &[Step], seen: &Seen) -> Vec<(GapOwner, Gap)> {
        let owners = self.gaps_within_a_line(branch);
        let shown = self.gaps_within_a_line(sibling);
        let shown = Vec::from_iter(shown.iter().filter_map(|owner| seen.gaps.get(owner)));
        let has_samples = !seen.gaps.is_empty();
        let is_shown = !shown.is_empty() || has_samples && !has_reads(sibling);
        if !is_shown || owners.iter().any(|owner| seen.gaps.contains_key(owner)) {
            return Vec::new();
        }
        let first = shown.first().map_or(Gap::Space, |&&gap| gap);
        let is_one_line = !shown.iter().skip(1).any(|gap| gap.breaks_line());
        let guessed = owners.into_iter().take(if is_one_line { usize::MAX } else { 1 });
        let gap_at = |index| if index == 0 && first.breaks_line() { first } else { Gap::Space };
        guessed.enumerate().map(|(index, owner)| (owner, gap_at(index))).collect()
    }

    /// The gaps among these steps that could be a space: those before a field, or before a list of single values.
    fn gaps_within_a_line(&self, steps: &[Step]) -> Vec<GapOwner> {
        let mut owners = Vec::new();
        for step in steps {
            match &step.action {
                Action::Read(_, declared) => self.add_gaps_within_a_line(declared, &mut owners),
                Action::If { then, otherwise, .. } => {
                    owners.extend(self.gaps_within_a_line(then));
                    owners.extend(self.gaps_within_a_line(otherwise));
                }
                _ => {}
            }
        }
        owners
    }

    fn add_gaps_within_a_line(&self, declared: &Declared, owners: &mut Vec<GapOwner>) {
        match declared {
            Declared::Field(field) if self[*field].gap == Gap::Nothing => {}
            Declared::Field(field) => owners.push(GapOwner::Field(*field)),
            Declared::Tuple(parts, _) => {
                parts.iter().for_each(|part| self.add_gaps_within_a_line(part, owners));
            }
            Declared::List(list) => {
                if let Length::Read(len) = list.len {
                    owners.push(GapOwner::Field(len));
                }
                if !self[list.id].between.breaks_line() {
                    owners.push(GapOwner::Opening(list.id));
                }
            }
        }
    }

    /// Decides which integers are written with zeros in front. In `12 05`, only the minute shows such a zero. The
    /// hour is padded too, because it is on the same line, its upper bound has as many digits, and no sample shows
    /// it with fewer.
    fn pad_with_zeros(&mut self, seen: &Seen) {
        let mut seen = seen.fields.as_slice();
        for line in self.fields.chunk_by_mut(|_, next| !next.gap.breaks_line()) {
            let (shown, later) = seen.split_at(line.len());
            seen = later;
            let padded = shown.iter().filter(|shown| shown.has_leading_zeros);
            let widths = Vec::from_iter(padded.filter_map(|shown| shown.fewest_digits));
            for (field, shown) in line.iter_mut().zip(shown) {
                let Some(width) = shown.fewest_digits else { continue };
                let high = field.bounds.high.as_ref().and_then(|high| high.constant()?.int());
                let high = high.map(|high| high - i128::from(field.bounds.is_exclusive));
                let is_alike = widths.contains(&width)
                    && high.is_some_and(|high| high.to_string().len() == width);
                if shown.has_leading_zeros || is_alike {
                    field.width = width;
                }
            }
        }
    }
}
