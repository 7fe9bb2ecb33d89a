// Spans of time in words. Whatever draws one is redrawn as it grows.

import { createSubscriber } from "svelte/reactivity";
import type { Ask } from "../ipc/wire";
import { t } from "./text";

const every = (ms: number) =>
  createSubscriber((update) => {
    const timer = setInterval(update, ms);
    return () => clearInterval(timer);
  });
const [onSecond, onSlowTick] = [every(1000), every(10_000)];

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return t("span-seconds", { seconds });
  if (minutes < 60) return t("span-minutes", { minutes });
  return t("span-hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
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
  if (minutes < 60) return t("ago-minutes", { count: minutes });
  if (minutes < 24 * 60) return t("ago-hours", { count: Math.floor(minutes / 60) });
  return t("ago-days", { count: Math.floor(minutes / (24 * 60)) });
}

/** An unconfirmed ask may be settled already, so all that is known is when it was raised. */
export function timeWaited({ asked_at, unconfirmed }: Ask): string {
  return unconfirmed ? ago(asked_at) : t("ask-waited", { time: elapsed(asked_at) });
}
