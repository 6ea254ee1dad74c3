// A projection's frames and axes. An axis is a loop, and a parallel one is thick and green.
import type { JSX } from "preact";
import type { Colors } from "../charts/colors";
import { type Picture, loopAround } from "./engine";
import type { Span } from "./geometry";
import type { Column, Frame, Projection } from "./layout";

const TICK_ROOM = 20;

interface AxesProps {
  projection: Projection;
  base: Picture;
  /** During a drag, the names and colours are those of what it would give. */
  shown: Picture;
  colors: Colors;
}

interface AxisProps extends AxesProps {
  pieces: number[];
  depth: number;
  span: Span;
  length: number;
  /** Along the axis, of time zero. */
  zero: number;
  isUpright: boolean;
  at: { x: number; y: number };
}

function readable(axis: string): string {
  const [, along, size] = /^floor\(\((.*)\)\/(\d+)\)$/.exec(axis) ?? [];
  return along ? `${/[ ]/.test(along) ? `(${along})` : along} / ${size}` : axis;
}

function Axis(props: AxisProps): JSX.Element {
  const { projection, base, shown, colors, depth, span, length, isUpright, at } = props;
  const instances = props.pieces.map((piece) =>
    base.points.findIndex((each) => each.piece === piece),
  );
  const pieces = props.pieces.flatMap(
    (piece, index) => shown.pieces[shown.points[instances[index] ?? -1]?.piece ?? piece] ?? [],
  );
  const loops = pieces.map((piece) => loopAround(shown, piece, depth));
  const isParallel = loops.length > 0 && loops.every((loop) => loop?.parallel);
  const names = new Set(pieces.map(({ axes }) => axes[depth - 1] ?? ""));
  const name = names.size === 1 ? readable([...names].join()) : (loops[0]?.counter ?? "");
  const deepest = Math.max(...base.pieces.map(({ axes }) => axes.length));
  const rank =
    deepest < 2 ? "" : deepest > 2 ? `loop ${depth}: ` : depth < 2 ? "outer: " : "inner: ";
  const every = Math.ceil(TICK_ROOM / projection.unit);
  const ticks = Array.from(
    { length: Math.floor((span[1] - span[0]) / every) + 1 },
    (_, index) => span[0] + index * every,
  );
  const color = isParallel ? colors.good : colors.faint;
  const away = isUpright ? -1 : 1;
  return (
    <g
      class="axis"
      transform={`translate(${at.x} ${at.y}) rotate(${isUpright ? -90 : 0})`}
      text-anchor="middle"
      data-instance={instances.find((each) => each >= 0)}
      data-depth={depth}
      data-parallel={isParallel}
    >
      <title>
        {isParallel ? "Its iterations can run at the same time" : (loops[0]?.why ?? "")}
      </title>
      <rect y={isUpright ? -38 : 0} width={length} height={38} fill="transparent" />
      <path
        d={`M0 0H${length}m-6 -4l6 4l-6 4`}
        fill="none"
        stroke={color}
        stroke-width={isParallel ? 4 : 1.2}
        stroke-linecap="round"
        stroke-linejoin="round"
      />
      {ticks.map((tick) => (
        <text
          key={tick}
          transform={`translate(${props.zero + tick * projection.unit} ${away * 12}) rotate(${isUpright ? 90 : 0})`}
          y={3.5}
          font-size={10}
          fill={colors.faint}
        >
          {tick}
        </text>
      ))}
      <text
        x={length / 2}
        y={away * 30 + 4}
        fill={isParallel ? colors.good : colors.text}
        font-weight={isParallel ? 700 : 500}
      >
        {`${rank}${name}${isParallel ? " · parallel" : ""}`}
      </text>
    </g>
  );
}

function ColumnAxes(props: AxesProps & { column: Column }): JSX.Element {
  const { projection, column, colors } = props;
  const { box, frames } = column;
  const upright = ({ pieces, ys, box, origin }: Frame): JSX.Element => (
    <Axis
      {...props}
      pieces={pieces}
      depth={projection.y}
      span={ys}
      length={box.height}
      zero={box.y + box.height - origin.y}
      isUpright={true}
      at={{ x: box.x, y: box.y + box.height }}
    />
  );
  return (
    <>
      {frames.map((frame, index) => (
        <g key={index}>
          <rect class="frame" {...frame.box} rx={4} fill={colors.frame} />
          {frame.hasY && upright(frame)}
        </g>
      ))}
      {column.hasX && (
        <Axis
          {...props}
          pieces={frames.flatMap(({ pieces }) => pieces)}
          depth={projection.x}
          span={column.xs}
          length={box.width}
          zero={(frames[0]?.origin.x ?? 0) - box.x}
          isUpright={false}
          at={{ x: box.x, y: box.y + box.height }}
        />
      )}
    </>
  );
}

export function Axes(props: AxesProps): JSX.Element {
  return (
    <>
      {props.projection.columns.map((column, index) => (
        <ColumnAxes key={index} {...props} column={column} />
      ))}
    </>
  );
}
