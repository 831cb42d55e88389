import { element } from '../shell/dom.js';
import type { Shell } from '../shell/shell.js';
import { TABS, type EditorState, type Tab } from './state.js';
import { TOOLS } from './tools/tools.js';

export function addTabs(shell: Shell, state: EditorState, changed: () => void): void {
  const bar = element(shell.header, 'nav', { role: 'tablist' });
  shell.header.querySelector('h1')!.after(bar);
  const open = (tab: Tab): void => {
    state.tab = tab;
    state.letGo();
    for (const button of bar.children) button.ariaSelected = String(button.textContent === tab);
    shell.say(TOOLS[tab].help[matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse']);
  };
  for (const tab of TABS) {
    element(bar, 'button', { role: 'tab', textContent: tab }).addEventListener('click', () => {
      open(tab);
      changed();
      shell.gui.$children.scrollTop = 0;
    });
  }
  open(state.tab);
}
