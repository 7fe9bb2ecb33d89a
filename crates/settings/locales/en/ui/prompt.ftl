## The prompt window: the box

prompt-box = Prompt
prompt-placeholder = Tell the agent what to do. / for commands, @ for files, ↑ for history
prompt-placeholder-quote = What should the agent do with this?
prompt-completions = Completions
prompt-snippet = Snippet
prompt-command = Command
prompt-send = Send
prompt-steer = Steer
prompt-queue = Send after this turn
prompt-sending = Sending…
prompt-new-line = New line
prompt-close = Close and keep the draft

## What goes with a prompt

prompt-selection = Selection
prompt-clipboard = Clipboard
prompt-from-draft = From the draft
prompt-pasted-text = Pasted text
prompt-pasted-image = Pasted image
prompt-instructions = Standing instructions
prompt-offer-selection = Selection, not attached
prompt-offer-clipboard = Clipboard, not attached
prompt-offer-draft = From the draft, not attached
prompt-use-selection = Use the selection
prompt-use-clipboard = Use the clipboard
prompt-use-draft = Use the draft's earlier attachment
prompt-attach = Attach
prompt-preview = Preview
prompt-preview-of = Preview: { $label }
prompt-remove-of = Remove: { $label }
prompt-characters =
    { $count ->
        [one] 1 character
       *[other] { $count } characters
    }
prompt-preview-rest =
    { $count ->
        [one] The preview leaves out 1 more character.
       *[other] The preview leaves out { $count } more characters.
    }
prompt-clipboard-empty = The clipboard holds no text or image.
prompt-clipboard-secret = A password manager has marked the clipboard, so it was not read.
prompt-not-an-image = { $name } cannot be attached. Paste a PNG, JPEG, GIF or WebP image, or name a file with @.
prompt-file = File
prompt-not-text = { $name } cannot be attached. Attach UTF-8 text, a PDF, or a PNG, JPEG, GIF or WebP image, or name the file with @.
prompt-file-too-large = { $name } is too large to attach. Put it in the project and name it with @.
prompt-not-sent = The prompt was not sent. Press Enter to send it without that paste.
prompt-too-long = A prompt and its attached text can hold { $limit } MiB together. Shorten it, or remove an attachment.
prompt-too-many-images = A prompt's images and PDFs can hold { $limit } MiB together. Remove one.
prompt-unsaved = This draft could not be stored, so it may not outlast this window. Check that the disk has room.
prompt-unrestored = This draft's attachments could not be restored. Attach them again.

## Where it goes

prompt-target = Where the prompt goes
prompt-change = Change
prompt-change-target = Change the session or project
prompt-session-id = Session { $id }
prompt-quick-session = Quick session
prompt-new-session = New session
prompt-new-worktree = New session in a fresh worktree
prompt-no-target = No session to send to
prompt-agent = Agent
prompt-model = Model
prompt-change-agent = Change the agent
prompt-change-model = Change the model
prompt-change-variant = Change the model's variant
prompt-no-variant = Default
prompt-opencode = opencode { $version }

## Pickers

prompt-choose = Choose
prompt-current = Current
prompt-no-match = Nothing matches.
prompt-actions = Actions
prompt-find-target = Search sessions and projects, or type a folder's path
prompt-find-agent = Choose an agent for this session
prompt-find-model = Choose a model for this session
prompt-find-variant = Choose a variant of { $model }
prompt-find-opencode = Choose the opencode to start
prompt-find-action = Search actions

## What sending will do

prompt-none-active = No session is active. Choose one, or a project for a new one.
prompt-needs-bridge = The running opencode cannot be reached. The bridge lets any of its sessions take prompts.
prompt-off-screen = This goes to an earlier session that is not on screen.
prompt-elsewhere = This text is from { $project }, where it could go to “{ $title }”.
prompt-switch-project = Switch to { $project }
prompt-busy = The agent will read this after its current step.
prompt-waiting = This session is waiting on an ask. A prompt arrives only once that is answered.
prompt-reject = Reject with this message
prompt-rejects-others =
    { $count ->
        [one] Rejecting it rejects 1 other ask too.
       *[other] Rejecting it rejects { $count } other asks too.
    }
prompt-reject-no-images = A rejection cannot carry images. Remove them, or send this as a prompt.
prompt-review = Review the ask
prompt-undo-pending = This session has an undo pending. A prompt makes it permanent, and redo will restore nothing.
prompt-drop-undo = Send and give up redo
prompt-starts-opencode = No opencode runs in this project, so sending starts one.
prompt-two-opencodes = More than one opencode is installed. Choose which to start; you are asked only once.
prompt-retry = Sending this was not confirmed. If it did arrive, sending it again will not repeat it.

## Commands for a session

prompt-abort = Stop this session's turn
prompt-aborted = Stopped.
prompt-refresh = Start the project's quick session afresh
prompt-refreshed = The quick session was started afresh.
prompt-copy-resume = Copy the command that resumes this session
prompt-copied = Copied: { $command }
