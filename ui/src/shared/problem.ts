import type { Problem } from "../ipc/wire";

export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "code" in error && "hint" in error) return error as Problem;
  return { code: "failed", message: error instanceof Error ? error.message : String(error), hint: null };
}
