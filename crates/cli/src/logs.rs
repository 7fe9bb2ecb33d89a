//! `loopbell logs`: the readable log. It needs no daemon, but takes live steps from one that runs.

mod args;
mod printer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use loopbell_api::{Client, Role, Update};
use loopbell_engine::{FileWatch, cannot_read_log};
use loopbell_model::{Code, LogFilter, Problem, Step, Tag};
use loopbell_opencode::log::view::{Ending, Selection, View, single_line};
use loopbell_settings::{Folders, problem, text};
use tokio::sync::mpsc;

pub use self::args::Args;
use self::args::Options;
use self::printer::Printer;

const DEFAULT_LINES: usize = 50;
const SEEK_DAEMON_EVERY: Duration = Duration::from_millis(500);

pub async fn show(folders: &Folders, args: Args, json: bool) -> Result<(), Problem> {
    let options = args.resolve()?;
    let file = &options.file;
    options.exclude.custom_permissions().for_each(|name| note(&text!("logs-custom-permission", name = name)));
    match file.metadata() {
        Ok(found) if !found.is_file() => return Err(problem!(Code::Failed, "logs-not-a-file", path = shown(file))),
        Ok(_) => {}
        Err(error) if error.kind() != io::ErrorKind::NotFound || options.named && !options.follow => {
            return Err(cannot_read_log(file, &error));
        }
        Err(_) => note(&text!("logs-not-yet", path = shown(file))),
    }
    let filter = LogFilter { directory: options.directory.clone(), ..LogFilter::default() };
    let selection = Selection::new(filter, options.exclude.clone());
    let mut printer = Printer::new(json, options.raw.clone());
    let read = if options.follow {
        let watch = FileWatch::appended(file)?;
        introduce(&options);
        follow(&options, &selection, &watch, folders.api_socket(), &mut printer).await
    } else {
        print_once(&options, selection, &mut printer)
    };
    printer.finish()?;
    read.map_err(|error| cannot_read_log(file, &error))
}

fn print_once(options: &Options, selection: Selection, printer: &mut Printer) -> io::Result<()> {
    match options.lines {
        Some(count) => drop(View::last(&options.file, &selection, count, Ending::Final, |entry| printer.print(entry))?),
        None => View::at(&options.file, selection, 0)?.read(Ending::Final, |entry| printer.print(entry))?,
    }
    if let Some(directory) = options.directory.as_ref().filter(|_| !printer.has_printed() && options.lines != Some(0)) {
        note(&text!("logs-none-here", path = shown(directory)));
    }
    Ok(())
}

async fn follow(
    options: &Options,
    selection: &Selection,
    watch: &FileWatch,
    daemon: PathBuf,
    printer: &mut Printer,
) -> io::Result<()> {
    let (sender, mut steps) = mpsc::unbounded_channel();
    tokio::spawn(relay_steps(daemon, sender));
    let (mut changes, mut reader_left) = (watch.changes(), std::pin::pin!(reader_left()));
    let count = options.lines.unwrap_or(DEFAULT_LINES);
    let mut view = View::last(&options.file, selection, count, Ending::Open, |entry| printer.print(entry))?;
    while printer.flush().is_continue() {
        tokio::select! {
            Ok(()) = changes.changed() => view.read(Ending::Open, |entry| printer.print(entry))?,
            Some(step) = steps.recv() => drop(view.step(&step).map(|entry| printer.print(&entry))),
            () = &mut reader_left => break,
        }
    }
    Ok(())
}

/// A daemon may start, or start again, at any time.
async fn relay_steps(daemon: PathBuf, steps: mpsc::UnboundedSender<Step>) {
    loop {
        if let Ok((_client, mut updates)) = Client::connect(&daemon, Role::Watcher).await {
            while let Some(update) = updates.recv().await {
                if let Update::Step(step) = update {
                    let _ = steps.send(step);
                }
            }
        }
        tokio::time::sleep(SEEK_DAEMON_EVERY).await;
    }
}

/// Ends when the pipe that is written to closes, where the OS tells. Elsewhere the next write does.
async fn reader_left() {
    #[cfg(unix)]
    {
        use tokio::io::{Interest, unix::AsyncFd};
        // SAFETY: Nothing in this program closes or replaces its standard output.
        if let Ok(output) = unsafe { AsyncFd::register_with_interest(io::stdout(), Interest::ERROR) }
            && output.ready(Interest::ERROR).await.is_ok()
        {
            return;
        }
    }
    std::future::pending().await
}

fn introduce(options: &Options) {
    let names = |tags: &[Tag]| tags.iter().map(|tag| tag.name()).collect::<Vec<_>>().join(" ");
    note(&text!("logs-file", path = shown(&options.file)));
    note(&match &options.directory {
        Some(directory) => text!("logs-folder", path = shown(directory)),
        None => text!("logs-every-project"),
    });
    note(&text!("logs-legend", tags = names(&Tag::ALL.map(|(tag, _)| tag))));
    note(&text!("logs-marks"));
    if !options.excluded.is_empty() {
        note(&text!("logs-excluded", items = options.excluded.as_str()));
    }
    if !options.raw.is_empty() {
        note(&text!("logs-raw", tags = names(&options.raw)));
    }
}

fn note(text: &str) {
    let _ = writeln!(io::stderr(), "# {}", single_line(text));
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}
