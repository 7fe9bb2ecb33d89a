import type { ConfigEdit, Extension, ExtensionKind, ExtensionScope, ExtensionStatus, Uptake } from "../ipc/wire";
import type { IconName } from "../shared/Icon.svelte";
import { t } from "../shared/text";

interface Remark {
  icon: IconName;
  word: string;
}

export const KINDS: ExtensionKind[] = ["mcp", "agent", "skill", "command"];

export function kindWords(kind: ExtensionKind): { title: string; about: string; add: string } {
  return {
    mcp: { title: t("manage-mcp"), about: t("manage-mcp-about"), add: t("manage-mcp-add") },
    agent: { title: t("manage-agents"), about: t("manage-agents-about"), add: t("manage-agents-add") },
    skill: { title: t("manage-skills"), about: t("manage-skills-about"), add: t("manage-skills-add") },
    command: { title: t("manage-commands"), about: t("manage-commands-about"), add: t("manage-commands-add") },
  }[kind];
}

export function scopeWord(scope: ExtensionScope): string {
  return { project: t("manage-this-project"), global: t("manage-all-projects"), opencode: t("manage-built-in") }[scope];
}

/** `null` where there is nothing to remark on. */
export function statusOf({ kind, status, enabled }: Extension): Remark | null {
  const off = { icon: "idle", word: t("manage-off") } as const;
  const states: Record<ExtensionStatus, Remark | null> = {
    unknown: enabled ? null : off,
    off,
    ready: kind === "mcp" ? { icon: "done", word: t("manage-connected") } : null,
    connecting: { icon: "working", word: t("manage-connecting") },
    failed: { icon: "failed", word: t("state-failed") },
    needs_sign_in: { icon: "key", word: t("manage-sign-in") },
    not_loaded: { icon: "unseen", word: t("manage-not-loaded") },
    overridden: { icon: "idle", word: t("manage-overridden") },
  };
  return states[status];
}

export function editWords({ verb, name }: ConfigEdit): string {
  return {
    added: t("manage-added", { name }),
    edited: t("manage-edited", { name }),
    switched_on: t("manage-switched-on", { name }),
    switched_off: t("manage-switched-off", { name }),
    removed: t("manage-removed", { name }),
    undone: t("manage-undone", { name }),
  }[verb];
}

export function uptakeWords(uptake: Uptake): string | null {
  return {
    now: null,
    at_start: t("manage-at-start"),
    after_turn: t("manage-after-turn"),
    after_restart: t("manage-after-restart"),
  }[uptake];
}
