import { SvelteMap } from "svelte/reactivity";
import type { Host } from "../ipc/host";
import type { ExtensionBody, ExtensionKind, ExtensionRef, Request } from "../ipc/wire";
import { joinCommand, splitCommand } from "./command";

export interface Pair {
  name: string;
  value: string;
}

/** For a field whose text must stay as it is typed. */
export const PLAIN = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

const TEMPLATES = {
  mcp: "",
  agent: "---\ndescription: \nmode: subagent\n---\n\n",
  skill: "---\nname: \ndescription: \n---\n\n",
  command: "---\ndescription: \n---\n\n$ARGUMENTS\n",
};

/** A field of one line would drop a line break. */
const asLine = (words: string[]) => joinCommand(words).replace(/[\r\n]/g, " ");
const asPairs = (listed: [string, string][]) => listed.map(([name, value]) => ({ name, value }));
const filled = (pairs: Pair[]) =>
  pairs.filter(({ name, value }) => name || value).map(({ name, value }): [string, string] => [name.trim(), value]);

/** An entry that is being added or edited. */
export class Draft {
  name = $state("");
  forProject = $state(false);
  isRemote = $state(false);
  command = $state("");
  environment = $state<Pair[]>([]);
  url = $state("");
  headers = $state<Pair[]>([]);
  text = $state("");

  readonly kind: ExtensionKind;
  readonly directory: string | null;
  /** `null` for a new entry. */
  readonly target: ExtensionRef | null;
  #words: string[] = [];
  #untouched: string;

  constructor(kind: ExtensionKind, directory: string | null, opened?: { target: ExtensionRef; body: ExtensionBody }) {
    [this.kind, this.directory, this.target] = [kind, directory, opened?.target ?? null];
    const body = opened?.body ?? { type: "text", text: TEMPLATES[kind] };
    this.name = opened?.target.name ?? "";
    if (body.type === "text") this.text = body.text;
    else if (body.type === "remote") [this.isRemote, this.url, this.headers] = [true, body.url, asPairs(body.headers)];
    else {
      this.#words = body.command;
      this.command = asLine(body.command);
      this.environment = asPairs(body.environment);
    }
    this.#untouched = JSON.stringify(this.request());
  }

  get isTouched(): boolean {
    return JSON.stringify(this.request()) !== this.#untouched;
  }

  /** A skill names itself in its front matter too. */
  rename(name: string): void {
    if (this.kind === "skill") this.text = this.text.replace(/^name:.*$/m, () => `name: ${name.trim()}`);
    this.name = name;
  }

  request(): Request {
    const { kind, target } = this;
    if (target) return { type: "edit_extension", target, body: this.#body() };
    const directory = this.forProject ? this.directory : null;
    return { type: "add_extension", kind, name: this.name.trim(), directory, body: this.#body() };
  }

  #body(): ExtensionBody {
    if (this.kind !== "mcp") return { type: "text", text: this.text };
    if (this.isRemote) return { type: "remote", url: this.url, headers: filled(this.headers) };
    const command = this.command === asLine(this.#words) ? this.#words : splitCommand(this.command);
    return { type: "local", command, environment: filled(this.environment) };
  }
}

const kept = new WeakMap<Host, SvelteMap<ExtensionKind, Draft>>();

/** Drafts outlast their page, but are never stored, since they may hold a secret. */
export function draftsOf(host: Host): SvelteMap<ExtensionKind, Draft> {
  const drafts = kept.get(host) ?? new SvelteMap();
  kept.set(host, drafts);
  return drafts;
}
