//! Writing a character, a word, a line or a literal.

use super::rules::Speller;
use super::text::Last;
use super::writer::Writer;
use crate::syntax::*;
use crate::walk::Walked;
use gridwalk_choices::{Growth, OpenList, Span, Style};

impl Writer<'_> {
    pub(super) fn write_letters(
        &mut self,
        field: FieldId,
        lengths: Range<i128>,
        state: &State,
    ) -> Walked<()> {
        let (declared, facts) = (&self.model.tree[field], self.model.facts(field));
        self.letters.clear();
        if let Kind::Literal(literal) = &declared.kind {
            self.text.token(Last::Literal).extend(literal.as_bytes());
            return Ok(());
        }
        let given = self.begin_field(field).filter(|value| *value != Value::Int(0));
        let is_word = matches!(declared.kind, Kind::Word(_)) && facts.options.is_empty();
        let (is_given, is_terminator) =
            (given.is_some(), given.is_some() && self.retries.is_ending());
        let wanted = given
            .or_else(|| self.shaper.member(field, state, &mut self.source))
            .or_else(|| if is_word { self.reused(field) } else { None })
            .and_then(|value| value.letters());

        if let Some(terminator) = self.choose_terminator(&declared.terminators, wanted.as_ref()) {
            self.letters.extend(terminator);
        } else if let Some(options) = Span::new(0, facts.options.len() as i128 - 1) {
            let planned = facts.options.iter().position(|option| Some(option) == wanted.as_ref());
            let planned = planned.map_or_else(
                || self.shaper.value(field, options, &mut self.source),
                |at| at as i128,
            );
            self.letters.extend(&facts.options[self.source.int(options, planned) as usize]);
        } else {
            let lengths = self.span(field, lengths)?;
            let len = match &wanted {
                Some(word) if is_given => word.len() as i128,
                _ => self.plan_length(field, lengths, wanted.as_ref(), state),
            };
            self.spell(field, lengths, len, wanted)?;
        }
        // Blanks at either end of a line would be lost when it is read, so they are replaced by another letter.
        let solid = facts.alphabet.iter().copied().find(|letter| !letter.is_whitespace());
        for end in [0, self.letters.len() - 1] {
            if self.letters[end].is_whitespace()
                && let Some(solid) = solid
            {
                self.letters[end] = solid;
            }
        }
        self.rules.note_length(field, self.letters.len());
        if is_word && !is_terminator {
            self.shaper.note_word(field, &self.letters);
        }
        let bytes = self.text.token(match declared.kind {
            Kind::Char(_) => Last::Char,
            Kind::Line(_) if declared.separators.is_empty() => Last::Line,
            _ => Last::Token,
        });
        for letter in &self.letters {
            match u8::try_from(*letter) {
                Ok(byte) if byte.is_ascii() => bytes.push(byte),
                _ => bytes.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        Ok(())
    }

    /// Chooses between the field's terminators and an ordinary word, for which it returns `None`. Terminators are
    /// the lowest choices, so that shrinking ends the list early.
    fn choose_terminator<'t>(
        &mut self,
        terminators: &'t [Vec<char>],
        wanted: Option<&Vec<char>>,
    ) -> Option<&'t Vec<char>> {
        if terminators.is_empty() {
            return None;
        }
        let planned = terminators.iter().take_while(|&word| Some(word) != wanted).count();
        terminators.get(self.source.choose(0, terminators.len() as u64, planned as u64) as usize)
    }

    fn plan_length(
        &mut self,
        field: FieldId,
        lengths: Span,
        wanted: Option<&Vec<char>>,
        state: &State,
    ) -> i128 {
        if lengths.low == lengths.high {
            return lengths.low;
        }
        let allowed = self.rules.allowed_lengths(field, lengths, state);
        let planned = match wanted {
            Some(word) => word.len() as i128,
            None => {
                self.shaper.size(field, allowed.span, allowed.share.is_some(), &mut self.source)
            }
        };
        self.rules.nearest(field, planned).unwrap_or(planned)
    }

    /// Draws a word of about `len` letters. If a word is `wanted`, its letters are used wherever the alphabet and
    /// the rules allow.
    fn spell(
        &mut self,
        field: FieldId,
        lengths: Span,
        len: i128,
        wanted: Option<Vec<char>>,
    ) -> Walked<()> {
        let (declared, facts) = (&self.model.tree[field], self.model.facts(field));
        let alphabet = Span::new(0, facts.alphabet.len() as i128 - 1)
            .ok_or_else(|| self.no_value(field, declared.promise.is_some()))?;
        let growth =
            Growth { most: lengths.width(), planned: (lengths.nearest(len) - lengths.low) as u64 };
        let mut open = OpenList::new(lengths.low as u64, growth);
        self.require_room(open.planned, &declared.place)?;
        let mut speller = Speller::new(declared.promise, &facts.alphabet, &mut open)
            .ok_or_else(|| self.no_value(field, true))?;
        // A single character follows the pattern of the list around it. A word counts as a list, with a pattern of
        // its own.
        let is_word = !matches!(declared.kind, Kind::Char(_));
        if is_word {
            self.shaper.begin_word(field, open.planned, &mut self.source);
            self.rules.begin_list(None, open.planned);
        }
        if is_word && wanted.is_none() && declared.promise.is_none() && !self.rules.has_checks() {
            return self.spell_freely(field, alphabet, open);
        }
        let is_replay = self.source.style == Style::Replay;
        while if is_word { self.source.has_next(&mut open) } else { self.letters.is_empty() } {
            self.require_room(0, &declared.place)?;
            let index = self.letters.len();
            if is_word {
                self.shaper.go_to_item(index as u64);
                self.rules.go_to_item(index as u64);
            }
            let letter = wanted.as_ref().and_then(|word| word.get(index));
            let planned = match letter
                .and_then(|wanted| facts.alphabet.iter().position(|letter| letter == wanted))
            {
                Some(at) => at as i128,
                None => {
                    let planned = self.shaper.value(field, alphabet, &mut self.source);
                    self.rules.fill_quotas(field, alphabet, planned, &mut self.source.random)
                }
            };
            let mut mended = None;
            self.source.mended([alphabet], [planned], |[at]| {
                let allowed = self.rules.nearest_letter(field, at as usize);
                mended = speller.mend(allowed, &facts.alphabet, &mut open, is_replay);
                [mended.map_or(at, |at| at as i128)]
            });
            let letter = facts.alphabet[mended.ok_or_else(|| self.no_value(field, true))?];
            self.rules.note_letter(field, letter);
            self.letters.push(letter);
        }
        if is_word {
            self.close_list(open, &facts.counters);
        }
        Ok(())
    }

    /// Draws the letters of a word that no rule or promise is about. It makes the same choices as the loop in
    /// `spell`, in less time.
    fn spell_freely(&mut self, field: FieldId, alphabet: Span, mut open: OpenList) -> Walked<()> {
        let (place, facts) = (&self.model.tree[field].place, self.model.facts(field));
        while self.source.has_next(&mut open) {
            self.require_room(0, place)?;
            self.shaper.go_to_item(open.len - 1);
            let planned = self.shaper.value(field, alphabet, &mut self.source);
            self.letters.push(facts.alphabet[self.source.int(alphabet, planned) as usize]);
        }
        self.close_list(open, &facts.counters);
        Ok(())
    }
}
