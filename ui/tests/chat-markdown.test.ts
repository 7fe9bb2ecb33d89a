import { screen } from "@testing-library/svelte";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { Blocks } from "../src/markdown/blocks";
import { answering, log, settle } from "./chatting";
import { click, pass, press, texts } from "./window";

const elements = () => new Set([...document.querySelectorAll(".markdown *")].map(({ localName }) => localName));

test("Markdown becomes headings, lists, tables and coloured code, which can be copied", async () => {
  const { host } = await answering(
    "# Plan\n\n3. **Bold** &amp; `a<b`\n4. two\n\n- [x] done\n\n|A|B|\n|-|-|\n|1|2|\n\n```js\nconst a = 1;\n```",
  );
  expect(texts(".markdown h2, .markdown strong, li code, td")).toEqual(["Plan", "Bold", "a<b", "1", "2"]);
  expect(texts("ol[start='3'] li")[0]).toBe("Bold & a<b");
  expect(document.querySelector(".markdown input")).toMatchObject({ checked: true, disabled: true });
  await settle();
  expect(texts(".code-keyword")).toEqual(["const"]);
  await click("Copy the code");
  expect(host.copied).toEqual(["const a = 1;"]);
});

test("words next to each other get no space between them", async () => {
  await answering("un**believ**able, [a](https://a.example)`b`");
  expect(document.querySelector(".markdown p")?.textContent).toBe("unbelievable, a(a.example)b");
});

test.each([
  "<script>alert(1)</script>",
  '<img src="https://pictures.example/x.png" onerror="alert(1)">',
  'Hello <a href="https://site.example">there</a> <iframe src="https://site.example"></iframe>',
  "<style>body { display: none }</style>",
  '<svg onload="alert(1)"><form action="https://site.example"><input></form></svg>',
])("HTML stays text: %s", async (html) => {
  await answering(html);
  expect(log()).toContain(html);
  expect([...elements()]).toEqual(["p"]);
});

test("a reference that spells a tag is text too", async () => {
  await answering("&lt;b&gt;bold&lt;/b&gt; &#60;i&#62; &nosuch;");
  expect(texts(".markdown p")).toEqual(["<b>bold</b> <i> &nosuch;"]);
  expect([...elements()]).toEqual(["p"]);
});

test("a remote image is a link, and nothing on the page names an address to fetch", async () => {
  const { host } = await answering("![chart](https://pictures.example/c.png?secret=1) [docs](https://site.example)");
  expect(document.querySelector("img, [src], [href]")).toBeNull();
  expect(log()).toContain("chart(pictures.example)");
  expect(host.openedLinks).toEqual([]);
});

test("a link opens on a click or on Enter, and shows where it really goes", async () => {
  const { host } = await answering("[https://bank.example](https://bаnk.example/in) and https://plain.example/a");
  const [disguised, plain] = screen.getAllByRole("link");
  expect(texts(".markdown bdi")).toEqual(["(xn--bnk-6cd.example)"]);
  disguised?.click();
  await pass();
  plain?.focus();
  await press("Enter");
  expect(host.openedLinks).toEqual(["https://xn--bnk-6cd.example/in", "https://plain.example/a"]);
});

test.each([
  "javascript:alert(1)",
  "JaVaScRiPt&colon;alert(1)",
  "data:text/html,hello",
  "file:///home/notes.txt",
  "vscode://file/a",
  "//site.example",
  "src/cart.ts",
  "https://bank.example@site.example",
])("%s is shown, and is no link", async (address) => {
  await answering(`[press](${address})`);
  expect(screen.queryByRole("link")).toBeNull();
  expect(log()).toContain(`press(${address.replace("&colon;", ":")})`);
});

test("direction changes show, and joined emoji stay whole", async () => {
  await answering("a\u202eb 👩\u200d💻 `c\u200dd`");
  expect(texts(".markdown p")).toEqual(["a<U+202E>b 👩\u200d💻 c<U+200D>d"]);
});

test.each([100, 20_000])("quotes nested %i deep still show their words", async (depth) => {
  await answering(`${">".repeat(depth)} deep down`);
  expect(log()).toContain("deep down");
});

test("text that streams in reads as it would all at once", () => {
  const lines = [
    "",
    "",
    "",
    "# Title",
    "words *and* more",
    "1. one",
    "2. two",
    "- item",
    "  inside",
    "    code",
    "```",
  ];
  lines.push("> quote", "a | b", "-|-", "===", "---", "<div>", "[name]", "[name]: https://site.example", "line\r");
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const shape = (tokens: unknown[]) => JSON.stringify(tokens, (key, value) => (key === "raw" ? undefined : value));
  for (let round = 0; round < 300; round++) {
    const text = Array.from({ length: 14 }, () => lines[below(lines.length)]).join("\n");
    const blocks = new Blocks();
    for (let end = 0; end < text.length; end += 1 + below(6)) blocks.of(text.slice(0, end));
    expect(shape(blocks.of(text)), text).toBe(shape([...Lexer.lex(text)]));
  }
});

test("blocks that are settled are not read again", () => {
  const blocks = new Blocks();
  const [first] = blocks.of("One\n\nTwo\n\nThree");
  expect(blocks.of("One\n\nTwo\n\nThree and four")[0]).toBe(first);
  expect(blocks.of("Other")).toMatchObject([{ text: "Other" }]);
});
