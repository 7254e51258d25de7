//! Putting what a search found into its report.

use super::facts::FailedCheck;
use super::input::Input;
use super::next_input::TestInput;
use super::planning::Pipeline;
use super::processes::Processes;
use super::programs::{Build, Programs, Validity};
use super::shrinking::{self, Effort, Shrunk};
use super::tally::{FailedRound, Tally};
use crate::judge::{Excerpt, Verdict};
use crate::report::{
    CaseResult, Counterexample, Doubt, DoubtKind, Origin, ProblemReport, Search, Shrinking, Slowest,
};
use crate::support::text::{count, short_path};
use crate::testing::failures;
use anyhow::Result;
use gridwalk_choices::{Mix, Parameters};
use gridwalk_format::{Place, Reach};
use std::path::PathBuf;

/// How many bytes of a long input or output `check` shows. The description of a large input tells the user more
/// than a page of numbers would.
const SHOWN_BYTES: usize = 72;
/// A doubt quotes at most this many unread sentences.
const MOST_QUOTED: usize = 3;
/// At most this many unreached limits are named. One cause, such as a size that stayed small, often keeps many
/// limits from being reached.
const MOST_SHORTFALLS: usize = 3;

/// Adds a search's failure, doubts and notes to `report`. A failure is shrunk first. Returns the statistics of
/// the search.
pub fn report(
    pipeline: &Pipeline,
    mut tally: Tally,
    effort: Effort,
    report: &mut ProblemReport,
) -> Result<Search> {
    let mut search = summary(&tally);
    add_remarks(pipeline, &tally, report);
    if let Some(failed) = tally.failure.take() {
        let result = shrunk_result(pipeline, failed, effort, &mut search, &mut report.notes)?;
        report.results.push(result);
        return Ok(search);
    }
    if let Some(failure) = tally.fault_of_validator() {
        report.add_setup_failure("validator", failure);
        return Ok(search);
    }
    if let Some(failure) = tally.fault_of_brute_force() {
        report.add_setup_failure("brute", failure);
        return Ok(search);
    }
    if let Some(input) = &tally.unrepeated_failure {
        report.notes.push(note_on_unrepeated(pipeline, input));
    }
    if let Some(failed) = tally.doubtful.take() {
        let doubt = doubt_of(pipeline, failed, effort, &mut report.notes)?;
        report.doubts.push(doubt);
    }
    if let Some(format) = pipeline.plan.sources.format_of_largest()
        && tally.has_dealt_all_largest
        && !tally.has_tried_all
    {
        report.reach = format.reach(&tally.measures);
        // If no large input was valid, `Tally::doubts` reports that once, so the limits are not listed one by
        // one.
        if !tally.largest.is_empty() && report.doubts.is_empty() {
            report.doubts.extend(shortfalls(&report.reach, &tally));
        }
        report.doubts.extend(format.unknown_bounds().into_iter().map(unknown_bound));
    }
    report.doubts.extend(tally.doubts());
    if tally.has_gone_unchecked || pipeline.gaps.no_checked_build {
        let why = "the build with checks did not compile, or did not finish";
        report.notes.push(format!("overflow may have gone unseen: {why}"));
    }
    if matches!(effort, Effort::Full(_)) && !pipeline.builds.setup.pool.cancel.is_cancelled() {
        search.slowest = slowest(pipeline, tally, &mut report.notes)?;
    }
    Ok(search)
}

/// Returns a doubt for each of the first few declared limits that no valid input got even halfway to.
fn shortfalls(reach: &[Reach], tally: &Tally) -> Vec<Doubt> {
    let why = tally
        .missed_largest
        .as_ref()
        .map(|rejection| format!("; larger inputs were rejected by {rejection}"));
    let short = Vec::from_iter(reach.iter().filter(|reach| reach.is_short()));
    let doubt = |(index, Reach { name, place, ceiling, reached, .. }): (usize, &&Reach)| {
        let mut message = match reached {
            Some(reached) => format!(
                "`{name}` at {place} can be {ceiling}, but valid inputs reached only {reached}"
            ),
            None => format!("`{name}` at {place} can be {ceiling}, but no valid input had it"),
        };
        if index + 1 == MOST_SHORTFALLS && short.len() > MOST_SHORTFALLS {
            message +=
                &format!("; {} fell short too", count(short.len() - MOST_SHORTFALLS, "more limit"));
        }
        message.extend(why.as_deref().filter(|_| index == 0));
        Doubt::new(DoubtKind::LimitNotReached, message)
    };
    short.iter().take(MOST_SHORTFALLS).enumerate().map(doubt).collect()
}

fn unknown_bound((name, place): (String, &Place)) -> Doubt {
    let advice = "write it in plain arithmetic, or write format.txt";
    let message = format!(
        "a bound of `{name}` at {place} could not be worked out, so it was not tried; {advice}"
    );
    Doubt::new(DoubtKind::UnknownBound, message)
}

fn summary(tally: &Tally) -> Search {
    let (rounds, runs) = tally.rounds_and_runs();
    let failure = tally.failure.as_ref();
    let parameters = failure.and_then(|failed| failed.test.as_ref()?.spec.parameters());
    let was_chosen_by_time =
        matches!(parameters, Some(Parameters::Mixed(mix)) if mix.variation > 0 || !mix.is_reduced);
    // The replay command would play only the failing stage. But this input replaced a repeat, and without the
    // other stages different inputs would count as repeats, so the replay might not reach it.
    let needs_other_stages =
        tally.has_stage_sat_out && failure.is_some_and(|failed| failed.follows_repeat);
    Search {
        rounds,
        runs,
        elapsed: tally.elapsed,
        has_tried_all: tally.has_tried_all,
        is_steered_by_the_clock: was_chosen_by_time
            || tally.has_brute_timed_out
            || needs_other_stages,
        rounds_of_stage: failure
            .filter(|_| tally.has_stage_sat_out)
            .map(|failed| failed.round.in_stage + 1),
        compared: tally.compared,
        uncompared: tally.uncompared,
        ..Search::default()
    }
}

fn add_remarks(pipeline: &Pipeline, tally: &Tally, report: &mut ProblemReport) {
    let format = pipeline.plan.sources.format_of_largest();
    report.rejected = tally.rejected();
    let are_sizes_declared = format.is_none_or(|format| format.has_bounded_sizes());
    let has_met_large =
        tally.doubtful.as_ref().is_some_and(|failed| failed.round.spec.stage.is_large());
    report.has_tried_large = are_sizes_declared && (has_met_large || !tally.largest.is_empty());
    if let Some(format) = format.filter(|_| pipeline.plan.validators.asks_solution) {
        let places = Vec::from_iter(format.unchecked().iter().map(ToString::to_string)).join(", ");
        report.assumptions.push(format!(
            "the rule at {places} cannot be worked out, so the solution's own build checks it"
        ));
    }
    if tally.has_brute_overflowed {
        let why = "with checks the brute force crashes on them, as by an overflow";
        report.notes.push(format!("some outputs were not compared, since {why}"));
    }
    // A kit generator always uses its seed, so it repeats itself only when it has run out of inputs. That needs
    // no note.
    if !pipeline.plan.sources.has_kit_generator() {
        report.notes.extend(note_on_repeats(tally.generated, tally.generated_repeats));
    }
}

pub fn note_on_repeats(new: u64, repeats: u64) -> Option<String> {
    (repeats > 2 * new).then(|| {
        format!(
            "the generator repeats itself: it wrote {}, and only {new} differed; does it use its seed?",
            count(new + repeats, "input")
        )
    })
}

fn note_on_unrepeated(pipeline: &Pipeline, input: &Input) -> String {
    let file = keep(pipeline, "unrepeated", &input.text);
    let input = file.as_deref().map_or("an input".into(), short_path);
    format!(
        "it failed on {input} in one run and passed in another, so it may depend on chance, or \
         the brute force on earlier runs"
    )
}

/// Finds the input on which the solution took longest, and saves it. A forked run's time is too low to report, so
/// if the slowest run was forked, its input is timed again in a fresh process.
fn slowest(pipeline: &Pipeline, tally: Tally, notes: &mut Vec<String>) -> Result<Option<Slowest>> {
    let mut slowest = tally.slowest_fresh;
    if let Some((forked_cpu, test)) = tally.slowest_forked
        && slowest.as_ref().is_none_or(|(fresh_cpu, _)| forked_cpu > *fresh_cpu)
    {
        let mut programs = Processes::new(&pipeline.builds, &pipeline.builds.setup.pool)?;
        let outcome = programs.run(Build::Plain, &test.input)?.outcome;
        notes.extend(outcome.failure.map(|_| note_on_unrepeated(pipeline, &test.input)));
        slowest = Some((outcome.usage.cpu, test));
    }
    Ok(slowest.map(|(cpu, test)| Slowest {
        cpu,
        description: describe(&test),
        file: keep(pipeline, "slowest", &test.input.text),
    }))
}

fn shrunk_result(
    pipeline: &Pipeline,
    mut failed: FailedRound,
    effort: Effort,
    search: &mut Search,
    notes: &mut Vec<String>,
) -> Result<CaseResult> {
    let first = failed.test.clone();
    let mut is_flaky = false;
    if failed.finding.outcome.verdict() != Verdict::JudgeError {
        let shrunk = shrink(pipeline, &mut failed, effort, notes)?;
        (search.shrinking, is_flaky) = (Some(shrunk.how), shrunk.is_flaky);
    }
    let (stage, mut outcome) = (failed.round.spec.stage, failed.finding.outcome.clone());
    if let (Some(failure), Some(first), Some(last)) = (&mut outcome.failure, &first, &failed.test) {
        if stage.is_large() {
            let is_reduced = matches!(
                first.spec.parameters(),
                Some(Parameters::Mixed(Mix { is_reduced: true, .. }))
            );
            let input = if is_reduced { "a large input" } else { "one of the largest inputs" };
            let how = if last.input.text == first.input.text { "on" } else { "shrunk from" };
            failure.message += &format!("\n{how} {input}: {}", describe(first));
        }
        // The format shrank this input, but it may know fewer of the statement's rules than the generator does.
        // Only the generator's original input is sure to be valid, so keep that too.
        if first.input.origin == Origin::Generated
            && last.input.origin == Origin::Derived
            && let Some(path) = keep(pipeline, "stress-generated", &first.input.text)
        {
            let (size, path) = (count(first.input.text.len(), "byte"), short_path(&path));
            failure.hints.push(format!("the generator's own input, {size}, is in {path}"));
        }
        if failure.verdict != Verdict::JudgeError {
            failure.hints.extend(hints_on_origin(pipeline, last));
        }
    }

    let origin = failed.test.as_ref().map_or(Origin::Generated, |test| test.input.origin);
    let mut result = CaseResult::new("stress", origin, outcome);
    result.stage = Some(stage.name());
    result.is_from_checked_build = failed.finding.failed_check == Some(FailedCheck::CheckedRun);
    search.counterexample = texts_of(&failed).map(|texts| Counterexample { is_flaky, ..texts });
    if let Effort::Brief = effort {
        result.name = failed.round.spec.name();
        if let Some(texts) = &search.counterexample {
            result.input_file = keep(pipeline, &result.name, &texts.input);
            let evidence = &mut result.outcome.evidence;
            evidence.input = Excerpt::of_bytes(&texts.input);
            shorten(&mut evidence.input);
            shorten(&mut evidence.output);
        }
    }
    Ok(result)
}

/// Shrinks the failure. Ctrl-C stops the shrinking but is not an error, so the smallest input so far is still
/// reported.
fn shrink(
    pipeline: &Pipeline,
    failed: &mut FailedRound,
    effort: Effort,
    notes: &mut Vec<String>,
) -> Result<Shrunk> {
    match shrinking::shrink(pipeline, failed, effort, notes) {
        Err(_) if pipeline.builds.setup.pool.cancel.is_cancelled() => {
            Ok(Shrunk { how: Shrinking::Interrupted, is_flaky: false })
        }
        shrunk => shrunk,
    }
}

fn texts_of(failed: &FailedRound) -> Option<Counterexample> {
    let test = failed.test.as_ref()?;
    Some(Counterexample {
        input: test.input.text.clone(),
        expected: failed.expected.clone(),
        output: failed.output.clone(),
        is_guessed: test.input.assumptions.doubt_the_values() && test.validity != Validity::Valid,
        ..Counterexample::default()
    })
}

fn doubt_of(
    pipeline: &Pipeline,
    mut failed: FailedRound,
    effort: Effort,
    notes: &mut Vec<String>,
) -> Result<Doubt> {
    let kind = failed.doubt.unwrap_or(DoubtKind::GuessedValues);
    let is_slow = failed.finding.outcome.verdict().is_broken_limit();
    // Shrinking a broken limit is slow, and this input may not even be valid, so spend little effort on it.
    shrink(pipeline, &mut failed, if is_slow { Effort::Brief } else { effort }, notes)?;
    let texts = texts_of(&failed);
    let input_file = texts.as_ref().and_then(|texts| keep(pipeline, "doubtful", &texts.input));
    let input = input_file.as_deref().map_or("an input".into(), short_path);
    let outcome = &failed.finding.outcome;
    let what = outcome.failure.as_ref().and_then(|failure| failure.message.lines().next());
    let why = match kind {
        DoubtKind::ManyRounds => "the statement may allow fewer rounds than that input has".into(),
        DoubtKind::Randomised => "it draws random numbers, so both outputs may be right".into(),
        DoubtKind::UnreadSentences => why_unread(pipeline),
        _ => "that input's bounds were guessed from the samples; state them to be sure".into(),
    };
    let message =
        format!("it gets {} on {input} ({}), but {why}", outcome.verdict(), what.unwrap_or(""));
    Ok(Doubt { input_file, texts: texts.filter(|_| !is_slow), ..Doubt::new(kind, message) })
}

/// Quotes what a drafted format leaves out of its statement.
fn why_unread(pipeline: &Pipeline) -> String {
    let sentences = pipeline.plan.sources.format.iter().flat_map(|source| &source.unread_sentences);
    let quoted = Vec::from_iter(sentences.map(|sentence| format!("\"{sentence}\"")));
    let more = match quoted.len().saturating_sub(MOST_QUOTED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    format!(
        "that input may break what the format has left unread: {}{more}; \
         declare that with a bound, an `as` or a `where`, or check it in a validator (`add validator`), \
         and delete the `{}` line",
        quoted[..quoted.len().min(MOST_QUOTED)].join(", "),
        gridwalk_draft::UNREAD
    )
}

fn describe(test: &TestInput) -> String {
    test.spec.describe(&test.input)
}

fn keep(pipeline: &Pipeline, name: &str, input: &[u8]) -> Option<PathBuf> {
    let builds = &pipeline.builds;
    failures::keep_input(&builds.setup.workspace, &builds.prepared.problem, name, input)
}

fn shorten(excerpt: &mut Excerpt) {
    if let Excerpt::Head { bytes, left_out } = excerpt
        && (*left_out > 0 || bytes.len() > 4 * SHOWN_BYTES)
    {
        *left_out += bytes.drain(bytes.len().min(SHOWN_BYTES)..).len() as u64;
    }
}

/// Tells the user where a failing input came from, and what to do if the statement rules it out.
fn hints_on_origin(pipeline: &Pipeline, test: &TestInput) -> Vec<String> {
    let (input, mut hints) = (&test.input, Vec::new());
    let Some(format) = &pipeline.plan.sources.format else { return hints };
    if test.validity == Validity::Valid {
        return hints;
    }
    if input.assumptions.has_guesses {
        hints.push(
            "some of its bounds were guessed from the samples, so see that it is valid".into(),
        );
    }
    // An input of a single number needs no such hint: the user can see at once whether it is valid.
    if input.origin == Origin::Derived && gridwalk_format::count_tokens(&input.text) != 1 {
        let source =
            if format.read_from.is_some() { "the solution's reads" } else { "the format file" };
        let advice = match input.assumptions.has_many_tests {
            true => "if the statement bounds a sum, say `where sum(n) <= 200_000`",
            false => {
                "if the statement rules it out, add a bound, an `as`, a `where` or a validator"
            }
        };
        hints.push(format!("the input was made from {source}; {advice}"));
    }
    hints
}
