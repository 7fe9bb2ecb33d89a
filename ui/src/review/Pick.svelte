<!-- Whether some hunks are part of what Allow applies. -->
<script lang="ts">
  import { t } from "../shared/text";

  interface Props {
    name: string;
    hunks: number[];
    dropped: Set<number>;
    /** Why they cannot be left out. They can always be taken back in. */
    barred?: string;
    toggle: (hunks: number[]) => void;
  }

  let { name, hunks, dropped, barred, toggle }: Props = $props();

  const out = $derived(hunks.filter((number) => dropped.has(number)).length);
</script>

<label class={["row figure", { muted: barred }]} title={barred}>
  {t("review-include")}
  <input
    type="checkbox"
    aria-label={name}
    checked={out === 0}
    indeterminate={out > 0 && out < hunks.length}
    disabled={barred !== undefined && out === 0}
    onchange={() => toggle(hunks)}
  />
</label>

<style>
  label {
    gap: 6px;
    color: var(--text);
    -webkit-user-select: none;
    user-select: none;
  }
  .muted {
    color: var(--muted);
  }
</style>
