import { expect, test } from 'vitest';
import { queryOf, settingsFrom } from '../../demos/engines/settings.js';

const usual = { engine: 'a', hours: 12, hasBlueLamp: false, shift: 0, frozen: true };
const read = (search: string): unknown => settingsFrom(search, ['a', 'b'], usual);

test('every setting goes through the address, and a wrong one there is passed over', () => {
  const chosen = { engine: 'b', hours: 0, hasBlueLamp: true, shift: -7, frozen: false };
  expect(read(queryOf(chosen, usual))).toEqual(chosen);
  expect(read('?engine=constructor&hours=noon&shift=1e9')).toEqual({ ...usual, shift: 48 });
});
