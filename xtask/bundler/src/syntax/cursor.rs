//! Walking over a list of tokens.

use super::token::{Kind, Token};
use std::ops::Range;

/// A range of a token list, which is consumed from the front. The cursor keeps the whole list, so
/// it can also look at the tokens before the range.
#[derive(Clone, Copy)]
pub struct TokenCursor<'a> {
    all: &'a [Token],
    at: usize,
    end: usize,
}

impl<'a> TokenCursor<'a> {
    pub fn new(all: &'a [Token]) -> Self {
        Self { all, at: 0, end: all.len() }
    }

    pub fn index(&self) -> usize {
        self.at
    }

    pub fn range(&self) -> Range<usize> {
        self.at..self.end
    }

    pub fn tokens(&self) -> &'a [Token] {
        &self.all[self.at..self.end]
    }

    pub fn is_empty(&self) -> bool {
        self.at == self.end
    }

    pub fn first(&self) -> Option<&'a Token> {
        if self.at < self.end { Some(&self.all[self.at]) } else { None }
    }

    /// The next token's text, or "" at the end.
    pub fn peek(&self) -> &'static str {
        self.peek_at(0)
    }

    pub fn peek_at(&self, ahead: usize) -> &'static str {
        if self.at + ahead < self.end { self.all[self.at + ahead].text } else { "" }
    }

    /// The token `back` places before the cursor, even if that is outside the cursor's range.
    pub fn behind(&self, back: usize) -> Option<&'a Token> {
        if back <= self.at { Some(&self.all[self.at - back]) } else { None }
    }

    pub fn text_behind(&self, back: usize) -> &'static str {
        if back <= self.at { self.all[self.at - back].text } else { "" }
    }

    pub fn is_at(&self, kind: Kind) -> bool {
        self.at < self.end && self.all[self.at].kind == kind
    }

    /// Takes one token, even an opening bracket.
    pub fn next_token(&mut self) -> Option<&'a Token> {
        let token = self.first()?;
        self.at += 1;
        Some(token)
    }

    /// Takes one token, or a pair of brackets with all between them.
    pub fn next_tree(&mut self) -> Option<Self> {
        let start = *self;
        self.at += self.first()?.tree_len as usize;
        Some(start.until(self))
    }

    /// Takes the next token if it has this text, and returns whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.at < self.end && self.all[self.at].text == text;
        self.at += is_there as usize;
        is_there
    }

    /// Like [`Self::eat`], for use with `?`.
    pub fn require(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Takes `count` tokens, or as many as are left.
    pub fn advance(&mut self, count: usize) {
        self.at = self.end.min(self.at + count);
    }

    /// Takes the `!(..)` that follows a macro's name, and returns what is between the brackets.
    pub fn eat_macro_arguments(&mut self) -> Option<Self> {
        self.require("!")?;
        self.eat_any_group()
    }

    pub fn eat_kind(&mut self, kind: Kind) -> Option<&'a Token> {
        if self.is_at(kind) { self.next_token() } else { None }
    }

    /// Takes a pair of brackets of any kind, and returns what is between them.
    pub fn eat_any_group(&mut self) -> Option<Self> {
        if !self.is_at(Kind::Open) {
            return None;
        }
        let group = self.next_tree()?;
        Some(Self { at: group.at + 1, end: group.end - 1, ..group })
    }

    pub fn eat_group(&mut self, opening: &str) -> Option<Self> {
        if self.peek() == opening { self.eat_any_group() } else { None }
    }

    /// The brackets around a range that [`Self::eat_group`] returned.
    pub fn brackets(&self) -> [&'a Token; 2] {
        [&self.all[self.at - 1], &self.all[self.end]]
    }

    /// Takes `<..>`, and returns what is between the angle brackets. For `<A<B>>` the result is
    /// `A<B`, since `>>` is one token.
    pub fn eat_angles(&mut self) -> Option<Self> {
        let (mut rest, mut depth) = (*self, 0);
        loop {
            let last = rest;
            depth += angle_change(rest.next_tree()?.peek());
            if depth <= 0 {
                let is_exact = depth == 0 && last.at > self.at && last.peek().ends_with('>');
                if !is_exact {
                    return None;
                }
                let inside = Self { at: self.at + 1, end: last.at, ..last };
                *self = rest;
                return Some(inside);
            }
        }
    }

    /// Takes the tokens before the first of `ends` that is outside brackets. If there is none,
    /// takes all the rest.
    pub fn take_until(&mut self, ends: &[&str]) -> Self {
        let start = *self;
        while !self.is_empty() && !ends.contains(&self.peek()) {
            self.next_tree();
        }
        start.until(self)
    }

    /// Like [`Self::take_until`], but among types, where `<` and `>` are brackets too.
    pub fn take_types_until(&mut self, ends: &[&str]) -> Self {
        let (start, mut depth) = (*self, 0);
        while !self.is_empty() && (depth > 0 || !ends.contains(&self.peek())) {
            let is_macro = self.first().is_some_and(Token::is_segment) && self.peek_at(1) == "!";
            depth += angle_change(self.peek());
            self.at += if is_macro { 2 } else { 0 };
            self.next_tree();
        }
        start.until(self)
    }

    /// The parts between commas.
    pub fn split_commas(mut self) -> Vec<Self> {
        let mut parts = Vec::new();
        while !self.is_empty() {
            parts.push(self.take_until(&[","]));
            self.eat(",");
        }
        parts
    }

    /// The range from this cursor up to the cursor `later`.
    pub fn until(&self, later: &Self) -> Self {
        Self { end: later.at, ..*self }
    }
}

/// How many angle brackets a token opens. The number is negative if it closes some.
fn angle_change(text: &str) -> i32 {
    match text {
        "<" | "<-" => 1,
        "<<" => 2,
        ">" | ">=" => -1,
        ">>" | ">>=" => -2,
        _ => 0,
    }
}
