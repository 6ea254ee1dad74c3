// Draws a view on a canvas. Each state has a texture as well as a colour.
import type { Place } from "../model/board";
import {
  type Cell,
  type Label,
  type ProcessorLane,
  type ThreadLane,
  type View,
  cellsOf,
  labelOf,
  span,
} from "./data";
import {
  BAR,
  CURVE,
  NAMES,
  type Placed,
  RULER,
  STRIP,
  type Scale,
  placeLanes,
  rowTop,
  states,
  threadName,
  xOf,
} from "./layout";

export interface Scene {
  view: View;
  scale: Scale;
  /** The source line whose bars are lit. */
  lit?: Place;
  lines: (number | undefined)[];
  playhead?: number;
  showsArrows: boolean;
}

interface Brush extends Scene {
  pen: CanvasRenderingContext2D;
  color(name: string): string;
  isDark: boolean;
  hasLit: boolean;
}

const HUES = [212, 158, 262, 186, 96, 236, 292, 136];
const FONT = "11px Inter, system-ui, sans-serif";

function hueColor(brush: Brush, key: number): string {
  return `hsl(${HUES[key % HUES.length] ?? 0} ${brush.isDark ? "38% 38%" : "62% 80%"})`;
}

/** By name, so that a construct keeps its colour from one trace to the next. */
function colorOf(brush: Brush, label: Label): string {
  if (label.is_wait) return brush.color("--wait-bar");
  if (label.kind === "hold") return brush.color("--hold-bar");
  return hueColor(
    brush,
    Array.from(label.title).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0),
  );
}

function texture(brush: Brush, state: (typeof states)[number]): CanvasPattern | string {
  const tile = Object.assign(document.createElement("canvas"), { width: 6, height: 6 });
  const pen = tile.getContext("2d");
  if (!pen) return "";
  const paths = {
    waiting: "M-1 7L7 -1",
    descheduled: "M0 0L6 6M0 6L6 0",
    blocked: "M3 0V6",
    idle: "",
  };
  pen.fillStyle = brush.color(`--${state}`);
  pen.fillRect(0, 0, 6, 6);
  pen.strokeStyle = "#ffffff70";
  pen.stroke(new Path2D(paths[state]));
  return brush.pen.createPattern(tile, "repeat") ?? "";
}

/** Its left edge and its width, cut to a little beyond the screen. */
function extent({ scale }: Brush, start: number, end: number): [number, number] {
  const left = Math.max(xOf(scale, start), NAMES - 2);
  return [
    left,
    Math.max(
      Math.min(xOf(scale, end), NAMES + scale.width + 2) - left,
      xOf(scale, end) < NAMES ? 0 : 0.7,
    ),
  ];
}

function write(
  brush: Brush,
  text: string,
  x: number,
  y: number,
  room: number,
  color = "--text",
): void {
  const { pen } = brush;
  const fits = Math.floor(text.length * Math.min(1, room / pen.measureText(text).width));
  pen.fillStyle = brush.color(color);
  if (fits > 2) pen.fillText(fits < text.length ? `${text.slice(0, fits - 1)}…` : text, x, y);
  else if (fits === text.length) pen.fillText(text, x, y);
}

/** A zigzag marks bars that are too dense to draw. */
function markDense(brush: Brush, zigzag: Path2D, cell: Cell, middle: number): void {
  const [left, width] = extent(brush, cell.start, cell.end);
  const at = (x: number): number => middle + 2 - Math.abs((x % 8) - 4);
  zigzag.moveTo(left, at(left));
  for (let x = Math.ceil(left / 4) * 4; x < left + width; x += 4) zigzag.lineTo(x, at(x));
  zigzag.lineTo(left + width, at(left + width));
}

interface Look {
  fill: string;
  title: string;
  isLit: boolean;
}

function paintRow(
  brush: Brush,
  row: number[],
  top: number,
  height: number,
  lookOf: (cell: Cell) => Look | undefined,
): void {
  const { pen } = brush;
  const zigzag = new Path2D();
  for (const cell of cellsOf(row)) {
    const look = lookOf(cell);
    const [left, width] = extent(brush, cell.start, cell.end);
    if (!look || !width) continue;
    const density =
      cell.count > 1 ? 0.45 + (0.55 * cell.busy) / Math.max(1, cell.end - cell.start) : 1;
    pen.globalAlpha = density * (brush.hasLit && !look.isLit ? 0.4 : 1);
    pen.fillStyle = look.fill;
    pen.fillRect(left, top + 1, width > 3 && cell.count === 1 ? width - 1 : width, height - 1);
    if (height >= BAR && cell.count > 1) markDense(brush, zigzag, cell, top + height / 2);
    else if (height >= BAR && width > 24)
      write(brush, look.title, Math.max(left, NAMES) + 4, top + height / 2 + 4.5, width - 8);
    pen.globalAlpha = 1;
    pen.fillStyle = brush.color("--accent");
    if (look.isLit) pen.fillRect(left, top + height - 2.5, Math.max(width, 1.5), 2.5);
  }
  pen.strokeStyle = brush.color("--faint");
  pen.stroke(zigzag);
}

/** Where a cell has many bars, its height is their share of its time. */
function paintStates(
  brush: Brush,
  lane: ThreadLane,
  top: number,
  fills: (CanvasPattern | string)[],
): void {
  const { pen, view } = brush;
  // Work is what the other states leave, and those are known only in the range that was asked for.
  const [start, life] = extent(brush, Math.max(lane.start, view.from), Math.min(lane.end, view.to));
  pen.fillStyle = brush.color("--work");
  pen.fillRect(start, top, life, STRIP);
  states.forEach((state, index) => {
    pen.fillStyle = fills[index] ?? "";
    for (const cell of cellsOf(lane[state])) {
      const [left, width] = extent(brush, cell.start, cell.end);
      const height = STRIP * (cell.count > 1 ? cell.busy / Math.max(1, cell.end - cell.start) : 1);
      pen.fillRect(left, state === "waiting" ? top + STRIP - height : top, width, height);
    }
  });
  pen.fillStyle = brush.color("--text");
  for (const cell of cellsOf(lane.gaps)) {
    const [left, width] = extent(brush, cell.start, cell.end);
    pen.fillRect(left, top - 3, width, 3);
  }
}

function isOn(label: Label | undefined, line: Place | undefined): boolean {
  return !!label?.file && label.file === line?.file && label.line === line.line;
}

function paintThread(brush: Brush, lane: ThreadLane, top: number): void {
  lane.depths.forEach((row, depth) =>
    paintRow(
      brush,
      row,
      top + rowTop(lane, depth),
      rowTop(lane, depth + 1) - rowTop(lane, depth),
      (cell) => {
        const label = labelOf(brush.view, cell);
        return (
          label && {
            fill: colorOf(brush, label),
            title: label.title,
            isLit: isOn(label, brush.lit),
          }
        );
      },
    ),
  );
}

/** With several programs, the colour is the program's. */
function paintProcessor(brush: Brush, lane: ProcessorLane, { top, height }: Placed): void {
  const { view } = brush;
  const programs = [...new Set(Object.values(view.threads).map(({ program }) => program))];
  paintRow(brush, lane.runs, top, height, ({ value }) => {
    const program = view.threads[value]?.program;
    const fill = program
      ? hueColor(brush, view.programs > 1 ? programs.filter(Boolean).indexOf(program) : value)
      : brush.color("--idle");
    return { fill, title: threadName(view, value), isLit: false };
  });
}

function paintArrows(brush: Brush, lanes: Placed[]): void {
  const { pen, scale } = brush;
  const middles = new Map(
    lanes.map(({ lane, top }) => ["thread" in lane ? lane.thread : 0, top + STRIP / 2]),
  );
  pen.strokeStyle = pen.fillStyle = brush.color("--text");
  for (const { lane, top } of lanes)
    for (let at = 0; "arrows" in lane && at < lane.arrows.length; at += 4) {
      const [start = 0, end = 0, thread = 0, kind = 0] = lane.arrows.slice(at, at + 4);
      const [x, y, fromY] = [xOf(scale, end), top + STRIP / 2, middles.get(thread)];
      if (fromY === undefined) continue;
      const fromX = Math.max(xOf(scale, start), -1e5);
      const angle = Math.atan2(y - fromY, x - fromX);
      const barb = (turn: number): string =>
        `L${x - 7 * Math.cos(angle + turn)} ${y - 7 * Math.sin(angle + turn)}`;
      pen.setLineDash([[], [5, 2], [2, 2], [1, 3]][kind] ?? []);
      pen.stroke(new Path2D(`M${fromX} ${fromY}L${x} ${y}`));
      pen.fill(new Path2D(`M${x} ${y}${barb(0.4)}${barb(-0.4)}`));
    }
  pen.setLineDash([]);
}

function topLevel(view: View): number {
  return Math.max(
    1,
    Math.ceil(Math.max(...view.parallelism)),
    Math.min(view.cores, view.lane_count),
  );
}

function paintParallelism(brush: Brush): void {
  const { pen, view, scale } = brush;
  const [from, to] = [Math.min(view.from, view.duration), Math.min(view.to, view.duration)];
  const edge = (index: number): number =>
    xOf(scale, from + ((to - from) * index) / view.parallelism.length);
  const [bottom, most] = [RULER + CURVE, topLevel(view)];
  const steps = view.parallelism.map(
    (level, index) => `V${bottom - ((CURVE - 6) * level) / most}H${edge(index + 1)}`,
  );
  pen.fillStyle = brush.color("--work");
  pen.fill(new Path2D(`M${edge(0)} ${bottom}${steps.join("")}V${bottom}`));
  pen.fillStyle = brush.color("--line");
  for (const y of [bottom, bottom - CURVE + 5]) pen.fillRect(NAMES, y, scale.width, 1);
}

function paintRuler(brush: Brush, height: number): void {
  const { pen, scale } = brush;
  const rough = Math.max(1, (110 * (scale.to - scale.from)) / scale.width);
  const step =
    ([1, 2, 5, 10].find((each) => each * 10 ** Math.floor(Math.log10(rough)) >= rough) ?? 1) *
    10 ** Math.floor(Math.log10(rough));
  for (let time = Math.max(0, Math.ceil(scale.from / step)) * step; time < scale.to; time += step) {
    pen.fillStyle = brush.color("--line");
    pen.fillRect(Math.round(xOf(scale, time)), 4, 1, height);
    write(brush, time ? span(time, step) : "0", xOf(scale, time) + 4, 14, 110, "--faint");
  }
}

function paintLines(brush: Brush, height: number): void {
  const { pen, scale, lines, playhead } = brush;
  const [one, other] = lines;
  pen.fillStyle = brush.color("--accent");
  pen.globalAlpha = 0.1;
  if (one !== undefined && other !== undefined)
    pen.fillRect(xOf(scale, one), 0, xOf(scale, other) - xOf(scale, one), height);
  pen.globalAlpha = 1;
  lines.forEach((time, index) => {
    if (time === undefined) return;
    pen.fillStyle = brush.color("--accent");
    pen.fillRect(xOf(scale, time) - 0.75, 0, 1.5, height);
    pen.fillRect(xOf(scale, time) - 7, 2, 14, 15);
    write(brush, String(index + 1), xOf(scale, time) - 3, 14, 20, "--on-accent");
  });
  if (playhead === undefined) return;
  pen.fillStyle = brush.color("--page");
  pen.fillRect(xOf(scale, playhead), RULER, NAMES + scale.width, height);
  pen.fillStyle = brush.color("--text");
  pen.fillRect(xOf(scale, playhead), 0, 1, height);
}

function paintNames(brush: Brush, lanes: Placed[]): void {
  const { view } = brush;
  write(brush, "threads at work", 14, RULER + CURVE / 2 + 6, NAMES - 40, "--faint");
  write(brush, String(topLevel(view)).padStart(3), NAMES - 22, RULER + 10, 30, "--faint");
  for (const { lane, top } of lanes) {
    const { name = "", program = "" } =
      "runs" in lane ? { name: `processor ${lane.processor}` } : (view.threads[lane.thread] ?? {});
    write(brush, name, 14, top + ("runs" in lane ? 16 : 10), NAMES - 20);
    if (view.programs > 1 && program) write(brush, program, 14, top + 24, NAMES - 20, "--faint");
  }
}

export function paint(canvas: HTMLCanvasElement, scene: Scene): void {
  const { lanes, height } = placeLanes(scene.view);
  const [pen, style, colors] = [
    canvas.getContext("2d"),
    getComputedStyle(canvas),
    new Map<string, string>(),
  ];
  if (!pen) return;
  canvas.width = (NAMES + scene.scale.width) * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  Object.assign(canvas.style, { width: `${NAMES + scene.scale.width}px`, height: `${height}px` });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = FONT;
  const brush: Brush = {
    ...scene,
    pen,
    color: (name) =>
      colors.get(name) ?? colors.set(name, style.getPropertyValue(name)).get(name) ?? "",
    isDark: document.documentElement.dataset.theme === "dark",
    hasLit: Object.values(scene.view.labels).some((label) => isOn(label, scene.lit)),
  };
  paintNames(brush, lanes);
  pen.clip(new Path2D(`M${NAMES} 0h${scene.scale.width}v${height}H${NAMES}`));
  paintRuler(brush, height);
  paintParallelism(brush);
  const fills = states.map((state) => texture(brush, state));
  for (const placed of lanes) {
    if ("runs" in placed.lane) {
      paintProcessor(brush, placed.lane, placed);
      continue;
    }
    paintStates(brush, placed.lane, placed.top, fills);
    paintThread(brush, placed.lane, placed.top);
  }
  if (scene.showsArrows) paintArrows(brush, lanes);
  paintLines(brush, height);
  canvas.dataset.lit = String(brush.hasLit);
}
