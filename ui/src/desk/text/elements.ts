// The widgets that stand among the text, and the elements that they are built of.

import { type EditorView, WidgetType } from "@codemirror/view";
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

/** Drawn again only when `draw` or one of its `props` is another. */
export class Widget<Props extends object> extends WidgetType {
  constructor(
    private readonly draw: (props: Props, view: EditorView) => HTMLElement,
    private readonly props: Props,
    /** With `ownEvents`, the editor does not answer a click on it. */
    private readonly options: { lineBreaks?: number; ownEvents?: boolean } = {},
  ) {
    super();
  }

  override eq({ draw, props }: Widget<Props>): boolean {
    const names = Object.keys(props) as (keyof Props)[];
    return draw === this.draw && names.every((name) => props[name] === this.props[name]);
  }

  override get lineBreaks(): number {
    return this.options.lineBreaks ?? 0;
  }

  toDOM(view: EditorView): HTMLElement {
    return this.draw(this.props, view);
  }

  override ignoreEvent(): boolean {
    return this.options.ownEvents ?? false;
  }
}

/** Stands for what has no ink of its own, such as hidden marks or a line break. */
export function sign(className: string, ...text: string[]): WidgetType {
  return new Widget(() => element("span", className, ...text), {});
}
