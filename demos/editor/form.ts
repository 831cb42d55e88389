// Panel rows that show whatever their getters give. They are never rebuilt, so none vanishes under a pointer or a caret.
import type { Controller, GUI } from 'lil-gui';
import { isTextField } from '../shell/dom.js';
import type { Shell } from '../shell/shell.js';

type Choices<Value> = readonly (readonly [label: string, value: Value])[];
type Get<Value> = () => Value;
type Put<Value> = (value: Value) => unknown;

/** Applies what is being typed, before anything else changes what the field stands for. */
export function finishTyping(): void {
  if (isTextField(document.activeElement)) document.activeElement.blur();
}

export const plainChoices = (values: readonly string[]): Choices<string> => values.map((value) => [value, value]);

/** With a choice of none, and with a value that a file brought even if it is not among them. */
export function optionalChoices<Value extends string | number>(
  none: string,
  values: readonly Value[],
  current: Value | undefined,
): Choices<Value | undefined> {
  const all = current === undefined || values.includes(current) ? values : [...values, current];
  return [[none, undefined], ...all.map((value) => [String(value), value] as const)];
}

interface Edits {
  /** Makes what was changed one step to undo. */
  commit(): void;
  /** Drops what was changed. */
  revert(): void;
}

interface Shared {
  readonly shell: Shell;
  readonly edits: Edits;
  readonly updates: (() => void)[];
}

export class Form {
  readonly gui: GUI;
  readonly #shared: Shared;
  readonly #isShown: () => boolean;

  private constructor(shared: Shared, gui: GUI, isShown: () => boolean) {
    this.#shared = shared;
    this.gui = gui;
    this.#isShown = isShown;
  }

  static create(shell: Shell, edits: Edits): Form {
    addEventListener('pointerdown', ({ target }) => target === document.activeElement || finishTyping(), true);
    // A field may show a value rounded, so putting back what it showed is not enough.
    shell.gui.domElement.addEventListener('cancel', () => edits.revert());
    return new Form({ shell, edits, updates: [] }, shell.gui, () => true);
  }

  /** Brings every row up to date. */
  refresh(): void {
    for (const update of this.#shared.updates) update();
    this.#shared.shell.redraw();
  }

  folder(title: string, isShown: () => boolean = () => true): Form {
    const form = new Form(this.#shared, this.gui.addFolder(title), () => this.#isShown() && isShown());
    this.#shared.updates.push(() => form.gui.show(form.#isShown()));
    return form;
  }

  /** For rows that exist only under a condition. Their getters and setters may rely on it. */
  when(isShown: () => boolean): Form {
    return new Form(this.#shared, this.gui, () => this.#isShown() && isShown());
  }

  button(label: string, action: () => unknown): void {
    const control = this.gui.add({ press: () => this.#apply(action, true) }, 'press').name(label);
    this.#watch(control, () => {});
  }

  /** It is applied when typing ends. */
  text(label: string, get: Get<string>, set: Put<string>): void {
    const control = this.gui.add({ value: '' }, 'value').name(label);
    control.onFinishChange((value: string) => this.#apply(() => value === get() || set(value), true));
    this.#showValue(control, get);
  }

  /** It is applied when typing ends. */
  number(label: string, [min, max]: readonly number[], get: Get<number>, set: Put<number>): void {
    const control = this.gui.add({ value: 0 }, 'value').name(label);
    const check = (value: number): number => {
      if (value >= min && value <= max) return value;
      throw new Error(`${label} must be from ${min} to ${max}.`);
    };
    control.onFinishChange((value: number) => this.#apply(() => value === get() || set(check(value)), true));
    this.#showValue(control, get);
  }

  slider(label: string, [min, max, step]: readonly number[], get: Get<number>, set: Put<number>): void {
    this.#live(this.gui.add({ value: min }, 'value', min, max, step).name(label), get, set);
  }

  checkbox(label: string, get: Get<boolean>, set: Put<boolean>): void {
    this.#live(this.gui.add({ value: false }, 'value').name(label), get, set);
  }

  color(label: string, get: Get<string>, set: Put<string>): void {
    const control = this.#live(this.gui.addColor({ value: '#ffffff' }, 'value').name(label), get, set);
    // The panel hears of the end of a pick only when the swatch loses the focus.
    control.domElement.addEventListener('change', () => this.#apply(() => {}, true));
  }

  choice<Value>(label: string, choices: Get<Choices<Value>>, get: Get<Value>, set: Put<Value>): void {
    let shown: Choices<Value> = [];
    const control = this.gui.add({ value: '' }, 'value', ['']).name(label);
    const select = control.domElement.querySelector('select')!;
    control.onChange(() => {
      const [, value] = shown[select.selectedIndex] ?? [];
      this.#apply(() => set(value as Value), true);
    });
    this.#watch(control, () => {
      const wanted = choices();
      if (JSON.stringify(wanted) !== JSON.stringify(shown)) control.options(distinctLabels(wanted));
      shown = wanted;
      const place = shown.findIndex(([, value]) => value === get());
      Object.assign(control.object, { value: distinctLabels(shown)[place] ?? '' });
      control.updateDisplay();
    });
  }

  /** Changes show at once, and become one step to undo when the control is let go. */
  #live<Value>(control: Controller, get: Get<Value>, set: Put<Value>): Controller {
    control.onChange((value: Value) => this.#apply(() => set(value), false));
    control.onFinishChange(() => this.#apply(() => {}, true));
    this.#showValue(control, get);
    return control;
  }

  #showValue(control: Controller, get: Get<unknown>): void {
    this.#watch(control, () => {
      if (isTextField(document.activeElement) && control.domElement.contains(document.activeElement)) return;
      Object.assign(control.object, { value: get() });
      control.updateDisplay();
    });
  }

  #watch(control: Controller, update: () => void): void {
    this.#shared.updates.push(() => {
      const isShown = this.#isShown();
      control.show(isShown).enable(isShown);
      if (isShown) update();
    });
  }

  #apply(action: () => unknown, endsEdit: boolean): void {
    if (!this.#isShown()) return;
    const { shell, edits } = this.#shared;
    const done = shell.attempt(action);
    if (endsEdit) edits.commit();
    this.refresh();
    void done.then(() => this.refresh());
  }
}

/** Labels that are alike get more spaces at their ends. */
function distinctLabels(choices: Choices<unknown>): string[] {
  const seen = new Map<string, number>();
  return choices.map(([label]) => {
    const count = seen.get(label) ?? 0;
    seen.set(label, count + 1);
    return label + ' '.repeat(count);
  });
}
