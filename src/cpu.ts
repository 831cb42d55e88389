export { CpuFloodLight } from './flood/cpu.js';
