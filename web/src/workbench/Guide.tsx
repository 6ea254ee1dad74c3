// What a first visit needs to know. It stands beside the work, and blocks none of it.
import type { JSX } from "preact";

const keys = [
  ["F8", "next finding; with Shift, the one before"],
  ["Alt+Enter", "show the cursor's line in the panel"],
  ["F6", "files, editor, panel"],
  ["Ctrl+F", "find"],
];

export function Guide({
  isReport,
  onClose,
}: {
  isReport: boolean;
  onClose: () => void;
}): JSX.Element {
  return (
    <aside class="guide" aria-label="Guide">
      <div>
        <h3>{isReport ? "This is a report" : "Save, and the answers arrive"}</h3>
        <p>
          {isReport
            ? "It holds one run of each tool, with the source as it was then."
            : "Press Ctrl+S here, or save in any editor. Heddle builds and runs a private copy, as heddle.yaml says."}
        </p>
      </div>
      <div>
        <h3>
          <span class="fault error">!</span> A marker is a fault
        </h3>
        <p>Click it for both ends of a race, their callers and the fix.</p>
      </div>
      <div>
        <h3>A curve is where time goes</h3>
        <p>A flat one gains nothing from more cores. The Profile tab says what to change first.</p>
      </div>
      <dl>
        {keys.map(([key, does]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <button class="primary" onClick={onClose}>
        Close
      </button>
    </aside>
  );
}
