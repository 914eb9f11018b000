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
    this.target = addScaled(low, subtract(high, low), 0.5);
    this.distance = 10 + 0.95 * length(subtract(high, low));
  }

  axes() {
    return this.mode === "top" ? basisOf(90, -90) : basisOf(this.yaw, this.pitch);
  }

  matrix(aspect, selected) {
    if (this.mode === "eye" && selected) {
      const eye = addScaled(selected.position, UP, selected.eye_height);
      return multiply(perspective(70, aspect, 0.08, 3000), viewMatrix(eye, basisOf(selected.yaw, selected.pitch)));
    }
    const axes = this.axes();
    if (this.mode === "top") {
      const half = 0.36 * this.distance;
      return multiply(orthographic(half * aspect, half, 1000), viewMatrix(this.target, axes));
    }
    const projection = perspective(40, aspect, this.distance / 50, this.distance * 50);
    return multiply(projection, viewMatrix(addScaled(this.target, axes[0], -this.distance), axes));
  }

  // The move is in heights of the picture.
  drag(right, down, pans) {
    if (pans || this.mode === "top") {
      const [, left, up] = this.axes();
      const viewHeight = 0.72 * this.distance;
      this.target = addScaled(addScaled(this.target, left, viewHeight * right), up, viewHeight * down);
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
