import type { ConfigEdit, Extension, ExtensionBody, ExtensionRef, OpencodeServer, Uptake } from "../ipc/wire";
import type { FakeHost } from "./host";
import type { Scene } from "./scenes";

const GLOBAL = "/home/me/.config/opencode";
const LOCAL: ExtensionBody = {
  type: "local",
  command: ["npx", "-y", "postgres-mcp", "--name", "my shop"],
  environment: [["DATABASE_URL", "{hidden:1}"]],
};
const TEXT = "---\ndescription: Reads a change and finds its faults\nmode: subagent\n---\n\nReview the diff.\n";

function entry(kind: Extension["kind"], name: string, summary: string, fields: Partial<Extension> = {}): Extension {
  const file = kind === "mcp" ? `${GLOBAL}/opencode.jsonc` : `${GLOBAL}/${kind}s/${name}.md`;
  const rest = { scope: "global", revision: "1", enabled: true, status: "ready", reason: null } as const;
  return { kind, name, summary, file, ...rest, ...fields };
}

/** opencode's files and servers. */
export class FakeOpencode {
  entries = [
    entry("mcp", "database", "npx -y postgres-mcp --name my shop", {
      scope: "project",
      file: "/code/shop/opencode.json",
    }),
    entry("mcp", "browser", "npx -y browser-mcp", { enabled: false, status: "off" }),
    entry("mcp", "docs", "https://docs.example.com/mcp?key=•••", { status: "failed", reason: "Connection refused" }),
    entry("mcp", "tracker", "https://tracker.example.com/mcp", { status: "needs_sign_in" }),
    entry("agent", "critic", "Reads a change and finds its faults"),
    entry("agent", "plan", "Plans without editing", { scope: "opencode", file: null, revision: null }),
    entry("command", "release", "Writes the release notes"),
  ];
  uptake: Uptake = "now";
  edits: ConfigEdit[] = [];
  servers: OpencodeServer[] = [
    { role: "service", process: 4120, version: "2.2.5", directories: ["/code/api", "/code/shop"], turns: 1 },
  ];
  #before: Record<string, Extension[]> = {};

  serve(host: FakeHost): this {
    const others = ({ kind, name }: ExtensionRef) => this.entries.filter((it) => it.kind !== kind || it.name !== name);
    host.replies.extensions = () => ({
      type: "extensions",
      extensions: this.entries,
      uptake: this.uptake,
      problems: [],
    });
    host.replies.open_extension = ({ target }) => {
      const body: ExtensionBody = target.kind === "mcp" ? LOCAL : { type: "text", text: TEXT };
      return { type: "open_extension", body, file: target.file ?? "", revision: "2" };
    };
    host.replies.add_extension = (added) =>
      this.#edit("added", added, [...this.entries, entry(added.kind, added.name, "")]);
    host.replies.edit_extension = ({ target }) => this.#edit("edited", target, this.entries);
    host.replies.remove_extension = ({ target }) => this.#edit("removed", target, others(target));
    host.replies.switch_mcp = ({ target, on }) => {
      const switched = { enabled: on, status: on ? "ready" : "off" } as const;
      const entries = this.entries.map((it) => (others(target).includes(it) ? it : { ...it, ...switched }));
      return this.#edit(on ? "switched_on" : "switched_off", target, entries);
    };
    host.replies.undo_config_edit = ({ id }) => {
      const undone = this.edits.find((edit) => edit.id === id) ?? { kind: "mcp", name: "" };
      return this.#edit("undone", undone, this.#before[id ?? ""] ?? this.entries);
    };
    host.replies.config_edits = () => ({ type: "config_edits", edits: this.edits });
    host.replies.mcp_tools = () => ({
      type: "mcp_tools",
      tools: [
        { name: "query", description: "Runs a read-only SQL query" },
        { name: "describe_table", description: "Lists a table's columns and indexes" },
      ],
    });
    host.replies.about_opencode = () => ({
      type: "about_opencode",
      programs: host.setup.opencode,
      install_commands: host.setup.install_commands,
      servers: this.servers,
      providers: [
        { id: "local", name: "Local models", enabled: true, models: 3 },
        { id: "cloud", name: "Cloud", enabled: false, models: 0 },
      ],
      problem: null,
    });
    return this;
  }

  #edit(verb: ConfigEdit["verb"], { kind, name }: Pick<Extension, "kind" | "name">, entries: Extension[]) {
    const id = String(this.edits.length);
    const edit = { id, at: Date.now(), verb, kind, name, file: `${GLOBAL}/opencode.jsonc`, project: null };
    [this.#before[id], this.entries, this.edits] = [this.entries, entries, [edit, ...this.edits]];
    return { type: "config_edited", edit, uptake: this.uptake } as const;
  }
}

export const scenes: Record<string, Scene> = {
  manage: (host) => void new FakeOpencode().serve(host),
};
