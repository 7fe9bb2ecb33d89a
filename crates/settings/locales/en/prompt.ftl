## Prompts

prompt-empty = The prompt is empty.
    .hint = Say what the agent should do.
prompt-too-long = The prompt is larger than { $mib } MiB.
    .hint = Save the text in the project, and name the file in your prompt.

## On the command line

help-prompt = Send a prompt to the active session
help-prompt-new = Start a new session for it
help-prompt-file = Quote this file
help-prompt-lines = Quote only these lines of it
help-prompt-wait = Wait for the turn to end, and print the answer
help-prompt-text = The prompt, or - to read it from standard input
help-abort = Stop the active session's turn
usage-line-range = give the first and the last line, counted from 1, as in 10-24
cli-aborted = Stopped.
cli-sent = Sent to { $session }.
cli-turn-failed = The turn failed: { $reason }
    .hint = The prompt was delivered, and the session is still there.
cli-turn-stopped = The turn was stopped before it finished.
    .hint = The prompt was delivered.
cli-no-such-line = { $path } has no line { $line }.
    .hint = Save the file, or correct --lines.
cli-unreadable = Could not read { $path }: { $cause }.
    .hint = Nothing was sent. Give a readable file of UTF-8 text.
