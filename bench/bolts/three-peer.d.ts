declare module 'three-0.152/examples/jsm/geometries/LightningStrike.js' {
  export class LightningStrike {
    constructor(parameters?: object);
    /** 18 for each prism. */
    currentIndex: number;
    update(time: number): void;
  }
}
