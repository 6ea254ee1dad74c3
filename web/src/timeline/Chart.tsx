// One trace's canvas, and the pointer and keys on it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../model/board";
import { placeName } from "../model/format";
import { clamp } from "../model/numbers";
import { sentence } from "../panel/parts";
import { type Range, shifted } from "./data";
import { CURVE, type Hit, NAMES, RULER, hitAt, timeAt, xOf } from "./layout";
import { type Scene, paint } from "./paint";

const SHORTEST_RANGE = 50; // nanoseconds
const GRIP = 7; // pixels

interface ChartProps extends Scene {
  title: string;
  /** Undefined for all of it. */
  onRange: (range?: Range) => void;
  onLines: (lines: (number | undefined)[]) => void;
  onJump: (place: Place) => void;
}

function zoomed({ from, to }: Range, around: number, factor: number): Range {
  const held = Math.max(factor, SHORTEST_RANGE / (to - from));
  return { from: around + (from - around) * held, to: around + (to - around) * held };
}

/** Returns whether the key is one of the chart's. `at` is the time that it acts on. */
function actOnKey(props: ChartProps, key: string, at: number): boolean {
  const { scale, lines, onRange, onLines } = props;
  const [one, other] = lines;
  const step = (scale.to - scale.from) / 8;
  const actions: [string, () => void][] = [
    ["w + =", () => onRange(zoomed(scale, at, 0.6))],
    ["s -", () => onRange(zoomed(scale, at, 1 / 0.6))],
    ["a ArrowLeft", () => onRange(shifted(scale, -step))],
    ["d ArrowRight", () => onRange(shifted(scale, step))],
    ["0 Home", () => onRange()],
    ["1", () => onLines([at, other])],
    ["2", () => onLines([one, at])],
    ["Escape", () => onLines([])],
    [
      "f",
      () =>
        one !== undefined &&
        other !== undefined &&
        one !== other &&
        onRange({ from: Math.min(one, other), to: Math.max(one, other) }),
    ],
  ];
  const action = actions.find(([keys]) => keys.split(" ").includes(key));
  action?.[1]();
  return !!action;
}

/** What a drag from this point does, given where the pointer has got to. */
function dragFrom(
  props: ChartProps,
  x: number,
  y: number,
  isShifted: boolean,
): (x: number) => void {
  const { scale, lines } = props;
  const held = lines.findIndex(
    (time) => time !== undefined && Math.abs(xOf(scale, time) - x) < GRIP,
  );
  if (held >= 0)
    return (now) =>
      props.onLines([0, 1].map((index) => (index === held ? timeAt(scale, now) : lines[index])));
  if (y < RULER + CURVE || isShifted)
    return (now) => props.onLines([timeAt(scale, x), timeAt(scale, now)]);
  return (now) => props.onRange(shifted(scale, timeAt(scale, x) - timeAt(scale, now)));
}

function Tip({ hit, x, y }: { hit: Hit; x: number; y: number }): JSX.Element {
  const side =
    x > innerWidth - 320 ? { right: `${innerWidth - x + 12}px` } : { left: `${x + 12}px` };
  return (
    <div class="tip" role="tooltip" style={{ ...side, bottom: `${innerHeight - y + 10}px` }}>
      <strong>{sentence(hit.title)}</strong>
      <p>{hit.detail}</p>
      {hit.place && <p class="faint">Click for {placeName(hit.place)}</p>}
    </div>
  );
}

type Pointing = JSX.TargetedMouseEvent<HTMLCanvasElement>;

export function Chart(props: ChartProps): JSX.Element {
  const { view, scale, lit, lines, playhead, showsArrows } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointer = useRef<{
    x?: number;
    pressedAt: number;
    hasMoved: boolean;
    drag?: (x: number) => void;
  }>({ pressedAt: 0, hasMoved: false }).current;
  const [tip, setTip] = useState<{ hit: Hit; x: number; y: number }>();
  const theme = document.documentElement.dataset.theme;
  useLayoutEffect(() => {
    if (canvas.current) paint(canvas.current, props);
  }, [
    view,
    scale.from,
    scale.to,
    scale.width,
    lit,
    lines[0],
    lines[1],
    playhead,
    showsArrows,
    theme,
  ]);

  const hitBy = (event: Pointing): Hit | undefined =>
    hitAt(view, scale, event.offsetX, event.offsetY);
  const onPointerMove = (event: Pointing): void => {
    pointer.x = event.offsetX;
    pointer.hasMoved ||= Math.abs(event.offsetX - pointer.pressedAt) > 3;
    if (pointer.hasMoved) pointer.drag?.(event.offsetX);
    const hit = pointer.drag ? undefined : hitBy(event);
    setTip(hit && { hit, x: event.clientX, y: event.clientY });
  };
  const onWheel = (event: JSX.TargetedWheelEvent<HTMLCanvasElement>): void => {
    if (event.offsetX < NAMES) return;
    event.preventDefault();
    const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const turn = clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200);
    props.onRange(
      isSideways
        ? shifted(scale, (event.deltaX * (scale.to - scale.from)) / scale.width)
        : zoomed(scale, timeAt(scale, event.offsetX), Math.exp(turn / 300)),
    );
    setTip(undefined);
  };
  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label={`${props.title}. W and S zoom, A and D pan, 0 shows all, and 1 and 2 set the measuring lines.`}
        class={tip?.hit.place ? "leads" : ""}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          Object.assign(pointer, {
            pressedAt: event.offsetX,
            hasMoved: false,
            drag: dragFrom(props, event.offsetX, event.offsetY, event.shiftKey),
          });
        }}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => {
          const place = !pointer.hasMoved && hitBy(event)?.place;
          pointer.drag = undefined;
          if (place) props.onJump(place);
        }}
        onPointerLeave={() => setTip((pointer.x = undefined))}
        onDblClick={(event) => props.onRange(hitBy(event)?.range)}
        onWheel={onWheel}
        onKeyDown={(event) => {
          const at = timeAt(scale, Math.max(NAMES, pointer.x ?? NAMES + scale.width / 2));
          if (!event.ctrlKey && !event.metaKey && actOnKey(props, event.key, at))
            event.preventDefault();
        }}
      />
      {tip && <Tip {...tip} />}
    </>
  );
}
