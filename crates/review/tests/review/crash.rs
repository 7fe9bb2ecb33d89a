use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use loopbell_model::ChangeState;
use loopbell_review::Journal;

use crate::{Bench, carry_out, files_in, only, session};

const VICTIM: &str = "LOOPBELL_TEST_VICTIM";

/// Runs again as a process of its own, which goes back and forth until it is killed.
#[test]
fn a_kill_at_any_point_leaves_all_old_or_all_new() {
    if let Some(folder) = std::env::var_os(VICTIM) {
        return go_back_and_forth(Path::new(&folder));
    }
    let mut bench = Bench::new();
    let names: Vec<_> = (0..30).map(|n| format!("{}/{n}", n % 3)).collect();
    names.iter().filter(|name| !name.starts_with('0')).for_each(|name| bench.save(name, "old, and longer"));
    fs::hard_link(bench.path("2/2"), bench.root.path().join("twin")).unwrap();
    let old = files_in(&bench.project);
    let edits: Vec<_> = names.iter().map(|name| (name.as_str(), (!name.starts_with('1')).then_some("new"))).collect();
    bench.edit(&edits);
    let new = files_in(&bench.project);
    let folder = bench.root.path().join("journal");
    drop(bench.journal);

    // One of these is the first to be removed, whichever way it goes.
    let present = || ["0/0", "1/1"].map(|name| bench.project.join(name).exists());
    for round in 0..20 {
        let existed = present();
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(only("crash::a_kill_at_any_point_leaves_all_old_or_all_new"))
            .env(VICTIM, &folder)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while present() == existed {
            assert!(victim.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_micros(100));
        }
        std::thread::sleep(Duration::from_micros(round * round * 100));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let state = Journal::open(&folder).unwrap().changes(None, None, None).unwrap()[0].state;
        assert_eq!(&files_in(&bench.project), if state == ChangeState::Applied { &new } else { &old });
    }
}

fn go_back_and_forth(folder: &Path) {
    let mut journal = Journal::open(folder).unwrap();
    for _ in 0..10_000 {
        let planned = journal.plan_rollback(&session(), &[]).or_else(|_| journal.plan_redo(None, &[]));
        carry_out(&mut journal, planned).unwrap();
    }
}

#[test]
fn recovery_mends_a_torn_file_and_keeps_one_saved_since() {
    let mut bench = Bench::new();
    bench.save("torn", "old, and longer");
    bench.save("saved", "old");
    bench.edit(&[("torn", Some("NEW TEXT")), ("saved", Some("new"))]);
    bench.tamper("UPDATE entries SET kind = 'intent'");
    bench.save("torn", "NEW  and longer");
    bench.save("saved", "by hand");
    bench.reopen();
    assert_eq!([bench.text("torn"), bench.text("saved")], ["old, and longer", "by hand"]);
}
