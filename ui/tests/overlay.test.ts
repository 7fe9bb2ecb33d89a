import { render } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { FakeHost } from "../src/fake/host";
import { alert } from "../src/fake/samples";
import { overlays } from "../src/fake/watching";
import type { State } from "../src/ipc/wire";
import Overlay from "../src/overlay/Overlay.svelte";
import { click, hasButton, page, pass, texts } from "./window";

async function show(state: State | null) {
  const host = new FakeHost({ status: { state, problem: null, desktop: [] } });
  render(Overlay, { host });
  await pass();
  return host;
}

test("it is ready with no opening and no state, then shows the last steps in plain words", async () => {
  const host = await show(null);
  host.setState(overlays.finished);
  await pass();
  expect(texts("header")).toEqual(["shop Apply discounts at checkout"]);
  expect(texts("li")).toEqual(["Reading src/cart.ts", "Edited src/cart.ts", "Running npm test", "Finished"]);
  expect([host.calls.ready, hasButton("Close")]).toEqual([1, false]);
});

test("an error stays until it is closed", async () => {
  const host = await show(overlays.failed);
  await pass(60_000);
  expect(page()).toContain("Failed: The provider is overloaded.");
  await click("Close");
  expect(host.requests).toEqual([{ type: "dismiss", alert: "failed" }]);
});

test("an error whose step is excluded takes its reason from the alert", async () => {
  const { overlay } = overlays.failed;
  const alerts = [alert({ id: "failed", reason: "No credit." })];
  await show({ ...overlays.failed, alerts, overlay: overlay && { ...overlay, steps: [] } });
  expect(texts("li")).toEqual(["Failed: No credit."]);
});
