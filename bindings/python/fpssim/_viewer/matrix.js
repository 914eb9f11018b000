// Vectors as arrays of three, and 4 by 4 matrices listed column by column.

const UP = [0, 0, 1];
const addScaled = (from, direction, fraction) => from.map((value, i) => value + direction[i] * fraction);
const subtract = (a, b) => addScaled(a, b, -1);
const scaled = (a, factor) => a.map((value) => value * factor);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const length = (a) => Math.sqrt(dot(a, a));
const normalize = (a) => scaled(a, 1 / (length(a) || 1));
const cross = (a, b) => [0, 1, 2].map((i) =>
  a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

// Forward, left and up, for angles in degrees.
function basisOf(yaw, pitch = 0) {
  const [y, p] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
  const forward = [Math.cos(y) * Math.cos(p), Math.sin(y) * Math.cos(p), Math.sin(p)];
  const left = [-Math.sin(y), Math.cos(y), 0];
  return [forward, left, cross(forward, left)];
}

function modelMatrix(position, size, axes = basisOf(0)) {
  return [...axes.flatMap((axis, i) => [...scaled(axis, size[i]), 0]), ...position, 1];
}

// Takes a shape that stands on the origin, one unit high, to one that runs between two points.
function beamMatrix(start, end, width) {
  const direction = normalize(subtract(end, start));
  const side = normalize(cross(direction, Math.abs(direction[2]) > 0.9 ? [1, 0, 0] : UP));
  return modelMatrix(start, [width, width, length(subtract(end, start))], [side, cross(direction, side), direction]);
}

function multiply(a, b) {
  return b.map((_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)] * b[(i & 12) + k], 0));
}

function viewMatrix(eye, [forward, left, up]) {
  const rows = [scaled(left, -1), up, scaled(forward, -1)];
  return [...[0, 1, 2].flatMap((i) => [...rows.map((row) => row[i]), 0]),
          ...rows.map((row) => -dot(row, eye)), 1];
}

function perspective(verticalFov, aspect, near, far) {
  const f = 1 / Math.tan((verticalFov * Math.PI) / 360);
  return [f / aspect, 0, 0, 0, 0, f, 0, 0, 0, 0, (far + near) / (near - far), -1,
          0, 0, (2 * far * near) / (near - far), 0];
}

function orthographic(halfWidth, halfHeight, halfDepth) {
  return [1 / halfWidth, 0, 0, 0, 0, 1 / halfHeight, 0, 0, 0, 0, -1 / halfDepth, 0, 0, 0, 0, 1];
}

// In fractions of the picture from its top left corner, or null if it is behind the eye.
function project(matrix, point) {
  const [x, y, w] = [0, 1, 3].map((row) =>
    point.reduce((sum, value, i) => sum + value * matrix[4 * i + row], matrix[12 + row]));
  return w > 0.01 ? [0.5 + x / w / 2, 0.5 - y / w / 2] : null;
}
