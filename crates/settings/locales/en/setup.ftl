## Settings

settings-unreadable = Could not read the settings in { $path }: { $cause }.
    .hint = Save the file as UTF-8 text that you may read. Until then the last good settings stay in force.
settings-not-utf8 = it is not UTF-8
settings-too-large = it is not a file of at most 1 MiB
settings-mistake = { $path }, line { $line } ({ $key }): { $cause }
    .hint = Correct that line and save. Until then the last good settings stay in force.
settings-mistake-line = { $path }, line { $line }: { $cause }
    .hint = Correct that line and save. Until then the last good settings stay in force.
settings-refused = Not saved ({ $key }): { $cause }
settings-read-only = The settings in { $path } are read-only.
    .hint = Make the file writable, or change it where it is managed.
settings-busy = Another program keeps changing the settings in { $path }, so nothing was saved.
    .hint = Try again.
settings-editing-key = { $keys } is a key that shells and editors need, and a hotkey would take it from all of them.
    .hint = Hold Ctrl and Alt together, or choose a function key.
settings-syntax = this is not TOML ({ $cause })
settings-curly-quotes = curly quotes are not TOML; use straight ones (")
settings-backslash = in double quotes a backslash is an escape; put a Windows path in single quotes, as in 'C:\code'
settings-carriage-return = lines must end in LF or CRLF, not in CR alone
settings-duplicate = this is given twice; keep one
settings-misspelled = it is spelled { $name }
settings-misplaced = it belongs under [{ $table }]
settings-unknown-key = there is no such key; here there are { $keys }
settings-no-such-key = there is no such key
settings-wrong-value = this key cannot hold that value
settings-wants-text = expected text in quotes
settings-wants-boolean = expected true or false, in lower case and without quotes
settings-wants-number = expected a whole number from { $least } to { $most }
settings-wants-at-least = expected a whole number, { $least } or more
settings-wants-choice = expected one of { $choices }
settings-wants-list = expected a list of texts in square brackets
settings-wants-table = this is a heading, with keys under it
settings-wants-servers = expected one [[opencode.servers]] block for each server, with a url
settings-wants-path = "{ $path }" is not a whole path; start it with /, ~ or a drive
settings-wants-word = a snippet's name is one word, without the /
settings-wants-hotkey = expected any of Ctrl, Alt, Shift and Super (the Windows or Command key), then one key, as in "Ctrl+Alt+K"
settings-wants-model = expected provider/model or provider/model:variant
settings-unknown-step = { $item } is no tag or permission; `loopbell logs --help` lists them
settings-wants-local-model = expected a model's name on Hugging Face, as owner/name, or the whole path of its folder
settings-wants-url = expected an address that starts with http:// or https://, and holds no password
settings-server-url = expected an address that starts with http:// or https://, with the password under its own key

## loopbell doctor

doctor-opencode = opencode { $version } is at { $path }.
doctor-opencode-newer = opencode { $version } at { $path } is newer than any tested with loopbell ({ $tested }).
    .hint = loopbell keeps working and skips what it does not know. If something is missing, update loopbell.
doctor-opencode-older = opencode { $version } at { $path } is older than any tested with loopbell ({ $tested }).
    .hint = loopbell keeps working as far as it can. If something is missing, run `opencode upgrade`.
doctor-wrong-path = { $path }, which the settings name as opencode, does not run as opencode.
    .hint = Correct it, or run `loopbell settings unset opencode.path` to look on your PATH.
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
doctor-no-notifiers = No other notifier was found in opencode's global config.
doctor-own-notifier = opencode's own alerts are on, so you may be told twice.
    .hint = Set { $key } to false in { $path }.
doctor-listed-notifier = The plugin { $name } looks like a notifier, so you may be told twice.
    .hint = Take it out of the plugin list in { $path }, and restart opencode.
doctor-local-notifier = The plugin { $path } looks like a notifier, so you may be told twice.
    .hint = Move it out of that folder, and restart opencode.
doctor-index =
    { $count ->
        [0] The code index is off in every project.
        [one] The code index is on in 1 project.
       *[other] The code index is on in { $count } projects.
    }
doctor-other-folders = In your shell, opencode uses { $theirs }, but loopbell goes by { $ours }.
    .hint = Quit loopbell and run `loopbell` in that shell, or set the XDG variables for your whole desktop.
doctor-config-dir = Your shell sets OPENCODE_CONFIG_DIR to { $theirs }, so opencode 2 does not load the bridge from { $ours }.
    .hint = Run `loopbell setup`, which installs it there too if that is a full path that you can write to.
doctor-index-no-folder = The code index is on in { $path }, which is no longer a folder.
    .hint = Switch it off with `loopbell index off --dir FOLDER`.
doctor-index-in-part =
    { $count ->
        [one] The code index of { $path } lacks 1 file that could not be read or parsed.
       *[other] The code index of { $path } lacks { $count } files that could not be read or parsed.
    }
    .hint = Run `loopbell index status` there for the reasons.
doctor-debug-log = For a bug report, loopbell's debug logs are in { $path }.

## On the command line

help-mute = Silence one project's alerts
help-sound = Play a sound with each alert
help-overlay = Show the progress overlay
help-ask-first = Make the agent ask before it edits
help-ask-first-dir = Only in this project, not in all
help-setup = Install the bridge, loopbell's plugin for opencode
help-setup-remove = Remove it, leaving opencode's config as it was
help-doctor = Check everything, and say how to fix it
help-settings = List the settings, or change one
help-settings-get = Print one setting, or all under a heading
help-settings-set = Change one setting, and keep the file's comments
help-settings-unset = Put a setting back to its default, or remove an entry from a table
help-settings-path = Print where the settings file is
help-settings-key = Such as app.theme, prompt.projects.~/shop or opencode.servers.http://host:4096.password
help-settings-value = The value, or the items of a list; - reads it from standard input
cli-no-such-setting = There is no setting { $key }.
    .hint = `loopbell settings` lists them.
cli-unreadable-value = Could not read the value from standard input: { $cause }.
cli-hidden = (hidden)
cli-saved = Saved.
cli-muted = { $place } is muted.
cli-unmuted = { $place } is not muted.
cli-all-projects = all projects on this machine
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

## The man page and completions

help-completions = Print the completion script for a shell
help-manual = Print the man page
manual-summary = tray companion for the opencode coding agent
manual-synopsis = SYNOPSIS
manual-commands = COMMANDS
manual-files = FILES
manual-files-text =
    ~/.config/loopbell/settings.toml holds every setting, with comments.
    ~/.local/share/loopbell holds the journal of the agent's edits.
    ~/.local/state/loopbell holds open alerts and loopbell's own logs.
    These follow XDG_CONFIG_HOME, XDG_DATA_HOME and XDG_STATE_HOME.
manual-tray = THE TRAY APP
manual-tray-text = loopbell-tray draws the tray icon, notifications and windows, and starts the daemon. The desktop's menu starts it; in a terminal, run loopbell.

## Requests

request-unknown = The daemon does not understand this request.
    .hint = If loopbell was just updated, quit it and start it again.
request-crashed = loopbell failed while it served this request.
    .hint = Please report it, with the debug log that `loopbell doctor` names.
