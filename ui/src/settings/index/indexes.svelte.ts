import type { Host } from "../../ipc/host";
import type { IndexedProject, IndexReply, IndexRequest, Project } from "../../ipc/wire";
import { labelOf } from "../../shared/machines";
import { everywhere, query, Remote } from "../../shared/requests.svelte";

type Status = Extract<IndexReply, { type: "index_status" }>;

const [BUSY_MS, QUIET_MS] = [500, 4000];

const isWorking = ({ state }: IndexedProject) => ["indexing", "embedding", "summarising"].includes(state);

const withoutIndex = (directory: string): IndexedProject => ({
  directory,
  on: false,
  allowed: false,
  state: "unbuilt",
  progress: null,
  files: 0,
  chunks: 0,
  failed: 0,
  bytes: 0,
  problem: null,
});

/** The indexes and their models. The worker announces nothing, so it is asked for as long as the page is open. */
export class Indexes {
  readonly status = new Remote<Status>();
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Those that have an index and those that are open, in an order that a switch does not change. */
  projects(open: Project[]): IndexedProject[] {
    const known = this.status.value?.projects ?? [];
    const others = open.filter(({ directory }) => !known.some((project) => project.directory === directory));
    return [...known, ...others.map(({ directory }) => withoutIndex(directory))].sort((a, b) =>
      a.directory.localeCompare(b.directory),
    );
  }

  /** Rejects with a `Problem`. Only the project's own machine is asked, so no other holds it up. */
  async change(request: IndexRequest): Promise<void> {
    const part = await query(this.#host, request, "index_status");
    const machine = "directory" in request ? labelOf(request.directory) : null;
    const others = this.status.value?.projects.filter(({ directory }) => labelOf(directory) !== machine) ?? [];
    const models = machine === null ? part.models : (this.status.value?.models ?? []);
    await this.status.load(Promise.resolve({ ...part, projects: [...part.projects, ...others], models }));
  }

  /** Asks at once and then from time to time, until the function that it returns is called. */
  follow(): () => void {
    let [askedAt, asking] = [0, false];
    const ask = async () => {
      asking = true;
      await this.status.load(
        ...everywhere({ type: "index_status" }, (request) => query(this.#host, request, "index_status")),
      );
      [askedAt, asking] = [Date.now(), false];
    };
    const timer = setInterval(() => {
      if (!asking && !document.hidden && (this.#isBusy() || Date.now() - askedAt >= QUIET_MS)) void ask();
    }, BUSY_MS);
    void ask();
    return () => clearInterval(timer);
  }

  #isBusy(): boolean {
    const { projects = [], models = [] } = this.status.value ?? {};
    return projects.some(isWorking) || models.some(({ ready, problem }) => !ready && !problem);
  }
}
