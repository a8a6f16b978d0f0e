// What the rest of the window may ask of the desk.

export { Desk } from "./Desk";
export {
  clearSelection,
  closeDrafts,
  focusPage,
  openDraft,
  openDraftId,
  selection,
  settle,
  showSuggestion,
} from "./drafts";
