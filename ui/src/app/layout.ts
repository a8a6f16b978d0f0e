// Brings a workspace's window back as it was left: its panes, folded folders, an unsent prompt,
// and the writer's place in each draft.

import { batch, computed, effect, untracked } from "@preact/signals";
import { restoreUnsent, unsent } from "../assistant/composer/unsent";
import { request } from "../engine/client";
import type { DraftId } from "../engine/protocol";
import { report } from "../parts/notices";
import { Sequence } from "../parts/tasks";
import { type Place, place, restorePlace } from "../state/drafts/place";
import { openDraftId } from "../state/drafts/store";
import { panelOpen, searching, sidebarWanted } from "../state/panes";
import { folded } from "./sidebar/folds";

const REMEMBERED_DRAFTS = 200;
/** How long the window must be still, in ms, before its layout is stored. */
const STILL = 1000;

interface Layout {
  sidebar: boolean | null;
  panel: boolean;
  folded: string[];
  unsent: string;
  /** The draft that was visited last comes last. */
  places: [DraftId, Place][];
}

const FRESH: Layout = { sidebar: null, panel: true, folded: [], unsent: "", places: [] };

let places = new Map<DraftId, Place>();
let timer: ReturnType<typeof setTimeout> | undefined;
const storing = new Sequence();
let stopFollowing: (() => void)[] = [];

/** Call it while no draft is open. */
export function adoptLayout(json: string | null): void {
  for (const stop of stopFollowing) stop();
  const layout: Layout = { ...FRESH, ...JSON.parse(json ?? "{}") };
  batch(() => {
    searching.value = false;
    sidebarWanted.value = layout.sidebar;
    panelOpen.value = layout.panel;
    folded.value = new Set(layout.folded);
    restoreUnsent(layout.unsent);
  });
  places = new Map(layout.places);
  stopFollowing = [restoreOnOpening(new Map(places)), storeWhenStill()];
}

/** Only the first time: from then on the desk keeps each draft's place itself. */
function restoreOnOpening(left: Map<DraftId | null, Place>): () => void {
  return effect(() => {
    const there = left.get(openDraftId.value);
    left.delete(openDraftId.value);
    if (there) untracked(() => restorePlace(there));
  });
}

const panes = computed(() => ({
  sidebar: sidebarWanted.value,
  panel: panelOpen.value,
  folded: [...folded.value],
  unsent: unsent.value,
}));

function storeWhenStill(): () => void {
  return effect(() => {
    const [draft, here] = [openDraftId.value, place(), panes.value];
    if (draft !== null && here) {
      places.delete(draft);
      places.set(draft, here);
    }
    timer = setTimeout(storeLayout, STILL);
    return () => {
      clearTimeout(timer);
      timer = undefined;
    };
  });
}

/** Resolves once the layout is stored, also when that was already under way. */
export function storeLayout(): Promise<unknown> {
  if (timer === undefined) return storing.finished;
  clearTimeout(timer);
  timer = undefined;
  const layout: Layout = { ...panes.peek(), places: [...places].slice(-REMEMBERED_DRAFTS) };
  const json = JSON.stringify(layout);
  return storing.run(() => request({ area: "workspace", type: "save_layout", json })).catch(report);
}

/** The drafts that the writer has been in, the latest first. */
export function visited(): DraftId[] {
  return [...places.keys()].reverse();
}
