//! `rinpa completions`.

use rinpa::scene::preset_names;

use crate::folder::Folder;

#[test]
fn every_shell_gets_a_script_with_the_options() {
    let folder = Folder::new();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = folder.run(&["completions", shell]);
        assert!(script.contains("fixed-resolution") && script.contains("transparent"), "{shell}");
    }
    let output = folder.command(&["completions", "cmd"]).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("zsh"));
}

#[test]
fn zsh_and_fish_offer_both_presets_and_files_for_a_scene() {
    let (folder, presets) = (Folder::new(), preset_names().collect::<Vec<_>>().join(" "));
    let zsh = folder.run(&["completions", "zsh"]);
    let scenes: Vec<_> = zsh.lines().filter(|line| line.contains(":scene")).collect();
    assert!(scenes.len() > 3 && scenes.iter().all(|line| line.contains(&format!("{presets}; _files"))));
    assert!(zsh.contains(&format!("_rinpa_commands; compadd {presets}; _files")));
    assert!(
        zsh.contains("case $line[1] in") && !zsh.contains("$line[2]"),
        "the first word is not the command"
    );
    assert!(folder.run(&["completions", "fish"]).contains(&format!("-a \"{presets}\"")));
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_presets_choices_and_files() {
    let folder = Folder::new();
    folder.write("rinpa.bash", folder.run(&["completions", "bash"]));
    let offered = |line: &str| {
        let script = format!(
            "source rinpa.bash; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _rinpa rinpa ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        let bash =
            std::process::Command::new("bash").args(["-c", &script]).current_dir(folder.path("")).output();
        String::from_utf8(bash.unwrap().stdout).unwrap().trim().to_owned()
    };
    assert_eq!(offered("rinpa ren"), "render");
    assert_eq!(offered("rinpa mead"), "meadow");
    assert_eq!(offered("rinpa render pon"), "pond");
    assert_eq!(offered("rinpa new sti"), "still");
    assert_eq!(offered("rinpa view --tier b"), "basic");
    assert_eq!(offered("rinpa info --model mod"), "model.glb");
    assert_eq!(offered("rinpa render -o sce"), "scene.toml");
    assert!(!offered("rinpa render --size sce").contains("scene.toml"));
}
