//! Which notifications were shown, and what must happen next. It does no I/O.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Handle, Notification};

/// How many ids are remembered after their notifications have gone.
const HISTORY: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    open: Vec<Entry>,
    /// Oldest first.
    over: VecDeque<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    id: String,
    handle: Handle,
    lasting: bool,
    /// Shown by an earlier process or server, so a click on it would reach nobody.
    orphaned: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Step {
    Show { notification: Notification, replaces: Option<Handle> },
    Withdraw(Handle),
}

impl Ledger {
    pub(super) fn next_step(&self, wanted: &[Notification]) -> Option<Step> {
        let is_stale = |entry: &&Entry| {
            (entry.orphaned && !entry.lasting) || !wanted.iter().any(|notification| notification.id == entry.id)
        };
        if let Some(stale) = self.open.iter().find(is_stale) {
            return Some(Step::Withdraw(stale.handle.clone()));
        }
        // With more wanted than the history holds, forgotten ones would be shown over and over.
        wanted[wanted.len().saturating_sub(HISTORY)..].iter().find_map(|notification| {
            let replaces = match self.open.iter().find(|entry| entry.id == notification.id) {
                Some(entry) if entry.orphaned => Some(entry.handle.clone()),
                None if !self.over.contains(&notification.id) => None,
                _ => return None,
            };
            Some(Step::Show { notification: notification.clone(), replaces })
        })
    }

    pub(super) fn shown(&mut self, notification: &Notification, handle: Handle) {
        self.open.retain(|entry| entry.id != notification.id);
        self.open.push(Entry { id: notification.id.clone(), handle, lasting: notification.lasting, orphaned: false });
    }

    pub(super) fn closed(&mut self, handle: &str) {
        self.over.extend(self.open.extract_if(.., |entry| entry.handle == handle).map(|entry| entry.id));
        self.over.drain(..self.over.len().saturating_sub(HISTORY));
    }

    pub(super) fn id_of(&self, handle: &str) -> Option<String> {
        self.open.iter().find(|entry| entry.handle == handle).map(|entry| entry.id.clone())
    }

    pub(super) fn orphan_all(&mut self) {
        self.orphan(|_| true);
    }

    pub(super) fn orphan(&mut self, is_lost: impl Fn(&str) -> bool) {
        self.open.iter_mut().for_each(|entry| entry.orphaned |= is_lost(&entry.handle));
    }

    /// Gives all that is on screen, to be withdrawn. The lasting ones are forgotten, so that they are shown again.
    pub(super) fn leave(&mut self) -> Vec<Handle> {
        let open = std::mem::take(&mut self.open);
        self.over.extend(open.iter().filter(|entry| !entry.lasting).map(|entry| entry.id.clone()));
        open.into_iter().map(|entry| entry.handle).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A desktop that does as it is told. Ids that start with `ask` are lasting.
    #[derive(Default)]
    struct Screen {
        ledger: Ledger,
        showing: BTreeMap<Handle, String>,
        rung: Vec<String>,
    }

    impl Screen {
        fn mirror(&mut self, ids: &[impl AsRef<str>]) {
            let wanted: Vec<_> = ids.iter().map(|id| notification(id.as_ref())).collect();
            while let Some(step) = self.ledger.next_step(&wanted) {
                match step {
                    Step::Withdraw(handle) => self.close(&handle),
                    Step::Show { notification, replaces } => {
                        let handle = replaces.filter(|old| self.showing.contains_key(old)).unwrap_or_else(|| {
                            self.rung.push(notification.id.clone());
                            self.rung.len().to_string()
                        });
                        self.showing.insert(handle.clone(), notification.id.clone());
                        self.ledger.shown(&notification, handle);
                    }
                }
            }
        }

        fn close(&mut self, handle: &str) {
            self.showing.remove(handle);
            self.ledger.closed(handle);
        }

        fn ids(&self) -> Vec<&str> {
            self.showing.values().map(String::as_str).collect()
        }
    }

    fn notification(id: &str) -> Notification {
        let text = String::new;
        Notification { id: id.into(), title: text(), body: text(), click_label: text(), lasting: id.starts_with("ask") }
    }

    #[test]
    fn a_settled_ask_goes_and_the_others_stay() {
        let mut screen = Screen::default();
        screen.mirror(&["ask1", "ask2"]);
        screen.mirror(&["ask2", "done"]);
        assert_eq!(screen.ids(), ["ask2", "done"]);
        assert_eq!(screen.rung, ["ask1", "ask2", "done"]);
    }

    #[test]
    fn after_a_crash_open_asks_are_taken_over_and_the_rest_is_cleared() {
        let mut screen = Screen::default();
        screen.mirror(&["ask1", "ask2", "done"]);
        screen.ledger.orphan_all();
        screen.mirror(&["ask2", "done"]);
        assert_eq!(screen.ids(), ["ask2"]);
        assert_eq!(screen.rung.len(), 3);
    }

    #[test]
    fn after_a_quit_only_the_asks_that_the_user_left_open_come_back() {
        let mut screen = Screen::default();
        screen.mirror(&["ask1", "ask2", "done"]);
        screen.close("1");
        assert_eq!(screen.ledger.leave(), ["2", "3"]);
        screen.showing.clear();
        screen.mirror(&["ask1", "ask2", "done"]);
        assert_eq!(screen.ids(), ["ask2"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn nothing_rings_twice_goes_unseen_or_stays_stale(
            rounds in prop::collection::vec(
                (prop::collection::vec("(ask|done)[0-4]", 0..6), any::<bool>(), 0..12u8),
                1..20,
            ),
        ) {
            let mut screen = Screen::default();
            for (wanted, crashed, closed) in rounds {
                if crashed {
                    screen.ledger.orphan_all();
                }
                screen.close(&closed.to_string());
                screen.mirror(&wanted);
                prop_assert!(screen.showing.values().all(|id| wanted.contains(id)));
                for id in &wanted {
                    prop_assert_eq!(screen.rung.iter().filter(|rung| *rung == id).count(), 1);
                }
            }
        }
    }
}
