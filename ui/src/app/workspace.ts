// The open workspace and its drafts, and the ways to open another.

import { batch, signal } from "@preact/signals";
import { closeDrafts, focusPage, openDraft, openDraftId, settle } from "../desk";
import { request } from "../engine/client";
import type { DraftEntry, DraftEvent, DraftId, WorkspaceView } from "../engine/protocol";
import { isProblem, language } from "../i18n";
import { historyOpen } from "../panel/state";
import { report } from "../parts/notices";
import { resetSessions, showSession } from "../sessions/store";

type Workspace =
  | { state: "opening" }
  | { state: "failed"; problem: unknown }
  | { state: "open"; name: string; path: string };

export const workspace = signal<Workspace>({ state: "opening" });
export const drafts = signal<readonly DraftEntry[]>([]);

export function hearDrafts(event: DraftEvent): void {
  if (event.type === "notice") report(event.problem);
  if (event.type !== "listed") return;
  const wasEmpty = workspace.value.state === "open" && drafts.value.length === 0;
  drafts.value = event.drafts;
  // The first draft of an empty folder is what the writer is waiting to see.
  const [first] = event.drafts;
  if (wasEmpty && first && openDraftId.value === null) openDraft(first.id).catch(report);
}

async function adopt(view: WorkspaceView): Promise<void> {
  batch(() => {
    historyOpen.value = false;
    closeDrafts();
    resetSessions(view.sessions);
    drafts.value = view.drafts;
    workspace.value = { state: "open", name: view.name, path: view.path };
  });
  view.notices.forEach(report);
  await Promise.all([openDraft(view.draft).catch(report), showSession(view.session)]);
}

export async function start(): Promise<void> {
  workspace.value = { state: "opening" };
  try {
    const chinese = language.value === "zh";
    await adopt(await request({ area: "workspace", type: "start", chinese }));
  } catch (problem) {
    workspace.value = { state: "failed", problem };
  }
}

/** The engine has to let go of a workspace before it tries a folder that overlaps it. */
function isStillOpen(): Promise<boolean> {
  return request({ area: "draft", type: "save" }).then(
    () => true,
    (problem) => !isProblem(problem) || problem.code !== "no_workspace",
  );
}

let picking = false;

export async function openFolder(): Promise<void> {
  if (picking) return;
  picking = true;
  try {
    const path = await request({ area: "shell", type: "pick_folder" });
    if (path === null) return;
    await settle();
    const view = await request({ area: "workspace", type: "open", path });
    const now = workspace.value;
    if (now.state !== "open" || now.path !== view.path) await adopt(view);
  } catch (problem) {
    if (await isStillOpen()) report(problem);
    else workspace.value = { state: "failed", problem };
  } finally {
    picking = false;
  }
}

/** Brings a draft to the page, ready for typing. */
export function goToDraft(id: DraftId): Promise<void> {
  return openDraft(id).then(focusPage, report);
}
