import { chordLabel } from "../shared/chords";
import { t } from "../shared/text";

export type Control =
  | { type: "flag" | "hotkey" | "servers" }
  /** The page draws it. */
  | { type: "own" }
  | { type: "choice"; options: Record<string, string> }
  | { type: "number"; unit?: string }
  | { type: "text" | "code" | "prose" | "list"; example?: string }
  /** Entries that the user names, each with a text or a switch. */
  | { type: "table"; example: string; holds: "prose" | "flag" };

export interface Field {
  key: string;
  label: string;
  hint?: string;
  control: Control;
}

export interface Page {
  id: string;
  title: string;
  fields: Field[];
}

const field = (key: string, control: Control, label: string, hint?: string): Field => ({ key, control, label, hint });
const choice = (options: Record<string, string>): Control => ({ type: "choice", options });
const seconds = (): Control => ({ type: "number", unit: t("unit-seconds") });
const FLAG: Control = { type: "flag" };
const FOLDER = "/path/to/project";

const general = () => [
  field(
    "app.language",
    choice({ system: t("setting-follow-system"), en: "English", "zh-CN": "简体中文" }),
    t("setting-language"),
    t("setting-language-hint"),
  ),
  field(
    "app.theme",
    choice({ system: t("setting-follow-system"), light: t("setting-light"), dark: t("setting-dark") }),
    t("setting-theme"),
  ),
  field("app.text_size", { type: "number", unit: t("unit-pixels") }, t("setting-text-size")),
  field("app.font", { type: "text", example: t("setting-system-font") }, t("setting-font")),
  field("app.code_font", { type: "text", example: t("setting-system-font") }, t("setting-code-font")),
  field(
    "app.send_key",
    choice({ enter: chordLabel("Enter"), "ctrl-enter": chordLabel("Mod+Enter") }),
    t("chat-send-key"),
    t("chat-send-key-hint"),
  ),
  field("app.start_at_login", FLAG, t("setting-start-at-login")),
];

const alerts = () => [
  field("alerts.sound", FLAG, t("setting-sound")),
  field("alerts.remind_after_secs", seconds(), t("setting-remind"), t("setting-remind-hint")),
  field("alerts.stall_after_secs", seconds(), t("setting-stall"), t("setting-stall-hint")),
  field("alerts.retry_after_secs", seconds(), t("setting-retry"), t("setting-retry-hint")),
  field("alerts.loop_repeats", { type: "number", unit: t("unit-times") }, t("setting-loop"), t("setting-loop-hint")),
  field(
    "alerts.settle_ms",
    { type: "number", unit: t("unit-milliseconds") },
    t("setting-settle"),
    t("setting-settle-hint"),
  ),
  field("alerts.muted", { type: "list", example: FOLDER }, t("setting-muted"), t("setting-muted-hint")),
  field("alerts.command", { type: "code" }, t("setting-command"), t("setting-command-hint")),
];

const overlay = () => [
  field("overlay.on", FLAG, t("setting-overlay"), t("setting-overlay-hint")),
  field(
    "overlay.corner",
    choice({
      "top-left": t("setting-top-left"),
      "top-right": t("setting-top-right"),
      "bottom-left": t("setting-bottom-left"),
      "bottom-right": t("setting-bottom-right"),
    }),
    t("setting-corner"),
  ),
  field("overlay.exclude", { type: "list", example: "read" }, t("setting-exclude"), t("setting-exclude-hint")),
];

const edits = () => [
  field("ask_first.all", FLAG, t("setting-ask-first"), t("setting-ask-first-hint")),
  field(
    "ask_first.projects",
    { type: "table", example: FOLDER, holds: "flag" },
    t("setting-exceptions"),
    t("setting-exceptions-hint"),
  ),
  field(
    "review.open",
    choice({ nothing: t("setting-open-nothing"), window: t("setting-open-window"), tool: t("setting-open-tool") }),
    t("setting-open"),
    t("setting-open-hint"),
  ),
  field("review.tool", { type: "code" }, t("setting-tool"), t("setting-tool-hint")),
  field("review.try_secs", seconds(), t("setting-try")),
  field("journal.max_age_days", { type: "number", unit: t("unit-days") }, t("setting-max-age")),
  field("journal.max_size_mib", { type: "number", unit: "MiB" }, t("setting-max-size"), t("setting-max-size-hint")),
];

const prompt = () => [
  field("hotkey.key", { type: "hotkey" }, t("setting-hotkey"), t("setting-hotkey-hint")),
  field("prompt.agent", { type: "text", example: t("setting-opencode-chooses") }, t("setting-agent")),
  field(
    "prompt.model",
    { type: "text", example: t("setting-opencode-chooses") },
    t("setting-model"),
    t("setting-model-hint"),
  ),
  field("prompt.instructions", { type: "prose" }, t("setting-instructions"), t("setting-instructions-hint")),
  field(
    "prompt.projects",
    { type: "table", example: FOLDER, holds: "prose" },
    t("setting-project-instructions"),
    t("setting-project-instructions-hint"),
  ),
  field(
    "prompt.snippets",
    { type: "table", example: "review", holds: "prose" },
    t("setting-snippets"),
    t("setting-snippets-hint"),
  ),
];

const index = () => [
  field("index.projects", { type: "own" }, t("setting-index-projects"), t("setting-index-projects-hint")),
  field("index.allowed", { type: "own" }, t("setting-index-allowed"), t("setting-index-allowed-hint")),
  field("index.steer", FLAG, t("setting-index-steer"), t("setting-index-steer-hint")),
  field("index.embeddings", FLAG, t("setting-index-embeddings"), t("setting-index-embeddings-hint")),
  field("index.embedding_model", { type: "code" }, t("setting-index-embedding-model"), t("setting-index-model-hint")),
  field("index.rerank", FLAG, t("setting-index-rerank"), t("setting-index-rerank-hint")),
  field("index.rerank_model", { type: "code" }, t("setting-index-rerank-model"), t("setting-index-model-hint")),
  field(
    "index.summary_url",
    { type: "code", example: t("index-no-server") },
    t("setting-index-summary-url"),
    t("setting-index-summary-url-hint"),
  ),
  field("index.summary_model", { type: "text" }, t("setting-index-summary-model")),
  field("index.max_file_mib", { type: "number", unit: "MiB" }, t("setting-index-max-file")),
  field("index.idle_stop_secs", seconds(), t("setting-index-idle-stop"), t("setting-index-idle-stop-hint")),
  field(
    "index.otlp_endpoint",
    { type: "code", example: t("index-no-server") },
    t("setting-index-otlp"),
    t("setting-index-otlp-hint"),
  ),
];

const opencode = () => [
  field("opencode.path", { type: "code" }, t("setting-path"), t("setting-path-hint")),
  field("opencode.idle_stop_secs", seconds(), t("setting-idle-stop"), t("setting-idle-stop-hint")),
  field("opencode.servers", { type: "servers" }, t("setting-servers"), t("setting-servers-hint")),
];

const machines = () => [
  field("hosts.ssh", { type: "own" }, t("setting-ssh"), t("setting-ssh-hint")),
  field("hosts.wsl", { type: "own" }, t("setting-wsl"), t("setting-wsl-hint")),
];

/** Between them, these pages have a field for every key of the settings file. */
export const pages = (): Page[] => [
  { id: "setup", title: t("settings-setup"), fields: [] },
  { id: "general", title: t("settings-general"), fields: general() },
  { id: "alerts", title: t("settings-alerts"), fields: alerts() },
  { id: "overlay", title: t("settings-overlay"), fields: overlay() },
  { id: "edits", title: t("settings-edits"), fields: edits() },
  { id: "prompt", title: t("settings-prompt"), fields: prompt() },
  { id: "index", title: t("settings-index"), fields: index() },
  { id: "opencode", title: "opencode", fields: opencode() },
  { id: "machines", title: t("settings-machines"), fields: machines() },
  { id: "doctor", title: t("settings-doctor"), fields: [] },
];
