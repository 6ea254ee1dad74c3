// The table of calls, spawns and loops. A row opens to its curve, and to what a change would gain.
import { Fragment, type JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { heatOf, inPage } from "../../charts/palette";
import type { Profile, Site } from "../../model/board";
import { amount, brief, exact, percent, ratio, siteName } from "../../model/format";
import { Choice, Filter, PlaceLink, usePage, useReveal } from "../parts";
import type { PartProps } from "./ProfileView";
import { SiteDetail } from "./SiteDetail";

const FILTER_FROM = 15; // sites
const units = ["percent", "absolute"] as const;

interface Column {
  title: string;
  meaning: string;
  value: (site: Site) => number;
  /** Makes it a bar, of this share of the program's. */
  whole?: "work" | "span";
  cell?: (site: Site) => JSX.Element;
}

export function Change({ before, now }: { before?: number; now: number }): JSX.Element {
  if (!before && now) return <span class="change">new</span>;
  const share = before ? now / before - 1 : 0;
  if (Math.abs(share) < 0.005) return <span class="change">same</span>;
  return (
    <span class={`change ${share < 0 ? "better" : "worse"}`} title="Against the last run">
      {share < 0 ? "▼" : "▲"} {share >= 9 ? `${ratio(share + 1)}×` : percent(Math.abs(share))}
    </span>
  );
}

const columns: Column[] = [
  { title: "Work", meaning: "with all that it calls", value: (site) => site.work, whole: "work" },
  {
    title: "Own work",
    meaning: "without what it calls",
    value: (site) => site.local_work,
    whole: "work",
  },
  { title: "Span", meaning: "of the longest chain", value: (site) => site.on_span, whole: "span" },
  {
    title: "Own span",
    meaning: "without what it calls",
    value: (site) => site.local_span,
    whole: "span",
  },
  {
    title: "Parallel",
    meaning: "cores it can use",
    value: (site) => site.parallelism,
    cell: (site) => <>{ratio(site.parallelism)}</>,
  },
  {
    title: "Runs",
    meaning: "if many, run it less",
    value: (site) => site.count,
    cell: (site) => <span title={`${exact(site.count)} times`}>{brief(site.count)}</span>,
  },
];

const changeColumn: Column = {
  title: "Change",
  meaning: "in work, since last run",
  value: (site) => site.work - (site.previous?.work ?? 0),
  cell: (site) => <Change before={site.previous?.work} now={site.work} />,
};

function Cell(props: {
  profile: Profile;
  site: Site;
  column: Column;
  isAbsolute: boolean;
}): JSX.Element {
  const { profile, site, column } = props;
  if (!column.whole) return <td>{column.cell?.(site)}</td>;
  const value = column.value(site);
  const share = Math.min(1, value / Math.max(profile[column.whole], 1));
  return (
    <td
      class="share"
      title={`${exact(value)} ${profile.unit}, ${percent(share)} of the ${column.whole}`}
    >
      {props.isAbsolute ? amount(profile, value) : percent(share)}
      <span class="bar">
        <span style={{ width: `${100 * share}%`, background: heatOf(inPage, share) }} />
      </span>
    </td>
  );
}

function Name(
  props: PartProps & { site: Site; isOpen: boolean; onToggle: () => void; reveal: unknown },
): JSX.Element {
  const button = useReveal<HTMLButtonElement>(props.reveal);
  return (
    <th scope="row">
      <button
        ref={button}
        class="toggle"
        aria-expanded={props.isOpen}
        title={siteName(props.site)}
        onClick={props.onToggle}
      >
        <span class="title">{siteName(props.site)}</span>
      </button>
      <PlaceLink origin={props.origin} place={props.site} />
    </th>
  );
}

interface Order {
  column: Column;
  isRising: boolean;
}

function Heading({
  column,
  order,
  onOrder,
}: {
  column: Column;
  order: Order;
  onOrder: (order: Order) => void;
}): JSX.Element {
  const isSorted = order.column === column;
  return (
    <th
      scope="col"
      aria-sort={isSorted ? (order.isRising ? "ascending" : "descending") : undefined}
    >
      <button onClick={() => onOrder({ column, isRising: isSorted && !order.isRising })}>
        <b>
          {column.title}
          {isSorted && (order.isRising ? "\u00a0↑" : "\u00a0↓")}
        </b>
        <small>{column.meaning}</small>
      </button>
    </th>
  );
}

function Threshold({ host, settings }: PartProps): JSX.Element {
  const onInput = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    if (input.value && input.checkValidity())
      host.changeSettings({ ...settings, threshold: input.valueAsNumber });
  };
  return (
    <label class="threshold">
      The gutter has a curve for each site over{" "}
      <input
        type="number"
        aria-label="Threshold"
        min={0}
        max={100}
        step="any"
        defaultValue={settings.threshold}
        onInput={onInput}
      />
      % of the work.
    </label>
  );
}

export function Sites(props: PartProps): JSX.Element {
  const { profile, focus } = props;
  const [order, setOrder] = useState<Order>({
    column: columns[0] ?? changeColumn,
    isRising: false,
  });
  const [unit, setUnit] = useState<(typeof units)[number]>("percent");
  const [words, setWords] = useState("");
  const [open, setOpen] = useState<Site>();
  useEffect(() => {
    if (focus?.site === undefined) return;
    setOpen(profile.sites[focus.site]);
    setWords("");
  }, [focus]);
  const rows = useMemo(() => {
    const { column, isRising } = order;
    return profile.sites
      .filter((site) =>
        `${siteName(site)} ${site.file ?? ""}`.toLowerCase().includes(words.toLowerCase()),
      )
      .sort((a, b) => (column.value(b) - column.value(a)) * (isRising ? -1 : 1));
  }, [profile, order, words]);
  const [shown, more] = usePage(rows, (site) => site === open);
  const shownColumns = profile.previous ? [...columns, changeColumn] : columns;
  const toggle = (site: Site): void => {
    setOpen(site === open ? undefined : site);
    if (site !== open) props.host.jump(props.origin.tool, site);
  };
  return (
    <section>
      <div class="heading">
        <h3>Calls, spawns and loops</h3>
        {profile.sites.length >= FILTER_FROM && (
          <Filter label="Filter" value={words} onChange={setWords} />
        )}
        <Choice label="Units" options={units} value={unit} onChange={setUnit} />
      </div>
      <div class="scroller">
        <table class="sites">
          <thead>
            <tr>
              <th scope="col">
                <b>Site</b>
                <small>open one to see its gains</small>
              </th>
              {shownColumns.map((column) => (
                <Heading key={column.title} column={column} order={order} onOrder={setOrder} />
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((site, index) => (
              <Fragment key={index}>
                <tr class={site === open ? "open" : ""}>
                  <Name
                    {...props}
                    site={site}
                    isOpen={site === open}
                    onToggle={() => toggle(site)}
                    reveal={site === open && profile.sites[focus?.site ?? -1] === site && focus}
                  />
                  {shownColumns.map((column) => (
                    <Cell
                      key={column.title}
                      profile={profile}
                      site={site}
                      column={column}
                      isAbsolute={unit === "absolute"}
                    />
                  ))}
                </tr>
                {site === open && (
                  <tr class="detail">
                    <td colSpan={shownColumns.length + 1}>
                      <SiteDetail {...props} site={site} />
                    </td>
                  </tr>
                )}
              </Fragment>
            ))}
          </tbody>
        </table>
      </div>
      {more}
      <p class="faint">
        Work and span add up to over 100%, since a row includes the rows that it calls. To find the
        code that is slow itself, sort by own work. <Threshold {...props} />
      </p>
    </section>
  );
}
