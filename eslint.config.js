import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import svelte from "eslint-plugin-svelte";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "ui/dist", "src-tauri/gen", "ui/src/ipc/wire.ts"]),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-new-func": "error" } },
  { ignores: ["ui/src/**"], languageOptions: { globals: globals.node } },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ["ui/src/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from models and files must stay text.",
        })),
      ],
    },
  },
  {
    files: ["ui/src/**"],
    ignores: ["ui/src/ipc/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ group: ["@tauri-apps/*"], message: "Go through Host." }] }],
    },
  },
);
