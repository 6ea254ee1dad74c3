// A site's large curve and figures, and links into the panel. A fault's own words are in its
// diagnostic, which VS Code shows in the same hover.
import * as vscode from "vscode";
import { amount, exact, percent, ratio, siteName } from "@web/model/format";
import type { Focus } from "@web/panel/host";
import {
  type Fault,
  type Hotspot,
  faultName,
  faultsIn,
  hotspotsIn,
  onePerLine,
} from "./annotations";
import { countOf, curvePicture } from "./pictures";
import type { Store } from "./store";
import { inMarkdown } from "./text";

const MOST_LINKS = 5;
const PICTURE_HEIGHT = 170; // VS Code cuts a hover off at about 250 pixels

function linkTo(root: string, focus: Focus, words: string): string {
  // VS Code decodes the address twice, so a percent sign must not be there for the second time.
  const given = JSON.stringify([root, focus]).replaceAll("%", "\\u0025");
  return `[${inMarkdown(words)}](<command:heddle.show?${encodeURIComponent(given)}> "Opens Heddle's panel")`;
}

function figuresOf({ profile, site }: Hotspot): string {
  const onSpan = percent(site.on_span / Math.max(profile.span, 1));
  return [
    `Work <b>${amount(profile, site.work)}</b>, ${percent(site.work / profile.work)} of the program's`,
    `Span <b>${amount(profile, site.span)}</b>; it is ${onSpan} of the critical path`,
    `Parallelism <b>${ratio(site.parallelism)}</b>, the most cores that it can keep busy`,
  ].join("<br><br>");
}

function sideBySide(left: string, right: string): string {
  return `<table><tr><td>${left}</td><td>${right}</td></tr></table>`;
}

function describeSite(hotspot: Hotspot): string {
  const { root, site, index, stale } = hotspot;
  const link = linkTo(root, { tool: "profile", site: index }, "Show in the profile");
  const picture = `<img alt="Time against cores" height="${PICTURE_HEIGHT}" src="${curvePicture(hotspot)}">`;
  const age = stale ? " · *stale*" : "";
  return [
    `**${inMarkdown(siteName(site))}** · ${countOf(hotspot, exact)}${age} · ${link}`,
    sideBySide(picture, figuresOf(hotspot)),
  ].join("\n\n");
}

function describeFault(fault: Fault): string {
  const focus = { tool: fault.tool, finding: fault.index };
  return linkTo(fault.root, focus, `Show the ${faultName(fault)} in the panel`);
}

function trusted(markdown: string): vscode.MarkdownString {
  const text = new vscode.MarkdownString(markdown);
  text.isTrusted = { enabledCommands: ["heddle.show"] };
  text.supportHtml = true;
  return text;
}

export function hoverProvider(store: Store): vscode.HoverProvider {
  return {
    provideHover(document, position) {
      const isHere = ({ line }: { line: number }): boolean => line === position.line;
      const faults = onePerLine(faultsIn(store, document).filter(isHere)).slice(0, MOST_LINKS);
      const hotspots = hotspotsIn(store, document).filter(isHere);
      const parts = [...faults.map(describeFault), ...hotspots.map(describeSite)];
      if (!parts.length) return undefined;
      return new vscode.Hover(parts.map(trusted), document.lineAt(position).range);
    },
  };
}
