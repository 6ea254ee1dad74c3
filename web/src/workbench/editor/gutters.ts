// A marker on each faulty line, with its words for one who never looks at a gutter; and a curve and
// a count for each large site.
import { type Extension, type Range, RangeSet, type StateEffect } from "@codemirror/state";
import { Decoration, EditorView, type GutterMarker, gutter, lineNumbers } from "@codemirror/view";
import { smallCurve } from "../../charts/curve";
import { inPage } from "../../charts/palette";
import { type Board, type Profile, profileOf, statusOf } from "../../model/board";
import { brief, plural } from "../../model/format";
import { type FaultMark, type SiteMark, faultMarks, siteMarks } from "../../model/marks";
import type { Focus, Settings } from "../../panel/host";
import { Marker, Remark, element, layer } from "./layers";
import type { Found, Locator } from "./locator";

interface Marking {
  board: Board;
  file: string;
  settings: Settings;
  locate: Locator;
  onFocus(focus: Focus): void;
  /** With the box of its curve; or with nothing, as the pointer leaves. */
  onHover(hover?: { mark: SiteMark; box: DOMRect }): void;
}

const MOST_IN_TOOLTIP = 5;

const faults = layer<GutterMarker>();
const sites = layer<GutterMarker>();
const underlines = layer<Decoration>();

export const gutters: Extension = [
  faults.field,
  sites.field,
  underlines.field,
  EditorView.decorations.from(underlines.field),
  gutter({ class: "site-gutter", markers: (view) => view.state.field(sites.field) }),
  lineNumbers(),
  gutter({ class: "fault-gutter", markers: (view) => view.state.field(faults.field) }),
];

function staleness(board: Board, tool: string): string {
  return statusOf(board, tool)?.stale ? " is-stale" : "";
}

/** "race on 'total'", without the rest of the sentence; or what happens at this end. */
function gist({ finding, place }: FaultMark): string {
  return finding.rule === "race"
    ? finding.message.replace(/, (atomically|read|written|updated|freed) .*/, "")
    : place.message;
}

function drawFault(
  marking: Marking,
  marks: FaultMark[],
  first: FaultMark,
  kind: "fault" | "remark",
): HTMLElement {
  const stale = staleness(marking.board, first.tool);
  const more = marks.length > 1 ? `, and ${marks.length - 1} more` : "";
  const messages = marks.slice(0, MOST_IN_TOOLTIP).map(({ finding }) => finding.message);
  const drawn = element(
    `${kind} ${first.finding.level}${stale}`,
    kind === "fault" ? "!" : `${gist(first)}${more}${stale ? " (stale)" : ""}`,
    `${messages.join("\n")}\nClick to see it in the panel.`,
  );
  drawn.onclick = () => marking.onFocus({ tool: first.tool, finding: first.index });
  return drawn;
}

function markFaults(marking: Marking): StateEffect<unknown>[] {
  const lines = new Map<number, { found: Found; marks: FaultMark[] }>();
  const decorations: Range<Decoration>[] = [];
  for (const mark of faultMarks(marking.board, marking.file)) {
    const found = marking.locate(mark.tool, mark.place);
    const marks = lines.get(found.line.number)?.marks ?? [];
    if (!marks.some(({ finding }) => finding === mark.finding)) marks.push(mark);
    lines.set(found.line.number, { found, marks });
    const underline = Decoration.mark({ class: `underline ${mark.finding.level}` });
    if (found.to > found.from) decorations.push(underline.range(found.from, found.to));
  }
  const markers: Range<GutterMarker>[] = [];
  for (const { found, marks } of lines.values()) {
    const first = marks.find(({ finding }) => finding.level === "error") ?? marks[0];
    if (!first) continue;
    markers.push(
      new Marker(() => drawFault(marking, marks, first, "fault")).range(found.line.from),
    );
    const widget = new Remark(() => drawFault(marking, marks, first, "remark"));
    decorations.push(Decoration.widget({ widget, side: 1 }).range(found.line.to));
  }
  return [
    faults.set.of(RangeSet.of(markers, true)),
    underlines.set.of(RangeSet.of(decorations, true)),
  ];
}

/** The sign before the count keeps 1M from being read as a minute. */
function drawSite(marking: Marking, profile: Profile, mark: SiteMark): HTMLElement {
  const drawn = element(`site${staleness(marking.board, "profile")}`);
  drawn.innerHTML = smallCurve(
    profile,
    mark.site,
    marking.settings.cores ?? profile.speedup.cores,
    inPage,
  );
  drawn.append(
    element("badge", `×${brief(mark.site.count)}`, `It ran ${plural(mark.site.count, "time")}`),
  );
  drawn.onclick = () => marking.onFocus({ tool: "profile", site: mark.index });
  drawn.onmouseenter = () => marking.onHover({ mark, box: drawn.getBoundingClientRect() });
  drawn.onmouseleave = () => marking.onHover();
  return drawn;
}

function markSites(marking: Marking): StateEffect<unknown> {
  const profile = profileOf(marking.board);
  const lines = new Map<number, GutterMarker>();
  for (const mark of siteMarks(marking.board, marking.file, marking.settings.threshold).reverse()) {
    const start = marking.locate("profile", mark.site).line.from;
    if (profile) lines.set(start, new Marker(() => drawSite(marking, profile, mark)));
  }
  const markers = [...lines].map(([start, marker]) => marker.range(start));
  return sites.set.of(RangeSet.of(markers, true));
}

export function markGutters(marking: Marking): StateEffect<unknown>[] {
  return [...markFaults(marking), markSites(marking)];
}
