// What passes between the picture and `heddle loops serve`; see docs/loops-picture.md.

export interface NestEntry {
  function: string;
  line: number;
  last_line: number;
  obstacle: { reason: string; help: string | null; line: number } | null;
  /** From a comment in the source. */
  script: string;
}

interface Loop {
  beta: number[];
  counter: string;
  parallel: boolean;
  why: string | null;
}

/** A statement, or a part of its instances. */
export interface Piece {
  number: number;
  text: string;
  beta: number[];
  axes: string[];
  are_tiles: boolean[];
  counters: string[];
}

/** It keeps its index from one picture of a nest to the next, while the sizes stay. */
export interface Instance {
  piece: number;
  time: number[];
  counters: number[];
}

/** Offsets in the source. */
export interface Range {
  from: number;
  to: number;
}

export interface Access extends Range {
  text: string;
  writes: boolean;
}

export interface Dependence {
  source: Access;
  sink: Access;
  pairs: [from: number, to: number, isBroken: boolean][];
}

export interface Listing {
  text: string;
  lines: [line: number, statement: number][];
}

export interface Verdict {
  illegal: string | null;
  loops: Loop[];
}

export interface Picture extends Verdict {
  pieces: Piece[];
  points: Instance[];
  arrows: Dependence[];
  sizes: { name: string; value: number }[];
  window: number;
  is_clipped: boolean;
  original: Listing & { from: number };
  code?: Listing & { file: string };
  unwritable?: string | null;
  /** The steps that the question's gesture stands for. */
  added: string | null;
  fault: { message: string; at: number } | null;
}

export interface Gesture {
  kind: string;
  piece: number;
  /** The depth of the loop around the piece that is held; 0 for the piece alone. */
  scope: number;
  x: number;
  y?: number;
  dx?: number;
  dy?: number;
  factor?: number;
  /** Only the points with a x + b y + c >= 0, for each, are held. */
  cuts?: [a: number, b: number, c: number][];
  beside?: number;
  depth?: number;
  is_after?: boolean;
}

export interface Measurement {
  original: number;
  seconds: number | null;
  fault: string | null;
  is_checked: boolean;
}

export interface Options {
  parallel: "omp" | "cilk" | "none";
  pure: string;
  disjoint: string;
  reorders_sums: boolean;
}

interface Answers {
  nests: { nests: NestEntry[] };
  draw: Picture;
  probe: { verdicts: (Verdict | null)[] };
  suggest: { script: string | null; gain: number };
  measure: Measurement;
}

/** The editor's text, saved or not, and the cursor's line. */
export interface Source {
  path: string;
  text: string;
  line: number;
}

/** What the tab needs of the workbench or VS Code. A failure throws an error for the user. */
export interface LoopsHost {
  ask(question: object): Promise<unknown>;
  /** Calls the listener at once, and after each change. Returns a way to stop. */
  follow(listener: (source: Source | undefined) => void): () => void;
  mark(path: string, ranges: Range[]): void;
  /** Changes and saves the file, unless its text is no longer the source's. */
  rewrite(source: Source, text: string): Promise<void>;
  /** Lets the user keep a new file. */
  offer(name: string, text: string): void;
}

export type Ask = <Name extends keyof Answers>(name: Name, more?: object) => Promise<Answers[Name]>;

/** `subject` is what every question says: the source, the nest and the options. */
export function asker(host: LoopsHost, subject: object): Ask {
  return async <Name extends keyof Answers>(name: Name, more?: object) => {
    const answer = (await host.ask({ ...subject, ...more, ask: name })) as Answers[Name] & {
      error?: string;
    };
    if (answer.error) throw new Error(answer.error);
    return answer;
  };
}

export function sharedDepth(one: Piece, other: Piece): number {
  const most = Math.min(one.axes.length, other.axes.length);
  const first = one.beta.findIndex((entry, index) => entry !== other.beta[index]);
  return first < 0 ? most : Math.min(first, most);
}

export function loopAround(verdict: Verdict, piece: Piece, depth: number): Loop | undefined {
  return verdict.loops.find(
    ({ beta }) =>
      beta.length === depth && beta.every((entry, index) => entry === piece.beta[index]),
  );
}
