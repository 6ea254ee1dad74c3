// A first example, with words that follow what the user has done to it.
import type { JSX } from "preact";
import type { Picture, Source } from "./engine";

export const lessonSource: Source = {
  path: "heddle-lesson.c",
  line: 3,
  text: `double a[1000][1000];
void lesson(int n) {
    for (int i = 1; i < n; i++)
        for (int j = 1; j < n; j++)
            a[i][j] = a[i - 1][j - 1] + 1;
}
`,
};

function words({ illegal, loops }: Picture, hasSteps: boolean): [string, string] {
  if (illegal)
    return [
      "A red arrow runs backwards.",
      "A dot would run before the one whose value it needs, so the results would change. Nothing is lost: go on from here, or press Undo.",
    ];
  if (loops[0]?.parallel)
    return [
      "That is all there is to it.",
      "No arrow leaves its column, so the columns can run at the same time, and the code below now says so. Choose a nest of your own above.",
    ];
  if (hasSteps)
    return [
      "Still legal, but the arrows cross from column to column.",
      "Press Undo. Then drag the diamond at the top right to the left, as far as the green mark.",
    ];
  return [
    "Each dot is one run of the statement, and an arrow leads to a dot that needs its value.",
    "The program runs the columns from left to right, each from the bottom up. Drag the diamond at the top right to the left, until the arrows stand upright.",
  ];
}

export function Lesson({
  picture,
  hasSteps,
}: {
  picture: Picture;
  hasSteps: boolean;
}): JSX.Element {
  const [headline, more] = words(picture, hasSteps);
  return (
    <p class="lesson">
      <strong>{headline}</strong> {more}
    </p>
  );
}
