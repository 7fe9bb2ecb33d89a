import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { said, words } from "../src/fake/chats";
import { machine, onDevbox, REMOTE } from "../src/fake/machines";
import type { HostKind } from "../src/ipc/wire";
import "../src/main/MainWindow.svelte";
import { answering, chatting, settle } from "./chatting";
import { open, page, pass } from "./window";

const SESSION = "devbox:cart";

async function follow() {
  screen.getByRole("link").click();
  await pass();
}

async function followInChat(address: string, kind: HostKind = "ssh") {
  const { host } = await chatting({
    messages: [said("1", [words(`[the app](${address})`)])],
    about: { id: SESSION, directory: REMOTE },
    world: { ...onDevbox("connected"), asks: [], hosts: [machine({ kind })] },
    opened: SESSION,
  });
  await follow();
  return host.openedLinks;
}

test.each([
  ["http://localhost:3000/cart?a=1", "3000:localhost:3000", "http://localhost:3000/cart?a=1"],
  ["http://shop.LOCALHOST.:3000", "3000:localhost:3000", "http://shop.localhost.:3000/"],
  ["http://127.0.0.1", "8080:localhost:80", "http://localhost:8080/"],
  ["https://2130706433", "8443:localhost:443", "https://localhost:8443/"],
  ["http://0.0.0.0:8000", "8000:localhost:8000", "http://localhost:8000/"],
  ["http://[::1]:5173", "5173:localhost:5173", "http://localhost:5173/"],
  ["http://[::ffff:127.0.0.1]:5173", "5173:localhost:5173", "http://localhost:5173/"],
])("a host's %s is not opened here, and the way to it is given", async (address, forward, here) => {
  expect(await followInChat(address)).toEqual([]);
  expect(page()).toContain("is on devbox");
  expect(page()).toContain(`ssh -N -L ${forward} devbox`);
  expect(page()).toContain(`open ${here} in`);
});

test.each([
  ["https://localhost.example/", "ssh"],
  ["http://127.0.0.1.example/", "ssh"],
  ["http://localhost:3000/", "wsl"],
] as const)("%s from a host over %s means the same here, and opens", async (address, kind) => {
  expect(await followInChat(address, kind)).toEqual([address]);
});

test("this machine's own localhost opens", async () => {
  const { host } = await answering("http://localhost:3000/");
  await follow();
  expect(host.openedLinks).toEqual(["http://localhost:3000/"]);
});

test("a host's localhost is not opened from its answer in the main window either", async () => {
  const answers = { [SESSION]: "See http://localhost:3000/" };
  const host = await open({ view: { type: "answer", session: SESSION } }, onDevbox("connected"), { answers });
  await settle();
  await follow();
  expect([host.openedLinks, page().includes("localhost:3000 is on devbox")]).toEqual([[], true]);
});
