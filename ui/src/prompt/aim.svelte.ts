import type { Host } from "../ipc/host";
import type { Catalogue, State, Target } from "../ipc/wire";
import { isDown, machineOf } from "../shared/machines";
import { findSession, isRunning } from "../shared/names";
import { query, Remote } from "../shared/requests.svelte";
import type { Draft } from "./draft.svelte";

/** Asks anew whenever what `ask` reads has changed, and never shows the answer to an earlier question. */
function follow<T>(ask: () => Promise<T> | null): () => Remote<T> {
  let latest = $state.raw(new Remote<T>());
  $effect.pre(() => {
    const [asking, remote] = [ask(), new Remote<T>()];
    latest = remote;
    if (asking) void remote.load(asking);
  });
  return () => latest;
}

/** Where the draft goes, and what it would meet there. Between two openings only the user changes the target. */
export function aimOf(host: Host, draft: Draft, state: () => State | null) {
  /** The active session at the opening; `undefined` before the first. */
  let active = $state.raw<Target | null>();
  let round = $state(0);
  let catalogue: { key: string; loading: Promise<Catalogue> } | undefined;

  const fallback = follow(() => {
    if (!round || active !== null) return null;
    return query(host, { type: "resolve", directory: null, session: null, new: false }, "target");
  });
  const target = $derived(draft.target ?? active ?? fallback().value?.target ?? null);
  const machine = $derived(machineOf(state(), target && (target.type === "session" ? target.id : target.directory)));
  const connected = $derived(state() !== null && !isDown(machine));
  const looked = follow(() =>
    round && connected && target ? query(host, { type: "outlook", target }, "outlook") : null,
  );
  const outlook = $derived(looked().value?.outlook);
  const id = $derived(target?.type === "session" ? target.id : (outlook?.session ?? null));
  const session = $derived(findSession(state(), id));
  const directory = $derived(
    target?.type === "session" ? (session?.directory ?? outlook?.directory ?? null) : (target?.directory ?? null),
  );
  const quoted = $derived(draft.quote?.type === "text" ? draft.quote.text : null);
  const located = follow(() =>
    round && connected && quoted !== null ? query(host, { type: "locate", directory, text: quoted }, "located") : null,
  );

  return {
    get target() {
      return target;
    },
    /** There is no target, and none is on its way. */
    get isAimless() {
      return target === null && fallback().problem !== null;
    },
    /** The other machine that the target is on. */
    get machine() {
      return machine;
    },
    get outlook() {
      return outlook;
    },
    get problem() {
      return looked().problem;
    },
    /** The session's id, unless it is yet to be made. */
    get id() {
      return id;
    },
    get session() {
      return session;
    },
    get isBusy() {
      return session !== undefined && isRunning(session.state);
    },
    /** The ask that the session has waited on longest. */
    get ask() {
      return id === null ? undefined : state()?.asks.find((ask) => ask.session === id);
    },
    get directory() {
      return directory;
    },
    get located() {
      return located().value;
    },

    open(opened: Target | null) {
      active = opened;
      round++;
    },
    lookAgain() {
      round++;
    },
    /** A choice of agent or model is for one session, so it does not come along. */
    turnTo(chosen: Target) {
      if (JSON.stringify(chosen) !== JSON.stringify(target)) draft.agent = draft.model = null;
      draft.target = chosen;
    },
    /** For the same reason, making such a choice ties the draft to its target. */
    choose(choice: Partial<Pick<Draft, "agent" | "model">>) {
      Object.assign(draft, choice, { target });
    },
    /** This may start opencode, so it is asked for only when the user needs it. */
    catalogue(directory: string): Promise<Catalogue> {
      const key = `${round} ${directory}`;
      if (catalogue?.key === key) return catalogue.loading;
      const loading = query(host, { type: "catalogue", directory }, "catalogue").then((reply) => reply.catalogue);
      loading.catch(() => (catalogue = undefined));
      catalogue = { key, loading };
      return loading;
    },
  };
}

export type Aim = ReturnType<typeof aimOf>;
