// A report's rows as sheets of intervals against variants, one for each setting.
import { type Measure, type Report, type Setting, TOTAL } from "./data";

export interface Line {
  interval: string;
  /** By variant. */
  measures: Map<string, Measure>;
  derived: Measure["derived"];
}

export interface Sheet extends Setting {
  /** The newest that it has runs from. */
  sweep: number;
  variants: string[];
  lines: Line[];
}

const settingFields = ["host", "dataset", "workers"] as const;

export function settingOf({ host, dataset, workers }: Setting): Pick<Setting, keyof Setting> {
  return { host, dataset, workers };
}

export function distinct<Value>(values: Value[]): Value[] {
  return [...new Set(values)];
}

/** The sheet nearest to what is wanted: a host counts for most, and then a dataset. */
export function chooseSheet(report: Report, wanted: Partial<Setting>): Sheet | undefined {
  let rows = report.rows;
  for (const field of settingFields) {
    const known = distinct(rows.map((row) => row[field]));
    const usual = field === "workers" ? Math.max(...known.map(Number)) : known[0];
    const chosen = known.find((value) => value === wanted[field]) ?? usual;
    rows = rows.filter((row) => row[field] === chosen);
  }
  if (!rows[0]) return undefined;
  const lines = new Map<string, Line>();
  for (const row of rows) {
    const { interval, derived } = row;
    const line = lines.get(interval) ?? { interval, derived, measures: new Map() };
    lines.set(interval, line).get(interval)?.measures.set(row.variant, row);
  }
  const present = new Set(rows.map((row) => row.variant));
  const variants = report.variants.filter((variant) => present.has(variant));
  const sweep = rows.reduce((newest, row) => Math.max(newest, row.sweep), 0);
  return { ...settingOf(rows[0]), sweep, variants, lines: [...lines.values()] };
}

/** Only the sheet's host and dataset, so that others use up no colours and no columns. */
export function narrowTo(report: Report, { host, dataset }: Setting): Report {
  const rows = report.rows.filter((row) => row.host === host && row.dataset === dataset);
  const present = new Set(rows.map((row) => row.variant));
  const columns = report.columns.filter(({ name }) =>
    rows.some(({ derived }) => derived[name] !== null),
  );
  return {
    ...report,
    rows,
    columns,
    variants: report.variants.filter((name) => present.has(name)),
  };
}

/** What the field could be, with those before it as they are in `sheet`. */
export function alternatives(report: Report, sheet: Sheet, field: keyof Setting): string[] {
  const fixed = settingFields.slice(0, settingFields.indexOf(field));
  const rows = report.rows.filter((row) => fixed.every((each) => row[each] === sheet[each]));
  return distinct(rows.map((row) => String(row[field])));
}

/** The variant that the others are compared with; or undefined, if it is alone. */
export function referenceOf(sheet: Sheet): string | undefined {
  const measures = sheet.lines.flatMap((line) => [...line.measures.values()]);
  return measures.find((measure) => measure.reference)?.reference ?? undefined;
}

export function firstMeasureOf(sheet: Sheet, variant: string): Measure | undefined {
  return sheet.lines.find((line) => line.measures.has(variant))?.measures.get(variant);
}

/** A measure of each variant that is wrong or has failed. */
export function faultsOf(sheet: Sheet): Measure[] {
  return sheet.variants.flatMap((variant) => {
    const measure = firstMeasureOf(sheet, variant);
    return measure && measure.state !== "ok" ? measure : [];
  });
}

export type Key = number | string | null | undefined;

const byName = new Intl.Collator("en", { numeric: true });

/** The total stays first, and lines without a value go last. */
export function sortLines(lines: Line[], keyOf: (line: Line) => Key, descends: boolean): Line[] {
  return lines.toSorted((one, other) => {
    const [a, b] = [keyOf(one) ?? null, keyOf(other) ?? null];
    const order =
      typeof a === "string" ? byName.compare(a, String(b)) : Number(a ?? 0) - Number(b ?? 0);
    return (
      Number(other.interval === TOTAL) - Number(one.interval === TOTAL) ||
      Number(a === null) - Number(b === null) ||
      (descends ? -order : order)
    );
  });
}
