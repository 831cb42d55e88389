import type { Shell } from './shell.js';

/** Asks for a file, and hands it to `open`. */
export function pickFile(shell: Shell, accept: string, open: (file: File) => Promise<void>): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept });
  input.addEventListener('change', () => void shell.attempt(() => input.files?.[0] && open(input.files[0])));
  input.click();
}

/** Hands any file that is dropped on the page to `open`. */
export function acceptDrops(shell: Shell, open: (file: File) => Promise<void>): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void shell.attempt(() => open(file));
  });
}

/** Offers JSON text as a file to save. */
export function download(name: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
