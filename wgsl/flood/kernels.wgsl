// The flood's kernels, in one module.

import package::flood::pack::packBrick;
import package::flood::rim::{gatherRowEnds, loadRim};
import package::flood::spread::spreadLevel;
import package::flood::sweep::sweepBrick;
import package::flood::unlit::fillUnlit;
import package::flood::unpack::{fillBrick, unpackBrick};
