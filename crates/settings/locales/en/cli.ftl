## Help

help-about = The tray companion for opencode. With no command it starts the tray app, or opens its window.
help-after =
    An id may be shortened while it stays unique.
    Exit codes: 0 done, 1 failed, 2 usage, 3 refused with nothing changed.
help-json = Print JSON
help-dir = The project's folder
help-session = A session's id
help-status = List projects, sessions and open asks
help-status-line = Print one short line, for tmux and the like
help-status-waybar = Print that line as JSON for a Waybar module
help-answer = Answer a question
help-answer-values = An option or your own words, for each question; join several options with commas
help-goto = Raise the terminal of a session
help-pause = Silence all alerts for a while
help-pause-time = Such as 90s, 15m or 2h; off ends the pause
help-dismiss = Close an alert, by its id in `status --json`
help-events = Stream updates, one JSON object a line
help-diff = Show an ask or a recorded change
help-diff-tool = Open it in your diff tool
help-diff-upcoming = Show the edits that wait behind this ask, each with its seal
help-approve = Allow an ask, or a part of an edit
help-approve-always = Also allow matching commands from now on; refused for an edit
help-approve-hunks = Apply only these hunks, as `diff` numbers them
help-approve-file = Apply only this file; may be repeated
help-approve-edit = Write the file YOURS in place of what is proposed for PATH
help-approve-with = Also allow the upcoming edits with these seals, if they turn out as shown
help-approve-turn = Also allow later edits until this turn ends, except those with a warning
help-try = Put an edit in the real files until it is answered or its time is up
help-try-off = Take it back now
help-grants = List what "Always" has allowed
help-revoke = Take back what "Always" has allowed, by its id in `grants`
help-revoke-turn = Take back `approve --turn` for this session
help-reject-comment = Comment on a proposed line, or with a minus (PATH:-12) on a line of the present file
help-reject-stop = End the turn as well
help-reject-only = Skip this edit alone, and let the rest of its step go on
help-reject = Reject an ask; the agent goes on without it
help-reject-message = Tell the agent why
help-show = Open a window
help-daemon = Run the engine in the foreground, with no tray
usage-not-a-folder = this is not a folder
usage-time = give a time such as 90s, 15m or 2h, or off

## Results

cli-allowed = Allowed.
cli-rejected = Rejected.
cli-trying = The proposal is in the files. Approve it to keep it; a reject or the time limit takes it back.
cli-taken-back = The proposal is out of the files.
cli-revoked = Revoked.
cli-no-grants = No grants are saved for the open projects.
cli-grants-unlisted = opencode in { $path } does not list its grants. opencode 1 forgets them when it exits.
cli-nothing-upcoming = No edit waits behind this ask.
cli-upcoming = seal { $seal }
cli-upcoming-unsure = its result is not known until it asks
cli-warn-inexact = The preview of { $path } may not be exact.
cli-warn-outside = { $path } is outside the project.
cli-warn-secrets = { $path } may hold secrets.
cli-warn-ci = { $path } runs by itself, in CI or as a hook.
cli-warn-most-deleted = Most of { $path } would be deleted.
cli-warn-corrupts = { $path } is not UTF-8, and opencode would corrupt it. Approved here with the bridge, its other lines keep their bytes.
cli-warn-line-endings = The line endings of { $path } would change.
cli-warn-overwrites = { $path } exists, and would be overwritten.
cli-answered = Answered.
cli-shown = Shown.
cli-dismissed = Dismissed.
cli-paused = Alerts are paused. `loopbell pause off` resumes them.
cli-resumed = Alerts are on.
cli-line-state = { $count } { $state }
cli-line-paused = paused
cli-line-off = off
cli-nothing-running = No opencode is running.
cli-bridge-absent = The bridge is not installed; `loopbell doctor` says what it adds.
cli-unknown-project = Project unknown
cli-asks = asks
cli-may-ask = may ask
cli-state-working = working
cli-state-waiting = waiting
cli-state-retrying = retrying
cli-state-stalled = stalled
cli-state-failed = failed
cli-state-done = done
cli-state-idle = idle

## Problems

cli-remark-needs-part = opencode drops a message that goes with a plain approval.
    .hint = Name the hunks or files to apply, or send the message with `loopbell prompt`.
cli-not-in-ask = { $path } is not one file of this ask.
    .hint = `loopbell diff` shows their paths.
cli-comment-place = "{ $place }" names no line.
    .hint = Write it as PATH:LINE, such as src/cart.ts:12.
cli-version-unreadable = Could not read { $path }: { $cause }.
    .hint = The ask is still open. Give a readable file of UTF-8 text.
cli-no-session-there = No session is active there.
    .hint = Name one with --session; `loopbell status` lists them.
cli-tray-missing = Could not start { $path }: { $cause }.
    .hint = It belongs beside the `loopbell` program. Without a desktop, use `loopbell daemon`.
cli-tray-failed = The tray app did not start. { $said }
    .hint = `loopbell daemon` runs without a desktop, and shows any error of the daemon's own.
