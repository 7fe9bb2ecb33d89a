import type { Alert, Session } from "../ipc/wire";
import { activityWords } from "../shared/activity";
import { duration } from "../shared/clock";
import { formatNumber, t } from "../shared/text";
import { flat, visibleLine } from "../shared/visible";

const COMPACT = { notation: "compact" } as const;
const DOLLARS = { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" } as const;
const CENT = 10_000;

export const tokenCount = (tokens: number) => formatNumber(tokens, COMPACT);
export const tokenWords = (tokens: number) => t("token-count", { count: tokenCount(tokens) });

export function cost(micros: number): string {
  return micros < CENT ? t("cost-under", { cost: formatNumber(0.01, DOLLARS) }) : formatNumber(micros / 1e6, DOLLARS);
}

/** What a session is at right now, given its open alert; empty when its state says it all. */
export function currentStep({ state, progress, directory }: Session, alert: Alert | undefined): string {
  const { retry, todo } = progress;
  if (state !== "working" && state !== "retrying" && state !== "stalled") return "";
  if (retry) return t("doing-retry", { attempt: retry.attempt, reason: flat(retry.reason) });
  if (state === "stalled" && alert?.kind === "looping" && alert.activity) {
    return t("doing-again", { activity: activityWords(alert.activity, directory) });
  }
  const activity = progress.activity ?? (state === "stalled" ? alert?.activity : null);
  return activity ? activityWords(activity, directory) : flat(todo?.current ?? null);
}

/** What an alert said, beyond its kind and its session. */
export function alertDetail({ kind, ask, reason, activity, directory, lasted, files }: Alert): string {
  if (ask) return visibleLine(ask.summary);
  const parts = [
    kind === "done" && lasted !== null && duration(lasted),
    files > 0 && t("recent-files", { count: files }),
    activity && activityWords(activity, directory),
    flat(reason),
  ];
  return parts.filter(Boolean).join(" · ");
}
