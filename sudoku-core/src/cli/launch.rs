//! The start and the end of a tool.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use clap::{Arg, Command, Parser, ValueEnum};
use clap_complete::Shell;

use super::sink::Sink;
use super::status::Status;

static TOOL: OnceLock<String> = OnceLock::new();

/// The name that starts every message.
pub(super) fn tool() -> &'static str {
    TOOL.get().map_or("sudoku", String::as_str)
}

/// Says something on stderr at once. If that fails, there is nobody left to tell.
pub(super) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}: {message}", tool());
}

#[derive(Clone, Copy, ValueEnum)]
enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

/// Parses the command line, runs the tool, and exits with the status that it has earned.
pub fn launch<A: Parser, E: Display>(run: impl FnOnce(A, &mut Sink) -> Result<(), E>) -> ! {
    let command = A::command().max_term_width(100).args_override_self(true);
    TOOL.get_or_init(|| command.get_name().to_owned());
    let generate = Arg::new("generate")
        .long("generate")
        .hide(true)
        .value_parser(clap::value_parser!(Generated));
    let parsed = (command.clone().arg(generate).try_get_matches()).and_then(|matches| {
        Ok((matches.get_one("generate").copied(), A::from_arg_matches(&matches)?))
    });

    let mut sink = Sink::new();
    match parsed {
        Ok((None, args)) => {
            if let Err(error) = run(args, &mut sink) {
                sink.fail(format_args!("{error:#}"));
            }
        }
        Ok((Some(what), _)) => sink.write(|out| out.text(|bytes| describe(command, what, bytes))),
        Err(error) if error.use_stderr() => {
            let _ = error.print();
            Status::Error.exit();
        }
        Err(help) => sink.check_write(help.print()),
    }
    sink.exit()
}

/// The man page or the completions of a tool.
fn describe(mut command: Command, what: Generated, out: &mut Vec<u8>) {
    let shell = match what {
        Generated::Bash => Shell::Bash,
        Generated::Zsh => Shell::Zsh,
        Generated::Fish => Shell::Fish,
        Generated::Man => return drop(clap_mangen::Man::new(command).render(out)),
    };
    clap_complete::generate(shell, &mut command, tool(), out);
}
