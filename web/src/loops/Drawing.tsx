// The picture as SVG. It has no handlers: whatever can be taken names its instance in an attribute.
import { type ComponentChildren, type JSX, render } from "preact";
import { useMemo } from "preact/hooks";
import { type Colors, inFile, statementColor } from "../charts/colors";
import { Axes } from "./Axes";
import type { Picture } from "./engine";
import { type Layout, type Projection, chipOf, layoutOf } from "./layout";
import { type Arrow, type Dot, type Motion, sceneOf } from "./scene";

interface DrawingProps {
  picture: Picture;
  layout: Layout;
  colors: Colors;
  isPattern: boolean;
  /** For each projection, which moves while it is defined. */
  motionIn?: (projection: Projection) => Motion | undefined;
  chosen?: number[];
  /** What lies over a projection, in its coordinates. */
  overlay?: (projection: Projection) => ComponentChildren;
  scale?: number;
}

function instanceName(picture: Picture, { instance, statement, count }: Dot): string {
  const point = picture.points[instance];
  const names = picture.pieces[point?.piece ?? 0]?.counters ?? [];
  const values = names.map((name, depth) => `${name} = ${point?.counters[depth]}`).join(", ");
  return `S${statement}${values && ` at ${values}`}${count > 1 ? `, and ${count - 1} more` : ""}`;
}

function ArrowView({
  arrow,
  index,
  colors,
}: {
  arrow: Arrow;
  index: number;
  colors: Colors;
}): JSX.Element {
  const { source, sink } = arrow.dependence;
  return (
    <g class={arrow.isBroken ? "arrow broken" : "arrow"} data-dependence={index} fill="none">
      <title>{`${sink.text} ${sink.writes ? "overwrites" : "reads"} what ${source.text} ${source.writes ? "wrote" : "read"}`}</title>
      <path d={arrow.path} stroke="transparent" stroke-width={8} />
      <path
        d={arrow.path}
        stroke={arrow.isBroken ? colors.bad : colors.text}
        stroke-width={arrow.isBroken ? 2.6 : 1}
        opacity={arrow.isBroken ? 1 : 0.7}
        marker-end={`url(#${arrow.isBroken ? "broken" : "kept"})`}
      />
    </g>
  );
}

function Chips({
  projection,
  picture,
  colors,
  chosen,
}: DrawingProps & { projection: Projection }): JSX.Element {
  const chips = [...projection.frameOf].map(([piece, frame]) => {
    const box = chipOf(frame, piece);
    const { number = 0, text = "" } = picture.pieces[piece] ?? {};
    const isChosen = !chosen || chosen.includes(piece);
    return (
      <g
        key={piece}
        class="chip"
        data-instance={picture.points.findIndex((each) => each.piece === piece)}
        data-statement={number}
      >
        <title>{text}</title>
        <rect
          {...box}
          rx={4}
          fill={isChosen ? statementColor(number) : colors.page}
          stroke={statementColor(number)}
        />
        <text
          x={box.x + box.width / 2}
          y={box.y + 13.5}
          text-anchor="middle"
          font-size={11}
          font-weight={600}
          fill={isChosen ? "#ffffff" : colors.text}
        >
          S{number}
        </text>
      </g>
    );
  });
  return <>{chips}</>;
}

function Contents(props: DrawingProps & { projection: Projection; motion?: Motion }): JSX.Element {
  const { projection, picture, colors, motion, isPattern } = props;
  const { shapes, tiles, dots, arrows } = sceneOf(projection, picture, motion, isPattern);
  const shown = motion?.preview ?? picture;
  const most = Math.max(1, ...dots.map(({ count }) => count));
  const broken = arrows.filter(({ isBroken }) => isBroken);
  const labelled = broken[broken.length >> 1];
  const round = { "stroke-linejoin": "round", "stroke-linecap": "round" } as const;
  return (
    <>
      <Axes projection={projection} base={picture} shown={shown} colors={colors} />
      {shapes.map(({ spot, path }) => (
        <path
          key={spot.instance}
          class="shape"
          data-instance={spot.instance}
          data-statement={spot.statement}
          d={path}
          fill={statementColor(spot.statement)}
          stroke={statementColor(spot.statement)}
          stroke-width={20}
          opacity={tiles.length ? 0.12 : 0.24}
          {...round}
        />
      ))}
      {tiles.map((path) => (
        <path
          key={path}
          class="tile-shape"
          d={path}
          fill={colors.faint}
          stroke={colors.faint}
          stroke-width={16}
          opacity={0.22}
          {...round}
        />
      ))}
      {arrows.map((arrow) => (
        <ArrowView
          key={arrow.key}
          arrow={arrow}
          index={shown.arrows.indexOf(arrow.dependence)}
          colors={colors}
        />
      ))}
      {dots.map((dot) => (
        <circle
          key={dot.instance}
          class="dot"
          data-instance={dot.instance}
          data-statement={dot.statement}
          cx={dot.x}
          cy={dot.y}
          r={Math.min(4.2, projection.unit / 3)}
          stroke={statementColor(dot.statement)}
          stroke-width={1.3}
          fill={statementColor(dot.statement)}
          fill-opacity={0.15 + (0.85 * dot.count) / most}
        >
          <title>{instanceName(picture, dot)}</title>
        </circle>
      ))}
      <Chips {...props} />
      {labelled && (
        <g class="broken-label" transform={`translate(${labelled.middle.x} ${labelled.middle.y})`}>
          <rect x={-25} y={-9} width={50} height={18} rx={9} fill={colors.bad} />
          <text y={4} text-anchor="middle" font-size={11} font-weight={600} fill={colors.page}>
            broken
          </text>
        </g>
      )}
    </>
  );
}

/** The pointer's every move draws the overlay again, but not what lies under it. */
function ProjectionView(props: DrawingProps & { projection: Projection }): JSX.Element {
  const { projection, picture, isPattern, chosen } = props;
  const motion = props.motionIn?.(projection);
  const contents = useMemo(
    () => <Contents {...props} motion={motion} />,
    [
      projection,
      picture,
      isPattern,
      chosen?.join(),
      motion?.preview,
      motion?.nudge,
      motion?.carried?.x,
      motion?.carried?.y,
    ],
  );
  return (
    <>
      <rect width={projection.width} height={projection.height} fill="transparent" />
      {contents}
      {props.overlay?.(projection)}
    </>
  );
}

export function Drawing(props: DrawingProps): JSX.Element {
  const { layout, colors, scale = 1 } = props;
  const head = (id: string, color: string, size: number): JSX.Element => (
    <marker
      id={id}
      viewBox="0 0 10 10"
      refX={8}
      refY={5}
      markerWidth={size}
      markerHeight={size}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 1L10 5L0 9Z" fill={color} />
    </marker>
  );
  return (
    <svg
      class="drawing"
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      width={layout.width * scale}
      height={layout.height * scale}
      font-family="Inter, system-ui, sans-serif"
      font-size={12}
    >
      <defs>
        {head("kept", colors.text, 7)}
        {head("broken", colors.bad, 11)}
      </defs>
      {layout.projections.map((projection, index) => (
        <g
          key={index}
          data-projection={index}
          transform={`translate(${projection.corner.x} ${projection.corner.y})`}
        >
          <ProjectionView {...props} projection={projection} />
        </g>
      ))}
    </svg>
  );
}

export function pictureAsFile(picture: Picture, isPattern: boolean): string {
  const holder = document.createElement("div");
  render(
    <Drawing picture={picture} layout={layoutOf(picture)} colors={inFile} isPattern={isPattern} />,
    holder,
  );
  const svg = holder.firstChild as SVGSVGElement;
  svg.style.background = inFile.page;
  return new XMLSerializer().serializeToString(svg);
}
