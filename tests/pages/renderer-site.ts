import { useSite } from '../support/site.js';

/** For the cases of renderer.test.ts. */
export const demos = useSite();
