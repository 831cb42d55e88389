// A game's 2D level: rooms with doors and pillars, torches, crates and stained glass.
import { LightMap, type Light2DInput } from 'fulgur';
import { picker } from '../flood/cave-world.js';

const TILE = 16;
const ROOM = { columns: 12, rows: 9 };

export interface Dungeon {
  readonly map: LightMap;
  /** In the map's pixels. */
  readonly size: readonly number[];
}

/** Each room has a torch and a crate. A view of 960×540 shows 19 rooms. */
export function dungeon(roomsAcross: number, roomsDown: number): Dungeon {
  const [map, pick] = [new LightMap({ tileSize: TILE }), picker(26)];
  map.addRegion({ name: 'crypt', ambient: '#102' });
  for (let room = 0; room < roomsAcross * roomsDown; room++) {
    const [left, top] = [ROOM.columns * (room % roomsAcross), ROOM.rows * Math.floor(room / roomsAcross)];
    const [doorAcross, doorDown] = [2 + pick(7), 2 + pick(4)];
    for (let y = 0; y < ROOM.rows; y++) {
      for (let x = 0; x < ROOM.columns; x++) {
        const isDoor = (y === 0 && (x - doorAcross) >> 1 === 0) || (x === 0 && (y - doorDown) >> 1 === 0);
        const isPillar = y === 4 && (x === 4 || x === 8);
        const filter = isDoor && room % 5 === 0 ? '#f44' : undefined;
        const solid = ((x === 0 || y === 0) && !isDoor) || isPillar;
        map.setTile([left + x, top + y], { solid, filter, region: room % 3 === 0 ? 'crypt' : undefined });
      }
    }
    const inRoom = (): number[] => [TILE * (left + 2) + pick(8 * TILE), TILE * (top + 2) + pick(5 * TILE)];
    map.lights.add({ position: inRoom(), color: '#ffb060', radius: 160, luminosity: 1.5, flicker: 0.2 });
    const [x, y] = inRoom();
    map.addOccluder({ points: [0, 1, 3, 2].map((corner) => [x + 14 * (corner & 1), y + 7 * (corner & 2)]) });
  }
  return { map, size: [TILE * ROOM.columns * roomsAcross, TILE * ROOM.rows * roomsDown] };
}

/** Ten characters around a point, one of whom has a flashlight. */
export function walkersAt(
  [x, y]: readonly number[],
  time: number,
): { lights: Light2DInput[]; occluders: { centre: number[]; radius: number }[] } {
  const places = Array.from({ length: 10 }, (_, at) => [
    x + 40 * at * Math.cos(time + at),
    y + 24 * at * Math.sin(time + at),
  ]);
  return {
    lights: [{ position: places[1], radius: 260, cone: 60, direction: (57 * time) % 360, luminosity: 2 }],
    occluders: places.map((centre) => ({ centre, radius: 6 })),
  };
}
