//! The sections of a statement, and the titles that they go by.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    /// What comes before the input is described: the task, and the story around it.
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    SampleInput,
    /// The section of all the samples. Within it, the titles "Input" and "Output" belong to a sample.
    Samples,
    Notes,
    /// Anything that is not about the input in general, such as partial scores.
    Other,
}

/// The titles of each section, in lower case and without any number or colon at the end.
const TITLES: [(Section, &[&str]); 9] = [
    (Section::Story, &["problem statement", "statement", "problem", "description", "問題文"]),
    (Section::Constraints, &["constraints", "constraint", "constrains", "limits", "制約"]),
    (
        Section::Input,
        &["input", "inputs", "input format", "input specification", "入力", "入力形式"],
    ),
    (
        Section::Output,
        &["output", "outputs", "output format", "output specification", "print", "出力"],
    ),
    (Section::Interaction, &["interaction", "input and output", "input/output", "入出力"]),
    (Section::SampleInput, &["sample input", "入力例"]),
    (Section::Samples, &["example", "examples", "sample", "samples", "sample output", "出力例"]),
    (Section::Notes, &["note", "notes", "注記"]),
    (Section::Other, &["scoring", "partial score", "subtask", "subtasks", "部分点", "小課題"]),
];

impl Section {
    pub fn titled(title: &str) -> Option<Self> {
        let title = title.to_lowercase();
        // AtCoder puts a button beside the title of each sample.
        let title = title.trim().trim_end_matches("copy");
        let title = title.trim_matches(|sign: char| !sign.is_alphabetic());
        let known = TITLES.iter().find(|(_, titles)| titles.contains(&title));
        known.map(|(section, _)| *section)
    }
}
