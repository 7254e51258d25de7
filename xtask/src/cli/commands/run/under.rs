//! `run --under`: starting a program under a debugger or a profiler. That tool has full use of the
//! terminal.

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
        // On Windows a backslash separates the parts of a path, so double it to keep `shlex` from
        // taking it for an escape.
        let text = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        match shlex::split(&text).as_deref() {
            Some([tool, arguments @ ..]) => {
                // Make a path to the tool absolute, because the tool may be started in another
                // working directory.
                let is_path = tool.contains(std::path::is_separator);
                let path = is_path.then(|| std::path::absolute(tool)).transpose()?;
                let tool = path.map_or(tool.clone(), |path| path.display().to_string());
                Ok(Self { tool, arguments: arguments.into() })
            }
            _ => bail!("--under: `{}` is not a command", one_line(command)),
        }
    }

    /// Runs `program` under the tool, and waits for the tool to exit. Only the stack size is
    /// limited. Ctrl-C does not end the wait, because a debugger uses Ctrl-C to pause the program.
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

    /// The options that tell gdb or lldb to give the file `input` to the program as its stdin. A
    /// debugger reads its own commands from stdin, so the input cannot be passed that way. Returns
    /// `None` for any other tool.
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

/// A command that starts `tool` with a stack limit of `stack_bytes`. On Unix a shell sets the limit
/// with `ulimit`, and the tool and its children inherit it. On Windows the tool is started
/// directly.
fn command_with_stack(tool: &str, stack_bytes: u64) -> Command {
    if cfg!(windows) {
        return Command::new(tool);
    }
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &format!("ulimit -S -s {}; exec \"$@\"", stack_bytes >> 10), "sh", tool]);
    command
}
