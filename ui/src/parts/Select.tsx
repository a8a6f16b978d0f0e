// A choice from a list that the system drops down.

import type { ComponentProps, JSX } from "preact";
import { Icon } from "./Icon";

export interface Option {
  value: string;
  label: string;
}

type Props = Pick<ComponentProps<"select">, "name" | "value" | "disabled"> & {
  label: string;
  options: Option[];
  onChange: (value: string) => void;
};

export function Select({ label, options, onChange, ...select }: Props): JSX.Element {
  return (
    <span class="select">
      <select
        {...select}
        class="field"
        aria-label={label}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <Icon name="down" small />
    </span>
  );
}
