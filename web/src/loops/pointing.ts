// Turns the pointer's presses and moves on the drawing into selections, drags and acts.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Act, acts } from "./acts";
import type { Drag } from "./drag";
import type { Picture } from "./engine";
import { type Box, type Point, boxAround, distance, isWithin, spanOf } from "./geometry";
import { type Grip, bodyGrip, handlesOf, labelGrip, stopFor } from "./grips";
import { type Hold, type Selection, holdOf } from "./hold";
import { type Layout, timeAt } from "./layout";
import { type Spot, spotsOf } from "./scene";

const RIGHT_BUTTON = 2;
const SLACK = 4; // that a click may move

type PointerHandler = (event: JSX.TargetedPointerEvent<HTMLElement>) => void;

interface Surface {
  picture: Picture;
  layout: Layout;
  hold?: Hold;
  select(selection: Selection): void;
  /** Gives whether it changed the script. */
  perform(act: Act): Promise<boolean>;
}

export interface Pointing {
  drag?: Drag;
  band?: { projection: number; box: Box };
  cancel(): void;
  handlers: Record<
    "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel",
    PointerHandler
  >;
}

export function numberOn(target: EventTarget | null, name: string): number | undefined {
  const value = (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return value ? Number(value) : undefined;
}

function pointIn(matrix: DOMMatrix | undefined, event: PointerEvent): Point {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
  return { x, y };
}

/** The points of one statement: the chosen one, if the box has any of its. */
function selectionWithin(
  { picture, layout, hold }: Surface,
  index: number,
  box: Box,
): Selection | undefined {
  const projection = layout.projections[index];
  const all = projection ? spotsOf(projection, picture).filter((spot) => isWithin(spot, box)) : [];
  const first = all.find(({ piece }) => piece === hold?.gesture.piece) ?? all[0];
  if (!first || !projection) return undefined;
  const points = all.flatMap(
    ({ piece, instance }) => (piece === first.piece && picture.points[instance]) || [],
  );
  const along = (depth: number): [number, number] =>
    spanOf(points.map((each) => timeAt(each, depth)));
  return {
    projection: index,
    instance: first.instance,
    scope: 0,
    region: { xs: along(projection.x), ys: along(projection.y) },
  };
}

/** An arrow lies over the polygons, and gives way to the nearest dot's. */
function instanceUnder(
  { picture, layout }: Surface,
  event: PointerEvent,
  index: number,
  at: Point,
): number | undefined {
  const projection = layout.projections[index];
  if (!projection || numberOn(event.target, "dependence") === undefined)
    return numberOn(event.target, "instance");
  return spotsOf(projection, picture).reduce((best: Spot, spot) =>
    distance(spot, at) < distance(best, at) ? spot : best,
  ).instance;
}

/** Chooses what was pressed, and gives it with its grip; or nothing, if that was the background. */
function take(
  surface: Surface,
  event: PointerEvent,
  projection: number,
  at: Point,
): [Hold, Grip] | undefined {
  const { hold, picture, layout } = surface;
  const handle = hold && handlesOf(hold, event.altKey)[numberOn(event.target, "grip") ?? -1];
  if (hold && handle) return [hold, handle];
  if (hold && (event.target as Element).closest("[data-region]")) return [hold, bodyGrip(hold, at)];
  const instance = instanceUnder(surface, event, projection, at);
  if (instance === undefined || instance < 0 || event.shiftKey) return undefined;
  const isLabel = (event.target as Element).closest(".chip");
  const isHeld = hold?.instances.has(instance) && !isLabel;
  const selection = {
    projection,
    instance,
    scope: numberOn(event.target, "depth") ?? (isHeld ? (hold?.gesture.scope ?? 0) : 0),
  };
  const taken = holdOf(picture, layout, selection);
  surface.select(selection);
  return taken && [taken, (isLabel ? labelGrip : bodyGrip)(taken, at)];
}

export function usePointing(surface: Surface): Pointing {
  const [drag, setDrag] = useState<Drag>();
  const [band, setBand] = useState<Pointing["band"]>();
  // Events may come faster than renders, so what they need of each other is kept here.
  const press = useRef<{ matrix?: DOMMatrix; projection: number; at: Point; drag?: Drag }>();
  const cancel = (): void => {
    press.current = undefined;
    setDrag(undefined);
    setBand(undefined);
  };
  useLayoutEffect(cancel, [surface.picture]);
  const onPointerDown: PointerHandler = (event) => {
    const group = (event.target as Element).closest<SVGGElement>("[data-projection]");
    if (![0, RIGHT_BUTTON].includes(event.button) || !group || drag?.isDropped) return;
    if (!event.button && surface.hold && (event.target as Element).closest("[data-tile]"))
      return void surface.perform(acts.tile(surface.hold));
    const [matrix, projection] = [
      group.getScreenCTM()?.inverse(),
      Number(group.dataset.projection),
    ];
    const at = pointIn(matrix, event);
    const [hold, grip] = take(surface, event, projection, at) ?? [];
    if (event.button) return; // it only chooses what the menu is about
    press.current = {
      matrix,
      projection,
      at,
      drag: hold &&
        grip && { id: event.timeStamp, hold, grip, pointer: at, hasMoved: false, isDropped: false },
    };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove: PointerHandler = (event) => {
    const pressed = press.current;
    if (!pressed) return;
    const pointer = pointIn(pressed.matrix, event);
    if (!pressed.drag)
      setBand({ projection: pressed.projection, box: boxAround([pressed.at, pointer]) });
    else if (pressed.drag.hasMoved || distance(pointer, pressed.at) > SLACK)
      setDrag((pressed.drag = { ...pressed.drag, pointer, hasMoved: true }));
  };
  const onPointerUp: PointerHandler = (event) => {
    const pressed = press.current;
    if (!pressed) return;
    const act = pressed.drag?.hasMoved && stopFor(pressed.drag.grip, pressed.drag.pointer)?.act;
    cancel();
    if (pressed.drag && act) {
      setDrag({ ...pressed.drag, isDropped: true });
      void surface.perform(act).then((didChange) => didChange || cancel());
    } else if (!pressed.drag && surface.hold) {
      const box = boxAround([pressed.at, pointIn(pressed.matrix, event)]);
      surface.select(
        selectionWithin(surface, pressed.projection, box) ?? {
          ...surface.hold.selection,
          scope: 0,
          region: undefined,
        },
      );
    }
  };
  return {
    drag,
    band,
    cancel,
    handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerCancel: cancel },
  };
}
