// Shapes one unit wide and high that stand on the origin, as lists of triangles' corners.

const quad = (a, b, c, d) => [a, b, c, a, c, d];

// Turns an outline of [radius, height] points, from the bottom up, round the upright axis.
function lathe(outline, sides, phase = 0) {
  const at = ([radius, z], side) => {
    const angle = (2 * Math.PI * (side + phase)) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  };
  return outline.slice(1).flatMap((high, i) =>
    Array.from({length: sides}, (_, s) =>
      quad(at(outline[i], s), at(outline[i], s + 1), at(high, s + 1), at(high, s))).flat());
}

const cylinderProfile = (radius) => [[0, 0], [radius, 0], [radius, 1], [0, 1]];
const sphereProfile = Array.from({length: 13}, (_, i) =>
  [Math.sin((Math.PI * i) / 12) / 2, (1 - Math.cos((Math.PI * i) / 12)) / 2]);

const SHAPES = {
  box: lathe(cylinderProfile(Math.SQRT1_2), 4, 0.5),
  cylinder: lathe(cylinderProfile(0.5), 24),
  sphere: lathe(sphereProfile, 24),
  ring: lathe([[0.5, 0], [0.38, 0]], 32),
  gem: lathe([[0, 0], [0.5, 0.5], [0, 1]], 4),
};
