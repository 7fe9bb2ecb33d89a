//! Kills a real process before each system call that could change a file, one run for each.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use loopbell_model::ChangeState;
use loopbell_review::{FileWrite, Journal};

use crate::{Bench, carry_out, change_in, files_in, only, session, write};

const ORDER: &str = "LOOPBELL_TEST_ORDER";
const FILES: [(&str, Option<&str>, Option<&str>); 4] = [
    ("changed", Some("old"), Some("new")),
    ("deleted", Some("old"), None),
    ("linked", Some("old, and longer"), Some("NEW")),
    ("made/file", None, Some("new")),
];
#[rustfmt::skip]
const HARMLESS: &[libc::c_long] = &[
    libc::SYS_read, libc::SYS_pread64, libc::SYS_statx, libc::SYS_newfstatat, libc::SYS_fstat, libc::SYS_fcntl,
    libc::SYS_close, libc::SYS_lseek, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_brk, libc::SYS_getpid,
    libc::SYS_geteuid, libc::SYS_readlinkat, libc::SYS_getrandom,
    #[cfg(target_arch = "x86_64")] libc::SYS_readlink,
    #[cfg(target_arch = "x86_64")] libc::SYS_lstat,
    #[cfg(target_arch = "x86_64")] libc::SYS_stat,
];

/// Runs again as the process that is killed.
#[test]
fn after_a_kill_at_any_step_all_files_are_old_or_all_new_and_the_journal_agrees() {
    if let Ok(order) = std::env::var(ORDER) {
        return obey(&order);
    }
    for work in ["rollback", "redo", "accept", "try", "end trial", "keep trial"] {
        let mut last_mixed = None;
        let mut outcomes = Vec::new();
        for step in 0.. {
            let mut bench = prepared(work);
            let finished = run_until(&bench, work, step);
            last_mixed = if is_new(&bench).is_none() { Some(step) } else { last_mixed };
            outcomes.push(agreed_state(&mut bench));
            if finished {
                break;
            }
        }
        outcomes.dedup();
        assert_eq!(outcomes.len(), 2, "{work} takes effect at one point: {outcomes:?}");
        assert_eq!(last_mixed.is_some(), work != "keep trial", "some kill must fall between the files");
        // The recovery is killed as well.
        for step in (0..).take_while(|_| work == "accept") {
            let mut bench = prepared(work);
            run_until(&bench, work, last_mixed.unwrap());
            let finished = run_until(&bench, "start", step);
            assert_eq!(agreed_state(&mut bench), outcomes[0]);
            if finished {
                break;
            }
        }
    }
}

fn writes(project: &Path) -> [FileWrite; 4] {
    FILES.map(|(name, old, new)| write(project.join(name), old, new))
}

fn prepared(work: &str) -> Bench {
    let mut bench = Bench::in_memory();
    FILES.iter().for_each(|(name, old, _)| bench.put(name, old.map(str::as_bytes)));
    fs::hard_link(bench.path("linked"), bench.root.path().join("twin")).unwrap();
    let earlier: &[_] = match work {
        "rollback" => &["accept"],
        "redo" => &["accept", "rollback"],
        "end trial" | "keep trial" => &["try"],
        _ => &[],
    };
    earlier.iter().for_each(|work| perform(&mut bench.journal, &bench.project, work));
    // Only one process may have a journal open.
    bench.journal = Journal::open(&bench.root.path().join("unused")).unwrap();
    bench
}

fn perform(journal: &mut Journal, project: &Path, work: &str) {
    match work {
        "rollback" | "redo" => {
            let planned =
                if work == "redo" { journal.plan_redo(None, &[]) } else { journal.plan_rollback(&session(), &[]) };
            carry_out(journal, planned).map(drop)
        }
        "accept" => journal.apply(change_in(project), &writes(project)).map(drop),
        "try" => journal.begin_trial("ask", change_in(project), &writes(project)).map(drop),
        "end trial" => journal.end_trial("ask", 2).map(drop),
        "keep trial" => journal.keep_trial("ask", 2).map(drop),
        _ => Ok(()),
    }
    .unwrap();
}

/// `None` for anything but exactly the old files or exactly the new ones.
fn is_new(bench: &Bench) -> Option<bool> {
    [false, true].into_iter().find(|new| {
        let files = writes(&bench.project).into_iter();
        let files = files.filter_map(|file| Some((file.path, if *new { file.bytes } else { file.expected }?)));
        files_in(&bench.project) == files.collect()
    })
}

/// After a restart: whether a change stands, and whether a trial does.
fn agreed_state(bench: &mut Bench) -> (bool, bool) {
    bench.reopen();
    let applied = bench.changes().iter().any(|change| change.state != ChangeState::RolledBack);
    let tried = !bench.journal.trials().unwrap().is_empty();
    assert_eq!(is_new(bench), Some(applied || tried), "{:?}", files_in(&bench.project));
    assert_eq!(fs::read(bench.root.path().join("twin")).unwrap(), bench.text("linked").as_bytes());
    (applied, tried)
}

fn obey(order: &str) {
    let (work, project) = order.split_once(':').unwrap();
    let project = Path::new(project);
    // SAFETY: these calls take no memory. They hand this thread to its parent, and stop until that is ready.
    unsafe {
        assert_eq!(libc::ptrace(libc::PTRACE_TRACEME, 0, 0, 0), 0);
        println!("\nthread {}", libc::gettid());
        libc::raise(libc::SIGSTOP);
    }
    let mut journal = Journal::open(&project.with_file_name("journal")).unwrap();
    perform(&mut journal, project, work);
    std::process::exit(0);
}

/// Kills the work as it is about to take this step, and says whether it had finished by then.
fn run_until(bench: &Bench, work: &str, step: usize) -> bool {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(only("kill::after_a_kill_at_any_step_all_files_are_old_or_all_new_and_the_journal_agrees"));
    command.env(ORDER, format!("{work}:{}", bench.project.display())).stdout(Stdio::piped());
    let mut victim = command.spawn().unwrap();
    let mut said = BufReader::new(victim.stdout.take().unwrap()).lines();
    let thread: libc::pid_t = said.find_map(|line| line.ok()?.strip_prefix("thread ")?.parse().ok()).unwrap();
    let stops = || {
        let mut status = 0;
        // SAFETY: the thread is traced by this one, and `status` outlives the call.
        assert_eq!(unsafe { libc::waitpid(thread, &raw mut status, libc::__WALL) }, thread);
        libc::WIFSTOPPED(status)
    };
    let resume = || {
        // SAFETY: the thread is stopped under this one's trace, and no memory is passed.
        assert_eq!(unsafe { libc::ptrace(libc::PTRACE_SYSCALL, thread, 0, 0) }, 0);
        assert!(stops(), "the process ended by itself");
    };
    assert!(stops());
    let mut taken = 0;
    let finished = loop {
        resume();
        let call = fs::read_to_string(format!("/proc/{thread}/syscall")).unwrap();
        let call: libc::c_long = call.split(' ').next().unwrap().parse().unwrap();
        taken += usize::from(!HARMLESS.contains(&call));
        if call == libc::SYS_exit_group || taken > step {
            break call == libc::SYS_exit_group;
        }
        resume();
    };
    victim.kill().unwrap();
    assert!(!stops());
    victim.wait().unwrap();
    finished
}
