// Keeps requests in order, since the engine answers several at a time.

/** Runs each task when the one before has ended, well or not. */
export class Sequence {
  private last: Promise<unknown> = Promise.resolve();

  /** Resolves when the tasks so far have ended. */
  get finished(): Promise<unknown> {
    return this.last;
  }

  /** A failure is for the caller alone. */
  run<Value>(task: () => Promise<Value>): Promise<Value> {
    const result = this.last.then(task);
    this.last = result.catch(() => {});
    return result;
  }
}

/** However often the result is called while `task` is under way, that runs only once more. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    while (wanted && !running) {
      [wanted, running] = [false, true];
      await task().finally(() => {
        running = false;
      });
    }
  };
}
