//! Finding and measuring the running processes that descend from the launcher, through Linux's `/proc`. On other
//! systems this module finds no processes.

use super::calls;
use crate::program::Kind;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
pub struct LiveUsage {
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub waited_for_core: Duration,
}

pub fn adopt_orphans() {
    calls::become_subreaper();
    // Programs inherit this high score. If the machine runs out of memory between two of the launcher's
    // measurements, Linux then kills them before other processes.
    let _ = fs::write("/proc/self/oom_score_adj", "900");
}

pub fn measure(kind: &Kind) -> LiveUsage {
    let (mut live_usage, family) = (LiveUsage::default(), below_launcher());
    for &id in &family {
        let folder = folder_of(id);
        // These four fields are the process's user and system time, and the same for the children that it has
        // reaped.
        let ticks: u64 = status_fields(&folder).iter().skip(11).take(4).sum();
        live_usage.cpu += calls::clock_tick() * ticks as u32;
        // Forked processes share memory pages. A sum of their resident sizes (RSS) would count a shared page
        // several times, and a sum of their proportional sizes (PSS) counts it once.
        let (file, field) = match family.len() == 1 || *kind != Kind::Judged {
            true => ("status", "VmRSS:"),
            false => ("smaps_rollup", "Pss:"),
        };
        let sizes = read(&folder, file);
        let kibibytes = sizes.lines().find_map(|line| numbers(line.strip_prefix(field)?).next());
        let bytes = kibibytes.unwrap_or(0) << 10;
        live_usage.memory_bytes = match kind {
            Kind::Judged => live_usage.memory_bytes + bytes,
            Kind::Compiler { .. } => live_usage.memory_bytes.max(bytes),
        };
        for thread in entries(&folder.join("task")) {
            let waited = numbers(&read(&thread, "schedstat")).nth(1).unwrap_or(0);
            live_usage.waited_for_core =
                live_usage.waited_for_core.max(Duration::from_nanos(waited));
        }
    }
    live_usage
}

/// Whether any thread of the program is running on a core or waiting for one. `waited_for_core` cannot show that,
/// because Linux adds a wait to that figure only once the wait is over.
pub fn is_runnable() -> bool {
    let mut threads =
        below_launcher().into_iter().flat_map(|id| entries(&folder_of(id).join("task")));
    threads.any(|thread| after_name(&read(&thread, "stat")).starts_with('R'))
}

/// Returns the ids of all the launcher's descendants. Without `/proc`, only `program`, the launcher's child, is
/// known.
pub fn descendants(program: i32) -> Vec<i32> {
    let found = below_launcher();
    if found.is_empty() { vec![program] } else { found }
}

fn below_launcher() -> Vec<i32> {
    let mut family = children(std::process::id() as i32);
    let mut next = 0;
    while let Some(&id) = family.get(next) {
        family.extend(children(id));
        next += 1;
    }
    family
}

fn children(parent: i32) -> Vec<i32> {
    if Path::new("/proc/thread-self/children").exists() {
        let lists =
            entries(&folder_of(parent).join("task")).map(|thread| read(&thread, "children"));
        return numbers(&lists.collect::<String>()).map(|id| id as i32).collect();
    }
    // Some kernels are built without the `children` files. Then look through all processes for those with this
    // parent.
    let ids =
        entries(Path::new("/proc")).filter_map(|path| path.file_name()?.to_str()?.parse().ok());
    ids.filter(|&id| status_fields(&folder_of(id)).get(1) == Some(&(parent as u64))).collect()
}

fn status_fields(folder: &Path) -> Vec<u64> {
    numbers(after_name(&read(folder, "stat"))).collect()
}

/// Returns the fields of a `stat` file that follow the process's name. The name is in parentheses, and may itself
/// hold spaces and parentheses.
fn after_name(stat: &str) -> &str {
    stat.rsplit(')').next().unwrap_or("").trim_start()
}

fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split_whitespace().map(|word| word.parse().unwrap_or(0))
}

fn folder_of(id: i32) -> PathBuf {
    format!("/proc/{id}").into()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn read(folder: &Path, file: &str) -> String {
    // Files in `/proc` report a size of 0, so `fs::read` would start with a tiny buffer and make many small
    // reads.
    let mut bytes = Vec::with_capacity(4096);
    let _ = fs::File::open(folder.join(file)).and_then(|mut file| file.read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_name_does_not_shift_its_fields() {
        let fields = after_name("41 (a) R 1 (b) S 40 41 -1 7\n");
        assert!(fields.starts_with('S'));
        assert_eq!(numbers(fields).collect::<Vec<_>>(), [0, 40, 41, 0, 7]);
    }
}
