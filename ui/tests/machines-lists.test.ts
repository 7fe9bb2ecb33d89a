import { expect, test } from "vitest";
import { FakeHost } from "../src/fake/host";
import { onDevbox, REMOTE } from "../src/fake/machines";
import { indexedProject, indexModel } from "../src/fake/settings-index";
import type { Destination, Grant, Reply } from "../src/ipc/wire";
import "../src/main/MainWindow.svelte";
import { Indexes } from "../src/settings/index/indexes.svelte";
import { chatting, settle } from "./chatting";
import { click, open, page, pass, press, sent, texts } from "./window";

/** The list of all machines waits until the function that this gives is called. */
function holdUp(host: FakeHost, list: "grants" | "destinations" | "list_chats", own: Reply) {
  let arrive: (whole: Reply) => void;
  host.replies[list] = () => new Promise<Reply>((resolve) => (arrive = resolve));
  host.replies.own_part = () => own;
  return async (whole: Reply) => {
    arrive(whole);
    await pass();
  };
}

const grants = (...patterns: string[]): Reply => {
  const grant = (pattern: string): Grant => ({ id: pattern, directory: "/a", permission: "bash", pattern, at: 0 });
  return { type: "grants", grants: patterns.map(grant), unlisted: [] };
};

test("a list shows this machine's rows while a host's are awaited, and then all", async () => {
  const host = await open({ view: { type: "main" } }, onDevbox("connected"));
  const arrive = holdUp(host, "grants", grants("make here"));
  host.open({ view: { type: "grants" } });
  await pass(100);
  expect(page()).toContain("make here");
  await arrive(grants("make here", "make there"));
  expect(page()).toMatch(/make here.*make there/);

  host.setState({ hosts: [] });
  await pass(100);
  expect([sent(host, "own_part").length, page().includes("make there")]).toEqual([1, true]);
});

test("a list that comes at once is asked for only once", async () => {
  const host = await open({ view: { type: "grants" } }, onDevbox("connected"));
  await pass(1000);
  expect([sent(host, "grants").length, sent(host, "own_part")]).toEqual([1, []]);
});

test("a host's late targets do not change the row that the arrows have led to", async () => {
  const targets = (...titles: string[]): Reply => {
    const one = (id: string): Destination => ({ target: { type: "session", id }, title: id, directory: "/a", at: 0 });
    return { type: "destinations", destinations: titles.map(one) };
  };
  const host = await open({ view: { type: "prompt" } }, onDevbox("connected"));
  const arrive = holdUp(host, "destinations", targets("First", "Second"));
  await press("t", { ctrlKey: true });
  await pass(100);
  await press("ArrowDown");
  await arrive(targets("There", "First", "Second"));
  expect([texts("[role=option] .label"), texts("[aria-selected=true] .label")]).toEqual([
    ["There", "First", "Second"],
    ["Second"],
  ]);
});

test("the history shows this machine's chats while a host's are awaited", async () => {
  const { host } = await chatting({ world: { hosts: onDevbox("connected").hosts } });
  holdUp(host, "list_chats", await host.request({ type: "list_chats", query: "", directory: null }));
  await click(/History/);
  await settle();
  expect(texts("[role=row] .title")).toHaveLength(2);
});

test("a change to one machine's index keeps the rows of the others, and this one's models", async () => {
  const [host, here, there] = [new FakeHost(), indexedProject(), indexedProject({ directory: REMOTE })];
  const indexes = new Indexes(host);
  await indexes.status.load(Promise.resolve({ type: "index_status", projects: [here, there], models: [indexModel()] }));
  host.replies.index_switch = () => ({ type: "index_status", projects: [], models: [] });
  await indexes.change({ type: "index_switch", directory: REMOTE, on: false });
  expect(indexes.status.value).toMatchObject({ projects: [here], models: [indexModel()] });
});
