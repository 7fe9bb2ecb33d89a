//! The opencode that loopbell starts when none runs.
