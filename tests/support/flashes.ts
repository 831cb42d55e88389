/** The most flashes that a pixel has in any second: WCAG's pairs of opposing changes of 0.1, the darker side under 0.8. */
export function mostFlashes(series: readonly number[], frameRate: number): number {
  const turns: number[] = [];
  let [low, high, direction] = [series[0], series[0], 0];
  series.forEach((value, frame) => {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
    const turn =
      direction <= 0 && value - low >= 0.1 && low < 0.8
        ? 1
        : direction >= 0 && high - value >= 0.1 && value < 0.8
          ? -1
          : 0;
    if (turn === 0) return;
    turns.push(frame);
    [low, high, direction] = [value, value, turn];
  });
  return (
    Math.max(0, ...turns.map((start) => turns.filter((frame) => frame >= start && frame <= start + frameRate).length)) /
    2
  );
}
