// A step off a surface keeps one that lies on a cell's border on its own side.
const STEP_OFF = 0.02;
// The cosine of 45°: a normal has at most one part that is larger.
const ALONG_AXIS = 0.7;
