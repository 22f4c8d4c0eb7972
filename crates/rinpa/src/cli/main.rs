//! The `rinpa` command.

mod args;
mod bench;
mod completions;
mod export;
mod info;
mod progress;
mod render;
#[cfg(feature = "window")]
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use rinpa::{Draft, Scene};

use self::args::{Cli, Command, WrongCall};

fn main() -> ExitCode {
    let cli = Cli::parse();
    let printed = run(cli.command.unwrap_or(Command::View(cli.view))).and_then(|output| {
        match io::stdout().write_all(output.as_bytes()) {
            // A reader such as `head` has had all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            exit_status(&error)
        }
    }
}

/// A bad `--set` is a wrong call, like those that clap refuses.
fn exit_status(error: &anyhow::Error) -> ExitCode {
    match error.downcast_ref() {
        Some(rinpa::Error::Scene(error)) if error.is_in_setting() => ExitCode::from(2),
        _ if error.is::<WrongCall>() => ExitCode::from(2),
        _ => ExitCode::FAILURE,
    }
}

/// Returns what goes to standard output.
fn run(command: Command) -> Result<String> {
    if matches!(command, Command::Render(_) | Command::Export(_)) {
        // The status that shells give to Ctrl-C.
        ctrlc::set_handler(|| Draft::discard_all_and_exit(130))?;
    }
    match command {
        #[cfg(feature = "window")]
        Command::View(args) => window::run(args).map(|()| String::new()),
        #[cfg(not(feature = "window"))]
        Command::View(_) => {
            anyhow::bail!("this rinpa was built without the `window` feature; try `rinpa render`")
        }
        Command::Render(args) => render::run(&args).map(|()| String::new()),
        Command::Export(args) => export::run(&args).map(|()| String::new()),
        Command::Info(args) => info::describe(&args),
        Command::Bench(args) => bench::run(&args),
        Command::New { preset } => Ok(rinpa::scene::preset(&preset).unwrap_or_default().into()),
        Command::Completions { shell } => Ok(completions::script(shell)),
        Command::Schema => Ok(format!("{:#}\n", Scene::schema())),
    }
}
