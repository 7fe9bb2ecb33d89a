//! From starting `ssh` or `wsl` to the hello of the daemon behind it.

use std::io::ErrorKind;
use std::time::Duration;

use loopbell_api::{BUILD, Hello, PROTOCOL, Role, socket};
use loopbell_model::clock::now;
use loopbell_model::one_line;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout};
use tokio_util::codec::FramedRead;

use crate::Fault;

const MARK: &str = "loopbell-link ";
/// How much a login shell may print first.
const MOST_NOISE: u64 = 1 << 20;
const LAST_WORDS: usize = 8 << 10;
/// A distribution or a daemon may have to start.
const OPEN_LIMIT: Duration = Duration::from_secs(60);
const EXIT_LIMIT: Duration = Duration::from_secs(2);
/// A smaller difference between the clocks may be the time that the greeting took.
const LEAST_SKEW: u64 = 2_000;

pub type Lines = FramedRead<BufReader<ChildStdout>, socket::Lines>;

pub struct Opened {
    pub input: ChildStdin,
    pub lines: Lines,
    pub launcher: Launcher,
    pub timing: Timing,
}

pub struct Timing {
    pub round_trip: Duration,
    /// How many milliseconds the host's clock is ahead of this machine's.
    pub ahead: i64,
}

/// The `ssh` or `wsl` process. It is killed when this is dropped.
pub struct Launcher {
    child: Child,
    errors: JoinHandle<Vec<u8>>,
}

/// What `loopbell link` prints once it has reached its daemon. It sets the API apart from whatever came before.
pub fn greeting() -> String {
    format!("\n{MARK}{BUILD} {}\n", now())
}

pub async fn open(command: &mut Command) -> Result<Opened, Fault> {
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Fault::NoLauncher,
        _ => Fault::ended(&error.to_string()),
    })?;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut input, output), errors) = pipes.ok_or(Fault::NoLauncher)?;
    let (mut output, launcher) = (BufReader::new(output), Launcher { child, errors: tokio::spawn(last_words(errors)) });
    let mut printed = Vec::new();
    let greeted = timeout(OPEN_LIMIT, greet(&mut input, &mut output, &mut printed)).await.map_err(|_| Fault::Silent)?;
    match greeted {
        Some(greeted) => {
            let lines = FramedRead::new(output, socket::Lines::from_host());
            greeted.map(|timing| Opened { input, lines, launcher, timing })
        }
        None if printed.len() as u64 >= MOST_NOISE => Err(Fault::Excessive),
        None => {
            // `wsl` prints its own errors to standard output.
            let (code, errors) = launcher.end().await;
            Err(Fault::of_exit(code, &(String::from_utf8_lossy(&printed).into_owned() + "\n" + &errors)))
        }
    }
}

/// `None` if the output ends first.
async fn greet(
    input: &mut ChildStdin,
    output: &mut BufReader<ChildStdout>,
    printed: &mut Vec<u8>,
) -> Option<Result<Timing, Fault>> {
    let mut output = output.take(MOST_NOISE);
    let greeting = loop {
        let start = printed.len();
        output.read_until(b'\n', printed).await.ok().filter(|length| *length > 0)?;
        if let Some(rest) = printed[start..].strip_prefix(MARK.as_bytes()) {
            break String::from_utf8_lossy(rest).into_owned();
        }
    };
    let mut words = greeting.split_whitespace();
    let build = one_line(words.next().unwrap_or_default(), 40);
    let ahead = words.next().and_then(|time| time.parse::<i64>().ok()).map(|time| time.saturating_sub_unsigned(now()));
    let ahead = ahead.filter(|ahead| ahead.unsigned_abs() >= LEAST_SKEW).unwrap_or(0);
    let mismatch = Fault::Mismatch { build: Some(build.clone()) };
    if !fits(&build) {
        return Some(Err(mismatch));
    }
    let (sent, mut line) = (Instant::now(), String::new());
    // The marker is about this process, which only passes on what the guard here has allowed.
    let hello = serde_json::to_string(&Hello { agent: false, ..Hello::new(Role::Link) }).ok()? + "\n";
    input.write_all(hello.as_bytes()).await.ok()?;
    input.flush().await.ok()?;
    output.read_line(&mut line).await.ok().filter(|length| *length > 0)?;
    Some(match serde_json::from_str::<Hello>(&line) {
        Ok(daemon) if daemon.protocol == PROTOCOL && fits(&daemon.build) => {
            Ok(Timing { round_trip: sent.elapsed(), ahead })
        }
        Ok(daemon) if daemon.build != build && daemon.pid > 1 => Err(Fault::OldDaemon { pid: daemon.pid }),
        _ => Err(mismatch),
    })
}

/// The wire types change with the first two numbers.
fn fits(build: &str) -> bool {
    build.split('.').take(2).eq(BUILD.split('.').take(2))
}

/// It reads on, since a full pipe would hold the launcher up.
async fn last_words(mut errors: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::with_capacity(LAST_WORDS);
    while errors.read_buf(&mut kept).await.is_ok_and(|length| length > 0) {
        if kept.len() > LAST_WORDS {
            kept.drain(..kept.len() - LAST_WORDS);
            // A flood is read slowly.
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
    kept
}

impl Launcher {
    /// Its exit code, and the end of its errors.
    pub async fn end(mut self) -> (Option<i32>, String) {
        let status = timeout(EXIT_LIMIT, self.child.wait()).await.ok().and_then(Result::ok);
        let errors = timeout(EXIT_LIMIT, &mut self.errors).await.ok().and_then(Result::ok).unwrap_or_default();
        (status.and_then(|status| status.code()), String::from_utf8_lossy(&errors).into_owned())
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.errors.abort();
    }
}
