//! What a failed opencode said, without the secrets that it may have quoted from its configuration.

use std::sync::Arc;
use std::time::Duration;

use loopbell_model::one_line;
use parking_lot::Mutex;
use tokio::io::AsyncReadExt;
use tokio::process::Child;
use tokio::task::JoinHandle;

const KEPT_BYTES: usize = 8 << 10;
/// A process that it started may keep the pipe open.
const DRAIN_LIMIT: Duration = Duration::from_millis(300);
const SECRET_NAMES: [&str; 5] = ["key", "token", "secret", "password", "authorization"];

pub struct LastWords {
    tail: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<Option<()>>,
}

impl LastWords {
    pub fn of(child: &mut Child) -> Self {
        let (errors, tail) = (child.stderr.take(), Arc::<Mutex<Vec<u8>>>::default());
        let kept = Arc::clone(&tail);
        let reader = tokio::spawn(async move {
            let (mut errors, mut chunk) = (errors?, [0; 1024]);
            loop {
                let count = errors.read(&mut chunk).await.ok().filter(|count| *count > 0)?;
                let mut kept = kept.lock();
                kept.extend_from_slice(&chunk[..count]);
                let surplus = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..surplus);
            }
        });
        Self { tail, reader }
    }

    pub async fn take(self, password: &str) -> String {
        let _ = tokio::time::timeout(DRAIN_LIMIT, self.reader).await;
        let tail = self.tail.lock().clone();
        summary(&String::from_utf8_lossy(&anstream::adapter::strip_bytes(&tail).into_vec()), password)
    }
}

fn summary(output: &str, password: &str) -> String {
    // A mistake in a configuration file is followed by the whole file, under a line of dashes.
    let before_any_file = output.split("--- ").next().unwrap_or_default();
    let is_harmless = |line: &&str| {
        let line = line.to_lowercase();
        let assigns = |name: &&str| {
            line.split(name).skip(1).any(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']))
        };
        !line.is_empty() && !SECRET_NAMES.iter().any(assigns) && (password.is_empty() || !line.contains(password))
    };
    let lines = before_any_file.lines().map(str::trim).filter(is_harmless);
    one_line(&lines.take(4).collect::<Vec<_>>().join(" "), 400)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_kept_and_secrets_are_not() {
        let output = "Error: no luck\n\n  \"apiKey\" : \"sk-1\"\nusing f00d\nMY_TOKEN=abc\nUnexpected token at 3\n--- Input ---\nsk-2";
        assert_eq!(summary(output, "f00d"), "Error: no luck Unexpected token at 3");
    }
}
