import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { project } from "../src/fake/samples";
import { FakeIndex, indexedProject, indexModel } from "../src/fake/settings-index";
import type { Problem } from "../src/ipc/wire";
import "../src/main/MainWindow.svelte";
import { click, hasButton, open, page, pass, press, sent, texts, type } from "./window";

const directory = "/code/shop";
const problem: Problem = { code: "failed", message: "There is no such folder.", hint: "Check the path." };
const toggle = (name: string) => screen.getByRole("switch", { name });
const bar = () => screen.getByRole("progressbar");

async function show(fields: Partial<FakeIndex> = {}) {
  const index = Object.assign(new FakeIndex(), fields);
  const host = await open({ view: { type: "settings" } }, { projects: [project()] }, { index });
  await click("Code index");
  return host;
}

async function flip(name: string) {
  toggle(name).click();
  await pass();
  return toggle(name).getAttribute("aria-checked");
}

test("one click in the sessions list switches a project's index", async () => {
  const host = await open({}, { projects: [project()] });
  expect([await flip("Code index of shop"), await flip("Code index of shop")]).toEqual(["true", "false"]);
  expect(host.requests).toEqual([true, false].map((on) => ({ type: "index_switch", directory, on })));
});

test("an open project is switched on, and its progress is followed until it is ready", async () => {
  const host = await show();
  expect(hasButton("Details of shop")).toBe(false);
  await pass(500);
  expect(await flip("Code index of shop")).toBe("true");
  expect(bar().getAttribute("aria-valuenow")).toBeNull();

  host.index.projects = [indexedProject({ state: "embedding", progress: { done: 1500, total: 6000 } })];
  await pass(500);
  expect([bar().getAttribute("aria-valuenow"), bar().textContent.trim()]).toEqual(["25", "Embedding: 1,500 of 6,000"]);
  host.index.projects = [indexedProject({ failed: 2 })];
  await pass(500);
  expect(page()).toMatch(/2 failed ?1,284 files, 9\.4 MB/);
});

test("the worker is asked seldom while nothing happens, and never once the page is left", async () => {
  const host = await show({ projects: [indexedProject()] });
  await pass(9000);
  expect(sent(host, "index_status")).toHaveLength(3);
  await click("General");
  await pass(60_000);
  expect(sent(host, "index_status")).toHaveLength(3);
});

test("the details say what is left out and why, and do the upkeep", async () => {
  const host = await show({ projects: [indexedProject()] });
  await click("Details of shop");
  expect(texts(".lists li.failed")).toEqual(["src/legacy/rates.ts Permission denied"]);
  screen.getByLabelText("Filter files").focus();
  await type("cart");
  expect(texts(".lists :is(h4, li)")).toEqual(["Indexed (2)", "src/cart.test.ts", "src/cart.ts"]);

  for (const name of ["Rescan", "Rebuild summaries", "Back up"]) await click(name);
  expect(host.requests.slice(-3)).toEqual([
    { type: "index_rescan", directory },
    { type: "index_summaries", directory },
    { type: "index_backup", directory, to: null },
  ]);
  expect(page()).toContain("Backed up to /data/loopbell/backups/shop");
});

test("only a project that is on can be put on the allowlist", async () => {
  await show({ projects: [indexedProject({ directory: "/code/lib" }), indexedProject({ on: false })] });
  expect(screen.queryByRole("switch", { name: "Let other projects search shop" })).toBeNull();
  expect(await flip("Let other projects search lib")).toBe("true");
});

test("a folder that is refused stays in the field, with the reason", async () => {
  const host = await show();
  host.refuse("index_switch", problem);
  const box = screen.getByLabelText<HTMLInputElement>("New entry in: Projects");
  box.focus();
  await type("/code/typo");
  await press("Enter");
  expect([box.value, texts("[role=alert]")]).toEqual(["/code/typo", ["There is no such folder. Check the path."]]);
});

test("a model's switch is stored, and shows its download and then its failure", async () => {
  const host = await show();
  host.index.models = [indexModel({ download: { done: 45e6, total: 90e6 } })];
  expect(await flip("Search by meaning too")).toBe("true");
  expect(sent(host, "store")).toEqual([{ type: "store", key: ["index", "embeddings"], value: true }]);
  expect(bar().getAttribute("aria-valuetext")).toBe("Downloading: 45.0 MB of 90.0 MB");
  host.index.models = [indexModel({ problem })];
  await pass(500);
  expect(screen.getByRole("alert").textContent).toContain(problem.message);
});
