// Lets an extension of the editor reach the draft that it belongs to.

import { type EditorState, Facet } from "@codemirror/state";
import type { ReadonlySignal } from "@preact/signals";
import type { DraftId } from "../engine/protocol";
import type { Setting } from "../state/drafts/typesetting";
import type { Replica } from "../state/sync/replica";

export interface Owner {
  readonly id: DraftId;
  readonly replica: Replica;
  readonly setting: ReadonlySignal<Setting>;
}

export const owner = Facet.define<Owner>();

export function ownerOf(state: EditorState): Owner {
  const [draft] = state.facet(owner);
  if (!draft) throw new Error("the editor belongs to no draft");
  return draft;
}
