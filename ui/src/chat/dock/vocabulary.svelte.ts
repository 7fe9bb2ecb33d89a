import type { Host } from "../../ipc/host";
import type { Named } from "../../ipc/wire";
import type { Aim } from "../../prompt/aim.svelte";
import { vocabularyIn, type Vocabulary } from "../../prompt/composer/completions";
import { query, Remote } from "../../shared/requests.svelte";
import { asMessage } from "../shell";

/** What the prompt window's box can complete, and the subagents too. */
export function vocabularyOf(host: Host, aim: Aim) {
  const phrases = new Remote<Pick<Vocabulary, "history" | "snippets">>();
  const refresh = () => void phrases.load(query(host, { type: "phrases" }, "phrases"));
  refresh();

  const vocabulary = $derived.by((): Vocabulary => {
    const { directory } = aim;
    let known: Named[] | undefined;
    const agents = async () =>
      directory ? (known ??= (await query(host, { type: "subagents", directory }, "subagents")).agents) : [];
    const { history = [], snippets = [] } = phrases.value ?? {};
    return { history: history.map(asMessage), snippets, ...vocabularyIn(host, aim), agents };
  });

  return {
    get vocabulary() {
      return vocabulary;
    },
    refresh,
  };
}
