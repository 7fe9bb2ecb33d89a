<script lang="ts">
  import type { Verdict } from "../ipc/wire";
  import Icon, { type IconName } from "./Icon.svelte";
  import { t } from "./text";
  import { visible } from "./visible";

  interface Props {
    verdict?: Verdict;
    /** For a state that is no verdict. */
    icon?: IconName;
    message: string;
    hint?: string | null;
  }

  let { verdict, icon, message, hint }: Props = $props();

  const ICONS = { ok: "done", warning: "warning", error: "failed" } as const;
  const words = $derived({ ok: t("check-ok"), warning: t("check-warning"), error: t("check-error") });
</script>

<!-- Messages mark a command with backticks, which is how a terminal shows it too. -->
{#snippet sentence(text: string)}
  {#each visible(text).split("`") as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}
{/snippet}

<div class="finding grow">
  <span role={verdict && "img"} aria-label={verdict && words[verdict]}>
    <Icon name={icon ?? ICONS[verdict ?? "ok"]} />
  </span>
  <div>
    <p>{@render sentence(message)}</p>
    {#if hint}<p class="muted">{@render sentence(hint)}</p>{/if}
  </div>
</div>

<style>
  .finding {
    display: flex;
    align-items: flex-start;
    gap: 8px;
  }
  span {
    display: flex;
    align-items: center;
    height: var(--leading);
  }
</style>
