import { FluentBundle, FluentResource } from "@fluent/bundle";

import { visibleLine } from "./visible";

export const LOCALE = "en";

// Isolation marks would end up in copied paths.
const bundle = new FluentBundle(LOCALE, { useIsolating: false });
const english = import.meta.glob<string>("../../../crates/settings/locales/en/ui/*.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});
for (const source of Object.values(english)) bundle.addResource(new FluentResource(source));

/** A message from the catalogue. Keys are written out in full, so that a test can match them against it. */
export function t(key: string, args: Record<string, string | number> = {}): string {
  const pattern = bundle.getMessage(key)?.value;
  if (!pattern) return key;
  const shown = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "string" ? visibleLine(value) : value,
  ]);
  return bundle.formatPattern(pattern, Object.fromEntries(shown));
}
