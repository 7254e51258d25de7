//! Walking statements: blocks, variables, branches, loops and closures.

use super::{DEEPEST_WALK, LONGEST_WALK, State, Stream, Variable, Walk, item_of, join};
use crate::load::cfg::{Conditions, after_element};
use crate::prune::graph::Namespace;
use crate::syntax::{Item, ItemKind, Kind, Name, Path, TokenCursor, attributes, extent};
use std::collections::BTreeSet;

/// A loop or a labelled block that is open.
pub struct Loop {
    label: Option<Name>,
    /// How many buffers the frame owned before it.
    owned: usize,
    at_break: State,
    at_continue: State,
}

impl Walk<'_> {
    /// `inside` is what is between braces.
    pub(super) fn block(&mut self, inside: TokenCursor) -> Option<Stream> {
        let (scope, opening) = (self.frame.scope, inside.brackets()[0].position);
        let (variables, owned) = (self.frame.variables.len(), self.frame.owned.len());
        self.frame.scope = self.blocks.get(&(scope, opening)).copied().unwrap_or(scope);
        let value = self.code(inside);
        self.drop_buffers(owned);
        self.frame.scope = scope;
        self.frame.variables.truncate(variables);
        self.frame.owned.truncate(owned);
        value
    }

    /// Flushes the frame's buffers, except for the first `kept`.
    fn drop_buffers(&mut self, kept: usize) {
        (kept..self.frame.owned.len()).for_each(|index| self.flush(self.frame.owned[index]));
    }

    /// Walks statements or an expression, and returns the stream that it ends with.
    pub(super) fn code(&mut self, mut cursor: TokenCursor) -> Option<Stream> {
        let (mut value, mut follows_operand) = (None, false);
        self.depth += 1;
        while let Some(first) = cursor.first()
            && self.held.is_some()
            && self.depth < DEEPEST_WALK
            && self.steps <= LONGEST_WALK
        {
            self.steps += 1;
            value = match first.text {
                "|" | "||" if !follows_operand => {
                    let closure = take_expression(&mut cursor);
                    self.repeatedly(|walk| _ = walk.closure(closure, &[]));
                    None
                }
                _ => self.step(&mut cursor, value),
            };
            follows_operand = cursor.behind(1).is_some_and(|last| {
                last.is_segment()
                    || matches!(last.kind, Kind::Literal | Kind::Close)
                    || matches!(last.text, "?" | "true" | "false")
            });
        }
        self.depth -= 1;
        value
    }

    /// Takes at least one token. `value` is the stream that the code before it gave.
    fn step(&mut self, cursor: &mut TokenCursor, value: Option<Stream>) -> Option<Stream> {
        let (start, mut rest) = (*cursor, *cursor);
        if matches!(cursor.text_behind(1), "" | "{" | "}" | ";" | "]")
            && Item::parse(&mut rest).is_some_and(|item| item.kind != ItemKind::MacroCall)
        {
            *cursor = rest;
            return None;
        }
        let attributes = attributes(cursor, "#");
        if !attributes.is_empty() {
            // Loading leaves the code under a `cfg` in a macro, but has filled in its features.
            if (Conditions { features: &BTreeSet::new(), is_release: true }).rule_out(&attributes) {
                *cursor = after_element(*cursor).unwrap_or(*cursor);
            }
            return None;
        }
        let label = (cursor.is_at(Kind::Lifetime) && cursor.peek_at(1) == ":").then(|| {
            (0..2).for_each(|_| _ = cursor.next_token());
            start.peek()
        });
        let before_keyword = *cursor;
        match cursor.next_token()?.text {
            "let" => self.bind(cursor),
            "if" => self.branch(cursor),
            "match" => self.arms(cursor),
            // That of a `let`, which never ends normally.
            "else" => {
                let before = self.held;
                self.block(cursor.eat_group("{")?);
                self.held = before;
                return value;
            }
            keyword @ ("for" | "while" | "loop") => self.go_round(keyword, label, cursor),
            keyword @ ("break" | "continue" | "return") => self.jump(keyword, cursor),
            "{" if label.is_some() => {
                *cursor = before_keyword;
                let body = cursor.eat_any_group()?;
                let at_break = self.in_loop(label, body).at_break;
                self.held = join(self.held, at_break);
            }
            ";" => self.frame.made.take().into_iter().for_each(|buffer| self.flush(buffer)),
            _ => {
                *cursor = before_keyword;
                return self.operand(cursor, value);
            }
        }
        None
    }

    fn bind(&mut self, cursor: &mut TokenCursor) {
        let mut statement = cursor.take_until(&[";"]);
        let pattern = statement.take_until(&[":", "="]);
        statement.take_types_until(&["="]);
        _ = statement.eat("=") && statement.eat("move");
        let flag = self.constant(statement).filter(|_| pattern.tokens().len() == 1);
        let variable = match (flag, statement.peek()) {
            (Some(flag), _) => Variable::Flag(flag),
            (_, "|" | "||") => Variable::Closure(statement.tokens().to_vec()),
            _ => Variable::Value(self.code(statement)),
        };
        self.frame.owned.extend(self.frame.made.take());
        self.declare(pattern, variable);
    }

    /// Each name in the pattern hides any function or variable of that name.
    fn declare(&mut self, pattern: TokenCursor, variable: Variable) {
        let names = pattern.tokens().iter().filter(|token| token.is_segment());
        self.frame.variables.extend(names.map(|name| (name.name(), variable.clone())));
    }

    /// What follows an `if`.
    fn branch(&mut self, cursor: &mut TokenCursor) {
        let (variables, mut after) = (self.frame.variables.len(), None);
        loop {
            let condition = take_head(cursor);
            let holds = self.constant(condition);
            self.code(condition);
            let otherwise = self.held.filter(|_| holds != Some(true));
            self.held = self.held.filter(|_| holds != Some(false));
            cursor.eat_group("{").map(|body| self.block(body));
            after = join(after, std::mem::replace(&mut self.held, otherwise));
            self.frame.variables.truncate(variables);
            if !cursor.eat("else") {
                break;
            }
            if !cursor.eat("if") {
                cursor.eat_group("{").map(|body| self.block(body));
                break;
            }
        }
        self.held = join(after, self.held);
    }

    /// The value of `false`, or of a constant or a flag such as `DEBUG`.
    fn constant(&self, mut condition: TokenCursor) -> Option<bool> {
        let is_negated = condition.eat("!");
        let path = Path::parse(&mut condition);
        let value = match (path.as_ref().and_then(|path| self.variable(path)), path.as_ref()) {
            (Some(&Variable::Flag(flag)), _) => flag,
            (Some(_), _) => return None,
            (None, Some(path)) => {
                let found = self.graph.resolve(path, self.frame.scope, Namespace::Value);
                let node = found.nodes().next().filter(|_| found.targets.len() == 1)?;
                let item = item_of(self.graph, node)?;
                let is_fixed = item.whole.tokens().iter().all(|token| token.text != "mut");
                let [_, _, _, value] = item.header.tokens() else { return None };
                is_fixed.then_some(value.text)?.parse().ok()?
            }
            (None, None) => condition.next_token()?.text.parse().ok()?,
        };
        let value = value != is_negated;
        // In `DEBUG && more`, a false constant decides, unless an `||` follows.
        let is_decided = !value && condition.peek() == "&&";
        let is_alone = condition.take_until(&["||"]).is_empty();
        (condition.is_empty() && (is_alone || is_decided)).then_some(value)
    }

    fn arms(&mut self, cursor: &mut TokenCursor) {
        self.code(take_head(cursor));
        let Some(mut arms) = cursor.eat_group("{") else { return };
        let (scope, variables) = (self.frame.scope, self.frame.variables.len());
        let opening = arms.brackets()[0].position;
        self.frame.scope = self.blocks.get(&(scope, opening)).copied().unwrap_or(scope);
        let (mut unmatched, mut after) = (self.held, None);
        while !arms.is_empty() {
            self.held = unmatched;
            self.declare(arms.take_until(&["if", "=>"]), Variable::Value(None));
            if arms.eat("if") {
                self.code(arms.take_until(&["=>"]));
                unmatched = join(unmatched, self.held);
            }
            arms.eat("=>");
            let start = arms;
            if extent::skip_block_expression(&mut arms).is_none()
                || matches!(arms.peek(), "." | "?")
            {
                arms = start;
                take_expression(&mut arms);
            }
            self.code(start.until(&arms));
            arms.eat(",");
            after = join(after, self.held);
            self.frame.variables.truncate(variables);
        }
        (self.held, self.frame.scope) = (after, scope);
    }

    fn go_round(&mut self, keyword: &str, label: Option<Name>, cursor: &mut TokenCursor) {
        // `for<'a>` is part of a type.
        if cursor.peek() == "<" {
            return;
        }
        let variables = self.frame.variables.len();
        let pattern = (keyword == "for").then(|| cursor.take_until(&["in"]));
        let head = (keyword != "loop").then(|| take_head(cursor));
        let Some(body) = cursor.eat_group("{") else { return };
        if let Some((pattern, items)) = pattern.zip(head) {
            self.code(items);
            self.declare(pattern, Variable::Value(None));
        }
        let mut after = None;
        self.repeatedly(|walk| {
            head.filter(|_| keyword == "while").map(|condition| walk.code(condition));
            after = join(after, head.and(walk.held));
            let ended = walk.in_loop(label, body);
            after = join(after, ended.at_break);
            walk.held = join(walk.held, ended.at_continue);
        });
        self.held = after;
        self.frame.variables.truncate(variables);
    }

    fn in_loop(&mut self, label: Option<Name>, body: TokenCursor) -> Loop {
        let owned = self.frame.owned.len();
        self.frame.loops.push(Loop { label, owned, at_break: None, at_continue: None });
        self.block(body);
        self.frame.loops.pop().expect("it was just pushed")
    }

    /// For code that runs any number of times, or never.
    pub(super) fn repeatedly(&mut self, mut round: impl FnMut(&mut Self)) {
        loop {
            let before = self.held;
            round(self);
            self.held = join(before, self.held);
            if self.held == before {
                return;
            }
        }
    }

    fn jump(&mut self, keyword: &str, cursor: &mut TokenCursor) {
        let label = cursor.eat_kind(Kind::Lifetime).map(|label| label.text);
        self.code(take_expression(cursor));
        let loops = &self.frame.loops;
        let target = loops.iter().rposition(|open| label.is_none() || open.label == label);
        let target = target.filter(|_| keyword != "return");
        self.drop_buffers(target.map_or(0, |index| loops[index].owned));
        let state = match target.map(|index| &mut self.frame.loops[index]) {
            Some(open) if keyword == "break" => &mut open.at_break,
            Some(open) => &mut open.at_continue,
            None => &mut self.frame.returned,
        };
        *state = join(*state, self.held.take());
    }

    /// Calls the closure that starts at its first `|`.
    pub(super) fn closure(
        &mut self,
        mut closure: TokenCursor,
        arguments: &[Option<Stream>],
    ) -> Option<Stream> {
        let mut parameters = Vec::new();
        if !closure.eat("||") && closure.eat("|") {
            parameters = super::declarations(closure.take_until(&["|"]));
            closure.eat("|");
        }
        if closure.eat("->") {
            closure.take_types_until(&["{"]);
        }
        let mut variables = self.frame.variables.clone();
        for (index, (name, declared)) in parameters.into_iter().enumerate() {
            let stream = arguments.get(index).copied().flatten().or(declared);
            variables.push((name, Variable::Value(stream)));
        }
        self.in_frame(self.frame.scope, variables, |walk| walk.code(closure))
    }
}

/// Takes what stands between `if`, `match`, `while` or a loop's pattern, and the opening brace.
fn take_head<'a>(cursor: &mut TokenCursor<'a>) -> TokenCursor<'a> {
    let start = *cursor;
    while !cursor.is_empty() && (cursor.peek() != "{" || cursor.index() == start.index()) {
        let mut rest = *cursor;
        if cursor.peek() == "let" {
            cursor.take_until(&["="]);
        } else if extent::skip_block_expression(&mut rest).is_some() {
            *cursor = rest;
        } else {
            cursor.next_tree();
        }
    }
    start.until(cursor)
}

pub(super) fn take_expression<'a>(cursor: &mut TokenCursor<'a>) -> TokenCursor<'a> {
    let start = *cursor;
    if extent::skip_expression(cursor).is_none() {
        *cursor = start;
    }
    cursor.take_until(&[",", ";"]);
    start.until(cursor)
}
