// What the command says while it works: lines, and a bar for the long tasks.

/** Standard error, or as much of it as is needed. */
export interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

const BAR_WIDTH = 30;
const DEFAULT_COLUMNS = 80;
/** A pipe is told when a task has done each of this many parts. */
const PIPED_PARTS = 2;
const ERASE_LINE = '\r\x1b[K';

export class Progress {
  readonly #terminal: Terminal;
  #task = '';
  #partsTold = 0;
  /** The bar that is on a terminal's last line. */
  #bar = '';

  constructor(terminal: Terminal = process.stderr) {
    this.#terminal = terminal;
  }

  /** Prints a line, above any bar. */
  say(line: string): void {
    if (this.#bar) this.#terminal.write(ERASE_LINE);
    console.error(line);
    if (this.#bar) this.#terminal.write(this.#bar);
  }

  /** `share` runs from 0 to 1. */
  show(task: string, share: number): void {
    if (task !== this.#task) this.#partsTold = 0;
    this.#task = task;
    const percent = Math.floor(100 * share);
    const parts = Math.floor(PIPED_PARTS * share);
    const isOnTerminal = this.#terminal.isTTY === true;
    if (isOnTerminal && share < 1) return this.#drawBar(task, share, percent);
    if (parts <= this.#partsTold) return;
    this.#partsTold = parts;
    this.clear();
    this.say(`${task}: ${percent}%`);
  }

  /** Takes away the bar of a task that will not finish. */
  clear(): void {
    if (this.#bar) this.#terminal.write(ERASE_LINE);
    this.#bar = '';
  }

  #drawBar(task: string, share: number, percent: number): void {
    // A line that wraps cannot be redrawn.
    const room = (this.#terminal.columns || DEFAULT_COLUMNS) - 1;
    const width = Math.min(BAR_WIDTH, room - `${task} [] 99%`.length);
    const filled = '#'.repeat(Math.floor(Math.max(width, 0) * share)).padEnd(width, '-');
    const bar = (width > 0 ? `${task} [${filled}] ${percent}%` : `${percent}%`).slice(0, room);
    if (bar !== this.#bar) this.#terminal.write(ERASE_LINE + bar);
    this.#bar = bar;
  }
}
