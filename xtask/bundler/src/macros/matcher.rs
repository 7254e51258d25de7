//! Matching a call's arguments against the left side of a rule.
//!
//! rustc explores all paths through a pattern at once, and rejects a call that is ambiguous. So for
//! code that compiles, backtracking finds the same match.

use super::{CannotExpand, fragment};
use crate::syntax::{Kind, Name, Token, TokenCursor};

/// Matching is abandoned if it takes more than this many steps for each token of the arguments.
const STEPS_PER_TOKEN: usize = 200;

pub struct Pattern {
    steps: Vec<Step>,
}

/// One instruction of a compiled pattern.
enum Step {
    Token(&'static str),
    Capture {
        name: Name,
        specifier: &'static str,
    },
    /// Starts a repetition that holds these variables.
    Enter(Vec<Name>),
    /// Starts one iteration of the repetition.
    Iteration,
    /// Ends the repetition.
    Leave,
    /// Continues with the next step. If that leads to no match, matching resumes at the step with
    /// this index.
    Fork(usize),
    Jump(usize),
}

/// What the variables captured, in the whole pattern or in one iteration of a repetition.
#[derive(Default)]
pub struct Bindings<'a> {
    pub captures: Vec<Capture<'a>>,
    pub repetitions: Vec<Repetition<'a>>,
}

pub struct Capture<'a> {
    pub name: Name,
    pub specifier: &'static str,
    pub tokens: &'a [Token],
}

pub struct Repetition<'a> {
    pub names: &'a [Name],
    pub iterations: Vec<Bindings<'a>>,
}

/// Takes what follows `$(..)`: a separator if there is one, and `*`, `+` or `?`.
pub fn take_operator<'a>(
    cursor: &mut TokenCursor<'a>,
) -> Option<(Option<&'a Token>, &'static str)> {
    let is_operator = |text: &str| matches!(text, "*" | "+" | "?");
    let separator = if is_operator(cursor.peek()) { None } else { cursor.next_token() };
    let operator = cursor.next_token()?.text;
    is_operator(operator).then_some((separator, operator))
}

impl Pattern {
    pub fn parse(cursor: TokenCursor) -> Option<Self> {
        let mut pattern = Self { steps: Vec::new() };
        pattern.add(cursor)?;
        Some(pattern)
    }

    fn add(&mut self, mut cursor: TokenCursor) -> Option<()> {
        while let Some(token) = cursor.next_token() {
            if token.text != "$" {
                self.steps.push(Step::Token(token.text));
            } else if let Some(inside) = cursor.eat_group("(") {
                let (separator, operator) = take_operator(&mut cursor)?;
                self.add_repetition(inside, separator, operator)?;
            } else {
                let name = cursor.eat_kind(Kind::Word)?.name();
                cursor.require(":")?;
                let specifier = cursor.eat_kind(Kind::Word)?.text;
                self.steps.push(Step::Capture { name, specifier });
            }
        }
        Some(())
    }

    fn add_repetition(
        &mut self,
        inside: TokenCursor,
        separator: Option<&Token>,
        operator: &str,
    ) -> Option<()> {
        self.steps.push(Step::Enter(variables_in(inside)));
        // The forks jump to the end of the repetition. Their targets are filled in once that is
        // known.
        let mut forks = Vec::new();
        if operator != "+" {
            forks.push(self.steps.len());
            self.steps.push(Step::Fork(0));
        }
        let iteration = self.steps.len();
        self.steps.push(Step::Iteration);
        self.add(inside)?;
        if operator != "?" {
            forks.push(self.steps.len());
            self.steps.push(Step::Fork(0));
            self.steps.extend(separator.map(|separator| Step::Token(separator.text)));
            self.steps.push(Step::Jump(iteration));
        }
        for fork in forks {
            self.steps[fork] = Step::Fork(self.steps.len());
        }
        self.steps.push(Step::Leave);
        Some(())
    }

    pub fn matches<'a>(
        &'a self,
        arguments: &'a [Token],
    ) -> Result<Option<Bindings<'a>>, CannotExpand> {
        let (mut next, mut cursor) = (0, TokenCursor::new(arguments));
        // `taken` holds each step so far, with the tokens that it matched. `untried` holds the
        // states to backtrack to.
        let (mut taken, mut untried) = (Vec::new(), Vec::new());
        for _ in 0..STEPS_PER_TOKEN * (arguments.len() + 1) {
            let (step, before) = (self.steps.get(next), cursor);
            next += 1;
            let fits = match step {
                None if cursor.is_empty() => return Ok(Some(bindings_of(&mut taken.into_iter()))),
                None => false,
                Some(Step::Token(text)) => cursor.eat(text),
                Some(Step::Capture { specifier, .. }) => fragment::take(specifier, &mut cursor)?,
                Some(Step::Fork(other)) => {
                    untried.push((*other, cursor, taken.len()));
                    continue;
                }
                Some(Step::Jump(target)) => {
                    next = *target;
                    continue;
                }
                Some(Step::Enter(_) | Step::Iteration | Step::Leave) => true,
            };
            if fits && let Some(step) = step {
                taken.push((step, before.until(&cursor).tokens()));
            } else if let Some((other, place, taken_len)) = untried.pop() {
                (next, cursor) = (other, place);
                taken.truncate(taken_len);
            } else {
                return Ok(None);
            }
        }
        Err(CannotExpand)
    }
}

type StepsTaken<'a> = std::vec::IntoIter<(&'a Step, &'a [Token])>;

/// Collects the bindings from the steps that matched, up to the end of the current iteration.
fn bindings_of<'a>(taken: &mut StepsTaken<'a>) -> Bindings<'a> {
    let mut bindings = Bindings::default();
    while !matches!(taken.as_slice().first(), None | Some((Step::Iteration | Step::Leave, _))) {
        match taken.next() {
            Some((&Step::Capture { name, specifier }, tokens)) => {
                bindings.captures.push(Capture { name, specifier, tokens });
            }
            Some((Step::Enter(names), _)) => {
                let mut iterations = Vec::new();
                while let Some((Step::Iteration, _)) = taken.next() {
                    iterations.push(bindings_of(taken));
                }
                bindings.repetitions.push(Repetition { names, iterations });
            }
            _ => {}
        }
    }
    bindings
}

pub fn variables_in(cursor: TokenCursor) -> Vec<Name> {
    let pairs = cursor.tokens().windows(2);
    let variables = pairs.filter(|pair| pair[0].text == "$" && pair[1].kind == Kind::Word);
    variables.map(|pair| pair[1].name()).collect()
}
