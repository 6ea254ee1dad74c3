// The script for one nest, as a history. A comment heads a group of steps, which a blank line ends.

/** Offsets in the script. */
interface Group {
  title: string;
  start: number;
  steps: { text: string; end: number }[];
}

export function groupsOf(script: string): Group[] {
  const groups: Group[] = [];
  let open: Group | undefined;
  for (const { 0: text, index: start } of script.matchAll(/#.*|\n\s*\n|[^#;\s][^#;]*;?/g)) {
    if (!text.trim()) open = undefined;
    else if (text.startsWith("#"))
      groups.push((open = { title: text.slice(1).trim(), start, steps: [] }));
    else if (open) open.steps.push({ text, end: start + text.length });
    else groups.push({ title: "", start, steps: [{ text, end: start + text.length }] });
  }
  return groups.filter(({ steps }) => steps.length);
}

/** The last step needs no semicolon, until another follows it. */
function closed(script: string): string {
  const last = groupsOf(script).at(-1)?.steps.at(-1);
  if (!last || last.text.endsWith(";")) return script;
  const end = last.end - last.text.length + last.text.trimEnd().length;
  return `${script.slice(0, end)};${script.slice(end)}`;
}

export class Work {
  /** How much of the script the picture shows; undefined for all. */
  end: number | undefined;
  sizes: Record<string, number> = {};
  private readonly past: string[] = [];
  private future: string[] = [];
  private isTyping = false;

  constructor(public script: string) {}

  get shown(): string {
    return this.script.slice(0, this.end);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** A run of typing is undone as one. */
  replace(script: string, isTyping = false): void {
    if (!isTyping || !this.isTyping) this.past.push(this.script);
    Object.assign(this, { script, isTyping, future: [], end: undefined });
  }

  /** It takes the place of any steps beyond those shown. */
  add(title: string, steps: string): void {
    const kept = closed(this.shown).trimEnd();
    this.replace(`${kept}${kept && "\n"}# ${title}\n${steps}`);
  }

  remove({ start, steps }: Group): void {
    this.replace(this.script.slice(0, start) + this.script.slice(steps.at(-1)?.end).trimStart());
  }

  undo(): void {
    this.turn(this.past, this.future);
  }

  redo(): void {
    this.turn(this.future, this.past);
  }

  /** Shows one step more, or one fewer. Returns false if there is none. */
  step(direction: 1 | -1): boolean {
    const ends = [0, ...groupsOf(this.script).flatMap(({ steps }) => steps.map(({ end }) => end))];
    const next = ends.findLastIndex((end) => end <= (this.end ?? Infinity)) + direction;
    if (next >= 0 && next < ends.length) this.end = next < ends.length - 1 ? ends[next] : undefined;
    return next >= 0 && next < ends.length;
  }

  private turn(from: string[], to: string[]): void {
    const script = from.pop();
    if (script === undefined) return;
    to.push(this.script);
    Object.assign(this, { script, isTyping: false, end: undefined });
  }
}

const TILE_SIZE = /^(\s*tile\(\[[^\]]*\],[^,]*,[^,]*, *)[1-7]\b/gm;

/** Tiles that can be drawn are too small to be fast. */
export function withLargeTiles(script: string): string {
  return script.replace(TILE_SIZE, "$132").replace(/^# Tile [1-7]\b.*/gm, "# Tile");
}
