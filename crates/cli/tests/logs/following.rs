use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use loopbell_api::socket::{self, Listener};
use loopbell_api::{FromDaemon, Hello, Role, Update};
use loopbell_model::{Activity, ActivityKind, Step, StepKind};

use crate::{Home, without_time};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Follower {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Follower {
    /// Returns once it watches the log.
    pub fn start(home: &Home, arguments: &str) -> Self {
        let mut child = home.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (output, notes) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap())));
        assert!(BufReader::new(notes).lines().any(|note| note.unwrap().starts_with("# Following")));
        Self { child, lines }
    }

    pub fn next(&self) -> String {
        without_time(&self.lines.recv_timeout(PATIENCE).unwrap())
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn it_survives_half_lines_cuts_and_rotation() {
    let home = Home::with("message=old\nmessage=one\nmessage=tw");
    let follower = Follower::start(&home, "--all -n 1");
    let expect = |word| assert_eq!(follower.next(), format!("[?]            LOG   {word}"));
    expect("one");
    home.append("o\n");
    expect("two");
    // Cut in place to its last part, as opencode 2 does it.
    let mut file = fs::File::options().write(true).open(home.log()).unwrap();
    let kept = b"message=two\nmessage=three\n";
    std::io::Write::write_all(&mut file, kept).unwrap();
    file.set_len(kept.len() as u64).unwrap();
    expect("three");
    fs::write(home.log(), "message=four\n").unwrap();
    expect("four");
    home.append("message=five\n");
    fs::rename(home.log(), home.path("rotated.log")).unwrap();
    home.append("message=six\n");
    expect("five");
    expect("six");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let home = Home::with(&"message=line\n".repeat(20_000));
    for arguments in ["--all --no-follow", "--all --no-follow --json", "--all -n 1"] {
        let mut child = home.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success());
        assert!(String::from_utf8(ended.stderr).unwrap().lines().all(|line| line.starts_with('#')));
    }
}

#[tokio::test]
async fn live_steps_come_from_a_daemon_that_starts_and_restarts() {
    let home = Home::new();
    let follower = Follower::start(&home, "--dir /w/shop --exclude read");
    let tool = |permission: &str| StepKind::Tool {
        permission: permission.to_owned(),
        activity: Activity { kind: ActivityKind::Other, target: "ls".to_owned() },
    };
    fs::create_dir_all(home.path("loopbell")).unwrap();
    let mut listener = Listener::bind(&home.path("loopbell/api.sock")).unwrap();
    for (shown, expected) in
        [(tool("bash"), "PERM  eval  perm=bash pat=ls"), (StepKind::Finished, "LOOP  exit  session=s")]
    {
        let (stream, _) = tokio::time::timeout(PATIENCE, listener.accept()).await.unwrap().unwrap();
        let (mut reader, mut writer) = socket::json_lines(stream);
        reader.next::<Hello>().await.unwrap().unwrap();
        writer.send(&Hello::new(Role::Daemon)).await.unwrap();
        let steps = [
            (StepKind::Started, "/w/shop", true),
            (StepKind::Started, "/w/blog", false),
            (tool("read"), "/w/shop", false),
            (shown, "/w/shop", false),
        ];
        for (what, directory, logged) in steps {
            let step = Step { at: 0, session: "s".into(), directory: Some(directory.into()), what, logged };
            writer.send(&FromDaemon::Update(Update::Step(step))).await.unwrap();
        }
        assert_eq!(follower.next(), format!("1970-01-01 00:00:00 [shop]         {expected}"));
    }
}
