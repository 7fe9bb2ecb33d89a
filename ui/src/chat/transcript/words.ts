import type { ActivityKind, ChatMessage, Tokens, ToolStatus } from "../../ipc/wire";
import { cost, tokenWords } from "../../sessions/words";
import { moment } from "../../shared/clock";
import type { IconName } from "../../shared/Icon.svelte";
import { t } from "../../shared/text";
import { visibleLine } from "../../shared/visible";

export const totalOf = (tokens: Tokens) => Object.values(tokens).reduce((sum, count) => sum + count, 0);

/** Who answered, when, and what that step used. */
export function receipt({ agent, model, ended_at, tokens, cost_micros }: ChatMessage): string {
  const total = totalOf(tokens);
  const facts = [
    agent,
    model,
    ended_at !== null && moment(ended_at),
    total > 0 && tokenWords(total),
    cost_micros > 0 && cost(cost_micros),
  ];
  return visibleLine(facts.filter(Boolean).join(" · "));
}

export const TOOL_ICONS: Record<ActivityKind, IconName> = {
  read: "eye",
  edit: "pencil",
  command: "terminal",
  search: "search",
  web: "globe",
  subagent: "branch",
  other: "bolt",
};

export function toolWord(kind: ActivityKind): string {
  return {
    read: t("chat-tool-read"),
    edit: t("ask-edit"),
    command: t("chat-tool-command"),
    search: t("chat-tool-search"),
    web: t("chat-tool-web"),
    subagent: t("chat-subagent"),
    other: t("chat-tool-other"),
  }[kind];
}

export function verdictWord(status: ToolStatus): string | undefined {
  const words: Partial<Record<ToolStatus, string>> = {
    rejected: t("chat-call-rejected"),
    reviewed: t("chat-call-reviewed"),
    stopped: t("step-stopped"),
  };
  return words[status];
}

// eslint-disable-next-line no-control-regex -- a terminal's colour and cursor codes begin with one
const TERMINAL_CODE = /\u001b\[[\d;?]*[A-Za-z]/g;

/** A command's output without what only a terminal would understand. */
export const printed = (output: string) => output.replace(TERMINAL_CODE, "").replace(/\r\n?/g, "\n").trimEnd();
