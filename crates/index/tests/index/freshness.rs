use std::fs;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use loopbell_index::{Changes, Error, Index, Job, Options, Progress, Search};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{NONE, Project, code, files, filler, refresh};

fn reads_of_a_refresh(index: &Index) -> usize {
    let reads = AtomicUsize::new(0);
    let progress = |_| _ = reads.fetch_add(1, Ordering::Relaxed);
    index.refresh(&Job { progress: &progress, ..Job::default() }).unwrap();
    reads.into_inner()
}

fn update(index: &Index, path: impl Into<std::path::PathBuf>) -> Changes {
    index.update(&[path.into()], &Job::default()).unwrap()
}

#[test]
fn unchanged_files_are_not_read_again_even_by_another_process() {
    let project = Project::with(&[("a.py", "apple = 1"), ("b.py", "berry = 2"), ("c.bin", "\0")]);
    let index = project.indexed();
    // A file that was written a moment ago is compared once more.
    assert!((0..100_000).any(|_| reads_of_a_refresh(&index) == 0));
    let other = project.open();
    assert_eq!(reads_of_a_refresh(&other), 0);
    assert_eq!(other.snapshot().generation(), index.snapshot().generation());
    project.write("b.py", "cherry = 3");
    assert_eq!(reads_of_a_refresh(&other), 1);
}

#[test]
fn an_edit_of_the_same_size_in_the_same_instant_is_seen() {
    let project = Project::with(&[]);
    let index = project.indexed();
    for word in ["apple", "berry", "melon"].repeat(5) {
        project.write("a.py", format!("{word} = 1"));
        refresh(&index);
        assert_eq!(code(&index, word), ["a.py"]);
    }
}

#[cfg(unix)]
#[test]
fn an_edit_that_keeps_the_old_time_is_seen() {
    let project = Project::with(&[]);
    let index = project.indexed();
    for word in ["apple", "berry"] {
        project.write("a.py", format!("{word} = 1"));
        fs::File::open(project.path("a.py")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        assert!((0..100_000).any(|_| reads_of_a_refresh(&index) == 0));
        assert_eq!(code(&index, word), ["a.py"]);
    }
}

#[test]
fn an_update_looks_at_the_given_paths_alone() {
    let project = Project::with(&[("src/a.py", "apple = 1"), ("src/ab.py", "berry = 1"), (".gitignore", "out/\n")]);
    let index = project.indexed();
    project.write("src/a.py", "melon = 1");
    project.write("src/ab.py", "melon = 2");
    project.write("out/c.py", "melon = 3");
    assert_eq!(update(&index, project.path("src/a.py")), Changes { indexed: 1, removed: 0 });
    assert_eq!(update(&index, "out/c.py"), Changes::default());
    assert_eq!(update(&index, "../elsewhere.py"), Changes::default());
    assert_eq!(code(&index, "melon"), ["src/a.py"]);
    assert_eq!(code(&index, "apple"), NONE);

    fs::rename(project.path("src"), project.path("lib")).unwrap();
    assert_eq!(update(&index, "src"), Changes { indexed: 0, removed: 2 });
    assert_eq!(update(&index, "lib"), Changes { indexed: 2, removed: 0 });
}

#[test]
fn a_new_name_or_a_file_that_is_text_again_is_seen_though_the_count_stays() {
    let project = Project::with(&[("apple.py", "x = 1"), ("berry.py", "\0")]);
    let index = project.indexed();
    assert_eq!(code(&index, "apple"), ["apple.py"]);
    fs::rename(project.path("apple.py"), project.path("acorn.py")).unwrap();
    refresh(&index);
    assert_eq!(code(&index, "acorn"), ["acorn.py"]);
    assert_eq!(code(&index, "apple"), NONE);

    project.write("berry.py", "melon = 1");
    assert_eq!(refresh(&index), Changes { indexed: 1, removed: 0 });
    assert_eq!(code(&index, "melon"), ["berry.py"]);
}

#[test]
fn a_changed_ignore_file_or_branch_widens_the_update() {
    let project = Project::with(&[("a.py", "apple = 1"), ("b.py", "berry = 1"), (".git/HEAD", "ref: refs/heads/main")]);
    let index = project.indexed();
    project.write(".gitignore", "a.py\n");
    update(&index, ".gitignore");
    assert_eq!(files(&index), [".gitignore", "b.py"]);
    fs::rename(project.path("b.py"), project.path("c.py")).unwrap();
    update(&index, ".git/HEAD");
    assert_eq!(code(&index, "berry"), ["c.py"]);
}

#[test]
fn progress_is_reported_and_a_cancelled_build_can_be_taken_up() {
    let project = Project::with(&[]);
    (0..60).for_each(|number| project.write(&format!("deep/{number}.py"), "apple = 1"));
    let index = project.open();
    let cancel = AtomicBool::new(false);
    let stop = |_| cancel.store(true, Ordering::Relaxed);
    assert!(matches!(
        index.refresh(&Job { cancel: &cancel, progress: &stop, ..Job::default() }),
        Err(Error::Cancelled)
    ));

    let (reports, folders) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let progress = |progress| reports.lock().unwrap().push(progress);
    let entering = |folder: &std::path::Path| folders.lock().unwrap().push(folder.to_owned());
    index.refresh(&Job { progress: &progress, entering: &entering, ..Job::default() }).unwrap();
    assert!(reports.lock().unwrap().contains(&Progress { done: 60, total: 60 }));
    assert_eq!(*folders.lock().unwrap(), [index.root().to_owned(), index.root().join("deep")]);
    assert_eq!(files(&index).len(), 60);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn any_edits_end_in_the_answers_of_a_new_index(
        edits in prop::collection::vec((0..5, prop::option::weighted(0.8, "(apple |berry |melon |\n|\0){1,4}")), 14),
    ) {
        let project = Project::with(&[("long.py", &(filler() + "apple"))]);
        let index = project.indexed();
        for (number, text) in edits {
            let path = format!("{number}.py");
            match text {
                Some(text) => project.write(&path, text),
                None => _ = fs::remove_file(project.path(&path)),
            }
            update(&index, path);
        }
        let new = Index::open(&project.path(""), &project.cache().with_extension("new"), Options::default()).unwrap();
        refresh(&new);
        let search = Search::new("apple berry");
        prop_assert_eq!(index.snapshot().search(&search).unwrap(), new.snapshot().search(&search).unwrap());
        prop_assert_eq!(files(&index), files(&new));
    }
}
