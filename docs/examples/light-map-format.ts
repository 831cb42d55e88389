import { loadLightMap, saveLightMap } from 'fulgur/cpu';

const map = loadLightMap(`{
  "format": "fulgur-light-map",
  "version": 2,
  "tileSize": 16,
  "regions": [{ "name": "cave", "ambient": "#101018", "weather": "clear" }],
  "layers": [
    {
      "name": "ground",
      "solid": [[0, -1, 8]],
      "regions": [{ "region": "cave", "tiles": [[0, 0, 8], [0, 1, 8]] }],
      "changes": [{ "to": "bridge", "tiles": [[9, 0, 1]] }]
    },
    { "name": "bridge" }
  ],
  "lights": [{ "position": [40, 24], "color": "#ffd9a0", "flicker": 0.25, "layer": "ground" }]
}`);

console.log(map.getTile([7, 1]).region); // cave
console.log(map.layerAt([150, 8], 'ground')); // bridge
console.log(JSON.parse(saveLightMap(map)).lights[0].radius); // 128
