// The project's files, each with its count of faults.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { baseName, plural } from "../model/format";
import { faultMarks } from "../model/marks";
import type { Bench } from "./bench";

const OPEN_UP_TO = 60; // files, with every folder open at first

interface Node {
  path: string;
  /** Undefined for a file. */
  children?: Map<string, Node>;
}

interface Row {
  node: Node;
  depth: number;
}

function treeOf(paths: string[]): Node {
  const root: Node = { path: "", children: new Map() };
  for (const path of paths) {
    let node = root;
    path.split("/").forEach((name, depth, names) => {
      const child = node.children?.get(name) ?? { path: names.slice(0, depth + 1).join("/") };
      node.children = (node.children ?? new Map<string, Node>()).set(name, child);
      node = child;
    });
  }
  return root;
}

const byName = new Intl.Collator("en", { numeric: true });

function rowsOf(folder: Node, depth: number, isOpen: (path: string) => boolean): Row[] {
  return [...(folder.children?.values() ?? [])]
    .sort((a, b) => Number(!a.children) - Number(!b.children) || byName.compare(a.path, b.path))
    .flatMap((node) => [
      { node, depth },
      ...(node.children && isOpen(node.path) ? rowsOf(node, depth + 1, isOpen) : []),
    ]);
}

/** For each file, and each folder above it. */
function countFaults(bench: Bench): Map<string, number> {
  const findings = new Map<string, Set<unknown>>();
  for (const { finding, place } of faultMarks(bench.board))
    for (
      let path = place.file ?? "";
      path;
      path = path.slice(0, Math.max(0, path.lastIndexOf("/")))
    )
      findings.set(path, (findings.get(path) ?? new Set()).add(finding));
  return new Map([...findings].map(([path, all]) => [path, all.size]));
}

function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const item = event.target as HTMLElement;
  const next = { ArrowDown: item.nextElementSibling, ArrowUp: item.previousElementSibling }[
    event.key
  ];
  if (item.ariaExpanded === { ArrowRight: "false", ArrowLeft: "true" }[event.key]) item.click();
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

export function FileTree({ bench }: { bench: Bench }): JSX.Element {
  const { paths, documents } = bench;
  const current = documents.current?.path ?? "";
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const isOpen = (path: string): boolean =>
    toggled.get(path) ?? (paths.length <= OPEN_UP_TO || current.startsWith(`${path}/`));
  const tree = useMemo(() => treeOf(paths), [paths]);
  const rows = useMemo(() => rowsOf(tree, 0, isOpen), [tree, toggled, current]);
  const faults = useMemo(() => countFaults(bench), [bench.board]);
  const entrance = rows.find(({ node }) => node.path === current) ?? rows[0];
  return (
    <nav class="files" role="tree" aria-label="Files" onKeyDown={moveFocus}>
      {rows.map((row) => {
        const { path, children } = row.node;
        const count = faults.get(path);
        return (
          <button
            key={path}
            role="treeitem"
            class={children ? "toggle" : ""}
            style={{ paddingLeft: `${12 + 14 * row.depth + (children ? 0 : 14)}px` }}
            title={path}
            tabIndex={row === entrance ? 0 : -1}
            aria-level={row.depth + 1}
            aria-expanded={children && isOpen(path)}
            aria-selected={path === current}
            onClick={() =>
              children
                ? setToggled(new Map(toggled).set(path, !isOpen(path)))
                : void bench.open(path)
            }
          >
            <span class="title">{baseName(path) || "/"}</span>
            {documents.isEdited(path) && <span title="Not saved">●</span>}
            {count && <b title={plural(count, "finding")}>{count}</b>}
          </button>
        );
      })}
    </nav>
  );
}
