// A command as one line. A backslash is no escape, so that a Windows path can be typed as it is.

export function splitCommand(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"[^"]*"|'[^']*'/g, (quoted) => quoted.slice(1, -1)));
}

export function joinCommand(words: string[]): string {
  const quoted = (word: string) => (word.includes("'") ? `"${word.replaceAll('"', `"'"'"`)}"` : `'${word}'`);
  return words.map((word) => (/^[^\s"']+$/.test(word) ? word : quoted(word))).join(" ");
}
