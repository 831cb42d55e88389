import { expect, onTestFinished, test, vi } from 'vitest';
import { Progress } from '../../src/node/progress.js';

/** A progress, and all that it has written. */
function watched(terminal: { isTTY?: boolean; columns?: number }): { progress: Progress; written: () => string } {
  let text = '';
  const spy = vi.spyOn(console, 'error').mockImplementation((line) => void (text += `${line}\n`));
  onTestFinished(() => spy.mockRestore());
  return { progress: new Progress({ ...terminal, write: (more) => (text += more) }), written: () => text };
}

/** The lines that a terminal is left with. */
const screenOf = (text: string): string[] => text.split('\n').map((line) => line.split('\r\x1b[K').at(-1)!);

test('a pipe gets a few plain lines, however many steps there are', () => {
  const { progress, written } = watched({});
  for (const task of ['Bouncing', 'Drawing']) for (let step = 0; step <= 1000; step++) progress.show(task, step / 1000);
  progress.show('Drawing', 1);
  expect(written()).toBe('Bouncing: 50%\nBouncing: 100%\nDrawing: 50%\nDrawing: 100%\n');
});

test('a terminal gets one bar, which lines go above and which leaves one line', () => {
  const { progress, written } = watched({ isTTY: true, columns: 25 });
  for (const share of [0, 0.2, 0.5]) progress.show('Drawing', share);
  progress.say('Wrote a.png');
  expect(screenOf(written())).toEqual(['Wrote a.png', 'Drawing [#####-----] 50%']);
  progress.show('Drawing', 1);
  progress.show('Failing', 0.5);
  progress.clear();
  expect(screenOf(written())).toEqual(['Wrote a.png', 'Drawing: 100%', '']);
});

test('a terminal too narrow for the bar gets the number', () => {
  const { progress, written } = watched({ isTTY: true, columns: 10 });
  progress.show('Drawing', 0.25);
  expect(screenOf(written())).toEqual(['25%']);
});
