//! Turning a written type, with its bounds and promises, into what the format reads.

use super::reads::ReadSite;
use super::{Lowered, Lowering, syntax};
use crate::declaration::{NamedType, WrittenType};
use crate::items::{Definition, Function};
use gridwalk_format::*;
use std::rc::Rc;
use syn::Expr as E;
use syn::spanned::Spanned;

/// What a type's name stands for.
pub(super) enum ResolvedType {
    Builtin(String),
    Alias(WrittenType),
    /// A type of the solution's own, with its `read_from`.
    Readable(Rc<Function>),
}

impl Lowering<'_> {
    pub(super) fn resolve_type(&mut self, named: &NamedType) -> ResolvedType {
        match self.sources.resolve(named.module, self.scope.owner.as_deref(), &named.path) {
            Definition::Alias(module, ty) => ResolvedType::Alias(WrittenType::of_type(&ty, module)),
            Definition::External(name) => ResolvedType::Builtin(name),
            Definition::Type(name) => match self.sources.associated(Some(&name), "read_from") {
                Some(Definition::Function(function)) => ResolvedType::Readable(function),
                _ => ResolvedType::Builtin(String::new()),
            },
            _ => ResolvedType::Builtin(String::new()),
        }
    }

    /// If `written` is a type of std or shared-io, directly or through aliases, returns that type's
    /// name.
    pub(super) fn builtin_type(&mut self, written: &WrittenType) -> Option<String> {
        let WrittenType::Named(named) = written else { return None };
        match self.resolve_type(named) {
            ResolvedType::Builtin(name) => Some(name),
            ResolvedType::Alias(other) => {
                self.nested_within_limits(&named.path, |this| Ok(this.builtin_type(&other))).ok()?
            }
            ResolvedType::Readable(_) => None,
        }
    }

    pub(super) fn has_user_types(&mut self, written: &WrittenType) -> bool {
        match written {
            WrittenType::Untyped | WrittenType::Vec(_) => false,
            WrittenType::Tuple(parts, _) => parts.iter().any(|part| self.has_user_types(part)),
            WrittenType::List(item, ..) => self.has_user_types(item),
            WrittenType::Named(named) => match self.resolve_type(named) {
                ResolvedType::Builtin(_) => false,
                ResolvedType::Alias(other) => self
                    .nested_within_limits(&named.path, |this| Ok(this.has_user_types(&other)))
                    .unwrap_or(false),
                ResolvedType::Readable(_) => true,
            },
        }
    }

    pub(super) fn field(&mut self, site: ReadSite, kind: Kind, bounds: Bounds) -> Declared {
        let (name, place) = (site.name.into(), self.place(site.span));
        Declared::Field(self.tree.add_field(Field {
            name,
            place,
            kind,
            bounds,
            promise: None,
            decimals: None,
            words: Vec::new(),
            terminators: Vec::new(),
            separators: Vec::new(),
            gap: Gap::Space,
            width: 0,
        }))
    }

    pub(super) fn length(&mut self, site: ReadSite, len: Option<&E>) -> Lowered<Length> {
        let Some(len) = len else {
            let count = IntegerType::named("usize").unwrap_or(IntegerType::UNTYPED);
            return Ok(Length::Read(
                self.field(site, Kind::Integer(count), Bounds::default()).fields()[0],
            ));
        };
        let known = self.value(len)?.map(Length::Given);
        known.ok_or_else(|| {
            self.syntax_error(
                len.span(),
                "this length cannot be worked out from what has been read",
            )
        })
    }

    pub(super) fn declare(&mut self, site: ReadSite, written: &WrittenType) -> Lowered<Declared> {
        match written {
            WrittenType::Untyped | WrittenType::Vec(_) => {
                Ok(self.field(site, Kind::Integer(IntegerType::UNTYPED), Bounds::default()))
            }
            WrittenType::Named(named) => self.declare_named(site, named),
            WrittenType::Tuple(parts, promises) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| self.declare(site, part)).collect::<Lowered<_>>()?;
                let subjects = self.tree.subjects_of_tuple(&parts);
                Ok(Declared::Tuple(parts, self.promises(promises, subjects)?))
            }
            WrittenType::List(item, len, promises) => {
                let (len, id) = (self.length(site, len.as_deref())?, self.new_repeat(site.span));
                let item = self.declare(site, item)?;
                let is_one_line = item.as_field().is_some_and(|field| {
                    !matches!(self.tree[field].kind, Kind::Word(_) | Kind::Line(_))
                });
                self.tree[id].opening = Gap::Space;
                self.tree[id].between = if is_one_line { Gap::Space } else { Gap::Newline };
                let subjects = self.tree.subjects_of_list(&item);
                let mut promises = self.promises(promises, subjects)?;
                let is_of_integers = subjects.contains(&Subject::Integers);
                let has_distinct_items = !is_of_integers && promises.contains(&Promise::Distinct);
                promises.retain(|&promise| is_of_integers || promise != Promise::Distinct);
                Ok(Declared::List(
                    List { id, item, len, promises, has_distinct_items, is_summed: false }.into(),
                ))
            }
        }
    }

    fn promises(&self, names: &[syn::Ident], subjects: &[Subject]) -> Lowered<Vec<Promise>> {
        let promise = |name: &syn::Ident| match Promise::all()
            .find(|promise| name == promise.name())
        {
            Some(promise) if subjects.iter().any(|&subject| promise.fits(subject)) => Ok(promise),
            Some(promise) => Err(self
                .syntax_error(name.span(), format!("`as {name}` is for {}", promise.subjects()))),
            None => {
                let known = Vec::from_iter(Promise::all().map(Promise::name)).join(", ");
                Err(self.syntax_error(
                    name.span(),
                    format!("there is no promise `{name}`; there are: {known}"),
                ))
            }
        };
        let promises = names.iter().map(promise).collect::<Lowered<Vec<_>>>()?;
        let rising =
            promises.iter().position(|p| matches!(p, Promise::Sorted | Promise::Increasing));
        if let Some(rising) = rising
            && promises.contains(&Promise::Decreasing)
        {
            let name = &names[rising];
            let message = format!("`{name}` is for rising values, so it contradicts `decreasing`");
            return Err(self.syntax_error(name.span(), message));
        }
        Ok(promises)
    }

    fn declare_named(&mut self, site: ReadSite, named: &NamedType) -> Lowered<Declared> {
        let name = match self.resolve_type(named) {
            ResolvedType::Builtin(name) => name,
            ResolvedType::Readable(_) => String::new(),
            ResolvedType::Alias(mut other) => {
                if let WrittenType::Named(other) = &mut other {
                    **other = NamedType {
                        module: other.module,
                        path: other.path.clone(),
                        ..named.clone()
                    };
                }
                return self.nested_within_limits(&named.path, |this| this.declare(site, &other));
            }
        };
        let (alphabet, mut words) = match &named.alphabet {
            Some(set) => self.alphabet_or_words(set)?,
            None => (None, Vec::new()),
        };
        let (kind, bounds) = match (name.as_str(), IntegerType::named(&name)) {
            (_, Some(integer)) => (Kind::Integer(integer), &named.bounds),
            ("f64" | "f32", _) => (Kind::Float, &named.bounds),
            ("char", _) => (Kind::Char(alphabet), &None),
            ("String" | "Bytes" | "Chars", _) => (Kind::Word(alphabet), &named.length),
            ("Parsed", _) => (Kind::Word(None), &None),
            ("bool", _) => {
                words = vec!["false".into(), "true".into()];
                (Kind::Word(None), &None)
            }
            ("Line", _) if self.is_format_file => (Kind::Line(alphabet), &named.length),
            // A one-letter name is taken for a type parameter of a generic function.
            _ if name.len() == 1 && !self.is_format_file => {
                (Kind::Integer(IntegerType::UNTYPED), &named.bounds)
            }
            _ => {
                let types = "the types are i64, usize and the like, Usize1, f64, char and String";
                return Err(self.syntax_error(
                    named.path.span(),
                    format!("how this type is read is not known; {types}"),
                ));
            }
        };
        let is_number = matches!(kind, Kind::Integer(_) | Kind::Float);
        let misplaced = match &kind {
            Kind::Float => named.alphabet.as_ref(),
            Kind::Word(_) if !words.is_empty() => named.length.as_ref().or(named.bounds.as_ref()),
            Kind::Char(_) | Kind::Line(_) if !words.is_empty() => named.alphabet.as_ref(),
            _ if is_number => named.length.as_ref().or(named.alphabet.as_ref()),
            Kind::Word(_) | Kind::Line(_) => named.bounds.as_ref(),
            _ => named.bounds.as_ref().or(named.length.as_ref()),
        };
        if let Some(misplaced) = misplaced {
            let forms = "`i64 in 1..=9`, `char of \"LR\"` or `String(1..=9) of \"a-z\"`";
            return Err(self.syntax_error(
                misplaced.span(),
                format!("this does not fit the type; write {forms}"),
            ));
        }
        let promise =
            self.promises(&named.promises, if words.is_empty() { kind.subjects() } else { &[] })?;
        if let [_, second, ..] = &named.promises[..] {
            return Err(self.syntax_error(second.span(), "a number or a word takes one promise"));
        }
        let decimals = match &named.length {
            Some(most) if is_number => Some(self.decimals(most)?),
            _ => None,
        };
        let bounds = match bounds {
            Some(bounds) => self.bounds(bounds, !is_number)?,
            None => Bounds::default(),
        };
        if let Kind::Integer(IntegerType { name, span, .. }) = kind {
            let end = |end: &Option<Expr>| end.as_ref()?.constant()?.int();
            let high =
                end(&bounds.high).map(|high| high.saturating_sub(bounds.is_exclusive.into()));
            if self.is_format_file
                && (end(&bounds.low).is_some_and(|low| low < span.low) || high > Some(span.high))
            {
                return Err(self.syntax_error(
                    named.path.span(),
                    format!("`{name}` cannot hold these bounds; take a wider type"),
                ));
            }
        }
        let declared = self.field(site, kind, bounds);
        let field = &mut self.tree[declared.fields()[0]];
        field.promise = promise.first().copied();
        field.decimals = decimals;
        field.words = words;
        Ok(declared)
    }

    fn decimals(&mut self, written: &E) -> Lowered<u32> {
        let most = self.value(written)?.and_then(|most| most.constant()?.int()?.try_into().ok());
        most.ok_or_else(|| {
            self.syntax_error(written.span(), "expected a number of decimals, as in `f64(2)`")
        })
    }

    /// Evaluates the expression after `of`. Returns either an alphabet, as for `of "a-z"`, or a
    /// list of allowed words, as for `of ["push", "pop"]`.
    fn alphabet_or_words(&mut self, set: &E) -> Lowered<(Option<String>, Vec<String>)> {
        let value = self.value(set)?.and_then(|value| value.constant()).unwrap_or_default();
        let text = |value: &Value| {
            if value.int().is_some() { None } else { value.letters().map(String::from_iter) }
        };
        if let Some(letters) = text(&value).filter(|letters| !letters.trim().is_empty()) {
            return Ok((Some(letters), Vec::new()));
        }
        let is_token = |word: &String| !word.is_empty() && !word.contains(char::is_whitespace);
        if let Value::List(items) = &value
            && !items.is_empty()
            && let Some(words) = items.iter().map(|item| text(item).filter(is_token)).collect()
        {
            return Ok((None, words));
        }
        self.unknown(
            set,
            "expected letters, as in `of \"a-z\"`, or words, as in `of [\"push\", \"pop\"]`",
        )?;
        self.leave_unchecked(set.span());
        Ok((None, Vec::new()))
    }

    /// Evaluates a range, or a constant that holds one. With `allows_number`, a single number is
    /// accepted too, as in `Bytes(n)`.
    pub(super) fn bounds(&mut self, written: &E, allows_number: bool) -> Lowered<Bounds> {
        let constant = match written {
            E::Path(path) if self.binding(&path.path.segments[0].ident.to_string()).is_none() => {
                Some(self.resolve(&path.path))
            }
            _ => None,
        };
        let bounds = match (syntax::as_range(written), constant) {
            (Some(range), _) => self.range(range)?,
            (_, Some(Definition::Constant(module, value)))
                if syntax::as_range(&value).is_some() =>
            {
                self.in_fresh_scope(module, None, |this| this.bounds(&value, false))?
            }
            _ => {
                let value = self.value(written)?;
                let one = if allows_number { value } else { None };
                if one.is_none() {
                    self.unknown(written, "expected a range, such as `1..=100`")?;
                }
                Bounds {
                    is_unchecked: one.is_none(),
                    low: one.clone(),
                    high: one,
                    is_exclusive: false,
                }
            }
        };
        if bounds.is_unchecked {
            self.leave_unchecked(written.span());
        }
        Ok(bounds)
    }

    pub(super) fn range(&mut self, range: &syn::ExprRange) -> Lowered<Bounds> {
        let mut end = |end: &Option<Box<E>>| end.as_deref().map(|end| self.value(end)).transpose();
        let (low, high) = (end(&range.start)?, end(&range.end)?);
        Ok(Bounds {
            is_unchecked: low == Some(None) || high == Some(None),
            is_exclusive: matches!(range.limits, syn::RangeLimits::HalfOpen(_))
                && range.end.is_some(),
            low: low.flatten(),
            high: high.flatten(),
        })
    }
}
