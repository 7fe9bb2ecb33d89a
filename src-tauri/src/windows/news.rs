//! What the pages are told. ui/src/ipc/host.ts has the same types.

use std::mem::{discriminant, take};

use loopbell_api::{Check, State, View};
use loopbell_model::{Problem, Target};
use serde::Serialize;
use tokio::sync::oneshot;

use crate::dropped::Dropped;

#[derive(Clone, Serialize)]
pub struct Opening {
    pub view: View,
    pub target: Option<Target>,
    pub warming: bool,
}

#[derive(Clone, Default, Serialize)]
pub struct Status {
    pub state: Option<State>,
    pub problem: Option<Problem>,
    pub desktop: Vec<Check>,
    /// Why the hotkey does not work, for the menu. Pages find it in `desktop`.
    #[serde(skip)]
    pub clash: Option<Problem>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum News {
    Status(Box<Status>),
    Opening(Opening),
    FilesChanged,
    Dropped(Vec<Dropped>),
}

pub type Listener = oneshot::Sender<Vec<News>>;

/// What one page has yet to hear. The page asks for it, so a busy one skips the states in between. A Tauri channel
/// would run a script for each message, for whose result WebKitGTK starts a JavaScript engine in this process too.
#[derive(Default)]
pub struct Feed {
    unheard: Vec<News>,
    listener: Option<Listener>,
}

impl Feed {
    pub fn tell(&mut self, news: News) {
        let is_outdated = |old: &News| discriminant(old) == discriminant(&news) && !matches!(old, News::Dropped(_));
        match self.unheard.iter().position(is_outdated) {
            Some(place) => self.unheard[place] = news,
            None => self.unheard.push(news),
        }
        self.deliver();
    }

    /// The answer comes once there is news.
    pub fn listen(&mut self, listener: Listener) {
        self.listener = Some(listener);
        self.deliver();
    }

    /// A page that loads anew knows nothing, and the page before it no longer listens.
    pub fn start_over(&mut self, status: &Status, opening: Option<Opening>) {
        self.listener = None;
        self.tell(News::Status(status.clone().into()));
        opening.into_iter().for_each(|opening| self.tell(News::Opening(opening)));
    }

    fn deliver(&mut self) {
        if let Some(listener) = self.listener.take_if(|_| !self.unheard.is_empty()) {
            self.unheard = listener.send(take(&mut self.unheard)).err().unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn opening(view: View) -> Opening {
        Opening { view, target: None, warming: false }
    }

    fn listen(feed: &mut Feed) -> oneshot::Receiver<Vec<News>> {
        let (listener, answer) = oneshot::channel();
        feed.listen(listener);
        answer
    }

    /// The type of each, or the view of an opening.
    fn heard(answer: &mut oneshot::Receiver<Vec<News>>) -> Option<Vec<Value>> {
        let name = |news: Value| news.pointer("/value/view/type").unwrap_or(&news["type"]).clone();
        Some(answer.try_recv().ok()?.iter().map(|news| name(json!(news))).collect())
    }

    #[test]
    fn a_busy_page_hears_the_latest_of_each_kind_and_every_drop() {
        let mut feed = Feed::default();
        for view in [View::Main, View::Logs] {
            feed.tell(News::Status(Box::default()));
            feed.tell(News::Opening(opening(view)));
            feed.tell(News::Dropped(Vec::new()));
        }
        assert_eq!(heard(&mut listen(&mut feed)).unwrap(), ["status", "logs", "dropped", "dropped"]);
        let mut next = listen(&mut feed);
        assert_eq!(heard(&mut next), None);
        feed.tell(News::FilesChanged);
        assert_eq!(heard(&mut next).unwrap(), ["files_changed"]);
    }

    #[test]
    fn a_page_that_reloads_gets_what_the_one_before_it_was_still_asking_for() {
        let mut feed = Feed::default();
        let mut before = listen(&mut feed);
        feed.start_over(&Status::default(), Some(opening(View::Main)));
        assert_eq!(heard(&mut before), None);
        assert_eq!(heard(&mut listen(&mut feed)).unwrap(), ["status", "main"]);
    }
}
