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
tray-tip-down = Not watching opencode. Open loopbell to see why.

## The menu

tray-menu-ask = { $project } — { $request }
tray-menu-ask-unconfirmed = { $project } may be waiting — { $request }
tray-menu-working = { $name } — working
tray-menu-waiting = { $name } — needs you
tray-menu-failed = { $name } — failed
tray-menu-done = { $name } — finished
tray-menu-idle = { $name } — idle
tray-menu-more = { $count } more…
tray-menu-empty = No opencode is running
tray-menu-changes = Changes
tray-menu-prompt = Send a prompt
tray-menu-open = Open loopbell
tray-menu-setup = Set-up
tray-menu-quit = Quit
tray-untitled = Untitled session
# Stands in for a project's name when its folder is not known.
tray-unknown-project = opencode

## What is asked, in the menu and in notifications

tray-ask-edit = Edit: { $summary }
tray-ask-command = Run: { $summary }
tray-ask-question = Question: { $summary }
tray-ask-other = Permission: { $summary }

## Notifications

tray-alert-ask = { $project } needs you
tray-alert-unconfirmed = { $project } may be waiting for permission
tray-alert-done = { $project } finished
tray-alert-failed = { $project } failed
tray-alert-review = Review
tray-alert-changes = Show changes
tray-alert-open = Open

## Window titles

tray-window-main = loopbell
tray-window-review = loopbell: review
tray-window-prompt = loopbell: prompt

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
tray-hotkey-ok = { $hotkey } opens the prompt.
tray-hotkey-off = The hotkey is switched off.
tray-hotkey-unreadable = The hotkey "{ $hotkey }" is not a key combination.
    .hint = In the settings file, spell it like Ctrl+Alt+Shift+Space.
tray-hotkey-taken = Another program already uses { $hotkey }.
    .hint = Choose another hotkey in the settings file, or free this one and restart loopbell.
tray-hotkey-wayland = Under Wayland, loopbell cannot take { $hotkey } itself.
    .hint = In your desktop's keyboard settings, bind a key to `loopbell show prompt`.
tray-hotkey-failed = { $hotkey } could not be made the hotkey: { $cause }.
    .hint = Choose another in the settings file, or bind a key to `loopbell show prompt`.

## The selection

tray-selection-too-large = The selected text is over { $mebibytes } MiB, so it was left out.
    .hint = Select less, or name the file in your prompt.
tray-selection-timed-out = The program with the selected text did not hand it over in time.
    .hint = Try again, or paste the text here.
tray-selection-not-permitted = loopbell is not allowed to read selected text.
    .hint = Allow it in System Settings, under Privacy & Security, Accessibility.
tray-selection-failed = The selected text could not be read: { $cause }.
    .hint = Paste it here instead.
