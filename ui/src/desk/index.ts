// What the rest of the window may ask of the desk.

import "./publish/commands";
import "./commands";

export { Desk } from "./Desk";
export type { Draft } from "../state/drafts/draft";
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
} from "../state/drafts/store";
export { type Decorations, decorate } from "./text/decorate";
export { focusMode } from "./page/focus";
export { lines } from "./text/lines";
export { markdownSyntax } from "./text/syntax";
export {
  goTo,
  type OutlineEntry,
  outline,
  type Place,
  place,
  restorePlace,
  selectPassage,
  showRange,
} from "../state/drafts/place";
export { proofread } from "../state/proofreading";
