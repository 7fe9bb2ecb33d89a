import type { Host, Opening, Status } from "../ipc/host";
import type {
  Change,
  Detail,
  LogEntry,
  LogFilter,
  Problem,
  Reply,
  Request,
  SetupStatus,
  State,
  View,
} from "../ipc/wire";
import { setupStatus, state } from "./samples";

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
  opening: Opening = { view: { type: "main" }, selection: { type: "empty" }, target: null };
  details: Record<string, Detail> = {};
  changes: Change[] = [];
  log: LogEntry[] = [];
  setup: SetupStatus = setupStatus();
  /** Replaces the usual reply to one type of request. */
  replies: Partial<Record<Request["type"], () => Promise<Reply>>> = {};

  readonly requests: Request[] = [];
  readonly shown: View[] = [];
  readonly calls = { ready: 0, close: 0, quit: 0 };

  #events = new EventTarget();
  #rolledBack: string[] = [];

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
    const replaced = this.replies[request.type]?.();
    if (replaced) return replaced;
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

  ready = () => void this.calls.ready++;
  close = () => void this.calls.close++;
  quit = () => void this.calls.quit++;
  show = (view: View): void => void this.shown.push(view);

  async #logs({ filter, lines, cursor }: Extract<Request, { type: "logs" }>): Promise<Reply> {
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

  #reply(request: Request, { asks, alerts, projects, overlay }: State): Reply {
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
        return {
          type: "changes",
          changes: this.changes.filter(({ session }) => request.session === null || session === request.session),
        };
      case "rollback":
        this.#rolledBack = request.scope.type === "changes" ? request.scope.ids : [];
        return this.#mark("rolled_back");
      case "redo":
        return this.#mark("applied");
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
      case "switch":
        this.setState(request.setting === "sound" ? { sound: request.on } : { overlay_on: request.on });
        break;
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

  #mark(state: Change["state"]): Reply {
    const hit = this.changes.filter(({ id }) => this.#rolledBack.includes(id));
    this.changes = this.changes.map((change) => (hit.includes(change) ? { ...change, state } : change));
    this.filesChanged();
    return { type: "files", paths: hit.flatMap(({ files }) => files.map(({ path }) => path)) };
  }
}
