import type { Host, Opening, Status } from "../ipc/host";
import type { Change, Detail, Problem, Reply, Request, SetupStatus, State, View } from "../ipc/wire";
import { setupStatus, state } from "./samples";

/** Stands in for the tray app and the daemon, in tests and in a plain browser. */
export class FakeHost implements Host {
  status: Status = { state: state(), problem: null, desktop: [] };
  opening: Opening = { view: { type: "main" }, selection: { type: "empty" }, target: null };
  details: Record<string, Detail> = {};
  changes: Change[] = [];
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

  refuse(type: Request["type"], problem: Problem): void {
    this.replies[type] = () => Promise.reject(problem);
  }

  async request(request: Request): Promise<Reply> {
    this.requests.push(request);
    await Promise.resolve();
    return this.replies[request.type]?.() ?? this.#reply(request, this.status.state ?? state());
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

  #reply(request: Request, { asks, alerts, projects }: State): Reply {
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
