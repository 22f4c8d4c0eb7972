//! Set-up, checks, benchmarks and the gallery for the workspace, run as `cargo xtask`.

mod args;
mod arm;
mod bench;
mod checks;
mod costs;
mod demo;
mod gallery;
mod lint;
mod manual;
mod process;
mod setup;
mod web;
mod workspace;

use args::{Task, USAGE};
use std::process::ExitCode;
use workspace::Workspace;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if lint::is_compilation(&words) {
        return lint::lint_and_compile(&words).unwrap_or_else(report);
    }
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    match args::parse(&words).map(perform) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(failure)) => report(failure),
        Err(wrong_call) => {
            eprintln!("error: {wrong_call}\n\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn report(failure: anyhow::Error) -> ExitCode {
    eprintln!("error: {failure:#}");
    ExitCode::FAILURE
}

fn perform(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Help => {
            println!("{USAGE}");
            Ok(())
        }
        Task::Demo => demo::show(&Workspace::locate()?),
        Task::Test { takes_all } => checks::run_all(&Workspace::locate()?, takes_all),
        Task::Web { serves } => web::run(&Workspace::locate()?, serves),
        Task::Snapshots => checks::update_pictures(&Workspace::locate()?),
        Task::Arm => arm::compare(&Workspace::locate()?),
        Task::Costs => costs::run(&Workspace::locate()?),
        Task::Bench(options) => bench::run(&Workspace::locate()?, options),
        Task::Gallery(options) => gallery::render(&Workspace::locate()?, options),
        Task::Manual(options) => manual::render(&Workspace::locate()?, options),
    }
}
