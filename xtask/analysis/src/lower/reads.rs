//! `input!`, the `read` calls, and rules.

use super::calls::Argument;
use super::control::FrameKind;
use super::types::Meaning;
use super::{Known, Lowered, Lowering, passing};
use crate::declaration::{self, Item, Written};
use gridwalk_format::*;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

/// Where a declaration stands, and what it is called.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub span: Span,
    pub name: &'a str,
}

impl Lowering<'_> {
    /// Returns false if the macro is not on the `Io`, and so is not ours.
    pub(super) fn input_macro(&mut self, call: &syn::Macro) -> Lowered<bool> {
        let parse = |input: ParseStream| {
            if !self.is_format_file {
                if !input.parse().is_ok_and(|io| self.is_io(&io)) {
                    return input.parse::<proc_macro2::TokenStream>().map(|_| None);
                }
                input.parse::<Option<syn::Token![,]>>()?;
            }
            declaration::parse_items(input, self.scope.module).map(Some)
        };
        let parsed = call
            .parse_body_with(parse)
            .map_err(|error| self.syntax_error(error.span(), error.to_string()));
        let Some(items) = parsed? else { return Ok(false) };
        for (span, item) in items {
            match item {
                Item::Declaration(pattern, written) => {
                    self.declaration(span, &pattern, &written)?
                }
                Item::Literal(text) => self.literal_item(span, &text)?,
                Item::Rule(condition) => self.where_item(span, &condition)?,
            }
        }
        Ok(true)
    }

    /// `None` if the macro is not on the `Io`.
    pub(super) fn read_value_macro(&mut self, call: &syn::Macro) -> Option<Lowered<Known>> {
        let parse = |input: ParseStream| {
            let io: E = input.parse()?;
            input.parse::<syn::Token![,]>()?;
            Ok((io, declaration::parse_written(input, self.scope.module)?))
        };
        let (_, written) = call.parse_body_with(parse).ok().filter(|(io, _)| self.is_io(io))?;
        Some(self.read_value(Site { span: call.path.span(), name: "_" }, &written))
    }

    fn declaration(&mut self, span: Span, pattern: &Pat, written: &Written) -> Lowered {
        let names = passing::names_in(pattern).0;
        let site =
            Site { span, name: &if names.is_empty() { "_".into() } else { names.join(", ") } };
        if self.has_own_types(written) {
            self.read_piece_by_piece(site, written)?;
            self.bind(pattern, None);
            return Ok(());
        }
        let declared = self.declare_line(site, written)?;
        let pattern = self.pattern(pattern, Some(&declared))?;
        self.emit(span, Action::Read(pattern, declared));
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pat, declared: Option<&Declared>) -> Lowered<Pattern> {
        Ok(match (pattern, declared) {
            (Pat::Tuple(tuple), Some(Declared::Tuple(parts, _)))
                if tuple.elems.len() == parts.len() =>
            {
                let patterns = tuple
                    .elems
                    .iter()
                    .zip(parts)
                    .map(|(inner, part)| self.pattern(inner, Some(part)));
                Pattern::Tuple(patterns.collect::<Lowered<_>>()?)
            }
            (Pat::Ident(name), _) => {
                let (text, fields) = (name.ident.to_string(), declared.map(Declared::fields));
                fields.into_iter().flatten().for_each(|field| self.tree[field].name = text.clone());
                let variable = self.new_variable(&text);
                self.introduce(name, variable);
                Pattern::Variable(variable)
            }
            (Pat::Wild(_), _) => Pattern::Variable(self.new_variable("_")),
            _ if self.is_format_file => {
                return Err(self.syntax_error(
                    pattern.span(),
                    "expected a name, or one for each part of a tuple",
                ));
            }
            _ => (self.bind(pattern, None), Pattern::Variable(self.new_variable("_"))).1,
        })
    }

    /// Blanks at either end of the text become gaps, which the samples may overrule.
    fn literal_item(&mut self, span: Span, text: &str) -> Lowered {
        if !self.is_format_file {
            return Err(self.syntax_error(span, "only a format file can have literal text"));
        }
        if text.trim().is_empty() || text.contains(['\n', '\r']) {
            return Err(self
                .syntax_error(span, "literal text needs more than blanks, and stays on one line"));
        }
        let gap = |is_blank| if is_blank { Gap::Space } else { Gap::Nothing };
        let mut declared = self.field(
            Site { span, name: "_" },
            Kind::Literal(text.trim().into()),
            Bounds::default(),
        );
        self.after_literal = Some(gap(text.starts_with(char::is_whitespace)));
        self.start_line(span, &mut declared);
        self.after_literal = Some(gap(text.ends_with(char::is_whitespace)));
        let unused = Pattern::Variable(self.new_variable("_"));
        self.emit(span, Action::Read(unused, declared));
        Ok(())
    }

    pub(super) fn note_lists(&mut self, pattern: &Pattern, declared: &Declared) {
        match (pattern, declared) {
            (Pattern::Tuple(patterns), Declared::Tuple(parts, _)) => {
                patterns
                    .iter()
                    .zip(parts)
                    .for_each(|(pattern, part)| self.note_lists(pattern, part));
            }
            (Pattern::Variable(variable), _) => {
                let inward = std::iter::successors(Some(declared), |outer| match outer {
                    Declared::List(list) => Some(&list.item),
                    _ => None,
                });
                self.list_depths.insert(*variable, inward.count() - 1);
            }
            _ => {}
        }
    }

    /// How many levels of lists a value has. A word is no list here.
    pub(super) fn list_depth(&self, value: &Expr) -> usize {
        match value {
            Expr::Variable(variable) => self.list_depths.get(variable).copied().unwrap_or(0),
            Expr::Binary(Binary::Index, sides) => self.list_depth(&sides[0]).saturating_sub(1),
            _ => 0,
        }
    }

    /// `where sum(term) comparison bound`.
    fn sum_item(&mut self, span: Span, term: &E, comparison: Binary, bound: &E) -> Lowered {
        let Some([term, bound]) =
            self.values([term, bound])?.and_then(|both| <[Expr; 2]>::try_from(both).ok())
        else {
            return Err(self.syntax_error(
                span,
                "only the runner checks a sum, and it cannot work this one out",
            ));
        };
        if self.list_depth(&term) > 0 {
            self.rule(span, Some(term.unary(Unary::Sum).binary(comparison, bound)));
            return Ok(());
        }
        let bound = match comparison {
            Binary::AtMost => bound,
            Binary::Less => bound.binary(Binary::Subtract, Expr::int(1)),
            _ => {
                return Err(self.syntax_error(
                    span,
                    "a sum over rounds takes `<=` or `<`; only the sum of a list takes more",
                ));
            }
        };
        let total = self.new_variable("_");
        self.emit(span, Action::Sum { total, term, bound });
        Ok(())
    }

    fn where_item(&mut self, span: Span, condition: &E) -> Lowered {
        if let E::Binary(binary) = condition
            && let Some((
                comparison @ (Binary::AtMost | Binary::Less | Binary::Equal | Binary::AtLeast),
                _,
            )) = super::values::operator(&binary.op)
            && let E::Call(call) = &*binary.left
            && passing::called_path(call).is_some_and(|path| path.is_ident("sum"))
            && call.args.len() == 1
        {
            return self.sum_item(span, &call.args[0], comparison, &binary.right);
        }
        if let E::Call(call) = condition
            && passing::called_path(call).is_some_and(|path| path.is_ident("once"))
            && call.args.len() == 1
        {
            let Some(value) = self.value(&call.args[0])? else {
                return Err(self.syntax_error(
                    span,
                    "only the runner checks `once`, and it cannot work this value out",
                ));
            };
            self.emit(span, Action::Unique(value));
            return Ok(());
        }
        let value = self.value(condition)?;
        if value.is_none() {
            self.unknown(condition, "expected a condition, such as `a + b == n`")?;
        }
        self.rule(span, value);
        Ok(())
    }

    pub(super) fn rule(&mut self, span: Span, condition: Known) {
        match condition.filter(|_| !self.may_be_skipped()) {
            Some(condition) => self.emit(span, Action::Rule(condition)),
            None => self.leave_unchecked(span),
        }
    }

    pub(super) fn call_on_io(
        &mut self,
        call: &syn::ExprMethodCall,
        wanted: &Written,
    ) -> Lowered<Known> {
        let (site, module) = (Site { span: call.method.span(), name: "_" }, self.scope.module);
        let turbofish = call.turbofish.as_ref().map(|types| Written::of_arguments(types, module));
        let kind = match (call.method.to_string().as_str(), call.args.first()) {
            ("read", None) => return self.read_value(site, turbofish.as_ref().unwrap_or(wanted)),
            ("read_vec", Some(len)) => {
                let item = turbofish.unwrap_or_else(|| wanted.item());
                return self.read_value(
                    site,
                    &Written::List(item.into(), Some(len.clone().into()), Vec::new()),
                );
            }
            ("read_in", Some(_)) => {
                let integer = self.builtin_type(turbofish.as_ref().unwrap_or(wanted));
                Kind::Integer(
                    integer
                        .and_then(|name| IntegerType::named(&name))
                        .unwrap_or(IntegerType::UNTYPED),
                )
            }
            ("read_word" | "read_bytes" | "read_chars", None) => Kind::Word(None),
            ("read_line", None) => Kind::Line(None),
            ("error", _) => return Ok((self.leave_unchecked(site.span), None).1),
            ("exit", _) => return Ok((self.end(site.span), None).1),
            (name, _) if passing::only_writes(name) => return self.opaque(call, &call.args),
            (name, _) => {
                return Err(
                    self.syntax_error(site.span, format!("`{name}` cannot be followed here"))
                );
            }
        };
        let bounds =
            call.args.first().map_or(Ok(Bounds::default()), |range| self.bounds(range, false))?;
        let mut declared = self.field(site, kind, bounds);
        self.start_line(site.span, &mut declared);
        Ok(Some(self.emit_read(site.span, declared)))
    }

    fn read_value(&mut self, site: Site, written: &Written) -> Lowered<Known> {
        if self.has_own_types(written) {
            return self.read_piece_by_piece(site, written).map(|()| None);
        }
        let declared = self.declare_line(site, written)?;
        Ok(Some(self.emit_read(site.span, declared)))
    }

    /// Each part of a tuple gets a variable, which a `let` may go on to name.
    fn emit_read(&mut self, span: Span, declared: Declared) -> Expr {
        fn unnamed(this: &mut Lowering, declared: &Declared) -> (Pattern, Expr) {
            if let Declared::Tuple(parts, _) = declared {
                let (patterns, values) = parts.iter().map(|part| unnamed(this, part)).unzip();
                return (Pattern::Tuple(patterns), Expr::Tuple(values));
            }
            let variable = this.new_variable("value");
            this.unnamed.insert(variable, declared.fields());
            (Pattern::Variable(variable), Expr::Variable(variable))
        }
        let (pattern, value) = unnamed(self, &declared);
        self.emit(span, Action::Read(pattern, declared));
        value
    }

    /// For a type that has a `Readable` of the solution's own in it. That is followed like any function.
    fn read_piece_by_piece(&mut self, site: Site, written: &Written) -> Lowered {
        if let Written::Tuple(_, promises) | Written::List(_, _, promises) = written
            && !promises.is_empty()
        {
            self.leave_unchecked(site.span);
        }
        match written {
            Written::Tuple(parts, _) => {
                parts.iter().try_for_each(|part| self.read_value(site, part).map(drop))
            }
            Written::List(item, len, _) => {
                let len = match self.length(site, len.as_deref())? {
                    Length::Given(len) => len,
                    Length::Read(field) => self.emit_read(site.span, Declared::Field(field)),
                };
                let range = Bounds {
                    low: Some(Expr::int(0)),
                    high: Some(len),
                    is_exclusive: true,
                    is_unchecked: false,
                };
                let head = Head::For(self.new_variable("_"), range);
                let body = |this: &mut Self| this.read_value(site, item).map(drop);
                self.repeat(site.span, FrameKind::Loop(None), |_| Ok(Some(head.clone())), body)
                    .map(drop)
            }
            Written::Named(named) => match self.meaning(named) {
                Meaning::Readable(function) => self.inline(&function, vec![Argument::Io]).map(drop),
                Meaning::Alias(other) => {
                    self.deeper(&named.path, |this| this.read_piece_by_piece(site, &other))
                }
                Meaning::Builtin(_) => Ok(()),
            },
            Written::Untyped | Written::Vec(_) => Ok(()),
        }
    }

    fn declare_line(&mut self, site: Site, written: &Written) -> Lowered<Declared> {
        let mut declared = self.declare(site, written)?;
        self.start_line(site.span, &mut declared);
        Ok(declared)
    }

    fn join_to_literal(&mut self, declared: &Declared, gap: Gap) {
        match declared {
            Declared::Field(field) => self.tree[*field].gap = gap,
            Declared::Tuple(parts, _) => self.join_to_literal(&parts[0], gap),
            Declared::List(list) => match list.len {
                Length::Given(_) => self.tree[list.id].opening = gap,
                Length::Read(len) => self.tree[len].gap = gap,
            },
        }
    }

    /// Where no sample shows otherwise, lines of input break where the lines of source do, and
    /// around lists.
    fn start_line(&mut self, span: Span, declared: &mut Declared) {
        let place = self.place(span);
        let is_new_line = self.last_read.replace(place.clone()) != Some(place);
        if let (Some(gap), false) = (self.after_literal.take(), is_new_line) {
            return self.join_to_literal(declared, gap);
        }
        let mut first = None;
        declared.for_each(&mut |part| match part {
            Declared::Field(field) => first = first.or(Some(*field)),
            Declared::List(list) => {
                self.last_read = None;
                first =
                    first.or(if let Length::Read(field) = list.len { Some(field) } else { None });
            }
            Declared::Tuple(..) => {}
        });
        if let Some(first) =
            first.filter(|&first| is_new_line || matches!(self.tree[first].kind, Kind::Line(_)))
        {
            self.tree[first].gap = Gap::Newline;
        }
        if let Declared::List(list) = declared {
            let is_own_line =
                matches!(list.len, Length::Given(_)) && (is_new_line || !self.is_format_file);
            if is_own_line || self.tree[list.id].between == Gap::Newline {
                self.tree[list.id].opening = Gap::Newline;
            }
        }
    }
}
