<!-- A password goes one way: the daemon only says that there is one. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";
  import Adder from "./Adder.svelte";
  import Entry from "./Entry.svelte";
  import TextBox from "./TextBox.svelte";
  import type { Values } from "./values.svelte";

  let { values }: { values: Values } = $props();

  const SERVERS = ["opencode", "servers"];
  const urls = $derived([...new Set(values.under(SERVERS).map(({ key }) => key[2] ?? ""))]);
  const store = (url: string, key: string, text: string) => values.store([...SERVERS, url, key], text || null);
</script>

<div class="grow">
  <ul aria-label={t("setting-servers")}>
    {#each urls as url (url)}
      {const hasPassword = $derived(values.under([...SERVERS, url, "password"]).length > 0)}
      <Entry name={url} remove={() => values.store([...SERVERS, url], null)}>
        {#snippet below()}
          <TextBox
            name={t("settings-user-of", { url })}
            value={String(values.under([...SERVERS, url, "user"])[0]?.value ?? "")}
            example={t("settings-usual-user")}
            save={(user) => store(url, "user", user)}
          />
          <TextBox
            name={t("settings-password-of", { url })}
            value=""
            look="password"
            example={hasPassword ? t("settings-password-saved") : t("settings-no-password")}
            save={async (password) => !password || store(url, "password", password)}
          />
          {#if hasPassword}
            <Button label={t("settings-forget-password")} look="quiet" onpress={() => store(url, "password", "")} />
          {/if}
        {/snippet}
      </Entry>
    {/each}
  </ul>
  <Adder label={t("setting-servers")} example="http://127.0.0.1:4096" add={(url) => store(url, "url", url)} />
</div>
