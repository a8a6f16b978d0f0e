// A choice between a few options, all in view.

import type { JSX } from "preact";

interface Props<Value extends string> {
  /** Each option's button carries its value in `data-{name}`. */
  name: string;
  label: string;
  options: { value: Value; label: string; hint?: string }[];
  value: Value;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

export function Switch<Value extends string>(props: Props<Value>): JSX.Element {
  return (
    <fieldset class="switch" aria-label={props.label}>
      {props.options.map(({ value, label, hint }) => (
        <button
          key={value}
          type="button"
          title={hint}
          aria-pressed={value === props.value}
          disabled={props.disabled}
          onClick={() => props.onChange(value)}
          {...{ [`data-${props.name}`]: value }}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
