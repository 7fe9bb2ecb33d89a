## Help

help-about = The tray companion for opencode. With no command it starts the tray app, or opens its window.
help-after =
    An id may be shortened while it stays unique.
    Exit codes: 0 done, 1 failed, 2 usage, 3 refused with nothing changed.
help-json = Print JSON
help-dir = The project's folder
help-session = A session's id
help-status = List projects, sessions and open asks
help-events = Stream updates, one JSON object a line
help-diff = Show an ask or a recorded change
help-approve = Allow an ask
help-approve-always = Also allow matching commands from now on; refused for an edit
help-approve-hunks = Apply only these hunks, as `diff` numbers them
help-reject = Reject an ask; the agent goes on without it
help-reject-message = Tell the agent why
help-ask-first = Make the agent ask before it edits
help-ask-first-dir = Only in this project, not in all
help-changes = List the agent's recorded edits, newest first
help-rollback = Take edits back, all or nothing
help-rollback-changes = Ids from `changes`
help-rollback-turn = The last turn of this session that changed a file
help-rollback-session = All edits of this session and its subagents
help-redo = Undo the last rollback
help-prompt = Send a prompt to the active session
help-prompt-new = Start a new session for it
help-prompt-file = Quote this file
help-prompt-lines = Quote only these lines of it
help-prompt-wait = Wait for the turn to end, and print the answer
help-prompt-text = The prompt, or - to read it from standard input
help-abort = Stop the active session's turn
help-show = Open a window
help-setup = Install the bridge, loopbell's plugin for opencode
help-setup-remove = Remove it, leaving opencode's config as it was
help-doctor = Check everything, and say how to fix it
help-daemon = Run the engine in the foreground, with no tray
usage-not-a-folder = this is not a folder
usage-line-range = give the first and the last line, counted from 1, as in 10-24

## Results

cli-allowed = Allowed.
cli-rejected = Rejected.
cli-aborted = Stopped.
cli-sent = Sent to { $session }.
cli-all-projects = all projects
cli-ask-first-on = Edits ask first in { $place }, wherever the bridge runs. opencode 1 switches once it is idle.
cli-ask-first-off = Edits follow opencode's own rules in { $place }. opencode 1 switches once it is idle.
cli-rolled-back = Rolled back (`loopbell redo` undoes this):
cli-redone = The rollback is undone:
cli-installed = The bridge is installed in these files:
cli-installed-next = Start opencode, or restart one that is running, to connect it.
cli-no-opencode = opencode was not found. Install it with one of these:
cli-removed = The bridge is removed from these files:
cli-removed-next = A running opencode 1 keeps it until it is restarted.
cli-nothing-to-remove = The bridge is not installed.
cli-no-changes = No changes are recorded. Edits are recorded while loopbell and its bridge run.
cli-applied = applied
cli-undone = rolled back
cli-minutes-ago = { $count } min ago
cli-hours-ago = { $count } h ago
cli-days-ago = { $count } days ago
cli-nothing-running = No opencode is running.
cli-bridge-absent = The bridge is not installed; `loopbell doctor` says what it adds.
cli-unknown-project = Project unknown
cli-asks = asks
cli-may-ask = may ask
cli-state-working = working
cli-state-waiting = waiting
cli-state-failed = failed
cli-state-done = done
cli-state-idle = idle
cli-ok = ok
cli-warning = warning
cli-error = error

## Problems

cli-nothing-to-abort = No session is on screen there, so nothing was stopped.
    .hint = Name one with --session; `loopbell status` lists them.
cli-turn-failed = The turn failed: { $reason }
    .hint = The prompt was delivered, and the session is still there.
cli-turn-stopped = The turn was stopped before it finished.
    .hint = The prompt was delivered.
cli-no-such-line = { $path } has no line { $line }.
    .hint = Save the file, or correct --lines.
cli-unreadable = Could not read { $path }: { $cause }.
    .hint = Nothing was sent. Give a readable file of UTF-8 text.
cli-tray-missing = Could not start { $path }: { $cause }.
    .hint = It belongs beside the `loopbell` program. Without a desktop, use `loopbell daemon`.
cli-tray-failed = The tray app did not start. { $said }
    .hint = `loopbell daemon` runs without a desktop, and shows any error of the daemon's own.
