<!-- Markdown outside a conversation. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Host } from "../ipc/host";
  import { Errands } from "../shared/errands.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import Markdown from "./Markdown.svelte";
  import { setSetting } from "./setting";

  let { host, text, server }: { host: Host; text: string; server: string | null } = $props();

  const errands = new Errands();
  setSetting({
    host: untrack(() => host),
    get server() {
      return server;
    },
    pattern: null,
    run: (work, name) => void errands.run(work, name),
  });
</script>

<ProblemNotice problem={errands.problem} />
<Markdown {text} />
