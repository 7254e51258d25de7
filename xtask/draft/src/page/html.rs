//! Taking the headings, paragraphs and preformatted text out of HTML.

use crate::formula::Span;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span as Position, Tokenizer};
use std::convert::Infallible;

/// Elements that are nested deeper count as part of the one around them.
const MOST_NESTING: usize = 256;

pub struct Block {
    pub kind: BlockKind,
    pub spans: Vec<Span>,
    pub region: Region,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum BlockKind {
    #[default]
    Paragraph,
    Heading,
    /// Text whose line breaks count.
    Preformatted,
    /// Preformatted text that is marked as a sample's input.
    SampleInput,
    SampleOutput,
}

/// The part of the page that a block is in.
#[derive(Clone, Copy, Default)]
pub struct Region {
    /// Which of the page's statements the block is in, counted from 1. It is `None` outside them, as in a menu.
    pub statement: Option<usize>,
    /// AtCoder's pages hold a statement in both languages.
    pub language: Option<Language>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Japanese,
}

/// How the text within an element is taken.
#[derive(Clone, Copy, Default, PartialEq)]
enum Style {
    #[default]
    Prose,
    Tex,
    /// A formula in plain HTML, as on old pages of Codeforces.
    Formula,
    Code,
    Hidden,
}

/// The settings that apply to the text within an element. Its children inherit them.
#[derive(Clone, Copy, Default)]
struct Context {
    style: Style,
    kind: BlockKind,
    region: Region,
}

#[derive(Default)]
struct Tag {
    name: String,
    /// The values of the attributes `class`, `id`, `type` and `encoding`, which tell what the element is for.
    marks: String,
}

impl Tag {
    fn has(&self, mark: &str) -> bool {
        self.marks.split_whitespace().any(|found| found == mark)
    }

    fn has_prefix(&self, prefix: &str) -> bool {
        self.marks.split_whitespace().any(|found| found.starts_with(prefix))
    }
}

#[derive(Default)]
struct Reader {
    /// The elements that are open, from the outermost.
    open: Vec<(String, Context)>,
    blocks: Vec<Block>,
    /// The block that is being read.
    spans: Vec<Span>,
    statements: usize,
}

pub fn blocks(html: &str) -> Vec<Block> {
    let (mut reader, mut tag, mut is_mark) = (Reader::default(), Tag::default(), false);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, _: Position<()>| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag = Tag { name: text(name), ..Tag::default() }
            }
            CallbackEvent::AttributeName { name } => {
                is_mark = matches!(name, b"class" | b"id" | b"type" | b"encoding");
            }
            CallbackEvent::AttributeValue { value } if is_mark => {
                tag.marks.push(' ');
                tag.marks.push_str(&text(value));
            }
            CallbackEvent::CloseStartTag { self_closing } => reader.start(&tag, self_closing),
            CallbackEvent::EndTag { name } => reader.end(&text(name)),
            CallbackEvent::String { value } => reader.add_text(&text(value)),
            _ => {}
        }
        None::<Infallible>
    });
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
    reader.end_block();
    reader.blocks
}

fn is_block(name: &str) -> bool {
    let blocks = ["p", "div", "li", "ul", "ol", "pre", "blockquote", "section", "tr", "center"];
    blocks.contains(&name) || is_heading(name)
}

fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}

impl Reader {
    fn context(&self) -> Context {
        self.open.last().map(|(_, context)| *context).unwrap_or_default()
    }

    fn start(&mut self, tag: &Tag, is_self_closing: bool) {
        let outer = self.context();
        match tag.name.as_str() {
            "br" => return self.add_text("\n"),
            "img" if outer.style != Style::Hidden => return self.spans.push(Span::Picture),
            "img" | "hr" | "meta" | "link" | "input" | "wbr" => return,
            _ if is_self_closing || self.open.len() >= MOST_NESTING => return,
            name if is_block(name) => self.break_line(),
            _ => {}
        }
        // Codeforces marks these two sections, with or without a title.
        for (class, title) in [("input-specification", "Input"), ("output-specification", "Output")]
        {
            if tag.has(class) {
                let spans = vec![Span::Prose(title.into())];
                self.blocks.push(Block { kind: BlockKind::Heading, spans, region: outer.region });
            }
        }
        let context = Context {
            style: style_within(tag, outer),
            kind: kind_within(tag, outer.kind),
            region: self.region_within(tag, outer.region),
        };
        if context.kind != outer.kind {
            self.end_block();
        }
        self.open.push((tag.name.clone(), context));
        match tag.name.as_str() {
            "sub" => self.add_script_mark("_{"),
            "sup" => self.add_script_mark("^{"),
            _ => {}
        }
    }

    fn region_within(&mut self, tag: &Tag, mut region: Region) -> Region {
        // AtCoder, Codeforces and CSES wrap a statement in an element with one of these names.
        if ["task-statement", "problem-statement", "md"].iter().any(|mark| tag.has(mark)) {
            self.statements += 1;
            region.statement.get_or_insert(self.statements);
        }
        if tag.has("lang-en") {
            region.language = Some(Language::English);
        } else if tag.has("lang-ja") {
            region.language = Some(Language::Japanese);
        }
        region
    }

    /// Closes the innermost open element of this name, and any elements within it that were left open.
    fn end(&mut self, name: &str) {
        let Some(position) = self.open.iter().rposition(|(open, _)| open == name) else { return };
        if name == "sub" || name == "sup" {
            self.add_script_mark("}");
        }
        let outer = position.checked_sub(1).map(|at| self.open[at].1).unwrap_or_default();
        if self.context().kind != outer.kind {
            self.end_block();
        } else if is_block(name) {
            self.break_line();
        }
        self.open.truncate(position);
    }

    /// Ends a paragraph, or a line of preformatted text.
    fn break_line(&mut self) {
        match self.context().kind {
            BlockKind::Paragraph => self.end_block(),
            BlockKind::Heading => {}
            _ if matches!(self.spans.last(), Some(Span::Prose(text)) if text.ends_with('\n')) => {}
            _ => self.add_text("\n"),
        }
    }

    fn end_block(&mut self) {
        let Context { kind, region, .. } = self.context();
        let spans = std::mem::take(&mut self.spans);
        if !spans.iter().all(|span| matches!(span, Span::Prose(text) if text.trim().is_empty())) {
            self.blocks.push(Block { kind, spans, region });
        }
    }

    fn add_script_mark(&mut self, mark: &str) {
        if self.context().style != Style::Code {
            self.append(mark);
        }
    }

    fn add_text(&mut self, text: &str) {
        if self.context().style == Style::Formula {
            self.append(&text.replace('{', "\\{").replace('}', "\\}"));
        } else {
            self.append(text);
        }
    }

    fn append(&mut self, text: &str) {
        match (self.context().style, self.spans.last_mut()) {
            (Style::Hidden, _) => {}
            (Style::Prose, Some(Span::Prose(last)))
            | (Style::Tex | Style::Formula, Some(Span::Tex(last)))
            | (Style::Code, Some(Span::Code(last))) => last.push_str(text),
            (Style::Prose, _) => self.spans.push(Span::Prose(text.into())),
            (Style::Tex | Style::Formula, _) => self.spans.push(Span::Tex(text.into())),
            (Style::Code, _) => self.spans.push(Span::Code(text.into())),
        }
    }
}

fn style_within(tag: &Tag, outer: Context) -> Style {
    let name = tag.name.as_str();
    // MathJax and KaTeX keep a formula's TeX beside the elements that draw it.
    if name == "script" && tag.has_prefix("math/tex") || tag.has("application/x-tex") {
        return Style::Tex;
    }
    let is_drawn_formula = tag.has("katex") || tag.has_prefix("MathJax") || name == "mjx-container";
    let is_button = ["btn", "input-output-copier"].iter().any(|class| tag.has(class));
    let is_no_text = ["script", "style", "title", "button", "textarea", "noscript"].contains(&name);
    if outer.style == Style::Hidden || is_drawn_formula || is_button || is_no_text {
        Style::Hidden
    } else if name == "var" || tag.has("math") {
        Style::Tex
    } else if tag.has("tex-span") {
        Style::Formula
    } else if ["code", "tt", "kbd", "samp"].contains(&name) || tag.has("tex-font-style-tt") {
        // Markdown puts each block of code into a `code` as well as a `pre`.
        if outer.kind == BlockKind::Paragraph { Style::Code } else { outer.style }
    } else {
        outer.style
    }
}

fn kind_within(tag: &Tag, outer: BlockKind) -> BlockKind {
    if tag.has_prefix("language-input") {
        BlockKind::SampleInput
    } else if tag.has_prefix("language-output") {
        BlockKind::SampleOutput
    } else if outer != BlockKind::Paragraph {
        outer
    } else if tag.name == "pre" || tag.name == "blockquote" {
        BlockKind::Preformatted
    } else if is_heading(&tag.name) || tag.has("section-title") {
        BlockKind::Heading
    } else {
        outer
    }
}
