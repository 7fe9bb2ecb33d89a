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
help-approve = Allow an ask
help-approve-always = Also allow matching commands from now on; refused for an edit
help-approve-hunks = Apply only these hunks, as `diff` numbers them
help-reject = Reject an ask; the agent goes on without it
help-reject-message = Tell the agent why
help-show = Open a window
help-daemon = Run the engine in the foreground, with no tray
usage-not-a-folder = this is not a folder
usage-time = give a time such as 90s, 15m or 2h, or off

## Results

cli-allowed = Allowed.
cli-rejected = Rejected.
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

cli-no-session-there = No session is active there.
    .hint = Name one with --session; `loopbell status` lists them.
cli-tray-missing = Could not start { $path }: { $cause }.
    .hint = It belongs beside the `loopbell` program. Without a desktop, use `loopbell daemon`.
cli-tray-failed = The tray app did not start. { $said }
    .hint = `loopbell daemon` runs without a desktop, and shows any error of the daemon's own.
