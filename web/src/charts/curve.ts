// A site's time against cores, as SVG text. It holds numbers and our own words, and no name of the
// user's, so it needs no escaping.
import type { Profile, Site } from "../model/board";
import { greedyTime } from "../model/forecast";
import { amount, plural } from "../model/format";
import { type Palette, heatOf } from "./palette";

const STEPS = 32;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The cores at the right edge of a chart, which leaves room beyond the target. */
function mostCores(target: number): number {
  return Math.max(16, 2 ** Math.ceil(Math.log2(target * 2)));
}

/** Cores are on a scale of doublings. `height` goes from 0 to 1. */
function pointIn(box: Box, most: number, cores: number, height: number): [number, number] {
  const x = box.left + (box.width * Math.log(cores)) / Math.log(most);
  return [Number(x.toFixed(1)), Number((box.top + box.height * (1 - height)).toFixed(1))];
}

function trace(box: Box, most: number, height: (cores: number) => number): string {
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const cores = most ** (step / STEPS);
    return pointIn(box, most, cores, height(cores)).join(",");
  }).join(" ");
}

function svg(width: number, height: number, body: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="11">${body}</svg>`;
}

function timeShare(site: Site): (cores: number) => number {
  return (cores) => greedyTime(site, cores) / Math.max(site.work, 1);
}

/** The bar at its left shows the share of the work by height, as the colour does by hue. */
export function smallCurve(
  profile: Profile,
  site: Site,
  cores: number,
  palette: Palette,
  width = 40,
  height = 16,
): string {
  const share = Math.min(1, site.work / profile.work);
  const color = heatOf(palette, share);
  const box = { left: 5, top: 2, width: width - 6, height: height - 3 };
  const points = trace(box, mostCores(cores), timeShare(site));
  const bar = Math.max(1.5, share * (height - 2));
  return svg(
    width,
    height,
    `<rect y="1" width="3" height="${height - 2}" fill="${palette.grid}"/>` +
      `<rect y="${height - 1 - bar}" width="3" height="${bar}" fill="${color}"/>` +
      `<polygon points="${box.left},${height - 1} ${points} ${width - 1},${height - 1}" fill="${color}" opacity=".18"/>` +
      `<polyline points="${points}" fill="none" stroke="${color}" stroke-width="1.5"/>`,
  );
}

function label(
  x: number,
  y: number,
  color: string,
  anchor: string,
  words: string,
  more = "",
): string {
  return `<text x="${x}" y="${y}" fill="${color}" text-anchor="${anchor}" ${more}>${words}</text>`;
}

function axes(box: Box, most: number, profile: Profile, site: Site, palette: Palette): string {
  const bottom = box.top + box.height;
  let parts = "";
  for (const height of [0, 0.5, 1]) {
    const [, y] = pointIn(box, most, 1, height);
    parts += `<path d="M${box.left} ${y}h${box.width}" stroke="${palette.grid}"/>`;
    parts += label(box.left - 5, y + 4, palette.faint, "end", amount(profile, site.work * height));
  }
  for (let cores = 1; cores <= most; cores *= most > 256 ? 4 : 2)
    parts += label(
      pointIn(box, most, cores, 0)[0],
      bottom + 14,
      palette.faint,
      "middle",
      String(cores),
    );
  const unit = profile.unit === "nanoseconds" ? "time" : "time, in instructions";
  const turned = `transform="rotate(-90 11 ${box.top + box.height / 2})"`;
  return (
    parts +
    label(box.left + box.width / 2, bottom + 28, palette.faint, "middle", "cores") +
    label(11, box.top + box.height / 2, palette.faint, "middle", unit, turned)
  );
}

/** With labelled axes, the ideal curve, and a line at the target number of cores. */
export function largeCurve(profile: Profile, site: Site, cores: number, palette: Palette): string {
  const box = { left: 58, top: 40, width: 270, height: 120 };
  const most = mostCores(cores);
  const color = heatOf(palette, site.work / profile.work);
  const [x, y] = pointIn(box, most, cores, timeShare(site)(cores));
  const own = `fill="none" stroke="${color}" stroke-width="2"`;
  const ideal = `fill="none" stroke="${palette.text}" stroke-dasharray="4 3"`;
  const toLeft = x > box.left + box.width / 2;
  const reading = `${plural(cores, "core")}: ${amount(profile, greedyTime(site, cores))}`;
  return svg(
    340,
    194,
    axes(box, most, profile, site, palette) +
      `<path d="M58 9h20" ${own}/>${label(83, 13, palette.text, "start", "as it is, at most")}` +
      `<path d="M190 9h20" ${ideal}/>${label(215, 13, palette.text, "start", "ideal: fully parallel")}` +
      `<polyline points="${trace(box, most, timeShare(site))}" ${own}/>` +
      `<polyline points="${trace(box, most, (each) => 1 / each)}" ${ideal}/>` +
      `<path d="M${x} ${box.top - 16}V${box.top + box.height}" stroke="${palette.accent}"/>` +
      `<circle cx="${x}" cy="${y}" r="3.5" fill="${palette.accent}"/>` +
      label(x + (toLeft ? -5 : 5), box.top - 7, palette.accent, toLeft ? "end" : "start", reading),
  );
}
