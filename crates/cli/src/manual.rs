//! Shell completions and the man page, both made from the grammar in [`crate::args`].

use std::io::Write;

use clap::{Arg, CommandFactory, Subcommand};
use clap_complete::Shell;
use loopbell_settings::text;
use roff::{Inline, Roff, bold, italic, roman};

use crate::args::Cli;

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-completions"))]
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    #[command(about = text!("help-manual"))]
    Manual,
}

pub fn run(command: Command) {
    let mut output = Vec::new();
    match command {
        Command::Completions { shell } => clap_complete::generate(shell, &mut offered(), "loopbell", &mut output),
        Command::Manual => output = man_page().into_bytes(),
    }
    // A reader that leaves early has had enough.
    let _ = std::io::stdout().write_all(&output);
}

/// The grammar without its hidden commands, which clap_complete would offer too.
fn offered() -> clap::Command {
    let whole = Cli::command();
    let shown = whole.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    clap::Command::new("loopbell")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments().cloned())
        .subcommands(shown)
}

/// One page holds every command, so that one search finds any flag.
fn man_page() -> String {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let mut page = Roff::new();
    page.control("TH", ["LOOPBELL", "1", "\"\"", concat!("loopbell ", env!("CARGO_PKG_VERSION"))]);
    // Indexers look for this heading in every language.
    page.control("SH", ["NAME"]).text([roman(format!("loopbell, loopbell-tray - {}", text!("manual-summary")))]);
    page.control("SH", [text!("manual-synopsis").as_str()]);
    describe(&mut page, &root, |_| true);
    page.control("SH", [text!("manual-commands").as_str()]);
    list_commands(&mut page, &root);
    for (heading, body) in [("manual-files", "manual-files-text"), ("manual-tray", "manual-tray-text")] {
        page.control("SH", [text!(heading).as_str()]);
        paragraphs(&mut page, &text!(body));
    }
    page.render()
}

fn list_commands(page: &mut Roff, parent: &clap::Command) {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        page.control("SS", [command.get_name()]);
        describe(page, command, |argument| argument.get_id() != "json" && argument.get_id() != "help");
        list_commands(page, command);
    }
}

fn describe(page: &mut Roff, command: &clap::Command, wanted: impl Fn(&Arg) -> bool) {
    let usage = command.clone().help_template("{usage}").render_help().to_string();
    page.text([bold(usage.trim())]);
    for text in [command.get_about(), command.get_after_help()].into_iter().flatten() {
        paragraphs(page, &text.to_string());
    }
    for argument in command.get_arguments().filter(|argument| !argument.is_hide_set() && wanted(argument)) {
        let (help, values) = (argument.get_help(), values(argument));
        // A bare name is in the usage line already.
        if help.is_some() || !argument.get_possible_values().is_empty() {
            page.control("TP", []).text([flags(argument), values]);
            page.text([roman(help.map(ToString::to_string).unwrap_or_default())]);
        }
    }
}

fn flags(argument: &Arg) -> Inline {
    let short = argument.get_short().map(|letter| format!("-{letter}, "));
    let long = argument.get_long().map(|word| format!("--{word} "));
    bold(short.into_iter().chain(long).collect::<String>())
}

fn values(argument: &Arg) -> Inline {
    let choices: Vec<_> = argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    match argument.get_value_names() {
        _ if !argument.get_action().takes_values() => roman(""),
        Some(names) if choices.is_empty() => italic(names.join(" ")),
        _ => italic(choices.join("|")),
    }
}

fn paragraphs(page: &mut Roff, text: &str) {
    for line in text.lines().filter(|line| !line.is_empty()) {
        page.control("PP", []).text([roman(line)]);
    }
}
