// @vitest-environment node
import { FluentResource } from "@fluent/bundle";
import { expect, test } from "vitest";

import { t } from "../src/shared/text";

const files = import.meta.glob<string>("../src/**/*.{ts,svelte}", { query: "?raw", import: "default", eager: true });
const catalogue = import.meta.glob<string>("../../crates/settings/locales/en/ui/*.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});
const english = Object.values(catalogue).join("\n");
const source = Object.values(files).join("\n");

test("every key used exists, once, and every key is used", () => {
  const used = new Set([...source.matchAll(/\bt\(\s*"([^"]+)"/g)].map(([, key]) => key));
  const defined = new FluentResource(english).body.map(({ id }) => id);
  expect(defined.toSorted()).toEqual([...used].toSorted());
});

test("no key is computed, which would hide it from that check", () => {
  expect(source.match(/(?<!function )\bt\(\s*[^"\s].*/g)).toBeNull();
});

test("arguments get no isolation marks, and their own hidden characters show", () => {
  expect(t("file-moved-from", { path: "目录/a\u202e\nb" })).toBe("from 目录/a<U+202E><U+000A>b");
});
