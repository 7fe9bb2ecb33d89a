//! Small files of JSON that carry state over a restart.

use std::path::{Path, PathBuf};
use std::time::Duration;

use loopbell_settings::replace_file;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;
use tokio::time::sleep;

/// A notification goes out first.
const HEAD_START: Duration = Duration::from_millis(10);
const SAVE_GAP: Duration = Duration::from_secs(1);

pub fn load<T: DeserializeOwned + Default>(file: &Path) -> T {
    serde_json::from_slice(&std::fs::read(file).unwrap_or_default()).unwrap_or_default()
}

/// If this fails, the cost is a repeated notification.
pub fn save(file: &Path, value: &impl Serialize) {
    let _ = replace_file(file, &serde_json::to_vec(value).unwrap_or_default());
}

/// Looks at the value after each of the `changes`, and saves it if it is another.
pub async fn keep_saved<T, Change>(file: PathBuf, mut changes: watch::Receiver<Change>, current: impl Fn() -> T)
where
    T: Serialize + Clone + PartialEq + Send + 'static,
{
    let mut saved = current();
    while changes.changed().await.is_ok() {
        sleep(HEAD_START).await;
        let (file, value) = (file.clone(), current());
        if value != saved {
            saved.clone_from(&value);
            let _ = tokio::task::spawn_blocking(move || save(&file, &value)).await;
            sleep(SAVE_GAP).await;
        }
    }
}
