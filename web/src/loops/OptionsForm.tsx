// What the user vouches for, and how parallel loops are written.
import type { JSX } from "preact";
import type { Options } from "./engine";

export function OptionsForm({
  options,
  onChange,
}: {
  options: Options;
  onChange: (changes: Partial<Options>) => void;
}): JSX.Element {
  const names = (field: "pure" | "disjoint", label: string): JSX.Element => (
    <label>
      {label}
      <input
        placeholder="names, or all"
        value={options[field]}
        onChange={(event) => onChange({ [field]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <div class="controls options">
      <label>
        Parallel loops
        <select
          value={options.parallel}
          onChange={(event) =>
            onChange({ parallel: event.currentTarget.value as Options["parallel"] })
          }
        >
          <option value="omp">OpenMP</option>
          <option value="cilk">cilk_for</option>
          <option value="none">Not marked</option>
        </select>
      </label>
      {names("pure", "Pure functions")}
      {names("disjoint", "Pointers that overlap nothing")}
      <label>
        <input
          type="checkbox"
          checked={options.reorders_sums}
          onChange={(event) => onChange({ reorders_sums: event.currentTarget.checked })}
        />
        Sums may round differently
      </label>
    </div>
  );
}
