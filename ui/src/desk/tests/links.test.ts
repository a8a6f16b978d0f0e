// Following a link from one draft to another.

import { expect, onTestFinished, test, vi } from "vitest";
import { shownToast } from "../../parts/notices";
import { closeDrafts, shownDraft } from "../../state/drafts/store";
import { drafts } from "../../state/workspace";
import { setUpEditor } from "../editor";
import { follow } from "../page/links";
import { Screen } from "./screen";
import { snapshotOf } from "./snapshot";

const PATHS = ["book/one.md", "book/ferry.md", "book/夜 渡.md", "book/100%.md", "ferry.md"];

vi.mock("../../engine/client", () => ({
  listen: () => () => {},
  async request({ type, draft }) {
    if (type === "open") return snapshotOf("Dusk\n\n# 春 雨", [], draft);
    if (type === "outline") return [{ level: 1, title: "春 雨", at: 6 }];
  },
}));

function followFromChapter(address) {
  drafts.value = PATHS.map((path, id) => ({ id: id + 10, path }));
  const { draft, view } = new Screen(`[the‸re](${address})`);
  draft.path.value = "book/one.md";
  shownDraft.value = draft;
  onTestFinished(closeDrafts);
  follow(view);
  return draft;
}

test.each([
  ["ferry.md", "book/ferry.md"],
  ["./ferry.md#gone", "book/ferry.md"],
  ["../ferry.md", "ferry.md"],
  ["/ferry.md", "ferry.md"],
  ["%E5%A4%9C%20%E6%B8%A1.md", "book/夜 渡.md"],
  ["<夜 渡.md>", "book/夜 渡.md"],
  ["100%.md", "book/100%.md"],
])("a link to %s opens %s", async (address, path) => {
  followFromChapter(address);
  await vi.waitFor(() => expect(PATHS[shownDraft.value.id - 10]).toBe(path));
});

test("a link to a heading in another draft puts the caret there", async () => {
  const from = followFromChapter("ferry.md#%E6%98%A5-%E9%9B%A8");
  await vi.waitFor(() => expect(shownDraft.value).not.toBe(from));
  const draft = shownDraft.value;
  setUpEditor(draft);
  onTestFinished(draft.mount(document.body));
  await vi.waitFor(() => expect(draft.replica.state.selection.main.head).toBe(6));
});

test.each([
  ["gone.md", "book/gone.md"],
  ["../../ferry.md", "../ferry.md"],
])("a link to %s says that there is no such draft", (address, path) => {
  followFromChapter(address);
  expect(shownToast.value.sentence).toBe(`There is no draft at ${path} in this folder.`);
});
