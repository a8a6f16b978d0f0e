// A replica and its authority, joined by a link that the test moves along by hand.

import type { Extension, TransactionSpec } from "@codemirror/state";
import type { Target } from "../review/commands";
import { reviewOf } from "../review/state";
import { Replica } from "../sync/replica";
import type { Authority } from "./authority";

/** A seeded source of whole numbers below a bound. */
export function dice(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export class Pair {
  readonly rust: Authority;
  readonly replica: Replica;
  /** Pushes that Rust has yet to read. */
  readonly requests: { take: () => void; fail: (problem: unknown) => void }[] = [];
  /** Replies that the page has yet to read. */
  readonly replies: (() => void)[] = [];

  constructor(rust: Authority, extensions: Extension = []) {
    this.rust = rust;
    this.replica = new Replica(
      rust.snapshot(),
      (version, client, steps) =>
        new Promise((resolve, fail) => {
          const take = (): void => {
            const answer = rust.push(version, client, steps);
            this.replies.push(() => resolve(answer));
          };
          this.requests.push({ take, fail });
        }),
      extensions,
    );
  }

  get target(): Target {
    return this.replica;
  }

  get text(): string {
    return this.replica.state.doc.toString();
  }

  get pending(): number[] {
    return reviewOf(this.replica.state).pending.members.map(({ id }) => id);
  }

  edit(spec: TransactionSpec): void {
    this.replica.dispatch(this.replica.state.update(spec));
  }

  deliver(count: number): void {
    for (const update of this.rust.outbox.splice(0, count)) this.replica.receive(update);
  }

  /** Lets every promise that is ready run. */
  async tick(): Promise<void> {
    for (let hop = 0; hop < 4; hop++) await Promise.resolve();
  }

  /** Carries messages both ways until none is left. */
  async drain(): Promise<void> {
    await this.tick();
    while (this.requests.length + this.replies.length + this.rust.outbox.length) {
      this.requests.shift()?.take();
      this.replies.shift()?.();
      this.deliver(Infinity);
      await this.tick();
    }
  }
}
