//! `rinpa completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueEnum, ValueHint};
use clap_complete::Shell;
use rinpa::scene::{palette_names, plant_names, preset_names};

use crate::args::Cli;

/// A scene is a preset or a file, and clap can say only one of the two, so scripts are touched up.
pub fn script(shell: Shell) -> String {
    let command = hinted(Cli::command()).mut_subcommands(hinted);
    let presets = preset_names().collect::<Vec<_>>().join(" ");
    match shell {
        Shell::Zsh => for_zsh(&command, &presets),
        Shell::Fish => for_fish(command, &presets),
        _ => generate(shell, command),
    }
}

fn generate(shell: Shell, mut command: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "rinpa", &mut script);
    String::from_utf8_lossy(&script).into()
}

fn for_zsh(command: &Command, presets: &str) -> String {
    // zsh would take the name of a command for the scene that may stand in its place.
    let options = command.get_arguments().filter(|arg| !arg.is_positional());
    let bare = Command::new("rinpa")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .subcommands(command.get_subcommands());
    let (names, scenes) = (format!("({presets})"), format!("compadd {presets}; _files"));
    let touch_up = |line: &str| match line.contains(":scene") {
        true => line.replace(&names, &format!("{{{scenes}}}")),
        false => line.replace(": :_rinpa_commands", &format!(": :{{_rinpa_commands; {scenes}}}")),
    };
    generate(Shell::Zsh, bare).split_inclusive('\n').map(touch_up).collect()
}

/// clap says nothing to fish of arguments that have no option.
fn for_fish(command: Command, presets: &str) -> String {
    let shells = Shell::value_variants().iter().map(Shell::to_string).collect::<Vec<_>>().join(" ");
    let palettes = palette_names().collect::<Vec<_>>().join(" ");
    let plants = plant_names().collect::<Vec<_>>().join(" ");
    format!(
        "{}complete -c rinpa -n \"not __fish_seen_subcommand_from schema palettes plants completions help\" -a \"{presets}\"\n\
         complete -c rinpa -n \"__fish_seen_subcommand_from completions\" -f -a \"{shells}\"\n\
         complete -c rinpa -n \"__fish_seen_subcommand_from new schema\" -f\n\
         complete -c rinpa -n \"__fish_seen_subcommand_from plants\" -f -a \"{plants}\"\n\
         complete -c rinpa -n \"__fish_seen_subcommand_from palettes\" -f -a \"{palettes}\"\n",
        generate(Shell::Fish, command)
    )
}

/// Only for the script, since the parser would then refuse a scene that is no preset.
fn hinted(command: Command) -> Command {
    command.mut_args(|arg: Arg| {
        match arg.get_value_names().and_then(<[_]>::first).map(|name| name.as_str()) {
            Some("SCENE") => arg.value_parser(PossibleValuesParser::new(preset_names())),
            Some("FILE") => arg.value_hint(ValueHint::FilePath),
            Some("DIR") => arg.value_hint(ValueHint::DirPath),
            _ if arg.get_action().takes_values() && !arg.is_positional() => arg.value_hint(ValueHint::Other),
            _ => arg,
        }
    })
}
