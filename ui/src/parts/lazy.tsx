// A screen that is seldom used, whose code is fetched when it is first shown.

import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { report } from "./notices";
import { setter } from "./signals";

export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | null>(null);
  return function Lazy(props: Props) {
    useLayoutEffect(() => {
      load().then(setter(loaded), report);
    }, []);
    const Screen = loaded.value;
    return Screen && <Screen {...props} />;
  };
}
