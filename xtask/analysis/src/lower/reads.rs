//! Lowers `input!`, the `read` calls, and `where` rules.

use super::calls::Argument;
use super::control::FrameKind;
use super::types::ResolvedType;
use super::{KnownValue, Lowered, Lowering, syntax};
use crate::declaration::{self, Item, WrittenType};
use gridwalk_format::*;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Expr as E, Pat};

/// The position of a read in the source, and the name that messages give the value.
#[derive(Clone, Copy)]
pub(super) struct ReadSite<'a> {
    pub span: Span,
    pub name: &'a str,
}

impl Lowering<'_> {
    /// Lowers an `input!` call. Returns false if its first argument is not the `Io`, since it is
    /// then another library's macro.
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

    /// Lowers a `read_value!` call. Returns `None` if its first argument is not the `Io`.
    pub(super) fn read_value_macro(&mut self, call: &syn::Macro) -> Option<Lowered<KnownValue>> {
        let parse = |input: ParseStream| {
            let io: E = input.parse()?;
            input.parse::<syn::Token![,]>()?;
            Ok((io, declaration::parse_type(input, self.scope.module)?))
        };
        let (_, written) = call.parse_body_with(parse).ok().filter(|(io, _)| self.is_io(io))?;
        Some(self.read_value(ReadSite { span: call.path.span(), name: "_" }, &written))
    }

    fn declaration(&mut self, span: Span, pattern: &Pat, written: &WrittenType) -> Lowered {
        let names = syntax::names_in(pattern).names;
        let site =
            ReadSite { span, name: &if names.is_empty() { "_".into() } else { names.join(", ") } };
        if self.has_user_types(written) {
            self.read_user_type(site, written)?;
            self.bind(pattern, None);
            return Ok(());
        }
        let declared = self.declare_with_gap(site, written)?;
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
                for field in fields.unwrap_or_default() {
                    self.tree[field].name = text.clone();
                }
                let variable = self.new_variable(&text);
                self.bind_variable(name, variable);
                Pattern::Variable(variable)
            }
            (Pat::Wild(_), _) => Pattern::Variable(self.new_variable("_")),
            _ if self.is_format_file => {
                return Err(self.syntax_error(
                    pattern.span(),
                    "expected a name, or one for each part of a tuple",
                ));
            }
            _ => {
                self.bind(pattern, None);
                Pattern::Variable(self.new_variable("_"))
            }
        })
    }

    /// Lowers literal text such as `":"`. Whitespace at either end of the text says that a space
    /// stands there in the input, unless the samples show otherwise.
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
            ReadSite { span, name: "_" },
            Kind::Literal(text.trim().into()),
            Bounds::default(),
        );
        self.after_literal = Some(gap(text.starts_with(char::is_whitespace)));
        self.set_gap_before(span, &mut declared);
        self.after_literal = Some(gap(text.ends_with(char::is_whitespace)));
        let unused = Pattern::Variable(self.new_variable("_"));
        self.emit(span, Action::Read(unused, declared));
        Ok(())
    }

    pub(super) fn record_list_depths(&mut self, pattern: &Pattern, declared: &Declared) {
        match (pattern, declared) {
            (Pattern::Tuple(patterns), Declared::Tuple(parts, _)) => {
                for (pattern, part) in patterns.iter().zip(parts) {
                    self.record_list_depths(pattern, part);
                }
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

    /// How deeply the lists in `value` nest. A string does not count as a list.
    pub(super) fn list_depth(&self, value: &Expr) -> usize {
        match value {
            Expr::Variable(variable) => self.list_depths.get(variable).copied().unwrap_or(0),
            Expr::Binary(Binary::Index, sides) => self.list_depth(&sides[0]).saturating_sub(1),
            _ => 0,
        }
    }

    /// Lowers a rule such as `where sum(term) <= bound`. If `term` is a list, the rule is about the
    /// sum of its items. Otherwise it is about the sum of `term` over all iterations of the
    /// enclosing loops.
    fn sum_item(&mut self, span: Span, term: &E, comparison: Binary, bound: &E) -> Lowered {
        let (Some(term), Some(bound)) = (self.value(term)?, self.value(bound)?) else {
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
            && syntax::called_path(call).is_some_and(|path| path.is_ident("sum"))
            && call.args.len() == 1
        {
            return self.sum_item(span, &call.args[0], comparison, &binary.right);
        }
        if let E::Call(call) = condition
            && syntax::called_path(call).is_some_and(|path| path.is_ident("once"))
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

    pub(super) fn rule(&mut self, span: Span, condition: KnownValue) {
        match condition {
            Some(condition) if !self.may_be_unreached() => self.emit(span, Action::Rule(condition)),
            _ => self.leave_unchecked(span),
        }
    }

    pub(super) fn call_on_io(
        &mut self,
        call: &syn::ExprMethodCall,
        expected: &WrittenType,
    ) -> Lowered<KnownValue> {
        let (site, module) = (ReadSite { span: call.method.span(), name: "_" }, self.scope.module);
        let turbofish =
            call.turbofish.as_ref().map(|types| WrittenType::of_arguments(types, module));
        let kind = match (call.method.to_string().as_str(), call.args.first()) {
            ("read", None) => return self.read_value(site, turbofish.as_ref().unwrap_or(expected)),
            ("read_vec", Some(len)) => {
                let item = turbofish.unwrap_or_else(|| expected.item());
                return self.read_value(
                    site,
                    &WrittenType::List(item.into(), Some(len.clone().into()), Vec::new()),
                );
            }
            ("read_in", Some(_)) => {
                let integer = self.builtin_type(turbofish.as_ref().unwrap_or(expected));
                Kind::Integer(
                    integer
                        .and_then(|name| IntegerType::named(&name))
                        .unwrap_or(IntegerType::UNTYPED),
                )
            }
            ("read_word" | "read_bytes" | "read_chars", None) => Kind::Word(None),
            ("read_line", None) => Kind::Line(None),
            ("error", _) => {
                self.leave_unchecked(site.span);
                return Ok(None);
            }
            ("exit", _) => {
                self.emit_end(site.span);
                return Ok(None);
            }
            (name, _) if syntax::only_writes(name) => {
                return self.unknown_with_parts(call, &call.args);
            }
            (name, _) => {
                return Err(
                    self.syntax_error(site.span, format!("`{name}` cannot be followed here"))
                );
            }
        };
        let bounds = match call.args.first() {
            Some(range) => self.bounds(range, false)?,
            None => Bounds::default(),
        };
        let mut declared = self.field(site, kind, bounds);
        self.set_gap_before(site.span, &mut declared);
        Ok(Some(self.emit_read(site.span, declared)))
    }

    fn read_value(&mut self, site: ReadSite, written: &WrittenType) -> Lowered<KnownValue> {
        if self.has_user_types(written) {
            self.read_user_type(site, written)?;
            return Ok(None);
        }
        let declared = self.declare_with_gap(site, written)?;
        Ok(Some(self.emit_read(site.span, declared)))
    }

    /// Emits a read into a new variable, and returns that variable. Each part of a tuple gets its
    /// own variable, so that a `let` can name the parts.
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

    /// Lowers the read of a type that is, or contains, one of the solution's own `Readable` types.
    /// Its `read_from` is inlined like any other function.
    fn read_user_type(&mut self, site: ReadSite, written: &WrittenType) -> Lowered {
        if let WrittenType::Tuple(_, promises) | WrittenType::List(_, _, promises) = written
            && !promises.is_empty()
        {
            self.leave_unchecked(site.span);
        }
        match written {
            WrittenType::Tuple(parts, _) => {
                parts.iter().try_for_each(|part| self.read_value(site, part).map(drop))
            }
            WrittenType::List(item, len, _) => {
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
                self.emit_loop(site.span, FrameKind::Loop(None), |_| Ok(Some(head.clone())), body)
                    .map(drop)
            }
            WrittenType::Named(named) => match self.resolve_type(named) {
                ResolvedType::Readable(function) => {
                    self.inline(&function, vec![Argument::Io]).map(drop)
                }
                ResolvedType::Alias(other) => {
                    self.nested_within_limits(&named.path, |this| this.read_user_type(site, &other))
                }
                ResolvedType::Builtin(_) => Ok(()),
            },
            WrittenType::Untyped | WrittenType::Vec(_) => Ok(()),
        }
    }

    fn declare_with_gap(&mut self, site: ReadSite, written: &WrittenType) -> Lowered<Declared> {
        let mut declared = self.declare(site, written)?;
        self.set_gap_before(site.span, &mut declared);
        Ok(declared)
    }

    fn set_leading_gap(&mut self, declared: &Declared, gap: Gap) {
        match declared {
            Declared::Field(field) => self.tree[*field].gap = gap,
            Declared::Tuple(parts, _) => self.set_leading_gap(&parts[0], gap),
            Declared::List(list) => match list.len {
                Length::Given(_) => self.tree[list.id].opening = gap,
                Length::Read(len) => self.tree[len].gap = gap,
            },
        }
    }

    /// Sets the whitespace before a read. By default, the input has a line break wherever the
    /// source has one between two reads, and around each list. The samples may overrule this later.
    fn set_gap_before(&mut self, span: Span, declared: &mut Declared) {
        let place = self.place(span);
        let is_new_line = self.last_read.as_ref() != Some(&place);
        self.last_read = Some(place);
        let after_literal = self.after_literal.take();
        if !is_new_line && let Some(gap) = after_literal {
            return self.set_leading_gap(declared, gap);
        }
        let mut first = None;
        declared.for_each(&mut |part| match part {
            Declared::Field(field) => first = first.or(Some(*field)),
            Declared::List(list) => {
                self.last_read = None;
                if let Length::Read(field) = list.len {
                    first.get_or_insert(field);
                }
            }
            Declared::Tuple(..) => {}
        });
        if let Some(first) = first
            && (is_new_line || matches!(self.tree[first].kind, Kind::Line(_)))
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
