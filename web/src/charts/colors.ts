// The picture's colours: those of the page's theme, or fixed ones for a file.

export interface Colors {
  page: string;
  text: string;
  faint: string;
  frame: string;
  good: string;
  bad: string;
  accent: string;
}

export const inPage: Colors = {
  page: "var(--page)",
  text: "var(--text)",
  faint: "var(--faint)",
  frame: "var(--chrome)",
  good: "var(--good)",
  bad: "var(--bad)",
  accent: "var(--accent)",
};

export const inFile: Colors = {
  page: "#ffffff",
  text: "#1f2430",
  faint: "#5d6675",
  frame: "#f5f6f8",
  good: "#1a7f4b",
  bad: "#cf2e36",
  accent: "#2b5fd9",
};

// None is red or green, which have meanings, and each shows on light and on dark.
const statements = ["#3d7be0", "#d98a1c", "#9a62d6", "#1c9fb5", "#c760a8", "#8c8a3a"];

export function statementColor(number: number): string {
  return statements[(number - 1) % statements.length] ?? "gray";
}
