//! The results as one page that needs no network.
//!
//! The modules here turn the report into plain values, and the templates lay those values out. Text from a user's
//! programs and files cannot run as script, for three separate reasons: the templates escape every value, a
//! picture is embedded as an `<img>`, and the page's content security policy allows no script.

mod evidence;
mod failure;
mod page;
mod tables;
#[cfg(test)]
mod tests;

use super::Report;
use anyhow::Result;
use page::Page;
use tinytemplate::TinyTemplate;

/// The template engine reads `if notes` as `if not es`, so no variable in a template may start with "not".
const TEMPLATES: [(&str, &str); 5] = [
    ("page", include_str!("templates/page.html")),
    ("problem", include_str!("templates/problem.html")),
    ("failure", include_str!("templates/failure.html")),
    ("text", include_str!("templates/text.html")),
    ("usage", include_str!("templates/usage.html")),
];

pub fn render(report: &Report) -> Result<String> {
    let mut engine = TinyTemplate::new();
    for (name, template) in TEMPLATES {
        engine.add_template(name, template.trim_end())?;
    }
    Ok(engine.render("page", &Page::new(report))?)
}
