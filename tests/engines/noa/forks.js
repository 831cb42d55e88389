// noa takes two small packages from GitHub. The tests install their namesakes from npm, and this makes up the difference.
import AABB from 'aabb-3d';

AABB.prototype.setPosition = function (position) {
  return this.translate([0, 1, 2].map((axis) => position[axis] - this.base[axis]));
};
