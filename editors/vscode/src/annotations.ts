// What Heddle has to say of each line of a document, as it is now. The gutter, the hover and the
// code lenses are three views of this.
import type * as vscode from "vscode";
import { type Profile, profileOf, resultOf, statusOf } from "@web/model/board";
import { type FaultMark, type SiteMark, faultMarks, siteMarks } from "@web/model/marks";
import { type Project, nameOf } from "./project";
import type { Store } from "./store";
import { locate } from "./tracking";

interface Located {
  root: string;
  /** From 0. */
  line: number;
  /** The line or the saved files have changed since the run. */
  stale: boolean;
}

export type Fault = FaultMark & Located;
export type Hotspot = SiteMark & Located & { profile: Profile; cores: number };

function namesOf(store: Store, document: vscode.TextDocument): [Project, string][] {
  return [...store.projects.values()].flatMap((project): [Project, string][] => {
    const name = nameOf(project, document);
    return name === undefined ? [] : [[project, name]];
  });
}

export function faultsIn(store: Store, document: vscode.TextDocument): Fault[] {
  return namesOf(store, document).flatMap(([{ root, board }, name]) =>
    faultMarks(board, name).map((mark) => {
      const { line, same } = locate(document, resultOf(board, mark.tool), mark.place);
      return { ...mark, root, line, stale: !same || statusOf(board, mark.tool)?.stale === true };
    }),
  );
}

export function hotspotsIn(store: Store, document: vscode.TextDocument): Hotspot[] {
  return namesOf(store, document).flatMap(([{ root, board }, name]) => {
    const profile = profileOf(board);
    if (!profile) return [];
    const cores = store.settings.cores ?? profile.speedup.cores;
    const isOld = statusOf(board, "profile")?.stale === true;
    const result = resultOf(board, "profile");
    return siteMarks(board, name, store.settings.threshold).map((mark) => {
      const { line, same } = locate(document, result, mark.site);
      return { ...mark, root, line, stale: isOld || !same, profile, cores };
    });
  });
}

/** "race on total", or "leak" */
export function faultName({ finding, tool }: Fault): string {
  const race = finding.rule === "race" ? /^race on [^,]+/.exec(finding.message) : null;
  return race?.[0] ?? finding.rule ?? `${tool} ${finding.level}`;
}

/** Both ends of one race may be on a line. */
export function onePerLine(faults: Fault[]): Fault[] {
  const key = ({ root, tool, index, line }: Fault): string => `${root} ${tool} ${index} ${line}`;
  return [...new Map(faults.map((fault) => [key(fault), fault])).values()];
}
