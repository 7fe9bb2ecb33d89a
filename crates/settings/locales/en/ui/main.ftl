# The windows.

## Everywhere

loading = Loading…
close = Close
back = Back
next = Next
previous = Previous
choose = Choose
remove = Remove
copy = Copy
copied = Copied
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
# Each comes with its unit, as in "2h" and "5m".
span-hours = { $hours } { $minutes }

state-working = Working
state-retrying = Retrying
state-stalled = Stalled
state-waiting = Needs you
state-failed = Failed
state-done = Finished
state-idle = Idle
state-disconnected = Disconnected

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
doing-subagent = Delegating “{ $target }”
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

open-setup = Open Settings
bridge-adds-log = Seen only in opencode's log. The bridge would add answering asks, diffs, rollback and prompts.
bridge-adds-service = Seen through opencode's service. The bridge would add rollback, asking before edits and knowing which session is on screen.
bridge-restart = It is installed: restart opencode to load it.

## The main window

tabs = Views
tab-sessions = Sessions
tab-changes = Changes
tab-log = Log
tab-grants = Grants
tab-settings = Settings
quit =
    { $turns ->
        [0] Quit
        [one] Quit and stop 1 running turn
       *[other] Quit and stop { $turns } running turns
    }

sessions-empty = No opencode is running
sessions-none = No sessions yet
ask-first = Ask before edits
ask-first-in = Ask before edits in { $project }
stop = Stop
stop-session = Stop { $title }
dismiss-session = Dismiss { $title }
see-changes = See changes
see-changes-of = See changes of { $title }
see-answer = Read the answer
see-answer-of = Read the answer of { $title }
trusted = Edits are allowed until this turn ends.
distrust = Ask again
distrust-session = Ask again before edits of { $title }
overwritten-alert = An edit approved in opencode overwrote what you had saved in { $files } ({ $project }).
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
token-count = { $count } tokens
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
recent-overwritten = Overwrote
recent-files =
    { $count ->
        [one] 1 file changed
       *[other] { $count } files changed
    }

answer = The latest answer
answer-reply = Reply
answer-running = The agent is still at work, so there may be more to come.
answer-empty = The agent has not answered yet

grants-about = What you have allowed with “Always”. Each holds in every worktree of its repository.
grants-empty = Nothing is always allowed
grants-empty-hint = What you answer with “Always” is listed here, for the projects that opencode has open.
grants-unlisted = opencode 1 can neither list nor revoke what “Always” has allowed. It forgets all of it when it exits, so restart it to be asked again.
revoke = Revoke
revoke-grant = Revoke { $pattern } in { $project }
grant-revoked = { $pattern } is no longer always allowed.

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
