// The renderer's own quads as three.js meshes: one for each chunk and material, with the blocks' pictures in one array.
import { MeshSet, unpackQuad, type Box, type ChunkMesh, type Pixels, type VoxelWorld } from 'fulgur';
import { attribute, texture, uv } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { QUAD_CROSSED, QUAD_GROUPS } from '../../src/world/quads.js';
import { quadCorners, quadTriangles } from '../quad-corners.js';

const PICTURE_SIDE = 16;
const ONTO_DIAGONAL = new THREE.Matrix3(1, 0, -1, 0, 1, 0, 1, 0, 1);

/** Each block has a layer for its sides, its bottom and its top. */
const PICTURED_FACES = ['+x', '-y', '+y'] as const;
const LAYER_OF_FACE = [0, 0, 1, 2, 0, 0];

function picturesOf({ palette }: VoxelWorld): THREE.DataArrayTexture {
  const layerBytes = 4 * PICTURE_SIDE ** 2;
  const bytes = new Uint8Array(PICTURED_FACES.length * palette.length * layerBytes).fill(255);
  const pictures: (Pixels | undefined)[] = palette.flatMap(({ textures }) =>
    PICTURED_FACES.map((face) => textures[face]),
  );
  pictures.forEach((picture, layer) => bytes.set(picture?.data ?? [], layer * layerBytes));
  return Object.assign(new THREE.DataArrayTexture(bytes, PICTURE_SIDE, PICTURE_SIDE, pictures.length), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    minFilter: THREE.NearestMipmapLinearFilter,
    generateMipmaps: true,
    colorSpace: THREE.SRGBColorSpace,
    needsUpdate: true,
  });
}

/** Of the quads in some groups, in the world. */
export function geometryOf(mesh: ChunkMesh, firstGroup: number, endGroup = firstGroup + 1): THREE.BufferGeometry {
  const [positions, uvs, layers, indices]: number[][] = [[], [], [], []];
  for (let at = mesh.groupStarts[firstGroup]; at < mesh.groupStarts[endGroup]; at++) {
    const quad = unpackQuad(mesh.quads, at);
    const { face, id, flags, min, max } = quad;
    const axis = face >> 1;
    const middle = new THREE.Vector3(...min).lerp(new THREE.Vector3(...max), 0.5);
    indices.push(...quadTriangles(quad).map((corner) => layers.length + corner));
    for (const corner of quadCorners(quad)) {
      const point = new THREE.Vector3(...corner);
      uvs.push(axis === 0 ? point.z : point.x, axis === 1 ? point.z : -point.y);
      if (flags & QUAD_CROSSED) point.sub(middle).applyMatrix3(ONTO_DIAGONAL).add(middle);
      positions.push(...point.add(new THREE.Vector3(...mesh.box.origin)));
      layers.push(PICTURED_FACES.length * id + LAYER_OF_FACE[face]);
    }
  }
  const geometry = new THREE.BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2))
    .setAttribute('layer', new THREE.Float32BufferAttribute(layers, 1));
  geometry.computeVertexNormals();
  return geometry;
}

export const meshesOf = (world: VoxelWorld, bounds: Box): ChunkMesh[] =>
  [...new MeshSet(world, bounds).update().values()].filter((mesh) => mesh !== undefined);

/** All but the water. */
export function landOf(world: VoxelWorld, meshes: readonly ChunkMesh[]): THREE.Mesh[] {
  const colorNode = texture(picturesOf(world), uv()).depth(attribute<'float'>('layer').round());
  const matt = (own: THREE.MeshLambertNodeMaterialParameters): THREE.Material =>
    new THREE.MeshLambertNodeMaterial({ colorNode, ...own });
  const kinds = [
    { groups: [0, 6], material: matt({}) },
    { groups: [QUAD_GROUPS.cutout], material: matt({ alphaTest: 0.5, side: THREE.DoubleSide }) },
    { groups: [QUAD_GROUPS.glass], material: matt({ transparent: true }) },
  ];
  return kinds.flatMap(({ groups: [first, end], material }, renderOrder) =>
    meshes
      .map((mesh) => geometryOf(mesh, first, end))
      .filter(({ index }) => index!.count > 0)
      .map((geometry) => {
        const state = { castShadow: !material.transparent, receiveShadow: true, matrixAutoUpdate: false, renderOrder };
        return Object.assign(new THREE.Mesh(geometry, material), state);
      }),
  );
}
