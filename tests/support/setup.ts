// Runs before each test file. Any validation error fails the test that caused it.
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { PipelineFamily } from '../../src/gpu/pipeline-family.js';
import { deviceErrors, watchedDevices } from './watched-devices.js';

/** The tests that check the pipelines which compile in the background. The others draw too few frames to gain by them. */
const WITH_BACKGROUND_COMPILES =
  /tests\/(renderer\/(materials|reference|water)\.|gpu\/constants\.|lights2d\/|renderer2d\/)/;

beforeEach(({ task }) => {
  if (!WITH_BACKGROUND_COMPILES.test(task.fullName))
    vi.spyOn(PipelineFamily.prototype, 'prepareSoon').mockReturnValue();
});

afterEach(async () => {
  for (const device of watchedDevices) await device.queue.onSubmittedWorkDone();
  expect(deviceErrors.splice(0)).toEqual([]);
});
