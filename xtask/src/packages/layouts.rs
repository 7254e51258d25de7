//! Telling inputs from answers by their names, and pairing them. Nothing here reads a file.

use itertools::Itertools;
use std::collections::HashMap;
use std::path::Path;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// The words that mark a file as an answer. If one input has several answer files, the file whose
/// word comes first here is used.
const ANSWER_WORDS: [&str; 7] = ["ans", "answer", "answers", "out", "output", "outputs", "sol"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileKind {
    Input,
    /// An answer file. The number is the index of its word in [`ANSWER_WORDS`], and the lowest
    /// index is preferred.
    Answer(usize),
}

/// One convention for naming the files of cases. If a file follows the convention, the function
/// says whether it is an input or an answer. It also returns a key that is the same for an input
/// and its answer.
type Layout = fn(folder: &str, name: &str) -> Option<(FileKind, String)>;

/// The naming conventions, in the order in which they are tried. Each is tried only on the files
/// that the earlier ones have not paired.
const LAYOUTS: [Layout; 7] = [
    by_extension,
    by_folder,
    by_folder_and_word,
    by_word,
    by_number_alone,
    by_letter,
    by_extension_loosely,
];

/// The result of pairing inputs with answers. Each file is given as its index in the list of paths.
#[derive(Default)]
pub struct Pairing {
    /// Each pair holds the index of an input and the index of its answer.
    pub pairs: Vec<(usize, usize)>,
    pub lone_inputs: Vec<usize>,
    pub lone_answers: Vec<usize>,
}

/// Pairs the inputs among `paths` with their answers. Each path must have `/` between its parts.
pub fn pair(paths: &[String]) -> Pairing {
    let classify = |layout: Layout, index: usize| {
        let (folder, name) = paths[index].rsplit_once('/').unwrap_or(("", &paths[index]));
        layout(folder, name)
    };
    let (mut pairing, mut is_paired) = (Pairing::default(), vec![false; paths.len()]);
    for layout in LAYOUTS {
        let mut groups = HashMap::<_, Vec<_>>::new();
        for index in (0..paths.len()).filter(|&index| !is_paired[index]) {
            if let Some((kind, key)) = classify(layout, index) {
                groups.entry(key).or_default().push((kind, index));
            }
        }
        for mut group in groups.into_values() {
            group.sort();
            if let [(FileKind::Input, input), (FileKind::Answer(_), answer), ..] = group[..] {
                pairing.pairs.push((input, answer));
                for (_, index) in group {
                    is_paired[index] = true;
                }
            }
        }
    }
    for index in (0..paths.len()).filter(|&index| !is_paired[index]) {
        match LAYOUTS.iter().find_map(|&layout| classify(layout, index)) {
            Some((FileKind::Input, _)) => pairing.lone_inputs.push(index),
            Some((FileKind::Answer(_), _)) => pairing.lone_answers.push(index),
            None => {}
        }
    }
    pairing
}

/// An input's path without the extension that marks it as an input. For example, `1.in` and
/// `1.in.txt` both give `1`.
pub fn stem(path: &str) -> String {
    let without = |path: &'_ str, extension: &str| match path.rsplit_once('.') {
        Some((stem, found)) if found.eq_ignore_ascii_case(extension) => Some(stem.to_owned()),
        _ => None,
    };
    without(path, "in")
        .or_else(|| without(path, "inp"))
        .or_else(|| without(path, "txt").map(|stem| without(&stem, "in").unwrap_or(stem)))
        .unwrap_or_else(|| path.replace(".in.", "."))
}

/// Whether the folder's name marks its files as inputs or as answers, as `in` and `output` do.
pub fn is_input_or_answer_folder(folder: &Path) -> bool {
    folder.file_name().and_then(|name| kind_of(name.to_str()?)).is_some()
}

fn kind_of(word: &str) -> Option<FileKind> {
    let is_word = |known: &&str| word.eq_ignore_ascii_case(known);
    if INPUT_WORDS.iter().any(is_word) {
        return Some(FileKind::Input);
    }
    ANSWER_WORDS.iter().position(is_word).map(FileKind::Answer)
}

/// Pairs `NAME.in` with `NAME.ans`, `NAME.out` or `NAME.sol`.
fn by_extension(folder: &str, name: &str) -> Option<(FileKind, String)> {
    let (stem, extension) = name.rsplit_once('.')?;
    Some((kind_of(extension)?, format!("{folder}/{stem}")))
}

/// Pairs files by less usual extensions, in any letter case: `Sum.INP` with `sum.out`, `1.txt` with
/// `1.out`, `1.in` with `1.ok`, and `a.in1` with `a.ou1`.
fn by_extension_loosely(folder: &str, name: &str) -> Option<(FileKind, String)> {
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.')?;
    let word = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    let kind = match word {
        "ok" | "ou" => FileKind::Answer(ANSWER_WORDS.len()),
        "txt" if stem.ends_with(|c: char| c.is_ascii_digit()) => FileKind::Input,
        _ => kind_of(word)?,
    };
    Some((kind, format!("{folder}/{stem}.{}", &extension[word.len()..])))
}

/// Pairs `in/NAME` with `out/NAME`.
fn by_folder(folder: &str, name: &str) -> Option<(FileKind, String)> {
    let mut parts = folder.split('/').collect_vec();
    let (place, kind) =
        parts.iter().enumerate().rev().find_map(|(place, part)| Some((place, kind_of(part)?)))?;
    parts[place] = "*";
    Some((kind, format!("{}/{name}", parts.join("/"))))
}

/// Pairs `in/NAME.in` with `out/NAME.out`, and `input/input00.txt` with `output/output00.txt`.
fn by_folder_and_word(folder: &str, name: &str) -> Option<(FileKind, String)> {
    by_folder(folder, &without_kind_words(name)?.1)
}

/// Pairs `input1.txt` with `output1.txt`, `task.in.1` with `task.out.1`, and `task.in1` with
/// `task.out1`.
fn by_word(folder: &str, name: &str) -> Option<(FileKind, String)> {
    // Accept only extensions that test data has. This rules out files such as `output.png`, and the
    // `1.in.download` that a package may keep beside a sample.
    let holds_data = name.rsplit_once('.').is_none_or(|(_, extension)| {
        ["txt", "dat"].contains(&extension.to_lowercase().as_str())
            || extension.starts_with(|c: char| c.is_ascii_digit())
            || kind_of(extension.trim_end_matches(|c: char| c.is_ascii_digit())).is_some()
    });
    if !holds_data {
        return None;
    }
    let (kind, blanked) = without_kind_words(name)?;
    Some((kind, format!("{folder}/{blanked}")))
}

/// Pairs an input that is named only by a number, such as `01`, with `01.a`.
fn by_number_alone(folder: &str, name: &str) -> Option<(FileKind, String)> {
    let (kind, number) =
        name.strip_suffix(".a").map_or((FileKind::Input, name), |n| (FileKind::Answer(0), n));
    is_number(number).then(|| (kind, format!("{folder}/{number}")))
}

/// Pairs `I.1` with `O.1`.
fn by_letter(folder: &str, name: &str) -> Option<(FileKind, String)> {
    let (kind, number) = match name.split_once('.')? {
        ("I" | "i", number) => (FileKind::Input, number),
        ("O" | "o", number) => (FileKind::Answer(0), number),
        _ => return None,
    };
    is_number(number).then(|| (kind, format!("{folder}/{number}")))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Replaces each word such as `input` or `out` in a file name by `*`, so `input1.txt` becomes
/// `*1.txt`. Also returns whether the last such word marks an input or an answer.
fn without_kind_words(name: &str) -> Option<(FileKind, String)> {
    let (mut kind, mut blanked) = (None, String::new());
    for (_, run) in &name.chars().chunk_by(|c| c.is_alphabetic()) {
        let word: String = run.collect();
        let found = kind_of(&word);
        blanked += if found.is_some() { "*" } else { &word };
        kind = found.or(kind);
    }
    Some((kind?, blanked))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs the space-separated `files`, and compares the result with `expected`. There a pair is
    /// written as `input=answer`, a lone input as `input=`, and a lone answer as `=answer`.
    #[track_caller]
    fn check(files: &str, expected: &str) {
        let paths = files.split(' ').map(String::from).collect_vec();
        let Pairing { pairs, lone_inputs, lone_answers } = pair(&paths);
        let pairs = pairs.iter().sorted().map(|&(i, a)| format!("{}={}", paths[i], paths[a]));
        let inputs = lone_inputs.iter().map(|&input| format!("{}=", paths[input]));
        let answers = lone_answers.iter().map(|&answer| format!("={}", paths[answer]));
        assert_eq!(pairs.chain(inputs).chain(answers).join(" "), expected);
    }

    #[test]
    fn an_ans_beats_an_out_which_beats_a_sol() {
        check("1.sol 1.out 1.ans 1.in 2.sol 2.out 2.in", "1.in=1.ans 2.in=2.out");
    }

    #[test]
    fn a_word_in_a_cases_own_name_does_not_change_its_kind() {
        check("in/big_ans.txt out/big_ans.txt", "in/big_ans.txt=out/big_ans.txt");
        check(
            "in/a_in.txt in/a_out.txt out/a_out.txt out/a_in.txt",
            "in/a_in.txt=out/a_in.txt in/a_out.txt=out/a_out.txt",
        );
        check("out/1.in out/1.out in/1.in in/1.out", "out/1.in=out/1.out in/1.in=in/1.out");
        check("in/ok/a.txt out/ok/a.txt b.ou1 b.in1", "in/ok/a.txt=out/ok/a.txt b.in1=b.ou1");
        check("out.in out.ans in.in in.ans", "out.in=out.ans in.in=in.ans");
    }

    #[test]
    fn only_files_named_like_cases_are_reported_as_unpaired() {
        check(
            "input2.txt output1.txt 07 08.a in/x.txt",
            "input2.txt= 07= in/x.txt= =output1.txt =08.a",
        );
        check("a/1.in b/1.ans", "a/1.in= =b/1.ans");
        check("README.md main.cpp libx.a 1.in.download 1.ans.download output.png info.txt", "");
    }

    #[test]
    fn a_stem_drops_only_the_extension_that_marks_an_input() {
        let names = ["a.b.IN", "in/x.txt", "1.in.txt", "task.in.1", "I.1", "a.txt.in"];
        assert_eq!(names.map(stem), ["a.b", "in/x", "1", "task.1", "I.1", "a.txt"]);
    }
}
