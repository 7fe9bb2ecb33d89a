// Generated from crates/api by `UPDATE_TYPES=1 cargo test -p loopbell-api`.

export const MAX_PROMPT = 8388608;
export const MAX_IMAGES = 20971520;

export type Activity = { kind: ActivityKind, 
/**
 * One line: the file, command, pattern, address or task. For [`ActivityKind::Other`], the tool's name.
 */
target: string, };

export type ActivityKind = "read" | "edit" | "command" | "search" | "web" | "subagent" | "other";

/**
 * One thing worth a notification. It stays open until it is settled, superseded or dismissed.
 */
export type Alert = { id: AlertId, kind: AlertKind, 
/**
 * The root session.
 */
session: SessionId | null, directory: string | null, 
/**
 * The session's title; may be empty.
 */
title: string, 
/**
 * Set for an ask and its reminders.
 */
ask: Ask | null, 
/**
 * The provider's reason for a failure or a stall on retries, the start of a finished turn's answer, or the
 * files that were overwritten.
 */
reason: string | null, 
/**
 * The last activity before a stall, or the call that a loop repeats.
 */
activity: Activity | null, 
/**
 * How long the turn took, the ask has waited or the stall has lasted, when this rang.
 */
lasted: number | null, 
/**
 * How many files a finished turn changed.
 */
files: number, 
/**
 * Each reminder raises this, and is to ring again in place of the last.
 */
reminders: number, 
/**
 * When the turn that this is about began.
 */
turn: number | null, 
/**
 * The turn was begun by a prompt from loopbell, so its answer is what the user waits for.
 */
awaited: boolean, 
/**
 * The edit that overwrote a save. Rolling it back restores that save.
 */
change: ChangeId | null, at: number, };

/**
 * The same event keeps the same id across restarts, so nothing rings twice.
 */
export type AlertId = string;

export type AlertKind = "ask" | "reminder" | "done" | "failed" | "stalled" | "looping" | "overwritten";

/**
 * The user's choice on an ask.
 */
export type Answer = { "type": "allow" } | { "type": "allow_seen", seals: Array<string>, } | { "type": "allow_turn" } | { "type": "always" } | { "type": "part", hunks: Array<number>, edited: Array<EditedFile>, feedback: Feedback, } | { "type": "choices", answers: Array<Array<string>>, } | { "type": "reject", feedback: Feedback, } | { "type": "stop", feedback: Feedback, };

/**
 * Something that an agent is waiting on the user for.
 */
export type Ask = { id: AskId, 
/**
 * The root session, even when a subagent asks. The log cannot always name it.
 */
session: SessionId | null, directory: string | null, kind: AskKind, 
/**
 * One line: the files, the start of the command, or the question.
 */
summary: string, 
/**
 * The patterns that "Always" would allow from now on. Empty where it is not offered.
 */
always: Array<string>, 
/**
 * Known from the log alone: it may be answered already, and cannot be answered here.
 */
unconfirmed: boolean, 
/**
 * A short one-line command that `summary` gives exactly, so it can be answered from its notification.
 */
quick: boolean, 
/**
 * The title of the subagent that asks, if it is one.
 */
subagent: string | null, asked_at: number, reach: Reach, 
/**
 * Set while "Try it" has the proposal in the real files: when it will be taken back.
 */
trial_until: number | null, };

export type AskId = string;

export type AskKind = "edit" | "command" | "question" | "other";

export type Attached = { id: string, name: string, mime: string, 
/**
 * A `data:` address, for an image of a kind that models read. A large one, or a PDF, comes only with the whole
 * message.
 */
image: string | null, };

export type Author = "user" | "agent" | "shell" | "note" | "summary";

export type BridgeState = "absent" | "installed" | "connected";

export type Caller = { 
/**
 * Absolute.
 */
path: string, line: number, 
/**
 * `None` at the top of a file.
 */
name: string | null, 
/**
 * Otherwise it matches by name only.
 */
resolved: boolean, };

/**
 * What opencode offers in a project.
 */
export type Catalogue = { agents: Array<Named>, commands: Array<Named>, models: Array<ModelEntry>, 
/**
 * The model that each agent takes when none is chosen, where opencode tells.
 */
usual_models: Array<[string, ModelChoice]>, };

export type Cause = "edit" | "reviewed" | "overwrote_save" | "shell";

/**
 * What is to be said about a proposed file beside its diff.
 */
export type Caution = { path: string, warnings: Array<Warning>, is_inexact: boolean, };

/**
 * One tool call of an agent, over one or more files.
 */
export type Change = { id: ChangeId, cause: Cause, state: ChangeState, at: number, files: Array<ChangedFile>, session: SessionId, 
/**
 * The session's title at the time.
 */
title: string, directory: string, 
/**
 * When the turn began.
 */
turn: number, 
/**
 * The start of the prompt that began the turn; empty if it was not seen.
 */
prompt: string, };

export type ChangeId = string;

export type ChangeState = "applied" | "partly_rolled_back" | "rolled_back";

export type ChangedFile = { 
/**
 * Absolute.
 */
path: string, kind: FileChange, state: ChangeState, 
/**
 * `false` if it was too large or unreadable, so it cannot be rolled back.
 */
recorded: boolean, };

export type ChatEntry = { id: SessionId, title: string, directory: string, used_at: number, favourite: boolean, };

export type ChatMatch = { message: MessageId, part: string, 
/**
 * One line, around the first place.
 */
excerpt: string, };

/**
 * One prompt, or one step of the agent's answer. A turn with tool calls has many steps in a row.
 */
export type ChatMessage = { id: MessageId, author: Author, at: number, 
/**
 * `None` for a step that is under way, or whose process died.
 */
ended_at: number | null, agent: string | null, model: string | null, 
/**
 * It may be empty.
 */
parts: Array<ChatPart>, 
/**
 * Why the step failed, in the provider's words.
 */
error: string | null, 
/**
 * The user stopped it.
 */
stopped: boolean, tokens: Tokens, 
/**
 * In millionths of a US dollar.
 */
cost_micros: number, };

/**
 * One change to a conversation that is being followed. Applied in order, they keep a copy equal to opencode's.
 */
export type ChatNews = { "type": "reset", page: ChatPage, } | { "type": "about", conversation: Conversation, } | { "type": "message", message: ChatMessage, } | { "type": "append", message: MessageId, part: string, text: string, } | { "type": "deleted" };

export type ChatPage = { 
/**
 * Oldest first.
 */
messages: Array<ChatMessage>, 
/**
 * Names the page before this one; `None` at the start of the conversation.
 */
older: string | null, };

export type ChatPart = { "type": "text" } & Prose | { "type": "reasoning" } & Prose | { "type": "attachment" } & Attached | { "type": "tool" } & ToolUse;

export type ChatReply = { "type": "about_chat", conversation: Conversation, } | { "type": "chat_news", cursor: string, news: Array<ChatNews>, } | { "type": "chat_page", page: ChatPage, } | { "type": "whole_message", message: ChatMessage, } | { "type": "chat_matches", matches: Array<ChatMatch>, more: boolean, } | { "type": "chats", chats: Array<ChatEntry>, } | { "type": "subagents", agents: Array<Named>, } | { "type": "chat_made", session: SessionId, } | { "type": "taken_back", prompt: ReturnedPrompt, } | { "type": "went_back", 
/**
 * The fork. The conversation that it was made from stays as it was.
 */
session: SessionId, prompt: ReturnedPrompt, 
/**
 * Given to `Redo`, it puts the edits back. `None` if there were none.
 */
rollback: RollbackId | null, paths: Array<string>, 
/**
 * Files that changed while a shell command ran, and were left.
 */
left: Array<string>, 
/**
 * Work since the message that was never recorded.
 */
gaps: Array<Gap>, };

export type ChatRequest = { "type": "follow_chat", session: SessionId, cursor: string | null, } | { "type": "about_chat", session: SessionId, } | { "type": "read_chat", session: SessionId, older: string | null, } | { "type": "whole_message", session: SessionId, message: MessageId, } | { "type": "find_in_chat", session: SessionId, query: string, } | { "type": "export_chat", session: SessionId, } | { "type": "list_chats", query: string, directory: string | null, } | { "type": "subagents", directory: string, } | { "type": "rename_chat", session: SessionId, title: string, } | { "type": "favourite_chat", session: SessionId, on: boolean, } | { "type": "fork_chat", session: SessionId, before: MessageId | null, } | { "type": "delete_chat", session: SessionId, } | { "type": "compact_chat", session: SessionId, } | { "type": "run_shell", 
/**
 * As a [prompt's](crate::Prompt::id).
 */
id: string, target: Target, command: string, } | { "type": "unqueue", session: SessionId, id: string, } | { "type": "go_back", session: SessionId, message: MessageId, resolutions: Array<Resolution>, };

/**
 * One line of `loopbell doctor`.
 */
export type Check = { 
/**
 * A stable name for scripts, such as `bridge` or `hotkey`.
 */
id: string, verdict: Verdict, message: string, 
/**
 * The fix, when the verdict is not `ok`.
 */
hint: string | null, };

/**
 * What programs branch on. A code exists once a caller needs it.
 */
export type Code = "failed" | "not_running" | "usage" | "settled" | "file_changed" | "refused";

/**
 * One edit of opencode's files.
 */
export type ConfigEdit = { id: string, at: number, verb: ConfigVerb, kind: ExtensionKind, name: string, file: string, 
/**
 * The folder for which the file counts; `None` for a global one.
 */
project: string | null, };

export type ConfigVerb = "added" | "edited" | "switched_on" | "switched_off" | "removed" | "undone";

/**
 * A file where a rollback meets later work on the same lines.
 */
export type Conflict = { path: string, 
/**
 * Stands for the file as it is now, so that a choice is never applied to lines that were not shown.
 */
seal: string, 
/**
 * In file order. Empty when the file can only be settled whole: it is binary, deleted since, or the like.
 */
regions: Array<Region>, };

/**
 * All about a conversation but its messages. Its state and asks are in the daemon's state, if it is open there.
 */
export type Conversation = { id: SessionId, 
/**
 * Set for a subagent.
 */
parent: SessionId | null, 
/**
 * Empty until opencode has given it one.
 */
title: string, directory: string, favourite: boolean, 
/**
 * Who would answer the next prompt. `None` is opencode's own choice.
 */
agent: string | null, model: ModelChoice | null, 
/**
 * Over its whole life.
 */
usage: Usage, 
/**
 * Those of the latest step. Together they are how full the context is.
 */
context: Tokens, 
/**
 * The most tokens that the model reads, if opencode knows.
 */
context_limit: number | null, todos: Array<TodoItem>, 
/**
 * Prompts that the agent has yet to read, oldest first.
 */
queued: Array<QueuedPrompt>, 
/**
 * An undo in opencode hides this message and those after it, and the next prompt drops them.
 */
undone_from: MessageId | null, };

export type Corner = "top-left" | "top-right" | "bottom-left" | "bottom-right";

export type Destination = { target: Target, 
/**
 * The session's title; empty for one that is yet to be made.
 */
title: string, directory: string, 
/**
 * When it was last used.
 */
at: number, };

/**
 * The whole of an ask or of a recorded change.
 */
export type Detail = { "type": "edit", files: Array<FileDiff>, } | { "type": "command", command: string, directory: string | null, } | { "type": "question", questions: Array<Question>, } | { "type": "other", permission: string, patterns: Array<string>, };

export type DiffContent = { "type": "text", before: string, after: string, lossy: boolean, } | { "type": "inexact", patch: string, } | { "type": "opaque", before_size: number, after_size: number, };

/**
 * The user's own version of a proposed file. It takes the place of that file's hunks.
 */
export type EditedFile = { path: string, 
/**
 * Its line endings and BOM do not count: lines keep those that they had, and new ones follow the file.
 */
text: string, };

export type Excerpt = { 
/**
 * Absolute.
 */
path: string, 
/**
 * The first and the last, from 1; `None` for the whole file.
 */
lines: [number, number] | null, };

export type Extension = { kind: ExtensionKind, name: string, 
/**
 * Its description, or a server's command or address. It holds no secret.
 */
summary: string, scope: ExtensionScope, file: string | null, 
/**
 * Changes whenever this entry does.
 */
revision: string | null, enabled: boolean, status: ExtensionStatus, 
/**
 * Why it failed, in opencode's words.
 */
reason: string | null, };

/**
 * What a user edits. Each secret is read as `{hidden:N}`, and keeps its value wherever that is written back.
 */
export type ExtensionBody = { "type": "local", command: Array<string>, environment: Array<[string, string]>, } | { "type": "remote", url: string, headers: Array<[string, string]>, } | { "type": "text", text: string, };

export type ExtensionKind = "mcp" | "agent" | "skill" | "command";

/**
 * Names an entry that exists.
 */
export type ExtensionRef = { kind: ExtensionKind, name: string, 
/**
 * The project; `None` looks among the global entries alone.
 */
directory: string | null, 
/**
 * Tells entries of one name apart.
 */
file: string | null, 
/**
 * The request is refused if the entry is no longer as it was then.
 */
revision: string | null, };

export type ExtensionScope = "project" | "global" | "opencode";

export type ExtensionStatus = "unknown" | "ready" | "connecting" | "off" | "failed" | "needs_sign_in" | "not_loaded" | "overridden";

export type Fate = "allowed" | "partly_applied" | "rejected" | "sent_back" | "allowed_elsewhere" | "rejected_elsewhere" | "dropped";

export type Feedback = { 
/**
 * May be empty.
 */
message: string, comments: Array<LineComment>, };

export type FileChange = "created" | "modified" | "deleted";

/**
 * One file of an ask or a change, ready to show.
 */
export type FileDiff = { 
/**
 * Absolute.
 */
path: string, kind: FileChange, 
/**
 * Set on the target of a move. The source is listed too, as deleted.
 */
moved_from: string | null, additions: number, deletions: number, content: DiffContent, 
/**
 * In file order. A file that is created, deleted or opaque is one hunk, and an inexact one has none.
 */
hunks: Array<Hunk>, warnings: Array<Warning>, };

export type FileInsight = { path: string, hunks: Array<HunkPlace>, 
/**
 * Of the first syntax error that the edit adds, in the new file and from 1.
 */
error_line: number | null, symbols: Array<TouchedSymbol>, 
/**
 * It takes away or re-declares something exported, in a project that has no index to find the callers in.
 */
needs_index: boolean, };

/**
 * Work in a turn that may have changed files, but could not be recorded.
 */
export type Gap = { reason: GapReason, at: number, 
/**
 * The files, where they are known.
 */
paths: Array<string>, session: SessionId, 
/**
 * The session's title at the time.
 */
title: string, directory: string, 
/**
 * When the turn began.
 */
turn: number, 
/**
 * The start of the prompt that began the turn; empty if it was not seen.
 */
prompt: string, };

export type GapReason = "no_snapshot" | "edit_unseen" | "too_many";

/**
 * Something that "Always" has allowed, and that opencode has saved.
 */
export type Grant = { id: string, 
/**
 * A project that it holds for. It also holds in that repository's other worktrees.
 */
directory: string, permission: string, pattern: string, at: number, };

export type Host = { name: string, kind: HostKind, link: HostLink, 
/**
 * Why it is disconnected; or while it is connected, that the bridge is not installed there.
 */
problem: Problem | null, 
/**
 * The command that fixes the `problem`. The hint holds it too, and says where to run it.
 */
fix: string | null, };

export type HostKind = "ssh" | "wsl";

/**
 * Lists, such as those of changes, hold a host's part only while it is `Connected`, so ask again when it becomes so.
 */
export type HostLink = "connecting" | "connected" | "slow" | "disconnected";

/**
 * Differences that lie close together. It is the smallest part that can be accepted or rolled back.
 */
export type Hunk = { 
/**
 * Counted from 1 across all the files of the ask or change.
 */
number: number, 
/**
 * The lines between these are the same on both sides.
 */
runs: Array<Run>, rolled_back: boolean, };

export type HunkPlace = { hunk: number, 
/**
 * The function around it, or else the type, key or heading.
 */
name: string, };

export type Image = { mime: string, base64: string, 
/**
 * That of the file that it was read from.
 */
name?: string, };

export type IndexModel = { role: IndexModelRole, name: string, ready: boolean, 
/**
 * In bytes, while it is being downloaded.
 */
download: IndexProgress | null, problem: Problem | null, };

export type IndexModelRole = "embedding" | "reranking" | "summaries";

export type IndexProgress = { done: number, 
/**
 * 0 while it is not known.
 */
total: number, };

export type IndexReply = { "type": "index_status", projects: Array<IndexedProject>, models: Array<IndexModel>, } | { "type": "index_files", indexed: Array<string>, indexed_total: number, left_out: Array<LeftOutFile>, left_out_total: number, } | { "type": "index_backup", path: string, };

/**
 * Each gives [`IndexReply::IndexStatus`] unless it says otherwise. Long work goes on after the reply.
 */
export type IndexRequest = { "type": "index_status" } | { "type": "index_switch", directory: string, on: boolean, } | { "type": "index_allow", directory: string, on: boolean, } | { "type": "index_rescan", directory: string, } | { "type": "index_summaries", directory: string, } | { "type": "index_files", directory: string, filter: string, limit: number, } | { "type": "index_backup", directory: string, to: string | null, };

export type IndexState = "unbuilt" | "indexing" | "embedding" | "summarising" | "ready" | "failed";

export type IndexedProject = { directory: string, 
/**
 * Off, it has an index only because the user searched it on the command line.
 */
on: boolean, 
/**
 * Whether it is on the allowlist.
 */
allowed: boolean, state: IndexState, 
/**
 * How far the work that `state` names has come.
 */
progress: IndexProgress | null, files: number, chunks: number, 
/**
 * Files that could not be read or parsed.
 */
failed: number, 
/**
 * The size of the index on disk.
 */
bytes: number, problem: Problem | null, };

export type Installation = { path: string, version: string, 
/**
 * A warning, if loopbell was not tested with this version.
 */
untested: Problem | null, };

export type JournalReply = { "type": "changes", changes: Array<Change>, gaps: Array<Gap>, } | { "type": "rewritten", 
/**
 * Given to `Redo`, it undoes this, whether it was a rollback or a redo.
 */
rollback: RollbackId, 
/**
 * The files that were written or removed.
 */
paths: Array<string>, 
/**
 * Files in the scope that changed while a shell command ran, and were left.
 */
left: Array<string>, 
/**
 * Work in the scope that was never recorded.
 */
gaps: Array<Gap>, } | { "type": "conflicts", conflicts: Array<Conflict>, };

export type JournalRequest = { "type": "changes", directory: string | null, session: SessionId | null, limit: number | null, } | { "type": "rollback", scope: RollbackScope, resolutions: Array<Resolution>, } | { "type": "redo", rollback: RollbackId | null, resolutions: Array<Resolution>, };

export type Language = "system" | "en" | "zh-CN";

export type LeftOutFile = { 
/**
 * From the project's folder, with `/` between its parts.
 */
path: string, 
/**
 * Otherwise it was skipped on purpose, as a secret or a binary file is.
 */
failed: boolean, 
/**
 * Worded for the user.
 */
reason: string, };

export type Level = "info" | "warning" | "error";

export type LineComment = { path: string, 
/**
 * From 1, in the file as proposed, or as it is now for a line that would be `removed`.
 */
line: number, removed: boolean, text: string, };

export type LogEntry = { at: number | null, tag: Tag, level: Level, 
/**
 * Given only where it is certain.
 */
directory: string | null, session: SessionId | null, text: string, 
/**
 * The entry as opencode wrote it; empty for a live event.
 */
raw: string, };

/**
 * Which entries the log pane wants. Each part that is set must match.
 */
export type LogFilter = { 
/**
 * This folder and those below it.
 */
directory: string | null, session: SessionId | null, 
/**
 * Empty for all of them.
 */
tags: Array<Tag>, 
/**
 * Matched without regard to letter case.
 */
text: string, };

export type ManageReply = { "type": "extensions", extensions: Array<Extension>, uptake: Uptake, problems: Array<Problem>, } | { "type": "open_extension", body: ExtensionBody, file: string, revision: string, } | { "type": "config_edited", edit: ConfigEdit | null, uptake: Uptake, } | { "type": "mcp_tools", tools: Array<Named>, } | { "type": "config_edits", edits: Array<ConfigEdit>, } | { "type": "about_opencode", programs: Array<Installation>, install_commands: Array<string>, servers: Array<OpencodeServer>, 
/**
 * `None` if no opencode has told them, and then the `problem` says why, unless none runs.
 */
providers: Array<ModelProvider> | null, problem: Problem | null, };

/**
 * Each request that edits gives [`ManageReply::ConfigEdited`]; the others give the reply of their own name.
 */
export type ManageRequest = { "type": "extensions", directory: string | null, live: boolean, } | { "type": "open_extension", target: ExtensionRef, } | { "type": "add_extension", kind: ExtensionKind, name: string, directory: string | null, body: ExtensionBody, } | { "type": "edit_extension", target: ExtensionRef, body: ExtensionBody, } | { "type": "switch_mcp", target: ExtensionRef, on: boolean, } | { "type": "remove_extension", target: ExtensionRef, } | { "type": "mcp_tools", target: ExtensionRef, } | { "type": "config_edits" } | { "type": "undo_config_edit", id: string | null, } | { "type": "about_opencode", directory: string | null, } | { "type": "restart_opencode", 
/**
 * Restarts opencode 2's shared service in its place.
 */
service: boolean, 
/**
 * Goes ahead although a turn runs.
 */
interrupt: boolean, };

export type MessageId = string;

/**
 * Written as `provider/model` or `provider/model:variant`.
 */
export type ModelChoice = { provider: string, model: string, variant: string | null, };

export type ModelEntry = { provider: string, model: string, name: string, variants: Array<string>, };

/**
 * A provider of models that opencode has been set up with.
 */
export type ModelProvider = { id: string, name: string, enabled: boolean, 
/**
 * How many of its models can be used.
 */
models: number, };

/**
 * An agent or a slash command.
 */
export type Named = { name: string, description: string, };

/**
 * A running opencode that loopbell can reach.
 */
export type OpencodeServer = { role: ServerRole, process: number | null, version: string | null, directories: Array<string>, 
/**
 * How many turns it runs; `None` if it does not answer.
 */
turns: number | null, };

/**
 * What sending would do. Whether the session is busy or waiting is in [`State`](crate::State).
 */
export type Outlook = { 
/**
 * `None` if a session would be made.
 */
session: SessionId | null, title: string, directory: string, agent: string | null, model: ModelChoice | null, 
/**
 * A terminal shows the session now.
 */
on_screen: boolean, 
/**
 * An undo in opencode is pending, and a prompt would make it permanent.
 */
undo_pending: boolean, 
/**
 * No opencode serves the project, so one will be started.
 */
starts_opencode: boolean, 
/**
 * Set when one must be started and the user has yet to choose among these.
 */
choose_from: Array<Installation>, 
/**
 * The standing instructions that go with the prompt; may be empty.
 */
instructions: string, };

/**
 * What the progress overlay shows, for as long as it is to be on screen.
 */
export type Overlay = { corner: Corner, 
/**
 * The root session.
 */
session: SessionId, directory: string | null, title: string, 
/**
 * The last few, oldest first.
 */
steps: Array<Step>, 
/**
 * After an error it stays, until this is dismissed or another loop takes its place.
 */
failure: AlertId | null, };

/**
 * The settings that the tray app and its windows apply themselves.
 */
export type Preferences = { language: Language, theme: Theme, 
/**
 * The size of ordinary text, in pixels.
 */
text_size: number, 
/**
 * A font family; empty for the system's. So is the next.
 */
font: string, code_font: string, start_at_login: boolean, send_key: SendKey, };

/**
 * A failure, worded for the user: `message` says what is wrong and `hint` what to do.
 */
export type Problem = { code: Code, message: string, hint: string | null, };

/**
 * What a session is doing, and what it has used.
 */
export type Progress = { 
/**
 * When its latest turn began, if that was seen.
 */
started: number | null, 
/**
 * The tool that runs now. `None` while the model writes, and at rest.
 */
activity: Activity | null, todo: Todo | null, retry: Retry | null, model: string | null, 
/**
 * Over the session's whole life, without its subagents.
 */
usage: Usage, };

/**
 * A checkout that an opencode process has open.
 */
export type Project = { directory: string, 
/**
 * The folder's name, with as much of its path as tells it from the other projects. On another machine it is
 * labelled, as in `devbox:shop`.
 */
name: string, 
/**
 * `None` on this machine.
 */
host: string | null, 
/**
 * The most pressing state among its sessions; idle when it has none.
 */
state: SessionState, source: Source, ask_first: boolean, muted: boolean, 
/**
 * Whether its code index is switched on.
 */
indexed: boolean, 
/**
 * The main checkout of its git repository, which its worktrees share.
 */
repository: string | null, 
/**
 * The branch, or the start of the commit id when none is checked out.
 */
branch: string | null, };

export type Prompt = { 
/**
 * Chosen by the sender, and kept for a retry. A prompt with the same id is never delivered twice, and another
 * text under the id of a delivered one is refused. The id of a command that may yet run gives [`Code::Settled`].
 */
id: string, target: Target, 
/**
 * A known `/command` at its start is run, and each `@path` or `@"path"` in the project is attached.
 */
text: string, quote: Quote | null, 
/**
 * Each follows as a plain fenced block.
 */
pastes: Array<string>, images: Array<Image>, 
/**
 * `None` keeps the session's own, or for a new session takes the default from the settings.
 */
agent: string | null, model: ModelChoice | null, delivery: PromptDelivery, 
/**
 * The user has agreed to make the session's pending undo permanent.
 */
drop_undo: boolean, };

export type PromptDelivery = { "type": "steer" } | { "type": "queue" } | { "type": "reject", ask: AskId, };

export type PromptReply = { "type": "target", target: Target, } | { "type": "outlook", outlook: Outlook, } | { "type": "destinations", destinations: Array<Destination>, } | { "type": "catalogue", catalogue: Catalogue, } | { "type": "files", paths: Array<string>, } | { "type": "located", origin: Excerpt | null, elsewhere: Destination | null, } | { "type": "sent", session: SessionId, } | { "type": "phrases", history: Array<string>, snippets: Array<Snippet>, };

export type PromptRequest = { "type": "resolve", directory: string | null, session: SessionId | null, new: boolean, } | { "type": "outlook", target: Target, } | { "type": "destinations" } | { "type": "catalogue", directory: string, } | { "type": "find_files", directory: string, query: string, } | { "type": "locate", directory: string | null, text: string, } | { "type": "prompt" } & Prompt | { "type": "await_answer", id: string, } | { "type": "phrases" } | { "type": "abort", session: SessionId, } | { "type": "refresh", directory: string, } | { "type": "resume_command", session: SessionId, } | { "type": "switch_model", session: SessionId, agent: string | null, model: ModelChoice | null, } | { "type": "choose_opencode", path: string, } | { "type": "last_message", session: SessionId, };

export type Prose = { id: string, text: string, 
/**
 * More may be appended.
 */
streaming: boolean, };

export type Question = { header: string, text: string, options: Array<QuestionOption>, 
/**
 * More than one option may be chosen.
 */
multiple: boolean, 
/**
 * The user may write an answer of their own.
 */
custom: boolean, 
/**
 * The plan that it asks to approve, in Markdown.
 */
plan?: string, };

export type QuestionOption = { label: string, description: string, };

export type QueuedPrompt = { id: string, 
/**
 * Only the start of a long one.
 */
text: string, 
/**
 * It waits for the end of the turn, and not just for the next step.
 */
after_turn: boolean, };

/**
 * Text that goes with a prompt as a fenced block.
 */
export type Quote = { text: string, 
/**
 * Where it is from. If that is not given, it is looked for in the target's project.
 */
origin: Excerpt | null, };

/**
 * What an answer to an ask settles besides that ask.
 */
export type Reach = { 
/**
 * opencode rejects these along with it.
 */
rejects: Array<AskId>, 
/**
 * "Always" would allow these too.
 */
always_allows: Array<AskId>, 
/**
 * "Always" is saved for the repository and its worktrees, and not just until opencode exits.
 */
always_is_saved: boolean, 
/**
 * The calls of the same model step that wait behind it, in order. A reject or a stop cancels them.
 */
to_come: Array<Activity>, 
/**
 * Whether loopbell can write the files itself, as a partial accept and "Try it" need.
 */
divisible: boolean, };

export type Region = { 
/**
 * Where it starts in the file as it is now, from 1.
 */
line: number, 
/**
 * The lines as they are now.
 */
now: string, 
/**
 * What the agent wrote there.
 */
written: string, 
/**
 * What the rollback would put back.
 */
restored: string, };

export type Reply = { "type": "logs", entries: Array<LogEntry>, cursor: string, } | { "type": "done" } | { "type": "state", state: State, } | { "type": "detail", detail: Detail, } | { "type": "text", text: string, } | { "type": "cautions", files: Array<Caution>, } | { "type": "insights", files: Array<FileInsight>, } | { "type": "upcoming", edits: Array<UpcomingEdit>, } | { "type": "grants", grants: Array<Grant>, unlisted: Array<string>, } | ChatReply | JournalReply | PromptReply | SetupReply | IndexReply | ManageReply;

export type Request = { "type": "state" } | { "type": "detail", id: string, } | { "type": "patch", id: string, } | { "type": "answer", ask: AskId, answer: Answer, } | { "type": "dismiss", alert: AlertId, } | { "type": "cautions", ask: AskId, } | { "type": "insights", id: string, 
/**
 * Looking for them may have to wait until the project is indexed.
 */
callers: boolean, } | { "type": "upcoming", ask: AskId, } | { "type": "try", ask: AskId, on: boolean, } | { "type": "distrust", session: SessionId, } | { "type": "open_tool", id: string, } | { "type": "grants" } | { "type": "revoke", grant: string, } | { "type": "own_part", list: Request, } | { "type": "pause", seconds: number, } | { "type": "go_to", session: SessionId, } | { "type": "logs", filter: LogFilter, lines: number, cursor: string | null, } | { "type": "show", view: View, } | { "type": "ping_tray" } | { "type": "report_desktop", checks: Array<Check>, } | { "type": "stop" } | ChatRequest | JournalRequest | PromptRequest | SetupRequest | IndexRequest | ManageRequest;

/**
 * The user's choice on a [`Conflict`]: a side for each region, or one for a file that has none.
 */
export type Resolution = { path: string, seal: string, sides: Array<Side>, };

export type Retry = { attempt: number, 
/**
 * The provider's words.
 */
reason: string, };

/**
 * All of a prompt, handed back to be changed and sent again.
 */
export type ReturnedPrompt = { text: string, 
/**
 * What went beside a command. It must not join the arguments, in which opencode runs shell code.
 */
paste: string, images: Array<Image>, };

export type RollbackId = string;

export type RollbackScope = { "type": "hunks", change: ChangeId, hunks: Array<number>, } | { "type": "files", change: ChangeId, paths: Array<string>, } | { "type": "changes", ids: Array<ChangeId>, } | { "type": "turn", session: SessionId, turn: number | null, } | { "type": "session", session: SessionId, };

/**
 * Lines that are replaced by others. Each side is a start, from 0, and a count. A line ends with its line feed.
 */
export type Run = { before: [number, number], after: [number, number], };

/**
 * What sends a message in the chat.
 */
export type SendKey = "enter" | "ctrl-enter";

export type ServerRole = "own" | "service" | "terminal" | "other";

export type Session = { id: SessionId, 
/**
 * Set for a subagent.
 */
parent: SessionId | null, 
/**
 * Absent when only the log has named the session.
 */
directory: string | null, 
/**
 * Empty until opencode has given it one.
 */
title: string, 
/**
 * Covers the session's subagents too.
 */
state: SessionState, 
/**
 * Why it failed, in the provider's words.
 */
reason: string | null, 
/**
 * When it entered this state.
 */
since: number, source: Source, progress: Progress, };

export type SessionId = string;

export type SessionState = "working" | "waiting" | "retrying" | "stalled" | "failed" | "done" | "idle" | "disconnected";

/**
 * The value of one key in the settings file.
 */
export type Setting = boolean | number | string | Array<string>;

export type SettingEntry = { 
/**
 * Such as `["alerts", "sound"]`. A server goes by its address: `["opencode", "servers", URL, "user"]`.
 */
key: Array<string>, 
/**
 * `None` for a password, which is never given out.
 */
value: Setting | null, 
/**
 * `None` for what the user has added to a table.
 */
default: Setting | null, };

/**
 * How an ask that was shown came to its end.
 */
export type Settlement = { ask: AskId, session: SessionId | null, kind: AskKind, summary: string, fate: Fate, at: number, };

export type SetupReply = { "type": "setup", setup: SetupStatus, } | { "type": "checks", checks: Array<Check>, } | { "type": "settings", settings: Array<SettingEntry>, mistake: Problem | null, };

export type SetupRequest = { "type": "ask_first", on: boolean, directory: string | null, } | { "type": "mute", on: boolean, directory: string, } | { "type": "add_host", name: string, kind: HostKind, } | { "type": "remove_host", name: string, } | { "type": "retry_host", name: string, } | { "type": "settings" } | { "type": "store", key: Array<string>, value: Setting | null, } | { "type": "setup_status" } | { "type": "install_bridge" } | { "type": "remove_bridge" } | { "type": "doctor" };

/**
 * What the first-run window and `loopbell setup` report.
 */
export type SetupStatus = { 
/**
 * Every opencode that was found; empty if there is none.
 */
opencode: Array<Installation>, 
/**
 * Commands that install opencode on this OS.
 */
install_commands: Array<string>, bridge: BridgeState, 
/**
 * The files that installing the bridge writes, or wrote. After a removal, those that it removed or restored.
 */
files: Array<string>, 
/**
 * Why a second config folder did not take its copy.
 */
left_out: Array<Problem>, settings_file: string, };

export type Side = "keep" | "restore";

export type Snippet = { name: string, text: string, };

/**
 * How loopbell hears of a session, which decides what it can do there.
 */
export type Source = "gone" | "log" | "service" | "bridge";

/**
 * All that the tray and the windows draw.
 */
export type State = { 
/**
 * Sorted by name.
 */
projects: Array<Project>, 
/**
 * Most recently active first, subagents included.
 */
sessions: Array<Session>, 
/**
 * Oldest first.
 */
asks: Array<Ask>, 
/**
 * How the latest asks ended, newest first.
 */
settled: Array<Settlement>, 
/**
 * The sessions whose edits the user has allowed until their turn ends.
 */
trusted: Array<SessionId>, 
/**
 * The open alerts, oldest first.
 */
alerts: Array<Alert>, 
/**
 * The latest alerts, open or not, newest first.
 */
recent: Array<Alert>, paused_until: number | null, 
/**
 * Whether alerts play a sound.
 */
sound: boolean, 
/**
 * Whether the progress overlay is switched on.
 */
overlay_on: boolean, 
/**
 * Set while the overlay is to be on screen.
 */
overlay: Overlay | null, 
/**
 * Where the hotkey prompt would go now.
 */
target: Target | null, bridge: BridgeState, 
/**
 * Whether "Ask before edits" is on for all projects.
 */
ask_first: boolean, 
/**
 * The key that opens the prompt, as the settings spell it; `None` when it is switched off.
 */
hotkey: string | null, preferences: Preferences, 
/**
 * Grows whenever the settings are read again.
 */
settings_edition: number, 
/**
 * The turns that would end with the daemon, since they run on the server that it has started.
 */
own_turns: number, 
/**
 * What is wrong right now, such as a mistake in the settings file.
 */
problems: Array<Problem>, 
/**
 * The other machines, in the order of the settings.
 */
hosts: Array<Host>, };

/**
 * One live event of a loop, for the overlay and the log.
 */
export type Step = { at: number, session: SessionId, directory: string | null, what: StepKind, 
/**
 * Its process writes such steps to opencode's log too.
 */
logged: boolean, };

export type StepKind = { "type": "started" } | { "type": "tool", permission: string, activity: Activity, } | { "type": "edited", path: string, } | { "type": "asked", kind: AskKind, summary: string, } | { "type": "answered", approved: boolean, } | { "type": "retrying", reason: string, } | { "type": "finished" } | { "type": "failed", reason: string, } | { "type": "stopped" };

export type Tag = "BOOT" | "WATCH" | "CFG" | "FILE" | "SYNC" | "LLM" | "PERM" | "LOOP" | "MSG" | "SESS" | "CMD" | "EVT" | "CLEAN" | "MISC" | "ERR" | "LOG" | "RAW";

export type Target = { "type": "session", id: SessionId, } | { "type": "quick_session", directory: string, } | { "type": "new_session", directory: string, } | { "type": "new_worktree", directory: string, };

/**
 * What is known of the window that holds a terminal.
 */
export type TerminalWindow = { 
/**
 * The terminal's process and then its ancestors; under tmux, those of the client that shows it.
 */
processes: Array<number>, 
/**
 * X11's `WINDOWID`, where the terminal emulator sets one.
 */
window_id: number | null, 
/**
 * Such as `/dev/ttys003`.
 */
tty: string | null, };

export type Theme = "system" | "light" | "dark";

export type Todo = { done: number, total: number, current: string | null, };

export type TodoItem = { text: string, status: TodoStatus, };

export type TodoStatus = "pending" | "doing" | "done" | "cancelled";

export type Tokens = { input: number, output: number, reasoning: number, cache_read: number, cache_write: number, };

export type ToolStatus = "pending" | "running" | "done" | "failed" | "rejected" | "reviewed" | "stopped";

export type ToolUse = { id: string, tool: string, activity: Activity, status: ToolStatus, 
/**
 * The whole command, a subagent's task, or else the arguments as JSON. Empty for an edit that has a `patch`.
 */
input: string, 
/**
 * What it has printed so far, or why it failed.
 */
output: string, exit_code: number | null, 
/**
 * opencode's own unified diff of an edit, for when the journal has no `change`.
 */
patch: string | null, 
/**
 * The journal's record of an edit, which has its exact diff and can be rolled back.
 */
change: ChangeId | null, subagent: SessionId | null, 
/**
 * `input`, `output` or `patch` is cut short here, and complete in the whole message.
 */
cut: boolean, };

/**
 * A symbol that the edit removes or re-declares, and that is still used once all of the edit is made.
 */
export type TouchedSymbol = { name: string, 
/**
 * Its new declaration; `None` if it is removed.
 */
signature: string | null, 
/**
 * The first of its `count` callers.
 */
callers: Array<Caller>, count: number, };

/**
 * An edit that waits behind an ask, as it would be if all before it were allowed.
 */
export type UpcomingEdit = { 
/**
 * Stands for these exact bytes; `None` if the result cannot be told yet.
 */
seal: string | null, files: Array<FileDiff>, };

/**
 * Sent to the tray app and to watchers. The first is always [`Update::State`].
 */
export type Update = { "type": "state" } & State | { "type": "alert" } & Alert | { "type": "step" } & Step | { "type": "raise", window: TerminalWindow, session: SessionId, } | { "type": "withdraw", id: AlertId, } | { "type": "files_changed", paths: Array<string>, } | { "type": "show", view: View, } | { "type": "reveal", view: View, };

/**
 * When opencode goes by its files as they are now.
 */
export type Uptake = "now" | "at_start" | "after_turn" | "after_restart";

export type Usage = { tokens: number, 
/**
 * In millionths of a US dollar.
 */
cost_micros: number, };

export type Verdict = "ok" | "warning" | "error";

export type View = { "type": "main" } | { "type": "session", id: SessionId, } | { "type": "logs" } | { "type": "changes", session: SessionId | null, turn: number | null, } | { "type": "answer", session: SessionId, } | { "type": "grants" } | { "type": "settings" } | { "type": "review", ask: AskId | null, } | { "type": "prompt" } | { "type": "chat", session: SessionId | null, };

/**
 * What a reviewer would want to be told about a proposed edit.
 */
export type Warning = "outside_project" | "secrets" | "ci" | "most_deleted" | "corrupts" | "line_endings" | "overwrites";
