// `npm test` without arguments runs this file in place of those that it imports. See support/schedule.ts.
import { describe } from 'vitest';
import { sharingFiles } from './support/schedule.js';

describe.each(sharingFiles())('%s', async (path) => {
  await import(/* @vite-ignore */ `../${path}`);
});
