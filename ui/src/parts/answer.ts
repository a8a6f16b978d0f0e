// What the engine has to say to a component: asked again when the question changes.

import { useEffect, useState } from "preact/hooks";

type Answered<Value> = { value?: Value; problem?: unknown };

/** Empty until the first answer. An earlier one stays until the next, and a late one is dropped. */
export function useAnswer<Value>(ask: () => Promise<Value>, question: unknown[]): Answered<Value> {
  const [answer, setAnswer] = useState<Answered<Value>>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ value }),
      (problem) => wanted && setAnswer({ problem }),
    );
    return () => {
      wanted = false;
    };
  }, question);
  return answer;
}
