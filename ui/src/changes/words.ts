import { baseName, sessionTitle } from "../shared/names";
import { locale, t } from "../shared/text";
import { flat, visibleLine } from "../shared/visible";
import type { Entry } from "./timeline";

/** An entry on one line. */
export function entryName({ kind, origin, changes }: Entry): string {
  if (kind === "session") return sessionTitle(origin.title);
  if (kind === "turn") return flat(origin.prompt) || t("turn-no-prompt");
  const files = changes[0]?.files ?? [];
  const name = baseName(files[0]?.path ?? "");
  return files.length > 1 ? t("change-files", { name, count: files.length - 1 }) : visibleLine(name);
}

const MOST_NAMED = 5;

/** Names for the middle of a sentence. Past a few, the rest are counted. */
export function listed(names: string[]): string {
  const distinct = [...new Set(names)];
  const rest = distinct.length - MOST_NAMED;
  const parts = rest > 1 ? [...distinct.slice(0, MOST_NAMED), t("more-files", { count: rest })] : distinct;
  return new Intl.ListFormat(locale()).format(parts);
}
