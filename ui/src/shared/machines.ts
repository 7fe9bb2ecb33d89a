// Other machines. Each id and path from one starts with its name and a colon, as in "devbox:/srv/shop".

import type { BridgeState, Host, State } from "../ipc/wire";

/** The wire's `Host`. In the windows, that word is the tray app's. */
export type Machine = Host;

/** The name of the machine that an id or a path is from; `null` for this one. A drive has one letter. */
export function labelOf(name: string | null): string | null {
  return /^([a-z\d][\w.@-]+):/i.exec(name ?? "")?.[1] ?? null;
}

export function machineOf(state: State | null, name: string | null): Machine | undefined {
  const label = labelOf(name);
  return state?.hosts.find((machine) => machine.name === label);
}

export const isDown = (machine: Machine | undefined) =>
  machine?.link === "disconnected" || machine?.link === "connecting";

/** Changes whenever the lists that span all machines gain or lose one, and so have to be asked for again. */
export function answering(state: State | null): string {
  return state?.hosts.flatMap(({ name, link }) => (link === "connected" ? [name] : [])).join() ?? "";
}

/** The bridge where `directory` is. All that is known of another machine's is whether it is missing. */
export function bridgeAt(state: State | null, directory: string | null): BridgeState {
  const machine = machineOf(state, directory);
  if (machine) return machine.problem && !isDown(machine) ? "absent" : "installed";
  return state?.bridge ?? "absent";
}

/** The machine that `name` is from, if "localhost" there is not "localhost" here. WSL shares its ports with Windows. */
export function serverOf(state: State | null, name: string | null): string | null {
  return machineOf(state, name)?.kind === "wsl" ? null : labelOf(name);
}
