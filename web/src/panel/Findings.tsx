// A tool's findings: races by variable, memory errors, a custom tool's or the compiler's messages.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Finding, RaceData, Result } from "../model/board";
import { plural } from "../model/format";
import { endsOf, findingsOf } from "../model/marks";
import { FindingCard } from "./FindingCard";
import type { Focus } from "./host";
import { Overview, type Scope, isInScope } from "./Overview";
import { Filter, type Origin, PlaceLink, sentence, usePage } from "./parts";

const FILTER_FROM = 8; // findings

interface Row {
  index: number;
  /** The same from run to run, while its lines move. */
  key: string;
  finding: Finding;
  race?: NonNullable<RaceData["races"]>[number];
}

/** The findings of the rule `race` are in the order of the data's races. */
function rowsOf(result: Result<RaceData>): Row[] {
  const races = (result.data?.races ?? []).values();
  const seen = new Map<string, number>();
  return findingsOf(result).map((finding, index) => {
    const race = finding.rule === "race" ? races.next().value : undefined;
    const name = race?.variable ?? finding.message;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { index, key: `${name} ${seen.get(name) ?? 0}`, finding, race };
  });
}

function RaceTitle({ race }: { race: NonNullable<Row["race"]> }): JSX.Element {
  const lines = new Set(race.accesses.map(({ file, line }) => `${file ?? ""}:${line}`));
  const functions = [...new Set(race.accesses.map((access) => access.function))];
  return (
    <>
      <code>{race.variable}</code>{" "}
      <span class="faint">
        {plural(lines.size, "line")} in {functions.slice(0, 3).join(", ")}
      </span>
    </>
  );
}

function labelOf(row: Row): string {
  const { rule, level } = row.finding;
  if (row.race) return `race on ${row.race.variable}`;
  return rule && rule !== "message" ? rule : level;
}

function Suppressed({
  origin,
  findings,
}: {
  origin: Origin;
  findings: Finding[];
}): JSX.Element | null {
  const [shown, more] = usePage(findings, () => false);
  if (!findings.length) return null;
  return (
    <details class="suppressed">
      <summary>{findings.length} suppressed</summary>
      {shown.map((finding, index) => (
        <p key={index}>
          {sentence(finding.message)} <PlaceLink origin={origin} place={finding} />
          {finding.excuse?.reason && <span class="faint"> Reason: {finding.excuse.reason}</span>}
        </p>
      ))}
      {more}
    </details>
  );
}

export function Findings(props: {
  origin: Origin;
  result: Result<RaceData>;
  focus?: Focus;
}): JSX.Element {
  const { origin, result, focus } = props;
  const rows = useMemo(() => rowsOf(result), [result]);
  // Until the user has chosen, the first is open.
  const [chosen, setChosen] = useState<string | null>();
  const [words, setWords] = useState("");
  const [scope, setScope] = useState<Scope>();
  const open = chosen === null ? undefined : (rows.find((row) => row.key === chosen) ?? rows[0]);
  const matching = rows.filter(
    (row) =>
      `${row.finding.message} ${row.finding.file ?? ""}`
        .toLowerCase()
        .includes(words.toLowerCase()) &&
      (!scope || isInScope(row.race, scope)),
  );
  const [shown, more] = usePage(matching, (row) => row === open);

  useEffect(() => {
    if (focus?.finding === undefined) return;
    setChosen(rows[focus.finding]?.key);
    setWords("");
    setScope(undefined);
  }, [focus]);
  useEffect(() => setScope(undefined), [result]);
  useEffect(() => {
    origin.host.light(origin.tool, open ? endsOf(open.finding) : [], open ? labelOf(open) : "");
    return () => origin.host.light(origin.tool, [], "");
  }, [open]);

  const toggle = (row: Row): void => {
    setChosen(row === open ? null : row.key);
    if (row !== open && row.finding.file) origin.host.jump(origin.tool, row.finding);
  };
  const races = result.data?.races ?? [];
  return (
    <>
      {races.length > 0 && <Overview races={races} scope={scope} onScope={setScope} />}
      {(rows.length >= FILTER_FROM || words) && (
        <Filter label="Filter by name or file" value={words} onChange={setWords} />
      )}
      <ul class="cards">
        {shown.map((row) => (
          <FindingCard
            key={row.key}
            origin={origin}
            result={result}
            finding={row.finding}
            title={row.race ? <RaceTitle race={row.race} /> : sentence(row.finding.message)}
            isTitleEnough={!row.race}
            isOpen={row === open}
            onToggle={() => toggle(row)}
            reveal={row === open && focus?.finding === row.index && focus}
          />
        ))}
      </ul>
      {rows.length > 0 && !matching.length && <p class="faint">None matches that.</p>}
      {more}
      <Suppressed origin={origin} findings={result.suppressed} />
    </>
  );
}
