// Keeps the page's theme in step with VS Code's, which it names in an attribute of the body.

function copyTheme(): void {
  const isLight = document.body.dataset.vscodeThemeKind?.endsWith("-light");
  document.documentElement.dataset.theme = isLight ? "light" : "dark";
}

export function followTheme(): void {
  copyTheme();
  new MutationObserver(copyTheme).observe(document.body, {
    attributeFilter: ["data-vscode-theme-kind"],
  });
}
