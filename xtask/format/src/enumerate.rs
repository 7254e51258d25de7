//! Listing every valid input of a format that has only a few.
//!
//! Each walk makes one sequence of choices, which is called a *path*. The next path takes the next option at the
//! last choice that still has one, until every path has been taken.

use crate::format::Format;
use crate::model::Model;
use crate::syntax::*;
use crate::walk::*;
use std::collections::BTreeSet;

/// Up to this many paths are tried for each input that is wanted, since rules reject some of the paths.
const PATHS_FOR_AN_INPUT: u64 = 4;
/// Inputs with more values than this are not listed, however few of them there are.
const MOST_VALUES: usize = 200;

impl Format {
    /// Every valid input, the shortest first. It returns `None` if there may be more than `most`, or if a bound is
    /// not stated.
    pub fn all_inputs(&self, most: usize) -> Option<Vec<Vec<u8>>> {
        let (model, mut fields) = (&*self.model, self.model.fields());
        if fields.any(|field| model.is_guessed(field) || !model.tree[field].terminators.is_empty())
        {
            return None;
        }
        let (mut path, mut inputs) = (Vec::new(), BTreeSet::new());
        loop {
            let side = Enumerator {
                model,
                path,
                depth: 0,
                paths_left: most as u64 * PATHS_FOR_AN_INPUT,
                script: Vec::new(),
                letters: Vec::new(),
            };
            let mut walk = Walk::new(&model.tree, side, &*self.is_cancelled);
            match walk.run() {
                Ok(()) => {
                    // These values may break a promise such as `distinct`. The writer then changes
                    // them, so the input that it gives is valid all the same.
                    let written =
                        self.generator().write_script(std::mem::take(&mut walk.side.script), false);
                    inputs.extend(written.map(|input| (input.text.len(), input.text)));
                }
                Err(fault) if matches!(fault.kind, FaultKind::Broken(_)) => {}
                Err(_) => return None,
            }
            path = walk.side.path;
            if inputs.len() > most {
                return None;
            }
            if !advance(&mut path) {
                return (!inputs.is_empty())
                    .then(|| inputs.into_iter().map(|(_, text)| text).collect());
            }
        }
    }
}

/// One choice on a path: which option is taken, of how many.
struct Turning {
    taken: u64,
    options: u64,
}

/// Moves on to the next path. Returns false after the last.
fn advance(path: &mut Vec<Turning>) -> bool {
    while let Some(last) = path.last_mut() {
        last.taken += 1;
        if last.taken < last.options {
            return true;
        }
        path.pop();
    }
    false
}

struct Enumerator<'f> {
    model: &'f Model,
    path: Vec<Turning>,
    depth: usize,
    /// How many paths may still branch off from here. It is divided by the number of options at each choice, which
    /// bounds the number of walks.
    paths_left: u64,
    script: Vec<Value>,
    letters: Vec<char>,
}

impl Enumerator<'_> {
    /// Chooses a number from `low` to `high`.
    fn choose(&mut self, field: FieldId, low: i128, high: i128) -> Walked<i128> {
        let place = &self.model.tree[field].place;
        if low > high {
            return Err(broken(place, [], "no value is within its bounds"));
        }
        let options = u64::try_from(high.abs_diff(low)).unwrap_or(u64::MAX).saturating_add(1);
        self.paths_left /= options;
        if self.paths_left == 0 || self.depth > MOST_VALUES {
            return Err(too_many(place));
        }
        if self.depth == self.path.len() {
            self.path.push(Turning { taken: 0, options });
        }
        self.depth += 1;
        Ok(low + i128::from(self.path[self.depth - 1].taken))
    }
}

fn too_many(place: &Place) -> Box<Fault> {
    fault(place, FaultKind::Final, "there are too many inputs to list")
}

impl<'f> Side<'f> for Enumerator<'f> {
    /// How many items are still to come.
    type List = u64;
    type Checkpoint = ();

    fn gap(&mut self, _: GapOwner) {}

    fn integer(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        _: Option<&mut u64>,
        _: &State,
    ) -> Walked<i128> {
        let span = range.within(self.model.tree[field].whole_span());
        let number = self.choose(field, span.low, span.high)?;
        self.script.push(Value::Int(number));
        Ok(number)
    }

    fn pair(
        &mut self,
        [first, second]: [(FieldId, Range<i128>); 2],
        _: &[Promise],
        _: Option<&mut u64>,
        state: &State,
    ) -> Walked<[i128; 2]> {
        Ok([
            self.integer(first.0, first.1, None, state)?,
            self.integer(second.0, second.1, None, state)?,
        ])
    }

    fn float(&mut self, field: FieldId, _: Range<f64>) -> Walked<f64> {
        Err(too_many(&self.model.tree[field].place))
    }

    fn letters(&mut self, field: FieldId, lengths: Range<i128>, _: &State) -> Walked<&[char]> {
        let facts = self.model.facts(field);
        self.letters.clear();
        if let Kind::Literal(_) = self.model.tree[field].kind {
            return Ok(&[]);
        }
        if facts.options.is_empty() {
            let lengths = lengths.within(self.model.tree[field].whole_span());
            for _ in 0..self.choose(field, lengths.low, lengths.high)? {
                let letter = self.choose(field, 0, facts.alphabet.len() as i128 - 1)?;
                self.letters.push(facts.alphabet[letter as usize]);
            }
        } else {
            let option = self.choose(field, 0, facts.options.len() as i128 - 1)?;
            self.letters.extend(&facts.options[option as usize]);
        }
        self.script.push(Value::word(self.letters.iter().copied()));
        Ok(&self.letters)
    }

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        _: Option<Promised<'f>>,
        _: &State,
    ) -> Walked<u64> {
        match extent {
            Extent::Exactly(len) => Ok(len),
            _ => Err(too_many(&self.model.tree[id].place)),
        }
    }

    fn has_next(&mut self, items_left: &mut u64) -> Walked<bool> {
        let has_next = *items_left > 0;
        *items_left -= u64::from(has_next);
        Ok(has_next)
    }

    fn close(&mut self, _: u64) -> Walked<()> {
        Ok(())
    }

    fn checkpoint(&mut self, _: u64) -> Option<()> {
        None
    }

    fn tries_again(
        &mut self,
        _: &mut (),
        _: Option<&u64>,
        _: Result<bool, &Fault>,
        _: u64,
    ) -> bool {
        false
    }
}
