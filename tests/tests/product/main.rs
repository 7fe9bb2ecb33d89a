//! loopbell as a user meets it, on both versions of real opencode.
//!
//! Starting opencode is slow, so each test is a journey: a list of chapters that share one sandbox.
//! `TEST_CHAPTERS=rollback,hotkey` plays only the chapters with one of those words in their name.
#![cfg(target_os = "linux")]

mod alerts;
mod ask_first;
mod commands;
mod demo;
mod guard;
mod harmless;
mod journeys;
mod launch;
mod log_only;
mod prompts;
mod review;
mod rollback;
mod setup;
mod world;
