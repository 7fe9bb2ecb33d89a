//! Random histories, for the promises that must hold whatever opencode does.

use std::collections::{BTreeSet, HashSet};

use loopbell_core::*;
use loopbell_model::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rig::*;

/// The third is a subagent of the first.
const SESSIONS: [&str; 3] = ["one", "two", "child"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn no_ask_is_missed_nothing_rings_twice_and_no_call_is_held_for_good(
        moves in prop::collection::vec((0..10_u8, 0..3_usize, 1..3_000_u64), 1..60),
    ) {
        let mut rig = Rig::new();
        SESSIONS.iter().for_each(|id| rig.start(id, (*id == "child").then_some("one")));
        let mut pending: Vec<(String, &str)> = Vec::new();
        let mut held = HashSet::new();
        for (number, (kind, session, time)) in moves.into_iter().enumerate() {
            let (session, name) = (SESSIONS[session], number.to_string());
            rig.wait(1);
            match kind {
                0 => drop(rig.event(Event::Started { session: session.into() })),
                1 => {
                    rig.end(session, [Outcome::Finished, Outcome::Stopped, Outcome::Died][time as usize % 3].clone());
                    pending.retain(|(_, asker)| *asker != session);
                }
                2 | 3 => {
                    rig.ask(&name, session, if kind == 2 { AskKind::Command } else { AskKind::Edit });
                    pending.push((name, session));
                }
                4 if !pending.is_empty() => drop(rig.settle(&pending.remove(time as usize % pending.len()).0, time % 2 == 0)),
                5 => {

                    held.insert(Ticket(number as u64));
                    rig.before(number as u64, session, [&["/a"][..], &["/b"], &[]][time as usize % 3]);
                }
                6 => rig.call(session, time % 2, &[]),
                7 => rig.wait(time * 100),
                _ => rig.wait(time),
            }
        }
        rig.wait(2_000);
        let announced: BTreeSet<_> = rig.core.view().alerts.into_iter().filter_map(|alert| Some(alert.ask?.id.0)).collect();
        prop_assert_eq!(announced, pending.into_iter().map(|(ask, _)| ask).collect::<BTreeSet<_>>());

        SESSIONS.iter().for_each(|session| drop(rig.end(session, Outcome::Stopped)));
        let mut rings = HashSet::new();
        for effect in &rig.effects {
            match effect {
                Effect::Alert(alert) => prop_assert!(rings.insert((&alert.id, alert.reminders)), "{alert:?}"),
                Effect::Release(ticket) | Effect::Cancel(ticket) => prop_assert!(held.remove(ticket)),
                Effect::Deliver(..) | Effect::Act(_, Action::Reply { .. }) => prop_assert!(false, "nobody chose {effect:?}"),
                _ => {}
            }
        }
        prop_assert!(held.is_empty());
        prop_assert!(rig.core.view().alerts.iter().all(|alert| matches!(alert.kind, AlertKind::Done | AlertKind::Failed)));
    }
}
