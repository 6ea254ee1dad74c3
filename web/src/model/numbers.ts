// Arithmetic that JavaScript lacks.

/** `least` wins if the two bounds cross. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
