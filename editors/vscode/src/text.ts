// Keeps names and program output as text, in each place where VS Code reads markup.

/** For Markdown, where even a bare address would become a link. */
export function inMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** For the status bar and code lenses, where `$(name)` is an icon. */
export function inLabel(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("$(", "$\u200b(");
}

/** For notifications, where `[words](command:name)` is a link and nothing escapes it. */
export function inNotification(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
