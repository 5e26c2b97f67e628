//! The start and the end of a tool.

use clap::{Arg, Command, Parser, ValueEnum};
use clap_complete::Shell;

use super::advice::advice;
use super::sink::Sink;
use super::status::Status;
use super::voice::{name_tool, tool};

#[derive(Clone, Copy, ValueEnum)]
enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

/// Parses the command line, runs the tool, and exits with the status that it has earned.
pub fn launch<A: Parser>(run: impl FnOnce(A, &mut Sink) -> anyhow::Result<()>) -> ! {
    let command = A::command().max_term_width(100).args_override_self(true);
    name_tool(command.get_name());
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
                let advice = error.downcast_ref().map(advice).unwrap_or_default();
                sink.fail(format_args!("{error:#}{advice}"));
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
