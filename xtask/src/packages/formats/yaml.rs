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

/// Null if there is no such file.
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

/// The size and depth of one value, with its aliases written out.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: usize,
    levels: usize,
}

/// Loading copies a value for each of its aliases, so a few lines can double a document again and
/// again. This measures the result without making it.
fn require_small(text: &str) -> Result<()> {
    let most = LARGEST_YAML >> 20;
    ensure!(text.len() <= LARGEST_YAML, "it is larger than {most} MiB");
    let (mut parser, mut anchored) = (Parser::new_from_str(text), HashMap::new());
    // `open` has the lists and tables that have not ended yet, each with its anchor.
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
            // The loader keeps a copy for the aliases to come.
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

/// A list holds whole arguments, and a line is split into them.
pub fn flags(value: &Yaml) -> Vec<String> {
    value.as_vec().map_or_else(|| words(value), |items| items.iter().filter_map(text).collect())
}

/// A value that is no number gives NaN, which is then reported as making no sense.
pub fn number(value: &Yaml) -> Option<f64> {
    Some(words(value).join(" "))
        .filter(|text| !text.is_empty())
        .map(|text| text.parse().unwrap_or(f64::NAN))
}

/// A scalar as it is written.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// Empty for what is no list.
pub fn items(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

/// Empty for what is no table.
pub fn pairs(table: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    table.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((text(key)?, value)))
}
