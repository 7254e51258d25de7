//! Finding out which literal text ends each field, as `":"` ends the hour in `09:05`.

use super::*;

impl SyntaxTree {
    /// Sets each field's `separators`. An integer ends at any literal of the format, since a literal is never among
    /// its digits. A word might contain a literal's text, so any other field ends only at the literal that is
    /// declared right after it.
    pub(crate) fn note_separators(&mut self) {
        let literal = |field: &Field| match &field.kind {
            Kind::Literal(text) => Some(text.clone()),
            _ => None,
        };
        let all = Vec::from_iter(self.fields.iter().filter_map(literal));
        for index in 0..self.fields.len() {
            let next = self.fields.get(index + 1).filter(|next| !next.gap.breaks_line());
            self.fields[index].separators = match self.fields[index].kind {
                Kind::Integer(_) => all.clone(),
                _ => Vec::from_iter(next.and_then(literal)),
            };
        }
    }
}

impl Field {
    /// The part of `token` that is before the field's first separator.
    pub(crate) fn before_separator<'t>(&self, token: &'t str) -> &'t str {
        // The search skips the first character, since no field is empty and a number may start with a minus sign.
        let first = token.chars().next().map_or(0, char::len_utf8);
        let ends = self.separators.iter().filter_map(|separator| token[first..].find(separator));
        ends.min().map_or(token, |end| token[..first + end].trim_end())
    }
}
