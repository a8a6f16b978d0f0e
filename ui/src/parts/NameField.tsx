// A field that appears in a list to take a name: Enter confirms, and Escape gives up.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { belongsToInputMethod } from "./ime";

interface Props {
  label: string;
  initial?: string;
  onName: (name: string) => void;
  onCancel: () => void;
}

export function NameField({ label, initial = "", onName, onCancel }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  const typed = (): string => input.current?.value.trim() ?? "";
  const isNew = (): boolean => typed() !== "" && typed() !== initial;

  function onKeyDown(event: KeyboardEvent): void {
    if (belongsToInputMethod(event) || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter" && isNew()) onName(typed());
    else onCancel();
  }

  return (
    <input
      ref={input}
      class="field"
      aria-label={label}
      placeholder={label}
      defaultValue={initial}
      onKeyDown={onKeyDown}
      onBlur={() => isNew() || onCancel()}
    />
  );
}
