// What the rest of the window may ask of the desk.

import "./publish/commands";
import "./commands";

export { Desk } from "./Desk";
export type { Draft } from "./draft";
export {
  chooseMatch,
  clearSelection,
  closeDrafts,
  focusPage,
  openDraft,
  openDraftId,
  selectedMatch,
  selection,
  settle,
  shown as shownDraft,
  showSuggestion,
} from "./drafts";
export { type Decorations, decorate } from "./page/decorate";
export { focusMode } from "./page/focus";
export { lines } from "./page/lines";
export { markdownSyntax } from "./page/syntax";
export {
  goTo,
  type OutlineEntry,
  outline,
  type Place,
  place,
  restorePlace,
  selectPassage,
  showRange,
} from "./place";
export { proofread } from "./proofreading/store";
