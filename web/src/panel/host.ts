// What the panel needs of whatever holds it: the workbench, a report, or VS Code.
import type { LabHost } from "../lab/data";
import type { LoopsHost } from "../loops/engine";
import type { Edit, Place } from "../model/board";
import type { Traces } from "../timeline/data";

export interface Settings {
  /** The percentage of the work over which a site gets a curve in the gutter. */
  threshold: number;
  /** The cores to predict for; null for those that the profile was made for. */
  cores: number | null;
}

export const usualSettings: Settings = { threshold: 1, cores: null };

/** A tab, and perhaps an index in its findings (see marks.ts), or for the profile in its sites. */
export interface Focus {
  tool: string;
  finding?: number;
  site?: number;
}

/** A place is in the text that the named tool analysed. */
export interface Host {
  /** Shows the place, and flashes its line. */
  jump(tool: string, place: Place): void;
  /** Lights and joins these lines, in place of any before. `label` says why they are lit. */
  light(tool: string, places: Place[], label: string): void;
  changeSettings(settings: Settings): void;
  /** A report has none of these. `apply` also saves the file. */
  apply?(tool: string, edit: Edit): void;
  runAgain?(): void;
  runOnce?(tool: string): void;
  pause?(isPaused: boolean): void;
  loops?: LoopsHost;
  /** Only the workbench has these. The last returns a way to stop following. */
  lab?: LabHost;
  traces?: Traces;
  followCursor?(listener: (place: Place) => void): () => void;
}
