//! What the pages are told. ui/src/ipc/host.ts has the same types.

use loopbell_api::{Check, State, View};
use loopbell_model::{Problem, Target};
use serde::Serialize;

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

/// It all goes over one channel, and so arrives in order.
#[derive(Clone, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum News {
    Status(Box<Status>),
    Opening(Opening),
    FilesChanged,
    Dropped(Vec<Dropped>),
}
