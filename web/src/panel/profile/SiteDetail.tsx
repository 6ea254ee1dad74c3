// One site's curve, and what the whole program would gain if it changed.
import type { JSX } from "preact";
import { largeCurve } from "../../charts/curve";
import { inPage } from "../../charts/palette";
import type { Outlook, Profile, Site } from "../../model/board";
import { gainOn } from "../../model/forecast";
import { exact, plural, ratio, siteName } from "../../model/format";
import { memoryLimit } from "./limits";

interface SiteProps {
  profile: Profile;
  site: Site;
  cores: number;
}

export function Curve({ profile, site, cores }: SiteProps): JSX.Element {
  return (
    <div
      class="curve"
      role="img"
      aria-label={`The time of ${siteName(site)} against cores. It can use ${ratio(site.parallelism)}.`}
      dangerouslySetInnerHTML={{ __html: largeCurve(profile, site, cores, inPage) }}
    />
  );
}

export function SiteDetail(props: SiteProps): JSX.Element {
  const { profile, site, cores } = props;
  const whatIf = (change: string, outlook: Outlook): JSX.Element => (
    <p>
      <span class="gain">
        {site.what_if.exact && !memoryLimit(site) ? "" : "≤ "}
        {ratio(gainOn(profile, outlook, cores))}×
      </span>{" "}
      if it were {change}
    </p>
  );
  return (
    <div class="site-detail">
      <Curve {...props} />
      <div>
        <h4>The whole program, on {plural(cores, "core")}</h4>
        {whatIf("twice as fast", site.what_if.twice_as_fast)}
        {whatIf("fully parallel", site.what_if.fully_parallel)}
        {memoryLimit(site) && (
          <p>It is probably bound by memory, so expect less from more cores.</p>
        )}
        <p class="faint">
          It ran {plural(site.count, "time")}, {exact(site.count_on_span)} of them on the longest
          chain.
          {!site.what_if.exact && " ≤ marks a bound: another chain may become the longest first."}
        </p>
      </div>
    </div>
  );
}
