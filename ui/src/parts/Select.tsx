// A choice from a list that the system drops down.

import type { JSX } from "preact";
import { Icon } from "./Icon";

export interface Option {
  value: string;
  label: string;
}

interface Props {
  name: string;
  label: string;
  options: Option[];
  value: string;
  disabled?: boolean;
  onChange: (value: string) => void;
}

export function Select({ name, label, options, value, disabled, onChange }: Props): JSX.Element {
  return (
    <span class="select">
      <select
        class="field"
        name={name}
        aria-label={label}
        value={value}
        disabled={disabled}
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
