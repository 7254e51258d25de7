//! Reading the structure from lines that show an input, as AtCoder and Library Checker do:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```
//!
//! Each ellipsis is folded into a repeat, first within the lines and then among them. What stands before it and what
//! stands after it must differ only in their subscripts, and those give the count.

use super::structure::{Item, QueryKind, Repeat, Value};
use super::templates::{Template, parse_template};
use crate::formula::{Expr, Gap, Kind, Name, Operator, Token, parse_name};
use crate::page::{Content, Section, Sentence, Statement};
use itertools::Itertools;

/// No repeat has more values or lines than this in one round.
const LONGEST_ROUND: usize = 12;

/// One value or one line of a layout, as items of a structure. `None` stands for an ellipsis.
type Piece = Option<Vec<Item>>;

pub struct Layout {
    pub items: Vec<Item>,
    /// The passages of any further layouts that could not be fitted into the structure.
    pub unused: Vec<usize>,
}

pub fn structure(statement: &Statement) -> Option<Layout> {
    let layouts = statement.passages.iter().enumerate().filter_map(|(number, passage)| {
        let Content::Layout(lines) = &passage.content else { return None };
        Some((number, &lines[..]))
    });
    let [(number, main), others @ ..] = &layouts.collect_vec()[..] else { return None };
    let mut items = read(main, *number)?;
    let mut unused = Vec::new();
    if let Some(repeat) = find_placeholder(&mut items) {
        let is_tests = !placeholder_of(repeat)?.starts_with("quer");
        repeat.body = match others {
            [(number, lines)] if parse_template(&lines.first()?.tokens).is_none() => {
                read(lines, *number)?
            }
            _ => vec![query(statement, others)?],
        };
        repeat.is_tests = is_tests && !matches!(repeat.body[..], [Item::Query(..)]);
    } else if let ([Item::Value(count)], [(number, lines)]) = (&items[..], others) {
        let (count, body) = (Expr::Variable(count.name.clone()), read(lines, *number)?);
        items.push(Item::Repeat(Repeat { first: 1, count, body, is_tests: true }));
    } else {
        unused.extend(others.iter().map(|(number, _)| number));
    }
    Some(Layout { items, unused })
}

/// The word in a repeat such as `case_1 … case_T`, whose lines are shown elsewhere.
fn placeholder_of(repeat: &Repeat) -> Option<String> {
    let [Item::Value(value)] = &repeat.body[..] else { return None };
    let word = value.name.letters.to_lowercase();
    let known = ["case", "test", "quer", "operation", "event"];
    known.iter().any(|start| word.starts_with(start)).then_some(word)
}

fn find_placeholder(items: &mut [Item]) -> Option<&mut Repeat> {
    items.iter_mut().find_map(|item| match item {
        Item::Repeat(repeat) if placeholder_of(repeat).is_some() => Some(repeat),
        _ => None,
    })
}

/// Builds a query with all its kinds. They are shown by the further layouts, or else within sentences.
fn query(statement: &Statement, layouts: &[(usize, &[Sentence])]) -> Option<Item> {
    let mut kinds = Vec::new();
    for &(number, lines) in layouts {
        for line in lines {
            let (Kind::Number(tag) | Kind::Literal(tag) | Kind::Name(tag)) = &line.tokens[0].kind
            else {
                return None;
            };
            let body = fold(pieces(&line.tokens[1..], number)?)?;
            kinds.push(QueryKind { tag: tag.clone(), body });
        }
    }
    let number = statement.passages.iter().position(|p| matches!(p.content, Content::Layout(_)))?;
    if layouts.is_empty() {
        for Template { tag, names } in templates_in(statement) {
            let names = names.iter().flat_map(Expr::variables);
            let body = names.map(|name| Item::Value(Value::new(name.clone(), number))).collect();
            kinds.push(QueryKind { tag, body });
        }
    }
    let are_apart = kinds.iter().map(|kind| &kind.tag).all_unique();
    (kinds.len() > 1 && are_apart)
        .then(|| Item::Query(Value::new(Name::plain("kind"), number), kinds))
}

fn templates_in(statement: &Statement) -> Vec<Template> {
    let mut templates = Vec::new();
    for passage in statement.passages.iter().filter(|passage| passage.section != Section::Output) {
        let Content::Sentence(Sentence { tokens, .. }) = &passage.content else { continue };
        let found = (0..tokens.len()).filter_map(|at| {
            let (template, _) = parse_template(&tokens[at..])?;
            let is_code = matches!(tokens[at].kind, Kind::Literal(_));
            let is_a_form = if is_code {
                at == 0 || !template.names.is_empty()
            } else {
                at == 0 && !template.names.is_empty()
            };
            is_a_form.then_some(template)
        });
        templates.extend(found);
    }
    templates.into_iter().unique_by(|template| template.tag.clone()).collect()
}

fn read(lines: &[Sentence], passage: usize) -> Option<Vec<Item>> {
    let mut lines: Vec<Vec<Piece>> =
        lines.iter().map(|line| pieces(&line.tokens, passage)).collect::<Option<_>>()?;
    split_double_subscripts(&mut lines);
    let as_piece = |line: Vec<Piece>| match line.iter().all(Option::is_none) {
        true => Some(None),
        false => fold(line).map(Some),
    };
    let mut lines: Vec<Piece> = lines.into_iter().map(as_piece).collect::<Option<_>>()?;
    lines.dedup_by(|a, b| a.is_none() && b.is_none());
    fold(lines)
}

/// The values and ellipses of one line.
fn pieces(mut tokens: &[Token], passage: usize) -> Option<Vec<Piece>> {
    let mut pieces: Vec<Piece> = Vec::new();
    while let Some(first) = tokens.first() {
        if first.kind == Kind::Dots || first.is_sign(':') || first.is_sign('.') {
            if pieces.last() != Some(&None) {
                pieces.push(None);
            }
            tokens = &tokens[1..];
            continue;
        }
        let (name, len) = parse_name(tokens)?;
        let mut value = Value::new(name, passage);
        if first.gap == Gap::None
            && let Some(Some(before)) = pieces.last_mut()
            && let [Item::Value(before)] = &mut before[..]
        {
            before.is_joined = true;
            value.is_joined = true;
        }
        pieces.push(Some(vec![Item::Value(value)]));
        tokens = &tokens[len..];
    }
    Some(pieces)
}

/// Puts the commas into a table that is written from `A_{11}` to `A_{HW}`. Since `A_{11}` comes first, its `11` is not
/// eleven.
fn split_double_subscripts(lines: &mut [Vec<Piece>]) {
    let mut tables = Vec::new();
    let mut seen = Vec::new();
    for item in lines.iter_mut().flatten().flatten().flatten() {
        let Item::Value(Value { name, .. }) = item else { continue };
        if !seen.contains(&name.letters) {
            seen.push(name.letters.clone());
            if name.subscripts == [Expr::Integer(11)] {
                tables.push(name.letters.clone());
            }
        }
        if tables.contains(&name.letters) {
            *name = name.with_subscripts_apart();
        }
    }
}

/// Folds each ellipsis, with the rounds that are shown on both sides of it, into a repeat.
fn fold(mut pieces: Vec<Piece>) -> Option<Vec<Item>> {
    while let Some(dots) = pieces.iter().position(Option::is_none) {
        let (shown, repeat) = (1..=LONGEST_ROUND).find_map(|len| fold_at(&pieces, dots, len))?;
        pieces.splice(shown, [Some(vec![Item::Repeat(repeat)])]);
    }
    Some(pieces.into_iter().flatten().flatten().collect())
}

/// The repeat that the ellipsis at `dots` stands for if a round has `len` pieces, and the pieces that it replaces.
fn fold_at(pieces: &[Piece], dots: usize, len: usize) -> Option<(std::ops::Range<usize>, Repeat)> {
    let round = |start: usize| -> Option<Vec<Item>> {
        let items: Option<Vec<_>> = pieces.get(start..start + len)?.iter().cloned().collect();
        Some(items?.concat())
    };
    let (mut start, mut end) = (dots.checked_sub(len)?, dots + 1 + len);
    let (body, [mut first, mut last]) = generalise(&round(start)?, &round(dots + 1)?)?;
    // The rounds next to the ellipsis need not be the first and the last.
    let subscripts_of = |earlier: usize, later: usize| {
        let (general, subscripts) = generalise(&round(earlier)?, &round(later)?)?;
        let follows = subscripts[0].plus(1) == subscripts[1].plus(0);
        (follows && have_same_names(&general, &body)).then_some(subscripts)
    };
    while let Some(earlier) = start.checked_sub(len)
        && let Some([subscript, _]) = subscripts_of(earlier, start)
    {
        (start, first) = (earlier, subscript);
    }
    while let Some([_, subscript]) = subscripts_of(end - len, end) {
        (end, last) = (end + len, subscript);
    }
    let first = first.integer().filter(Repeat::can_start_at)?;
    Some((start..end, Repeat { first, count: last.plus(1 - first), body, is_tests: false }))
}

fn have_same_names(these: &[Item], those: &[Item]) -> bool {
    let names = |items| Item::values(items).into_iter().map(|value| &value.name).collect_vec();
    names(these) == names(those)
}

/// The common form of two rounds, and the subscript of each. For `u_1 v_1` and `u_M v_M`, that is `u_i v_i`, 1 and M.
fn generalise(these: &[Item], those: &[Item]) -> Option<(Vec<Item>, [Expr; 2])> {
    let mut differences = Vec::new();
    let general = generalise_items(these, those, &mut differences)?;
    let subscripts = differences.into_iter().all_equal_value().ok()?;
    Some((general, subscripts))
}

fn generalise_items(
    these: &[Item],
    those: &[Item],
    differences: &mut Vec<[Expr; 2]>,
) -> Option<Vec<Item>> {
    if these.len() != those.len() {
        return None;
    }
    let generalise_item = |pair: (&Item, &Item)| match pair {
        (Item::Value(this), Item::Value(that)) => Some(Item::Value(Value {
            name: this.name.generalised(&that.name, differences)?,
            is_joined: this.is_joined || that.is_joined,
            passage: this.passage,
        })),
        (Item::Repeat(this), Item::Repeat(that)) if this.first == that.first => {
            let count = this.count.generalised(&that.count, differences)?;
            let body = generalise_items(&this.body, &that.body, differences)?;
            Some(Item::Repeat(Repeat { count, body, ..*this }))
        }
        _ => None,
    };
    these.iter().zip(those).map(generalise_item).collect()
}

impl Name {
    /// Turns `a_{ij}` into `a_{i,j}`, and leaves any other subscript as it is.
    pub fn with_indices_apart(&self) -> Self {
        let has_both = matches!(&self.subscripts[..], [only] if only.as_letters() == Some("ij"));
        if has_both { self.with_subscripts_apart() } else { self.clone() }
    }

    /// Turns `A_{1W}` into `A_{1,W}`, and `A_{ij}` into `A_{i,j}`.
    pub fn with_subscripts_apart(&self) -> Self {
        let single = |sign: char| match sign.to_digit(10) {
            Some(digit) => Expr::Integer(digit.into()),
            None => Expr::Variable(Self::plain(&sign.to_string())),
        };
        let subscripts = match &self.subscripts[..] {
            [Expr::Integer(number @ 10..100)] => number.to_string().chars().map(single).collect(),
            [Expr::Binary(Operator::Multiply, row, column)] => {
                vec![(**row).clone(), (**column).clone()]
            }
            [only] if only.as_letters().is_some_and(|letters| letters.len() == 2) => {
                only.as_letters().unwrap_or_default().chars().map(single).collect()
            }
            // `A_{NK_N}` is the last item of the last row.
            [Expr::Variable(Self { letters, subscripts })]
                if letters.len() == 2 && letters.is_ascii() =>
            {
                let last = Self { letters: letters[1..].into(), subscripts: subscripts.clone() };
                vec![Expr::Variable(Self::plain(&letters[..1])), Expr::Variable(last)]
            }
            others => others.to_vec(),
        };
        Self { letters: self.letters.clone(), subscripts }
    }
}
