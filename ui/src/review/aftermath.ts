import type { Answer, Ask } from "../ipc/wire";

/** What is expected to follow an answer. */
export interface Aftermath {
  /** The other asks that it settles. */
  settles: string[];
  /** Another edit of the same step is about to ask. */
  hasMore: boolean;
  /** It carries what the user typed. */
  usesDraft: boolean;
}

export function aftermath({ reach }: Ask, answer: Answer): Aftermath {
  const edits = reach.to_come.filter(({ kind }) => kind === "edit").length;
  switch (answer.type) {
    case "reject":
    case "stop":
      return { settles: reach.rejects, hasMore: false, usesDraft: true };
    case "part":
    case "choices":
      return { settles: [], hasMore: edits > 0, usesDraft: true };
    case "always":
      return { settles: reach.always_allows, hasMore: edits > 0, usesDraft: false };
    case "allow":
      return { settles: [], hasMore: edits > 0, usesDraft: false };
    case "allow_seen":
      return { settles: [], hasMore: edits > answer.seals.length, usesDraft: false };
    case "allow_turn":
      return { settles: [], hasMore: false, usesDraft: false };
  }
}
