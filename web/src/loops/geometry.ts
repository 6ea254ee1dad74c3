// Points, boxes and hulls, in the drawing's units. Its y grows downwards.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export type Span = [low: number, high: number];

export function spanOf(values: number[]): Span {
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
}

export function boxAround(points: Point[], margin = 0): Box {
  const [left, right] = spanOf(points.map(({ x }) => x));
  const [top, bottom] = spanOf(points.map(({ y }) => y));
  return {
    x: left - margin,
    y: top - margin,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
  };
}

export function isWithin({ x, y }: Point, box: Box): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

function turn(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function halfHull<Each extends Point>(sorted: Each[]): Each[] {
  const chain: Each[] = [];
  for (const point of sorted) {
    for (let a, b; (a = chain.at(-2)) && (b = chain.at(-1)) && turn(a, b, point) <= 1e-6;)
      chain.pop();
    chain.push(point);
  }
  return chain.slice(0, -1);
}

/** The corners, from the leftmost. */
export function hullOf<Each extends Point>(points: Each[]): Each[] {
  const distinct = [...new Map(points.map((point) => [`${point.x} ${point.y}`, point])).values()];
  const sorted = distinct.sort((one, other) => one.x - other.x || one.y - other.y);
  return sorted.length < 2 ? sorted : [...halfHull(sorted), ...halfHull(sorted.toReversed())];
}

export function outline(corners: Point[]): string {
  return `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}Z`;
}

export function commonDivisor(one: number, other: number): number {
  return other ? commonDivisor(other, one % other) : Math.abs(one);
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
