//! Which chapters are played together, and in what surroundings.

use loopbell_tests::Version;
use serde_json::json;

use crate::demo::the_demo_plays_its_story_on_the_users_desktop_and_leaves_nothing_behind;
use crate::setup::a_bridge_that_fails_to_load_is_reported_with_the_reason_and_setup_repairs_it;
use crate::world::World;
use crate::{alerts, ask_first, asks, attention, commands, crowd, endings, go_to, guard, harmless, launch, listed};
use crate::{corners, first_load, log_only, prompts, review, rollback, seeing, trouble, ways};

on_both_versions!(
    on_the_desktop,
    on_the_command_line,
    with_loopbell_down,
    watching_terminals,
    watching_servers_with_no_tray_host,
    watching_a_listed_server_with_no_bridge,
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
        crate::index_page::one_click_indexes_a_project_and_the_page_does_its_upkeep,
        harmless::r31_a_frozen_notification_server_holds_up_neither_opencode_nor_an_answer,
        launch::a_second_start_opens_the_window_and_there_is_still_one_instance,
        launch::the_tray_app_restarts_a_dead_daemon_and_stops_it_on_quit,
    ]);
}

fn on_the_command_line(version: Version) {
    let world = World::new(version);
    let rules = json!({"permission": {"edit": {"*locked.txt": "deny"}, "glob": "ask"}});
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
        prompts::a_command_right_after_a_switch_of_session_is_not_for_the_one_before,
        guard::the_agents_shell_may_read_but_not_act,
        ask_first::a_busy_project_finishes_its_turn_and_then_asks_while_other_projects_do_not,
        ask_first::plan_mode_and_deny_rules_stay,
        ask_first::opencode_run_is_left_alone,
        commands::approve_refuses_always_for_an_edit_and_applies_only_the_chosen_hunks,
        corners::a_reject_beside_another_ask_lets_the_turn_go_on,
        corners::a_run_with_flags_is_left_alone_and_ctrl_c_ends_it_in_silence,
        corners::an_editors_edits_ask_first_too,
        corners::a_restart_finds_a_glob_ask,
        ask_first::it_is_switched_on_and_off_for_all_projects,
        ask_first::a_prompt_right_after_it_is_saved_in_the_settings_file_asks,
    ]);
}

fn with_loopbell_down(version: Version) {
    let world = World::new(version);
    harmless::install_and_stop(&world);
    world.play(chapters![
        harmless::with_loopbell_absent_opencode_starts_works_and_exits,
        harmless::the_plugin_heeds_only_a_listener_that_has_the_beacons_proof,
        harmless::ask_first_holds_while_loopbell_is_down_and_a_late_start_finds_the_ask,
        harmless::a_restart_finds_the_pending_ask,
        harmless::with_loopbell_killed_the_turn_goes_on,
        harmless::with_loopbell_frozen_opencode_starts_works_and_exits,
    ]);
}

fn watching_terminals(version: Version) {
    let world = World::new(version);
    version.unlock_features(&world.sandbox);
    launch::the_tray_app_attaches_to_a_running_daemon(&world);
    world.loopbell.ok(&["setup"]);
    world.connect_both();
    world.play(chapters![
        asks::a_permission_two_subagents_deep_rings_once_under_the_root,
        asks::a_short_command_is_answered_from_its_notification_but_a_long_one_or_an_edit_is_not,
        asks::questions_are_answered_in_a_form_and_on_the_command_line,
        asks::reminders_replace_the_notification_until_the_ask_is_answered_in_the_terminal,
        endings::a_tree_finishes_once_when_its_last_background_job_ends,
        trouble::a_retry_is_a_state_and_then_an_alert,
        trouble::silence_is_a_stall_that_can_be_stopped_but_output_and_an_open_ask_are_not,
        trouble::the_same_failing_edit_over_and_over_is_a_loop,
        attention::a_muted_project_is_silent_and_the_users_command_gets_the_other_alerts,
        attention::only_a_session_known_to_be_in_view_is_quiet_and_its_reminder_is_not,
        go_to::r9_it_raises_the_right_terminal_window_and_pane_and_shows_the_session,
        seeing::the_log_pane_and_the_logs_command_follow_a_turn,
        seeing::the_overlay_follows_a_loop_without_the_focus_and_stays_on_an_error,
        asks::a_plan_rings_as_a_question_and_no_does_not_approve_it,
        launch::a_restart_of_the_daemon_or_the_tray_app_rings_nothing_twice,
    ]);
}

fn watching_servers_with_no_tray_host(version: Version) {
    let world = World::new(version);
    version.unlock_features(&world.sandbox);
    launch::with_no_tray_host_the_window_opens_instead(&world);
    world.play(chapters![
        ways::serve_rings_once_even_when_it_is_listed_as_well,
        seeing::the_main_window_shows_worktrees_trees_and_progress_and_stops_a_turn,
        seeing::the_status_line_counts_what_is_going_on,
        go_to::with_no_terminal_it_opens_the_session_in_loopbell,
        attention::a_pause_holds_alerts_back_and_the_burst_after_it_is_folded,
        ways::an_attached_terminal_rings_once,
        ways::run_is_silent_about_its_asks,
        ways::acp_rings_once,
        ways::a_terminal_with_a_server_of_its_own_rings_once_and_quits_in_silence,
        go_to::it_never_switches_a_terminal_that_approves_by_itself,
        crowd::two_hundred_asks_in_ten_sessions_are_each_announced_once_under_their_project,
        crowd::r33_the_daemon_stays_flat_over_many_turns_and_then_rests,
        endings::a_process_killed_in_mid_turn_has_failed,
    ]);
}

fn watching_a_listed_server_with_no_bridge(version: Version) {
    let world = World::new(version);
    launch::the_tray_app_attaches_to_a_running_daemon(&world);
    world.play(chapters![
        listed::a_wrong_password_is_reported_but_never_shown_and_the_right_one_gives_alerts,
        listed::a_silent_connection_is_noticed_and_what_happened_meanwhile_rings_once,
        listed::a_restart_of_opencode_rings_nothing_twice,
        first_load::a_stop_during_it_spares_the_project_and_the_next_prompt,
        first_load::a_list_that_gives_up_on_it_leaves_the_project_working,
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
        crate::prompt_window::the_hotkey_sends_the_selection_and_an_instruction_to_the_active_session,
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
