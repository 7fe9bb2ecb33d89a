//! The journal lives on a thread of its own and does its jobs in order.

mod requests;
pub mod wording;

use std::path::Path;
use std::sync::mpsc;

use loopbell_model::{Code, Problem};
use loopbell_review::{Error, Journal};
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
        async { result.await.unwrap_or_else(|_| Err(problem!(Code::Failed, "journal-stopped"))) }
    }
}
