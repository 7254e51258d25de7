//! Reading the YAML files of a package.

use crate::support::files;
use crate::support::text::short_path;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::path::Path;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

const LARGEST_YAML: usize = 1 << 20;
const MOST_LEVELS: usize = 32;

/// Reads and parses a YAML file. Returns `Yaml::Null` if the file does not exist.
pub fn read(path: &Path) -> Result<Yaml> {
    if path.is_file() { parse(&files::read_text(path)?, path) } else { Ok(Yaml::Null) }
}

pub fn parse(text: &str, path: &Path) -> Result<Yaml> {
    let name = short_path(path);
    require_small(text).with_context(|| name.clone())?;
    let document =
        YamlLoader::load_from_str(text).with_context(|| name.clone())?.into_iter().next();
    let document = document.unwrap_or(Yaml::Null);
    ensure!(document.is_hash() || document.is_null(), "{name} must hold `key: value` lines");
    Ok(document)
}

/// The size and the nesting depth that one YAML value has once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: usize,
    levels: usize,
}

/// Returns an error if the document would be too large or too deep once it is loaded.
///
/// The loader copies a value for each alias that refers to it, so a few lines can double a
/// document's size again and again. This function measures the result without building it.
fn require_small(text: &str) -> Result<()> {
    let most = LARGEST_YAML >> 20;
    ensure!(text.len() <= LARGEST_YAML, "it is larger than {most} MiB");
    let (mut parser, mut anchored) = (Parser::new_from_str(text), HashMap::new());
    // `open` holds the lists and tables that have started but not yet ended, each with the id of
    // its YAML anchor (0 for none).
    let (mut open, mut total) = (Vec::<(usize, Extent)>::new(), 0);
    loop {
        let (anchor, value) = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, Extent { bytes: 1, levels: 1 }));
                ensure!(open.len() <= MOST_LEVELS, "it has more than {MOST_LEVELS} levels");
                total += 1;
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default(),
            Event::Scalar(text, _, anchor, _) => {
                total += text.len() + 1;
                (anchor, Extent { bytes: text.len() + 1, levels: 0 })
            }
            Event::Alias(anchor) => {
                let value: Extent = anchored.get(&anchor).copied().unwrap_or_default();
                total += value.bytes;
                (0, value)
            }
            _ => continue,
        };
        if anchor != 0 {
            // The loader keeps an extra copy of an anchored value for later aliases, so its size
            // counts once more.
            anchored.insert(anchor, value);
            total += value.bytes;
        }
        if let Some((_, parent)) = open.last_mut() {
            parent.bytes += value.bytes;
            parent.levels = parent.levels.max(value.levels + 1);
        }
        ensure!(value.levels <= MOST_LEVELS, "it has more than {MOST_LEVELS} levels");
        ensure!(
            total <= LARGEST_YAML,
            "it is larger than {most} MiB, with its aliases written out"
        );
    }
}

/// The words in a scalar, or in a list of scalars.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(String::from).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// Reads the arguments for a program. In a list, each item is one argument. A single string is
/// split into arguments at whitespace.
pub fn flags(value: &Yaml) -> Vec<String> {
    value.as_vec().map_or_else(|| words(value), |items| items.iter().filter_map(text).collect())
}

/// Reads a number, or returns `None` if the value is absent. Other text gives NaN, so that the user
/// can later be told that the value makes no sense.
pub fn number(value: &Yaml) -> Option<f64> {
    let text = words(value).join(" ");
    if text.is_empty() { None } else { Some(text.parse().unwrap_or(f64::NAN)) }
}

/// The text of a string, a number or a boolean. Any other value gives `None`.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// The items of a list. A value that is not a list has no items.
pub fn items(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

/// The keys and values of a table. A value that is not a table has none.
pub fn pairs(table: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    table.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((text(key)?, value)))
}
