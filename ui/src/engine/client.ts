// The page's one way to the engine: typed requests in, one stream of events out.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Event, Reply, Request } from "./protocol";

type ReplyTo<R extends Request> = Extract<Reply, { area: R["area"]; type: R["type"] }>;

/** The value that answers a request, or nothing where the engine only says that it is done. */
export type Answer<R extends Request> = [ReplyTo<R>] extends [never]
  ? undefined
  : ReplyTo<R> extends { value: infer Value }
    ? Value
    : never;

export type EventIn<Area extends Event["area"]> = Extract<Event, { area: Area }>;

/** Rejects with a `Problem`. */
export async function request<const R extends Request>(request: R): Promise<Answer<R>> {
  const reply = await invoke<{ value: Answer<R> }>("request", { request });
  return reply.value;
}

const listeners = new Set<(event: Event) => void>();

/** Hears one area's events, in order, until the returned function is called. */
export function listen<Area extends Event["area"]>(
  area: Area,
  hear: (event: EventIn<Area>) => void,
): () => void {
  const listener = (event: Event): void => {
    if (event.area === area) hear(event as EventIn<Area>);
  };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Opens the event stream. Called once, before the first request. */
export function subscribe(): Promise<void> {
  const events = new Channel<Event>((event) => {
    for (const listener of listeners) listener(event);
  });
  return invoke("subscribe", { events });
}
