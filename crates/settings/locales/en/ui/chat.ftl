## Tabs

chat-tabs = Conversations
chat-new = New chat
chat-next-tab = Next tab
chat-previous-tab = Previous tab
chat-close-tab = Close the tab
chat-close-tab-named = Close the tab { $title }
chat-no-tabs = No conversation is open
chat-no-tabs-hint = Start one, or find an earlier one in the history.
chat-begin-in = New chat in { $project }
chat-no-project = Which project is this chat for?
chat-choose-project = Choose a project
chat-find-project = Search projects, or type a folder's path
chat-deleted = This conversation was deleted
chat-manage-here = This is opencode on this machine. That on { $machine } is set up from there.
chat-retry = Try again
chat-open-in = Open in the chat
chat-open-in-named = Open the chat of { $title }
chat-send-key = Key that sends in the chat
chat-send-key-hint = Shift with Enter always starts a new line.

## Messages

chat-messages = Messages
chat-you = You
chat-older = Show earlier messages
chat-older-in-tab = Open to see earlier messages
chat-latest = Go to the latest
chat-thinking = Thinking…
chat-reasoning = Reasoning
chat-note = Note to the agent
chat-summary = Summary so far
chat-image = Image
chat-copy = Copy the message
chat-copy-code = Copy the code
chat-quote = Quote
chat-quote-selection = Quote the selection
chat-fork-here = Fork before this message
chat-go-back = Go back to this message
chat-go-back-hint = Go back: roll back the edits made since, and write this message again in a fork
chat-go-back-busy = Stop the agent before going back.
chat-show-start = Show the start
chat-show-more = Show more (characters left: { $count })
chat-show-lines = Show more (lines left: { $count })
chat-show-all = This is cut short. Show all of it

## Tool calls

chat-tool-read = Read
chat-tool-command = Run
chat-tool-search = Search
chat-tool-web = Web
chat-tool-other = Tool
chat-subagent = Subagent
chat-open-parent = Open its parent
chat-input = Input
chat-output = Output
chat-exit-code = exit { $code }
chat-reason = Reason
chat-call-rejected = Rejected
chat-call-reviewed = Applied by you
chat-unfinished = Not finished
chat-roll-back = Roll back
chat-roll-back-named = Roll back the edit to { $path }

## Finding

chat-find = Find in this conversation
chat-find-earlier = Earlier
chat-find-later = Later
chat-match-many = { $at } of the last { $count }

## Under the messages

chat-placeholder = Message the agent. / for commands, @ for files and agents, ! for the shell
chat-not-dropped = Nothing was attached: { $name } is a folder, is too large or cannot be read. Drop the others without it.
chat-plan = The plan
chat-plan-question = Start on this plan?
prompt-model-first = opencode does not say which model it would take. Choose a model first.
chat-to-box = Go to the message box
chat-to-ask = Go to the ask
chat-more-asks = { $count } more
chat-review = Open in the review window
chat-run = Run
chat-queue = Queue
chat-queued = After this turn
chat-steering = After this step
chat-take-back = Take back
chat-depth = Depth
chat-change-depth = Change the reasoning depth
chat-pin = Pin
chat-unpin = Unpin
chat-pinned = Pinned
chat-todos = To-dos
chat-todo-pending = To do
chat-todo-cancelled = Cancelled
chat-context = Context
chat-context-named = Context used: { $fullness }
chat-context-of = { $used } of { $limit }
chat-tokens-input = Input
chat-tokens-cached = Cached
chat-tokens-output = Output
chat-tokens-all = Tokens in all turns
chat-cost = Cost of all turns
chat-compact = Compact
chat-compact-hint = Compacting frees context: the model goes on from a summary of what came before.
chat-compact-busy = It can be compacted once this turn has ended.

## History

chat-history = History
chat-history-search = Search by title or folder
chat-history-only = Only { $project }
chat-history-lacks = The conversations on { $hosts } are left out until the link is back.
chat-history-empty = No conversations yet
chat-history-empty-hint = Each session of opencode is listed here, from every project.
chat-favourite = Favourite
chat-rename = Rename
chat-title = Title
chat-fork = Fork the conversation
chat-export = Export as Markdown
chat-exported = Saved as { $path }
chat-delete = Delete the conversation
chat-delete-question = Delete “{ $title }”?
chat-delete-hint = opencode deletes it with its subagents, and this cannot be undone. Your files stay as they are.
chat-delete-for-good = Delete for good
