//! The man page and the completions keep up with the grammar.

use std::process::Command;

fn loopbell(arguments: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopbell"));
    let output = command.args(arguments).env_clear().env("HOME", home.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn commands() -> Vec<String> {
    let help = loopbell(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).map(String::from).collect();
    assert!(names.contains(&"approve".into()), "{help}");
    names.into_iter().filter(|name| !name.is_empty() && name != "help").collect()
}

#[test]
fn the_man_page_has_every_command_with_its_flags() {
    let page = loopbell(&["manual"]).replace("\\-", "-");
    assert!(!page.contains("manual-"), "a key is missing from the catalogue: {page}");
    for command in commands() {
        let section = page.split_once(&format!("\n.SS {command}\n")).expect(&command).1;
        let section = section.split("\n.S").next().unwrap();
        let help = loopbell(&[&command, "--help"]);
        let options = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        for flag in options.filter_map(|line| line.split([' ', '[']).find(|word| word.starts_with("--"))) {
            assert!(section.contains(flag) || ["--json", "--help"].contains(&flag), "{flag} in {section}");
        }
    }
}

#[test]
fn each_shell_completes_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = loopbell(&["completions", shell]);
        assert!(commands.iter().all(|command| script.contains(command)) && script.contains("hunks"), "{shell}");
        assert!(!script.contains("index-bridge"), "{shell}");
    }
}
