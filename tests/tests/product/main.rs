//! loopbell as a user meets it, on both versions of real opencode.
//!
//! Starting opencode is slow, so each test is a journey: a list of chapters that share one sandbox.
//! `TEST_CHAPTERS=rollback,hotkey` plays only the chapters with one of those words in their name.
#![cfg(target_os = "linux")]

macro_rules! chapters {
    ($($chapter:path),* $(,)?) => { &[$((stringify!($chapter), $chapter)),*] };
}

macro_rules! on_both_versions {
    ($($journey:ident),*) => {$(
        mod $journey {
            #[test]
            fn opencode_1() {
                super::$journey(super::Version::One);
            }

            #[test]
            fn opencode_2() {
                super::$journey(super::Version::Two);
            }
        }
    )*};
}

mod alerts;
mod ask_first;
mod asks;
mod attention;
mod changes_window;
mod chat;
mod chat_window;
mod commands;
mod corners;
mod crowd;
mod demo;
mod endings;
mod first_load;
mod go_to;
mod guard;
mod harmless;
mod hosts;
mod hotkey;
mod index;
mod index_page;
mod insights;
mod install;
mod journeys;
mod launch;
mod listed;
mod log_only;
mod manage;
mod prompt_window;
mod prompts;
mod proposals;
mod review;
mod robust;
mod rollback;
mod seeing;
mod settings;
mod setup;
mod trouble;
mod ways;
mod world;
