// The inputs of the connection form.

import type { JSX } from "preact";
import type { ProviderView } from "../engine/protocol";
import { translated } from "../i18n";
import { Icon } from "../parts/Icon";
import { belongsToInputMethod } from "../parts/ime";
import { providers } from "./store";

export interface InputProps {
  name: string;
  label: string;
  value: string;
  placeholder: string;
  secret?: boolean;
  onInput: (value: string) => void;
}

export function Input(props: InputProps): JSX.Element {
  return (
    <input
      class="field"
      name={props.name}
      aria-label={props.label}
      {...(props.secret ? { type: "password" } : { type: "text" })}
      value={props.value}
      placeholder={props.placeholder}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onKeyDown={(event) => {
        if (event.key === "Enter" && belongsToInputMethod(event)) event.preventDefault();
      }}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}

export function Entry(props: InputProps): JSX.Element {
  return (
    <div class="entry">
      <span class="label">{props.label}</span>
      <Input {...props} />
    </div>
  );
}

interface SelectProps {
  name: string;
  label: string;
  value: ProviderView | undefined;
  /** The words for choosing none, where that is allowed. */
  none?: string;
  onChange: (provider: ProviderView | undefined) => void;
}

export function ProviderSelect({ name, label, value, none, onChange }: SelectProps): JSX.Element {
  return (
    <span class="select">
      <select
        class="field"
        name={name}
        aria-label={label}
        value={value?.id ?? ""}
        onChange={({ currentTarget }) =>
          onChange(providers.value.find(({ id }) => id === currentTarget.value))
        }
      >
        {none && <option value="">{none}</option>}
        {providers.value.map(({ id, name }) => (
          <option key={id} value={id}>
            {translated(`provider.${id}`) ?? name}
          </option>
        ))}
      </select>
      <Icon name="down" small />
    </span>
  );
}
