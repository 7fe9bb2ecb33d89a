## Changes and rollback

change-unknown = No recorded change or session matches { $id }.
    .hint = `loopbell changes` lists them.
change-rolled-back = The change { $id } is rolled back already.
    .hint = `loopbell redo` undoes the last rollback.
nothing-to-roll-back = None of those changes is still applied.
    .hint = `loopbell changes` shows their state.
only-shell-changes = The files that are left changed while a shell command ran, so they may be your own work.
    .hint = Nothing was changed. Look at them with `loopbell diff { $id }`, and take them back by name with `loopbell rollback { $id }`.
only-gaps = That work was not recorded, so it cannot be rolled back.
    .hint = Nothing was changed. `loopbell changes` says why.
rollback-overtaken = Another rollback ran while this one was being worked out.
    .hint = Nothing was changed. Try again.
rollback-unknown = No rollback that can still be undone matches { $id }.
    .hint = It is undone already, or too old. `loopbell changes` shows the state of each change.
file-not-in-change = { $path } is not one of the files of this edit.
    .hint = `loopbell diff` shows them.
file-unreadable-now = { $path } is now a folder, unreadable or larger than 64 MiB.
    .hint = Nothing was changed. Move it aside, or roll back the other files by name.
file-not-text = { $path } is binary or too large, so it cannot be edited here.
    .hint = Accept it or leave it as a whole.
nothing-to-redo = There is no rollback to undo.
    .hint = `loopbell changes` shows the state of each change.
file-changed = { $path } has changed since, so nothing was overwritten.
    .hint = Look at it and try again. If its folder has become a link, put the folder back first.
file-unrecorded = There is no copy of { $path }: it was unreadable, larger than 64 MiB, a submodule or under a git filter.
    .hint = Nothing was changed. Roll back the other files by name, and restore this one from version control or a backup.
copy-damaged = The saved copy of { $path } is missing or damaged.
    .hint = Nothing was changed. Restore it from version control or a backup.
file-read-only = { $path } or its folder is read-only.
    .hint = Nothing was changed. Make it writable and try again.
disk-full = The disk that holds { $path } is full.
    .hint = Nothing was changed. Free some space and try again.
half-written = The write stopped partway and could not be taken back. { $cause }
    .hint = Remove that cause and restart loopbell, which then puts the files back.
journal-newer = The journal { $path } was written by a newer loopbell, so edits are not recorded.
    .hint = Update loopbell.
journal-failed = The journal failed, so edits may not be recorded: { $cause }.
    .hint = Check the free space on its disk, then restart loopbell.
journal-stopped = The journal has stopped, so edits are not recorded.
    .hint = Restart loopbell.
hunks-unsure = The exact result for { $path } is not known, so the edit cannot be split.
    .hint = Allow or reject it whole.
hunk-unknown = There is no hunk { $hunk }: the edit has { $count }.
    .hint = `loopbell diff` shows each hunk's number after its @@.
hunks-half-move = The move from { $from } to { $to } can only be taken whole.
    .hint = Name the hunks of both files, or of neither.

## What the agent is told

agent-rolled-back = The user has rolled back work of this session in the files below. Read them again before you edit them, and do not repeat that work unless you are asked to.
agent-redone = The user has undone a rollback, so this session's work is back in the files below. Read them again before you edit them.
agent-news-file = - { $path }
agent-news-removed = - { $path } (it no longer exists)
agent-news-part = - { $path } (only a part, at { $count ->
        [one] line
       *[other] lines
    } { $lines })
agent-news-more = - and { $count } more

## On the command line

help-changes = List the agent's recorded edits by turn, newest first
help-changes-limit = Only this many of the latest
help-rollback = Take edits back, all or nothing, and keep later work
help-rollback-changes = Ids from `changes`
help-rollback-turn = The last turn of this session that changed a file
help-rollback-at = With --turn: an earlier turn, by its number from `changes`
help-rollback-session = All edits of this session and its subagents
help-rollback-file = Only this file of one change; may be repeated
help-rollback-hunks = Only these hunks of one change, as `diff` numbers them
help-settle = Settle conflicts: `keep` or `restore` for all, or MARK=keep,restore for each place in one file; may be repeated
help-redo = Undo a rollback
help-redo-id = The id that a rollback or a redo printed; by default the last rollback
usage-settle = expected keep, restore or MARK=keep,restore
usage-one-change = --file and --hunks go with exactly one change.
    .hint = `loopbell changes` lists their ids.
cli-rolled-back = Rolled back (`loopbell redo { $id }` undoes this):
cli-redone = Undone (`loopbell redo { $id }` undoes this in turn):
cli-nothing-written = No file had to change.
cli-left = Left alone, as these changed while a shell command ran and may be your own work:
cli-no-changes = No changes are recorded. Edits are recorded while loopbell and its bridge run.
cli-turn = { $session }  turn { $turn }  { $title }
cli-applied = applied
cli-partly-undone = partly rolled back
cli-undone = rolled back
cli-cause-reviewed = as you accepted it
cli-cause-overwrote = overwrote your save
cli-cause-shell = while a shell command ran; may be your own work
cli-file-created = created
cli-file-deleted = deleted
cli-file-unrecorded = not recorded
cli-gap-no-snapshot = Not recorded: a shell command ran where opencode keeps no git snapshot, and may have changed files.
cli-gap-edit-unseen = Not recorded: an edit was made that the bridge did not report.
cli-gap-too-many = Not recorded: over 10,000 files or 128 MiB changed while a shell command ran, among them:
cli-conflict-file = { $path }  (mark { $mark })
cli-conflict-whole = It has been changed, created or deleted since, and can only be kept or restored whole.
cli-conflict-line = At line { $line }
cli-conflict-now = now (keep):
cli-conflict-written = as it was written:
cli-conflict-restored = from before (restore):
cli-conflict-empty = (no lines)
cli-conflicts = Later work is in the way in { $count ->
        [one] one file
       *[other] { $count } files
    }, so nothing was written.
    .hint = Repeat the command with `--settle keep` or `--settle restore`, or choose for each place with `--settle { $example }`.
cli-minutes-ago = { $count } min ago
cli-hours-ago = { $count } h ago
cli-days-ago = { $count } days ago
