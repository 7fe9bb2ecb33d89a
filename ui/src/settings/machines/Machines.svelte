<!-- The other machines of one kind. -->
<script lang="ts">
  import type { Host } from "../../ipc/host";
  import type { HostKind, State } from "../../ipc/wire";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action } from "../../shared/requests.svelte";
  import Adder from "../Adder.svelte";
  import FieldRow from "../FieldRow.svelte";
  import type { Field } from "../pages";
  import type { Values } from "../values.svelte";
  import MachineRow from "./MachineRow.svelte";

  let { host, world, field, values }: { host: Host; world: State; field: Field; values: Values } = $props();

  const adding = new Action();
  const kind = $derived<HostKind>(field.key === "hosts.wsl" ? "wsl" : "ssh");
  const machines = $derived(world.hosts.filter((machine) => machine.kind === kind));
  const applies = $derived(kind === "ssh" || machines.length > 0 || navigator.platform.startsWith("Win"));

  async function add(name: string) {
    await adding.run(() => host.request({ type: "add_host", name, kind }));
    return !adding.problem;
  }
</script>

{#if applies}
  <FieldRow {field} {values}>
    <ul aria-label={field.label}>
      {#each machines as machine (machine.name)}
        {const projects = $derived(world.projects.filter((project) => project.host === machine.name).length)}
        <MachineRow {host} {machine} {projects} />
      {/each}
    </ul>
    <Adder label={field.label} example={kind === "ssh" ? "user@devbox" : "Ubuntu"} {add} />
    <ProblemNotice problem={adding.problem} />
  </FieldRow>
{/if}
