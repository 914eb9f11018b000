#include "scene.hpp"

#include <array>

namespace {

constexpr std::array<float, 4> sky{0.53F, 0.66F, 0.82F, 1};

void look_from(const fps_transform& camera, double aspect) {
  constexpr double near = 0.05;
  constexpr double half_height = near * 0.7;
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-half_height * aspect, half_height * aspect, -half_height, half_height, near, 1000);
  const auto& [eye, forward, right, up, rotation, axes] = camera;
  const float turn[16]{right[0], up[0], -forward[0], 0, right[1], up[1], -forward[1], 0,
                       right[2], up[2], -forward[2], 0, 0,        0,     0,           1};
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(turn);
  glTranslated(-eye[0], -eye[1], -eye[2]);
  const float sun[4]{0.35F, 0.5F, 0.8F, 0};
  glLightfv(GL_LIGHT0, GL_POSITION, sun);
}

void draw_gun(const Game& game, const fps_actor& actor, double recoil) {
  if (actor.weapon_slot == 0) return;
  const Placed muzzle(game.part_of(actor, FPS_PART_MUZZLE));
  glTranslated(-0.1 - 0.05 * recoil, 0, 0);
  set_color(0x3a4150);
  draw_box(0.36, 0.04, 0.05, -0.025);
}

void draw_actor(const Game& game, const fps_actor& actor) {
  draw_gun(game, actor, 0);
  const Placed body(game.part_of(actor, FPS_PART_BODY));
  set_color(actor.team == game.player.team ? 0x4f9dff : 0xe8493f, actor.solid != 0 ? 1 : 0.6);
  draw_capsule(actor.radius, actor.height);
  glTranslated(0.7 * actor.radius, 0, 0);
  set_color(0x1c2230);
  draw_box(0.7 * actor.radius, 1.3 * actor.radius, 0.4 * actor.radius,
           actor.height - 1.2 * actor.radius);
}

void draw_object(const Game& game, const fps_object& object) {
  constexpr std::array<uint32_t, 7> pickup_colors{0,        0x52e07c, 0xf5dd52, 0xc98bff,
                                                  0xffa53d, 0x5aaaff, 0xff6edc};
  constexpr std::array<uint32_t, 7> zone_colors{0xd9a05f, 0x9aa7bd, 0xa8f04a, 0xff5a36,
                                                0x4fe0ff, 0xc27bff, 0xf2f2f2};
  const Placed place(object.position, object.yaw);
  if (object.kind == FPS_OBJECT_PICKUP) {
    set_color(pickup_colors.at(object.pickup_kind));
    return draw_box(0.4, 0.4, 0.3, 0.2);
  }
  if (object.kind == FPS_OBJECT_FLAG) {
    set_color(object.team == game.player.team ? 0x4f9dff : 0xe8493f);
    draw_cylinder(0.03, 2.4);
    glTranslated(-0.3, 0, 0);
    return draw_box(0.6, 0.02, 0.4, 2);
  }
  if (object.kind == FPS_OBJECT_PLATFORM) {
    set_color(0x5fc9c9);
    return draw_triangles(
        fetch_all<fps_triangle>(fps_scenario_object_triangles, game.scenario.get(), object.id));
  }
  set_color(zone_colors.at(object.zone_kind), object.kind == FPS_OBJECT_ZONE ? 0.3 : 1);
  const auto [length, width, height] = object.size;
  if (object.shape == FPS_SHAPE_SPHERE) return draw_sphere(length / 2);
  if (object.shape == FPS_SHAPE_CYLINDER) return draw_cylinder(length / 2, height);
  draw_box(length, width, height, 0.005);
}

void draw_ball(const double (&centre)[3], double radius) {
  const Placed place(centre);
  draw_sphere(radius, -radius);
}

void draw_line(const double (&start)[3], const double (&end)[3]) {
  glBegin(GL_LINES);
  glVertex3dv(start);
  glVertex3dv(end);
  glEnd();
}

void draw_shots(const Game& game) {
  set_color(0xffa733);
  for (const auto& shot :
       fetch_all<fps_projectile>(fps_stepper_projectiles, game.stepper.get(), game.world.get()))
    draw_ball(shot.position, 0.1);
  for (const fps_effect& effect : fetch_all<fps_effect>(fps_world_effects, game.world.get())) {
    set_color(0x20242c, effect.time_left);
    if (effect.kind == FPS_EFFECT_MARK) draw_ball(effect.position, 0.06);
  }
  set_color(0xfff0b0, 0.9);
  for (const Tracer& tracer : game.tracers) {
    draw_line(tracer.muzzle.position, tracer.hit.position);
    draw_ball(tracer.hit.position, 0.1);
  }
  if (game.recoil > 0.75 && game.player.weapon_slot != 0) {
    const Placed muzzle(game.part_of(game.player, FPS_PART_MUZZLE));
    glTranslated(0.08, 0, 0);
    draw_sphere(0.035, -0.035);
  }
}

void draw_debug(const Game& game, uint32_t kinds) {
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  for (const auto& drawing :
       fetch_all<fps_drawing>(fps_world_debug_draw, game.world.get(), kinds)) {
    // The player's own would fill the screen.
    if (drawing.actor == game.player.id) continue;
    set_color(drawing.color);
    if (drawing.shape == FPS_DRAWING_LINE) {
      draw_line(drawing.start, drawing.end);
    } else {
      draw_ball(drawing.start, drawing.shape == FPS_DRAWING_SPHERE ? drawing.radius : 0.05);
    }
  }
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace

Scene::Scene() {
  // A tile with a dark edge, so that each metre shows.
  constexpr int side = 32;
  std::array<uint8_t, side * side> tile{};
  for (int i = 0; i < side * side; ++i) tile.at(i) = i < side || i % side == 0 ? 190 : 255;
  glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, side, side, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
               tile.data());
  const float ambient[4]{0.5F, 0.5F, 0.55F, 1};
  const float sunlight[4]{0.6F, 0.57F, 0.5F, 1};
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, sunlight);
  glFogfv(GL_FOG_COLOR, sky.data());
  glFogf(GL_FOG_DENSITY, 0.008F);
  glClearColor(sky[0], sky[1], sky[2], 1);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (const GLenum feature : {GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE, GL_BLEND})
    glEnable(feature);
}

void Scene::draw_level(const Game& game) {
  const uint32_t level = fetch<fps_world_info>(fps_world_get_info, game.world.get()).level;
  GLuint& list = level_lists_[level];
  if (list == 0) {
    glNewList(list = glGenLists(1), GL_COMPILE);
    draw_triangles(
        fetch_all<fps_triangle>(fps_scenario_level_triangles, game.scenario.get(), level));
    glEndList();
  }
  set_color(0xb4b8c0);
  glEnable(GL_TEXTURE_2D);
  glCallList(list);
  glDisable(GL_TEXTURE_2D);
}

void Scene::draw(const Game& game, double aspect, uint32_t debug_kinds) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_FOG}) glEnable(feature);
  look_from(game.part_of(game.player, FPS_PART_CAMERA), aspect);
  draw_level(game);
  if (game.player.alive != 0) draw_gun(game, game.player, game.recoil);
  for (const fps_actor& actor : game.actors) {
    if (actor.alive != 0 && actor.id != game.player.id) draw_actor(game, actor);
  }
  const auto objects =
      fetch_all<fps_object>(fps_stepper_objects, game.stepper.get(), game.world.get());
  // Zones show what is behind them, so they come last.
  for (const bool zones : {false, true}) {
    for (const fps_object& object : objects) {
      if (object.active != 0 && (object.kind == FPS_OBJECT_ZONE) == zones)
        draw_object(game, object);
    }
  }
  glDisable(GL_LIGHTING);
  draw_shots(game);
  draw_debug(game, debug_kinds);
}
