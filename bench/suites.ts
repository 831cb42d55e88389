import { boltsSuite } from './bolts/suite.js';
import { floodSuite } from './flood/suite.js';
import { frameSuite } from './frame.js';
import { lights2dSuite } from './lights2d/suite.js';
import { shadowsSuite } from './shadows.js';
import type { Suite } from './harness.js';

export const SUITES: Record<string, Suite> = {
  flood: floodSuite,
  bolts: boltsSuite,
  frame: frameSuite,
  shadows: shadowsSuite,
  lights2d: lights2dSuite,
};
