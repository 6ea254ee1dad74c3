// What is drawn over the text, as state that is replaced whole and follows edits in between.
import {
  RangeSet,
  type RangeValue,
  StateEffect,
  type StateEffectType,
  StateField,
} from "@codemirror/state";
import { GutterMarker, WidgetType } from "@codemirror/view";

interface Layer<Value extends RangeValue> {
  field: StateField<RangeSet<Value>>;
  set: StateEffectType<RangeSet<Value>>;
}

export function layer<Value extends RangeValue>(): Layer<Value> {
  const set = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty as RangeSet<Value>,
    update: (ranges, change) =>
      change.effects.findLast((effect) => effect.is(set))?.value ?? ranges.map(change.changes),
  });
  return { field, set };
}

export function element(className: string, text = "", title = ""): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text, title });
}

/** It is drawn only once it is in view. */
export class Marker extends GutterMarker {
  constructor(private readonly draw: () => HTMLElement) {
    super();
  }

  override toDOM(): HTMLElement {
    return this.draw();
  }
}

/** Words after the end of a line. */
export class Remark extends WidgetType {
  constructor(private readonly draw: () => HTMLElement) {
    super();
  }

  override toDOM(): HTMLElement {
    return this.draw();
  }
}
