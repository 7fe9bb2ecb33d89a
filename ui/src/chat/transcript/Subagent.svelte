<!-- The latest of a subagent's conversation, followed for as long as it is unfolded. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "../../shared/Button.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { t } from "../../shared/text";
  import { useReader } from "../reader";
  import { Thread } from "../thread.svelte";
  import Message from "./Message.svelte";

  let { session, live }: { session: string; live: boolean } = $props();

  const MOST_SHOWN = 20;
  const reader = useReader();
  const thread = untrack(() => new Thread(reader.host, session));
  const entries = $derived(thread.entries ?? []);

  $effect(() => untrack(() => thread.follow()));
</script>

<section aria-label={t("chat-subagent")}>
  <ProblemNotice problem={thread.problem} />
  {#if entries.length > MOST_SHOWN || thread.older !== null}
    <Button label={t("chat-older-in-tab")} look="quiet" onpress={() => reader.open(session)} />
  {/if}
  {#each entries.slice(-MOST_SHOWN) as entry (entry)}
    <Message {thread} {entry} {live} nested />
  {:else}
    {#if !thread.problem}<p class="muted">{t("loading")}</p>{/if}
  {/each}
</section>

<style>
  section {
    margin: 0 0 6px 6px;
    padding-left: 15px;
    border-left: 1px solid var(--line);
  }
  section > :global(article.user) {
    margin: 4px 0;
  }
</style>
