// The desk's shortcuts: those that work anywhere in the window, and those beside the text.

import { redo, undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { type Key, t } from "../i18n";
import { belongsToInputMethod } from "../parts/ime";
import { toggleLock, writeComment } from "./notes/commands";
import { decideAll, step } from "./review/commands";
import { focusCard } from "./review/focus";
import { nextLens } from "./review/lens";
import { currentOf, setCurrent } from "./review/state";

/** A key pressed with Command on a Mac, and with Ctrl elsewhere. */
export interface Chord {
  readonly key: string;
  /** Where the key is, for layouts on which it types something else. */
  readonly code: string;
  readonly shift?: boolean;
}

export const CHORDS = {
  previous: { key: "[", code: "BracketLeft" },
  next: { key: "]", code: "BracketRight" },
  acceptAll: { key: "Enter", code: "Enter", shift: true },
  rejectAll: { key: "R", code: "KeyR", shift: true },
  lens: { key: "\\", code: "Backslash" },
  lock: { key: "L", code: "KeyL", shift: true },
  comment: { key: "M", code: "KeyM", shift: true },
  save: { key: "S", code: "KeyS" },
  undo: { key: "Z", code: "KeyZ" },
  redo: { key: "Z", code: "KeyZ", shift: true },
  redoOnWindows: { key: "Y", code: "KeyY" },
} as const satisfies Record<string, Chord>;

export const MAC = navigator.platform.startsWith("Mac");

function label({ key, shift }: Chord): string {
  if (MAC) return `${shift ? "⇧" : ""}⌘${key.replace("Enter", "↩")}`;
  return `Ctrl+${shift ? "Shift+" : ""}${key}`;
}

/** A control's name with its keys, for a tooltip. */
export function tip(name: Key, chord: Chord): string {
  return t("desk.withKeys", { name: t(name), keys: label(chord) });
}

export function pressed(event: KeyboardEvent, { key, code, shift = false }: Chord): boolean {
  const [command, other] = MAC ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  if (!command || other || event.altKey || event.shiftKey !== shift) return false;
  const ascii = /^[ -~]+$/.test(event.key) && event.key !== "Dead";
  const matches = ascii ? event.key.toUpperCase() === key.toUpperCase() : event.code === code;
  return matches && !belongsToInputMethod(event);
}

type Command = (view: EditorView) => boolean;

/** After a verdict on all, a writer in the text stays there; from elsewhere, undo should work next. */
function reviewing(command: Command): Command {
  return (view) => {
    const writing = view.hasFocus;
    const done = command(view);
    if (done && (currentOf(view.state) || !writing)) focusCard(view);
    return done;
  };
}

const ANYWHERE: [Chord, Command][] = [
  [CHORDS.previous, reviewing((view) => step(view, -1))],
  [CHORDS.next, reviewing((view) => step(view, 1))],
  [CHORDS.acceptAll, reviewing((view) => decideAll(view, "accept"))],
  [CHORDS.rejectAll, reviewing((view) => decideAll(view, "reject"))],
  [CHORDS.lens, nextLens],
  [CHORDS.lock, toggleLock],
  [CHORDS.comment, writeComment],
];

/** A wording or a comment that is half written has the keys to itself. */
function inField({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(".desk textarea");
}

export function keyAnywhere(event: KeyboardEvent, view: EditorView): void {
  const [, run] = ANYWHERE.find(([chord]) => pressed(event, chord)) ?? [];
  if (!run || inField(event)) return;
  event.preventDefault();
  event.stopPropagation();
  run(view);
}

/** A key on the desk that neither the text nor the card has used. */
export function keyOnDesk(event: KeyboardEvent, view: EditorView): void {
  if (event.defaultPrevented || inField(event) || belongsToInputMethod(event)) return;
  const inText = view.contentDOM.contains(event.target as Node);
  if (event.key === "Escape") {
    // With nothing to leave, Escape is the window's, and stops a round.
    if (inText && !currentOf(view.state)) return;
    view.dispatch({ effects: setCurrent.of(null) });
    view.focus();
  } else if (pressed(event, CHORDS.undo)) {
    undo(view);
  } else if (pressed(event, CHORDS.redo) || pressed(event, CHORDS.redoOnWindows)) {
    redo(view);
  } else {
    return;
  }
  event.preventDefault();
}
