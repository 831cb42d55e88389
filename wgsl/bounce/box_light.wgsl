// The light of a shining box without shadows, which is exact.

// A rectangle counts as a point once the square of its distance is this many times that of its diagonal.
const POINT_LIKE = 50.0;

// What a surface at the origin sees of a box.
struct BoxView {
  // The part of the box that is above the surface.
  first: vec3f,
  size: vec3f,
  // Along each axis: where the face lies that may show, and its form factor.
  planes: vec3f,
  factors: vec3f,
}

fn edgeTerm(start: vec3f, edge: vec3f, normal: vec3f) -> f32 {
  let across = cross(start, edge);
  let sine = length(across) + 1e-12;
  return atan2(sine, dot(start, start + edge)) * dot(across, normal) / sine;
}

// What a white surface at the origin shows under a rectangle of radiance 1 that is wholly above it (Lambert's formula).
fn formFactor(corner: vec3f, u: vec3f, v: vec3f, normal: vec3f) -> f32 {
  const PI = radians(180.0);
  let middle = corner + 0.5 * (u + v);
  let squared = dot(middle, middle);
  if squared > POINT_LIKE * dot(u + v, u + v) {
    return abs(dot(cross(u, v), middle)) * dot(normal, middle) / (PI * squared * squared);
  }
  let sum = edgeTerm(corner, u, normal) + edgeTerm(corner + u, v, normal) + edgeTerm(corner + u + v, -u, normal) + edgeTerm(corner + v, -v, normal);
  return abs(sum) / (2.0 * PI);
}

// `sides` has a bit for each face that shines, and `normal` lies along an axis.
fn viewOfBox(low: vec3f, high: vec3f, sides: u32, normal: vec3f) -> BoxView {
  let first = select(low, max(low, vec3f()), normal > vec3f());
  let size = max(select(high, min(high, vec3f()), normal < vec3f()) - first, vec3f());
  let shows = vec3f((vec3u(sides) >> (vec3u(0u, 2u, 4u) + vec3u(high < vec3f()))) & vec3u(1u)) * vec3f((low > vec3f()) | (high < vec3f()));
  let planes = select(low, high, high < vec3f());
  var factors = vec3f();
  for (var axis = 0u; axis < 3u; axis++) {
    let along = vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
    if dot(shows, along) > 0.0 && dot(planes * along, normal) >= 0.0 {
      factors += along * formFactor(mix(first, planes, along), size * along.zxy, size * along.yzx, normal);
    }
  }
  return BoxView(first, size, planes, factors);
}
