// Runs before each test file. Any validation error fails the test that caused it.
import { afterEach, expect } from 'vitest';
import { deviceErrors, watchedDevices } from './watched-devices.js';

afterEach(async () => {
  for (const device of watchedDevices) await device.queue.onSubmittedWorkDone();
  expect(deviceErrors.splice(0)).toEqual([]);
});
