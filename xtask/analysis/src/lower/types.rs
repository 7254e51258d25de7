//! Turning a written type, with its bounds and promises, into what the format reads.

use super::reads::Site;
use super::{Lowered, Lowering, passing};
use crate::declaration::{Named, Written};
use crate::items::{Definition, Function};
use gridwalk_format::*;
use std::rc::Rc;
use syn::Expr as E;
use syn::spanned::Spanned;

/// What a type's name stands for.
pub(super) enum Meaning {
    Builtin(String),
    Alias(Written),
    /// A type of the solution's own, with its `read_from`.
    Readable(Rc<Function>),
}

impl Lowering<'_> {
    pub(super) fn meaning(&mut self, named: &Named) -> Meaning {
        match self.sources.resolve(named.module, self.scope.owner.as_deref(), &named.path) {
            Definition::Alias(module, ty) => Meaning::Alias(Written::of_type(&ty, module)),
            Definition::Outside(name) => Meaning::Builtin(name),
            Definition::Type(name) => match self.sources.associated(Some(&name), "read_from") {
                Some(Definition::Function(function)) => Meaning::Readable(function),
                _ => Meaning::Builtin(String::new()),
            },
            _ => Meaning::Builtin(String::new()),
        }
    }

    /// The name of the type of std or shared-io that this is, through any aliases.
    pub(super) fn builtin_type(&mut self, written: &Written) -> Option<String> {
        let Written::Named(named) = written else { return None };
        match self.meaning(named) {
            Meaning::Builtin(name) => Some(name),
            Meaning::Alias(other) => {
                self.deeper(&named.path, |this| Ok(this.builtin_type(&other))).ok()?
            }
            Meaning::Readable(_) => None,
        }
    }

    pub(super) fn has_own_types(&mut self, written: &Written) -> bool {
        match written {
            Written::Untyped | Written::Vec(_) => false,
            Written::Tuple(parts, _) => parts.iter().any(|part| self.has_own_types(part)),
            Written::List(item, ..) => self.has_own_types(item),
            Written::Named(named) => match self.meaning(named) {
                Meaning::Builtin(_) => false,
                Meaning::Alias(other) => {
                    self.deeper(&named.path, |this| Ok(this.has_own_types(&other))).unwrap_or(false)
                }
                Meaning::Readable(_) => true,
            },
        }
    }

    pub(super) fn field(&mut self, site: Site, kind: Kind, bounds: Bounds) -> Declared {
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

    pub(super) fn length(&mut self, site: Site, len: Option<&E>) -> Lowered<Length> {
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

    pub(super) fn declare(&mut self, site: Site, written: &Written) -> Lowered<Declared> {
        match written {
            Written::Untyped | Written::Vec(_) => {
                Ok(self.field(site, Kind::Integer(IntegerType::UNTYPED), Bounds::default()))
            }
            Written::Named(named) => self.declare_named(site, named),
            Written::Tuple(parts, promises) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| self.declare(site, part)).collect::<Lowered<_>>()?;
                let subjects = self.tree.subjects_of_tuple(&parts);
                Ok(Declared::Tuple(parts, self.promises(promises, subjects)?))
            }
            Written::List(item, len, promises) => {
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

    fn declare_named(&mut self, site: Site, named: &Named) -> Lowered<Declared> {
        let name = match self.meaning(named) {
            Meaning::Builtin(name) => name,
            Meaning::Readable(_) => String::new(),
            Meaning::Alias(mut other) => {
                if let Written::Named(other) = &mut other {
                    **other =
                        Named { module: other.module, path: other.path.clone(), ..named.clone() };
                }
                return self.deeper(&named.path, |this| this.declare(site, &other));
            }
        };
        let (alphabet, mut words) = named
            .alphabet
            .as_ref()
            .map_or(Ok(Default::default()), |set| self.alphabet_or_words(set))?;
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
            // A generic function's parameter.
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
        let decimals = named
            .length
            .as_ref()
            .filter(|_| is_number)
            .map(|most| self.decimals(most))
            .transpose()?;
        let bounds = bounds
            .as_ref()
            .map_or(Ok(Bounds::default()), |bounds| self.bounds(bounds, !is_number))?;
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
        (field.promise, field.decimals, field.words) = (promise.first().copied(), decimals, words);
        Ok(declared)
    }

    fn decimals(&mut self, written: &E) -> Lowered<u32> {
        let most = self.value(written)?.and_then(|most| most.constant()?.int()?.try_into().ok());
        most.ok_or_else(|| {
            self.syntax_error(written.span(), "expected a number of decimals, as in `f64(2)`")
        })
    }

    /// What follows `of`: some letters, or else a list of words.
    fn alphabet_or_words(&mut self, set: &E) -> Lowered<(Option<String>, Vec<String>)> {
        let value = self.value(set)?.and_then(|value| value.constant()).unwrap_or_default();
        let text = |value: &Value| {
            value.letters().filter(|_| value.int().is_none()).map(String::from_iter)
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

    /// `may_be_one` allows a single number, as in `Bytes(n)`.
    pub(super) fn bounds(&mut self, written: &E, may_be_one: bool) -> Lowered<Bounds> {
        let constant = match written {
            E::Path(path) if self.binding(&path.path.segments[0].ident.to_string()).is_none() => {
                Some(self.resolve(&path.path))
            }
            _ => None,
        };
        let bounds = match (passing::as_range(written), constant) {
            (Some(range), _) => self.range(range)?,
            (_, Some(Definition::Constant(module, value)))
                if passing::as_range(&value).is_some() =>
            {
                self.elsewhere(module, None, |this| this.bounds(&value, false))?
            }
            _ => {
                let one = self.value(written)?.filter(|_| may_be_one);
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
