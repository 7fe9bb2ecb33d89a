import { FluentBundle, FluentResource } from "@fluent/bundle";
import { SvelteMap } from "svelte/reactivity";

import type { Language } from "../ipc/wire";
import { visibleLine } from "./visible";

type Locale = Exclude<Language, "system">;

const sources = import.meta.glob<string>("../../../crates/settings/locales/*/ui/*.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});
const spoken = new SvelteMap<"locale", Locale>();

/** The language in use. Whatever reads it, as every function here does, is drawn again when it changes. */
export const locale = (): Locale => spoken.get("locale") ?? "en";

export function speak(language: Language) {
  const system = /^zh(?!-(hant|tw|hk|mo))(-|$)/i.test(navigator.language) ? "zh-CN" : "en";
  spoken.set("locale", language === "system" ? system : language);
}

/** Keeps what `make` gives for each language and key, since making it is slow. */
function cached<Key extends object, Made>(make: (locale: Locale, key: Key) => Made) {
  const made = { en: new WeakMap<Key, Made>(), "zh-CN": new WeakMap<Key, Made>() };
  return (key: Key, tag = locale()) => {
    const value = made[tag].get(key) ?? make(tag, key);
    made[tag].set(key, value);
    return value;
  };
}

const catalogues = cached((tag, files: Record<string, string>) => ({
  // Isolation marks would end up in copied paths.
  bundle: new FluentBundle(tag, { useIsolating: false }),
  sources: Object.entries(files).flatMap(([path, source]) => (path.includes(`/locales/${tag}/`) ? [source] : [])),
}));
const dates = cached((tag, options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(tag, options));
const numbers = cached((tag, options: Intl.NumberFormatOptions) => new Intl.NumberFormat(tag, options));

/** The bundle of this language, if it has the key. A file is parsed only once a window needs one of its messages. */
function bundleWith(key: string, tag: Locale): FluentBundle | undefined {
  const { bundle, sources: files } = catalogues(sources, tag);
  if (bundle.hasMessage(key)) return bundle;
  const source = files.find((file) => `\n${file}`.includes(`\n${key} =`));
  if (source === undefined) return undefined;
  bundle.addResource(new FluentResource(source));
  return bundle;
}

/** A message from the catalogue. Keys are written out in full, so that a test can match them against it. */
export function t(key: string, args: Record<string, string | number> = {}): string {
  const bundle = bundleWith(key, locale()) ?? bundleWith(key, "en");
  const pattern = bundle?.getMessage(key)?.value;
  if (!pattern) return key;
  const shown = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "string" ? visibleLine(value) : value,
  ]);
  return bundle.formatPattern(pattern, Object.fromEntries(shown));
}

/** Pass the same `options` object each time. */
export const formatDate = (at: number | Date, options: Intl.DateTimeFormatOptions) => dates(options).format(at);
export const formatNumber = (value: number, options: Intl.NumberFormatOptions) => numbers(options).format(value);
