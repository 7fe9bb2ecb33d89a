import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { cartInsight } from "../src/fake/details";
import { ask, SHOP } from "../src/fake/samples";
import type { FileInsight, Reply } from "../src/ipc/wire";
import { answers, armed, CTRL } from "./review-window";
import { page, press, sent, texts } from "./window";

const cart = ask({ id: "edit", kind: "edit" });
const showing = (insights: (request: { callers: boolean }) => Reply) => armed([cart], { replies: { insights } });
const reply = (fields: Partial<FileInsight>): Reply => ({ type: "insights", files: [{ ...cartInsight, ...fields }] });

test("a hunk is named, and a re-declared symbol lists its callers", async () => {
  await showing(() => reply({}));
  expect(texts(".around")).toEqual(["Cart.total"]);
  expect(page()).toContain("“Cart.total” is re-declared, and used in 2 places.");
  expect(screen.getByRole("list", { name: "Callers of Cart.total" }).textContent).toMatch(
    /src\/checkout.ts:14\s+checkOut\s+\(by name only\)/,
  );
  expect(page()).not.toContain("warning");
});

test("a syntax error and a removed symbol count as warnings, and names stay text", async () => {
  const callers = [{ path: `${SHOP}/a.ts`, line: 1, name: "<b>\u202e", resolved: true }];
  await showing(() => reply({ error_line: 7, symbols: [{ name: "tax", signature: null, callers, count: 12 }] }));
  for (const text of ["2 warnings", "error at line 7", "“tax” is removed", "<b><U+202E>", "and 11 more"]) {
    expect(page()).toContain(text);
  }
});

test("when the callers cannot be found, the rest stays and the edit can be answered", async () => {
  const host = await showing(({ callers }) => {
    if (callers) throw new Error("the worker is gone");
    return reply({ symbols: [] });
  });
  expect(sent(host, "insights").map(({ callers }) => callers)).toEqual([false, true]);
  expect(texts(".around")).toEqual(["Cart.total"]);
  expect(page()).not.toContain("the worker is gone");
  await press("Enter", CTRL);
  expect(answers(host)).toHaveLength(1);
});
