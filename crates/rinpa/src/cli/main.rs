//! The `rinpa` command.

mod args;
mod bench;
mod completions;
mod export;
mod info;
mod plants;
mod progress;
mod render;
mod sheet;
#[cfg(feature = "window")]
mod window;

use std::io::{self, Write};
use std::panic;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use rinpa::low_level::{Draft, is_decoding};
use rinpa::{Scene, scene};

use self::args::{Cli, Command, WrongCall};

fn main() -> ExitCode {
    // A decoder that a damaged file stops is reported as an error in that file.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_decoding() {
            report(panic);
        }
    }));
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
    if matches!(command, Command::Render(_) | Command::Sheet(_) | Command::Export(_)) {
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
        Command::Sheet(args) => sheet::run(&args).map(|()| String::new()),
        Command::Export(args) => export::run(&args).map(|()| String::new()),
        Command::Info(args) => info::describe(&args),
        Command::Bench(args) => bench::run(&args),
        Command::New { preset } => Ok(scene::preset(&preset).unwrap_or_default().into()),
        Command::Palettes { name: Some(name) } => Ok(scene::palette(&name).unwrap_or_default().into()),
        Command::Palettes { name: None } => {
            Ok(scene::palette_names().flat_map(|name| [name, "\n"]).collect())
        }
        Command::Plants { name: Some(name), .. } => Ok(scene::plant(&name).unwrap_or_default().into()),
        Command::Plants { name: None, json } => plants::list(json),
        Command::Completions { shell } => Ok(completions::script(shell)),
        Command::Schema => Ok(format!("{:#}\n", Scene::schema())),
    }
}
