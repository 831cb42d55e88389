// A block's look as the Material and the Facets of wgsl/renderer/palette.wgsl.
import { constants as bits } from '../../wgsl/renderer/maps.wgsl';
import { constants, FACET, MATERIAL } from '../../wgsl/renderer/palette.wgsl';
import { FACES } from '../core/faces.js';
import { modulo } from '../core/scalar.js';
import { multiply, scale } from '../core/vector.js';
import type { Animation, ModelPart } from '../world/block-model.js';
import { MAP_KINDS, MAX_LEVEL, type Block } from '../world/block.js';
import { clearnessOf, facetsOf, vertexOf, type Facet } from '../world/facets.js';
import { isTinted, mainPartOf } from '../world/mean-color.js';
import { WHITE_PICTURE, type Pixels } from '../world/picture.js';
import { roughnessOfBlock } from './mirrors/roughness.js';
import type { PicturePages } from './picture-pages.js';

const { UNTINTED, FACET_IS_THIN, FACET_IS_CLAMPED, FACET_IS_GLASS } = constants;

type MaterialRecord = Parameters<typeof MATERIAL.pack>[0];
type FacetRecord = Parameters<typeof FACET.pack>[0];

export const frameAt = <Frame>({ frames, seconds }: Required<Animation<Frame>>, time: number): Frame =>
  frames[modulo(Math.floor(time / seconds), frames.length)];

const glowOf = ({ emission }: Block): number => (Math.max(...emission) / MAX_LEVEL) ** 2;

/** The bits of `MAPS` in maps.wgsl that a block needs. */
export function mapsOf(block: Block): number {
  const parts = block.model ?? [];
  const needs: [number, unknown][] = [
    [bits.NORMAL_MAPS, block.normalMaps ?? parts.some(({ normalMap }) => normalMap)],
    [bits.ROUGHNESS_MAPS, block.roughnessMaps ?? parts.some(({ roughnessMap }) => roughnessMap)],
    [bits.GLOW_MAPS, block.glowMaps ?? parts.some(({ glowMap }) => glowMap)],
    [bits.TINTS, block.tint],
    [bits.TINT_MASKS, Object.keys(block.tint?.masks ?? {}).length],
  ];
  return needs.reduce((all, [bit, isNeeded]) => (isNeeded ? all | bit : all), 0);
}

const dataPlaces = (pages: PicturePages, maps: readonly (Pixels | undefined)[]): number[] =>
  maps.map((map) => (map ? pages.placeOf(map, 'data') : pages.placeOf(WHITE_PICTURE)));

export interface Places {
  readonly firstFacet: number;
  /** Of its tint's map. */
  readonly tintLayer: number;
}

function materialRecord(
  block: Block,
  pages: PicturePages,
  { firstFacet, tintLayer }: Places,
  time: number,
): MaterialRecord {
  const { color, alpha, animation, tint, sway, roughness, metal, ior } = block;
  const textures = animation ? frameAt(animation, time) : block.textures;
  // A model shows these only where the bounds cut it.
  const plain = mainPartOf(block)?.texture ?? WHITE_PICTURE;
  const places = FACES.map((face) => pages.placeOf(textures[face] ?? plain));
  const maps = FACES.flatMap((face) => {
    const isWhole = tint?.faces.includes(face);
    const mask = isWhole ? undefined : tint?.masks[face];
    const found = dataPlaces(pages, [...MAP_KINDS.map((kind) => block[kind]?.[face]), mask]);
    return isWhole || mask ? found : found.with(3, UNTINTED);
  });
  const tintBytes = [...(tint?.color ?? [1, 1, 1]).map((value) => Math.round(255 * Math.sqrt(value))), tintLayer];
  return {
    color: [...color, alpha],
    negativeFaces: [places[0], places[2], places[4]],
    positiveFaces: [places[1], places[3], places[5]],
    glow: glowOf(block),
    sway,
    roughness,
    metal,
    firstFacet,
    tint: tintBytes.reduceRight((word, byte) => (word << 8) | byte),
    ior,
    mirrors: Number(roughnessOfBlock(block) !== undefined),
    maps,
  };
}

function vertexColor(
  { color, alpha }: Block,
  { colors, positions, color: own, alpha: share = 1 }: ModelPart,
  vertex: number,
): number[] {
  const size = colors ? (3 * colors.length) / positions.length : 0;
  const [red = 1, green = 1, blue = 1, opacity = 1] = Array.from(
    { length: size },
    (_, at) => colors![size * vertex + at],
  );
  return [...multiply(multiply(color, own), [red, green, blue]), alpha * share * opacity];
}

/** An opaque picture wraps all the same, so that it meets its neighbour's as a cube's does. */
function flagsOf(block: Block, part: ModelPart): number {
  const clearness = clearnessOf(block, part);
  if (clearness !== 'cutout') return clearness === 'glass' ? FACET_IS_GLASS : 0;
  return FACET_IS_THIN | (part.uvs?.every((value) => value >= 0 && value <= 1) ? FACET_IS_CLAMPED : 0);
}

function facetRecords(block: Block, pages: PicturePages, time: number): FacetRecord[] {
  const lookOf = (part: ModelPart): Omit<FacetRecord, 'positions' | 'normals' | 'colors'> => ({
    finish: [part.glow ?? glowOf(block), part.roughness ?? block.roughness, part.metal ?? block.metal],
    picture: pages.placeOf(part.animation ? frameAt(part.animation, time) : (part.texture ?? WHITE_PICTURE)),
    maps: [
      ...dataPlaces(pages, [part.normalMap, part.roughnessMap, part.glowMap]),
      block.tint && isTinted(block.model!, part) ? pages.placeOf(WHITE_PICTURE) : UNTINTED,
    ],
    flags: flagsOf(block, part),
  });
  const looks = new Map(block.model?.map((part) => [part, lookOf(part)]));
  const recordOf = ({ part, vertices, isBack }: Facet): FacetRecord => {
    const normalOf = (vertex: number): readonly number[] =>
      scale(part.normals.slice(3 * vertex, 3 * vertex + 3), isBack ? -1 : 1);
    return {
      ...looks.get(part)!,
      positions: vertices.flatMap((vertex) => [...vertexOf(part, vertex), part.uvs?.[2 * vertex] ?? 0]),
      normals: vertices.flatMap((vertex) => [...normalOf(vertex), part.uvs?.[2 * vertex + 1] ?? 0]),
      colors: vertices.flatMap((vertex) => vertexColor(block, part, vertex)),
    };
  };
  return facetsOf(block).map(recordOf);
}

export function packMaterials(
  blocks: readonly Block[],
  places: readonly Places[],
  pages: PicturePages,
  time: number,
): ArrayBuffer {
  return MATERIAL.packAll(blocks.map((block, at) => materialRecord(block, pages, places[at], time)));
}

export function packFacets(blocks: readonly Block[], pages: PicturePages, time: number): ArrayBuffer {
  return FACET.packAll(blocks.flatMap((block) => facetRecords(block, pages, time)));
}
