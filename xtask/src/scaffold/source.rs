//! Naming a problem that Competitive Companion has sent: working out its judge, contest and letter,
//! and filling those into the pattern that the setting `import-as` gives.

use super::link::{Link, has_words};
use super::name::{ascii_slug, folder_slug};
use crate::support::placeholders::Braces;
use crate::support::text::one_line;
use crate::workspace::CONTESTS;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::path::Path;

const PLACEHOLDERS: [&str; 4] = ["judge", "contest", "letter", "title"];

/// Where a problem is from, as Competitive Companion reports it.
pub struct Source<'a> {
    pub title: &'a str,
    /// The name of the judge, and perhaps of the contest, in the form `Judge` or `Judge - Contest`.
    group: &'a str,
    url: &'a str,
    link: Link,
}

pub fn check_pattern(pattern: &str) -> Result<()> {
    let rest =
        Braces::Single.fill(pattern, |name| PLACEHOLDERS.contains(&name).then_some("x")).concat();
    let is_plain = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    ensure!(
        rest.split('/').count() <= 2 && rest.split('/').all(is_plain),
        "`import-as` = \"{}\": must be NAME or CONTEST/NAME, made of letters, digits, `-` and {}",
        one_line(pattern),
        PLACEHOLDERS.map(|name| format!("{{{name}}}")).join(", ")
    );
    Ok(())
}

impl<'a> Source<'a> {
    pub fn new(title: &'a str, group: &'a str, url: &'a str) -> Self {
        Self { title, group, url, link: Link::parse(url) }
    }

    /// Whether both describe the same problem.
    ///
    /// Neither equal titles nor equal links prove that alone: sites reuse titles, and some show a
    /// whole contest on one page. Nor do both have to be equal: a page may have its title in two
    /// languages, and a problem may have a second link in the site's archive.
    pub fn is_same_problem(&self, other: &Self) -> bool {
        let has_same_title = self.title == other.title;
        let has_same_letter =
            self.stated_letter().is_some() && self.stated_letter() == other.stated_letter();
        if self.link == other.link && !self.link.host.is_empty() {
            let is_translation =
                self.url != other.url && self.stated_letter() == other.stated_letter();
            return has_same_title || has_same_letter || is_translation;
        }
        let has_same_contest_and_letter = self.link.host == other.link.host
            && self.link.contest().is_some()
            && self.link.contest() == other.link.contest()
            && has_same_letter;
        has_same_title
            && (has_same_contest_and_letter || self.url == other.url && !self.title.is_empty())
    }

    pub fn fill(&self, pattern: &str) -> String {
        let values = [self.judge(), self.contest(), self.letter(), self.bare_title()];
        let value_of = |name: &str| Some(&*values[PLACEHOLDERS.iter().position(|&p| p == name)?]);
        Braces::Single.fill(pattern, value_of).concat()
    }

    /// The values of a template's `{{contest}}` and `{{letter}}`. They come from the problem's
    /// `folder`, or from its title and link. A value that none of these gives is empty.
    pub fn contest_and_letter(&self, folder: &Path) -> (String, String) {
        let parts = folder.strip_prefix(CONTESTS).into_iter().flatten();
        let in_folder = parts.map(|part| part.display().to_string()).collect_tuple();
        let in_link =
            || (self.link.contest().map(|_| self.contest()).unwrap_or_default(), "".into());
        let (contest, letter) = in_folder.unwrap_or_else(in_link);
        (contest, self.stated_letter().map_or(letter, folder_slug))
    }

    /// The problem's name if `import-as` is not set. It is made from the title, or from the end of
    /// the link if the title has no ASCII letters or digits.
    pub fn name_from_title(&self) -> String {
        self.ascii_name(self.title).unwrap_or_default()
    }

    fn ascii_name(&self, title: &str) -> Option<String> {
        [title]
            .into_iter()
            .chain(self.link.problem_id())
            .map(ascii_slug)
            .find(|name| !name.is_empty())
    }

    /// The online judge's name as a folder name, such as `atcoder` or `library-checker`.
    pub fn judge(&self) -> String {
        let named = self.group.split(" - ").next().unwrap_or("");
        let site = self.link.host.rsplit('.').nth(1);
        folder_slug([named].into_iter().chain(site).find(has_words).unwrap_or("practice"))
    }

    fn contest(&self) -> String {
        let judge = self.judge();
        match self.link.contest() {
            Some(id) if id.contains(|c: char| !c.is_ascii_digit()) => shortened(id),
            Some(number) if judge == "codeforces" => format!("cf{number}"),
            Some(number) => format!("{judge}-{number}"),
            None => {
                let named = self.group.split_once(" - ").map(|(_, contest)| contest);
                named.filter(has_words).map_or(judge, shortened)
            }
        }
    }

    /// The problem's letter or number, if its title or its link has one.
    fn stated_letter(&self) -> Option<&str> {
        let is_letter =
            |part: &&str| matches!(part.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'1'..=b'9']);
        let in_link = self.link.last_part().filter(is_letter).or(self.link.parameter(&["pid"]));
        split_label(self.title).map(|(label, _)| label).or(in_link)
    }

    fn letter(&self) -> String {
        self.stated_letter().map_or_else(|| self.bare_title(), folder_slug)
    }

    /// A name made from the title without its label, so `C. Two Bells` gives `two-bells`. If that
    /// text has no ASCII letters or digits, the end of the link is used instead, since it is easier
    /// to type.
    fn bare_title(&self) -> String {
        let title = split_label(self.title).map_or(self.title, |(_, rest)| rest);
        self.ascii_name(title).unwrap_or_else(|| folder_slug(title))
    }
}

/// Turns a contest's name into a folder name. If the name is too long, words are dropped from its
/// middle, since the end often holds the round or the division.
fn shortened(name: &str) -> String {
    const MOST_LETTERS: usize = 40;
    let words = name.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty()).collect_vec();
    while words.len() > 2 && words.join("-").chars().count() > MOST_LETTERS {
        words.remove(words.len() / 2);
    }
    folder_slug(&words.join("-"))
}

/// Splits a title into its label, which is the problem's letter or number, and the rest. The labels
/// of `C. Sort`, `Ex - Sort`, `Problem 3. Sort` and `P1001 Sort` are `C`, `Ex`, `3` and `P1001`.
fn split_label(title: &str) -> Option<(&str, &str)> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (label, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let digits = label.chars().filter(char::is_ascii_digit).count();
    let letters = label.len() - digits;
    let has_mark = [". ", " - ", ": ", ") ", "、", "．", "："].iter().any(|m| rest.starts_with(m));
    let is_label = match has_mark {
        true => letters <= 1 || label == "Ex" || digits > 0 && letters <= 3,
        false => rest.starts_with(' ') && digits >= 3 && letters <= 3,
    };
    (is_label && !label.is_empty()).then_some((label, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_judges_problems_get_short_names() {
        let table = "
            C - Bells | AtCoder - Beginner Contest 350 | atcoder.jp/contests/abc350/tasks/abc350_c | abc350/c
            Ex - 鐘 | AtCoder - 大会 | atcoder.jp/contests/abc300/tasks/abc300_h | abc300/ex
            E1. Bells | Codeforces - Round 1 | codeforces.com/contest/1702/problem/E1?locale=en | cf1702/e1
            А. Звон | Codeforces - Раунд 1 | codeforces.com/problemset/problem/1702/A | cf1702/a
            B. Bells | Codeforces - Camp | codeforces.com/gym/101991/problem/B | cf101991/b
            Problem A - Bells | Kattis - x | open.kattis.com/contests/nwerc21/problems/bells | nwerc21/a
            Two Bells | Kattis | open.kattis.com/problems/twobells | kattis/two-bells
            P1001 钟 | Luogu | www.luogu.com.cn/problem/P1001 | luogu/p1001
            P1001 钟 | Luogu | www.luogu.com.cn/problem/P1001?contestId=77 | luogu-77/p1001
            钟声 | NowCoder | ac.nowcoder.com/acm/contest/5666/B | nowcoder-5666/b
            钟声 | 某网 - 五月 月赛 | example.org/show?id=12 | 五月-月赛/12
            Problem 2. Bells | USACO - 2020 Open, Gold | usaco.org/index.php?cpid=1 | 2020-open-gold/2
            回文 | HDOJ | acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1001&cid=26 | hdoj-26/1001
            Bells | HDOJ | acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1002&cid=26 | hdoj-26/1002
            B. Bells | CPython.uz - Cup | cpython.uz/competitions/contests/contest/297/problem/B | cpython-uz-297/b
            钟声 | Hunter | example.org/contest/Round%20%238%E8%B5%9B | round-8赛/钟声
            钟声 | Hunter | example.org/task/%E9%92%9F%207 | hunter/7
            Звон | Timus | acm.timus.ru/problem.aspx?space=1&num=1098&locale=ru | timus/1098
            A + B | | judge.example.org/problem/aplusb | example/a-b
            3 Bells | ../.. | | practice/3-bells";
        for row in table.trim().lines() {
            let (title, group, link, name) = row.split('|').map(str::trim).collect_tuple().unwrap();
            let url = format!("https://{link}");
            assert_eq!(Source::new(title, group, &url).fill("{contest}/{letter}"), name);
        }
    }

    #[test]
    fn a_problem_is_known_again_in_another_language_or_in_the_archive() {
        let first = Source::new("A. Bells", "", "https://x.org/contest/7/problem/A?locale=en");
        for (title, link, is_same) in [
            ("А. Звон", "x.org/contest/7/problem/A?locale=ru", true),
            ("A. Bells", "x.org/problemset/problem/7/A", true),
            ("A. Bells", "x.org/contest/8/problem/A", false),
            ("A. Bells", "y.org/contest/7/problem/A", false),
            ("B. Bells", "x.org/contest/7/problem/A?locale=ru", false),
        ] {
            let url = format!("https://{link}");
            assert_eq!(
                first.is_same_problem(&Source::new(title, "", &url)),
                is_same,
                "{title} {link}"
            );
        }
    }

    #[test]
    fn a_pattern_is_one_or_two_names() {
        let source = Source::new("C. Two Bells", "Library Checker", "");
        assert_eq!(source.fill("{judge}/{letter}-{title}"), "library-checker/c-two-bells");
        assert!(check_pattern("{judge}/{letter}-{title}").is_ok());
        for pattern in ["", "{leter}", "a/b/{title}", "../{title}", "/{title}"] {
            assert!(check_pattern(pattern).is_err(), "{pattern}");
        }
    }

    #[test]
    fn long_names_of_two_divisions_stay_apart() {
        let name = |division| {
            shortened(&format!("The 2024 Open Cup of Very Long Contest Names, Div. {division}"))
        };
        assert_eq!(name(1), "the-2024-open-cup-of-contest-names-div-1");
        assert_ne!(name(1), name(2));
    }
}
