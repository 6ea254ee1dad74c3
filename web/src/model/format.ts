// Numbers and places as a reader sees them.
import type { Place, Profile, Site } from "./board";

/** Each unit is a thousand of the one before. */
function inUnits(value: number, units: string[]): string {
  let unit = 0;
  for (; Math.round(value) >= 1000 && unit < units.length - 1; unit++) value /= 1000;
  return `${value.toFixed(unit > 0 && value < 9.95 ? 1 : 0)}${units[unit] ?? ""}`;
}

/** 922K and 1.2M */
export function brief(count: number): string {
  return inUnits(count, ["", "K", "M", "G", "T", "P"]);
}

const withCommas = new Intl.NumberFormat("en-US");

export function exact(count: number): string {
  return withCommas.format(Math.round(count));
}

export function amount(profile: Profile, value: number): string {
  return profile.unit === "nanoseconds"
    ? inUnits(value, [" ns", " µs", " ms", " s"])
    : brief(value);
}

export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

/** 1.05, 10.4 and 1,234 */
export function ratio(value: number): string {
  return value >= 99.95 ? exact(value) : value.toFixed(value < 9.995 ? 2 : 1);
}

export function plural(count: number, noun: string): string {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  if (seconds < 36 * 3600) return `${Math.round(seconds / 3600)} h`;
  return plural(Math.round(seconds / 86400), "day");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function placeName(place: Place): string {
  return `${place.file ?? ""}${place.line ? `:${place.line}` : ""}`;
}

/** "spawn sort", "call merge" or "loop in merge" */
export function siteName(site: Site): string {
  return site.kind === "call" || site.kind === "spawn"
    ? `${site.kind} ${site.callee}`
    : `${site.callee} in ${site.function}`;
}
