//! The first step: from a page to its sentences and formulas, by section.

mod copied;
mod form;
mod html;
mod library_checker;
mod markdown;
mod sections;
mod sentences;

pub use sections::Section;
pub use sentences::Sentence;

use crate::formula::{Kind, Span, Token, tokenize};
use crate::{MOST_BYTES, MOST_TOKENS, Page, Refusal};
use form::Form;
use html::{Block, BlockKind, Language};
use itertools::Itertools;

#[derive(Default)]
pub struct Statement {
    /// The sentences of the story and of the sections on the input and the output, in the page's order.
    pub passages: Vec<Passage>,
    pub sample_inputs: Vec<String>,
}

pub struct Passage {
    pub section: Section,
    pub content: Content,
}

pub enum Content {
    Sentence(Sentence),
    /// Lines that show where each value of the input stands, as on AtCoder.
    Layout(Vec<Sentence>),
}

impl Passage {
    pub fn text(&self) -> String {
        match &self.content {
            Content::Sentence(sentence) => sentence.text.clone(),
            Content::Layout(lines) => lines.iter().map(|line| &line.text).join(" / "),
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        let sentences = match &self.content {
            Content::Sentence(sentence) => std::slice::from_ref(sentence),
            Content::Layout(lines) => lines,
        };
        sentences.iter().flat_map(|sentence| &sentence.tokens)
    }
}

impl Statement {
    pub fn read(page: &Page) -> Result<Self, Refusal> {
        if page.text.len() > MOST_BYTES {
            return Err(Refusal::TooLarge);
        }
        let text = page.text.trim_start_matches('\u{feff}').trim_start();
        let form = Form::of(text);
        let blocks = html::blocks(&form.to_html(text, page.constants));
        let statement = Self::of_blocks(blocks_of_statement(blocks)?)?;
        // Copied text may have been given headings in Markdown, but it has no TeX.
        let may_be_copied = form != Form::Html && !text.contains('$');
        if may_be_copied && statement.passages.iter().any(copied::has_lost_exponents) {
            return Err(Refusal::LostExponents);
        }
        Ok(statement)
    }

    /// Whether the statement shows the input's lines, as AtCoder's statements do.
    pub fn has_layout(&self) -> bool {
        self.passages.iter().any(|passage| matches!(passage.content, Content::Layout(_)))
    }

    pub fn has_section(&self, section: Section) -> bool {
        self.passages.iter().any(|passage| passage.section == section)
    }

    fn of_blocks(blocks: Vec<Block>) -> Result<Self, Refusal> {
        let (mut statement, mut section, mut tokens) = (Self::default(), Section::Story, 0);
        for Block { kind, spans, .. } in blocks {
            let is_among_samples = matches!(section, Section::Samples | Section::SampleInput);
            let title = Section::titled(&plain_text(&spans));
            match (kind, title) {
                (BlockKind::Heading, Some(Section::Interaction)) => {
                    return Err(Refusal::Interactive);
                }
                (_, Some(Section::Input)) if is_among_samples => section = Section::SampleInput,
                (_, Some(Section::Output)) if is_among_samples => section = Section::Samples,
                (BlockKind::Heading, Some(titled)) => {
                    section = titled;
                    // A title counts towards the limit on tokens, since each title costs a pass over all the passages.
                    tokens += 1;
                    // Some copies of a statement give a section twice, and only the later one is kept. All sections of
                    // constraints are kept, since they may differ and a repeated constraint is harmless.
                    if titled != Section::Constraints {
                        statement.passages.retain(|passage| passage.section != titled);
                    }
                }
                // A heading with an unknown title is taken for a subsection.
                (BlockKind::Heading, None) => {}
                (BlockKind::SampleInput, _) => {
                    statement.sample_inputs.push(sentences::decode_entities(&plain_text(&spans)));
                    section = Section::Samples;
                }
                (BlockKind::SampleOutput, _) => section = Section::Samples,
                (BlockKind::Preformatted, _) if section == Section::SampleInput => {
                    statement.sample_inputs.push(plain_text(&spans));
                    section = Section::Samples;
                }
                _ if is_among_samples || section == Section::Other => {}
                // Notes mostly explain the samples.
                _ if section == Section::Notes && !plain_text(&spans).contains("guarantee") => {}
                _ => {
                    let spans = sentences::with_formulas(spans);
                    tokens += statement.add(section, kind, &spans).max(1);
                }
            }
            if tokens > MOST_TOKENS {
                return Err(Refusal::TooLarge);
            }
        }
        if statement.has_section(Section::Input) {
            Ok(statement)
        } else {
            Err(Refusal::NoStatement)
        }
    }

    /// Adds a block's sentences or lines, and returns how many tokens they have.
    fn add(&mut self, section: Section, kind: BlockKind, spans: &[Span]) -> usize {
        let is_preformatted = kind == BlockKind::Preformatted;
        let tokens = tokenize(spans);
        let is_prose = |token: &Token| matches!(token.kind, Kind::Word(_) | Kind::Relation(_));
        let is_layout = is_preformatted || !tokens.iter().any(is_prose) && self.expects_layout();
        if section == Section::Input && is_layout {
            let lines = sentences::lines(spans).into_iter().map(line_of_layout);
            let lines = lines.filter(|line| !line.tokens.is_empty());
            match self.passages.last_mut() {
                Some(Passage { content: Content::Layout(earlier), .. }) if !is_preformatted => {
                    earlier.extend(lines);
                }
                _ => self
                    .passages
                    .push(Passage { section, content: Content::Layout(lines.collect()) }),
            }
        } else {
            let paragraphs =
                if is_preformatted { sentences::lines(spans) } else { vec![spans.into()] };
            for sentence in paragraphs.iter().flat_map(|spans| sentences::sentences(spans)) {
                self.passages.push(Passage { section, content: Content::Sentence(sentence) });
            }
        }
        tokens.len()
    }

    /// Whether a paragraph of nothing but variables would be a line of a layout, as it is in plain text.
    fn expects_layout(&self) -> bool {
        match self.passages.last() {
            Some(Passage { section: Section::Input, content: Content::Sentence(last) }) => {
                last.text.contains("format") || last.text.contains("形式")
            }
            _ => true,
        }
    }
}

/// Reads a line of a layout. All its text is taken for TeX, even if it is not marked as a formula.
fn line_of_layout(spans: Vec<Span>) -> Sentence {
    let as_tex = |span| match span {
        Span::Prose(text) if !text.trim().is_empty() => Span::Tex(text),
        other => other,
    };
    Sentence::new(&spans.into_iter().map(as_tex).collect_vec())
}

fn plain_text(spans: &[Span]) -> String {
    let text = |span: &Span| match span {
        Span::Prose(text) | Span::Tex(text) | Span::Code(text) => text.clone(),
        Span::Picture => String::new(),
    };
    spans.iter().map(text).collect()
}

/// Leaves out the menus around a statement, and its Japanese text if it also has an English one.
fn blocks_of_statement(mut blocks: Vec<Block>) -> Result<Vec<Block>, Refusal> {
    match blocks.iter().filter_map(|block| block.region.statement).dedup().count() {
        0 => {}
        1 => blocks.retain(|block| block.region.statement.is_some()),
        _ => return Err(Refusal::SeveralStatements),
    }
    if blocks.iter().any(|block| block.region.language == Some(Language::English)) {
        blocks.retain(|block| block.region.language != Some(Language::Japanese));
    }
    Ok(blocks)
}

#[cfg(test)]
impl Sentence {
    pub fn of_markdown(text: &str) -> Self {
        let blocks = html::blocks(&markdown::to_html(&format!("- {text}")));
        Self::new(&sentences::with_formulas(
            blocks.into_iter().flat_map(|block| block.spans).collect(),
        ))
    }
}
