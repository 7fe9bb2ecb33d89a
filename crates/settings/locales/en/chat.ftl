## The tray app

chat-window = loopbell: chat
chat-menu = Chat
chat-open = Open chat
chat-link-refused = Only web and mail links open from here, and this is neither: { $link }
    .hint = Copy the link if you trust it.
chat-link-failed = No browser opened the link: { $cause }.
    .hint = Copy the link, and paste it into your browser.

## Problems

chat-no-message = The conversation has no message { $id }.
    .hint = `loopbell chat read` shows the ids.
chat-not-a-prompt = Only one of your own prompts can be gone back to.
    .hint = Pick the prompt that began that turn, in the main conversation.
chat-busy = The session is in the middle of a turn.
    .hint = Wait for the turn to end, or stop it.
chat-undo-pending = An undo in opencode is pending, and this would make it permanent.
    .hint = Redo it in opencode, or send a prompt to drop it.
chat-out-of-reach = The opencode that runs this session does not let a plugin do that.
    .hint = Attach a terminal to it, or list its server in the settings.
chat-bad-command = A command cannot be empty, or longer than { $kib } KiB.
    .hint = Put a long one in a script.
chat-shell-in-worktree = A new worktree starts with a prompt, not with a command.
    .hint = Send a prompt first.
chat-nothing-to-compact = The conversation has nothing to compact yet.
chat-not-queued = That prompt is no longer queued.
    .hint = If the agent has read it, stop the turn.
chat-bad-title = A title has from 1 to { $most } characters.
chat-too-many-favourites = There are { $most } favourites already.
    .hint = Remove one first.

## Exports

chat-by-user = You
chat-by-agent = Agent
chat-by-shell = Your command
chat-by-note = Note to the agent
chat-by-summary = Summary
chat-attached = Attached: { $name }
chat-exit-code = Exit code { $code }
chat-failed = Failed: { $reason }
chat-rejected = Rejected.
chat-reviewed = Applied by you.
chat-call-cancelled = It was not run, since an earlier call of this step was rejected or stopped.
chat-call-sent-back = The file changed meanwhile, so the edit was sent back to the agent.
chat-call-partly-applied = You applied a version of your own.
chat-stopped = Stopped.

## The command line

chat-done = Done.
chat-compacting = Compacting.
chat-none = No conversation was found.
chat-no-match = The conversation does not have that text.
chat-more-matches = Older matches are left out.
chat-older = For earlier messages, add --older { $page }
chat-went-back = The conversation goes on in { $session }.
chat-context = Context: { $used } tokens
chat-context-of = Context: { $used } of { $limit } tokens
chat-usage = In all: { $tokens } tokens, ${ $cost }
chat-queued = Queued as { $id }: { $text }
help-chat = Read, search and manage conversations
help-chat-list = List the conversations of all projects, or those with these words in their title or folder
help-chat-open = Open a conversation in the chat window
help-chat-read = Print the last messages
help-chat-older = Print the earlier page that another one names
help-chat-message = Print this message alone, with nothing cut
help-chat-follow = Stream a conversation's news, one JSON object a line
help-chat-about = Show the model, the context's use, the cost, the to-do list and the queued prompts
help-chat-find = Find a text in the whole conversation
help-chat-export = Print the whole conversation as Markdown
help-chat-subagents = List the agents that a prompt can name with @
help-chat-rename = Give a conversation another title
help-chat-favourite = Keep a conversation at the top of the list
help-chat-fork = Copy a conversation, and print the copy's id
help-chat-before = Copy only what came before this message
help-chat-back = Roll back the edits since one of your prompts, and go on in a fork from before it
help-chat-compact = Have the model summarise the conversation, to free its context
help-chat-shell = Run a command in the conversation, where the agent sees its output
help-chat-unqueue = Take back a queued prompt
help-chat-delete = Delete a conversation for good
