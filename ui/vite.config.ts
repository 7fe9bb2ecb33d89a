import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  plugins: [svelte()],
  // Under test, Svelte would otherwise resolve to its server build.
  resolve: mode === "test" ? { conditions: ["browser"] } : {},
  // The message catalogue lives with the Rust crates.
  server: { fs: { allow: [".."] } },
  build: {
    target: ["safari16", "chrome110"],
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
  logLevel: mode === "production" ? "warn" : "info",
  test: { environment: "happy-dom", pool: "threads", testTimeout: 30_000 },
}));
