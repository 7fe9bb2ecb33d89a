import type { IndexedProject, IndexModel, IndexReply, IndexRequest, LeftOutFile } from "../ipc/wire";
import type { FakeHost } from "./host";
import type { Scene } from "./scenes";
import { storeSetting } from "./settings";

export const indexedProject = (fields: Partial<IndexedProject> = {}): IndexedProject => ({
  directory: "/code/shop",
  on: true,
  allowed: false,
  state: "ready",
  progress: null,
  files: 1284,
  chunks: 6120,
  failed: 0,
  bytes: 9_400_000,
  problem: null,
  ...fields,
});

export const indexModel = (fields: Partial<IndexModel> = {}): IndexModel => ({
  role: "embedding",
  name: "sentence-transformers/all-MiniLM-L6-v2",
  ready: false,
  download: null,
  problem: null,
  ...fields,
});

const INDEXED = ["README.md", "package.json", "src/cart.test.ts", "src/cart.ts", "src/discount.ts"];
const LEFT_OUT: LeftOutFile[] = [
  { path: "src/legacy/rates.ts", failed: true, reason: "Permission denied" },
  { path: ".env", failed: false, reason: "Holds secrets" },
  { path: "public/app.min.js", failed: false, reason: "Minified" },
];

export class FakeIndex {
  projects: IndexedProject[] = [];
  models: IndexModel[] = [];

  reply(host: FakeHost, request: IndexRequest): IndexReply {
    if (request.type === "index_files") {
      const indexed = INDEXED.filter((path) => path.includes(request.filter));
      const left_out = LEFT_OUT.filter(({ path }) => path.includes(request.filter));
      return { type: "index_files", indexed, indexed_total: indexed.length, left_out, left_out_total: left_out.length };
    }
    if (request.type === "index_backup") return { type: "index_backup", path: "/data/loopbell/backups/shop" };
    if (request.type === "index_allow") {
      const { directory, on: allowed } = request;
      this.projects = this.projects.map((it) => (it.directory === directory ? { ...it, allowed } : it));
    }
    if (request.type === "index_switch") {
      const { directory, on } = request;
      const begun = indexedProject({ directory, state: "indexing", progress: { done: 0, total: 0 } });
      this.projects = [...this.projects.filter((it) => it.directory !== directory), ...(on ? [begun] : [])];
      const open = host.status.state?.projects ?? [];
      host.setState({ projects: open.map((it) => (it.directory === directory ? { ...it, indexed: on } : it)) });
    }
    return { type: "index_status", projects: this.projects, models: this.models };
  }
}

export const scenes: Record<string, Scene> = {
  indexed(host) {
    storeSetting(host, ["index", "embeddings"], true);
    storeSetting(host, ["index", "rerank"], true);
    storeSetting(host, ["index", "summary_url"], "http://127.0.0.1:11434/v1");
    storeSetting(host, ["index", "summary_model"], "qwen3:4b");
    host.index.reply(host, { type: "index_switch", directory: "/code/shop", on: true });
    host.index.projects = [
      indexedProject({ failed: 1 }),
      indexedProject({
        directory: "/code/design-system",
        allowed: true,
        state: "embedding",
        progress: { done: 1480, total: 3912 },
      }),
    ];
    const message = "The summary model at 127.0.0.1:11434 cannot be reached: Connection refused";
    const hint = "Start its server. Until then, summaries are made from the files' symbols.";
    host.index.models = [
      indexModel({ ready: true }),
      indexModel({
        role: "reranking",
        name: "cross-encoder/ms-marco-MiniLM-L6-v2",
        download: { done: 36e6, total: 90.9e6 },
      }),
      indexModel({ role: "summaries", name: "qwen3:4b", problem: { code: "failed", message, hint } }),
    ];
  },
};
