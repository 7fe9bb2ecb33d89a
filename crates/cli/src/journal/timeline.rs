//! Recorded changes as text, by session and turn.

use std::collections::BTreeMap;

use loopbell_model::*;
use loopbell_settings::text;

use crate::output::listed;

/// The newest turn comes first. Both lists are newest first.
pub fn lines(changes: &[Change], gaps: &[Gap]) -> Vec<String> {
    let changes = changes.iter().map(|it| (&it.origin, change(it)));
    let mut turns = BTreeMap::new();
    for (origin, rows) in changes.chain(gaps.iter().map(|it| (&it.origin, gap(it)))) {
        let turn = turns.entry((origin.turn, &origin.session)).or_insert_with(|| heading(origin));
        turn.extend(rows.into_iter().map(|row| format!("  {row}")));
    }
    if turns.is_empty() { vec![text!("cli-no-changes")] } else { turns.into_values().rev().flatten().collect() }
}

fn heading(origin: &Origin) -> Vec<String> {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (session, turn) = (origin.session.0.as_str(), origin.turn.to_string());
    let prompt = (!origin.prompt.is_empty()).then(|| format!("  > {}", one_line(&origin.prompt)));
    [text!("cli-turn", session = session, turn = turn, title = one_line(&origin.title))]
        .into_iter()
        .chain(prompt)
        .collect()
}

fn change(change: &Change) -> Vec<String> {
    let age = match loopbell_engine::now().saturating_sub(change.at) / 60_000 {
        minutes @ ..60 => text!("cli-minutes-ago", count = minutes),
        minutes @ ..2880 => text!("cli-hours-ago", count = minutes / 60),
        minutes => text!("cli-days-ago", count = minutes / 1440),
    };
    let cause = match change.cause {
        Cause::Edit => None,
        Cause::Reviewed => Some(text!("cli-cause-reviewed")),
        Cause::OverwroteSave => Some(text!("cli-cause-overwrote")),
        Cause::Shell => Some(text!("cli-cause-shell")),
    };
    let files = change.files.iter().map(|file| {
        let kind = match file.kind {
            FileChange::Created => Some(text!("cli-file-created")),
            FileChange::Modified => None,
            FileChange::Deleted => Some(text!("cli-file-deleted")),
        };
        let state = (change.state == ChangeState::PartlyRolledBack).then(|| state(file.state));
        noted(listed(&file.path), [kind, state, (!file.recorded).then(|| text!("cli-file-unrecorded"))])
    });
    [noted(format!("{}  {}  {age}", change.id, state(change.state)), [cause])].into_iter().chain(files).collect()
}

pub fn gap(gap: &Gap) -> Vec<String> {
    let reason = match gap.reason {
        GapReason::NoSnapshot => text!("cli-gap-no-snapshot"),
        GapReason::EditUnseen => text!("cli-gap-edit-unseen"),
        GapReason::TooMany => text!("cli-gap-too-many"),
    };
    [reason].into_iter().chain(gap.paths.iter().map(|path| listed(path))).collect()
}

fn state(state: ChangeState) -> String {
    match state {
        ChangeState::Applied => text!("cli-applied"),
        ChangeState::PartlyRolledBack => text!("cli-partly-undone"),
        ChangeState::RolledBack => text!("cli-undone"),
    }
}

fn noted(row: String, notes: impl IntoIterator<Item = Option<String>>) -> String {
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    if notes.is_empty() { row } else { format!("{row}  ({})", notes.join(", ")) }
}
