//! End-to-end tests: the real runner, on workspaces that each test makes for itself.

mod architecture;
mod bench;
#[cfg(unix)]
mod building;
mod bundling;
mod cases;
mod ci;
mod comparing;
mod contests;
mod crashes;
mod drafts;
#[cfg(unix)]
mod findings;
#[cfg(target_os = "linux")]
mod fork_servers;
#[cfg(unix)]
mod formats;
mod freshness;
mod hints;
mod html;
mod importing;
#[cfg(unix)]
mod interaction;
mod jury;
mod languages;
#[cfg(unix)]
mod limits;
mod links;
mod listening;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod many_problems;
mod mistakes;
#[cfg(unix)]
mod oracles;
mod packages;
mod pictures;
mod plain_folders;
mod released;
mod running;
mod settings;
mod solutions;
#[cfg(unix)]
mod stages;
mod starting;
mod stress;
#[cfg(unix)]
mod submitting;
mod support;
mod terminal_output;
#[cfg(target_os = "linux")]
mod userscript;
#[cfg(unix)]
mod verdicts;
mod walkthrough;
mod watching;
mod writing;
