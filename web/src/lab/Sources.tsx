// The same interval in each variant's source, side by side.
import { diffArrays } from "diff";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Detail, TOTAL } from "./data";
import { Awaited, useInquiry } from "./inquiry";
import { Listing, Origin, linesOf } from "./Listing";
import { Time, VariantName, Verdict, type ViewProps } from "./parts";
import { referenceOf, settingOf } from "./sheets";

function changedLines(detail: Detail, reference: Detail | undefined): Set<number> {
  const trimmed = (each: Detail): string[] => linesOf(each).lines.map((line) => line.trim());
  const changed = new Set<number>();
  let at = 0;
  for (const part of reference?.source ? diffArrays(trimmed(reference), trimmed(detail)) : [])
    for (let i = 0; i < part.count && !part.removed; i++, at++) if (part.added) changed.add(at);
  return changed;
}

function Columns(props: ViewProps & { details: Detail[]; hidden: string[] }): JSX.Element {
  const { report, sheet, details } = props;
  const measures = sheet.lines.find((line) => line.interval === props.interval)?.measures;
  const reference = details.find(({ variant }) => variant === referenceOf(sheet));
  const placed = details.filter(({ file }) => file);
  const others = details.filter(({ file }) => !file).map(({ variant }) => variant);
  if (!placed.length)
    return (
      <p class="faint">
        {props.interval === TOTAL
          ? "The total is the whole run. Choose another interval to see its source."
          : "No source was recorded with these timings."}
      </p>
    );
  return (
    <>
      <div class="sources">
        {placed
          .filter(({ variant }) => !props.hidden.includes(variant))
          .map((detail) => {
            const measure = measures?.get(detail.variant);
            const flags = detail.setup?.flags;
            return (
              <section key={detail.variant} aria-label={detail.variant}>
                <h3>
                  <VariantName report={report} variant={detail.variant} />
                  {measure && <Time measure={measure} />}
                  {measure && <Verdict measure={measure} />}
                </h3>
                <code class="faint">{typeof flags === "string" && flags}</code>
                <Origin host={props.results.host} detail={detail} />
                <Listing detail={detail} changed={changedLines(detail, reference)} />
              </section>
            );
          })}
      </div>
      <ul class="legend">
        {reference?.source && <li>Shaded lines differ from those of {reference.variant}.</li>}
        {others.length > 0 && <li>There is no source of it for {others.join(", ")}.</li>}
      </ul>
    </>
  );
}

export function Sources(props: ViewProps): JSX.Element {
  const { sheet, sweep, interval } = props;
  const query = { ...settingOf(sheet), variant: sheet.variants, sweep, word: interval };
  const reply = useInquiry(props.results, "show", query);
  const [hidden, setHidden] = useState<string[]>([]);
  const toggle = (variant: string): void =>
    setHidden(
      hidden.includes(variant) ? hidden.filter((each) => each !== variant) : [...hidden, variant],
    );
  return (
    <>
      <div class="buttons" role="group" aria-label="Variants to show">
        {sheet.variants.map((variant) => (
          <button
            key={variant}
            class="chip"
            aria-pressed={!hidden.includes(variant)}
            onClick={() => toggle(variant)}
          >
            <VariantName report={props.report} variant={variant} />
          </button>
        ))}
      </div>
      <Awaited reply={reply}>
        {({ cells }) => <Columns {...props} details={cells} hidden={hidden} />}
      </Awaited>
    </>
  );
}
