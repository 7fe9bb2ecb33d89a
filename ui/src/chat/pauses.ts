const TYPING_MS = 150;

/** Runs `work` once the keys have rested. Gives the way to call that off, for an effect to return. */
export function afterTyping(work: () => unknown): () => void {
  const timer = setTimeout(work, TYPING_MS);
  return () => clearTimeout(timer);
}
