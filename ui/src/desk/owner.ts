// Lets an extension of the editor reach the draft that it belongs to.

import { type EditorState, Facet } from "@codemirror/state";
import type { DraftId } from "../engine/protocol";
import type { Replica } from "./sync/replica";

export interface Owner {
  readonly id: DraftId;
  readonly replica: Replica;
}

export const owner = Facet.define<Owner>();

export function ownerOf(state: EditorState): Owner {
  const [draft] = state.facet(owner);
  if (!draft) throw new Error("the editor belongs to no draft");
  return draft;
}
