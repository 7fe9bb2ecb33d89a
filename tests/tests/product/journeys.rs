//! Which chapters are played together, and in what surroundings.

use loopbell_tests::Version;
use serde_json::json;

use crate::demo::the_demo_plays_its_story_on_the_users_desktop_and_leaves_nothing_behind;
use crate::setup::a_bridge_that_fails_to_load_is_reported_with_the_reason_and_setup_repairs_it;
use crate::world::World;
use crate::{alerts, ask_first, commands, guard, harmless, launch, log_only, prompts, review, rollback};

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

on_both_versions!(
    on_the_desktop,
    on_the_command_line,
    with_loopbell_down,
    the_demo_plays_its_story_on_the_users_desktop_and_leaves_nothing_behind,
    a_bridge_that_fails_to_load_is_reported_with_the_reason_and_setup_repairs_it
);

fn on_the_desktop(version: Version) {
    let world = World::new(version);
    launch::the_first_run_installs_the_bridge_and_says_connected_only_once_opencode_is_heard(&world);
    world.play(chapters![
        alerts::the_tray_lists_both_projects_and_its_icon_has_a_shape_for_each_state,
        alerts::an_ask_answered_in_the_terminal_is_withdrawn_and_other_asks_stay,
        alerts::an_ask_that_settles_by_itself_is_silent_and_a_real_one_behind_it_is_not,
        alerts::a_finish_and_a_failure_ring_once_and_the_users_own_abort_is_silent,
        review::an_edit_shows_its_true_indented_lines_in_colour_and_is_allowed_by_mouse,
        review::a_patch_lists_every_created_deleted_and_moved_file_and_is_answered_by_keyboard,
        review::a_command_is_shown_whole_and_takes_reject_and_always_by_mouse_and_keyboard,
        review::an_ask_dropped_by_an_abort_goes_and_a_late_answer_changes_no_file,
        rollback::the_window_restores_the_exact_bytes_without_git_and_can_undo_that,
        rollback::the_window_restores_a_file_under_git_but_never_overwrites_newer_work,
        prompts::the_hotkey_sends_the_selection_and_an_instruction_to_the_active_session,
        harmless::a_frozen_notification_server_holds_up_neither_opencode_nor_an_answer,
        launch::a_second_start_opens_the_window_and_there_is_still_one_instance,
        launch::the_tray_app_restarts_a_dead_daemon_and_stops_it_on_quit,
    ]);
}

fn on_the_command_line(version: Version) {
    let world = World::new(version);
    let rules = json!({"permission": {"edit": {"*locked.txt": "deny"}}});
    world.notes.write("opencode.json", rules.to_string());
    commands::with_no_daemon_a_command_fails_and_a_wrong_one_is_a_usage_error(&world);
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.connect_both();
    world.play(chapters![
        commands::a_second_daemon_gives_way_to_the_first,
        commands::doctor_checks_the_bridge_and_shows_no_key,
        commands::status_and_events_follow_an_ask_that_approve_settles_once,
        commands::reject_passes_its_message_on_and_always_covers_the_next_command,
        commands::abort_stops_the_turn,
        rollback::a_change_a_turn_and_a_session_are_rolled_back_and_redone_without_git,
        rollback::a_rollback_of_several_files_is_refused_whole_when_one_has_changed,
        prompts::prompt_sends_lines_of_a_file_to_a_new_or_a_named_session_and_waits,
        guard::the_agents_shell_may_read_but_not_act,
        ask_first::a_busy_project_finishes_its_turn_and_then_asks_while_other_projects_do_not,
        ask_first::plan_mode_and_deny_rules_stay,
        ask_first::opencode_run_is_left_alone,
        commands::approve_refuses_always_for_an_edit_and_applies_only_the_chosen_hunks,
        ask_first::it_is_switched_on_and_off_for_all_projects,
    ]);
}

fn with_loopbell_down(version: Version) {
    let world = World::new(version);
    harmless::install_and_stop(&world);
    world.play(chapters![
        harmless::with_loopbell_absent_opencode_starts_works_and_exits,
        harmless::ask_first_holds_while_loopbell_is_down_and_a_late_start_finds_the_ask,
        harmless::a_restart_finds_the_pending_ask,
        harmless::with_loopbell_killed_the_turn_goes_on,
        harmless::with_loopbell_frozen_opencode_starts_works_and_exits,
    ]);
}

#[test]
fn with_no_bridge_the_service_of_opencode_2_gives_alerts_review_and_prompts() {
    let world = World::new(Version::Two);
    world.notes.write("opencode.json", json!({"permission": {"edit": "ask"}}).to_string());
    launch::the_tray_app_attaches_to_a_running_daemon(&world);
    world.play(chapters![
        alerts::the_tray_lists_both_projects_and_its_icon_has_a_shape_for_each_state,
        alerts::an_ask_answered_in_the_terminal_is_withdrawn_and_other_asks_stay,
        alerts::a_finish_and_a_failure_ring_once_and_the_users_own_abort_is_silent,
        review::an_edit_shows_its_true_indented_lines_in_colour_and_is_allowed_by_mouse,
        review::a_command_is_shown_whole_and_takes_reject_and_always_by_mouse_and_keyboard,
        prompts::the_hotkey_sends_the_selection_and_an_instruction_to_the_active_session,
        guard::the_agents_shell_may_read_but_not_act,
        launch::the_window_says_what_the_bridge_would_add,
        launch::quit_leaves_a_daemon_that_the_tray_app_did_not_start,
    ]);
}

#[test]
fn with_no_bridge_the_log_of_opencode_1_gives_state_and_alerts() {
    let world = World::new(Version::One);
    launch::the_tray_app_attaches_to_a_running_daemon(&world);
    world.play(chapters![
        log_only::the_tray_shows_work_and_a_finish_rings_once,
        log_only::an_ask_may_be_waiting_until_its_process_logs_progress,
        log_only::a_failure_rings_with_its_reason_and_an_abort_is_silent,
        guard::the_agents_shell_may_read_but_not_act,
        launch::the_window_says_what_the_bridge_would_add,
    ]);
}
