import { parseArgs } from 'node:util';
import { checkTimeOfDay, type TimeOfDay } from '../climate/clock.js';
import { WEATHER_KINDS } from '../climate/weather.js';
import { checkChoice, checkInteger } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { DIMENSIONS } from '../formats/settings.js';
import { LIGHTING_MODES } from '../renderer/lighting-modes.js';
import { LEAST_FOCUS, MAX_APERTURE, MAX_SAMPLES, MAX_SUN_SIZE } from '../renderer/sample.js';
import { REGION_WINDOW } from '../world/content-window.js';
import { BACKGROUNDS } from './background.js';
import { Progress } from './progress.js';
import { renderToFile, type RenderRequest } from './render-command.js';
import { DEFAULT_SAMPLES } from './sampling.js';

const MAX_SIDE = 8192;
const MAX_FRAMES = 3600;
const MAX_FOCUS = 1_000_000;
/** In degrees. Wider than in nature, where a model's shadow would be as hard as a plain frame's. */
const DEFAULT_SUN_SIZE = 3;

const USAGE = `Usage: fulgur render [FILE] --out picture.png [options]

Renders a MagicaVoxel .vox, a Sponge .schem, a .litematic, an Anvil .mca or a Minecraft world's folder,
or without one the built-in world.

  --out PATH      The PNG to write
  --pack FILE     A resource pack: a zip, a jar or a folder. Repeat it, with the game's jar first
  --dimension D   ${DIMENSIONS.join(', ')}. Default: the first that a folder has, or as a region's biomes say
  --size WxH      Default 960x540, at most ${MAX_SIDE} a side
  --time HH:MM    Or dawn, day, dusk, night. Default 10:30, or 21:30 in a storm
  --weather KIND  ${Object.keys(WEATHER_KINDS).join(', ')}. Default clear
  --lighting MODE ${LIGHTING_MODES.join(', ')}. Default bounced, or flood for a very large scene
  --exposure N    Multiplies the automatic exposure. Default 1
  --background B  ${BACKGROUNDS.join(', ')}. Default studio for a model, else sky
  --backdrop RGB  The colour of the studio, or of a plain background, such as 8fb4d9 or '#fff'
  --samples N     Jittered frames to average; 1 is a plain frame. Default ${DEFAULT_SAMPLES.hardware.usual}, and fewer without a GPU
  --sun-size DEG  The sun's diameter, from 0 for hard shadows to ${MAX_SUN_SIZE}. Default ${DEFAULT_SUN_SIZE}
  --aperture N    The lens's diameter in blocks, for depth of field. Default 0, which keeps all sharp
  --focus N       The distance that is sharp, in blocks. Default: what is in the middle of the picture
  --turn=DEG      Where the camera stands, anticlockwise from +z. Default: the side that shows most
  --tilt=DEG      How far above the level, from -90 to 90
  --zoom N        Default 1, at which a model just fits, and a region fills the picture
  --eye=X,Y,Z     Places the camera, as for an interior. In blocks, with y up
  --target=X,Y,Z  What it looks at. Default: the middle
  --orthographic  Parallel lines stay parallel
  --turntable N   Writes a whole turn as N pictures: picture-000.png and so on
  --at=X,Z        Centres the window on a large file. With X,Y,Z it cuts the world open at that height
  --window N      The window's side in blocks. Default ${REGION_WINDOW[0]} for a region, else 512
  --seed N        Varies the built-in world, the clouds and the strike. Default 1`;

function parseSize(text: string): number[] {
  const size = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number);
  if (size?.every((side) => side >= 1 && side <= MAX_SIDE)) return size;
  throw invalidArgument('--size', text, `WIDTHxHEIGHT, each from 1 to ${MAX_SIDE}`);
}

function parseIntegers(name: string, text: string, counts: readonly number[], allowed: string): number[] {
  const items = text.split(',');
  if (counts.includes(items.length) && items.every((item) => /^ *-?\d{1,9} *$/.test(item))) return items.map(Number);
  throw invalidArgument(name, text, allowed);
}

function parseCount(name: string, text: string, min: number, max: number): number {
  return checkInteger(name, parseIntegers(name, text, [1], `an integer from ${min} to ${max}`)[0], min, max);
}

const DECIMAL = /^ *-?(\d{1,9}\.?\d*|\.\d+) *$/;

function parseNumber(name: string, text: string, min: number, max: number): number {
  if (DECIMAL.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw invalidArgument(name, text, `a number from ${min} to ${max}`);
}

function parsePoint(name: string, text: string): number[] {
  const items = text.split(',');
  if (items.length === 3 && items.every((item) => DECIMAL.test(item))) return items.map(Number);
  throw invalidArgument(name, text, 'X,Y,Z');
}

/** A shell takes a bare # for a comment, so it may be left out. */
const parseColor = (name: string, text: string): Vec3 =>
  checkColor(name, /^([0-9a-f]{3}){1,2}$/i.test(text) ? `#${text}` : text);

const ifGiven = <Value>(text: string | undefined, parse: (given: string) => Value): Value | undefined =>
  text === undefined ? undefined : parse(text);

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  out: { type: 'string', short: 'o' },
  pack: { type: 'string', multiple: true },
  dimension: { type: 'string' },
  size: { type: 'string', default: '960x540' },
  time: { type: 'string' },
  weather: { type: 'string', default: 'clear' },
  lighting: { type: 'string' },
  exposure: { type: 'string', default: '1' },
  background: { type: 'string' },
  backdrop: { type: 'string' },
  samples: { type: 'string' },
  'sun-size': { type: 'string', default: String(DEFAULT_SUN_SIZE) },
  aperture: { type: 'string' },
  focus: { type: 'string' },
  turn: { type: 'string' },
  tilt: { type: 'string' },
  zoom: { type: 'string', default: '1' },
  eye: { type: 'string' },
  target: { type: 'string' },
  orthographic: { type: 'boolean', default: false },
  turntable: { type: 'string' },
  at: { type: 'string' },
  window: { type: 'string' },
  seed: { type: 'string', default: '1' },
} as const;

/** Node's own message for one advises on positional arguments. */
function refuseUnknownFlags(args: string[]): void {
  for (const token of parseArgs({ args, options: OPTIONS, strict: false, tokens: true }).tokens) {
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name))
      throw new FulgurError('invalid-argument', `Unknown option '${token.rawName}'.`);
  }
}

/** The request that the arguments make, or undefined if they ask for help. */
function parseCommandLine(args: readonly string[]): RenderRequest | undefined {
  refuseUnknownFlags([...args]);
  const { values, positionals } = parseArgs({ args: [...args], allowPositionals: true, options: OPTIONS });
  const [command, file, ...extra] = positionals;
  if (values.help || args.length === 0) return undefined;
  if (command !== 'render') throw invalidArgument('The command', command, '"render"');
  if (extra.length > 0) throw invalidArgument('FILE', [file, ...extra], 'one file');
  // This also keeps a slip of the hand from overwriting the input.
  if (!values.out?.toLowerCase().endsWith('.png'))
    throw invalidArgument('--out', values.out, 'a path that ends in .png');
  if (file === undefined && (values.at ?? values.window ?? values.pack ?? values.dimension))
    throw invalidArgument('FILE', file, 'given for --at, --window, --pack and --dimension');
  if (values.eye !== undefined && (values.turn ?? values.tilt) !== undefined)
    throw invalidArgument('--eye', values.eye, 'left out if --turn or --tilt places the camera');
  if (values.eye !== undefined && values.eye === values.target)
    throw invalidArgument('--target', values.target, 'different from --eye');
  if (values.backdrop !== undefined && (values.background === 'sky' || values.background === 'transparent'))
    throw invalidArgument('--backdrop', values.backdrop, `left out with --background ${values.background}`);
  if (values.focus !== undefined && values.aperture === undefined)
    throw invalidArgument('--focus', values.focus, 'given with --aperture, without which all is sharp');
  const weather = checkChoice('--weather', values.weather, Object.keys(WEATHER_KINDS));
  const time = checkTimeOfDay('--time', (values.time ?? (weather === 'storm' ? '21:30' : '10:30')) as TimeOfDay);
  return {
    file,
    packs: values.pack ?? [],
    dimension: ifGiven(values.dimension, (text) => checkChoice('--dimension', text, DIMENSIONS)),
    out: values.out,
    size: parseSize(values.size),
    seed: parseIntegers('--seed', values.seed, [1], 'an integer of at most nine digits')[0],
    centre: ifGiven(values.at, (text) => parseIntegers('--at', text, [2, 3], 'X,Z or X,Y,Z')),
    side: ifGiven(values.window, (text) => parseCount('--window', text, 1, 768)),
    time,
    weather,
    lighting: ifGiven(values.lighting, (text) => checkChoice('--lighting', text, LIGHTING_MODES)),
    exposure: parseNumber('--exposure', values.exposure, 0.001, 1000),
    background: ifGiven(values.background, (text) => checkChoice('--background', text, BACKGROUNDS)),
    backdrop: ifGiven(values.backdrop, (text) => parseColor('--backdrop', text)),
    samples: ifGiven(values.samples, (text) => parseCount('--samples', text, 1, MAX_SAMPLES)),
    sunSize: parseNumber('--sun-size', values['sun-size'], 0, MAX_SUN_SIZE),
    aperture: parseNumber('--aperture', values.aperture ?? '0', 0, MAX_APERTURE),
    focus: ifGiven(values.focus, (text) => parseNumber('--focus', text, LEAST_FOCUS, MAX_FOCUS)),
    turn: ifGiven(values.turn, (text) => parseNumber('--turn', text, -360, 360)),
    tilt: ifGiven(values.tilt, (text) => parseNumber('--tilt', text, -90, 90)),
    zoom: parseNumber('--zoom', values.zoom, 0.1, 100),
    eye: ifGiven(values.eye, (text) => parsePoint('--eye', text)),
    target: ifGiven(values.target, (text) => parsePoint('--target', text)),
    orthographic: values.orthographic,
    turntable: ifGiven(values.turntable, (text) => parseCount('--turntable', text, 2, MAX_FRAMES)),
  };
}

/** Runs the `fulgur` command and returns its exit status. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  try {
    const request = parseCommandLine(args);
    if (request) await renderToFile(request, new Progress());
    else console.log(USAGE);
    return 0;
  } catch (error) {
    // Node's own errors, for a bad option or path, have codes too. Anything else is a bug and keeps its stack.
    if (!(error instanceof FulgurError || (error instanceof Error && 'code' in error))) throw error;
    const isUsage = error.code === 'invalid-argument' || String(error.code).startsWith('ERR_PARSE_ARGS');
    console.error(`fulgur: ${error.message}${isUsage ? ' See fulgur --help.' : ''}`);
    return 1;
  }
}
