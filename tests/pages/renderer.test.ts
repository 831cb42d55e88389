// The pages that draw with `Renderer`. They borrow one device, since compiling a renderer takes longer than its test.
import './voxels.cases.js';
import './shadows.cases.js';
import './flight.cases.js';
// Last, since it ends by crashing that device.
import './weather.cases.js';
