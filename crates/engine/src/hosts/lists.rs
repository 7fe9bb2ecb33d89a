//! Lists that span hosts. A host that is late once is not waited for again until it has caught up.

use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Reply, Request, Served};
use loopbell_model::Problem;
use loopbell_remote::link::Link;
use loopbell_remote::lists::{is_empty, join, spans_hosts};
use parking_lot::Mutex;
use tokio::time::{sleep, timeout};

use super::Entry;
use crate::engine::Engine;

/// A host has this long for its part, on top of two round trips.
const TO_WORK: Duration = Duration::from_millis(250);
pub const LONGEST_WAIT: Duration = Duration::from_secs(1);
const MOST_LATE: usize = 8;
/// Windows ask again as soon as a host has caught up, and then get the parts that came late.
const LATE_KEPT: Duration = Duration::from_secs(2);

/// A link that is up.
pub struct Live {
    pub link: Link,
    late: Mutex<Vec<(Request, Late)>>,
}

enum Late {
    Awaited,
    Came(Option<Box<Reply>>),
}

impl Live {
    pub fn new(link: Link) -> Self {
        Self { link, late: Mutex::default() }
    }

    pub fn is_slow(&self) -> bool {
        self.late.lock().iter().any(|(_, late)| matches!(late, Late::Awaited))
    }

    pub fn forget_late_parts(&self) {
        self.late.lock().retain(|(_, late)| matches!(late, Late::Awaited));
    }
}

impl Engine {
    pub(super) async fn list_everywhere(self: &Arc<Self>, request: Request) -> Result<Served, Problem> {
        let ask = |live| tokio::spawn(Arc::clone(self).part_of(live, request.clone()));
        let ask_host = |entry: &Entry| (entry.name.clone(), entry.live().map(ask));
        let parts: Vec<_> = self.hosts.all.lock().entries.iter().map(ask_host).collect();
        let mut list = Served::from(self.serve(request.clone()).await?);
        for (host, part) in parts {
            if let Some(part) = part
                && let Ok(Some(part)) = part.await
            {
                join(&request, &mut list.reply, part);
            } else {
                list.left_out.push(host);
            }
        }
        Ok(list)
    }

    pub(super) async fn own_part(self: &Arc<Self>, list: &Request) -> Result<Reply, Problem> {
        let waits = spans_hosts(list) && self.hosts.all.lock().entries.iter().any(|entry| entry.live().is_some());
        let part = if waits { self.serve(list.clone()).await? } else { Reply::Done };
        Ok(if is_empty(&part) { Reply::Done } else { part })
    }

    async fn part_of(self: Arc<Self>, live: Arc<Live>, request: Request) -> Option<Reply> {
        {
            let late = live.late.lock();
            match late.iter().find(|(asked, _)| *asked == request) {
                Some((_, Late::Came(part))) => return part.as_deref().cloned(),
                None if late.len() < MOST_LATE => {}
                _ => return None,
            }
        }
        let patience = if live.is_slow() { Duration::ZERO } else { TO_WORK + 2 * live.link.round_trip };
        let (link, sent) = (live.link.clone(), request.clone());
        let mut part = Box::pin(async move { link.request(sent).await.ok() });
        if let Ok(part) = timeout(patience.min(LONGEST_WAIT), &mut part).await {
            return part;
        }
        live.late.lock().push((request.clone(), Late::Awaited));
        self.merge_hosts();
        tokio::spawn(async move {
            let came = Late::Came(part.await.map(Box::new));
            let is_it = |(asked, late): &&mut (Request, Late)| *asked == request && matches!(late, Late::Awaited);
            live.late.lock().iter_mut().filter(is_it).zip([came]).for_each(|((_, late), came)| *late = came);
            self.merge_hosts();
            if !live.is_slow() {
                sleep(LATE_KEPT).await;
                if !live.is_slow() {
                    live.forget_late_parts();
                }
            }
        });
        None
    }
}
