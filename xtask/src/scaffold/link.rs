//! Reading a problem's contest and its number or letter from its URL.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

const CONTEST_KEYS: [&str; 2] = ["contestId", "cid"];
const LANGUAGE_KEYS: [&str; 2] = ["locale", "lang"];

/// The parts of a URL. Percent-escapes are decoded, and parameters that only choose the page's
/// language, such as `locale=en`, are left out.
#[derive(PartialEq)]
pub struct Link {
    pub host: String,
    path: Vec<String>,
    /// The query's keys and values, and then the fragment, which some sites use as a path.
    parameters: Vec<(String, String)>,
}

impl Link {
    pub fn parse(url: &str) -> Self {
        let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let mut sections =
            url.split_once("://").map_or("", |(_, rest)| rest).split(['?', '&', '#']);
        let mut address = sections.next().unwrap_or("").split('/').filter(|part| !part.is_empty());
        let pairs = sections.map(|section| section.split_once('=').unwrap_or(("", section)));
        Self {
            host: address.next().unwrap_or("").into(),
            path: address.map(decode).collect(),
            parameters: pairs
                .filter(|(key, _)| !LANGUAGE_KEYS.contains(key))
                .map(|(key, value)| (key.into(), decode(value)))
                .collect(),
        }
    }

    pub fn parameter(&self, keys: &[&str]) -> Option<&str> {
        let named = self.parameters.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        named.map(|(_, value)| value.as_str()).find(has_words)
    }

    pub fn contest(&self) -> Option<&str> {
        let parts = self.path.iter().map(String::as_str).collect_vec();
        let in_path = parts.windows(2).enumerate().find_map(|(at, pair)| match pair {
            ["contest" | "contests" | "gym", id] if *id != "contest" => Some(*id),
            // In Codeforces' archive the path is like `problemset/problem/1220/C`, where 1220 is
            // the contest.
            ["problemset", "problem"] if parts.len() == at + 4 => Some(parts[at + 2]),
            _ => None,
        });
        self.parameter(&CONTEST_KEYS).or(in_path.filter(has_words))
    }

    /// Whether both links lead to one problem's page. Codeforces shows a problem both within its
    /// contest and in its archive, and a page's link may have a fragment that another lacks.
    pub fn is_same_page(&self, other: &Self) -> bool {
        let has_same_contest_and_letter = self.contest().is_some()
            && self.contest() == other.contest()
            && self.last_part() == other.last_part();
        !self.host.is_empty()
            && self.host == other.host
            && (self.path == other.path || has_same_contest_and_letter)
    }

    pub fn last_part(&self) -> Option<&str> {
        self.path.last().map(String::as_str)
    }

    /// The last part of the URL that may identify the problem. That is the last parameter's value,
    /// or else the last segment of the path. A part that identifies the contest does not count.
    pub fn problem_id(&self) -> Option<&str> {
        let own = self.parameters.iter().filter(|(key, _)| !CONTEST_KEYS.contains(&key.as_str()));
        let in_query = own.filter_map(|(_, value)| value.rsplit('/').next()).rfind(has_words);
        in_query.or(self.last_part().filter(|&part| Some(part) != self.contest()))
    }
}

pub fn has_words(text: &&str) -> bool {
    text.contains(char::is_alphanumeric)
}
