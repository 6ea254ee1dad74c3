// What a gutter shows for one file: a mark for each end of each finding, and for each large site.
// Their lines are those of the tool's own text; see lines.ts.
import {
  type Board,
  type Finding,
  type Related,
  type Result,
  type Site,
  profileOf,
  resultOf,
  toolsOf,
} from "./board";

export interface FaultMark {
  tool: string;
  /** In `findingsOf` the tool's result. */
  index: number;
  finding: Finding;
  place: Finding | Related;
}

export interface SiteMark {
  /** In the profile's sites. */
  index: number;
  site: Site;
}

/** All but advice, with the compiler's messages last. */
export function findingsOf(result: Result): Finding[] {
  return [...result.findings.filter((finding) => !finding.why), ...result.build_messages];
}

/** Its own place, and each other end. */
export function endsOf(finding: Finding): (Finding | Related)[] {
  return [finding, ...finding.related.filter((place) => place.marked)].filter(
    (place) => place.file !== null && place.line > 0,
  );
}

/** One build error comes from every tool, and is marked once. */
export function faultMarks(board: Board, file?: string): FaultMark[] {
  const seen = new Set<string>();
  return toolsOf(board).flatMap((tool) => {
    const result = resultOf(board, tool);
    return (result ? findingsOf(result) : []).flatMap((finding, index) =>
      endsOf(finding)
        .filter((place) => {
          if (finding.level === "note" || (file !== undefined && place.file !== file)) return false;
          const key = `${place.file ?? ""}:${place.line}:${place.from ?? ""}:${finding.message}`;
          return seen.size < seen.add(key).size;
        })
        .map((place) => ({ tool, index, finding, place })),
    );
  });
}

/** The largest site of each line, if it has over `threshold` percent of the work. */
export function siteMarks(board: Board, file: string, threshold: number): SiteMark[] {
  const profile = profileOf(board);
  const lines = new Map<number, SiteMark>();
  profile?.sites.forEach((site, index) => {
    const isLarge = 100 * site.work > threshold * profile.work;
    if (site.file === file && isLarge && site.work > (lines.get(site.line)?.site.work ?? 0))
      lines.set(site.line, { index, site });
  });
  return [...lines.values()];
}
