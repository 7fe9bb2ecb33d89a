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
