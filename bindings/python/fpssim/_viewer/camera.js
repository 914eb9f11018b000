// The three cameras, and the mouse that moves two of them.

class Camera {
  mode = "orbit";
  yaw = 62;
  pitch = -44;

  // It begins with all the places where anybody is ever alive in view.
  constructor(replay) {
    const {position, alive, rows} = replay.tables.actors;
    const [floor] = Object.values(replay.levels)[0].bounds;
    const seen = [[], [], []];
    for (let row = 0; row < rows; row += Math.ceil(rows / 5000)) {
      if (!alive[row] || position[3 * row + 2] < floor[2]) continue;
      seen.forEach((values, axis) => values.push(position[3 * row + axis]));
    }
    const low = seen.map((values) => (values.length ? Math.min(...values) : 0));
    const high = seen.map((values) => (values.length ? Math.max(...values) : 0));
    this.target = along(low, minus(high, low), 0.5);
    this.distance = 10 + 0.95 * length(minus(high, low));
  }

  axes() {
    return this.mode === "top" ? axesOf(90, -90) : axesOf(this.yaw, this.pitch);
  }

  matrix(aspect, chosen) {
    if (this.mode === "eye" && chosen) {
      const eye = along(chosen.position, UP, chosen.eye_height);
      return product(perspective(70, aspect, 0.08, 3000), viewFrom(eye, axesOf(chosen.yaw, chosen.pitch)));
    }
    const axes = this.axes();
    if (this.mode === "top") {
      const half = 0.36 * this.distance;
      return product(orthographic(half * aspect, half, 1000), viewFrom(this.target, axes));
    }
    const lens = perspective(40, aspect, this.distance / 50, this.distance * 50);
    return product(lens, viewFrom(along(this.target, axes[0], -this.distance), axes));
  }

  // The move is in heights of the picture.
  drag(right, down, pans) {
    if (pans || this.mode === "top") {
      const [, left, up] = this.axes();
      this.target = along(along(this.target, left, 0.72 * this.distance * right), up, 0.72 * this.distance * down);
    } else {
      this.yaw -= 200 * right;
      this.pitch = clamp(this.pitch - 200 * down, -89, 10);
    }
  }

  listen(element, onChange, onClick) {
    let travelled = 0;
    element.oncontextmenu = () => false;
    element.onpointerdown = (event) => {
      travelled = 0;
      element.setPointerCapture(event.pointerId);
    };
    element.onpointermove = ({buttons, movementX, movementY, shiftKey}) => {
      if (!buttons) return;
      travelled += Math.hypot(movementX, movementY);
      this.drag(movementX / element.clientHeight, movementY / element.clientHeight, buttons > 1 || shiftKey);
      onChange();
    };
    element.onclick = (event) => travelled < 4 && onClick(event.offsetX, event.offsetY);
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.distance = clamp(this.distance * Math.exp(event.deltaY / 800), 2, 20000);
      onChange();
    }, {passive: false});
  }
}
