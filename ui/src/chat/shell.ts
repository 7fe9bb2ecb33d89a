/** What follows a leading `!`, which is a shell command unless it opens a Markdown image. */
export function commandIn(text: string): string | null {
  return /^!(?!\[)/.test(text) ? text.slice(1).trim() : null;
}

/** For text that reaches the box without being typed. A command runs with no ask, so only a typed `!` begins one. */
export function asMessage(text: string): string {
  return commandIn(text) === null ? text : ` ${text}`;
}
