// Colours for a drawing that stands alone, as in an editor's gutter. A page passes `inPage`, which
// follows its theme.

export interface Palette {
  text: string;
  faint: string;
  grid: string;
  accent: string;
  /** For a small, a middling and a large share. */
  heat: [string, string, string];
}

export const light: Palette = {
  text: "#1f2430",
  faint: "#5d6675",
  grid: "#d9dde4",
  accent: "#2b5fd9",
  heat: ["#1d8a7a", "#b06f00", "#d1373c"],
};

export const dark: Palette = {
  text: "#dfe3ea",
  faint: "#9aa3b2",
  grid: "#39404d",
  accent: "#7aa5ff",
  heat: ["#45c4b0", "#e5ad45", "#ff7b7b"],
};

export const inPage: Palette = {
  text: "var(--text)",
  faint: "var(--faint)",
  grid: "var(--line)",
  accent: "var(--accent)",
  heat: ["var(--heat-low)", "var(--heat-mid)", "var(--heat-high)"],
};

export function heatOf(palette: Palette, share: number): string {
  return palette.heat[share >= 0.4 ? 2 : share >= 0.1 ? 1 : 0];
}
