//! The file by which the bridge finds the daemon, knows it, and learns where edits ask.

use std::fs;

use loopbell_model::{AskFirst, Problem};
use loopbell_opencode::install::Beacon;
use loopbell_opencode::managed::random_hex;
use loopbell_settings::{cannot_write, lasting_program, replace_file};

use super::Setup;

impl Setup {
    pub fn proof(&self) -> Option<String> {
        let beacon: Beacon = serde_json::from_slice(&fs::read(&self.beacon).ok()?).ok()?;
        Some(beacon.proof).filter(|proof| !proof.is_empty())
    }

    pub fn write_beacon(&self, ask_first: &AskFirst) -> Result<(), Problem> {
        let beacon = Beacon {
            socket: self.folders.bridge_socket(),
            proof: self.proof().unwrap_or_else(random_hex),
            ask_first: ask_first.clone(),
            program: lasting_program("loopbell"),
        };
        let json = serde_json::to_vec(&beacon).map_err(|error| cannot_write(&self.beacon, &error.into()))?;
        if fs::read(&self.beacon).is_ok_and(|written| written == json) {
            Ok(())
        } else {
            replace_file(&self.beacon, &json)
        }
    }
}
