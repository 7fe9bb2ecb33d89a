import { screen } from "@testing-library/svelte";
import { afterEach, describe, expect, test } from "vitest";
import type { FakeHost } from "../src/fake/host";
import { setupStatus } from "../src/fake/samples";
import { defaultSettings, storeSetting } from "../src/fake/settings";
import "../src/main/MainWindow.svelte";
import { followPreferences } from "../src/settings/appearance";
import { pages } from "../src/settings/pages";
import { speak } from "../src/shared/text";
import { button, click, hasButton, open, page, pass, press, sent, texts, type } from "./window";

const view = { type: "settings" } as const;
const box = (name: string) => screen.getByLabelText<HTMLInputElement>(name, { selector: "input, textarea" });
const stored = (host: FakeHost) => sent(host, "store").map(({ key, value }) => [key.join(" "), value]);

async function show(title: string) {
  const host = await open({ view }, {});
  await click(title);
  return host;
}

async function enter(name: string, text: string) {
  box(name).focus();
  await type(text);
  await press("Enter");
}

afterEach(() => speak("en"));

test("every key of the settings file has a field", () => {
  const tables = ["ask_first.projects", "prompt.projects", "opencode.servers"];
  const keys = new Set([...defaultSettings().map(({ key }) => key.slice(0, 2).join(".")), ...tables]);
  expect(
    pages()
      .flatMap(({ fields }) => fields.map(({ key }) => key))
      .toSorted(),
  ).toEqual([...keys].toSorted());
});

test("every control on every page has a name", async () => {
  await open({ view }, {});
  for (const { title } of pages()) {
    await click(title);
    const controls = [...document.querySelectorAll("section :is(button, input, select, textarea)")];
    expect(controls.filter((control) => !control.getAttribute("aria-label"))).toEqual([]);
    expect(controls.length).toBeGreaterThan(0);
  }
});

describe("a field", () => {
  test("is saved once, and can be reset", async () => {
    const host = await show("General");
    await enter("Text size", "16");
    box("Text size").blur();
    await click("Reset: Text size");
    expect(box("Text size").value).toBe("13");
    expect(stored(host)).toEqual([
      ["app text_size", "16"],
      ["app text_size", null],
    ]);
  });

  test("follows the file, but keeps what is being typed", async () => {
    const host = await show("General");
    box("Code font").focus();
    await type("Iosev");
    storeSetting(host, ["app", "font"], "Inter");
    storeSetting(host, ["app", "code_font"], "Other");
    await pass();
    expect([box("Interface font").value, box("Code font").value]).toEqual(["Inter", "Iosev"]);
    await press("Escape");
    expect(stored(host)).toEqual([["app code_font", "Iosev"]]);
  });

  test("is saved when a shortcut leaves the page", async () => {
    const host = await show("Prompt");
    box("Instructions").focus();
    await type("Be brief.");
    await press("1", { ctrlKey: true });
    expect(stored(host)).toEqual([["prompt instructions", "Be brief."]]);
  });

  test("keeps a refused value, with the reason beside it", async () => {
    const host = await show("General");
    host.refuse("store", { code: "usage", message: "From 10 to 24.", hint: null });
    await enter("Text size", "99");
    expect([box("Text size").value, screen.getByRole("alert").textContent.trim()]).toEqual(["99", "From 10 to 24."]);
  });

  test("is not saved by the Enter that ends a composition", async () => {
    const host = await show("General");
    box("Interface font").focus();
    await type("song");
    await press("Enter", { isComposing: true });
    expect(stored(host)).toEqual([]);
  });
});

test("a list and a table gain and lose entries", async () => {
  const host = await show("Alerts");
  await enter("New entry in: Muted folders", "/a");
  await enter("New entry in: Muted folders", "/b");
  await click("Remove /a");
  await click("Prompt");
  await enter("New entry in: Snippets", "review");
  await click("Remove review");
  await click("Remove explain");
  expect(texts("[aria-label=Snippets] code")).toEqual(["test"]);
  expect(stored(host).slice(2)).toEqual([
    ["alerts muted", ["/b"]],
    ["prompt snippets review", ""],
    ["prompt snippets review", null],
    ["prompt snippets explain", ""],
  ]);
});

test("a password is sent, and then is nowhere in the page", async () => {
  const host = await show("opencode");
  await enter("New entry in: Other servers to watch", "http://box:1");
  await enter("Password for http://box:1", "hunter2");
  expect(stored(host).at(-1)).toEqual(["opencode servers http://box:1 password", "hunter2"]);
  expect(box("Password for http://box:1")).toMatchObject({ value: "", placeholder: "Password saved" });
});

test("the hotkey recorder takes every key for itself until it has a combination", async () => {
  const host = await show("Prompt");
  await click(/^Hotkey/);
  await press("Control", { code: "ControlLeft", ctrlKey: true });
  host.refuse("store", { code: "usage", message: "Editors need it.", hint: null });
  await press("q", { code: "KeyQ", ctrlKey: true });
  expect(page()).toMatch(/Press the keys.*Editors need it/);
  delete host.replies.store;
  await press("л", { code: "KeyK", ctrlKey: true, altKey: true });
  expect(button(/^Hotkey/).textContent).toBe("Ctrl+Alt+K");
  await click(/^Hotkey/);
  await press("Escape", { code: "Escape" });
  expect(stored(host).map(([, keys]) => keys)).toEqual(["Ctrl+Q", "Ctrl+Alt+K"]);
  expect(host.calls).toMatchObject({ quit: 0, close: 0 });
});

test("language, theme, size and fonts apply to an open window", async () => {
  const host = await show("General");
  followPreferences(host);
  const app = { language: "zh-CN", theme: "dark", text_size: 18, font: 'A"; color: red, B' };
  for (const [name, value] of Object.entries(app)) storeSetting(host, ["app", name], value);
  await pass();
  const { lang, dataset, style } = document.documentElement;
  expect([lang, dataset.theme, style.fontSize]).toEqual(["zh-CN", "dark", "18px"]);
  expect(style.getPropertyValue("--sans")).toBe('"A; color: red", "B", var(--system-sans)');
  expect(page()).toContain("界面字体");
});

test("the doctor puts what is wrong first, with its fix", async () => {
  const host = await show("Doctor");
  expect(page()).toMatch(/2 things need a look.*altered.*loopbell setup.*own alerts.*opencode 2.2.5/);
  await click("Open the debug log");
  expect(host.openedFiles).toEqual(["debug_log"]);
});

describe("Set-up", () => {
  test("it names the files first, and says Connected only once opencode is heard from", async () => {
    const host = await open({ view }, { bridge: "absent" });
    for (const text of [...host.setup.files, "2.2.5"]) expect(page()).toContain(text);
    await click("Install the bridge");
    expect(page()).toContain("Waiting for opencode");
    expect(page()).not.toMatch(/connected/i);
    host.setState({ bridge: "connected" });
    await pass();
    expect(page()).toContain("Connected");
    await click("Remove the bridge");
    expect(hasButton("Install the bridge")).toBe(true);
  });

  test("a config folder that took no copy is named", async () => {
    const host = await open({ view }, { bridge: "absent" });
    host.setup = setupStatus({ left_out: [{ code: "failed", message: "/own is read-only.", hint: "Allow writing." }] });
    await click("Install the bridge");
    expect(page()).toMatch(/own is read-only.*Allow writing/);
  });

  test("with no opencode it says how to install one, and can look again", async () => {
    const host = await open({ view }, {}, { setup: setupStatus({ opencode: [] }) });
    expect(page()).toContain("npm install -g opencode-ai");
    const untested = { code: "failed", message: "It is newer than any tested.", hint: null } as const;
    host.setup = setupStatus({ opencode: [{ path: "/bin/opencode", version: "3.0.0", untested }] });
    await click("Check again");
    expect(page()).toContain("newer than any tested");
  });
});
