// Suggested words in the page: how they are set, and what clicks and keys do at them.

import { expect, test, vi } from "vitest";
import { setOverlay } from "../../state/review/field";
import { overlayOf } from "../../state/review/overlay";
import { adjustCurrent, step } from "../review/commands";
import { setDisplayMode } from "../review/display";
import { Screen } from "./screen";

// The page is all that these look at, so Rust never answers.
vi.mock("../../engine/client", () => ({ request: () => new Promise(() => {}), listen() {} }));

test("a click on struck words gives the card the focus", async () => {
  const { view } = new Screen("It was very cold.‸", [["very ", ""]]);
  view.contentDOM.querySelector("del").dispatchEvent(new MouseEvent("mouseup", { bubbles: true }));
  await vi.waitFor(() => expect(document.activeElement.className).toBe("suggestion card"));
});

test.each([
  ["It was very cold.", "very ", "", "quite", "It was quite cold."],
  ["It was cold indeed.", " indeed", "", "enough", "It was cold enough."],
  ["It was cold indeed.", " indeed", "", ", he said", "It was cold, he said."],
  ["One.\n\nTwo.\n\nEnd.", "Two.\n\n", "", "Three.", "One.\n\nThree.\n\nEnd."],
  ["It was very cold.", "very ", "", "ice-", "It was ice-cold."],
  ["天非常冷。", "非常", "", "很", "天很冷。"],
])("in %j, adjusting %j → %j to %j leaves it a word", (text, old, insert, typed, result) => {
  const { view } = new Screen(text, [[old, insert]]);
  step(view, 1);
  adjustCurrent(view, typed);
  expect(view.state.doc.toString()).toBe(result);
});

test.each(["changes", "result"])(
  "a suggested section is set as it will be, in %s",
  (displayMode) => {
    const { view, parts } = new Screen("## B", [["", "## A\n\nBody **text**.\n\n"]]);
    view.dispatch({ effects: setDisplayMode.of(displayMode) });
    expect(parts(".own-line:not(.as-heading)")).toEqual(["Body text."]);
    expect(parts(".own-line.as-section")).toEqual(["A"]);
  },
);

test.each([
  ["marks among the writer's words", "One.", "One", "**One**", "**"],
  ["a new link's address", "End.", "", "See [it](https://example.org).\n\n", "example.org"],
])("in the changes, %s can be seen", (_, text, old, insert, seen) => {
  expect(new Screen(text, [[old, insert]]).parts("ins").join()).toContain(seen);
});

test.each(["changes", "result"])(
  "a paragraph after a heading is no heading, in %s",
  (displayMode) => {
    const { view, parts } = new Screen("## B", [["B", "C\n\nBody text."]]);
    view.dispatch({ effects: setDisplayMode.of(displayMode) });
    expect(parts(".own-line")).toEqual(["Body text."]);
  },
);

test.each([
  ["", "# Tides\n\nThe boat left."],
  ["It rained.", " The boat left."],
])(
  "in the result of %j, typing lands on the side of the new words where the caret is",
  (text, words) => {
    const screen = new Screen(`${text}‸`);
    const addition = {
      id: 9,
      state: "pending",
      origin: { type: "rewound" },
      from: text.length,
      to: text.length,
      old: "",
      new: words,
    };
    const hunks = [{ from: text.length, to: text.length, insert: words }];
    screen.view.dispatch({
      effects: [
        setOverlay.of(overlayOf([{ ...addition, hunks }], [])),
        setDisplayMode.of("result"),
      ],
    });
    const shown = () => screen.view.contentDOM.textContent;
    screen.press("ArrowRight");
    screen.type(" Late.");
    expect(shown()).toMatch(/The boat left\. Late\.$/);
    screen.view.dispatch({ selection: { anchor: text.length } });
    screen.press("ArrowLeft");
    screen.type("!");
    expect(shown()).toMatch(/!.*The boat left\. Late\.$/s);
  },
);
