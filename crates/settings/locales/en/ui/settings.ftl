## The settings window

settings-pages = Settings pages
settings-setup = Set-up
settings-general = General
settings-alerts = Alerts
settings-overlay = Overlay
settings-edits = Edits
settings-prompt = Prompt
settings-doctor = Doctor
settings-open-file = Open the file
settings-reset = Reset
settings-reset-of = Reset: { $label }
settings-add = Add
settings-add-to = Add to: { $label }
settings-new-in = New entry in: { $label }
settings-entry-of = { $label }: { $name }
settings-remove = Remove { $name }
settings-user-of = User for { $url }
settings-usual-user = User (opencode)
settings-password-of = Password for { $url }
settings-password-saved = Password saved
settings-no-password = Password
settings-forget-password = Forget the password
settings-record = { $label }: { $keys }. Press to record other keys.
settings-press-keys = Press the keys…
settings-hotkey-none = None
settings-hotkey-off = Switch off
unit-milliseconds = ms
unit-seconds = seconds
unit-days = days
unit-times = times
unit-pixels = px

## Its fields

setting-follow-system = System
setting-language = Language
setting-language-hint = The Chinese was translated by a model.
setting-theme = Theme
setting-light = Light
setting-dark = Dark
setting-text-size = Text size
setting-font = Interface font
setting-code-font = Code font
setting-system-font = System font
setting-start-at-login = Start at login
setting-sound = Play a sound with each alert
setting-remind = Remind me of an open ask after
setting-remind-hint = Each later reminder takes twice as long. 0 switches them off.
setting-stall = A turn is stalled after
setting-stall-hint = This long with no progress. Waiting for you does not count.
setting-retry = Tell me of retries after
setting-retry-hint = This long of a provider refusing or failing.
setting-loop = A turn is looping after
setting-loop-hint = The same call this often, with no file changing.
setting-settle = Wait before an alert
setting-settle-hint = An ask that settles by itself in this time stays silent.
setting-muted = Muted folders
setting-muted-hint = Their projects raise no alerts. Their asks are still listed.
setting-command = Command for each alert
setting-command-hint = It runs in a shell, and gets the alert as JSON on standard input.
setting-overlay = Progress overlay
setting-overlay-hint = A small window that shows the agent's steps. It never takes the focus.
setting-corner = Corner
setting-top-left = Top left
setting-top-right = Top right
setting-bottom-left = Bottom left
setting-bottom-right = Bottom right
setting-exclude = Steps to leave out
setting-exclude-hint = Tags such as FILE, or permissions such as read.
setting-ask-first = Ask before edits
setting-ask-first-hint = Each edit on this machine waits until you allow it. This needs the bridge.
setting-exceptions = Ask before edits, by folder
setting-exceptions-hint = Each holds for a folder and all below it, whatever the switch above says.
setting-open = When an edit asks, open
setting-open-hint = The review window opens without taking the focus.
setting-open-nothing = Nothing
setting-open-window = The review window
setting-open-tool = The diff tool
setting-tool = Diff tool
setting-tool-hint = It runs once for each file, with {"{"}before{"}"} and {"{"}after{"}"} filled in.
setting-try = Take back “Try it” after
setting-max-age = Keep recorded changes for
setting-max-size = Keep recorded changes up to
setting-max-size-hint = Past either limit the oldest go, and can no longer be rolled back.
setting-hotkey = Hotkey
setting-hotkey-hint = Opens a prompt with the text that you have selected.
setting-agent = Agent for new sessions
setting-model = Model for new sessions
setting-model-hint = provider/model, or provider/model:variant
setting-opencode-chooses = opencode's choice
setting-instructions = Instructions
setting-instructions-hint = They go with every prompt that loopbell sends.
setting-project-instructions = Instructions by folder
setting-project-instructions-hint = They are added for a folder and all below it.
setting-snippets = Snippets
setting-snippets-hint = Type / and the name in the prompt window.
setting-path = The opencode program
setting-path-hint = Leave it empty to look on your PATH and in the usual install folders.
setting-idle-stop = Stop loopbell's own server after
setting-idle-stop-hint = The opencode 1 server that loopbell starts ends after this long without work.
setting-servers = Other servers to watch
setting-servers-hint = A password is kept in the settings file, and is never shown here.

## The doctor

check-summary =
    { $count ->
        [0] All is well
        [one] One thing needs a look
       *[other] { $count } things need a look
    }
check-ok = Fine
check-warning = Warning
check-error = Error
check-open-log = Open the debug log

## Set-up

setup-version = Version { $version }
setup-not-found = opencode was not found on this computer.
setup-install-with = Install it with one of these commands:
setup-check-again = Check again
setup-bridge = Bridge
setup-absent = Not installed
setup-absent-hint = A small opencode plugin that lets you answer asks, see diffs, roll back edits and send prompts from here.
setup-install = Install the bridge
setup-remove = Remove the bridge
setup-will-write = Installing writes these files:
setup-wrote = Its files:
setup-removed = Removed, or put back as they were:
setup-waiting = Waiting for opencode
setup-waiting-hint = The bridge is installed. Start opencode, or restart it if it is already running.
setup-connected = Connected
setup-connected-hint = A running opencode has answered through the bridge.
setup-desktop = Desktop
