// Spans of time in words. Whatever draws one is redrawn as it grows.

import { createSubscriber } from "svelte/reactivity";
import type { Ask } from "../ipc/wire";
import { formatDate, formatNumber, locale, t } from "./text";

const every = (ms: number) =>
  createSubscriber((update) => {
    const timer = setInterval(update, ms);
    return () => clearInterval(timer);
  });
const [onSecond, onSlowTick] = [every(1000), every(10_000)];

const inUnit = (unit: string) => ({ style: "unit", unit, unitDisplay: "narrow" }) as const;
const [SECONDS, MINUTES, HOURS] = [inUnit("second"), inUnit("minute"), inUnit("hour")];
const MOMENT = { dateStyle: "medium", timeStyle: "short" } as const;
let relative: { locale: string; words: Intl.RelativeTimeFormat } | undefined;

export const moment = (at: number) => formatDate(at, MOMENT);

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return formatNumber(seconds, SECONDS);
  if (minutes < 60) return formatNumber(minutes, MINUTES);
  return t("span-hours", {
    hours: formatNumber(Math.floor(minutes / 60), HOURS),
    minutes: formatNumber(minutes % 60, MINUTES),
  });
}

export function elapsed(since: number): string {
  const ms = Date.now() - since;
  (ms < 60_000 ? onSecond : onSlowTick)();
  return duration(ms);
}

export function ago(at: number): string {
  onSlowTick();
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return t("ago-now");
  if (relative?.locale !== locale()) {
    relative = { locale: locale(), words: new Intl.RelativeTimeFormat(locale(), { style: "narrow" }) };
  }
  if (minutes < 60) return relative.words.format(-minutes, "minute");
  if (minutes < 24 * 60) return relative.words.format(-Math.floor(minutes / 60), "hour");
  return relative.words.format(-Math.floor(minutes / (24 * 60)), "day");
}

/** An unconfirmed ask may be settled already, so all that is known is when it was raised. */
export function timeWaited({ asked_at, unconfirmed }: Ask): string {
  return unconfirmed ? ago(asked_at) : t("ask-waited", { time: elapsed(asked_at) });
}
