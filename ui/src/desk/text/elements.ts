// Builds the elements that widgets put among the text.

import { WidgetType } from "@codemirror/view";
import { h, render } from "preact";
import { Icon, type IconName } from "../../parts/Icon";

export function element(
  tag: string,
  className: string,
  ...children: (Node | string)[]
): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function icon(name: IconName): DocumentFragment {
  const drawn = document.createDocumentFragment();
  render(h(Icon, { name, small: true }), drawn);
  return drawn;
}

/** Stands for what has no ink of its own, such as hidden marks or a line break. */
export class Sign extends WidgetType {
  constructor(
    private readonly className: string,
    private readonly text = "",
  ) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(element("span", this.className), { textContent: this.text });
  }

  override ignoreEvent(): boolean {
    return false;
  }
}
