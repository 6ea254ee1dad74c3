// What the user has chosen, kept in the browser. A page opened from a file may have no storage.
import { type Settings, usualSettings } from "../panel/host";

export interface Preferences extends Pick<Settings, "threshold"> {
  theme?: "light" | "dark";
  hasSeenGuide: boolean;
  /** As a percentage of the window. */
  panelWidth: number;
}

const KEY = "heddle-preferences-1";
const usual: Preferences = {
  threshold: usualSettings.threshold,
  hasSeenGuide: false,
  panelWidth: 44,
};

// A cookie, since the port changes at each start and storage belongs to one port.
export function loadPreferences(): Preferences {
  try {
    const kept = new RegExp(`${KEY}=([^;]*)`).exec(document.cookie)?.[1] ?? "{}";
    return { ...usual, ...(JSON.parse(decodeURIComponent(kept)) as Partial<Preferences>) };
  } catch {
    return usual;
  }
}

export function keepPreferences(preferences: Preferences): void {
  const value = encodeURIComponent(JSON.stringify(preferences));
  document.cookie = `${KEY}=${value}; max-age=${365 * 86400}; samesite=strict`;
}

export function applyTheme({ theme }: Preferences): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme ?? system;
}
