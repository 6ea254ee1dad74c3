// The editor, with what must be said about its file.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { profileOf } from "../model/board";
import { gainOn } from "../model/forecast";
import { percent, placeName, plural, ratio, siteName } from "../model/format";
import { Sign } from "../panel/parts";
import { memoryLimit } from "../panel/profile/limits";
import { Curve } from "../panel/profile/SiteDetail";
import type { Bench } from "./bench";
import { formatName } from "./encoding";

const POPOVER_HEIGHT = 310;

function Popover({ bench }: { bench: Bench }): JSX.Element | null {
  const profile = profileOf(bench.board);
  if (!bench.hover || !profile) return null;
  const {
    mark: { site },
    box,
  } = bench.hover;
  const cores = bench.settings.cores ?? profile.speedup.cores;
  const isExact = site.what_if.exact && !memoryLimit(site);
  const top = box.bottom + POPOVER_HEIGHT < innerHeight ? box.bottom + 6 : box.top - POPOVER_HEIGHT;
  return (
    <div class="popover" role="tooltip" style={{ left: `${box.left}px`, top: `${top}px` }}>
      <h4 class="title">{siteName(site)}</h4>
      <p class="faint">
        {percent(site.work / profile.work)} of the work, and ran {plural(site.count, "time")}
      </p>
      <Curve profile={profile} site={site} cores={cores} />
      <p class="faint">
        Were it fully parallel, the program would be {isExact ? "" : "at most "}
        {ratio(gainOn(profile, site.what_if.fully_parallel, cores))} times as fast. Click for its
        row.
      </p>
    </div>
  );
}

function Warnings({ bench: { documents } }: { bench: Bench }): JSX.Element {
  const { current, complaint } = documents;
  return (
    <div role="alert">
      {complaint && (
        <p class="banner doubtful">
          <Sign tone="doubtful" /> <span>{complaint}</span>
          <button onClick={() => documents.complain("")}>Dismiss</button>
        </p>
      )}
      {current?.clash && (
        <p class="banner doubtful">
          <Sign tone="doubtful" />
          <span>
            This file has changed on disk as well. Load that version; Undo then brings yours back.
          </span>
          <button onClick={() => documents.takeDiskVersion()}>Load it</button>
        </p>
      )}
      {current?.isDeleted && (
        <p class="banner doubtful">
          <Sign tone="doubtful" />{" "}
          <span>This file has gone from the disk. Saving writes it again.</span>
        </p>
      )}
    </div>
  );
}

/** Says why lines are lit, and leads to those in other files. */
function LitNote({ bench }: { bench: Bench }): JSX.Element | null {
  const { tool, places, label } = bench.lit;
  const path = bench.documents.current?.path;
  const elsewhere = places.find(({ file }) => file !== path);
  if (!places.some(({ file }) => file === path)) return null;
  return (
    <>
      <span class="lit-note title">Lit: {label}</span>
      {elsewhere && (
        <button class="place" onClick={() => bench.host.jump(tool, elsewhere)}>
          also {placeName(elsewhere)}
        </button>
      )}
    </>
  );
}

export function EditorPane({ bench }: { bench: Bench }): JSX.Element {
  const { documents } = bench;
  const { current } = documents;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(documents.view.dom), [documents]);
  const isEdited = !!current && documents.isEdited(current.path);
  return (
    <main class="editor">
      <div class="file-bar">
        <strong class="title">{current?.path}</strong>
        <LitNote bench={bench} />
        <span class="spring" />
        {current && !bench.isReport && (
          <>
            <span class="faint">{isEdited ? "Not saved" : formatName(current.format)}</span>
            <button
              class={isEdited ? "primary" : ""}
              title="Save, and run the tools (Ctrl+S)"
              onClick={() => void documents.save()}
            >
              Save
            </button>
          </>
        )}
      </div>
      <Warnings bench={bench} />
      <div class="holder" ref={holder} hidden={!current} />
      {!current && (
        <p class="faint vacant">
          {bench.paths.length ? "Choose a file." : "There is no source to show."}
        </p>
      )}
      <div class="footnote faint">
        {profileOf(bench.board) &&
          `Curves: time against cores, for each site over ${bench.settings.threshold}% of the work. ×N: times run.`}
      </div>
      <Popover bench={bench} />
    </main>
  );
}
