import type { Host } from "../../ipc/host";
import type { Named, Snippet } from "../../ipc/wire";
import { query } from "../../shared/requests.svelte";
import { t } from "../../shared/text";
import type { Aim } from "../aim.svelte";
import { matching, type Option } from "./options";

/** What the composer can offer while the user types. */
export interface Vocabulary {
  /** Newest first. */
  history: string[];
  snippets: Snippet[];
  commands(): Promise<Named[]>;
  files(query: string): Promise<string[]>;
  agents?(): Promise<Named[]>;
}

/** The part of it that comes from the project that is aimed at. */
export function vocabularyIn(host: Host, aim: Aim): Pick<Vocabulary, "commands" | "files"> {
  return {
    commands: async () => (aim.directory ? (await aim.catalogue(aim.directory)).commands : []),
    async files(text) {
      const { directory } = aim;
      return directory ? (await query(host, { type: "find_files", directory, query: text }, "files")).paths : [];
    },
  };
}

const mention = (name: string) => (/\s/.test(name) ? `@"${name}" ` : `@${name} `);

export interface Completion extends Option {
  text: string;
}

/** A word that can be completed: `@query` anywhere, or `/query` at the start of a line. */
export interface Token {
  sign: string;
  query: string;
  start: number;
}

export function tokenBefore(text: string, caret: number): Token | null {
  let start = caret;
  while (start > 0 && !/\s/.test(text.charAt(start - 1))) start--;
  const sign = start < caret ? text.charAt(start) : "";
  const completes = sign === "@" || (sign === "/" && (start === 0 || text.charAt(start - 1) === "\n"));
  return completes ? { sign, query: text.slice(start + 1, caret), start } : null;
}

/** Shows what is known at once, and again when opencode has answered. If it cannot, typing simply goes on. */
export function complete({ sign, query, start }: Token, words: Vocabulary, show: (found: Completion[]) => void): void {
  if (sign === "@") {
    const file = (path: string) => ({ label: path, text: mention(path) });
    const agent = ({ name, description: detail }: Named) => ({
      label: name,
      detail,
      note: t("prompt-agent"),
      text: mention(name),
    });
    const isMeant = ({ name }: Named) => name.toLowerCase().startsWith(query.toLowerCase());
    void Promise.all([words.agents?.().catch(() => []), words.files(query).catch(() => [])]).then(
      ([agents = [], paths]) => show([...agents.filter(isMeant).map(agent), ...paths.map(file)]),
    );
    return;
  }
  const entry = (name: string, detail: string, note: string, text: string) => ({
    label: `/${name}`,
    detail,
    note,
    text,
  });
  const snippets = words.snippets.map(({ name, text }) => entry(name, text, t("prompt-snippet"), text));
  const byName = (all: Completion[]) => show(matching(query, all, ["label"]));
  byName(snippets);
  if (start > 0) return;
  const command = ({ name, description }: Named) => entry(name, description, t("prompt-command"), `/${name} `);
  words.commands().then(
    (commands) => byName([...snippets, ...commands.map(command)]),
    () => {},
  );
}
