//! The one process that parses files and holds indexes, for all projects. It yields to other programs, and ends when
//! it has had no work for a while.

mod changes;
mod priority;
mod project;
mod service;
mod telemetry;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use loopbell_api::socket::{self, Lines, Listener, Stream};
use loopbell_api::worker::{BEAT, FromWorker};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, cannot_write, problem};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

pub(crate) use self::project::Chore;
pub(crate) use self::service::Work;
use self::service::{Errand, Service};

const REQUEST_LIMIT: Duration = Duration::from_secs(10);

/// Returns at once if another worker runs.
pub async fn run(folders: Folders) -> Result<(), Problem> {
    let Some(only_worker) = folders.lock_instance(concat!("index-", env!("CARGO_PKG_VERSION")))? else { return Ok(()) };
    priority::lower();
    let address = folders.index_socket();
    let mut listener = Listener::bind(&address).map_err(|error| cannot_write(&address, &error))?;
    let service = Arc::new(Service::new(folders));
    let mut needless = spawn_blocking({
        let service = Arc::clone(&service);
        move || service.tend()
    });
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => drop(tokio::spawn(answer(stream, Arc::clone(&service)))),
                // Out of handles, most likely. Some will be free again soon.
                Err(_) => sleep(BEAT).await,
            },
            _ = &mut needless => break,
        }
    }
    drop((listener, only_worker));
    let _ = spawn_blocking(move || service.finish()).await;
    Ok(())
}

async fn answer(stream: Stream, service: Arc<Service>) -> Option<()> {
    let (mut reader, mut writer) = socket::json_lines_with(stream, Lines::to_daemon());
    let Ok(request) = timeout(REQUEST_LIMIT, reader.next()).await.ok()?? else {
        return writer.send(&FromWorker::<()>::Done(Err(problem!(Code::Usage, "request-unknown")))).await.ok();
    };
    let errand = Arc::new(Errand::default());
    let mut served = spawn_blocking({
        let errand = Arc::clone(&errand);
        move || service.serve(request, &errand)
    });
    loop {
        tokio::select! {
            result = &mut served => {
                let result = result.unwrap_or_else(|_| Err(problem!(Code::Failed, "request-crashed")));
                return writer.send(&FromWorker::Done(result)).await.ok();
            }
            () = sleep(BEAT) => drop(writer.send(&FromWorker::<()>::Busy(errand.progress())).await),
            None = reader.next_line() => {
                errand.cancel();
                return served.await.ok().map(drop);
            }
        }
    }
}
