// The editor's copy of one draft, kept in step with Rust whether or not it is on screen.

import {
  collab,
  getClientID,
  getSyncedVersion,
  receiveUpdates,
  sendableUpdates,
} from "@codemirror/collab";
import { ChangeSet, EditorState, type Extension, type Transaction } from "@codemirror/state";
import { type Signal, signal } from "@preact/signals";
import type { Snapshot, Step, Update } from "../../engine/protocol";
import { betweenKeys } from "../../parts/typing";
import { afterStep, afterUpdate, type Overlay, overlayOf } from "../review/overlay";
import { review, setOverlay, verdict, verdictsIn } from "../review/state";
import { toSplices, wellFormed } from "./splices";

/** Resolves with the draft's version afterwards, whether or not the steps were taken. */
export type Push = (version: number, client: string, steps: Step[]) => Promise<number>;

/** The part of an editor view that a replica drives. */
interface Screen {
  readonly compositionStarted: boolean;
  update(transactions: readonly Transaction[]): void;
}

const RETRY_MS = 1000;

export class Replica {
  /** The state for what is drawn around the page. It follows a typed letter once that is shown. */
  readonly current: Signal<EditorState>;
  /** Why the last push failed, until one gets through. */
  readonly failure = signal<{ problem: unknown } | null>(null);
  screen: Screen | null = null;

  private latest: EditorState;
  private readonly push: Push;
  /** The overlay at the synced version. The page shows them carried over its own steps. */
  private confirmed: Overlay;
  private readonly inbox = new Map<number, Update>();
  private pushing = false;
  /** The version that the last reply named. Only the updates up to it tell what was taken. */
  private answered = 0;
  private waiting: { resolve: () => void; reject: (problem: unknown) => void }[] = [];
  private retry: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  constructor(snapshot: Snapshot, push: Push, extensions: Extension) {
    this.push = push;
    this.confirmed = overlayOf(snapshot.suggestions, snapshot.notes);
    this.latest = EditorState.create({
      doc: snapshot.text,
      extensions: [
        collab({
          startVersion: snapshot.version,
          sharedEffects: ({ effects }) => effects.filter((effect) => effect.is(verdict)),
        }),
        wellFormed,
        review(this.confirmed),
        extensions,
      ],
    });
    this.current = signal(this.latest);
  }

  get state(): EditorState {
    return this.latest;
  }

  readonly dispatch = (transaction: Transaction): void => {
    this.apply([transaction]);
    // Later, because a view may dispatch from inside its own update.
    queueMicrotask(() => betweenKeys(() => this.sync()));
  };

  receive(update: Update): void {
    if (update.version > getSyncedVersion(this.state)) this.inbox.set(update.version, update);
    // The echoes of one push tend to come together, and are cheaper taken together.
    queueMicrotask(() => this.sync());
  }

  /** Resolves when Rust has every step, and rejects if a push fails first. */
  settle(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.stopWaitingToRetry();
      this.sync();
    });
  }

  /** Settles, and makes a request that Rust takes only at its own version, until it is taken. */
  async insist(attempt: (state: EditorState, version: number) => Promise<boolean>): Promise<void> {
    do await this.settle();
    while (!this.closed && !(await attempt(this.state, getSyncedVersion(this.state))));
  }

  close(): void {
    this.closed = true;
    this.stopWaitingToRetry();
    this.sync();
  }

  /** Takes what Rust has sent, and sends what Rust lacks. */
  sync(): void {
    // Text that is being composed is not the writer's yet, and a redraw could break it off.
    if (this.screen?.compositionStarted && !this.waiting.length) return;
    this.takeUpdates();
    const behind = getSyncedVersion(this.state) < this.answered;
    if (this.closed || !sendableUpdates(this.state).length) {
      this.failure.value = null;
      for (const { resolve } of this.waiting.splice(0)) resolve();
    } else if (!this.pushing && !behind && this.retry === undefined) {
      void this.send();
    }
  }

  private apply(transactions: readonly Transaction[]): void {
    this.latest = transactions.at(-1)?.state ?? this.latest;
    if (transactions.every((one) => one.isUserEvent("input.type"))) betweenKeys(this.publish);
    else this.publish();
    this.screen?.update(transactions);
  }

  private readonly publish = (): void => {
    this.current.value = this.latest;
  };

  private takeUpdates(): void {
    const { state } = this;
    let length = sendableUpdates(state)[0]?.changes.length ?? state.doc.length;
    const updates = [];
    for (let version = getSyncedVersion(state) + 1; ; version++) {
      const update = this.inbox.get(version);
      if (!update) break;
      this.inbox.delete(version);
      const changes = ChangeSet.of(update.splices, length);
      length = changes.newLength;
      updates.push({ changes, clientID: update.client ?? "" });
      this.confirmed = afterUpdate(this.confirmed, update);
    }
    if (!updates.length) return;
    const received = receiveUpdates(state, updates);
    const overlay = unconfirmedSteps(received.state).reduce(afterStep, this.confirmed);
    this.apply([received, received.state.update({ effects: setOverlay.of(overlay) })]);
  }

  private async send(): Promise<void> {
    const { state } = this;
    this.pushing = true;
    try {
      const steps = unconfirmedSteps(state);
      this.answered = await this.push(getSyncedVersion(state), getClientID(state), steps);
      this.failure.value = null;
    } catch (problem) {
      // The steps stay unconfirmed. Sending them again is safe: Rust takes a version only once.
      this.failure.value = { problem };
      for (const { reject } of this.waiting.splice(0)) reject(problem);
      this.retry = setTimeout(() => {
        this.retry = undefined;
        this.sync();
      }, RETRY_MS);
    }
    this.pushing = false;
    this.sync();
  }

  private stopWaitingToRetry(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
  }
}

function unconfirmedSteps(state: EditorState): Step[] {
  return sendableUpdates(state).map(({ changes, effects = [] }) => ({
    splices: toSplices(changes),
    effects: verdictsIn(effects),
  }));
}
