//! Reading a package's XML. The elements are kept in a flat list and not in a tree, so that deep
//! nesting cannot overflow the stack.

use anyhow::{Context, Result, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

const LARGEST_XML: usize = 4 << 20;

pub struct Document(Vec<Entry>);

struct Entry {
    tag: String,
    attributes: Vec<(String, String)>,
    text: String,
    /// How many elements this one contains, at any depth. They come directly after it in the list.
    descendants: usize,
}

/// An XML element, as a slice of the document's list: first its own entry, then the entries of all
/// its descendants.
#[derive(Clone, Copy)]
pub struct Element<'a>(&'a [Entry]);

impl Document {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= LARGEST_XML, "it is larger than {} MiB", LARGEST_XML >> 20);
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut entries, mut open) = (Vec::<Entry>::new(), Vec::new());
        let mut read = || loop {
            match (reader.read_event()?, open.last().copied()) {
                (Event::Start(start), _) => {
                    open.push(entries.len());
                    entries.push(Entry::of(&start)?);
                }
                (Event::Text(text), Some(last)) => entries[last].text += &text.decode()?,
                (Event::End(_), Some(last)) => {
                    entries[last].descendants = entries.len() - last - 1;
                    open.pop();
                }
                (Event::Eof, last) => {
                    ensure!(last.is_none() && !entries.is_empty(), "the file ends too early");
                    return Ok(());
                }
                _ => {}
            }
        };
        read().with_context(|| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            format!("line {}", before.filter(|&byte| byte == b'\n').count() + 1)
        })?;
        Ok(Self(entries))
    }

    pub fn root(&self) -> Element<'_> {
        Element(&self.0)
    }
}

impl Entry {
    fn of(start: &BytesStart) -> Result<Self> {
        let text = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
        let mut attributes = Vec::new();
        // Turn off the check for duplicate attribute names, which is slow for a tag with very many
        // attributes.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((text(attribute.key.as_ref()), value.into_owned()));
        }
        Ok(Self {
            tag: text(start.name().as_ref()),
            attributes,
            text: String::new(),
            descendants: 0,
        })
    }
}

impl<'a> Element<'a> {
    /// All elements with this tag, among this element and its descendants at any depth.
    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        let found = self.0.iter().enumerate().filter(move |(_, entry)| entry.tag == tag);
        found.map(move |(at, entry)| Self(&self.0[at..=at + entry.descendants]))
    }

    /// The first element with this tag whose attribute `key` equals `value`. If there is none, the
    /// first element with this tag.
    pub fn preferred(self, tag: &str, key: &str, value: &str) -> Option<Self> {
        self.all(tag).min_by_key(|element| element.attribute(key) != Some(value))
    }

    pub fn text_of(self, tag: &str) -> Option<&'a str> {
        Some(self.all(tag).next()?.0[0].text.trim()).filter(|text| !text.is_empty())
    }

    pub fn attribute(self, key: &str) -> Option<&'a str> {
        self.0[0].attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}
