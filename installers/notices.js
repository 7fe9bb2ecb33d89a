// Prints the licences of the Rust crates and npm packages that loopbell's programs are built from.
// Usage: node installers/notices.js [TARGET], where TARGET is Rust's name for a system other than this one.

import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** @typedef {{ name: string, version: string, license?: string, source: string, folder: string }} Library */

const LICENCE_FILE = /^(licen[cs]e|unlicense|copying|copyright|notice)(?!.*\.(rs|js|ts|c|h|py|sh|spdx)$)/i;
/** Nothing in these ends up in a program. */
const NOT_BUILT = /^(node_modules|tests?|examples?|benches|docs?|contrib)$/;

/** @param {string} command */
const run = (command) => execSync(command, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", 2] });

/**
 * @param {string} target
 * @returns {Library[]}
 */
function crates(target) {
  const programs = "--package loopbell --package loopbell-tray";
  const tree = run(`cargo tree --locked ${programs} --edges normal,no-proc-macro --prefix none --target ${target}`);
  const linked = new Set(tree.split(/\r?\n/).map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: (Library & { authors: string[], manifest_path: string })[] }} */
  const { packages } = JSON.parse(run(`cargo metadata --locked --format-version 1 --filter-platform ${target}`));
  // Our own crates have no source.
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({
      ...crate,
      source: [`https://crates.io/crates/${crate.name}/${crate.version}`, ...crate.authors].join("\n    "),
      folder: dirname(crate.manifest_path),
    }));
}

/** @returns {Library[]} */
function npmPackages() {
  // Svelte is installed as a compiler, but its runtime is in every window.
  /** @type {(Library & { location: string, path: string })[]} */
  const packages = JSON.parse(run('npm query ".prod, #svelte, #svelte *"'));
  return packages
    .filter(({ location }) => location)
    .map((it) => ({ ...it, source: `https://www.npmjs.com/package/${it.name}/v/${it.version}`, folder: it.path }));
}

/**
 * Also those of the C libraries that a crate carries inside.
 * @param {string} folder
 * @returns {string[]}
 */
function licenceFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NOT_BUILT.test(entry.name) ? [] : licenceFiles(path);
    return LICENCE_FILE.test(entry.name) ? [path] : [];
  });
}

const libraries = [...crates(process.argv[2] ?? run("rustc --print host-tuple").trim()), ...npmPackages()];
/** @type {Map<string, { number: number, text: string }>} By their words, so that each is printed once. */
const texts = new Map();

const entries = libraries.map(({ name, version, license, source, folder }) => {
  const files = licenceFiles(folder)
    .sort()
    .map((file) => {
      const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim();
      const words = text.replace(/\s+/g, " ");
      const known = texts.get(words) ?? { number: texts.size + 1, text };
      texts.set(words, known);
      return `${relative(folder, file).replaceAll("\\", "/")}: text ${known.number}`;
    });
  if (!license && files.length === 0) throw new Error(`${name} ${version} names no licence, so it cannot be shipped.`);
  return [`${name} ${version} (${license ?? "see its text"})`, source, ...files].join("\n    ");
});

console.log(`loopbell is built from these libraries, and from Rust's standard library (MIT OR Apache-2.0).
Each is listed with its licence and the address of its source, which is used unchanged. Their own licence files
follow the list. A library that comes with none is under the standard text of the licence that it names.

${entries.join("\n\n")}`);
for (const { number, text } of texts.values())
  console.log(`\n${` Text ${number} `.padStart(44, "=").padEnd(80, "=")}\n\n${text}`);
