//! What agents are yet to be told, such as a rollback. A note starts no turn, and waits until its session is in reach.

use loopbell_model::*;
use serde::{Deserialize, Serialize};

use crate::{Core, Effect};

const MOST_NOTES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub session: SessionId,
    pub text: String,
    /// It could not be left while the session rested, so it waits for the next turn.
    pub was_refused: bool,
}

impl Core {
    pub(crate) fn keep_note(&mut self, note: Note) {
        self.notes.push(note);
        self.notes.drain(..self.notes.len().saturating_sub(MOST_NOTES));
    }

    pub(crate) fn retry_notes(&mut self, session: &SessionId) {
        self.notes.iter_mut().filter(|note| note.session == *session).for_each(|note| note.was_refused = false);
    }

    pub(crate) fn send_notes(&mut self, effects: &mut Vec<Effect>) {
        for note in std::mem::take(&mut self.notes) {
            match self.note_route(&note.session).filter(|_| !note.was_refused) {
                Some(owner) => effects.push(Effect::Tell(owner, note)),
                None => self.notes.push(note),
            }
        }
    }

    fn note_route(&self, session: &SessionId) -> Option<OwnerId> {
        if self.sessions.get(session).is_some() {
            let owner = self.sessions.owner_of(session)?;
            let is_in_reach = |entry: &crate::owners::Entry| entry.takes_prompts() && entry.about.source > Source::Log;
            return self.owners.get(owner).is_some_and(is_in_reach).then(|| owner.clone());
        }
        // The shared service holds every session of its version, also those from before loopbell started.
        let mut services = self.owners.iter().filter(|(_, entry)| entry.about.serves == Serves::Everyone);
        services.find(|(_, entry)| entry.takes_prompts()).map(|(owner, _)| owner.clone())
    }
}
