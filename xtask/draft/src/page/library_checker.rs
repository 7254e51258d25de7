//! The placeholders in Library Checker's statements, such as `@{keyword.input}` and `@{param.N_MAX}`.

/// Keeps the English text, and fills in the headings and the given constants.
pub fn expand(text: &str, constants: &[(String, String)]) -> String {
    let (mut english, mut is_japanese) = (String::new(), false);
    let has_english = text.contains("@{lang.en}");
    for (index, piece) in text.split("@{").enumerate() {
        let placeholder = piece.split_once('}').filter(|_| index > 0);
        let (key, rest) = placeholder.unwrap_or(("", piece));
        let value = match key.split_once('.') {
            Some(("lang", language)) => {
                is_japanese = has_english && language == "ja";
                ""
            }
            Some(("keyword", heading)) => heading,
            Some(("param", name)) => {
                let constant = constants.iter().find(|(known, _)| known == name);
                constant.map_or("?", |(_, value)| value)
            }
            _ => "",
        };
        if !is_japanese {
            english.push_str(value);
            english.push_str(rest);
        }
    }
    english
}
