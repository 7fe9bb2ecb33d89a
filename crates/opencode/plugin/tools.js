import { fs, paths, readBeacon } from "./link.js";

// The code tools. Each question goes to a short-lived `loopbell` process, so they work while the daemon is down.

const childProcess = process.getBuiltinModule("child_process");
const readline = process.getBuiltinModule("readline");

const TOOL_BEAT_MS = 250;
const TOOL_SILENT_BEATS = 12;
const MEANWHILE = "Use grep, glob and read meanwhile, and tell the user that `loopbell doctor` checks the setup.";
/** After a few, an agent that still greps has its reasons. */
const NOTES_PER_SESSION = 3;

/**
 * @typedef {{ name: string, description: string, schema: { properties: object }, onlyReads: boolean }} ToolOffer
 * @typedef {{ rule: string, lsp: string, descriptions: Record<string, string | undefined>, note: string }} Steering
 * @typedef {{ tools: ToolOffer[], steering?: Steering | null, settingsFile?: string }} Offer
 * @typedef {{ path: string, isFolder: boolean }} Read
 * @typedef {{ permission: string, pattern: string, action: string }} PermissionRule
 * @typedef {object} ToolHost one call, as either version of opencode sees it
 * @property {string} directory the session's
 * @property {string} worktree
 * @property {(isInside: boolean) => string | null} base where the `read` patterns start, if anywhere
 * @property {PermissionRule[]} rules the agent's and then the session's
 * @property {(permission: string, pattern: string, always: string, metadata: object) => Promise<unknown>} ask
 * @property {AbortSignal} signal
 */

/**
 * @param {string} pattern with opencode's wildcards
 * @param {string} name
 */
export function covers(pattern, name) {
  const escaped = pattern.replace(/[^\w*?]/g, "\\$&").replaceAll("?", ".");
  return new RegExp(`^${escaped.replaceAll("*", ".*")}$`).test(name);
}

/**
 * @param {object} question
 * @param {(reads: Read[]) => Promise<unknown>} [permit]
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
function askProgram(question, permit, signal) {
  const { program } = readBeacon();
  if (!program) return Promise.reject(new Error(`loopbell is not set up. ${MEANWHILE}`));
  const child = childProcess.spawn(program, ["index-bridge"], { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
  /** @param {unknown} message */
  const tell = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  let silentBeats = 0;
  /** @type {(() => void) | undefined} */
  let cleanUp;
  const answered = new Promise((resolve, reject) => {
    /** @param {string} what */
    const fail = (what) => reject(new Error(`loopbell ${what}. ${MEANWHILE}`));
    const onAbort = () => reject(new Error("The call was aborted."));
    const lease = setInterval(() => ++silentBeats > TOOL_SILENT_BEATS && fail("does not answer"), TOOL_BEAT_MS);
    cleanUp = () => {
      clearInterval(lease);
      signal?.removeEventListener("abort", onAbort);
      child.kill("SIGKILL");
    };
    child.on("error", () => fail("cannot be started"));
    if (signal?.aborted) return onAbort();
    signal?.addEventListener("abort", onAbort);
    child.stdin.on("error", () => undefined);
    const lines = readline.createInterface({ input: child.stdout });
    lines.on("close", () => fail("ended before it answered"));
    lines.on("line", (line) => {
      silentBeats = 0;
      try {
        const { reads, answer, error } = JSON.parse(line);
        if (reads) permit?.(reads).then(tell).catch(reject);
        else if (error) reject(new Error(error));
        else if (answer !== undefined) resolve(answer);
      } catch {
        fail("gave an answer that cannot be read");
      }
    });
    tell(question);
  });
  return answered.finally(() => cleanUp?.());
}

/**
 * Asks as opencode's own `read` would for a file. For a project, it gives the rules by which files are left out.
 * @param {ToolHost} host
 * @param {Read} read
 */
async function permitRead({ directory, worktree, base, rules, ask }, { path, isFolder }) {
  /** @param {string} folder */
  const holds = (folder) => {
    const way = paths.relative(folder, path);
    return way.split(paths.sep)[0] !== ".." && !paths.isAbsolute(way);
  };
  /** @param {string} spelled */
  const slashed = (spelled) => spelled.replaceAll("\\", "/");
  /** @param {string} permission */
  const rulesFor = (permission) => rules.filter((rule) => covers(rule.permission, permission));
  const isInside = holds(directory) || (worktree !== paths.dirname(worktree) && holds(worktree));
  const start = base(isInside);
  const spelled = start === null ? path : paths.relative(start, path);
  const lists = [];
  if (!isInside) {
    const parentDir = isFolder ? path : paths.dirname(path);
    const below = slashed(paths.join(parentDir, "*"));
    await ask("external_directory", below, below, { filepath: path, parentDir });
    const kept = rulesFor("external_directory").map(({ pattern, action }) => ({ pattern, allows: action !== "deny" }));
    lists.push({ base: null, rules: kept });
  }
  if (!isFolder) return ask("read", slashed(spelled), "*", {}).then(() => []);
  // Where every read asks, one ask stands for the call. A narrower rule that asks keeps its files out.
  const blanket = rulesFor("read").findLast(({ pattern }) => pattern === "*");
  if (blanket?.action === "ask") await ask("read", slashed(paths.join(spelled, "*")), "*", {});
  /** @param {PermissionRule} rule */
  const allows = (rule) => rule.action === "allow" || (rule === blanket && rule.action === "ask");
  const kept = rulesFor("read").map((rule) => ({ pattern: rule.pattern, allows: allows(rule) }));
  return [...lists, { base: start, rules: kept }];
}

/**
 * @param {string} tool
 * @param {unknown} input
 * @param {ToolHost} host
 */
export async function callTool(tool, input, host) {
  // opencode applies no rule to a plugin's tool by itself.
  if (host.rules.some(({ permission }) => permission === tool)) await host.ask(tool, "*", "*", {});
  /** @param {Read[]} reads */
  const permit = async (reads) => {
    const lists = [];
    for (const read of reads) lists.push(...(await permitRead(host, read)));
    return lists;
  };
  const question = { type: "call", directory: host.directory, tool, arguments: input ?? {} };
  return String(await askProgram(question, permit, host.signal));
}

/**
 * A guess at what the code might say or be called, as opposed to a search for known text.
 * @param {string} tool
 * @param {string} pattern
 */
function looksExploratory(tool, pattern) {
  if (tool === "glob") return /^(\*\*\/)?\*(\.\*|\.\w+|\.\{[\w,]+\})?$|^\*\*$|\*\w+\*/.test(pattern);
  const huntsDefinition = /^\W*(class|def|fn|func|function|interface|struct|type|enum)( |\\s)/.test(pattern);
  return tool === "grep" && (huntsDefinition || pattern.split("|").length > 2 || /\w\.\*\w/.test(pattern));
}

/** What loopbell offers in one directory. It is asked again whenever its settings have changed. */
export class Toolbox {
  #directory;
  /** @type {Promise<Offer>} */
  #offer;
  #stamp = "";
  /** @type {Map<string, number>} */
  #notes = new Map();

  /** @param {string} directory */
  constructor(directory) {
    this.#directory = directory;
    this.#offer = this.#fetch();
  }

  async tools() {
    return (await this.#offer).tools;
  }

  /** Unset where the tools cannot answer, or the user has switched it off. */
  async steering() {
    const { settingsFile } = await this.#offer;
    if (!settingsFile) return undefined;
    const file = await fs.promises.stat(settingsFile).catch(() => undefined);
    const stamp = `${file?.ino} ${file?.mtimeMs} ${file?.size}`;
    if (stamp !== this.#stamp) {
      this.#stamp = stamp;
      this.#offer = this.#fetch().then((offer) => ({ settingsFile, ...offer }));
    }
    return (await this.#offer).steering ?? undefined;
  }

  /**
   * What to add to the result of one of opencode's own tools.
   * @param {string} session
   * @param {string} tool
   * @param {unknown} input
   */
  async noteAfter(session, tool, input) {
    const { pattern } = /** @type {{ pattern?: unknown }} */ (input ?? {});
    const given = this.#notes.get(session) ?? 0;
    if (given >= NOTES_PER_SESSION || typeof pattern !== "string" || !looksExploratory(tool, pattern)) return undefined;
    const note = (await this.steering())?.note;
    if (note) this.#notes.set(session, given + 1);
    return note;
  }

  /** Without loopbell there are no tools, and opencode goes on. */
  async #fetch() {
    try {
      return /** @type {Offer} */ (await askProgram({ type: "offer", directory: this.#directory }));
    } catch {
      return { tools: [] };
    }
  }
}
