// Generated from crates/api by `UPDATE_TYPES=1 cargo test -p loopbell-api`.

export const MAX_PROMPT = 8388608;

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
 * The provider's reason for a failure or a stall on retries, or the start of a finished turn's answer.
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
reminders: number, at: number, };

/**
 * The same event keeps the same id across restarts, so nothing rings twice.
 */
export type AlertId = string;

export type AlertKind = "ask" | "reminder" | "done" | "failed" | "stalled" | "looping";

/**
 * The user's choice on an ask.
 */
export type Answer = { "type": "allow" } | { "type": "always" } | { "type": "hunks", hunks: Array<number>, } | { "type": "choices", answers: Array<Array<string>>, } | { "type": "reject", message: string | null, };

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
subagent: string | null, asked_at: number, };

export type AskId = string;

export type AskKind = "edit" | "command" | "question" | "other";

export type BridgeState = "absent" | "installed" | "connected";

/**
 * One recorded edit of an agent: one tool call, over one or more files.
 */
export type Change = { id: ChangeId, 
/**
 * The root session, even when a subagent made the edit.
 */
session: SessionId, 
/**
 * The session's title when the edit was made.
 */
title: string, directory: string, state: ChangeState, at: number, files: Array<ChangedFile>, };

export type ChangeId = string;

export type ChangeState = "applied" | "rolled_back";

export type ChangedFile = { 
/**
 * Absolute.
 */
path: string, kind: FileChange, };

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

export type Corner = "top-left" | "top-right" | "bottom-left" | "bottom-right";

/**
 * The whole of an ask or of a recorded change.
 */
export type Detail = { "type": "edit", files: Array<FileDiff>, } | { "type": "command", command: string, directory: string | null, } | { "type": "question", questions: Array<Question>, } | { "type": "other", permission: string, patterns: Array<string>, };

export type DiffContent = { "type": "text", before: string, after: string, lossy: boolean, } | { "type": "inexact", patch: string, } | { "type": "opaque", before_size: number, after_size: number, };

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
moved_from: string | null, additions: number, deletions: number, content: DiffContent, };

export type Installation = { path: string, version: string, };

export type Level = "info" | "warning" | "error";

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
 * The folder's name, with as much of its path as tells it from the other projects.
 */
name: string, 
/**
 * The most pressing state among its sessions; idle when it has none.
 */
state: SessionState, source: Source, ask_first: boolean, muted: boolean, 
/**
 * The main checkout of its git repository, which its worktrees share.
 */
repository: string | null, 
/**
 * The branch, or the start of the commit id when none is checked out.
 */
branch: string | null, };

export type Question = { header: string, text: string, options: Array<QuestionOption>, 
/**
 * More than one option may be chosen.
 */
multiple: boolean, 
/**
 * The user may write an answer of their own.
 */
custom: boolean, };

export type QuestionOption = { label: string, description: string, };

/**
 * Text that goes with a prompt as a fenced block.
 */
export type Quote = { text: string, 
/**
 * Where it is from, such as `src/cart.ts:10-24`.
 */
origin: string | null, };

export type Reply = { "type": "logs", entries: Array<LogEntry>, cursor: string, } | { "type": "done" } | { "type": "state", state: State, } | { "type": "detail", detail: Detail, } | { "type": "text", text: string, } | { "type": "changes", changes: Array<Change>, } | { "type": "files", paths: Array<string>, } | { "type": "target", target: Target, } | { "type": "sent", session: SessionId, } | { "type": "setup", setup: SetupStatus, } | { "type": "checks", checks: Array<Check>, };

export type Request = { "type": "state" } | { "type": "detail", id: string, } | { "type": "patch", id: string, } | { "type": "answer", ask: AskId, answer: Answer, } | { "type": "dismiss", alert: AlertId, } | { "type": "changes", directory: string | null, session: SessionId | null, limit: number | null, } | { "type": "rollback", scope: RollbackScope, } | { "type": "redo" } | { "type": "resolve", directory: string | null, session: SessionId | null, new: boolean, } | { "type": "prompt", target: Target, text: string, quote: Quote | null, } | { "type": "abort", session: SessionId, } | { "type": "last_message", session: SessionId, } | { "type": "ask_first", on: boolean, directory: string | null, } | { "type": "pause", seconds: number, } | { "type": "mute", on: boolean, directory: string, } | { "type": "switch", setting: Switch, on: boolean, } | { "type": "go_to", session: SessionId, } | { "type": "logs", filter: LogFilter, lines: number, cursor: string | null, } | { "type": "setup_status" } | { "type": "install_bridge" } | { "type": "remove_bridge" } | { "type": "doctor" } | { "type": "show", view: View, } | { "type": "ping_tray" } | { "type": "report_desktop", checks: Array<Check>, } | { "type": "stop" };

export type Retry = { attempt: number, 
/**
 * The provider's words.
 */
reason: string, };

export type RollbackScope = { "type": "changes", ids: Array<ChangeId>, } | { "type": "turn", session: SessionId, } | { "type": "session", session: SessionId, };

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

export type SessionState = "working" | "waiting" | "retrying" | "stalled" | "failed" | "done" | "idle";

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
files: Array<string>, settings_file: string, };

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
hotkey: string | null, 
/**
 * What is wrong right now, such as a mistake in the settings file.
 */
problems: Array<Problem>, };

/**
 * One live event of a loop, for the overlay and the log.
 */
export type Step = { at: number, session: SessionId, directory: string | null, what: StepKind, 
/**
 * Its process writes such steps to opencode's log too.
 */
logged: boolean, };

export type StepKind = { "type": "started" } | { "type": "tool", permission: string, activity: Activity, } | { "type": "edited", path: string, } | { "type": "asked", kind: AskKind, summary: string, } | { "type": "answered", approved: boolean, } | { "type": "retrying", reason: string, } | { "type": "finished" } | { "type": "failed", reason: string, } | { "type": "stopped" };

export type Switch = "sound" | "overlay";

export type Tag = "BOOT" | "WATCH" | "CFG" | "FILE" | "SYNC" | "LLM" | "PERM" | "LOOP" | "MSG" | "SESS" | "CMD" | "EVT" | "CLEAN" | "MISC" | "ERR" | "LOG" | "RAW";

/**
 * Where a prompt goes.
 */
export type Target = { "type": "session", id: SessionId, } | { "type": "new_session", directory: string, };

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

export type Todo = { done: number, total: number, current: string | null, };

/**
 * Sent to the tray app and to watchers. The first is always [`Update::State`].
 */
export type Update = { "type": "state" } & State | { "type": "alert" } & Alert | { "type": "step" } & Step | { "type": "raise", window: TerminalWindow, session: SessionId, } | { "type": "withdraw", id: AlertId, } | { "type": "files_changed", paths: Array<string>, } | { "type": "show", view: View, };

export type Usage = { tokens: number, 
/**
 * In millionths of a US dollar.
 */
cost_micros: number, };

export type Verdict = "ok" | "warning" | "error";

export type View = { "type": "main" } | { "type": "session", id: SessionId, } | { "type": "logs" } | { "type": "changes", session: SessionId | null, } | { "type": "settings" } | { "type": "review", ask: AskId | null, } | { "type": "prompt" };
