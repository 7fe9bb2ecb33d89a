## The tray icon's tooltip

tray-starting = Starting…
tray-tip-idle = Idle
tray-tip-working =
    { $count ->
        [one] 1 session working
       *[other] { $count } sessions working
    }
tray-tip-needs-you =
    { $count ->
        [one] Needs you: 1 request
       *[other] Needs you: { $count } requests
    }
tray-tip-failed =
    { $count ->
        [one] 1 session failed
       *[other] { $count } sessions failed
    }
tray-tip-stalled =
    { $count ->
        [one] 1 session stalled
       *[other] { $count } sessions stalled
    }
tray-tip-paused = { $tip }. Alerts are paused.
tray-tip-down = Not watching opencode. Open loopbell to see why.

## The menu

tray-menu-ask = { $project } — { $request }
tray-menu-ask-unconfirmed = { $project } may be waiting — { $request }
tray-menu-working = { $name } — working
tray-menu-retrying = { $name } — retrying
tray-menu-stalled = { $name } — stalled
tray-menu-waiting = { $name } — needs you
tray-menu-failed = { $name } — failed
tray-menu-done = { $name } — finished
tray-menu-idle = { $name } — idle
tray-menu-branch = { $name } ({ $branch })
tray-menu-muted = { $label }, muted
tray-menu-mute = Mute alerts
tray-menu-unmute = Unmute alerts
tray-menu-pause = Pause alerts
tray-menu-pause-short = For 15 minutes
tray-menu-pause-hour = For 1 hour
tray-menu-pause-long = For 8 hours
tray-menu-resume = Resume alerts
tray-menu-more = { $count } more…
tray-menu-empty = No opencode is running
tray-menu-changes = Changes
tray-menu-log = Log
tray-menu-prompt = Send a prompt
tray-menu-open = Open loopbell
tray-menu-setup = Settings
tray-menu-debug-log = Debug log
tray-menu-quit =
    { $turns ->
        [0] Quit
        [one] Quit and stop 1 running turn
       *[other] Quit and stop { $turns } running turns
    }
tray-untitled = Untitled session
# Stands in for a project's name when its folder is not known.
tray-unknown-project = opencode

## What is asked, in the menu and in notifications

tray-ask-edit = Edit: { $summary }
tray-ask-command = Run: { $summary }
tray-ask-question = Question: { $summary }
tray-ask-other = Permission: { $summary }

## What a session does, and what can be done with it

tray-step-read = Reading { $target }
tray-step-edit = Editing { $target }
tray-step-command = Running { $target }
tray-step-search = Searching for { $target }
tray-step-web = Looking up { $target }
tray-step-subagent = Delegating “{ $target }”
tray-step-other = Using { $target }
tray-step-model = Thinking
tray-step-retry = Attempt { $attempt }: { $reason }
tray-go-to = Go to session
tray-stop = Stop

## Lengths of time

tray-seconds = { $seconds } s
tray-minutes =
    { $seconds ->
        [0] { $minutes } min
       *[other] { $minutes } min { $seconds } s
    }
tray-hours =
    { $minutes ->
        [0] { $hours } h
       *[other] { $hours } h { $minutes } min
    }

## Notifications

tray-alert-ask = { $project } needs you
tray-alert-reminder = { $project } still needs you
tray-alert-unconfirmed = { $project } may be waiting for permission
tray-alert-done = { $project } finished
tray-alert-failed = { $project } failed
tray-alert-stalled = { $project } has stalled
tray-alert-looping = { $project } is looping
tray-alert-overwritten = Your save in { $project } was overwritten
tray-alert-overwritten-files = An edit approved in opencode replaced what you had saved in { $files }
tray-alert-subagent = Subagent: { $name }
tray-alert-waited = Waiting for { $time }
tray-alert-took = Took { $time }
tray-alert-files =
    { $count ->
        [one] 1 file changed
       *[other] { $count } files changed
    }
tray-alert-no-progress = No progress for { $time }
tray-alert-last = Last activity: { $call }
tray-alert-last-model = Last activity: Waiting for the model
tray-alert-retrying = The provider keeps failing
tray-alert-retrying-for = The provider keeps failing, for { $time } now
tray-alert-repeats = Keeps repeating: { $call }
tray-alert-allow = Allow
tray-alert-reject = Reject
tray-alert-review = Review
tray-alert-changes = Show changes
tray-alert-answer = Show answer
tray-alert-restore = Restore my version
tray-alert-dismiss = Dismiss
tray-alert-open = Open
tray-notice-hotkey = loopbell's hotkey does not work
tray-notice-unsent = Your prompt was not sent
tray-notice-unopened = The debug log did not open

## The summary of a burst of notifications

tray-summary-asks =
    { $count ->
        [one] 1 request is waiting
       *[other] { $count } requests are waiting
    }
tray-summary-news =
    { $count ->
        [one] News from 1 session
       *[other] News from { $count } sessions
    }
tray-summary-project = { $project }: { $counts }
tray-summary-requests =
    { $count ->
        [one] 1 request
       *[other] { $count } requests
    }
tray-summary-overwritten =
    { $count ->
        [one] 1 save overwritten
       *[other] { $count } saves overwritten
    }
tray-summary-reminders = { $count } still waiting
tray-summary-stalled = { $count } stalled
tray-summary-looping = { $count } looping
tray-summary-failed = { $count } failed
tray-summary-done = { $count } finished
# Follows a count, for those in it that had no notification before.
tray-summary-new = { $all } ({ $count } new)

## Window titles

tray-window-main = loopbell
tray-window-review = loopbell: review
tray-window-prompt = loopbell: prompt
tray-window-overlay = loopbell: progress

## Starting

tray-usage = loopbell-tray takes no arguments but --show, with a view in JSON.
    .hint = To open a window, use `loopbell show`.
tray-no-display = There is no desktop to show loopbell's tray icon on.
    .hint = Start it from a graphical session, or run `loopbell daemon`, which needs none.
tray-cannot-start = The tray app could not start: { $cause }.
    .hint = Run `loopbell doctor`. `loopbell daemon` works without the tray app.
tray-cannot-draw = Could not update the tray or a window: { $cause }.
tray-daemon-cannot-start = loopbell's daemon could not be started from { $path }: { $cause }.
    .hint = Install loopbell again: `loopbell` and `loopbell-tray` belong in the same folder.
# The cause is what the daemon printed, in whole sentences. It may be empty.
tray-daemon-ended = loopbell's daemon keeps stopping. { $cause }
    .hint = It will be started again. To see more, quit loopbell and run `loopbell daemon` in a terminal.

## The desktop

tray-host-ok = The desktop shows tray icons.
tray-host-absent = This desktop shows no tray icons.
    .hint = On GNOME, install the AppIndicator extension; elsewhere, add a tray to your panel. Until then, `loopbell` opens the window.
tray-notifications-ok = The desktop shows notifications.
tray-notifications-absent = No notification service is running.
    .hint = Start one, such as dunst or mako.
tray-notifications-unresponsive = The notification service does not answer.
    .hint = Answer its request for permission if it shows one, or restart it.
tray-notifications-off = Notifications are switched off for loopbell.
    .hint = Allow them in the system's notification settings.
tray-notifications-not-bundled = macOS shows notifications only for programs in an app bundle.
    .hint = Start loopbell from loopbell.app.
tray-notifications-failed = A notification could not be shown: { $cause }.
    .hint = Check the system's notification settings. The tray icon still counts what needs you.
tray-overlay-wayland = Under Wayland the progress overlay would take the focus, so it is not shown.
    .hint = Start loopbell with GDK_BACKEND=x11 to have it, or switch it off.
tray-login-failed = Starting at login could not be changed: { $cause }.
    .hint = Add or remove loopbell-tray in your desktop's own list of startup programs.
tray-cannot-open = No program opened { $path }: { $cause }.
    .hint = Open it from your editor or your file manager.
# The desktop's keyboard settings list the hotkey under this name.
tray-hotkey-purpose = Send a prompt to opencode
tray-hotkey-ok = { $hotkey } opens the prompt.
tray-hotkey-off = The hotkey is switched off.
tray-hotkey-unreadable = The hotkey "{ $hotkey }" is not a key combination.
    .hint = In the settings file, spell it like Ctrl+Alt+Shift+Space.
tray-hotkey-taken = Another program already uses { $hotkey }.
    .hint = Choose another hotkey in the settings, or free this one and restart loopbell.
tray-hotkey-wayland = This Wayland desktop lets no program take { $hotkey } itself.
    .hint = In your desktop's keyboard settings, bind a key to `loopbell show prompt`.
tray-hotkey-declined = The desktop has given loopbell no hotkey.
    .hint = Give it one in your desktop's keyboard settings, or bind a key there to `loopbell show prompt`.
tray-hotkey-failed = { $hotkey } could not be made the hotkey: { $cause }.
    .hint = Choose another in the settings file, or bind a key to `loopbell show prompt`.

## The selection and the clipboard

tray-selection-ok = Selected text can be read.
tray-selection-unsupported = This Wayland desktop lets no other program read selected text.
    .hint = Switch XWayland on, or copy the text and paste it into the prompt.
tray-selection-too-large = The selected text is over { $mebibytes } MiB, so it was left out.
    .hint = Select less, or name the file in your prompt.
tray-selection-timed-out = The program with the selected text did not hand it over in time.
    .hint = Try again, or paste the text here.
tray-selection-not-permitted = loopbell is not allowed to read selected text.
    .hint = Allow it in System Settings, under Privacy & Security, Accessibility.
tray-selection-failed = The selected text could not be read: { $cause }.
    .hint = Copy it, and paste it into the prompt.
tray-clipboard-too-large = What is on the clipboard is over { $mebibytes } MiB, so it was left out.
    .hint = Save it to a file, and name that in your prompt.
tray-clipboard-timed-out = The program that holds the clipboard did not hand it over in time.
    .hint = Copy it again.
tray-clipboard-failed = The clipboard could not be read: { $cause }.
    .hint = Try pasting it instead.
tray-copy-failed = Nothing was copied: { $cause }.
    .hint = Select the text, and copy it with the keyboard.
