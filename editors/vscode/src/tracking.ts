// Finds the places of a result in a document that may have been edited since.
import * as vscode from "vscode";
import { type Place, type Result, sourceOf } from "@web/model/board";
import { type LineMap, mapLines, splitLines } from "@web/model/lines";

const MOST_MAPS = 8; // a document that is not edited sees any number of results

interface Version {
  number: number;
  lines: string[];
  /** By the text that was analysed, which the tools mostly share. */
  maps: Map<string, LineMap>;
}

const versions = new WeakMap<vscode.TextDocument, Version>();

function versionOf(document: vscode.TextDocument): Version {
  const known = versions.get(document);
  if (known?.number === document.version && known.maps.size < MOST_MAPS) return known;
  const lines = splitLines(document.getText());
  const version: Version = { number: document.version, lines, maps: new Map() };
  versions.set(document, version);
  return version;
}

function mapFrom(source: string, document: vscode.TextDocument): LineMap {
  const { lines, maps } = versionOf(document);
  const map = maps.get(source) ?? mapLines(splitLines(source), lines);
  maps.set(source, map);
  return map;
}

/** `line` counts from 0, as VS Code does. `same` is true only if it is known to be unedited. */
export function locate(
  document: vscode.TextDocument,
  result: Result | undefined,
  place: Place,
): { line: number; same: boolean } {
  const source = sourceOf(result, place.file);
  const wanted = Math.max(place.line, 1);
  if (source === undefined) return { line: Math.min(wanted, document.lineCount) - 1, same: false };
  const { line, same } = mapFrom(source, document)(wanted);
  return { line: line - 1, same };
}

export function endOfLine(document: vscode.TextDocument, line: number): vscode.Range {
  const { end } = document.lineAt(line).range;
  return new vscode.Range(end, end);
}
