//! loopbell as a user meets it, on both versions of real opencode.
//!
//! Starting opencode is slow, so each test is a journey: a list of chapters that share one sandbox.
//! `TEST_CHAPTERS=rollback,hotkey` plays only the chapters with one of those words in their name.
#![cfg(target_os = "linux")]

mod alerts;
mod ask_first;
mod asks;
mod attention;
mod commands;
mod corners;
mod crowd;
mod demo;
mod endings;
mod go_to;
mod guard;
mod harmless;
mod journeys;
mod launch;
mod listed;
mod log_only;
mod prompts;
mod review;
mod rollback;
mod seeing;
mod setup;
mod trouble;
mod ways;
mod world;
