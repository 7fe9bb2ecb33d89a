## Diffs

file-count =
    { $count ->
        [one] 1 file
       *[other] { $count } files
    }
file-created = Created
file-modified = Modified
file-deleted = Deleted
file-moved = Moved
file-overwritten = Overwritten
file-moved-from = from { $path }
diff-region = Changed files
diff-of = Changes to { $path }
diff-counts = Lines added: { $additions }. Lines removed: { $deletions }.
diff-hunk = Hunk { $number }
diff-rolled-back = Rolled back
diff-unfold = Show { $count } unchanged lines
diff-unfold-first = Show the next { $count } lines
diff-unfold-last = Show the previous { $count } lines
# Buttons at the ends of the drawn part of a very long line.
diff-more = { $count } more characters
diff-more-changed = { $count } more characters, with changes
# Read out by a screen reader.
diff-line-words =
    { $kind ->
        [before] Removed line { $line }: { $text }
        [after] Added line { $line }: { $text }
       *[same] Line { $line }: { $text }
    }
diff-comment-on =
    { $side ->
        [before] Comment on removed line { $line }
       *[after] Comment on line { $line }
    }

diff-split = Side by side
diff-raw = Raw patch
diff-find = Find
diff-find-label = Find in these files
diff-find-close = Close the search
diff-match =
    { $count ->
        [0] No matches
       *[other] { $at } of { $count }
    }
diff-match-many = { $at } of the first { $count }

diff-next-line = Next line
diff-previous-line = Previous line
diff-next-hunk = Next hunk
diff-previous-hunk = Previous hunk
diff-next-file = Next file
diff-previous-file = Previous file
diff-open = Unfold lines, or fold a file
diff-comment = Comment on the line
diff-comment-old = Comment on the removed line

diff-empty = The file is empty.
diff-same = The content is unchanged.
diff-moved-to = It is moved to { $path }, where any changes are shown.
diff-opaque =
    { $kind ->
        [created] Binary, or too large to show. Size in bytes: { $after }.
        [deleted] Binary, or too large to show. Size in bytes: { $before }.
       *[modified] Binary, or too large to show. Size in bytes: { $before } before, { $after } after.
    }
diff-unavailable = The content is not available.
diff-inexact = This preview may not be exact.
diff-inexact-hint = It is opencode's own diff, in which the indentation can differ from the file's.
diff-lossy = This file holds bytes that are not UTF-8.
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

diff-warnings =
    { $count ->
        [one] 1 warning
       *[other] { $count } warnings
    }
diff-warning-outside = This file, or what it links to, is outside the project.
diff-warning-secrets = This file may hold secrets.
diff-warning-ci = This file runs by itself, as a CI workflow or a git hook does.
diff-warning-most-deleted = Most of this file is deleted.
diff-warning-corrupts = opencode would corrupt bytes on lines that this edit does not mean to touch.
diff-warning-endings = Lines would lose or mix their line endings.
diff-warning-overwrites = A file is already here, and would be overwritten.

## The review window

go-to-session = Go to session
review-queue = Waiting for you
review-detail = What is asked
review-empty = Nothing needs you
review-empty-hint = When an agent asks for a permission or has a question, it appears here.
review-next = Next ask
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
review-tool = Open in diff tool

## Answers

allow = Allow
always = Always
reject = Reject
review-allow-part = Allow { $count } of { $total }
review-allow-own = Allow my version
review-allow-seen =
    { $count ->
        [1] Allow all seen
       *[other] Allow all { $count } seen
    }
review-allow-seen-hint = Allows this edit, and each edit to come that you have seen in full, if it turns out exactly as shown.
review-allow-turn = Allow edits for this turn
review-allow-turn-hint = Allows this edit and the session's later edits until its turn ends. An edit with a warning still asks.
review-trusted = Edits are allowed for this turn, but this one still needs your answer.
review-distrust = Ask for each edit
review-stop = Reject and stop
review-stop-hint = Rejects this and ends the turn. The agent reads your notes with your next prompt.
review-skip = Skip this edit
review-skip-hint = Leaves this edit out, and lets the rest of the step go on.
review-reason = Reason (optional)
review-reason-key = Write a reason

## What an answer also does

review-rejects-others =
    { $count ->
        [one] Rejecting also rejects this session's other ask:
       *[other] Rejecting also rejects this session's { $count } other asks:
    }
review-always-others =
    { $count ->
        [one] “Always” also allows this waiting ask:
       *[other] “Always” also allows these { $count } waiting asks:
    }
review-always-saved = “Always” is saved for this repository and its worktrees, and covers:
review-always-until-exit = “Always” lasts until opencode exits, and covers:
review-grants = Saved grants
review-to-come = Still to come, unless you reject:
review-seen-count = Edits to come that you have seen in full: { $seen } of { $count }.
review-upcoming = Still to come: edit { $number } of { $count }
review-upcoming-unsure = Still to come: edit { $number } of { $count }. Its result is not known yet, so it will ask by itself.
review-seen = Seen
review-comments =
    { $count ->
        [one] 1 comment:
       *[other] { $count } comments:
    }
review-notes-either-way = The agent gets your notes whether you allow or reject.
review-notes-reject-only = The agent gets your notes only if you reject.
review-draft-too-large = Your changes are too large to store, and will be lost if you close this window.

## Picking, editing and trying

review-include = Include
review-include-file = Include { $path }
review-include-hunk = Include hunk { $number }
review-toggle-hunk = Include or leave out the hunk
review-toggle-file = Include or leave out the file
review-comment-remove =
    { $side ->
        [before] Delete the comment on removed line { $line }
       *[after] Delete the comment on line { $line }
    }
review-edit = Edit
review-edit-file = Edit { $path }
review-edit-key = Edit the proposed file
review-editing = Editing the proposal for { $path }
review-edit-reset = Back to the agent's version
review-edit-done = Done
review-own-version = Your version
review-whole = Picking, editing and trying are off: loopbell cannot write this edit itself.
review-whole-bridge = Picking, editing and trying need the bridge, which this opencode has not loaded.
review-whole-inexact = Picking, editing and trying are off, because the exact result is not known.
review-whole-others = Picking, editing and trying are off until this session's other asks are answered.
review-try = Try it
review-try-hint = Puts the whole proposal into your files for a while, so that a dev server or a test sees it.
review-trial = The proposal is in your files.
review-trial-hint = It stays if you allow it, and goes if you reject it or the time runs out.
review-trial-left = Seconds left: { $seconds }
review-trial-end = Take it back
review-on-trial = Being tried

## Outcomes

review-settled = This ask is no longer waiting.
review-settled-hint = It was answered elsewhere, or its session stopped.
review-not-answered = Your earlier answer to “{ $summary }” did not go through.
review-outcomes = Settled
review-fate-word =
    { $fate ->
        [answered] Answered
        [allowed] Allowed
        [partly_applied] Applied as you chose
        [rejected] Rejected
        [sent_back] Sent back, since you saved
        [allowed_elsewhere] Allowed elsewhere
        [rejected_elsewhere] Rejected elsewhere
       *[dropped] Dropped
    }
review-fate =
    { $fate ->
        [answered] It was answered.
        [allowed] It was allowed.
        [partly_applied] Only what you chose was applied, and the agent was told so.
        [rejected] It was rejected.
        [sent_back] You saved the file while it waited, so the agent was sent back to read it again.
        [allowed_elsewhere] It was allowed in opencode, or along with another ask.
        [rejected_elsewhere] It was rejected in opencode, or along with another ask.
       *[dropped] Its turn or its opencode ended before it was answered.
    }
review-unsent = Not sent
review-unsent-heading = What you typed was not sent
review-unsent-notes = Your notes
review-unsent-file = Your version of { $path }
review-copy-of = Copy: { $label }
review-discard = Discard

## Questions

question-send = Answer
question-one = Choose one
question-any = Choose one or more
question-own = Your own answer
question-own-choice = Use my own words
question-progress = { $done } of { $total } answered
