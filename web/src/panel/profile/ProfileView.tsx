// The profile: what to do first, and then the figures that say why.
import type { JSX } from "preact";
import { type Advice, type Profile, type Result, partOf } from "../../model/board";
import { gainOn, speedupOn } from "../../model/forecast";
import { amount, exact, plural, ratio } from "../../model/format";
import type { PanelProps } from "../Panel";
import { type Origin, PlaceLink, sentence } from "../parts";
import { Snippet } from "../Snippet";
import { CriticalPath } from "./CriticalPath";
import { memoryLimit } from "./limits";
import { Ranks } from "./Ranks";
import { Change, Sites } from "./Sites";
import { Speedup } from "./Speedup";

const USUAL_CORES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024];

interface ProfileProps extends PanelProps {
  origin: Origin;
  result: Result;
  profile: Profile;
}

export type PartProps = ProfileProps & { cores: number };

function CoreSlider({ profile, host, settings, cores }: PartProps): JSX.Element {
  const steps = [...new Set([...USUAL_CORES, profile.speedup.cores, cores])].sort((a, b) => a - b);
  const { least, most } = speedupOn(profile, cores);
  return (
    <label class="cores">
      <span>
        On <strong>{plural(cores, "core")}</strong>
      </span>
      <input
        type="range"
        aria-label="Cores"
        aria-valuetext={plural(cores, "core")}
        max={steps.length - 1}
        value={steps.indexOf(cores)}
        onInput={(event) =>
          host.changeSettings({
            ...settings,
            cores: steps[event.currentTarget.valueAsNumber] ?? null,
          })
        }
      />
      <output>
        <strong>
          {ratio(least) === ratio(most) ? ratio(most) : `${ratio(least)} to ${ratio(most)}`}
        </strong>{" "}
        {memoryLimit(profile) ? "times as fast, or less" : "times as fast as on one"}
      </output>
    </label>
  );
}

function AdviceCard({
  advice,
  isBest,
  ...props
}: PartProps & { advice: Advice; isBest: boolean }): JSX.Element {
  const { origin, profile, cores } = props;
  return (
    <details class="advice" open={isBest}>
      <summary>
        <span
          class="gain"
          title={`How many times as fast the whole program would be, on ${plural(cores, "core")}`}
        >
          {advice.exact && !memoryLimit(advice) ? "" : "≤ "}
          {ratio(gainOn(profile, advice, cores))}×
        </span>
        <span class="title">{sentence(advice.title)}</span>
        <PlaceLink origin={origin} place={advice} />
      </summary>
      <Snippet origin={origin} result={props.result} place={advice} around={0} />
      <p>{advice.why}</p>
    </details>
  );
}

function AdviceList(props: PartProps): JSX.Element {
  const { profile, cores } = props;
  const ranked =
    cores === profile.speedup.cores
      ? profile.advice
      : [...profile.advice].sort((a, b) => gainOn(profile, b, cores) - gainOn(profile, a, cores));
  return (
    <section>
      <h3>
        What to change first <small>and how many times as fast it would make the program</small>
      </h3>
      {ranked.map((advice, index) => (
        <AdviceCard
          key={`${advice.title} ${advice.line}`}
          {...props}
          advice={advice}
          isBest={index === 0}
        />
      ))}
      {!ranked.length && (
        <p class="faint">
          No one change would gain much on {plural(profile.speedup.cores, "core")}.
        </p>
      )}
    </section>
  );
}

function Totals({ profile }: PartProps): JSX.Element {
  const unit = profile.unit === "instructions" ? "instructions" : "";
  const total = (name: "work" | "span", meaning: string): JSX.Element => (
    <div title={`${exact(profile[name])} ${profile.unit}`}>
      <dt>
        {sentence(name)}{" "}
        {profile.previous && <Change before={profile.previous[name]} now={profile[name]} />}
      </dt>
      <dd>
        {amount(profile, profile[name])} <small>{unit}</small>
      </dd>
      <dd class="faint">{meaning}</dd>
    </div>
  );
  return (
    <dl class="totals">
      {total("work", "all that the program does")}
      {total("span", "its longest chain of steps")}
      <div>
        <dt>Parallelism</dt>
        <dd>{ratio(profile.parallelism)}</dd>
        <dd class="faint">work ÷ span: cores it can keep busy</dd>
      </div>
    </dl>
  );
}

export function ProfileView(props: ProfileProps): JSX.Element {
  const part = { ...props, cores: props.settings.cores ?? props.profile.speedup.cores };
  const limit = memoryLimit(props.profile);
  const extent = partOf(props.result);
  return (
    <div class="profile">
      <CoreSlider {...part} />
      {limit && (
        <p class="faint">
          The speed-up is probably less: memory holds back the loop at{" "}
          <PlaceLink origin={props.origin} place={limit} />
        </p>
      )}
      {extent && <p class="faint">These figures are only for {extent}.</p>}
      <Ranks {...part} />
      <AdviceList {...part} />
      <Totals {...part} />
      <Sites {...part} />
      <CriticalPath {...part} />
      <Speedup {...part} />
    </div>
  );
}
