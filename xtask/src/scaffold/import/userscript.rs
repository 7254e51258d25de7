//! The userscript that sends `listen` the statement of each problem that the user opens.
//!
//! It is tested in Chromium on local pages, with a stand-in for Tampermonkey and Violentmonkey.

use serde::Deserialize;

/// Browsers' userscript managers offer to install any link that ends in `.user.js`.
pub const SCRIPT_PATH: &str = "/gridwalk.user.js";
/// Where the script posts a page. Competitive Companion posts to `/`.
pub const PAGE_PATH: &str = "/statement";

#[derive(Deserialize)]
pub struct SentPage {
    pub url: String,
    pub html: String,
}

pub fn script(port: u16) -> String {
    let address = format!("http://127.0.0.1:{port}{PAGE_PATH}");
    include_str!("../../../templates/gridwalk.user.js").replace("{{address}}", &address)
}
