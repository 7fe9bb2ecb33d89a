# The windows.

## Everywhere

loading = Loading…
close = Close
back = Back
next = Next
previous = Previous
press = Press
remove = Remove
dismiss = Dismiss
keys = Keys
key-ctrl = Ctrl
key-shift = Shift
key-alt = Alt
key-enter = Enter
key-escape = Esc
reply-unexpected = loopbell gave an answer that this window does not know. Quit it and start it again.
start-opencode = Run opencode in a project's folder and it will appear here.
project-unknown = Unknown project
session-untitled = Untitled session

ago-now = just now
ago-minutes = { $count }m ago
ago-hours = { $count }h ago
ago-days = { $count }d ago

span-seconds = { $seconds }s
span-minutes = { $minutes }m
span-hours = { $hours }h { $minutes }m

state-working = Working
state-retrying = Retrying
state-stalled = Stalled
state-waiting = Needs you
state-failed = Failed
state-done = Finished
state-idle = Idle

ask-edit = Edit
ask-command = Command
ask-question = Question
ask-other = Permission
ask-unconfirmed = May be waiting
ask-waited = Waiting { $time }
ask-from = From subagent “{ $title }”

## What an agent is doing

doing-read = Reading { $target }
doing-edit = Editing { $target }
doing-command = Running { $target }
doing-search = Searching for { $target }
doing-web = Looking up { $target }
doing-subagent = Delegating { $target }
doing-other = Using { $target }
doing-retry = Attempt { $attempt }: { $reason }
doing-again = Looping: { $activity }

step-started = Started
step-edited = Edited { $path }
step-asked = Waiting for you: { $summary }
step-answered = Answered
step-rejected = Rejected
step-retrying = Retrying: { $reason }
step-failed = Failed: { $reason }
step-stopped = Stopped

## What the bridge would add

open-setup = Open Set-up
bridge-adds-log = Seen only in opencode's log. The bridge would add answering asks, diffs, rollback and prompts.
bridge-adds-service = Seen through opencode's service. The bridge would add rollback, asking before edits and knowing which session is on screen.
bridge-restart = It is installed: restart opencode to load it.

## The main window

tabs = Views
tab-sessions = Sessions
tab-changes = Changes
tab-log = Log
tab-setup = Set-up
quit = Quit

sessions-empty = No opencode is running
sessions-none = No sessions yet
ask-first = Ask before edits
ask-first-in = Ask before edits in { $project }
stop = Stop
stop-session = Stop { $title }
dismiss-session = Dismiss { $title }
see-changes = See changes
see-changes-of = See changes of { $title }
review = Review
review-ask = Review { $summary }
review-asks = Review asks
send-prompt = Send a prompt
open = Open
open-session = Open { $title }
session-not-listed = That session is no longer open in any opencode.
worktree-count = { $count } worktrees
state-count =
    { $state ->
        [waiting]
            { $count ->
                [one] 1 needs you
               *[other] { $count } need you
            }
        [failed] { $count } failed
        [stalled] { $count } stalled
        [retrying] { $count } retrying
       *[working] { $count } working
    }
time-running = Time running
time-waited = Time waited
time-stalled = Time stalled
todo-short = { $done }/{ $total }
todo-done = To-dos done: { $done } of { $total }
token-count = Tokens: { $count }
cost-under = <{ $cost }

mute = Mute
mute-project = Mute { $project }
unmute = Unmute
unmute-project = Unmute { $project }
muted = Muted
pause = Pause alerts
pause-minutes = { $count } minutes
pause-hours =
    { $count ->
        [one] 1 hour
       *[other] { $count } hours
    }
paused-until = Paused until { $time }
resume = Resume

recent = Recent alerts
recent-show = Show recent alerts
recent-hide = Hide recent alerts
recent-reminder = Reminder
recent-looping = Looping
recent-files =
    { $count ->
        [one] 1 file changed
       *[other] { $count } files changed
    }

log-entries = Entries
log-project = Project
log-session = Session
log-all-projects = All projects
log-all-sessions = All sessions
log-tags = Show only these tags
log-find = Filter by text
log-clear = Clear filters
log-empty = Nothing is logged yet
log-no-match = No entry matches
log-no-match-hint = New entries that match will appear here.
log-raw = As opencode wrote it
log-live = A live event, which is not in opencode's log
log-follow = Follow
log-follow-new = Follow ({ $count } new)

changes-need-bridge = Recording changes needs the bridge. Edits made without it cannot be rolled back here.
changes-empty = No changes recorded
changes-empty-hint = Each edit that an agent makes is listed here, ready to be rolled back.
changes-of = Only the changes of “{ $title }”
changes-all = Show all
changes-older = Show older
change-detail = The change
change-rolled-back = Rolled back
roll-back = Roll back
undo-rollback = Undo rollback
outcome-rolled-back = The change was rolled back.
outcome-undone = The rollback was undone.
outcome-restored = Restored
outcome-removed = Removed

setup-opencode = opencode
setup-version = Version { $version }
setup-not-found = opencode was not found on this computer.
setup-install-with = Install it with one of these commands:
setup-check-again = Check again
setup-bridge = Bridge
setup-absent = Not installed
setup-absent-hint = A small opencode plugin that lets you answer asks, see diffs, roll back edits and send prompts from here.
setup-install = Install the bridge
setup-will-write = Installing writes these files:
setup-wrote = Its files:
setup-removed = Removed, or put back as they were:
setup-waiting = Waiting for opencode
setup-waiting-hint = The bridge is installed. Start opencode, or restart it if it is already running.
setup-connected = Connected
setup-connected-hint = A running opencode has answered through the bridge.
setup-edits = Edits
setup-ask-first =
    In all projects, each edit waits until you allow it.{ $bridge ->
        [absent] {" "}This needs the bridge.
       *[other] {""}
    }
setup-alerts = Alerts
setup-sound = Play a sound
setup-sound-hint = Each notification comes with a sound.
setup-overlay = Progress overlay
setup-overlay-hint = A small window in a corner shows the agent's steps. It never takes the focus.
setup-hotkey = Hotkey
setup-hotkey-hint = opens a prompt with the text that you have selected.
setup-hotkey-off = Switched off. Set one in the settings file, or bind “loopbell show prompt” to a key.
setup-desktop = Desktop
setup-settings = Settings file

## Diffs

file-count = { $count } files
file-created = Created
file-modified = Modified
file-deleted = Deleted
file-moved = Moved
file-moved-from = from { $path }
diff-of = Changes to { $path }
diff-unfold = Show { $count } unchanged lines
diff-empty = The file is empty.
diff-same = The content is unchanged.
diff-opaque = Binary, or too large to show. Size in bytes: { $before } before, { $after } after.
diff-inexact = This preview may not be exact.
diff-inexact-hint = It is opencode's own diff, in which the indentation can differ from the file's.
diff-lossy = This file holds bytes that are not UTF-8, and an edit may corrupt them.
diff-lossy-hint = They are shown as �, so a change to them cannot be seen here.
# Each side is LF, CRLF or mixed.
diff-endings =
    Line endings change from { $before ->
        [mixed] a mix
       *[other] { $before }
    } to { $after ->
        [mixed] a mix
       *[other] { $after }
    }.
diff-bom-added = A byte order mark (BOM) is added.
diff-bom-removed = The byte order mark (BOM) is removed.
diff-newline-added = A newline is added at the end of the file.
diff-newline-removed = The newline at the end of the file is removed.

## The review window

allow = Allow
always = Always
reject = Reject
answer = Answer
go-to-session = Go to session
review-queue = Waiting for you
review-detail = What is asked
review-empty = Nothing needs you
review-empty-hint = When an agent asks for a permission or has a question, it appears here.
review-next = Next ask
review-settled = This ask is no longer waiting.
review-settled-hint = It was answered elsewhere, or its session stopped.
review-not-answered = Your earlier answer to “{ $summary }” did not go through.
review-command =
    { $lines ->
        [one] Run this command?
       *[other] Run this command of { $lines } lines?
    }
review-command-folder = In { $folder }
review-permission = Give the permission “{ $permission }”?
review-in-opencode = This cannot be answered here: answer it in opencode.
review-unconfirmed = opencode may be waiting for permission
review-unconfirmed-hint = Its log does not say when an ask is answered, so this one may be settled already.
review-reason = Reason for rejecting (optional)
review-always-covers = “Always” also allows, from now on:
review-rejects-others =
    { $count ->
        [one] Rejecting also rejects this session's other ask.
       *[other] Rejecting also rejects this session's { $count } other asks.
    }

question-one = Choose one
question-any = Choose one or more
question-own = Your own answer
question-own-choice = Use my own words
question-progress = { $done } of { $total } answered

## The prompt window

prompt-box = Prompt
prompt-placeholder = Tell the agent what to do…
prompt-placeholder-selection = What should the agent do with the selection?
prompt-send = Send
prompt-sending = Sending…
prompt-new-line = New line
prompt-target = Where the prompt goes
prompt-targets = Sessions and projects
prompt-change = Change
prompt-choose = Choose
prompt-new-session = New session in { $project }
prompt-session-id = Session { $id }
prompt-no-target = No session to send to
prompt-none-active = No session is active. Choose one, or a project for a new one.
prompt-not-running = No opencode is running.
prompt-needs-bridge = No opencode can be reached. Start it in your project; the bridge lets any of its sessions take prompts.
prompt-busy = This session is working. Your prompt arrives after its current step.
prompt-waiting = This session is waiting on an ask. Your prompt arrives after that is answered.
prompt-gone = This session's opencode has exited. Choose another session.
prompt-too-long = A prompt and its selection can hold { $limit } MiB together. Shorten it, or remove the selection.
prompt-selection = Selection
prompt-selection-remove = Remove the selection
prompt-selection-size =
    { $count ->
        [one] 1 character
       *[other] { $count } characters
    }
