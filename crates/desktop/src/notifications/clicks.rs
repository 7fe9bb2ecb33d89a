//! Windows may report one click in two ways, and any of the user's programs can call the second. So the buttons of
//! each showing carry a random ticket, which is good for one click.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard};

use super::{Handle, Signal, Signals};

#[derive(Clone)]
pub struct Clicks {
    signals: Signals,
    tickets: Arc<Mutex<HashMap<String, Handle>>>,
}

impl Clicks {
    pub fn new(signals: Signals) -> Self {
        Self { signals, tickets: Arc::default() }
    }

    /// Begins a showing, in place of the last. What it gives turns a button's key into that button's arguments.
    pub fn begin(&self, handle: &str) -> impl Fn(&str) -> String + use<> {
        self.forget(handle);
        let ticket = format!("{:016x}", RandomState::new().hash_one(handle));
        self.tickets().insert(ticket.clone(), handle.to_owned());
        move |key| format!("{ticket} {key}")
    }

    pub fn forget(&self, handle: &str) {
        self.tickets().retain(|_, shown| shown != handle);
    }

    pub fn report(&self, arguments: &str) {
        if let Some((ticket, key)) = arguments.split_once(' ')
            && let Some(handle) = self.tickets().remove(ticket)
        {
            let _ = self.signals.send(Signal::Clicked { handle, key: key.to_owned(), activation: None });
        }
    }

    fn tickets(&self) -> MutexGuard<'_, HashMap<String, Handle>> {
        self.tickets.lock().expect("nothing panics with the lock held")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_report_of_a_click_on_what_is_shown_counts() {
        let (signals, mut heard) = tokio::sync::mpsc::unbounded_channel();
        let clicks = Clicks::new(signals);
        let [replaced, shown, withdrawn] = ["a", "a", "b"].map(|handle| clicks.begin(handle));
        clicks.forget("b");
        for arguments in [replaced("old"), withdrawn("gone"), "a guess".into(), shown("allow"), shown("allow")] {
            clicks.report(&arguments);
        }
        assert!(matches!(heard.try_recv(), Ok(Signal::Clicked { handle, key, .. }) if handle == "a" && key == "allow"));
        assert!(heard.try_recv().is_err());
    }
}
