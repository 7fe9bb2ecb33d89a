## Reaching the daemon

daemon-not-running = loopbell is not running.
    .hint = Start it with `loopbell`, or with `loopbell daemon` where there is no desktop.
daemon-unresponsive = loopbell is running but does not answer.
    .hint = Quit it and start it again.
daemon-mismatch = The running loopbell is another version.
    .hint = Quit it and start it again.
daemon-lost = The connection to loopbell was lost.
    .hint = Check with `loopbell status` that it is running, and whether your last step took effect.

## Files

no-home = Your home folder could not be found.
    .hint = Set HOME and try again.
cannot-write = Could not write { $path }: { $cause }.
    .hint = Check its permissions and the free space on its disk.
cannot-watch = Could not watch { $path } for changes: { $cause }.
    .hint = Close some programs, or raise fs.inotify.max_user_instances on Linux.

## Running

daemon-runs-already = loopbell's daemon is running already.
    .hint = There is one for each user. `loopbell status` shows what it sees.
tray-not-running = The tray app is not running, so there are no notifications, windows or hotkey.
    .hint = Start it with `loopbell`.
agent-may-not-act = This command was started by opencode, and an agent may read from loopbell but not act through it.
    .hint = Run it yourself, in a terminal of your own.
id-ambiguous = More than one id starts with { $id }.
    .hint = Give more of it.

## Asks

ask-settled = The ask { $id } is no longer open: it was answered elsewhere, or it has expired.
    .hint = Nothing was changed. `loopbell status` lists the open asks.
alert-over = There is no open alert { $id }.
    .hint = `loopbell status --json` lists them.
ask-stale = { $path } was saved after the agent asked, and the edit would have wiped that save.
    .hint = Nothing was written. The agent has been told to read the file again.
ask-is-question = This ask is a question, not a permission.
    .hint = Answer it with `loopbell answer`, or in the review window.
ask-is-permission = This ask is a permission, not a question.
    .hint = Use `loopbell approve` or `loopbell reject`.
question-out-of-reach = That opencode takes answers to questions only from its own client.
    .hint = Answer it there, or list the server with its password under [opencode] in the settings.
answer-count = The ask has { $questions ->
        [one] one question
       *[other] { $questions } questions
    }, and each needs an answer.
    .hint = `loopbell diff` shows them. Quote an answer that has spaces.
answer-single = "{ $question }" takes one answer.
    .hint = Choose one of its options.
answer-unknown = "{ $answer }" is not an option, and this question takes no other answer.
    .hint = Choose from: { $options }.
always-for-edit = "Always" is never sent for an edit: opencode would take it to cover plan mode or other worktrees.
    .hint = Allow this edit alone, or switch "Ask before edits" off.
always-not-offered = opencode offers no "Always" for this ask.
    .hint = Allow it once.
not-an-edit = This ask shows no files.
    .hint = Allow or reject it whole.
comment-misplaced = This edit has no line { $line } in { $path }.
    .hint = The ask is still open. `loopbell diff` shows its lines.
trial-stuck = An edit on trial could not be taken back. { $cause }
    .hint = Remove that cause and restart loopbell, which then takes it back.
trial-left = A part of the edit on trial is still in { $files }, since you changed those lines meanwhile.
    .hint = Take it out under Changes, or with `loopbell rollback { $id }`.
tool-failed = Could not run the diff tool `{ $command }`: { $cause }.
    .hint = Install it, or give another `tool` under [review] in the settings.
tool-too-many = That is { $count } files, and the diff tool is opened for { $most } at most.
    .hint = Read it in the review window, or with `loopbell diff`.
grant-unknown = No grant of an open project matches { $id }.
    .hint = `loopbell grants` lists them.
auto-approved = A terminal in { $path } approves every ask by itself, so edits there do not wait for you.
    .hint = Restart that opencode without --auto, and switch its auto-accept setting off.
not-asking-yet = Edits in { $path } do not ask yet: opencode 1 takes that setting up only between turns.
    .hint = Let the turn end, or stop it.
hunks-with-other-asks = Taking part of this edit would also reject the session's other asks.
    .hint = Answer those first.
needs-bridge = That opencode runs without loopbell's bridge, which this needs.
    .hint = Do it in opencode for now. Install the bridge (`loopbell setup`) and restart opencode to do it from here.

## Sessions

session-unknown = No running opencode has shown a session { $id }.
    .hint = Open it in opencode, or pick one from `loopbell status`.
session-closed = No opencode that takes prompts has the session { $id } open.
    .hint = Resume it with `opencode --session { $id }`.
no-active-session = No session is active.
    .hint = Start opencode in a project, or name one with --dir. opencode 1 also needs the bridge: `loopbell setup`.
nothing-runs-in = No opencode that loopbell can reach is running in { $path }.
    .hint = Start `opencode` there. opencode 1 also needs the bridge: `loopbell setup`.
opencode-lost-session = opencode no longer has that session.
    .hint = Pick another, or start a new one.
opencode-unreachable = opencode did not answer.
    .hint = Look at its terminal to see whether it is running, and whether this arrived.
opencode-refused = opencode refused: { $cause }
    .hint = Its terminal or its log may say more.
opencode-died = opencode ended in the middle of the turn.
no-place = No terminal is known to hold that session, and there is no tray app to show it.
    .hint = Resume it with `opencode --session { $id }`.
server-disconnected = opencode at { $url } is disconnected, so its sessions may be out of date.
    .hint = loopbell keeps trying. Check that the server runs and can be reached.
server-wrong-password = opencode at { $url } did not accept the password.
    .hint = Correct it under [[opencode.servers]] in the settings.
server-not-opencode = { $url } does not answer like opencode.
    .hint = Correct the address under [[opencode.servers]] in the settings.
asks-unlisted = An agent in { $path } may be waiting for permission: its opencode would not list its open asks.
    .hint = Look at its terminal. With the bridge installed there, this does not happen.
alert-command-failed = The alert command failed: { $cause }
    .hint = Correct `command` under [alerts] in the settings.
alert-command-slow = it did not end within { $seconds } seconds
alert-command-behind = it cannot keep up, and alerts were left out

## What the agent is told

agent-rejected = The user does not want this call. Do not repeat it. Go on without it if you can, or say what you need.
agent-file-changed = { $path } has changed since you read it, so nothing was written. Read it again, then make your edit on the new content.
agent-partly-applied = The user did not take this edit as it was, and applied a version of their own choosing to { $files }. Nothing else of it was written. Read the result before you go on, and do not make the other changes again.
agent-applied = This edit was not rejected: the user has applied all of it to { $files }. Do not make it again.
agent-skipped = The user skipped this edit, and nothing of it was written. Do not repeat it.
agent-user-adds = The user adds:
agent-part-failed = Correction: the accepted part of your edit to { $files } could not be written. Those files are as they were before it.
agent-part-doubtful = The review of your edit to { $files } was interrupted, so whatever you were told was applied may not have been written. Read those files before you go on.
agent-trial-kept = This edit was not rejected: the user has applied it to { $files }, and has made changes of their own there since. Read the result before you go on.
agent-trial-left = The user tried your edit to { $files } and changed some of its lines, so those are still in the file although it was not approved. Read the file before you go on.
agent-comment = On { $path }, line { $line } as you proposed it:
agent-comment-removed = On { $path }, line { $line }, which you would remove:
agent-stopped = The user rejected your last call and stopped that turn, saying: { $feedback }
agent-question-dismissed = The user dismissed this question. Go on with a reasonable assumption, and say which.
agent-call-cancelled = Not run: the user rejected an earlier call of this step, or stopped it.

## The bridge

bridge-load-failed = opencode could not load the bridge: { $cause }
    .hint = Run `loopbell setup` to write it again, then restart opencode.
bridge-outdated = A running opencode (process { $pid }) holds the bridge of another loopbell version.
    .hint = Restart that opencode.
config-unreadable = Could not read { $path }: { $cause }.
    .hint = Nothing was changed. Save it as UTF-8 text that you may read, and try again.
config-malformed = { $path } has a mistake: { $cause }.
    .hint = Nothing was changed. Correct it and try again.
plugin-foreign = { $path } is in the way, and loopbell did not write it.
    .hint = Nothing was changed. Rename it and try again.

