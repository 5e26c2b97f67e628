//! The start and the end of a tool.

use clap::{Arg, Command, Parser, ValueEnum};
use clap_complete::Shell;

use crate::program_name::{program_name, set_program_name};
use crate::sink::Sink;
use crate::status::Status;

#[derive(Clone, Copy, ValueEnum)]
enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

/// Parses the command line, runs the tool, and exits with its status.
pub fn launch<A: Parser>(run: impl FnOnce(A, &mut Sink) -> anyhow::Result<()>) -> ! {
    let command = A::command().max_term_width(100).args_override_self(true);
    set_program_name(command.get_name());
    let generate = Arg::new("generate")
        .long("generate")
        .hide(true)
        .value_parser(clap::value_parser!(Generated));
    let parsed = (command.clone().arg(generate).try_get_matches()).and_then(|matches| {
        Ok((matches.get_one("generate").copied(), A::from_arg_matches(&matches)?))
    });

    keep_freed_memory();
    let mut sink = Sink::new();
    match parsed {
        Ok((None, args)) => {
            if let Err(error) = run(args, &mut sink) {
                let causes: Vec<_> = error.chain().map(with_advice).collect();
                sink.write(|out| out.complain(Status::Error, causes.join(": ")));
            }
        }
        Ok((Some(what), _)) => sink.write(|out| out.text(|bytes| describe(command, what, bytes))),
        Err(error) if error.use_stderr() => {
            let _ = error.print();
            Status::Error.exit();
        }
        Err(help) => help.print().unwrap_or_else(|error| sink.end_at_failed_write(error)),
    }
    sink.exit()
}

/// glibc keeps twice as much free memory as the largest block freed so far. Without this, it may
/// hand back what each batch has used, and faulting that in again takes a tenth of the time.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

fn with_advice(cause: &(dyn std::error::Error + 'static)) -> String {
    cause.downcast_ref().map_or_else(|| cause.to_string(), sudoku_core::Error::with_advice)
}

/// The man page or the completions of a tool.
fn describe(mut command: Command, what: Generated, out: &mut Vec<u8>) {
    let shell = match what {
        Generated::Bash => Shell::Bash,
        Generated::Zsh => Shell::Zsh,
        Generated::Fish => Shell::Fish,
        Generated::Man => return drop(clap_mangen::Man::new(command).render(out)),
    };
    clap_complete::generate(shell, &mut command, program_name(), out);
}
