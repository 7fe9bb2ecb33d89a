## The timeline

changes-need-bridge = Recording changes needs the bridge. Edits made without it cannot be rolled back here.
changes-empty = No changes recorded
changes-empty-hint = Each edit that an agent makes is listed here, ready to be rolled back.
changes-all = Show all sessions
changes-older = Show older changes
changes-cut-short = Its older changes may not be listed yet. A rollback takes those in too.
timeline = Sessions, turns and edits
turn-no-prompt = The prompt was not seen
turn-missing = Nothing is recorded for this turn
turn-missing-hint = It changed no files, or its changes are past the journal's age or size limit.
turn-count =
    { $count ->
        [one] 1 turn
       *[other] { $count } turns
    }
edit-count =
    { $count ->
        [one] 1 edit
       *[other] { $count } edits
    }
edit-number = Edit { $number }
changed-file-count =
    { $count ->
        [one] 1 file
       *[other] { $count } files
    }
changed-files = Changed files
# The first file of a change, and how many others it has.
change-files = { $name } +{ $count }
# The end of a list of files, as in "a, b, and 3 more".
more-files = { $count } more
change-rolled-back = Rolled back
change-partly-rolled-back = Partly rolled back
change-reviewed = Reviewed
change-reviewed-hint = The part of an edit that you accepted, or your own version of it.
change-shell = May be yours
change-shell-hint = These files changed while a shell command ran, so this may be your own work.
shell-work-left = Some files changed while a shell command ran, and may be your own work. They are rolled back only if you pick them.
change-overwrote = Overwrote your save
overwrote-save = An edit overwrote what you had saved in { $files } while it waited for approval.
change-open-tool = Open in diff tool

## What was not recorded

not-recorded = Not recorded
not-all-recorded = Not everything was recorded
nothing-recorded = Nothing here can be rolled back
gap-no-snapshot = Not recorded: whatever shell commands changed. opencode keeps no snapshots here, as in any folder outside git.
gap-too-many = Not recorded: what a shell command changed, as that was over 10,000 files or 128 MiB.
gap-edit = Not recorded: an edit that the bridge did not report.
gap-edits-of = Not recorded: edits to { $files }, which the bridge did not report.
gap-files = Not recorded: { $files }. A file that is too large or unreadable cannot be rolled back.

## Rolling back

roll-back-session = Roll back session
roll-back-turn = Roll back turn
roll-back-edit = Roll back edit
roll-back-files = Roll back these files
roll-back-file = Roll back file
roll-back-file-named = Roll back file { $path }
roll-back-hunk = Roll back hunk
roll-back-hunk-named = Roll back hunk { $number } of { $path }
roll-back-again = Roll back again
restore-mine = Restore my version
undo-rollback = Undo rollback
undo-last-rollback = Undo last rollback

outcome = Result of the rollback
outcome-files = What happened to each file
outcome-rolled-back =
    { $count ->
        [one] Rolled back in 1 file.
       *[other] Rolled back in { $count } files.
    }
outcome-undone =
    { $count ->
        [one] The rollback was undone in 1 file.
       *[other] The rollback was undone in { $count } files.
    }
outcome-save-restored = Your version is back.
outcome-nothing = No file was changed.
outcome-restored = Restored
outcome-removed = Removed
outcome-reapplied = Put back
outcome-settled = Settled as you chose
outcome-kept = Kept as it was
outcome-left = Left alone: it may be your own work

## Conflicts

conflict-title = Later work is in the way
conflict-hint = Nothing has been written. Choose what stays; you can undo it afterwards.
conflict-changed-again = A file changed again while you were choosing. This is how it is now.
conflict-places = Conflicts
conflict-line = Line { $line }
conflict-whole-file = Whole file
conflict-whole = This file cannot be merged line by line: it is binary, or has been created, deleted or replaced.
conflict-choice = What stays
conflict-keep = Keep what is there now
conflict-restore = Restore what was there before the agent
conflict-reapply = Put back what the rollback took out
conflict-keep-file = Keep the file as it is now
conflict-restore-file = Make it as it was before the agent, which may remove it
conflict-reapply-file = Make it as it was before the rollback, which may remove it
conflict-written = What the agent wrote
conflict-left = What the rollback left
conflict-no-lines = No lines
conflict-cut = { $count } more characters are not shown.
conflict-keep-all = Keep all
conflict-restore-all = Restore all
side-keep = Keep
side-restore = Restore
conflict-open =
    { $count ->
        [0] Ready.
        [one] 1 conflict to settle
       *[other] { $count } conflicts to settle
    }
conflict-cancel = Cancel
conflict-roll-back = Roll back as chosen
conflict-undo = Undo as chosen
