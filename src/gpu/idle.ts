/** Memory that has not been needed for this many frames is given back. */
export const IDLE_FRAMES = 600;
