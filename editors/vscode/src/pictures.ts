// The drawings of the gutter and the hover, in the colours of the current theme.
import * as vscode from "vscode";
import { largeCurve, smallCurve } from "@web/charts/curve";
import { type Palette, dark, light } from "@web/charts/palette";
import { brief } from "@web/model/format";
import type { Fault, Hotspot } from "./annotations";

const ICON_SIZE = 18;

export function currentPalette(): Palette {
  const { Light, HighContrastLight } = vscode.ColorThemeKind;
  return [Light, HighContrastLight].includes(vscode.window.activeColorTheme.kind) ? light : dark;
}

function addressOf(svg: string, faded = false): string {
  const drawn = faded ? svg.replace("<svg ", '<svg opacity=".45" ') : svg;
  return `data:image/svg+xml;base64,${Buffer.from(drawn).toString("base64")}`;
}

// None is round, so that none is taken for a breakpoint.
const BOLT = "M10.6 1 3.4 10.2h4.3L6.8 17l7.8-9.8H9.9z";
const TRIANGLE = "M9 2l7.6 13.5H1.4zM8.1 7v4.4h1.8V7zm0 5.4v1.7h1.8v-1.7z";

export function faultIcon({ finding, stale }: Fault): string {
  const color = currentPalette().heat[finding.level === "error" ? 2 : 1];
  const shape = finding.rule === "race" ? BOLT : TRIANGLE;
  const path = `<path d="${shape}" fill="${color}" fill-rule="evenodd"/>`;
  const box = `0 0 ${ICON_SIZE} ${ICON_SIZE}`;
  return addressOf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${path}</svg>`, stale);
}

export function curveIcon({ profile, site, cores, stale }: Hotspot): string {
  return addressOf(smallCurve(profile, site, cores, currentPalette(), ICON_SIZE, ICON_SIZE), stale);
}

export function curvePicture({ profile, site, cores }: Hotspot): string {
  return addressOf(largeCurve(profile, site, cores, currentPalette()));
}

/** "922K spawns", with `exact` for "922,107 spawns" */
export function countOf({ site }: Hotspot, format = brief): string {
  const noun = site.kind === "call" || site.kind === "spawn" ? site.kind : "run";
  return `${format(site.count)} ${noun}${site.count === 1 ? "" : "s"}`;
}
