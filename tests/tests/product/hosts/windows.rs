//! A host's session in the real windows.

use loopbell_tests::machine::labelled;
use loopbell_tests::script::{self, patch, say};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use serde_json::{Value, json};

use super::Scene;
use crate::world::PROMPT;

impl Scene<'_> {
    pub(super) fn an_edit_is_reviewed_and_the_hotkey_and_the_chat_reach_its_session(&self) {
        let (world, desktop) = (self.world, self.world.desktop());
        desktop.notifications.dismiss_all();
        world.loopbell.ok(&["ask-first", "on", "--dir", &labelled(&self.shop.directory)]);
        // Otherwise, on a fast machine, an alert would be folded with those before.
        linger();
        let edit = patch("*** Update File: cart.js\n@@\n-let total = 1;\n+let total = 2;");
        let session = self.prompt(&[], "Fix the total", &[edit, say("The total is two.")]);
        let review = world.review("cart.js");
        review.shows("let total = 2;");
        review.shows("devbox");
        review.click("Allow");
        world.loopbell.session_becomes(&session, "done");
        assert_eq!(self.shop.text("cart.js"), "let total = 2;\n");

        let ended = || {
            let state: Value = world.loopbell.run(&["status", "--json"]).json();
            let mut sessions = state["sessions"].as_array().into_iter().flatten();
            sessions.find(|one| one["id"] == session && one["state"] == "done").and_then(|one| one["since"].as_u64())
        };
        let first_end = ended();
        world.loopbell.session_becomes_active(&session);
        desktop.select("a selection from here");
        desktop.press("ctrl+alt+shift+space");
        let prompt = desktop.window(PROMPT);
        let names_it = |shown: &String| shown.contains("Fix the total") && shown.contains("devbox");
        wait_on("the target", || prompt.texts("header").concat(), names_it);
        prompt.shows("a selection from here");
        prompt.has_the_focus();
        desktop.type_text("Explain this");
        desktop.press("Return");
        prompt.closes();
        assert!(world.model.heard("user", "Explain this").said_by("user").any(|said| said.contains("from here")));

        let next = script::prompt("Fix the total", &[say("Ready for more.")]);
        wait_on("that turn to end", ended, |end| *end > first_end);
        linger();
        world.loopbell.ok(&["prompt", "--wait", "--session", &session, &next]);
        desktop.notifications.press(&world.rings("finished", "Ready for more."), "Open chat");
        let chat = desktop.window("loopbell: chat");
        chat.shows("The total is two.");
        chat.has_the_focus();
        desktop.copy(&script::prompt("More", &[say("Heard in the chat.")]));
        desktop.press("ctrl+v");
        let typed = || chat.evaluate("return document.querySelector('.composer textarea')?.value", json!([]));
        wait_on("the text in the box", typed, |typed| typed.as_str().is_some_and(|typed| typed.contains("More")));
        desktop.press("Return");
        wait_for("the answer", || chat.texts(".answer").concat().contains("Heard in the chat."));
    }
}
