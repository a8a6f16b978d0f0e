// A field whose text is acted on as it is typed. Neither half-composed text nor a key that belongs
// to the input method gets out of it.

import type { ComponentProps, JSX, Ref } from "preact";
import { useRef } from "preact/hooks";
import { belongsToInputMethod } from "./ime";

type Props = Omit<ComponentProps<"input">, "type" | "list" | "role"> & {
  role?: "combobox";
  label: string;
  initial?: string;
  input?: Ref<HTMLInputElement>;
  onQuery: (text: string) => void;
  /** True if the key was used. */
  onKey: (event: KeyboardEvent) => boolean;
};

export function QueryField({ label, initial, input, onQuery, onKey, ...rest }: Props): JSX.Element {
  const composing = useRef(false);
  return (
    <input
      ref={input}
      class="field"
      aria-label={label}
      placeholder={label}
      defaultValue={initial}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onCompositionStart={() => {
        composing.current = true;
      }}
      onCompositionEnd={({ currentTarget }) => {
        composing.current = false;
        onQuery(currentTarget.value);
      }}
      onInput={({ currentTarget }) => composing.current || onQuery(currentTarget.value)}
      onKeyDown={(event) => !belongsToInputMethod(event) && onKey(event) && event.preventDefault()}
      {...rest}
    />
  );
}
