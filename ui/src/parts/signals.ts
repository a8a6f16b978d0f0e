// Handlers that do nothing but write a signal.

import type { Signal } from "@preact/signals";

/** Writes what it is called with. */
export function setter<Value>(signal: Signal<Value>): (value: Value) => void {
  return (value) => {
    signal.value = value;
  };
}

export function setTo<Value>(signal: Signal<Value>, value: NoInfer<Value>): () => void {
  return () => setter(signal)(value);
}
