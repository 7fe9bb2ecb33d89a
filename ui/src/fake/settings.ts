import template from "../../../crates/settings/settings.toml?raw";
import type { Check, Preferences, Setting, SettingEntry } from "../ipc/wire";
import type { FakeHost } from "./host";
import type { Scene } from "./scenes";

/** Every key of a new settings file. Its values happen to be JSON too. */
export function defaultSettings(): SettingEntry[] {
  let table: string[] = [];
  return template.split(/\r?\n/).flatMap((line) => {
    table = /^\[(.+)\]$/.exec(line)?.[1]?.split(".") ?? table;
    const [, name, json] = /^(\w+) = (.+)$/.exec(line) ?? [];
    if (!name || !json) return [];
    const value = JSON.parse(json) as Setting;
    return [{ key: [...table, name], value, default: value }];
  });
}

export function storeSetting(host: FakeHost, key: string[], given: Setting | null) {
  const isUnder = (entry: SettingEntry) => key.every((name, depth) => entry.key[depth] === name);
  const known = host.settings.find(isUnder);
  const value = given === null ? (known?.default ?? null) : typeof known?.default === "number" ? Number(given) : given;
  const stored = { key, value: key[3] === "password" ? null : value, default: known?.default ?? null };
  if (value === null) host.settings = host.settings.filter((entry) => !isUnder(entry));
  else if (known) host.settings = host.settings.map((entry) => (entry === known ? stored : entry));
  else host.settings = [...host.settings, stored];

  const app = host.settings.filter((entry) => entry.key[0] === "app").map((entry) => [entry.key[1], entry.value]);
  const isOn = (name: string) => host.settings.some((entry) => entry.key.join(".") === name && entry.value === true);
  host.setState({
    preferences: Object.fromEntries(app) as Preferences,
    sound: isOn("alerts.sound"),
    overlay_on: isOn("overlay.on"),
    settings_edition: (host.status.state?.settings_edition ?? 0) + 1,
  });
}

export const checks: Check[] = [
  { id: "opencode", verdict: "ok", message: "opencode 2.2.5 is at /usr/local/bin/opencode.", hint: null },
  { id: "bridge", verdict: "error", message: "The bridge is altered.", hint: "Run `loopbell setup`." },
  { id: "notifiers", verdict: "warning", message: "opencode's own alerts are on.", hint: "Switch them off." },
];

export const scenes: Record<string, Scene> = {
  configured(host) {
    storeSetting(host, ["ask_first", "projects", "~/code/shop"], true);
    storeSetting(host, ["prompt", "projects", "~/code/api"], "Run the tests before you finish.");
    storeSetting(host, ["alerts", "muted"], ["~/code/docs"]);
    storeSetting(host, ["opencode", "servers", "http://127.0.0.1:4096", "password"], "sample");
  },
};
