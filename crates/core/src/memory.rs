//! What one daemon leaves to the next. To the new one, the processes that were at work are lost connections, so a
//! restart is caught up with like any other gap.

use loopbell_model::*;
use serde::{Deserialize, Serialize};

use crate::alerts::Alerts;
use crate::owners::Link;
use crate::{Config, Core, Effect, Note, Refusal};

/// How long those processes have to reconnect.
const RECONNECT: Millis = 5_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub alerts: Vec<Alert>,
    pub recent: Vec<Alert>,
    pub paused_until: Option<Millis>,
    pub at_work: Vec<AtWork>,
    pub notes: Vec<Note>,
}

/// A session that runs, or one of its parents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AtWork {
    place: String,
    pub process: Option<u32>,
    pub info: SessionInfo,
    running: bool,
    started: Millis,
    prompt: (String, Millis),
}

impl Core {
    pub fn new(now: Millis, config: Config, mut memory: Memory) -> Self {
        let (at_work, notes) = (std::mem::take(&mut memory.at_work), std::mem::take(&mut memory.notes));
        let (owners, sessions, asks, edits, trials, settled) = Default::default();
        let alerts = Alerts::remembering(memory);
        let mut core = Self {
            config,
            owners,
            sessions,
            asks,
            alerts,
            edits,
            trials,
            notes,
            settled,
            feed: None,
            awaited: Vec::new(),
            started_at: now,
            now,
            reconciled_at: 0,
        };
        for AtWork { place, process, info, running, started, prompt } in at_work {
            let (owner, session) = (OwnerId(format!("remembered {place}")), info.id.clone());
            if core.owners.get(&owner).is_none() {
                let (source, serves) = (Source::Service, Serves::Nobody);
                let about = Owner {
                    source,
                    place,
                    process,
                    serves,
                    ask_first: None,
                    logs_steps: false,
                    answers_questions: false,
                };
                core.owners.connect(owner.clone(), about);
                core.owners.set_link(&owner, Link::Lost);
                core.awaited.push((owner.clone(), now + RECONNECT));
            }
            core.sessions.describe(now, info, Some(core.owners.holder(&owner)));
            core.sessions.update(&session, |entry| {
                (entry.running, entry.started, entry.prompt, entry.turn.progress_at) = (running, started, prompt, now)
            });
        }
        core.alerts.open.iter().for_each(|alert| core.sessions.restore(alert));
        core
    }

    pub fn memory(&self) -> Memory {
        let at_work = self.sessions.working().filter_map(|(_, entry)| {
            let about = &self.owners.get(entry.owner.as_ref()?).filter(|owner| owner.about.source > Source::Log)?.about;
            let (place, info) = (about.place.clone(), entry.info.clone());
            Some(AtWork {
                place,
                process: about.process,
                info,
                running: entry.running,
                started: entry.started,
                prompt: entry.prompt.clone(),
            })
        });
        let (alerts, recent) = (self.alerts.open.clone(), self.alerts.recent.iter().cloned().collect());
        Memory {
            alerts,
            recent,
            paused_until: self.paused_until(),
            at_work: at_work.collect(),
            notes: self.notes.clone(),
        }
    }

    pub(crate) fn give_up_on_remembered(&mut self, effects: &mut Vec<Effect>) {
        let overdue: Vec<_> = self.awaited.extract_if(.., |(_, until)| *until <= self.now).collect();
        overdue.iter().for_each(|(owner, _)| self.disconnect(owner, effects));
    }

    /// Whether loopbell cannot write this ask's files only because it has just started, and the bridge may yet return.
    pub fn awaits_bridge(&self, now: Millis, prefix: &AskId) -> bool {
        let checked = || self.answerable(prefix).and_then(|(entry, _)| self.check_divisible(&entry.raised));
        let is_unheard = || self.settled.iter().all(|settled| !settled.ask.0.starts_with(&prefix.0));
        now < self.started_at + RECONNECT
            && matches!(checked(), Err(Refusal::NeedsBridge | Refusal::Settled(_)))
            && is_unheard()
    }

    /// Whether the process that runs this session has yet to say what is under way.
    pub(crate) fn is_catching_up(&self, session: &SessionId) -> bool {
        let owner = self.sessions.owner_of(session).and_then(|owner| self.owners.get(owner));
        owner.is_some_and(|owner| owner.link != Link::Synced)
    }
}
