// The connection to loopbell. Whatever loopbell does, opencode waits at most one lease for it.

export const fs = process.getBuiltinModule("fs");
const net = process.getBuiltinModule("net");
export const paths = process.getBuiltinModule("path");

/** The installer fills these in. */
const INSTALLED = { protocol: 0, build: "", beacon: "", agentMarker: "" };

const RETRY_MS = 500;
const BEAT_MS = 250;
const LEASE_BEATS = 4;
const PULSE_MS = 500;
const DELTA_MS = 25;
const MOST_UNSENT_BYTES = 64 << 20;

/**
 * @typedef {{ method: string, path: string, body?: Record<string, unknown> }} Call
 * @typedef {{ delta: string, partID?: string, assistantMessageID?: string, ordinal?: number }} Delta
 * @typedef {{ status: number, body?: unknown }} Response
 * @typedef {{ socket?: string, proof?: string, program?: string, askFirst?: { all: boolean, projects: Record<string, boolean> } }} Beacon
 * @typedef {{ type: "hello", protocol: number, proof?: string | null, events: string[], pulses: string[], deltas?: string[] }
 *   | { type: "hold" }
 *   | { type: "release", id: number, error?: string }
 *   | ({ type: "call", id: number } & Call)} Incoming
 */

/**
 * loopbell leaves this file behind, so that "Ask before edits" holds while it is down.
 * @returns {Beacon}
 */
export function readBeacon() {
  try {
    return JSON.parse(fs.readFileSync(INSTALLED.beacon, "utf8"));
  } catch {
    return {};
  }
}

/** @param {string} directory */
export function asksFirst(directory) {
  const { askFirst, program, socket = "" } = readBeacon();
  // An uninstall may leave this plugin behind. A daemon that still runs has its socket.
  if (program && !fs.existsSync(program) && !fs.existsSync(socket)) return false;
  const { all = false, projects = {} } = askFirst ?? {};
  for (let folder = paths.resolve(directory); ; folder = paths.dirname(folder)) {
    if (Object.hasOwn(projects, folder)) return projects[folder] === true;
    if (folder === paths.dirname(folder)) return all;
  }
}

/**
 * @param {Record<string, string | undefined>} env
 * @param {string} directory the session's
 */
export function markAgentShell(env, directory) {
  env[INSTALLED.agentMarker] = "1";
  env[`${INSTALLED.agentMarker}_DIR`] = directory;
}

/**
 * loopbell takes back an edit on trial when it starts, unless this shows that the edit was approved meanwhile.
 * @param {string} session
 * @param {string} call
 */
export function witnessEdit(session, call) {
  const name = `${session}${call}`.replace(/[^a-z0-9]/gi, "").slice(0, 200);
  const file = paths.join(paths.dirname(INSTALLED.beacon), "trials", name);
  try {
    if (fs.existsSync(file)) fs.writeFileSync(file, "written");
  } catch {
    // That must not fail opencode's call.
  }
}

export class Link {
  /** @type {import("node:net").Socket | undefined} */
  #socket;
  /**
   * The event types that loopbell wants. Set only while it is listening.
   * @type {Set<string> | undefined}
   */
  #events;
  /** @type {Map<number, (error?: string) => void>} */
  #held = new Map();
  /**
   * The event types that stream, and when each session's stream was last reported.
   * @type {Set<string>}
   */
  #pulses = new Set();
  /** @type {Map<string, number>} */
  #pulsed = new Map();
  /**
   * The event types that carry a piece of text, and the pieces that wait to go as one, by their part.
   * @type {Set<string>}
   */
  #deltas = new Set();
  /** @type {Map<string, { type: string, data: Delta }>} */
  #gathered = new Map();
  #instance = crypto.randomUUID();
  #lastId = 0;
  #silentBeats = 0;
  /** @type {NodeJS.Timeout | undefined} */
  #lease;
  #closed = false;
  #hello;
  #serve;
  #onConnected;
  #onExit = () => this.close();

  /**
   * @param {object} hello
   * @param {(call: Call) => Promise<Response>} serve
   * @param {() => void} [onConnected]
   */
  constructor(hello, serve, onConnected) {
    this.#hello = hello;
    this.#serve = serve;
    this.#onConnected = onConnected;
    // Beyond ten listeners the runtime would print a warning into opencode's terminal.
    if (process.listenerCount("exit") < process.getMaxListeners()) process.on("exit", this.#onExit);
    this.#connect();
  }

  /**
   * @param {{ type: string }} event
   * @param {string} [session]
   */
  forward(event, session) {
    if (this.#events?.has(event.type)) {
      this.#sendGathered();
      return this.send({ type: "event", event });
    }
    if (this.#events && this.#deltas.has(event.type)) this.#gather(event);
    if (!session || !this.#pulses.has(event.type)) return;
    const now = Date.now();
    if (now < (this.#pulsed.get(session) ?? 0) + PULSE_MS) return;
    for (const [other, at] of this.#pulsed) if (now >= at + PULSE_MS) this.#pulsed.delete(other);
    this.#pulsed.set(session, now);
    this.send({ type: "pulse", session });
  }

  /** @param {{ type: string, properties?: Delta, data?: Delta }} event */
  #gather({ type, properties, data = properties }) {
    if (!data) return;
    if (this.#gathered.size === 0) setTimeout(() => this.#sendGathered(), DELTA_MS).unref();
    const part = `${type} ${data.partID ?? data.assistantMessageID} ${data.ordinal}`;
    const delta = (this.#gathered.get(part)?.data.delta ?? "") + data.delta;
    this.#gathered.set(part, { type, data: { ...data, delta } });
  }

  #sendGathered() {
    for (const event of this.#gathered.values()) this.send({ type: "event", event });
    this.#gathered.clear();
  }

  /** @param {object} message */
  send(message) {
    if (!this.#events || !this.#socket) return;
    try {
      if (this.#socket.writableLength > MOST_UNSENT_BYTES) this.#drop(this.#socket);
      else this.#socket.write(`${JSON.stringify(message)}\n`);
    } catch {
      // A message that cannot be sent must not fail opencode's call.
    }
  }

  /**
   * Waits until loopbell releases the call or its lease runs out. Throws only when loopbell says so.
   * @param {object} hook
   */
  async hold(hook) {
    const socket = this.#socket;
    if (!this.#events || !socket) return;
    const id = ++this.#lastId;
    /** @type {Promise<string | undefined>} */
    const released = new Promise((resolve) => this.#held.set(id, resolve));
    // Beats are counted, not timed, so that a stall of opencode itself does not end the lease.
    this.#lease ??= setInterval(() => {
      if (++this.#silentBeats > LEASE_BEATS) this.#drop(socket);
    }, BEAT_MS);
    this.send({ ...hook, id });
    const error = await released;
    if (error) throw new Error(error);
  }

  close() {
    this.#closed = true;
    process.off("exit", this.#onExit);
    this.send({ type: "bye" });
    this.#socket?.end();
    this.#forget();
  }

  #connect() {
    if (this.#closed) return;
    const address = readBeacon().socket;
    if (!address) return this.#retry();
    const socket = net.connect({ path: address });
    this.#socket = socket;
    socket.unref();
    socket.setEncoding("utf8");
    socket.on("error", () => this.#drop(socket));
    socket.on("end", () => this.#drop(socket));
    socket.on("close", () => this.#drop(socket));
    socket.on("connect", () => {
      const { protocol, build } = INSTALLED;
      socket.write(
        `${JSON.stringify({ protocol, build, pid: process.pid, instance: this.#instance, ...this.#hello })}\n`,
      );
    });
    let partial = "";
    socket.on("data", (chunk) => {
      const lines = String(chunk).split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      try {
        for (const line of lines) if (socket === this.#socket) this.#receive(JSON.parse(line));
      } catch {
        this.#drop(socket);
      }
    });
  }

  /** @param {Incoming} message */
  #receive(message) {
    this.#silentBeats = 0;
    if (message.type === "hello" && message.protocol === INSTALLED.protocol) {
      // On Windows another user can take the pipe's name while loopbell is down, but cannot read the beacon.
      if ((message.proof ?? "") !== (readBeacon().proof ?? "")) throw new Error("not loopbell");
      this.#events = new Set(message.events);
      this.#pulses = new Set(message.pulses);
      this.#deltas = new Set(message.deltas);
      this.#onConnected?.();
    } else if (message.type === "release") {
      this.#release(message.id, message.error);
    } else if (message.type === "call" && this.#events) {
      void this.#answer(message);
    }
  }

  /** @param {{ id: number } & Call} call */
  async #answer(call) {
    const socket = this.#socket;
    const response = await this.#serve(call).catch((/** @type {unknown} */ error) => {
      const message = error instanceof Error ? error.message : String(error);
      return {
        status: /not ?found|already ?settled/i.test(`${String(error)} ${JSON.stringify(error)}`) ? 404 : 500,
        body: { message },
      };
    });
    if (socket === this.#socket) this.send({ type: "reply", id: call.id, ...response });
  }

  /**
   * @param {number} id
   * @param {string} [error]
   */
  #release(id, error) {
    this.#held.get(id)?.(error);
    this.#held.delete(id);
    if (this.#held.size > 0) return;
    clearInterval(this.#lease);
    this.#lease = undefined;
    this.#silentBeats = 0;
  }

  /** @param {import("node:net").Socket} socket */
  #drop(socket) {
    socket.destroy();
    if (socket !== this.#socket) return;
    this.#forget();
    this.#retry();
  }

  #forget() {
    this.#socket = this.#events = undefined;
    for (const id of [...this.#held.keys()]) this.#release(id);
  }

  #retry() {
    setTimeout(() => this.#connect(), RETRY_MS).unref();
  }
}
