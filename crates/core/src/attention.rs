//! Whether the user wants to hear of something, or is looking at it already. When unsure, they are told.

use std::path::Path;

use loopbell_model::*;

use crate::owners::Look;
use crate::{Core, Effect};

/// How long tmux's word holds. A switch of its window or pane is announced to nobody.
const LOOK_HOLDS: Millis = 1_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Elsewhere,
    Checking,
    InView,
}

impl Core {
    pub(crate) fn is_muted(&self, directory: &Path) -> bool {
        self.config.muted.iter().any(|muted| directory.starts_with(muted))
    }

    pub(crate) fn paused_until(&self) -> Option<Millis> {
        Some(self.alerts.paused_until).filter(|until| *until > self.now)
    }

    pub(crate) fn sight(&mut self, alert: &Alert, effects: &mut Vec<Effect>) -> Sight {
        // A terminal does not show every subagent's ask, and a reminder comes regardless.
        let may_be_seen = alert.reminders == 0 && alert.ask.as_ref().is_none_or(|ask| ask.subagent.is_none());
        let showing = self.owners.screens().filter(|(_, screen)| {
            may_be_seen && screen.session.is_some() && screen.session == alert.session && screen.focused != Some(false)
        });
        let terminals: Vec<_> = showing.map(|(terminal, _)| terminal.clone()).collect();
        let sights = terminals.into_iter().filter_map(|terminal| self.look_at(terminal, alert, effects));
        sights.max().unwrap_or(Sight::Elsewhere)
    }

    fn look_at(&mut self, terminal: OwnerId, alert: &Alert, effects: &mut Vec<Effect>) -> Option<Sight> {
        let entry = self.owners.get_mut(&terminal)?;
        let screen = entry.screen.as_ref()?;
        if screen.tmux.is_none() {
            return screen.focused.map(|_| Sight::InView);
        }
        match entry.look {
            Look::Seen { at, in_view } if at >= alert.at && self.now < at + LOOK_HOLDS => {
                self.alerts.look_again = Some(at + LOOK_HOLDS);
                in_view.then_some(Sight::InView)
            }
            Look::Pending => Some(Sight::Checking),
            _ => {
                effects.push(Effect::Look(terminal, screen.clone()));
                entry.look = Look::Pending;
                Some(Sight::Checking)
            }
        }
    }
}
