//! What a name on the command line means: a problem, a contest, or a short form of a problem.

use crate::support::text::{one_line, suggestion};
use anyhow::{Result, bail};
use itertools::Itertools;

const MOST_CHOICES_SHOWN: usize = 20;

/// The problems that a name on the command line may refer to, and the contests in which a short
/// name such as `a` is looked up first.
pub struct Names<'a> {
    /// The full name of each problem, which is `NAME` or `CONTEST/NAME`.
    pub problems: Vec<&'a str>,
    /// The contest that holds the current directory.
    pub current: Option<&'a str>,
    /// The contest that most recently got a new problem.
    pub last: Option<&'a str>,
}

/// What a name on the command line refers to. Each problem is given by its index in
/// [`Names::problems`].
#[derive(Debug, PartialEq)]
pub enum Meaning {
    Problem(usize),
    /// A problem that was named by a short form, such as `a` for `abc350/a`. The user should be
    /// told which problem was chosen.
    ShortForm(usize),
    Contest(Vec<usize>),
}

pub fn contest_of(problem: &str) -> Option<&str> {
    problem.split_once('/').map(|(contest, _)| contest)
}

impl Names<'_> {
    /// Looks up `name` as the full name of a problem or a contest. A problem of that name in the
    /// current contest is preferred: inside the contest `abc350`, `a` means `abc350/a` even if
    /// there is also a problem `a`.
    pub fn exact(&self, name: &str) -> Option<Meaning> {
        let position = |name: &str| self.problems.iter().position(|problem| *problem == name);
        let nearby = self.current.and_then(|contest| position(&format!("{contest}/{name}")));
        let meaning = nearby.map(Meaning::ShortForm).or(position(name).map(Meaning::Problem));
        meaning.or_else(|| self.contest(name))
    }

    pub fn contest(&self, name: &str) -> Option<Meaning> {
        let is_in_it =
            |problem: &&str| contest_of(problem).is_some_and(|c| eq_ignoring_case(c, name));
        let members = self.problems.iter().positions(is_in_it).collect_vec();
        (!members.is_empty()).then_some(Meaning::Contest(members))
    }

    /// Looks up `name` as a short form. That is a problem's name without its contest, or only the
    /// first words of that name, such as `c` for `c-sort`.
    pub fn short_form(&self, name: &str) -> Result<Meaning> {
        let (contest, short) = match name.split_once('/') {
            Some((contest, short)) => (Some(contest), short),
            None => (None, name),
        };
        let preferred = contest.or(self.current).or(self.last);
        let mut choices = self.matches(short, preferred);
        if choices.is_empty() && contest.is_none() {
            choices = self.matches(short, None);
        }
        match choices[..] {
            [only] => Ok(Meaning::ShortForm(only)),
            [] => {
                let contests = self.problems.iter().filter_map(|problem| contest_of(problem));
                let hint = suggestion(name, self.problems.iter().copied().chain(contests.unique()));
                bail!("there is no problem `{}`{hint}", one_line(name))
            }
            _ => {
                let shown = choices.iter().take(MOST_CHOICES_SHOWN).map(|&i| self.problems[i]);
                let more = (choices.len() > MOST_CHOICES_SHOWN).then_some("...");
                bail!("`{}` could be any of: {}", one_line(name), shown.chain(more).join(", "))
            }
        }
    }

    /// The problems in `contest` that `short` may mean. If `contest` is `None`, all problems are
    /// searched. Problems that are named exactly `short` are preferred to those whose names only
    /// start with that word.
    fn matches(&self, short: &str, contest: Option<&str>) -> Vec<usize> {
        let is_within = |problem: &str| {
            contest.is_none_or(|wanted| {
                contest_of(problem).is_some_and(|c| eq_ignoring_case(c, wanted))
            })
        };
        let find = |fits: &dyn Fn(&str) -> bool| {
            let last_part = |problem: &str| problem.rsplit('/').next().unwrap_or("").to_lowercase();
            self.problems.iter().positions(|p| is_within(p) && fits(&last_part(p))).collect_vec()
        };
        let (short, start) = (short.to_lowercase(), short.to_lowercase() + "-");
        let whole = find(&|part| part == short);
        if whole.is_empty() { find(&|part| part.starts_with(&start)) } else { whole }
    }
}

fn eq_ignoring_case(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROBLEMS: &str = "a bee-breeding bee-maja new/a new/b new/c-sort old/a old/b old/d \
                            older/b older/d older/e";

    fn meaning(name: &str, current: Option<&str>, last: Option<&str>) -> String {
        let names = Names { problems: PROBLEMS.split(' ').collect(), current, last };
        match names.exact(name).map_or_else(|| names.short_form(name), Ok) {
            Ok(Meaning::Problem(index)) => names.problems[index].into(),
            Ok(Meaning::ShortForm(index)) => format!("short for {}", names.problems[index]),
            Ok(Meaning::Contest(all)) => all.iter().map(|&i| names.problems[i]).join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_short_name_means_the_last_contests_problem_or_else_the_only_match() {
        for (name, expected) in [
            ("a", "a"),
            ("old/b", "old/b"),
            ("OLD", "old/a old/b old/d"),
            ("B", "short for new/b"),
            ("c", "short for new/c-sort"),
            ("new/c", "short for new/c-sort"),
            ("e", "short for older/e"),
            ("d", "`d` could be any of: old/d, older/d"),
            ("bee", "`bee` could be any of: bee-breeding, bee-maja"),
        ] {
            assert_eq!(meaning(name, None, Some("new")), expected);
        }
        assert!(meaning("old/e", None, Some("new")).starts_with("there is no problem `old/e`"));
        assert_eq!(meaning("b", None, None), "`b` could be any of: new/b, old/b, older/b");
    }

    #[test]
    fn the_current_contest_comes_first() {
        assert_eq!(meaning("a", Some("old"), Some("new")), "short for old/a");
        assert_eq!(meaning("B", Some("old"), Some("new")), "short for old/b");
        assert_eq!(meaning("new/b", Some("old"), Some("new")), "new/b");
    }
}
