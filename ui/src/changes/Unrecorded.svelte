<!-- Says what the journal does not have, and so cannot roll back. -->
<script lang="ts">
  import type { Gap } from "../ipc/wire";
  import { pathIn } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";
  import { listed } from "./words";

  interface Props {
    gaps: Gap[];
    /** Files of recorded changes that were too large or unreadable. */
    paths?: string[];
    directory: string | null;
  }

  let { gaps, paths = [], directory }: Props = $props();

  const names = (paths: string[]) => listed(paths.map((path) => pathIn(directory, path)));
  const unseen = $derived(gaps.filter(({ reason }) => reason === "edit_unseen"));
  const unseenPaths = $derived(unseen.flatMap(({ paths }) => paths));
  const messages = $derived(
    [
      gaps.some(({ reason }) => reason === "no_snapshot") && t("gap-no-snapshot"),
      gaps.some(({ reason }) => reason === "too_many") && t("gap-too-many"),
      unseenPaths.length > 0 && t("gap-edits-of", { files: names(unseenPaths) }),
      unseen.some(({ paths }) => paths.length === 0) && t("gap-edit"),
      paths.length > 0 && t("gap-files", { files: names(paths) }),
    ].filter((message) => message !== false),
  );
</script>

{#each messages as message (message)}<Notice icon="unseen" {message} />{/each}
