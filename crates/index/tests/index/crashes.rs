use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use loopbell_index::{Failure, Index, Job, Options};

use crate::{Project, code, files, refresh};

const SCRATCH: &str = "LOOPBELL_TEST_SCRATCH";

fn with_a_faulty_parser(scratch: &Path) -> Index {
    let options = Options {
        parser: |path, text, stop| match text {
            "dies" => std::process::exit(9),
            "panics" => panic!("a fault in the parser"),
            "nests" => Err(loopbell_syntax::Error::TooDeep),
            _ => loopbell_syntax::facts(path, text, stop),
        },
        ..Options::default()
    };
    Index::open(&scratch.join("project"), &scratch.join("cache"), options).unwrap()
}

#[test]
fn a_file_that_kills_the_process_is_the_only_one_lost() {
    if let Some(scratch) = std::env::var_os(SCRATCH) {
        refresh(&with_a_faulty_parser(&PathBuf::from(scratch)));
        return;
    }
    let project = Project::with(&[("15-bad.py", "dies")]);
    (0..30).for_each(|number| project.write(&format!("{number}.py"), crate::filler()));
    let work = || {
        let mut worker = Command::new(std::env::current_exe().unwrap());
        worker.arg("a_file_that_kills_the_process").env(SCRATCH, project.scratch.path()).stdout(Stdio::null());
        worker.status().unwrap().code().unwrap()
    };
    assert_eq!([work(), work(), work(), work()], [9, 9, 0, 0]);
    let index = project.indexed();
    assert_eq!(index.snapshot().status(&|_| true).failed, [("15-bad.py".to_owned(), Failure::Crashed)]);
    assert_eq!(files(&index).len(), 30);

    index.rescan(&Job::default()).unwrap();
    assert_eq!(code(&index, "dies"), ["15-bad.py"]);
}

#[test]
fn other_failures_of_the_parser_are_listed() {
    let project = Project::with(&[("a.py", "panics"), ("b.py", "nests"), ("c.py", "fine")]);
    let index = with_a_faulty_parser(project.scratch.path());
    refresh(&index);
    let deep = Failure::Unparsed(loopbell_syntax::Error::TooDeep.to_string());
    assert_eq!(index.snapshot().status(&|_| true).failed, [("a.py".into(), Failure::Crashed), ("b.py".into(), deep)]);
    assert_eq!(code(&index, "nests"), ["b.py"]);
}
