import type { Content, Dropped, Host, Opening, OwnFile, Status } from "../ipc/host";
import type {
  Change,
  Conflict,
  Detail,
  Gap,
  Grant,
  LogEntry,
  LogFilter,
  Problem,
  Reply,
  Request,
  SetupStatus,
  State,
  Target,
  View,
} from "../ipc/wire";
import { FakeJournal } from "./journal";
import { setupStatus, state } from "./samples";
import { checks, defaultSettings, storeSetting } from "./settings";
import { FakeIndex } from "./settings-index";

export type RequestOf<T extends Request["type"]> = Extract<Request, { type: T }>;
type Replier<T extends Request["type"]> = (request: RequestOf<T>) => Reply | Promise<Reply>;

function passes(entry: LogEntry, { directory, session, tags, text }: LogFilter): boolean {
  return (
    (directory ?? entry.directory) === entry.directory &&
    (session ?? entry.session) === entry.session &&
    (tags.length === 0 || tags.includes(entry.tag)) &&
    entry.text.toLowerCase().includes(text.toLowerCase())
  );
}

/** Stands in for the tray app and the daemon, in tests and in a plain browser. */
export class FakeHost implements Host {
  status: Status = { state: state(), problem: null, desktop: [] };
  opening: Opening = { view: { type: "main" }, target: null };
  selected: Content = { type: "empty" };
  clipboardContent: Content = { type: "empty" };
  details: Record<string, Detail> = {};
  changes: Change[] = [];
  gaps: Gap[] = [];
  conflicts: Conflict[] = [];
  grants: Grant[] = [];
  /** The latest answer of each session. */
  answers: Record<string, string> = {};
  log: LogEntry[] = [];
  setup: SetupStatus = setupStatus();
  settings = defaultSettings();
  index = new FakeIndex();
  /** Replaces the usual reply to one type of request. */
  replies: { [T in Request["type"]]?: Replier<T> } = {};

  readonly requests: Request[] = [];
  readonly shown: View[] = [];
  shownTarget?: Target;
  readonly copied: string[] = [];
  readonly openedFiles: OwnFile[] = [];
  readonly openedLinks: string[] = [];
  readonly exported: Record<string, string> = {};
  height: number | null = null;
  readonly calls = { ready: 0, close: 0, quit: 0 };

  #events = new EventTarget();
  #journal = new FakeJournal(this);

  constructor(fields: Partial<FakeHost> = {}) {
    Object.assign(this, fields);
  }

  setStatus(changes: Partial<Status>): void {
    this.status = { ...this.status, ...changes };
    this.#events.dispatchEvent(new Event("status"));
  }

  setState(changes: Partial<State>): void {
    this.setStatus({ state: { ...(this.status.state ?? state()), ...changes } });
  }

  open(changes: Partial<Opening>): void {
    this.opening = { ...this.opening, ...changes };
    this.#events.dispatchEvent(new Event("opening"));
  }

  filesChanged(): void {
    this.#events.dispatchEvent(new Event("files"));
  }

  drop(files: Dropped[]): void {
    this.#events.dispatchEvent(new CustomEvent("drop", { detail: files }));
  }

  append(...entries: LogEntry[]): void {
    this.log = [...this.log, ...entries];
    this.#events.dispatchEvent(new Event("log"));
  }

  refuse(type: Request["type"], problem: Problem): void {
    this.replies[type] = () => Promise.reject(problem);
  }

  async request(request: Request): Promise<Reply> {
    this.requests.push(request);
    await Promise.resolve();
    const replace = this.replies[request.type] as Replier<Request["type"]> | undefined;
    if (replace) return replace(request);
    return request.type === "logs" ? this.#logs(request) : this.#reply(request, this.status.state ?? state());
  }

  onStatus(listener: (status: Status) => void): void {
    this.#events.addEventListener("status", () => listener(this.status));
    listener(this.status);
  }

  onOpening(listener: (opening: Opening) => void): void {
    this.#events.addEventListener("opening", () => listener(this.opening));
    listener(this.opening);
  }

  onFilesChanged(listener: () => void): void {
    this.#events.addEventListener("files", listener);
  }

  onDropped(listener: (files: Dropped[]) => void): void {
    this.#events.addEventListener("drop", (event) => listener((event as CustomEvent<Dropped[]>).detail));
  }

  selection = async (): Promise<Content> => this.selected;
  clipboard = async (): Promise<Content> => this.clipboardContent;
  copy = async (text: string): Promise<void> => void this.copied.push(text);
  openFile = async (file: OwnFile): Promise<void> => void this.openedFiles.push(file);
  openLink = async (url: string): Promise<void> => void this.openedLinks.push(url);
  saveExport = async (name: string, text: string): Promise<string> => {
    this.exported[name] = text;
    return `~/Downloads/${name}.md`;
  };
  fit = (height: number): void => void (this.height = height);
  ready = () => void this.calls.ready++;
  close = () => void this.calls.close++;
  quit = () => void this.calls.quit++;
  show = (view: View, target?: Target): void => {
    this.shown.push(view);
    this.shownTarget = target;
  };

  async #logs({ filter, lines, cursor }: RequestOf<"logs">): Promise<Reply> {
    if (cursor === String(this.log.length)) {
      await new Promise((wake) => this.#events.addEventListener("log", wake, { once: true }));
    }
    const entries = this.log.slice(Number(cursor)).filter((entry) => passes(entry, filter));
    return {
      type: "logs",
      entries: cursor === null ? entries.slice(-lines) : entries,
      cursor: String(this.log.length),
    };
  }

  #reply(request: Request, { asks, alerts, projects, overlay, trusted }: State): Reply {
    switch (request.type) {
      case "detail": {
        const detail = this.details[request.id];
        if (!detail) throw { code: "settled", message: "That ask has expired.", hint: null } satisfies Problem;
        return { type: "detail", detail };
      }
      case "answer":
        this.setState({ asks: asks.filter(({ id }) => id !== request.ask) });
        break;
      case "dismiss": {
        const ask = alerts.find(({ id }) => id === request.alert)?.ask;
        this.setState({
          alerts: alerts.filter(({ id }) => id !== request.alert),
          asks: asks.filter(({ id }) => id !== ask?.id),
          overlay: overlay?.failure === request.alert ? null : overlay,
        });
        break;
      }
      case "changes":
      case "rollback":
      case "redo": {
        const reply = this.#journal.reply(request);
        if (reply.type === "rewritten") this.filesChanged();
        return reply;
      }
      case "insights":
        return { type: "insights", files: [] };
      case "upcoming":
        return { type: "upcoming", edits: [] };
      case "distrust":
        this.setState({ trusted: trusted.filter((id) => id !== request.session) });
        break;
      case "grants": {
        const listed = new Set(this.grants.map(({ directory }) => directory));
        const unlisted = projects.map(({ directory }) => directory).filter((directory) => !listed.has(directory));
        return { type: "grants", grants: this.grants, unlisted };
      }
      case "revoke":
        this.grants = this.grants.filter(({ id }) => id !== request.grant);
        break;
      case "last_message":
        return { type: "text", text: this.answers[request.session] ?? "" };
      case "ask_first": {
        const { on, directory } = request;
        this.setState({
          ...(directory === null && { ask_first: on }),
          projects: projects.map((it) =>
            (directory ?? it.directory) === it.directory ? { ...it, ask_first: on } : it,
          ),
        });
        break;
      }
      case "pause":
        this.setState({ paused_until: request.seconds > 0 ? Date.now() + request.seconds * 1000 : null });
        break;
      case "mute":
        this.setState({
          projects: projects.map((it) => (it.directory === request.directory ? { ...it, muted: request.on } : it)),
        });
        break;
      case "store":
        storeSetting(this, request.key, request.value);
        break;
      case "settings":
        return { type: "settings", settings: this.settings, mistake: null };
      case "index_status":
      case "index_switch":
      case "index_allow":
      case "index_rescan":
      case "index_summaries":
      case "index_files":
      case "index_backup":
        return this.index.reply(this, request);
      case "doctor":
        return { type: "checks", checks };
      case "install_bridge":
      case "remove_bridge":
        this.setState({ bridge: request.type === "install_bridge" ? "installed" : "absent" });
        return { type: "setup", setup: this.setup };
      case "setup_status":
        return { type: "setup", setup: this.setup };
      case "prompt":
        return { type: "sent", session: request.target.type === "session" ? request.target.id : "new" };
    }
    return { type: "done" };
  }
}
