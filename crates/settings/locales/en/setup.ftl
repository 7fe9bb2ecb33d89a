## Settings

settings-unreadable = Could not read the settings in { $path }: { $cause }.
    .hint = Save the file as UTF-8 text that you may read.
settings-mistake = { $path }, line { $line } ({ $key }): { $cause }
    .hint = Correct that line and save. Until then the last good settings stay in force.
settings-two-or-more = expected 2 or more
settings-wants-text = expected text in quotes
settings-wants-boolean = expected true or false
settings-wants-number = expected a whole number, neither too small nor too large
settings-wants-list = expected a list in square brackets
settings-wants-table = expected keys under a heading of their own, as in the comments of a new settings file
settings-wants-path = "{ $path }" is not a whole path; start it with / or ~
settings-unknown-step = { $item } is no tag or permission; `loopbell logs --help` lists them
settings-server-url = expected an address that starts with http:// or https://, with the password under its own key

## loopbell doctor

doctor-opencode = opencode { $version } is at { $path }.
doctor-no-opencode = opencode was not found.
    .hint = Install it with `{ $command }`, or give its path under [opencode] in the settings.
doctor-bridge = The bridge is installed and connected.
doctor-no-bridge = The bridge is not installed. It adds rollback and "Ask before edits", and on opencode 1 also diffs, answers and prompts.
    .hint = Run `loopbell setup`, then restart opencode.
doctor-bridge-unheard = The bridge is installed, but no opencode has been heard from.
    .hint = With loopbell running, start opencode, or restart one that was running before the install.
doctor-bridge-damaged = The bridge's file { $path } is missing or altered.
    .hint = Run `loopbell setup`, then restart opencode.
doctor-log = opencode's log is at { $path }.
doctor-no-log = opencode's log at { $path } cannot be read: { $cause }.
    .hint = It appears when opencode first runs.
doctor-settings = The settings in { $path } are valid.
doctor-daemon = The daemon is running.

## On the command line

help-mute = Silence one project's alerts
help-sound = Play a sound with each alert
help-overlay = Show the progress overlay
help-ask-first = Make the agent ask before it edits
help-ask-first-dir = Only in this project, not in all
help-setup = Install the bridge, loopbell's plugin for opencode
help-setup-remove = Remove it, leaving opencode's config as it was
help-doctor = Check everything, and say how to fix it
cli-saved = Saved.
cli-muted = { $place } is muted.
cli-unmuted = { $place } is not muted.
cli-all-projects = all projects
cli-ask-first-on = Edits ask first in { $place }, wherever the bridge runs. opencode 1 switches once it is idle.
cli-ask-first-off = Edits follow opencode's own rules in { $place }. opencode 1 switches once it is idle.
cli-installed = The bridge is installed in these files:
cli-installed-next = Start opencode, or restart one that is running, to connect it.
cli-no-opencode = opencode was not found. Install it with one of these:
cli-removed = The bridge is removed from these files:
cli-removed-next = A running opencode 1 keeps it until it is restarted.
cli-nothing-to-remove = The bridge is not installed.
cli-ok = ok
cli-warning = warning
cli-error = error
