//! The journal lives on a thread of its own and does its jobs in order. An agent's edit waits for that thread, so
//! diffs and merges run elsewhere.

mod requests;
pub mod wording;

use std::path::Path;
use std::sync::mpsc;

use loopbell_model::{Change, Code, Problem, Snapshots};
use loopbell_review::{Error, History, Journal, NewChange};
use loopbell_settings::problem;
use tokio::sync::oneshot;

type Job = Box<dyn FnOnce(Result<&mut Journal, Problem>) + Send>;

pub struct JournalThread(mpsc::Sender<Job>);

impl JournalThread {
    /// A journal that cannot be opened fails its jobs, while alerts go on.
    pub fn open(folder: &Path) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let folder = folder.to_owned();
        std::thread::spawn(move || {
            let mut journal = Journal::open(&folder).map_err(wording::review);
            for job in queue {
                job(journal.as_mut().map_err(|problem| problem.clone()));
            }
        });
        Self(jobs)
    }

    /// The job takes its place in the queue at once, not when the future is awaited.
    pub fn run<T: Send + 'static, F: FnOnce(&mut Journal) -> Result<T, Error> + Send + 'static>(
        &self,
        job: F,
    ) -> impl Future<Output = Result<T, Problem>> + use<T, F> {
        let (done, result) = oneshot::channel();
        let _ = self.0.send(Box::new(|journal| {
            let _ = done.send(journal.and_then(|journal| job(journal).map_err(wording::review)));
        }));
        async { result.await.unwrap_or_else(|_| Err(stopped())) }
    }

    /// Runs on a thread of its own, once the jobs that are queued have been done.
    pub async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&History) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let history = self.run(|journal| journal.reader()).await?;
        tokio::task::spawn_blocking(move || job(&history)).await.map_err(|_| stopped())?.map_err(wording::review)
    }

    /// Records what changed during a step that ran a shell command and ended at `change.at`.
    pub async fn record_shell(&self, change: NewChange, snapshots: Snapshots) -> Result<Option<Change>, Problem> {
        if snapshots.before == snapshots.after {
            return Ok(None);
        }
        let work = self.read(move |history| history.shell_work(&snapshots, change.at)).await?;
        self.run(move |journal| journal.record_shell_work(change, work)).await
    }
}

fn stopped() -> Problem {
    problem!(Code::Failed, "journal-stopped")
}
