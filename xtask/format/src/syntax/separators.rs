//! Finding out which literal text ends each field, as `":"` ends the hour in `09:05`.

use super::*;

impl SyntaxTree {
    /// An integer ends at any literal of the format, since digits cannot hold one. Anything else could, so
    /// it ends only at the literal that is declared next.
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
        // No field is empty, and a number's first character may be a minus sign.
        let first = token.chars().next().map_or(0, char::len_utf8);
        let ends = self.separators.iter().filter_map(|separator| token[first..].find(separator));
        ends.min().map_or(token, |end| token[..first + end].trim_end())
    }
}
