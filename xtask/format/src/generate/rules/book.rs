//! Working out, once for each format, which later rules bear on each field and list.

use super::checks::ListChecks;
use crate::constraints::{Lookahead, Subject};
use crate::model::Model;
use crate::syntax::*;
use std::collections::HashMap;

/// A format with more fields than this gets no lookaheads, since each is compiled from the whole rest of the
/// format. Its rules are met only by drawing again.
const MOST_FIELDS: usize = 300;

/// The lookaheads and checks of a format. They are worked out once, and serve for all its inputs.
pub struct RuleBook {
    /// The lookahead of each field that has one. `totals` has those of lists' totals.
    pub fields: Vec<Option<Lookahead>>,
    pub totals: HashMap<RepeatId, Lookahead>,
    /// For each variable, the later rules on the list or word that is read into it.
    pub checks: Vec<Option<ListChecks>>,
}

impl RuleBook {
    pub fn of(model: &Model) -> Self {
        let tree = &model.tree;
        let mut book = Self {
            fields: tree.fields.iter().map(|_| None).collect(),
            totals: HashMap::new(),
            checks: ListChecks::of_all(model),
        };
        if tree.fields.len() > MOST_FIELDS {
            return book;
        }
        for_each_step(&tree.body, &mut |step| {
            let Action::Read(pattern, declared) = &step.action else { return };
            if !tree.is_used(pattern) {
                return;
            }
            declared.for_each(&mut |part| {
                let field = match part {
                    Declared::Field(field) => *field,
                    Declared::List(list) => {
                        if list.is_summed
                            && let Some(lookahead) = Lookahead::of(model, Subject::Total(list.id))
                        {
                            book.totals.insert(list.id, lookahead);
                        }
                        let Length::Read(field) = list.len else { return };
                        field
                    }
                    Declared::Tuple(..) => return,
                };
                if tree[field].is_integer() || tree[field].is_text() {
                    book.fields[field.0] = Lookahead::of(model, Subject::Field(field));
                }
            });
        });
        book
    }
}
