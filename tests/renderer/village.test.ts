import { Clock, flatteringHeading, Weather, type TimeOfDay } from 'fulgur';
import { CpuFloodLight, meterLight } from 'fulgur/cpu';
import { villageScene } from 'fulgur/terrain';
import { expect, test } from 'vitest';
import { meanValue } from '../support/pictures.js';
import { createStudio } from './studio.js';

const scene = villageScene();
const GROTTO = { position: [44, 24, 2], target: [52, 21, -8] };

test('noon, night and a cave all read well, night is still night, and the meter matches its twin', async () => {
  const studio = await createStudio({ ...scene, quality: 'low' }, [160, 90]);
  const twin = new CpuFloodLight(scene);
  const shoot = async (time: TimeOfDay, camera = scene.camera): Promise<number> => {
    const picture = await studio.shoot({
      camera,
      clock: new Clock({ time, heading: flatteringHeading(scene.camera) }),
    });
    const expected = meterLight(twin, await studio.renderer.sky.read(), camera, 160 / 90);
    expect((await studio.renderer.readExposure()) / expected).toBeCloseTo(1, 2);
    return meanValue(picture);
  };
  const [noon, night, cave] = [await shoot('12:00'), await shoot('00:00'), await shoot('12:00', GROTTO)];
  expect([noon > 90, noon < 170, night > 25, night < 0.6 * noon, cave > 35]).toEqual([true, true, true, true, true]);
});

test('the exposure adapts gradually when it is told the time that has passed', async () => {
  const studio = await createStudio({ ...scene, quality: 'low' }, [32, 18]);
  const exposureAfter = (time: TimeOfDay, elapsed?: number): Promise<number> => {
    studio.draw({ camera: scene.camera, clock: new Clock({ time }), weather: new Weather({ kind: 'rain' }), elapsed });
    return studio.renderer.readExposure();
  };
  const [day, adapting, night] = [
    await exposureAfter('day'),
    await exposureAfter('night', 0.1),
    await exposureAfter('night'),
  ];
  expect((adapting - day) / (night - day)).toBeCloseTo(1 - Math.exp(-0.1 / 0.7), 3);
});
