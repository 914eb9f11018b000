// What is drawn for one moment of the replay.

const rgb = (hex) => [16, 8, 0].map((shift) => ((hex >> shift) & 255) / 255);
const css = (color) => `rgb(${color.map((part) => Math.round(255 * part))})`;

const STATE_COLORS = new Map([
  [["idle", "stand", "guard", "wait"], 0x4f9dff],
  [["chase", "follow"], 0xffd23f],
  [["attack", "fight", "bite"], 0xff5449],
  [["flee", "run"], 0xff9f43],
  [["explore", "patrol", "wander"], 0x3ddbb4],
].flatMap(([names, hex]) => names.map((name) => [name, rgb(hex)])));
const FALLBACK_COLORS = [0xc58bff, 0xff8fc7, 0xa4e057, 0x6fe3ff, 0xd9b38c].map(rgb);
const TEAM_COLORS = [0xff5449, 0x4f9dff, 0x6fdc5a, 0xffd23f, 0xc58bff, 0x4fe0d8, 0xff8fc7, 0xff9f43].map(rgb);
const OBJECT_COLORS = {
  prop: 0xd9a05f, platform: 0x5fc9c9, sensor: 0x9aa7bd, goal: 0xa8f04a, hurt: 0xff5a36,
  launch: 0x4fe0ff, teleport: 0xc27bff, health: 0x52e07c, ammo: 0xf5dd52, weapon: 0xc98bff,
  item: 0xffc8e6, control: 0xf2f5fa, ladder: 0xe8b04a, water: 0x2f7fe0, armor: 0x5aaaff, power_up: 0xff6edc,
};
const LEVEL_COLOR = rgb(0x8f98a8);
const SHOT_COLOR = rgb(0xffe9a8);
const TRACER_SECONDS = 0.15;

const stateColor = (name, number) =>
  name === null ? rgb(0xf2f5fa) : STATE_COLORS.get(name) ?? FALLBACK_COLORS[number % FALLBACK_COLORS.length];
// Teams of one, whose numbers are negative, leave the first two colours to teams 0 and 1.
const teamColor = (team) =>
  TEAM_COLORS[team >= 0 ? team % TEAM_COLORS.length : 2 + (-team % (TEAM_COLORS.length - 2))];

class Scene {
  constructor(replay, canvas, labels) {
    this.replay = replay;
    this.labels = labels;
    this.renderer = new Renderer(canvas);
    this.meshes = new Map(Object.entries(SHAPES).map(([name, corners]) =>
      [name, this.renderer.makeMesh(new Float32Array(corners.flat()))]));
  }

  mesh(name) {
    if (!this.meshes.has(name)) {
      const corners = this.replay.tables[name].position;
      this.meshes.set(name, this.renderer.makeMesh(corners, name.startsWith("navmesh")));
    }
    return this.meshes.get(name);
  }

  add(shape, model, color, options = {}) {
    const item = {mesh: this.mesh(shape), model, color, ...options};
    if (item.opacity < 1 && !item.whenOccluded) this.translucent.push(item);
    else this.renderer.draw(item);
  }

  // `view` has the camera, the selected actor and the switches.
  draw(time, actors, view) {
    const tick = Math.floor(time);
    const {camera, selected} = view;
    const {clientWidth, clientHeight} = this.labels;
    const level = this.replay.levelOf(selected);
    const isFirstPerson = camera.mode === "eye" && selected;
    // The cut moves only when the actor stands, so that a jump does not shake the picture.
    if (selected?.grounded || this.floor === undefined) this.floor = Math.round(2 * (selected?.position[2] ?? 0)) / 2;
    const cut = isFirstPerson ? NO_CUT : this.floor + view.cut;
    for (const canvas of [this.labels, this.renderer.gl.canvas]) {
      const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    }
    this.matrix = camera.matrix(clientWidth / clientHeight, selected);
    this.translucent = [];
    this.drawLevel(level, cut, isFirstPerson ? selected.position : camera.target, view.navmesh);
    const shown = actors.filter((actor) => actor.alive && !(isFirstPerson && actor.id === selected.id));
    const silhouette = {opacity: 0.22, shading: "flat", whenOccluded: true};
    if (!isFirstPerson) shown.forEach((actor) => this.drawBody(actor, silhouette));
    for (const object of this.replay.levels[level].objects) this.drawObject(object, tick, cut);
    for (const actor of shown) this.drawActor(actor, tick, view);
    this.drawShots(time);
    for (const item of this.translucent) this.renderer.draw(item);
    this.drawLabels(shown, view, isFirstPerson);
  }

  drawLevel(level, cut, near, withNavmesh) {
    const [low, high] = this.replay.levels[level].bounds;
    const radius = Math.min(length(subtract(high, low)) / 2 + 1, 150);
    const centre = radius < 150 ? scaled(addScaled(low, high, 1), 0.5) : near.map((v) => Math.round(v / 50) * 50);
    const key = [level, cut, centre].join();
    if (key !== this.shadowKey) this.renderer.castShadows(this.mesh(`level ${level}`), centre, radius, cut);
    this.shadowKey = key;
    this.renderer.begin(this.matrix, this.floor);
    this.add(`level ${level}`, modelMatrix([0, 0, 0], [1, 1, 1]), LEVEL_COLOR, {shading: "level", cut});
    if (!withNavmesh) return;
    this.add(`navmesh ${level}`, modelMatrix([0, 0, 0.08], [1, 1, 1]), rgb(0x3dffd0), {shading: "flat", cut});
  }

  drawObject(object, tick, cut) {
    const {position, active, yaw, team, carrier} = this.replay.objectAt(object, tick);
    if (!active || object.kind === "spawner") return;
    const color = team === this.replay.no_team ? rgb(OBJECT_COLORS[object.subkind ?? object.kind]) : teamColor(team);
    if (object.kind === "platform") {
      this.add(`object ${object.id}`, modelMatrix(position, [1, 1, 1], basisOf(yaw)), color, {cut});
    } else if (object.kind === "flag") {
      this.drawFlag(addScaled(position, UP, carrier ? 1 : 0), object.position, color);
    } else if (object.kind === "pickup") {
      const model = modelMatrix(addScaled(position, UP, 0.25), [0.55, 0.55, 0.7], basisOf(2 * tick));
      this.add("gem", model, color, {cut});
    } else {
      const shading = object.kind === "zone" ? {opacity: 0.2, shading: "flat"} : {};
      const model = modelMatrix(addScaled(position, UP, 0.005), object.size, basisOf(yaw));
      this.add(object.shape === "hull" ? "box" : object.shape, model, color, {cut, ...shading});
    }
  }

  // A ring marks its home.
  drawFlag(foot, home, color) {
    this.add("ring", modelMatrix(addScaled(home, UP, 0.02), [2, 2, 1]), color, {shading: "flat"});
    this.add("cylinder", modelMatrix(foot, [0.1, 0.1, 2.2]), rgb(0xf2f5fa));
    const cloth = addScaled(foot, [0.36, -0.36, 1.5], 1);
    this.add("box", modelMatrix(cloth, [1, 0.14, 0.7], basisOf(-45)), color, {shading: "flat"});
  }

  drawBody({position, radius, height, team}, options) {
    const color = teamColor(team);
    const width = 2 * radius;
    this.add("cylinder", modelMatrix(addScaled(position, UP, radius), [width, width, height - width]), color, options);
    for (const rise of [0, height - width]) {
      this.add("sphere", modelMatrix(addScaled(position, UP, rise), [width, width, width]), color, options);
    }
  }

  drawActor(actor, tick, view) {
    const {position, radius} = actor;
    this.drawBody(actor);
    const [forward, left] = basisOf(actor.yaw, actor.pitch);
    const face = addScaled(position, UP, Math.min(actor.eye_height, actor.height - 0.8 * radius));
    const dark = rgb(0x1c2230);
    const visor = addScaled(face, forward, 0.68 * radius);
    const visorEnds = [-0.7, 0.7].map((side) => addScaled(visor, left, side * radius));
    this.add("box", beamMatrix(...visorEnds, 0.62 * radius), dark);
    const hand = addScaled(addScaled(position, UP, 0.66 * actor.height), left, -1.05 * radius);
    this.add("box", beamMatrix(hand, addScaled(hand, forward, 2.8 * radius), 0.4 * radius), dark);
    const foot = addScaled(position, UP, 0.03);
    const ring = (actor.id === view.selected?.id ? 5 : 3.8) * radius;
    this.add("cylinder", modelMatrix(foot, [2.8 * radius, 2.8 * radius, 0]), [0, 0, 0],
             {opacity: 0.2, shading: "flat"});
    this.add("ring", modelMatrix(foot, [ring, ring, 1]), stateColor(actor.state, actor.brain_state), {shading: "flat"});
    let from = position;
    for (const corner of view.routes ? this.replay.routes.at(actor.id, tick) : []) {
      if (!corner.active) break;
      this.add("box", beamMatrix(addScaled(from, UP, 0.1), addScaled(corner.position, UP, 0.1), 0.06),
               stateColor(actor.state, actor.brain_state), {opacity: 0.6, shading: "flat"});
      from = corner.position;
    }
  }

  drawShots(time) {
    const {replay} = this;
    const tick = Math.floor(time);
    const glow = (position, size, color, opacity) =>
      this.add("sphere", modelMatrix(addScaled(position, UP, -size / 2), [size, size, size]), color,
               {opacity, shading: "flat"});
    for (const position of replay.projectilesAt(time)) glow(position, 0.32, rgb(0xffa733), 1);
    const span = Math.ceil(TRACER_SECONDS * replay.tick_rate);
    const events = replay.eventsBetween(tick - span + 1, tick);
    for (const event of events) {
      const opacity = 0.95 * (1 - (tick - event.tick) / span);
      if (event.kind === "hit") glow(event.position, 0.3, event.other ? rgb(0xff5449) : SHOT_COLOR, opacity);
      if (event.kind !== "shot") continue;
      glow(event.position, 0.28, SHOT_COLOR, opacity);
      const ends = events
          .filter((hit) => hit.kind === "hit" && hit.tick === event.tick && hit.actorId === event.actorId)
          .map((hit) => hit.position);
      for (const end of ends.length ? ends : [addScaled(event.position, event.normal, 1.5)]) {
        this.add("box", beamMatrix(event.position, end, 0.04), SHOT_COLOR, {opacity, shading: "flat"});
      }
    }
  }

  // In CSS pixels.
  onScreen(point) {
    const fractions = project(this.matrix, point);
    return fractions && [fractions[0] * this.labels.clientWidth, fractions[1] * this.labels.clientHeight];
  }

  drawLabels(actors, view, isFirstPerson) {
    const context = this.labels.getContext("2d");
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, {font: "11px system-ui, sans-serif", textAlign: "center", lineWidth: 3,
                        lineJoin: "round", strokeStyle: "#11151dcc"});
    const fill = (color, ...rectangle) => {
      context.fillStyle = color;
      context.fillRect(...rectangle);
    };
    const written = [];
    for (const actor of actors) {
      const [x, top] = this.onScreen(addScaled(actor.position, UP, actor.height + 0.15)) ?? [-99, -99];
      const y = top - (view.camera.mode === "top" ? 16 : 6);
      const fraction = clamp(actor.health / actor.max_health, 0, 1);
      fill("#11151dcc", x - 15, y - 1, 30, 5);
      fill(`hsl(${130 * fraction} 70% 58%)`, x - 14, y, 28 * fraction, 3);
      if (this.replay.simulated) fill("#5aaaff", x - 14, y + 4, 28 * clamp(actor.armor / actor.max_health, 0, 1), 2);
      const half = context.measureText(actor.name).width / 2;
      const isCrowded = written.some((name) => Math.abs(name.y - y) < 12 && Math.abs(name.x - x) < name.half + half);
      if (!view.names || isCrowded) continue;
      written.push({x, y, half});
      context.strokeText(actor.name, x, y - 5);
      context.fillStyle = css(teamColor(actor.team));
      context.fillText(actor.name, x, y - 5);
    }
    if (!isFirstPerson) return;
    const [x, y] = [this.labels.clientWidth / 2, this.labels.clientHeight / 2];
    fill("#fff", x - 8, y - 1, 16, 2);
    fill("#fff", x - 1, y - 8, 2, 16);
  }
}
