import type { Host } from "../ipc/host";
import type { Preferences } from "../ipc/wire";
import { locale, speak } from "../shared/text";

/** Keeps this page's language, theme, text size and fonts as the settings have them. */
export function followPreferences(host: Host) {
  let applied = "";
  speak("system");
  host.onStatus(({ state }) => {
    if (!state || JSON.stringify(state.preferences) === applied) return;
    applied = JSON.stringify(state.preferences);
    apply(state.preferences, document.documentElement);
  });
}

function apply({ language, theme, text_size, font, code_font }: Preferences, root: HTMLElement) {
  speak(language);
  root.lang = locale();
  root.dataset.theme = theme;
  root.style.fontSize = `${text_size}px`;
  root.style.setProperty("--sans", families(font, "var(--system-sans)"));
  root.style.setProperty("--mono", families(code_font, "var(--system-mono)"));
}

/** Each name becomes a CSS string, so a setting can only ever name fonts. */
function families(setting: string, fallback: string): string {
  const names = setting.split(",").map((name) => name.replace(/["'\\\p{Cc}]/gu, "").trim());
  return [...names.filter(Boolean).map((name) => `"${name}"`), fallback].join(", ");
}
