// The project's name, the status tile, and the buttons that concern the whole workbench.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { projectOf, toolsOf } from "../model/board";
import { baseName } from "../model/format";
import { type Verdict, overallVerdict, toolVerdict } from "../model/status";
import { Sign, sentence, useNow } from "../panel/parts";
import type { Bench } from "./bench";

/** Good news is of the files on disk, and says nothing of edits that are not there yet. */
function verdictOf(bench: Bench, now: number): Verdict {
  if (!bench.isConnected) return { tone: "doubtful", words: "No connection", time: "" };
  const verdict = overallVerdict(bench.board, now);
  const [first, ...others] = bench.documents.editedPaths();
  if (first === undefined) return verdict;
  const unsaved = others.length ? `${others.length + 1} files are` : `${baseName(first)} is`;
  return {
    ...verdict,
    tone: verdict.tone === "good" ? "idle" : verdict.tone,
    time: `${verdict.time} · ${unsaved} not saved`,
  };
}

function StatusTile({ bench, name }: { bench: Bench; name: string }): JSX.Element {
  const now = useNow();
  const { tone, words, time, tool, progress } = verdictOf(bench, now);
  const working = toolsOf(bench.board)
    .map((each) => ({ ...toolVerdict(bench.board, each, now), tool: each }))
    .find(
      (verdict) => verdict.tone === "busy" && verdict.words !== "waiting" && verdict.tool !== tool,
    );
  useEffect(() => {
    document.title = `${sentence(words)} · ${name} · Heddle`;
  }, [words, name]);
  return (
    <>
      <button class={`tile ${tone}`} onClick={() => tool && bench.set({ focus: { tool } })}>
        <Sign tone={tone} />
        <strong role="status" class="title">
          {sentence(words)}
        </strong>
        <span>{time}</span>
        {progress !== undefined && (
          <span class="progress" style={{ width: `${100 * progress}%` }} />
        )}
      </button>
      {working && bench.isConnected && (
        <span class="faint title">
          {working.tool}: {working.words}
          {working.time && `, ${working.time}`}
        </span>
      )}
    </>
  );
}

export function TopBar({ bench, onGuide }: { bench: Bench; onGuide: () => void }): JSX.Element {
  const project = projectOf(bench.board);
  const name = baseName(project?.root ?? "");
  const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  return (
    <header class="top">
      <svg class="logo" viewBox="0 0 16 16" aria-hidden="true">
        <path d="M3 1v14M8 1v14M13 1v14M0 8h5.5M10.5 8H16" />
      </svg>
      <h1>Heddle</h1>
      <span class="project title" title={project?.root}>
        {name}
        {project?.remote && <span class="faint"> on {project.remote.host}</span>}
        {bench.isReport && <span class="faint"> report</span>}
      </span>
      <StatusTile bench={bench} name={name} />
      <span class="spring" />
      {bench.host.runAgain && toolsOf(bench.board).length > 0 && (
        <>
          <button onClick={() => bench.host.runAgain?.()}>Run again</button>
          <button onClick={() => bench.host.pause?.(!project?.paused)}>
            {project?.paused ? "Resume" : "Pause"}
          </button>
        </>
      )}
      <button onClick={() => bench.prefer({ theme: other })} title={`Use the ${other} theme`}>
        {sentence(other)}
      </button>
      <button onClick={onGuide}>Guide</button>
    </header>
  );
}
