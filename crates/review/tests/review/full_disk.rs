//! Runs again in a mount namespace of its own, where a small tmpfs can really be filled.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use loopbell_model::ChangeState;
use loopbell_review::{Error, Journal, check_writable};

use crate::{Bench, files_in, only, write};

const INSIDE: &str = "LOOPBELL_TEST_INSIDE";

#[test]
fn a_full_or_read_only_disk_is_named_and_the_files_stay() {
    if std::env::var_os(INSIDE).is_some() {
        the_projects_disk();
        return the_journals_disk();
    }
    let unshared = || {
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount"]).env(INSIDE, "1");
        unshare
    };
    if !unshared().args(["mount", "-t", "tmpfs", "tmpfs", "/mnt"]).status().is_ok_and(|status| status.success()) {
        return eprintln!("This system allows no mount namespace, so a full disk was not tried.");
    }
    let test = only("full_disk::a_full_or_read_only_disk_is_named_and_the_files_stay");
    assert!(unshared().arg(std::env::current_exe().unwrap()).args(test).status().unwrap().success());
}

fn mount(folder: &Path, options: &str) {
    fs::create_dir_all(folder).unwrap();
    assert!(
        Command::new("mount").args(["-t", "tmpfs", "-o", options, "tmpfs"]).arg(folder).status().unwrap().success()
    );
}

fn unmount(folder: &Path) {
    assert!(Command::new("umount").arg("--lazy").arg(folder).status().unwrap().success());
}

/// Leaves `room` bytes free.
fn fill(path: &Path, room: u64) {
    let mut ballast = File::create(path).unwrap();
    while ballast.write_all(&[1; 4096]).is_ok() {}
    ballast.set_len(ballast.metadata().unwrap().len() - room).unwrap();
}

fn the_projects_disk() {
    let mut bench = Bench::new();
    mount(&bench.project, "size=1m");
    let large = "old\n".repeat(25_000);
    ["a", "b", "c"].into_iter().for_each(|name| bench.save(name, &large));
    let id = bench.edit(&[("a", Some("new")), ("b", None), ("c", Some("new"))]);
    fill(&bench.path("ballast"), 150_000);
    let files = files_in(&bench.project);
    assert!(matches!(bench.rollback(&id), Err(Error::DiskFull(path)) if path == bench.path("b")));
    let writes = ["a", "c"].map(|name| write(bench.path(name), Some("new"), Some(&large)));
    assert!(matches!(check_writable(&writes), Err(Error::DiskFull(_))));
    assert!(matches!(bench.journal.begin_trial("ask", bench.change(vec![]), &writes), Err(Error::DiskFull(_))));
    assert!(files_in(&bench.project) == files && bench.journal.trials().unwrap().is_empty());

    bench.put("ballast", None);
    mount(&bench.project, "remount,ro");
    assert!(matches!(bench.rollback(&id), Err(Error::ReadOnly(_))));
    assert!(matches!(check_writable(&writes), Err(Error::ReadOnly(_))));
    mount(&bench.project, "remount,rw");
    bench.rollback(&id).unwrap();
    assert!(bench.text("b") == large);
    unmount(&bench.project);
}

/// The room grows by a page at a time, so the disk runs out at every point from the intent to the last record.
fn the_journals_disk() {
    let mut bench = Bench::new();
    let folder = bench.root.path().join("small");
    mount(&folder, "size=1m");
    bench.journal = Journal::open(&folder).unwrap();
    bench.save("a", "old");
    let id = bench.edit(&[("a", Some("new"))]);
    for pages in 0.. {
        fill(&folder.join("ballast"), pages * 4096);
        match bench.rollback(&id) {
            Err(Error::DiskFull(path)) => assert!(path.starts_with(&folder)),
            done => {
                assert!(done.is_ok() && pages > 0, "{done:?}");
                break;
            }
        }
        assert_eq!((&*bench.text("a"), bench.changes()[0].state), ("new", ChangeState::Applied));
        fs::remove_file(folder.join("ballast")).unwrap();
        bench.journal.prune(loopbell_review::Limits { max_age_days: 1, max_bytes: u64::MAX }, 1).unwrap();
    }
    assert_eq!(bench.text("a"), "old");
    unmount(&folder);
}
