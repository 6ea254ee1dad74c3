// A file's bytes as text to edit, and back. Whatever was not edited is saved as it was.

export interface Format {
  isLatin1: boolean;
  hasBom: boolean;
  /** In a file that mixes them, this is LF, and each CR stays in the text. */
  lineEnd: string;
}

const BOM = "\uFEFF";

function fromUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Undefined if it is no text. TextDecoder's Latin-1 is Windows-1252, which would not turn back. */
export function decode(bytes: Uint8Array): { text: string; format: Format } | undefined {
  if (bytes.includes(0)) return undefined;
  const utf8 = fromUtf8(bytes);
  const whole = utf8 ?? Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const ends = new Set(whole.match(/\r\n|\r|\n/g));
  const [lineEnd = "\n"] = ends.size === 1 ? ends : [];
  const hasBom = whole.startsWith(BOM);
  return {
    text: whole.slice(hasBom ? 1 : 0).replaceAll(lineEnd, "\n"),
    format: { isLatin1: utf8 === undefined, hasBom, lineEnd },
  };
}

/** The first character that the format cannot hold, if any. */
export function misfit(text: string, format: Format): string | undefined {
  return format.isLatin1 ? /[\u0100-\u{10FFFF}]/u.exec(text)?.[0] : undefined;
}

export function encode(text: string, format: Format): Uint8Array<ArrayBuffer> {
  const whole = (format.hasBom ? BOM : "") + text.replaceAll("\n", format.lineEnd);
  return format.isLatin1
    ? Uint8Array.from(whole, (letter) => letter.charCodeAt(0))
    : new TextEncoder().encode(whole);
}

export function formatName({ isLatin1, hasBom, lineEnd }: Format): string {
  const ending = lineEnd === "\n" ? "" : lineEnd === "\r" ? ", CR" : ", CRLF";
  return `${isLatin1 ? "Latin-1" : "UTF-8"}${hasBom ? " with BOM" : ""}${ending}`;
}
