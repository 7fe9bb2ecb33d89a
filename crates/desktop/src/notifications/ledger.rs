//! Which notifications were shown, and what must happen next. It does no I/O.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Handle, Notification};

/// How many ids are remembered after their notifications have gone.
const HISTORY: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    open: Vec<Entry>,
    /// The ids that are not to come back, each with its last ring. Oldest first.
    over: VecDeque<(String, u64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    id: String,
    handle: Handle,
    lasting: bool,
    ring: u64,
    /// `None` if it was shown by an earlier process or server, so that a click on it would reach nobody.
    #[serde(skip)]
    shown: Option<Notification>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Step {
    Show { notification: Notification, replaces: Option<Handle>, delivery: Delivery },
    Withdraw(Handle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delivery {
    /// It is news.
    Ring,
    /// It has rung before, and must be on screen again.
    Restore,
    /// Only its content has changed, which matters only if it is still on screen.
    Update,
}

impl Ledger {
    /// Whether this id is on screen, or has been and is not to come back.
    pub fn knows(&self, id: &str) -> bool {
        self.open.iter().any(|entry| entry.id == id) || self.over.iter().any(|(over, _)| over == id)
    }

    /// What rings comes first, since the user is waiting for it.
    pub(super) fn next_step(&self, wanted: &[Notification]) -> Option<Step> {
        // With more wanted than the history holds, forgotten ones would be shown over and over.
        let wanted = &wanted[wanted.len().saturating_sub(HISTORY)..];
        let due = || wanted.iter().filter_map(|notification| Some((notification, self.delivery(notification)?)));
        let show = |(notification, delivery): (&Notification, Delivery)| Step::Show {
            notification: notification.clone(),
            replaces: self.entry(&notification.id).map(|entry| entry.handle.clone()),
            delivery,
        };
        let is_stale = |entry: &&Entry| {
            (entry.shown.is_none() && !entry.lasting) || !wanted.iter().any(|notification| notification.id == entry.id)
        };
        (due().find(|(_, delivery)| *delivery == Delivery::Ring).map(show))
            .or_else(|| self.open.iter().find(is_stale).map(|stale| Step::Withdraw(stale.handle.clone())))
            .or_else(|| due().next().map(show))
    }

    fn entry(&self, id: &str) -> Option<&Entry> {
        self.open.iter().find(|entry| entry.id == id)
    }

    fn delivery(&self, wanted: &Notification) -> Option<Delivery> {
        let Some(entry) = self.entry(&wanted.id) else {
            let has_rung = self.over.iter().any(|(id, ring)| *id == wanted.id && *ring >= wanted.ring);
            return (!has_rung).then_some(Delivery::Ring);
        };
        match &entry.shown {
            _ if wanted.ring > entry.ring => Some(Delivery::Ring),
            None => Some(Delivery::Restore),
            Some(shown) => (content(shown) != content(wanted)).then_some(Delivery::Update),
        }
    }

    pub(super) fn shown(&mut self, notification: Notification, handle: Handle) {
        let (id, lasting, ring) = (notification.id.clone(), notification.lasting, notification.ring);
        self.over.retain(|(over, _)| *over != id);
        self.open.retain(|entry| entry.id != id);
        self.open.push(Entry { id, handle, lasting, ring, shown: Some(notification) });
    }

    /// The user closed it, or it expired. Only a higher ring brings it back.
    pub(super) fn closed(&mut self, handle: &str) {
        self.over.extend(self.open.extract_if(.., |entry| entry.handle == handle).map(|entry| (entry.id, entry.ring)));
        self.over.drain(..self.over.len().saturating_sub(HISTORY));
    }

    /// A lasting one is forgotten, so that it is shown again if it is wanted again.
    pub(super) fn withdrawn(&mut self, handle: &str) {
        self.open.retain(|entry| entry.handle != handle || !entry.lasting);
        self.closed(handle);
    }

    /// What a button meant on the notification as it was shown.
    pub(super) fn action_of(&self, handle: &str, key: &str) -> Option<String> {
        let shown = self.open.iter().find(|entry| entry.handle == handle)?.shown.as_ref()?;
        shown.buttons.iter().find(|button| button.key == key).map(|button| button.action.clone())
    }

    pub(super) fn orphan_all(&mut self) {
        self.orphan(|_| true);
    }

    pub(super) fn orphan(&mut self, is_lost: impl Fn(&str) -> bool) {
        self.open.iter_mut().filter(|entry| is_lost(&entry.handle)).for_each(|entry| entry.shown = None);
    }

    /// Gives all that is on screen, to be withdrawn.
    pub(super) fn leave(&mut self) -> Vec<Handle> {
        let handles: Vec<_> = self.open.iter().map(|entry| entry.handle.clone()).collect();
        handles.iter().for_each(|handle| self.withdrawn(handle));
        handles
    }
}

fn content(notification: &Notification) -> impl PartialEq {
    (&notification.title, &notification.body, &notification.buttons, notification.lasting)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::Button;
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
            self.show(&wanted);
        }

        fn show(&mut self, wanted: &[Notification]) {
            while let Some(step) = self.ledger.next_step(wanted) {
                match step {
                    Step::Withdraw(handle) => {
                        self.showing.remove(&handle);
                        self.ledger.withdrawn(&handle);
                    }
                    Step::Show { notification, replaces, delivery } => {
                        self.rung.extend((delivery == Delivery::Ring).then(|| notification.id.clone()));
                        let handle = replaces.unwrap_or_else(|| self.rung.len().to_string());
                        self.showing.insert(handle.clone(), notification.id.clone());
                        self.ledger.shown(notification, handle);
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
        let (title, body, lasting) = (String::new(), String::new(), id.starts_with("ask"));
        Notification { id: id.into(), title, body, buttons: Vec::new(), lasting, ring: 0, sound: false }
    }

    #[test]
    fn a_reminder_replaces_its_notification_and_comes_even_after_a_close() {
        let mut screen = Screen::default();
        for ring in [0, 1, 1] {
            screen.show(&[Notification { ring, ..notification("ask") }]);
        }
        assert_eq!((screen.rung.len(), screen.showing.len()), (2, 1));
        screen.close("1");
        screen.show(&[Notification { ring: 2, ..notification("ask") }]);
        assert_eq!((screen.rung.len(), screen.ids()), (3, vec!["ask"]));
    }

    #[test]
    fn new_content_updates_silently_and_never_brings_back_a_closed_one() {
        let with = |action: &str| {
            let buttons = vec![Button { key: "allow", label: String::new(), action: action.into() }];
            [Notification { buttons, ..notification("ask") }]
        };
        let mut screen = Screen::default();
        screen.mirror(&["ask"]);
        assert_eq!(screen.ledger.action_of("1", "allow"), None);
        screen.show(&with("this"));
        assert_eq!(screen.ledger.action_of("1", "allow"), Some("this".into()));
        screen.close("1");
        screen.show(&with("that"));
        assert_eq!((screen.rung.len(), screen.showing.len()), (1, 0));
    }

    #[test]
    fn of_those_withdrawn_only_asks_come_back() {
        let mut screen = Screen::default();
        screen.mirror(&["ask", "done"]);
        screen.show(&[]);
        screen.mirror(&["ask", "done"]);
        assert_eq!(screen.ids(), ["ask"]);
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
            let mut rings = BTreeMap::new();
            for (wanted, crashed, closed) in rounds {
                if crashed {
                    screen.ledger.orphan_all();
                }
                screen.close(&closed.to_string());
                let withdrawn: Vec<_> = screen.showing.values().filter(|id| !wanted.contains(id)).cloned().collect();
                screen.mirror(&wanted);
                prop_assert!(screen.showing.values().all(|id| wanted.contains(id)));
                for id in &wanted {
                    let expected = *rings.entry(id.clone()).or_insert(1);
                    prop_assert_eq!(screen.rung.iter().filter(|rung| *rung == id).count(), expected);
                }
                for ask in withdrawn.into_iter().filter(|id| id.starts_with("ask")) {
                    rings.entry(ask).and_modify(|rings| *rings += 1);
                }
            }
        }
    }
}
