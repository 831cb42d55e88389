import type { Tab } from '../state.js';
import { lightsTool } from './lights.js';
import { regionsTool, tilesTool } from './painting.js';
import { shapesTool } from './shapes.js';
import type { Tool } from './tool.js';
import { walkTool } from './walk.js';

export const TOOLS: Record<Tab, Tool> = {
  Lights: lightsTool,
  Shapes: shapesTool,
  Tiles: tilesTool,
  Regions: regionsTool,
  Walk: walkTool,
};
