//! `run --under`: handing a program to a debugger or a profiler, which gets the terminal.

use crate::judge::Status;
use crate::support::text::{one_line, shell_command};
use crate::support::{console, files};
use anyhow::{Context, Result, bail};
use gridwalk_exec::{CancelToken, Program};
use std::path::Path;
use std::process::Command;

/// What a shell exits with when it cannot start a command.
const NOT_STARTED: [i32; 2] = [126, 127];

pub struct Wrapper {
    tool: String,
    arguments: Vec<String>,
}

impl Wrapper {
    pub fn parse(command: &str) -> Result<Self> {
        // On Windows a backslash is part of a path, and quotes nothing.
        let text = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        match shlex::split(&text).as_deref() {
            Some([tool, arguments @ ..]) => {
                // The tool may start in another folder.
                let is_path = tool.contains(std::path::is_separator);
                let path = is_path.then(|| std::path::absolute(tool)).transpose()?;
                let tool = path.map_or(tool.clone(), |path| path.display().to_string());
                Ok(Self { tool, arguments: arguments.into() })
            }
            _ => bail!("--under: `{}` is not a command", one_line(command)),
        }
    }

    /// No limit applies but the stack's. Ctrl-C is the tool's to act on, so this waits for it.
    pub fn run(
        &self,
        program: &Program,
        stack_bytes: u64,
        folder: &Path,
        input: Option<&Path>,
        cancel: &CancelToken,
    ) -> Result<Status> {
        let mut command = command_with_stack(&self.tool, stack_bytes);
        if let Some(input) = input {
            match self.redirection(program, &std::path::absolute(input)?) {
                Some(options) => command.args(options),
                None => command.stdin(files::open(input)?),
            };
        }
        command.args(&self.arguments);
        command.arg(gridwalk_exec::with_stack(program.executable.as_ref(), stack_bytes));
        command.args(&program.arguments).envs(program.environment.iter().cloned());
        let cannot_run = || format!("--under: cannot run `{}`", one_line(&self.tool));
        let status = command.current_dir(folder).status().with_context(cannot_run)?;
        match status.code() {
            Some(0) => return Ok(Status::Passed),
            Some(code) if NOT_STARTED.contains(&code) => bail!(cannot_run()),
            _ => cancel.check()?,
        }
        console::status(format!("{} ended with {status}", one_line(&self.tool)));
        Ok(Status::SolutionFailed)
    }

    /// A debugger reads its own commands from stdin, so it is told of the input in an option.
    fn redirection(&self, program: &Program, input: &Path) -> Option<[String; 2]> {
        let input = [input.display().to_string()];
        let arguments: Vec<_> = program.arguments.iter().map(|a| a.display().to_string()).collect();
        let (arguments, input) = (shell_command(&arguments), shell_command(&input));
        match Path::new(&self.tool).file_stem()?.to_str()? {
            "gdb" | "rust-gdb" => Some(["-ex".into(), format!("set args {arguments} < {input}")]),
            "lldb" | "rust-lldb" => {
                Some(["-o".into(), format!("settings set target.input-path {input}")])
            }
            _ => None,
        }
    }
}

/// On Unix the stack's size is inherited, and a shell sets it.
fn command_with_stack(tool: &str, stack_bytes: u64) -> Command {
    if cfg!(windows) {
        return Command::new(tool);
    }
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &format!("ulimit -S -s {}; exec \"$@\"", stack_bytes >> 10), "sh", tool]);
    command
}
