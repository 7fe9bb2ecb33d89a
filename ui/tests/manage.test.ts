import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { FakeOpencode } from "../src/fake/manage";
import { project } from "../src/fake/samples";
import { joinCommand, splitCommand } from "../src/manage/command";
import { button, click, hasButton, open, page, pass, press, sent, type } from "./window";

async function manage(fields: Partial<FakeOpencode> = {}) {
  const host = await open({ view: { type: "chat", session: null } }, { projects: [project()] });
  const opencode = Object.assign(new FakeOpencode(), fields).serve(host);
  await click("Manage opencode");
  await pass();
  return { host, opencode };
}

const field = (name: string) => screen.getAllByRole<HTMLInputElement>("textbox", { name }).at(-1) as HTMLInputElement;

async function fill(name: string, text: string) {
  field(name).focus();
  await type(text);
}

async function choose(name: string, value: string) {
  const select = screen.getByRole<HTMLSelectElement>("combobox", { name });
  select.value = value;
  select.dispatchEvent(new Event("change", { bubbles: true }));
  await pass();
}

test("a command keeps its words, whatever quotes, spaces and backslashes they hold", () => {
  expect(splitCommand(`C:\\bin\\a.exe  "my files" --x='a b' it's`)).toEqual([
    "C:\\bin\\a.exe",
    "my files",
    "--x=a b",
    "it's",
  ]);
  const pieces = ["", " ", "a", '"', "'", "\\", "目"];
  const words = pieces.flatMap((a) => pieces.flatMap((b) => pieces.map((c) => a + b + c)));
  expect(splitCommand(joinCommand(words))).toEqual(words);
});

test("servers show their status and reason as text, and none is started until its tools are asked for", async () => {
  const { host, opencode } = await manage();
  expect(page()).toMatch(
    /This project.*database Connected.*All projects.*browser Off.*docs Failed.*Connection refused/,
  );
  expect(sent(host, "mcp_tools")).toEqual([]);
  await click("Tools of database");
  expect(page()).toContain("query Runs a read-only SQL query");

  opencode.entries = opencode.entries.map((it) => ({ ...it, name: `${it.name}\u202e`, summary: "<img src=x>" }));
  await click("Refresh");
  expect(page()).toContain("database<U+202E>");
  expect(page()).toContain("<img src=x>");
});

test("a switch and a removal name the revision that was shown, and a removal is undone", async () => {
  const { host } = await manage();
  screen.getByRole("switch", { name: "Use browser" }).click();
  await pass();
  expect(sent(host, "switch_mcp")).toMatchObject([{ on: true, target: { name: "browser", revision: "1" } }]);
  await click("Remove database");
  expect(sent(host, "remove_extension")).toMatchObject([
    { target: { file: "/code/shop/opencode.json", revision: "1" } },
  ]);
  expect(hasButton("Edit database")).toBe(false);
  expect(document.activeElement).toBe(button("Add a server"));
  await click("Undo");
  expect(hasButton("Edit database")).toBe(true);
  await click("Past edits");
  expect(page()).toMatch(/Undid an edit of database.*Removed database.*Switched on browser/);
});

test("a server is added to the project, and no Enter saves it (R34)", async () => {
  const { host } = await manage();
  await click("Add a server");
  await type("搜索");
  await press("Enter", { isComposing: true });
  await press("Enter");
  expect(sent(host, "add_extension")).toEqual([]);
  await choose("For", "project");
  await choose("Type", "remote");
  await fill("Address", "https://example.com/mcp");
  await click("Add a header");
  await type("Authorization");
  await fill("Value of Authorization", "Bearer x");
  await click("Add a header");
  await press("s", { ctrlKey: true });
  const body = { type: "remote", url: "https://example.com/mcp", headers: [["Authorization", "Bearer x"]] };
  expect(sent(host, "add_extension")).toEqual([
    { type: "add_extension", kind: "mcp", name: "搜索", directory: "/code/shop", body },
  ]);
  expect(page()).toContain("Added 搜索.");
});

test("an edit sends placeholders back, and one that is refused stays until the user discards it", async () => {
  const { host } = await manage();
  await click("Edit database");
  expect(field("Command").value).toBe("npx -y postgres-mcp --name 'my shop'");
  await fill("Command", "uvx other");
  host.refuse("edit_extension", { code: "file_changed", message: "It has changed.", hint: null });
  await click("Save");
  expect(sent(host, "edit_extension")).toMatchObject([
    { target: { revision: "2" }, body: { command: ["uvx", "other"], environment: [["DATABASE_URL", "{hidden:1}"]] } },
  ]);
  expect(page()).toContain("It has changed.");
  expect(field("Command").value).toBe("uvx other");
  await click("Discard mine and load it");
  expect(field("Command").value).toContain("postgres-mcp");
});

test("a draft outlasts Escape, other pages, a lost daemon and the way back to the chat (R36)", async () => {
  const { host } = await manage();
  await click("Skills");
  await click("Add a skill");
  await type("tidy");
  await press("Escape");
  await click("Agents");
  const { state } = host.status;
  host.setStatus({ state: null });
  await pass();
  host.setStatus({ state });
  await click("Manage opencode");
  await click("Manage opencode");
  expect(field("Text").value).toContain("name: tidy\n");
  expect(host.calls.close).toBe(0);
});

test("the page says when a change will count, and looks again only until it does", async () => {
  const { host, opencode } = await manage({ uptake: "after_turn" });
  expect(page()).toContain("when its running turns end");
  opencode.uptake = "now";
  await pass(1000);
  expect(page()).not.toContain("when its running turns end");
  const looks = sent(host, "extensions").length;
  await pass(120_000);
  expect(sent(host, "extensions")).toHaveLength(looks);
});

test.each([
  ["own", 0, null, false],
  ["own", 2, "stops the 2 running turns", true],
  ["own", null, "may stop a turn", true],
  ["service", 0, "terminals use this service too", false],
  ["service", 1, "stops the running turn", true],
] as const)("a restart of %s with %s turns asks first if it must", async (role, turns, warning, interrupt) => {
  const { host } = await manage({ servers: [{ role, turns, process: 7, version: "2.2.5", directories: [] }] });
  await click("opencode");
  expect(page()).toMatch(/Local models 3 models.*Cloud Off/);
  await click(/^Restart: /);
  if (warning) {
    expect(page()).toContain(warning);
    expect(sent(host, "restart_opencode")).toEqual([]);
    await click("Restart anyway");
  }
  expect(sent(host, "restart_opencode")).toEqual([
    { type: "restart_opencode", service: role === "service", interrupt },
  ]);
});
