// Front matter, footnotes, tables, images, links and what is left as typed.

import { beforeEach, expect, test, vi } from "vitest";
import { headingAt, setHeadings } from "../../state/drafts/headings";
import { follow } from "../page/links";
import { Screen } from "./screen";

const asked = vi.hoisted(() => []);
const DOT = "data:image/png;base64,AAAA";

vi.mock("../../engine/client", () => ({
  listen() {},
  async request(request) {
    if (request.type === "push") return new Promise(() => {});
    asked.push(request);
    return request.type === "image" ? DOT : "tides-1.png";
  },
}));

beforeEach(() => {
  asked.length = 0;
});

const MATTER = "---\ntitle: >-\n  Tides\nyear: 1994\n---\n# Tides";

test("front matter is one quiet line, and the caret starts after it", () => {
  const screen = new Screen(MATTER);
  expect(screen.parts(".front-matter .one-line")).toEqual(["Tides"]);
  expect([screen.parts(".heading"), screen.marked.endsWith("‸# Tides")]).toEqual([["Tides"], true]);
});

test("front matter in TOML folds too", () => {
  const { parts } = new Screen('+++\ntitle = "Tides"\n\n[extra]\nyear = 1994\n+++\nRain.');
  expect(parts(".cm-line")).toEqual(["Front matterTides", "Rain."]);
});

test("front matter opens for the caret and for a suggestion", () => {
  expect(new Screen(MATTER.replace("1994", "19‸94")).parts(".source")).toHaveLength(5);
  expect(new Screen(MATTER, [["1994", "1995"]]).parts("ins")).toEqual(["1995"]);
});

test("front matter that is never closed neither folds nor swallows the draft", () => {
  const { parts } = new Screen("---\nnote: rain\n\nIt *rained*.");
  expect([parts(".front-matter"), parts("em")]).toEqual([[], ["rained"]]);
});

test.each([
  "$a*b*c$ and $x_1 \\{y\\}$",
  "\\(a*b*c\\) and \\[x_1 * y * z\\]",
  "$$\n- a *b* \\\\\n$$",
  "[@wen_2019_a][see @li, p. 3]",
  "+---+\n| *a* |\n+---+",
])("%j is left as typed", (text) => {
  expect(new Screen(text).parts(".cm-line").join("\n")).toBe(text);
});

test("prices are no formula", () => {
  expect(new Screen("From $5 to *about* $6").parts("em")).toEqual(["about"]);
});

test("a footnote's mark is raised, and leads to the note and back", () => {
  const text = "雨[^1]停了[^b]\n\n[^1]: 春雨\n[^b]: *Late*.";
  const screen = new Screen(text);
  expect(screen.parts("sup")).toEqual(["1", "b", "1", "b"]);
  expect(screen.parts(".footnote")).toEqual(["1 春雨", "b Late."]);
  follow(screen.view, 3);
  expect(screen.marked).toBe(text.replace("春雨", "春雨‸"));
  follow(screen.view, text.indexOf("1]:"));
  expect(screen.marked).toBe(text.replace("停", "‸停"));
});

test("a table's cells share their column's width and alignment", () => {
  const screen = new Screen("| Boat | Tonnes |\n|---|--:|\n| *Ina* \\| II   | 42 |\nSkerra | 7");
  expect(screen.parts(".table-row:not(.table-rule) .cell")).toEqual([
    ...["|Boat", "|Tonnes|"],
    ...["|Ina | II", "|42|"],
    ...["Skerra", "|7"],
  ]);
  const styles = [...screen.view.contentDOM.querySelectorAll(".cell")].map(({ style }) => style);
  expect(new Set(styles.map(({ width }) => width)).size).toBe(2);
  expect(styles.slice(-2).map(({ textAlign }) => textAlign)).toEqual(["start", "end"]);
});

test("a suggestion across two cells leaves the row its cells", () => {
  const { parts } = new Screen("| a | b |\n|---|---|\n| one | two |", [["one | two", "1 | 2"]]);
  expect([parts(".cell").length, parts("ins")]).toEqual([6, ["1 | 2"]]);
});

test("a local image comes from the engine, and a remote one is only an address", async () => {
  const remote = "http://127.0.0.1/c.png?t=canary";
  const { view, parts } = new Screen(
    `![Quay](<a b.png>)\n\n![](${remote})\n\n![x][r]\n\n[r]: r.png`,
  );
  const sources = () => [...view.contentDOM.querySelectorAll("[src]")].map(({ src }) => src);
  await vi.waitFor(() => expect(sources()).toEqual([DOT, DOT]));
  expect(asked.map(({ source }) => source)).toEqual(["a b.png", "r.png"]);
  expect([parts(".placeholder"), parts(".caption")]).toEqual([[remote], ["Quay", "x"]]);
});

test("a pasted image is saved, and becomes a paragraph at the caret", async () => {
  const screen = new Screen("Before.‸After.");
  const files = [new File(["png"], "image.png", { type: "image/png" })];
  const paste = new Event("paste", { bubbles: true, cancelable: true });
  screen.view.contentDOM.dispatchEvent(
    Object.assign(paste, { clipboardData: { files, getData: () => "" } }),
  );
  await vi.waitFor(() => expect(screen.marked).toBe("Before.\n\n![](tides-1.png)\n‸\nAfter."));
  expect(asked[0]).toMatchObject({ type: "paste_image", data: btoa("png") });
});

test.each([
  ["[ti‸de](https://a.example)", "https://a.example"],
  ["[www.b.exa‸mple](https://a.example)", "https://a.example"],
  ["[ti‸de][T]\n\n[t]: <https://a.example> 'Tides'", "https://a.example"],
  ["<https://a.exa‸mple>", "https://a.example"],
  ["www.a.exa‸mple", "https://www.a.example"],
  ["[s‸ic]", undefined],
])("%j leads to %s", (text, url) => {
  follow(new Screen(text).view);
  expect(asked[0]?.url).toBe(url);
});

test("typing at the end of a section does not reach into the next", () => {
  const { view } = new Screen("# A\na\n# B");
  const found = [0, 6].map((at) => ({ level: 1, title: "", at }));
  view.dispatch({ effects: setHeadings.of(found) });
  view.dispatch({ changes: { from: 5, insert: " long line" } });
  expect([15, 16].map((at) => headingAt(view.state, at))).toEqual([0, 1]);
});

test("a draft renamed to a plain one shows its marks, and keeps its suggestions", () => {
  const { draft, parts } = new Screen("# Tides", [["Tides", "Ebb"]]);
  draft.hear({ type: "moved", draft: draft.id, path: "tides.txt", markdown: false });
  expect([draft.path.value, parts(".cm-line")]).toEqual(["tides.txt", ["# TidesEbb"]]);
});

test.each([
  ["a selection's fence is tinted", [[0, 3]], ["One"]],
  [
    "a pass's fences are not",
    [
      [0, 4],
      [5, 9],
    ],
    [],
  ],
])("%s", async (_, spans, tinted) => {
  const { draft, parts } = new Screen("One. Two.");
  const notes = spans.map(([from, to], id) => ({ id, from, to, body: { type: "fence" } }));
  const update = { version: 1, client: null, splices: [], suggestions: [], removed_notes: [] };
  draft.replica.receive({ ...update, notes });
  draft.replica.sync();
  expect(parts(".fenced")).toEqual(tinted);
});

test("an image written as HTML is shown", async () => {
  const { view, parts } = new Screen(
    '<img src="dot.png" style="zoom:50%;" />\n\nA <img alt=b src=c.png> d.‸',
  );
  await vi.waitFor(() => expect(view.contentDOM.querySelectorAll(".picture img")).toHaveLength(2));
  expect(asked.map(({ source }) => source)).toEqual(["dot.png", "c.png"]);
  expect(parts(".cm-line")).toEqual(["", "", "A  d."]);
});

test("a line with only a number sign is a break that can be seen", () => {
  const { parts } = new Screen("One.\n\n#\n\n# Two");
  expect([parts(".rule").length, parts(".heading")]).toEqual([1, ["Two"]]);
});

test("private comments are set apart from the text", () => {
  const { parts } = new Screen(
    "It left. %%the *rent*%% {>> why <<}\n\n%%\n# One\n\ntwo\n%%\n\nLate.",
  );
  expect([parts(".mark"), parts(".aside").join(), parts("em, .heading")]).toEqual([
    ["%%the *rent*%%", "{>> why <<}"],
    "%%,# One,,two,%%",
    [],
  ]);
});
