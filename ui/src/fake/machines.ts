// For example /?scene=machines, and /?view=review&scene=machines-lost

import type { Reply, State } from "../ipc/wire";
import type { Machine } from "../shared/machines";
import { details } from "./details";
import type { FakeHost } from "./host";
import { ask, builder, project, reach, session } from "./samples";
import type { Scene } from "./scenes";

export const REMOTE = "devbox:/srv/shop";
const DONE: Reply = { type: "done" };

export const machine = builder<Machine>(() => ({
  name: "devbox",
  kind: "ssh",
  link: "connected",
  problem: null,
  fix: null,
}));

export const unknownKey = machine({
  name: "me@build",
  link: "disconnected",
  problem: { code: "failed", message: "ssh does not know the key of me@build.", hint: "Run `ssh me@build` once." },
  fix: "ssh me@build",
});

/** A project on devbox, with a session that waits on an edit. */
export function onDevbox(link: Machine["link"]): Pick<State, "hosts" | "projects" | "sessions" | "asks"> {
  const state = link === "connected" ? "waiting" : "disconnected";
  const there = { directory: REMOTE, session: "devbox:cart" };
  return {
    hosts: [machine({ link })],
    projects: [project({ directory: REMOTE, name: "devbox:shop", host: "devbox", branch: "main", state })],
    sessions: [session({ id: there.session, directory: REMOTE, title: "Take a discount code", state })],
    asks: [
      ask({ id: "devbox:edit", kind: "edit", summary: "src/cart.ts", reach: reach({ divisible: true }), ...there }),
    ],
  };
}

export function serveMachines(host: FakeHost) {
  const change = (next: (hosts: Machine[]) => Machine[]) => {
    host.setState({ hosts: next(host.status.state?.hosts ?? []) });
    return DONE;
  };
  host.replies.add_host = ({ name, kind }) => change((all) => [...all, machine({ name, kind, link: "connecting" })]);
  host.replies.remove_host = ({ name }) => change((all) => all.filter((it) => it.name !== name));
  host.replies.retry_host = ({ name }) =>
    change((all) => all.map((it) => (it.name === name ? { ...it, link: "connecting" } : it)));
  const edit = JSON.stringify(details.edit).replaceAll("/code/shop", REMOTE);
  host.details = { ...host.details, "devbox:edit": JSON.parse(edit) };
}

const beside = (link: Machine["link"]) => (host: FakeHost) => {
  const [here, there] = [host.status.state, onDevbox(link)];
  serveMachines(host);
  host.setState({
    hosts: [...there.hosts, unknownKey, machine({ name: "Ubuntu", kind: "wsl" })],
    projects: [...there.projects, ...(here?.projects ?? [])],
    sessions: [...there.sessions, ...(here?.sessions ?? [])],
    asks: [...there.asks, ...(here?.asks ?? [])],
  });
  host.open({ target: { type: "session", id: "devbox:cart" } });
};

export const scenes: Record<string, Scene> = { machines: beside("connected"), "machines-lost": beside("disconnected") };
