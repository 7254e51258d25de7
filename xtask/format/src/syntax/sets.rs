//! The contents of a format's sets. Changes are logged, so that a round of a loop can be undone and drawn again.

use super::{Value, VariableId};
use gridwalk_choices::QuickHashing;
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Sets {
    sets: BTreeMap<VariableId, Set>,
    /// The log starts at the first call of [`Sets::mark`], which a parser never makes.
    log: Option<Vec<(VariableId, Undo)>>,
}

#[derive(Default)]
struct Set {
    /// The members are kept in a list, so that one can be drawn at random.
    members: Vec<Value>,
    /// The index of each member in that list, by the member's hash.
    indices: HashMap<u64, usize, QuickHashing>,
}

enum Undo {
    Insert(Value),
    Remove(Value),
    Restore(Box<Set>),
}

impl Sets {
    pub fn members(&self, set: VariableId) -> &[Value] {
        self.sets.get(&set).map_or(&[], |set| &set.members)
    }

    pub fn contains(&self, set: VariableId, value: &Value) -> bool {
        self.sets.get(&set).is_some_and(|set| set.indices.contains_key(&value.hash()))
    }

    pub fn clear(&mut self, set: VariableId) {
        let old = self.sets.remove(&set).unwrap_or_default();
        self.note_change(set, Undo::Restore(old.into()));
    }

    pub fn insert(&mut self, set: VariableId, value: Value) {
        if self.sets.entry(set).or_default().insert(value.clone()) {
            self.note_change(set, Undo::Remove(value));
        }
    }

    pub fn remove(&mut self, set: VariableId, value: Value) {
        if self.sets.entry(set).or_default().remove(&value) {
            self.note_change(set, Undo::Insert(value));
        }
    }

    fn note_change(&mut self, set: VariableId, undo: Undo) {
        if let Some(log) = &mut self.log {
            log.push((set, undo));
        }
    }

    pub fn mark(&mut self) -> usize {
        self.log.get_or_insert_default().len()
    }

    pub fn go_back(&mut self, mark: usize) {
        for (set, undo) in self.log.get_or_insert_default().drain(mark..).rev() {
            let set = self.sets.entry(set).or_default();
            match undo {
                Undo::Insert(value) => {
                    set.insert(value);
                }
                Undo::Remove(value) => {
                    set.remove(&value);
                }
                Undo::Restore(old) => *set = *old,
            }
        }
    }
}

impl Set {
    /// Returns whether the value is new.
    fn insert(&mut self, value: Value) -> bool {
        let index = *self.indices.entry(value.hash()).or_insert(self.members.len());
        let is_new = index == self.members.len();
        if is_new {
            self.members.push(value);
        }
        is_new
    }

    /// Returns whether the value was there.
    fn remove(&mut self, value: &Value) -> bool {
        let Some(index) = self.indices.remove(&value.hash()) else { return false };
        self.members.swap_remove(index);
        if let Some(moved) = self.members.get(index) {
            self.indices.insert(moved.hash(), index);
        }
        true
    }
}
