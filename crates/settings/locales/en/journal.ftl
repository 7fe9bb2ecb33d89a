## Changes and rollback

change-unknown = No recorded change or session matches { $id }.
    .hint = `loopbell changes` lists them.
change-rolled-back = The change { $id } is rolled back already.
    .hint = `loopbell redo` undoes the last rollback.
nothing-to-roll-back = None of those changes is still applied.
    .hint = `loopbell changes` shows their state.
nothing-to-redo = There is no rollback to undo.
    .hint = `loopbell changes` shows the state of each change.
file-changed = { $path } has changed since, so nothing was overwritten.
    .hint = Roll back the later changes to it first, or take this one out by hand.
file-unrecorded = There is no copy of { $path }: it was unreadable or larger than 64 MiB.
    .hint = Nothing was changed. Restore it from version control or a backup.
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

## On the command line

help-changes = List the agent's recorded edits, newest first
help-rollback = Take edits back, all or nothing
help-rollback-changes = Ids from `changes`
help-rollback-turn = The last turn of this session that changed a file
help-rollback-session = All edits of this session and its subagents
help-redo = Undo the last rollback
cli-rolled-back = Rolled back (`loopbell redo` undoes this):
cli-redone = The rollback is undone:
cli-no-changes = No changes are recorded. Edits are recorded while loopbell and its bridge run.
cli-applied = applied
cli-undone = rolled back
cli-minutes-ago = { $count } min ago
cli-hours-ago = { $count } h ago
cli-days-ago = { $count } days ago
