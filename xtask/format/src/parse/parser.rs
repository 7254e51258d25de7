//! The side of a walk that takes its tokens from a text, and checks them.

use super::Notes;
use crate::syntax::*;
use crate::walk::*;
use gridwalk_choices::Span;
use shared_io::promises::{self, Alphabet};
use std::fmt::Display;

pub struct Parser<'f, 'a> {
    tree: &'f SyntaxTree,
    text: &'a str,
    at: usize,
    /// The offset of the last token, which is where a violation is reported.
    pub token_start: usize,
    owner: Option<GapOwner>,
    /// How many empty lists there have been since the last token.
    empty_lists: usize,
    letters: Vec<char>,
    /// For each field, a bit for each ASCII letter that has been found in its alphabet. Searching the alphabet
    /// itself is slow.
    allowed_ascii: Vec<u128>,
    pub malformed: Option<FieldId>,
    pub notes: Notes<'a>,
}

pub struct ParsedList<'f> {
    id: RepeatId,
    extent: Extent,
    len: u64,
    promised: Option<Promised<'f>>,
    /// The numbers that the list's promises are about, and the offset in the text of each item.
    numbers: Vec<i128>,
    starts: Vec<usize>,
}

/// Whether a character separates tokens. As in the tuned reader of `shared-io`, that is any Unicode blank, a
/// byte-order mark, a zero-width space, or the end-of-file mark of DOS.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

pub fn quoted(token: &str) -> String {
    match token.char_indices().nth(40) {
        _ if token.is_empty() => "the end of the input".into(),
        Some((end, _)) => format!("{:?}...", &token[..end]),
        None => format!("{token:?}"),
    }
}

fn between<T: Display>(range: Range<T>) -> String {
    match (range.low, range.high) {
        (Some(low), Some(high)) => format!(" from {low} to {high}"),
        (Some(low), None) => format!(" of at least {low}"),
        (None, Some(high)) => format!(" of at most {high}"),
        (None, None) => String::new(),
    }
}

impl<'f, 'a> Parser<'f, 'a> {
    pub fn new(tree: &'f SyntaxTree, text: &'a str, notes: Notes<'a>) -> Self {
        Self {
            tree,
            text,
            at: 0,
            token_start: 0,
            owner: None,
            empty_lists: 0,
            letters: Vec::new(),
            allowed_ascii: vec![0; tree.fields.len()],
            malformed: None,
            notes,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.text[self.at..].chars().all(is_blank)
    }

    /// Skips any blanks, and then takes characters up to the first one for which `ends` is true.
    fn take(&mut self, mut ends: impl FnMut(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let (blanks, rest) = rest.split_at(rest.find(|c| !is_blank(c)).unwrap_or(rest.len()));
        if let (Some(owner), Some(seen)) = (self.owner.take(), &mut self.notes.seen)
            && self.at > 0
        {
            seen.add_gap(owner, blanks, self.empty_lists);
        }
        self.empty_lists = 0;
        let token = &rest[..rest.find(&mut ends).unwrap_or(rest.len())];
        self.token_start = self.at + blanks.len();
        self.at = self.token_start + token.len();
        token
    }

    pub fn token(&mut self) -> &'a str {
        self.take(is_blank)
    }

    /// Cuts the token that has just been taken at the field's separator, and leaves the rest to be read next.
    fn up_to_separator(&mut self, field: FieldId, token: &'a str) -> &'a str {
        let token = self.tree[field].before_separator(token);
        self.at = self.token_start + token.len();
        token
    }

    /// A quick way to take an integer of at most 19 digits with one space or newline on either side. Nearly all the
    /// integers of a generated input are like that.
    #[inline]
    fn plain_integer(&mut self) -> Option<i128> {
        let [b' ' | b'\n', rest @ ..] = &self.text.as_bytes()[self.at..] else { return None };
        let sign = usize::from(rest.first() == Some(&b'-'));
        let (mut len, mut magnitude) = (sign, 0_u64);
        while let Some(digit @ b'0'..=b'9') = rest.get(len) {
            magnitude = magnitude.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            len += 1;
        }
        if !(1..=19).contains(&(len - sign)) || !matches!(rest.get(len), Some(b' ' | b'\n')) {
            return None;
        }
        self.token_start = self.at + 1;
        self.at = self.at + 1 + len;
        Some(if sign == 1 { -i128::from(magnitude) } else { magnitude.into() })
    }

    #[inline]
    fn integer_within(&mut self, field: FieldId, range: Range<i128>, span: Span) -> Walked<i128> {
        let plain = if self.notes.seen.is_none() { self.plain_integer() } else { None };
        let number = plain.or_else(|| {
            let token = self.token();
            self.up_to_separator(field, token).parse().ok()
        });
        let Some(number) = number.filter(|&number| span.contains(number)) else {
            let token = &self.text[self.token_start..self.at];
            self.malformed = (number.is_none() && !token.is_empty()).then_some(field);
            let whole = Range { low: Some(span.low), high: Some(span.high) };
            let shown = if number.is_some() { whole } else { range };
            return Err(self.refusal(field, format!("an integer{}", between(shown)), token));
        };
        if let Some((measures, _)) = &mut self.notes.measures {
            measures.fields[field.0].add(number);
        }
        if let Some(seen) = &mut self.notes.seen {
            seen.fields[field.0].add_integer(number, &self.text[self.token_start..self.at]);
        }
        self.note(|| Value::Int(number));
        Ok(number)
    }

    fn literal(&mut self, field: FieldId, text: &str) -> Walked<()> {
        let token = self.token();
        if !self.text[self.token_start..].starts_with(text) {
            return Err(self.refusal(field, format!("{text:?}"), token));
        }
        self.at = self.token_start + text.len();
        Ok(())
    }

    fn refusal(&self, field: FieldId, expected: String, token: &str) -> Box<Fault> {
        self.complaint(field, format!("expected {expected}, found {}", quoted(token)))
    }

    fn complaint(&self, field: FieldId, message: String) -> Box<Fault> {
        let Field { name, place, .. } = &self.tree[field];
        let name = if name == "_" { String::new() } else { format!("in `{name}`: ") };
        fault(place, FaultKind::Final, name + &message)
    }

    /// Checks the token that has just been taken against its field's length, alphabet and promise.
    fn check_word(
        &mut self,
        field: FieldId,
        token: &str,
        lengths: Range<i128>,
        alphabet: Option<&str>,
    ) -> Walked<()> {
        if !lengths.within(self.tree[field].whole_span()).contains(self.letters.len() as i128) {
            let expected = match lengths {
                Range { low: None, high: None } => "more".into(),
                Range { low: Some(low), high } if Some(low) == high => {
                    format!("a word of length {low}")
                }
                _ => format!("a word with a length{}", between(lengths)),
            };
            return Err(self.refusal(field, expected, token));
        }
        if let Some(alphabet) = alphabet
            && let Some((at, letter)) = self.first_stray_letter(field, token, alphabet)
        {
            self.token_start += at;
            return Err(self.refusal(field, format!("one of {alphabet:?}"), &letter.to_string()));
        }
        let Field { promise, words, .. } = &self.tree[field];
        let checked = match promise {
            _ if !words.is_empty() => {
                promises::one_of(token, &Vec::from_iter(words.iter().map(String::as_str)))
            }
            Some(promise) => promise.check_word(token),
            None => Ok(()),
        };
        checked.map_err(|violation| self.complaint(field, violation.message))
    }

    /// The first letter of the token that is not in the field's alphabet, and its offset.
    fn first_stray_letter(
        &mut self,
        field: FieldId,
        token: &str,
        alphabet: &str,
    ) -> Option<(usize, char)> {
        let allowed = &mut self.allowed_ascii[field.0];
        for (at, letter) in token.char_indices() {
            let bit = 1_u128.checked_shl(letter.into()).unwrap_or(0);
            if *allowed & bit == 0 && !Alphabet(alphabet).contains(letter) {
                return Some((at, letter));
            }
            *allowed |= bit;
        }
        None
    }

    fn note(&mut self, value: impl FnOnce() -> Value) {
        if let Some(script) = &mut self.notes.script {
            script.push(value());
        }
    }
}

impl<'f> Side<'f> for Parser<'f, '_> {
    type List = ParsedList<'f>;
    type Checkpoint = ();

    fn gap(&mut self, owner: GapOwner) {
        self.owner.get_or_insert(owner);
    }

    fn integer(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: Option<&mut Self::List>,
        _: &State,
    ) -> Walked<i128> {
        let span = range.within(self.tree[field].whole_span());
        let number = self.integer_within(field, range, span)?;
        if let Some(promise) = self.tree[field].promise {
            promise
                .check(&[number], span)
                .map_err(|violation| self.complaint(field, violation.message))?;
        }
        if let Some(list) = list
            && list.promised.is_some()
        {
            list.numbers.push(number);
            list.starts.push(self.token_start);
        }
        Ok(number)
    }

    fn integers(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: &mut Self::List,
    ) -> Walked<bool> {
        let is_plain = self.tree[field].promise.is_none() && self.notes.seen.is_none();
        let span = range.within(self.tree[field].whole_span());
        while is_plain && list.extent != Extent::Exactly(list.len) {
            self.integer_within(field, range, span)?;
            list.len += 1;
        }
        Ok(is_plain)
    }

    fn note_rule(&mut self, condition: &Expr, state: &State) {
        if let Some((measures, comparisons)) = &mut self.notes.measures {
            measures.add_rule(comparisons, condition, state);
        }
    }

    fn pair(
        &mut self,
        [first, second]: [(FieldId, Range<i128>); 2],
        promises: &[Promise],
        mut list: Option<&mut Self::List>,
        state: &State,
    ) -> Walked<[i128; 2]> {
        self.gap(GapOwner::Field(first.0));
        let from = self.integer(first.0, first.1, list.as_deref_mut(), state)?;
        self.gap(GapOwner::Field(second.0));
        let to = self.integer(second.0, second.1, None, state)?;
        if let Some(list) = list {
            list.numbers.push(to);
        }
        for promise in promises {
            let checked = promise.check(&[from, to], Span { low: from, high: from });
            checked.map_err(|violation| self.complaint(second.0, violation.message))?;
        }
        Ok([from, to])
    }

    fn float(&mut self, field: FieldId, range: Range<f64>) -> Walked<f64> {
        let token = self.token();
        let token = self.up_to_separator(field, token);
        let number = token.parse::<f64>().ok().filter(|number| number.is_finite());
        let is_within = |number: &f64| {
            range.low.is_none_or(|low| low <= *number)
                && range.high.is_none_or(|high| *number <= high)
        };
        let Some(number) = number.filter(is_within) else {
            self.malformed = (number.is_none() && !token.is_empty()).then_some(field);
            return Err(self.refusal(field, format!("a number{}", between(range)), token));
        };
        if let Some(most) = self.tree[field].decimals {
            promises::decimals(number, most as usize)
                .map_err(|violation| self.complaint(field, violation.message))?;
        }
        if let Some(seen) = &mut self.notes.seen {
            seen.fields[field.0].add_float(number, token);
        }
        if let Some((measures, _)) = &mut self.notes.measures {
            measures.fields[field.0].add(number as i128);
        }
        self.note(|| Value::Float(number));
        Ok(number)
    }

    fn letters(&mut self, field: FieldId, lengths: Range<i128>, _: &State) -> Walked<&[char]> {
        let (token, alphabet) = match &self.tree[field].kind {
            Kind::Literal(text) => return self.literal(field, text).map(|()| &[][..]),
            Kind::Char(alphabet) => {
                let mut has_one = false;
                (self.take(|_| std::mem::replace(&mut has_one, true)), alphabet)
            }
            Kind::Word(alphabet) => (self.token(), alphabet),
            Kind::Line(alphabet) => {
                (self.take(|c| c == '\n' || c == '\r').trim_end_matches(is_blank), alphabet)
            }
            Kind::Integer(_) | Kind::Float => (self.token(), &None),
        };
        let token = self.up_to_separator(field, token);
        self.letters.clear();
        self.letters.extend(token.chars());
        if !self.tree[field].terminators.contains(&self.letters) {
            self.check_word(field, token, lengths, alphabet.as_deref())?;
        }
        if let Some(seen) = &mut self.notes.seen {
            seen.fields[field.0].add_word(&self.letters);
        }
        if let Some((measures, _)) = &mut self.notes.measures {
            measures.fields[field.0].add(self.letters.len() as i128);
        }
        self.note(|| Value::word(token.chars()));
        Ok(&self.letters)
    }

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
        _: &State,
    ) -> Walked<Self::List> {
        // A list that is only summed has no promise to check.
        let promised = promised.filter(|promised| !promised.list.promises.is_empty());
        Ok(ParsedList { id, extent, len: 0, promised, numbers: Vec::new(), starts: Vec::new() })
    }

    fn has_next(&mut self, list: &mut Self::List) -> Walked<bool> {
        let has_next = match list.extent {
            Extent::Exactly(len) => list.len < len,
            Extent::UntilTold => true,
            Extent::UntilInputEnds => {
                let has_more = !self.is_at_end();
                self.note(|| Value::Bool(has_more));
                has_more
            }
        };
        if let Some((id, starts)) = &mut self.notes.rounds
            && has_next
            && *id == list.id
        {
            starts.push(self.at);
        }
        list.len += u64::from(has_next);
        Ok(has_next)
    }

    fn close(&mut self, list: Self::List) -> Walked<()> {
        if let Some(seen) = &mut self.notes.seen {
            seen.rounds[list.id.0] = list.len.max(seen.rounds[list.id.0]);
        }
        if let Some((measures, _)) = &mut self.notes.measures {
            measures.repeats[list.id.0].add(list.len.into());
        }
        if list.len == 0 {
            // The gap around an empty list says nothing of where its items would stand.
            self.owner.take_if(|owner| *owner == GapOwner::Opening(list.id));
            self.empty_lists += 1;
        }
        let Some(Promised { list: declared, field, range, .. }) = list.promised else {
            return Ok(());
        };
        for promise in &declared.promises {
            let span = range.within(Span { low: i128::MIN, high: promises::NO_END });
            if let Err(violation) = promise.check(&list.numbers, span) {
                self.token_start =
                    list.starts.get(violation.index).copied().unwrap_or(self.token_start);
                return Err(self.complaint(field, violation.message));
            }
        }
        Ok(())
    }

    fn takes_exit(&mut self, step: &'f Step) -> bool {
        if let Action::Exit(Exit { doubt: Some(Evidence::Needed), .. }) = step.action {
            return true;
        }
        let is_at_end = self.is_at_end();
        if let Some(seen) = &mut self.notes.seen {
            let exits = if is_at_end { &mut seen.exits_at_end } else { &mut seen.exits_passed };
            exits.insert(step.place.clone());
        }
        is_at_end
    }

    fn checkpoint(&mut self, _: u64) -> Option<()> {
        None
    }

    fn tries_again(
        &mut self,
        _: &mut (),
        _: Option<&Self::List>,
        _: Result<bool, &Fault>,
        _: u64,
    ) -> bool {
        false
    }
}
