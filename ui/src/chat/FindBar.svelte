<script lang="ts">
  import { untrack } from "svelte";
  import type { ChatMatch } from "../ipc/wire";
  import FindBar from "../shared/FindBar.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import type { Finder } from "./finder.svelte";
  import { afterTyping } from "./pauses";
  import { useReader } from "./reader";

  let { finder, reveal, leave }: { finder: Finder; reveal: (match: ChatMatch) => void; leave: () => void } = $props();

  const reader = useReader();
  const place = $derived({ at: finder.at + 1, count: finder.matches.length });

  function close() {
    leave();
    finder.open = false;
  }

  async function goTo(match: ChatMatch) {
    const entry = await finder.thread.reach(match.message, () => finder.current === match);
    if (!entry || finder.current !== match) return;
    entry.unfolded.set(match.part, true);
    reveal(match);
    const part = entry.message.parts.find(({ id }) => id === match.part);
    if (part?.type === "tool" && part.cut) reader.run(() => finder.thread.readWhole(entry).then(() => reveal(match)));
  }

  $effect(() => {
    void finder.text;
    return afterTyping(() => finder.search());
  });

  $effect(() => {
    const match = finder.current;
    if (match) untrack(() => goTo(match));
  });
</script>

<FindBar
  label={t("chat-find")}
  bind:text={finder.text}
  place={!finder.pattern ? "" : finder.result.value?.more ? t("chat-match-many", place) : t("diff-match", place)}
  found={place.count > 0}
  onward={t("chat-find-earlier")}
  back={t("chat-find-later")}
  step={(by) => finder.step(by)}
  {close}
  calls={finder.calls}
/>
<ProblemNotice problem={finder.result.problem} />
