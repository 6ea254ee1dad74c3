// The picture that can be handled, with its verdict and the controls for viewing it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { inPage } from "../charts/colors";
import { clamp } from "../model/numbers";
import type { Act, Intent } from "./acts";
import { commandGroups, keyOf } from "./commands";
import { useOutlook } from "./drag";
import { Drawing, pictureAsFile } from "./Drawing";
import type { Ask, Dependence, Picture } from "./engine";
import { handlesOf } from "./grips";
import { type Hold, type Selection, holdOf } from "./hold";
import { type Layout, type Projection, layoutOf } from "./layout";
import { Menu } from "./Menu";
import { Band, Handles, Marks, Region } from "./Overlay";
import { numberOn, usePointing } from "./pointing";
import type { Motion } from "./scene";
import { VerdictLine } from "./VerdictLine";

const ZOOM_STEP = 1.25;
const FIT = { least: 0.55, most: 1.05, margin: 16 };

interface CanvasProps {
  picture: Picture;
  /** About the script that the picture shows. */
  ask: Ask;
  perform(act: Act | Intent): Promise<boolean>;
  onHover(dependence: Dependence | undefined): void;
  onExport(svg: string): void;
  /** More controls. */
  children: ComponentChildren;
}

/** What a key that only chooses makes of the selection. */
function chosenBy(key: string, hold: Hold, layout: Layout): Selection | undefined {
  const { picture, gesture, projection } = hold;
  const selection = { ...hold.selection, region: undefined };
  const firsts = picture.pieces.map((_, piece) =>
    picture.points.findIndex((each) => each.piece === piece),
  );
  const next = [...firsts.slice(gesture.piece + 1), ...firsts].find((each) => each >= 0) ?? 0;
  const after = layout.projections.findIndex((each) => each === projection) + 1;
  return {
    N: { ...selection, instance: next, scope: 0 },
    L: { ...selection, scope: (gesture.scope || hold.piece.axes.length + 1) - 1 },
    P: { ...selection, projection: after % layout.projections.length },
    Escape: { ...selection, scope: 0 },
  }[key];
}

function useFit(layout: Layout): [{ current: HTMLDivElement | null }, number] {
  const element = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = (): void =>
      setRoom({
        width: element.current?.offsetWidth ?? 0,
        height: element.current?.offsetHeight ?? 0,
      });
    const observer = new ResizeObserver(measure);
    measure();
    if (element.current) observer.observe(element.current, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
  const fit = Math.min(
    (room.width - FIT.margin) / layout.width,
    (room.height - FIT.margin) / layout.height,
  );
  return [element, clamp(fit, FIT.least, FIT.most)];
}

export function Canvas({
  picture,
  ask,
  perform,
  onHover,
  onExport,
  children,
}: CanvasProps): JSX.Element {
  const [selection, select] = useState<Selection>({ projection: 0, instance: 0, scope: 0 });
  const [zoom, setZoom] = useState(1);
  const [isPattern, setIsPattern] = useState(false);
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const layout = useMemo(() => layoutOf(picture), [picture]);
  const hold = useMemo(() => holdOf(picture, layout, selection), [layout, selection]);
  const handles = useMemo(() => (hold ? handlesOf(hold, false) : []), [hold]);
  const [surface, fit] = useFit(layout);
  const { drag, band, cancel, handlers } = usePointing({ picture, layout, hold, select, perform });
  const { stop, preview, verdicts } = useOutlook(ask, drag);
  useEffect(
    () => select((last) => (last.region ? { ...last, region: undefined } : last)),
    [picture],
  );
  const zoomBy = (factor: number): void => setZoom(clamp(zoom * factor, 0.2, 8));

  const motionIn = (projection: Projection): Motion | undefined => {
    if (!drag) return undefined;
    const { pointer, grip } = drag;
    const offset =
      projection === drag.hold.projection
        ? { x: pointer.x - grip.at.x, y: pointer.y - grip.at.y }
        : { x: 0, y: 0 };
    return {
      held: drag.hold.instances,
      preview: preview?.picture,
      nudge: preview?.stop.nudge,
      carried: grip.kind === "label" || stop?.zone || preview?.stop.zone ? offset : undefined,
    };
  };
  const overlay = (projection: Projection): ComponentChildren => {
    if (band) return projection === layout.projections[band.projection] && <Band box={band.box} />;
    if (projection !== hold?.projection) return null;
    if (drag)
      return <Marks stops={drag.grip.stops} current={stop} verdicts={verdicts} now={picture} />;
    return selection.region ? <Region hold={hold} /> : <Handles grips={handles} />;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = keyOf(event);
    const chosen = hold && chosenBy(key, hold, layout);
    const command = hold && !drag && commandGroups.flat().find((each) => each.key === key);
    if (event.altKey || (!chosen && !command)) return;
    event.preventDefault();
    cancel();
    if (chosen) select(chosen);
    if (command)
      void perform((now) => {
        const held =
          now === picture ? hold : holdOf(now, layoutOf(now), { ...selection, region: undefined });
        return held && command.act(held);
      });
  };
  const closeMenu = (act?: Act): void => {
    setIsMenuOpen(false);
    surface.current?.focus();
    if (act) void perform(act);
  };
  return (
    <section class="canvas">
      <VerdictLine verdict={preview?.picture ?? picture} />
      <div
        class={drag ? "surface dragging" : "surface"}
        role="application"
        aria-label="The picture of the nest"
        tabIndex={0}
        ref={surface}
        {...handlers}
        onKeyDown={onKeyDown}
        onPointerOver={({ target }) =>
          onHover(picture.arrows[numberOn(target, "dependence") ?? -1])
        }
        onPointerLeave={() => onHover(undefined)}
        onContextMenu={(event) => {
          event.preventDefault();
          setIsMenuOpen(true);
        }}
        onWheel={(event) => {
          if (!event.ctrlKey) return;
          event.preventDefault();
          zoomBy(ZOOM_STEP ** -Math.sign(event.deltaY));
        }}
      >
        <Drawing
          picture={picture}
          layout={layout}
          colors={inPage}
          isPattern={isPattern}
          motionIn={motionIn}
          chosen={hold?.pieces}
          overlay={overlay}
          scale={fit * zoom}
        />
      </div>
      <p class="hint faint">
        {drag ? (
          <>
            <strong>{stop?.act?.title ?? "No change"}</strong> <span class="key parallel">●</span>{" "}
            more parallel <span class="key legal">○</span> legal <span class="key illegal">×</span>{" "}
            breaks an arrow
          </>
        ) : hold ? (
          "Drag a shape, its handles or its label. Drag from outside it to choose points."
        ) : (
          "Nothing runs at these sizes. Raise them."
        )}
      </p>
      <div class="controls">
        <button aria-haspopup="menu" disabled={!hold} onClick={() => setIsMenuOpen(true)}>
          Change {hold?.name} ▴
        </button>
        {children}
        <span class="spring" />
        <button
          aria-pressed={isPattern}
          title="Show one arrow of each kind, and no points"
          onClick={() => setIsPattern(!isPattern)}
        >
          Pattern
        </button>
        <button aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
        <button
          title="Save the picture"
          onClick={() => onExport(pictureAsFile(picture, isPattern))}
        >
          SVG
        </button>
      </div>
      {isMenuOpen && hold && <Menu hold={hold} onClose={closeMenu} />}
    </section>
  );
}
