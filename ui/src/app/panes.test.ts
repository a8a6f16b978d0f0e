// Which columns are shown.

import { expect, test } from "vitest";
import { Screen } from "../desk/tests/screen";
import { shownDraft, undecoded } from "../state/drafts/store";
import { conversationShown, toggleHistory } from "../state/panes";

test("History gives the conversation its place back beside a draft that cannot be decoded", () => {
  shownDraft.value = new Screen("tide").draft;
  toggleHistory();
  expect(conversationShown.value).toBe(false);
  shownDraft.value = null;
  undecoded.value = { id: 2, path: "old.txt" };
  expect(conversationShown.value).toBe(true);
});
