// Intervals against variants. Any column sorts, and a cell opens to its runs.
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { ratio } from "../model/format";
import { usePage } from "../panel/parts";
import { CellDetail } from "./CellDetail";
import type { Report } from "./data";
import { Marks, Time, VariantName, Verdict, type ViewProps } from "./parts";
import { type Key, type Line, type Sheet, firstMeasureOf, referenceOf, sortLines } from "./sheets";
import { estimate } from "./words";

interface Column {
  id: string;
  title: JSX.Element | string;
  meaning: string;
  keyOf: (line: Line) => Key;
}

/** Runs from an earlier sweep were not interleaved with the others, so a heading owns up to it. */
function noteOn(sheet: Sheet, variant: string): string {
  const sweep = firstMeasureOf(sheet, variant)?.sweep;
  const notes = [
    variant === referenceOf(sheet) && "reference",
    sweep !== sheet.sweep && `sweep ${sweep ?? ""}`,
  ];
  return notes.filter(Boolean).join(", ");
}

function columnsOf(report: Report, sheet: Sheet): Column[] {
  return [
    { id: "interval", title: "Interval", meaning: "", keyOf: (line) => line.interval },
    ...sheet.variants.map((variant) => ({
      id: `variant ${variant}`,
      title: <VariantName report={report} variant={variant} />,
      meaning: noteOn(sheet, variant),
      keyOf: (line: Line) => line.measures.get(variant)?.seconds,
    })),
    ...report.columns.map(({ name, formula }) => ({
      id: `formula ${name}`,
      title: name,
      meaning: formula,
      keyOf: (line: Line) => line.derived[name],
    })),
  ];
}

function derivedValue(value: number | null | undefined): string {
  if (typeof value !== "number") return "–";
  return Math.abs(value) < 1
    ? value.toPrecision(3)
    : (value < 0 ? "-" : "") + ratio(Math.abs(value));
}

/** The arrows move to the nearest button in their direction. */
function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLTableElement>): void {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
    event.key
  ];
  const cell = (event.target as HTMLElement).closest<HTMLTableCellElement>("td, th");
  const rows = [...event.currentTarget.rows].filter((row) => !row.matches(".detail"));
  let row = rows.findIndex((each) => each === cell?.parentElement);
  if (!step || !cell || row < 0) return;
  event.preventDefault();
  const [down = 0, right = 0] = step;
  for (let column = cell.cellIndex, next; (next = rows[(row += down)]?.cells[(column += right)]);) {
    const button = next.querySelector("button");
    if (button) return button.focus();
  }
}

function Heading(props: { column: Column; descends?: boolean; onSort: () => void }): JSX.Element {
  const { column, descends } = props;
  const order = descends === undefined ? undefined : descends ? "descending" : "ascending";
  return (
    <th scope="col" aria-sort={order}>
      <button onClick={props.onSort} title={column.meaning || undefined}>
        <b>{column.title}</b>
        <small class="title">{column.meaning}</small>
      </button>
    </th>
  );
}

export function Table(
  props: ViewProps & { onInterval: (interval: string) => void; onCompare: () => void },
): JSX.Element {
  const { report, sheet } = props;
  const [sort, setSort] = useState({ id: "", descends: false });
  const [open, setOpen] = useState<{ interval: string; variant: string }>();
  const columns = columnsOf(report, sheet);
  const sorted = columns.find(({ id }) => id === sort.id);
  const [lines, more] = usePage(
    sorted ? sortLines(sheet.lines, sorted.keyOf, sort.descends) : sheet.lines,
    (line) => line.interval === open?.interval,
  );
  const sortBy = ({ id }: Column): void =>
    setSort({ id, descends: id === sort.id ? !sort.descends : id !== "interval" });
  const cell = ({ interval, measures }: Line, variant: string): JSX.Element => {
    const measure = measures.get(variant);
    const isOpen = open?.interval === interval && open.variant === variant;
    const toggle = (): void => {
      setOpen(isOpen ? undefined : { interval, variant });
      props.onInterval(interval);
    };
    if (!measure) return <span class="faint">–</span>;
    return (
      <button aria-expanded={isOpen} title={estimate(measure)} onClick={toggle}>
        <Time measure={measure} /> <Verdict measure={measure} />
      </button>
    );
  };
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLTableElement>): void => {
    if (event.key !== "Escape") return moveFocus(event);
    event.currentTarget.querySelector<HTMLElement>("[aria-expanded='true']")?.focus();
    setOpen(undefined);
  };
  return (
    <>
      <table class="figures sheet" aria-label="Intervals against variants" onKeyDown={onKeyDown}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading
                key={column.id}
                column={column}
                descends={column === sorted ? sort.descends : undefined}
                onSort={() => sortBy(column)}
              />
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => {
            const opened = open?.interval === line.interval && line.measures.get(open.variant);
            return (
              <Fragment key={line.interval}>
                <tr>
                  <th scope="row" title={line.interval}>
                    <span class="title">{line.interval}</span>
                  </th>
                  {sheet.variants.map((variant) => (
                    <td key={variant}>{cell(line, variant)}</td>
                  ))}
                  {report.columns.map(({ name }) => (
                    <td key={`=${name}`}>
                      <span>{derivedValue(line.derived[name])}</span>
                    </td>
                  ))}
                </tr>
                {opened && (
                  <tr class="detail">
                    <td colSpan={columns.length}>
                      <CellDetail {...props} measure={opened} />
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
      {more}
      <Marks sheet={sheet} />
    </>
  );
}
