/* fpssim: a headless, deterministic first-person-shooter simulation.
 *
 * Units are metres, seconds, degrees and kilograms. Space is right-handed with Z up. Yaw 0 looks
 * along +X and grows counter-clockwise; pitch is positive upward. An actor's position is at its
 * feet.
 *
 * Errors. A call that can fail returns an fps_status and, if `error` is not NULL, writes a message
 * there. A refused call changes nothing. Calls that return a plain value give zero or NULL for a
 * NULL handle.
 *
 * Structs. Each crosses with the caller's own `size`, or `stride` for an array: pass sizeof. They
 * only ever gain fields at the end, whose zero means "as before", so start yours at zero.
 *
 * Lists. A call that takes `capacity` writes at most that many items, and sets `*count` to how
 * many there are. A capacity of 0 asks for the count alone.
 *
 * Threads. There is no global state. Scenarios, tasks, snapshots and replays may be shared by
 * threads; a world or a batch belongs to one thread at a time. Handles may be destroyed in any
 * order.
 */
#ifndef FPSSIM_FPSSIM_H
#define FPSSIM_FPSSIM_H

#include <stddef.h>
#include <stdint.h>

#define FPS_VERSION "0.2.0"

/* On Windows nothing is needed, with the DLL or with the static library. */
#if defined(__GNUC__) && !defined(_WIN32)
#define FPS_API __attribute__((visibility("default")))
#else
#define FPS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fps_scenario fps_scenario;
typedef struct fps_world fps_world;
typedef struct fps_snapshot fps_snapshot;
typedef struct fps_replay fps_replay;
typedef struct fps_playback fps_playback;
typedef struct fps_stepper fps_stepper;
typedef struct fps_session fps_session;
typedef struct fps_batch fps_batch;
typedef struct fps_task fps_task;
typedef struct fps_bytes fps_bytes;

/* ---- Library -------------------------------------------------------------------------------- */

typedef enum fps_status {
  FPS_OK = 0,
  FPS_ERROR_INPUT = 1,    /* a bad argument: NULL, NaN, an unknown actor, a foreign snapshot */
  FPS_ERROR_SCENARIO = 2, /* a scenario or level that cannot be read, compiled or saved */
  FPS_ERROR_REPLAY = 3,   /* a replay that cannot be read or written */
  FPS_ERROR_CAPACITY = 4, /* one of the scenario's capacities is full */
  FPS_ERROR_MEMORY = 5,
  FPS_ERROR_INTERNAL = 6,
  FPS_ERROR_CANCELLED = 7 /* by the caller's progress function */
} fps_status;

typedef struct fps_error {
  char message[1024]; /* UTF-8, without control characters; written only on failure */
} fps_error;

/* The library's version, which may be newer than this header's FPS_VERSION. */
FPS_API const char* fps_version(void);
/* Rises once in each release that corrects the results of a simulation. */
FPS_API uint32_t fps_rules_revision(void);
/* The SIMD kernels that this machine can run, best first and "scalar" last; NULL past the end.
 * All give the same bits. A scenario uses the best, or the one that FPSSIM_SIMD names in the
 * environment when it is loaded. */
FPS_API const char* fps_simd_target(size_t index);

/* Bytes or text that the library made. A zero byte, not counted in the size, follows them. */
FPS_API const char* fps_bytes_data(const fps_bytes* bytes);
FPS_API size_t fps_bytes_size(const fps_bytes* bytes);
FPS_API void fps_bytes_destroy(fps_bytes* bytes);

/* ---- Scenarios ------------------------------------------------------------------------------ */

typedef struct fps_scenario_info {
  uint64_t hash;
  uint32_t tick_rate;
  uint32_t players;     /* inputs per world in a batch */
  uint32_t actors;      /* listed in the scenario: their ids are 1 to this */
  uint32_t actor_slots; /* with the spare ones */
  uint32_t levels;
  uint32_t state_bytes;    /* of one world */
  uint64_t snapshot_bytes; /* for fps_world_snapshot_into */
} fps_scenario_info;

typedef struct fps_level_info {
  double min[3];
  double max[3];
  uint32_t triangle_count;   /* as given, those of no area included */
  uint32_t navmesh_polygons; /* for the first actor's size */
} fps_level_info;

typedef struct fps_triangle {
  double corners[3][3];
  uint32_t layers;
  uint32_t clip; /* 1: it blocks bodies, but neither shots nor sight */
} fps_triangle;

typedef struct fps_spawn_point {
  double position[3];
  float yaw;
  int32_t team; /* negative: any */
} fps_spawn_point;

/* An engine's axes, and the way that an unturned camera of it looks. */
typedef enum fps_axes {
  FPS_AXES_Z_UP_RIGHT = 0, /* fpssim's own: along +X */
  FPS_AXES_Y_UP_RIGHT = 1, /* Godot, glTF and OpenGL: along -Z */
  FPS_AXES_Y_UP_LEFT = 2,  /* Unity: along +Z */
  FPS_AXES_Z_UP_LEFT = 3   /* Unreal: along +X */
} fps_axes;

/* A host's own triangles. They are copied, and may be wound either way. */
typedef struct fps_mesh {
  const float* vertices;   /* each begins with x, y and z */
  const uint32_t* indices; /* three for each triangle */
  size_t vertex_count;
  size_t vertex_stride; /* in bytes; 0 means 12 */
  size_t triangle_count;
  float scale;     /* metres in one unit; 0 means 1 */
  uint32_t axes;   /* fps_axes */
  uint32_t layers; /* 0 means 1 */
  uint32_t clip;   /* as in fps_triangle */
} fps_mesh;

/* Called now and then on the calling thread, with a fraction of the whole job. Returning anything
 * but 0 cancels it. */
typedef int32_t (*fps_progress)(void* context, const char* stage, double fraction);

typedef struct fps_load_options {
  fps_progress progress; /* may be NULL */
  void* context;
  /* These are added to the scenario's `level`, which it may then leave out. */
  const fps_mesh* meshes;
  size_t mesh_stride;
  size_t mesh_count;
} fps_load_options;

/* The names of the bundled scenarios; NULL past the end. */
FPS_API const char* fps_bundled_scenario(size_t index);

/* `source` is a bundled name, or the path of a scenario file or a compiled .fpsm. Here and below,
 * `options` may be NULL. */
FPS_API fps_status fps_scenario_load(const char* source, const fps_load_options* options,
                                     size_t size, fps_scenario** out, fps_error* error);
/* `data` is a scenario's JSON or a compiled scenario. Level files are looked for in `folder`, or
 * in the current one if it is NULL. */
FPS_API fps_status fps_scenario_from_bytes(const void* data, size_t data_size, const char* folder,
                                           const fps_load_options* options, size_t size,
                                           fps_scenario** out, fps_error* error);
/* A new scenario with changes, given as a JSON object of paths and values, such as
 * {"archetypes.robot.weapon.damage": 2}. It reuses the bake where it can. */
FPS_API fps_status fps_scenario_replace(const fps_scenario* scenario, const char* changes,
                                        const fps_load_options* options, size_t size,
                                        fps_scenario** out, fps_error* error);
FPS_API void fps_scenario_destroy(fps_scenario* scenario);

/* The compiled scenario, as a .fpsm file or as its bytes. */
FPS_API fps_status fps_scenario_save(const fps_scenario* scenario, const char* path,
                                     fps_error* error);
FPS_API fps_status fps_scenario_to_bytes(const fps_scenario* scenario, fps_bytes** out,
                                         fps_error* error);
/* JSON in the shape of a scenario file. */
FPS_API fps_status fps_scenario_to_json(const fps_scenario* scenario, fps_bytes** out,
                                        fps_error* error);

FPS_API fps_status fps_scenario_get_info(const fps_scenario* scenario, fps_scenario_info* out,
                                         size_t size, fps_error* error);
FPS_API fps_status fps_scenario_level(const fps_scenario* scenario, uint32_t level,
                                      fps_level_info* out, size_t size, fps_error* error);
/* The level's fixed triangles, without those of no area. */
FPS_API fps_status fps_scenario_level_triangles(const fps_scenario* scenario, uint32_t level,
                                                fps_triangle* out, size_t stride, size_t capacity,
                                                size_t* count, fps_error* error);
FPS_API fps_status fps_scenario_level_spawns(const fps_scenario* scenario, uint32_t level,
                                             fps_spawn_point* out, size_t stride, size_t capacity,
                                             size_t* count, fps_error* error);
/* These strings live as long as the handle. */
FPS_API const char* fps_scenario_name(const fps_scenario* scenario);
FPS_API const char* fps_scenario_description(const fps_scenario* scenario);
/* The name of a listed actor; NULL for any other id. */
FPS_API const char* fps_scenario_actor_name(const fps_scenario* scenario, uint32_t actor);
/* Brain states, signals, reward terms and triggers share one series of numbers from 1. NULL for 0
 * and past the end. A number with the top bit set is made from the letters of its name, and is the
 * same in every scenario: that of an archetype, a weapon, a power-up, or a host's own signal. */
FPS_API const char* fps_scenario_state_name(const fps_scenario* scenario, uint32_t state);
/* Those of the built-in weapons and of the scenario's own; NULL past the end. */
FPS_API const char* fps_scenario_weapon_name(const fps_scenario* scenario, size_t index);
/* Compromises made in compiling, such as a coarsened navmesh; NULL past the end. */
FPS_API const char* fps_scenario_note(const fps_scenario* scenario, size_t index);
/* What a level's file holds that was not imported; NULL past the end. */
FPS_API const char* fps_scenario_level_left_out(const fps_scenario* scenario, uint32_t level,
                                                size_t index);

/* Every parameter of a scenario file as JSON: a list of objects with `group`, `name`, `type`,
 * `default`, `unit` and `help`, and `min`, `max`, `choices` and `nullable` where they apply. */
FPS_API fps_status fps_parameters(fps_bytes** out, fps_error* error);

/* ---- Inputs and events ---------------------------------------------------------------------- */

typedef struct fps_input {
  float forward; /* the three axes are clamped to [-1, 1] */
  float right;
  float up;        /* for flying */
  float turn_left; /* degrees added on each tick */
  float look_up;
  float aim[2]; /* with use_aim: the yaw and pitch to look along, before turning */
  uint8_t use_aim;
  uint8_t jump; /* buttons mean "held" */
  uint8_t run;
  uint8_t crouch;
  uint8_t fire;
  uint8_t reload;
  uint16_t weapon_slot; /* counted from 1; 0 keeps the weapon in hand */
  uint32_t fresh;       /* 1: held buttons count as pressed anew */
  uint8_t use;          /* a button, like `fire` */
  uint8_t use_displacement;
  uint8_t reserved[2];
  /* With use_displacement: metres to move on each tick along the world's axes, as for root motion,
   * in place of the three axes. Gravity still acts, unless the last of the numbers is not 0. */
  float displacement[3];
  /* Lag compensation: an instant shot meets the others where they were this many ticks before its
   * own, up to the scenario's capacity.lag. */
  float lag;
} fps_input;

typedef enum fps_event_kind {
  FPS_EVENT_SHOT = 1,   /* actor fired; position is the muzzle, normal the direction */
  FPS_EVENT_HIT = 2,    /* actor's shot struck other, or the level, at position and normal */
  FPS_EVENT_DAMAGE = 3, /* actor lost `amount` of health to other */
  FPS_EVENT_DEATH = 4,  /* actor was killed by other */
  FPS_EVENT_STATE = 5,  /* actor's brain left `previous` and entered `state` */
  FPS_EVENT_SPAWN = 6,
  FPS_EVENT_JUMP = 7,
  FPS_EVENT_LAND = 8, /* amount is the speed of the fall */
  FPS_EVENT_PICKUP = 9,
  FPS_EVENT_ENTER = 10,
  FPS_EVENT_LEAVE = 11,
  FPS_EVENT_END = 12,
  FPS_EVENT_FULL = 13,  /* something did not happen, because the capacity `amount` names is full */
  FPS_EVENT_NOISE = 14, /* actor made a noise that carries `amount` metres, and an enemy heard it */
  FPS_EVENT_USE = 15,   /* actor used other, or the object */
  FPS_EVENT_ARRIVE = 16, /* actor has carried out an order to go somewhere */
  /* In these four, `state` is the number of a name: see fps_scenario_state_name. */
  FPS_EVENT_SIGNAL = 17,        /* from the edit `signal` */
  FPS_EVENT_REWARD = 18,        /* actor earned `amount` of that term */
  FPS_EVENT_TRIGGER = 19,       /* that trigger ran its statements */
  FPS_EVENT_TRIGGER_ERROR = 20, /* it stopped at statement `amount`; `previous` names the cause */
  FPS_EVENT_ROUND = 21,         /* round `amount` is over, and the next begins */
  FPS_EVENT_FLAG_TAKE = 22,     /* in these four, `object` is the flag */
  FPS_EVENT_FLAG_DROP = 23,
  FPS_EVENT_FLAG_RETURN = 24, /* by actor, or by nobody */
  FPS_EVENT_FLAG_CAPTURE = 25,
  FPS_EVENT_BOUNCE = 26 /* actor's projectile bounced, at a speed of `amount` */
} fps_event_kind;

typedef enum fps_hit_zone { FPS_HIT_HEAD = 1, FPS_HIT_TORSO = 2, FPS_HIT_LEGS = 3 } fps_hit_zone;

/* The `amount` of an FPS_EVENT_FULL. */
typedef enum fps_capacity {
  FPS_CAPACITY_EVENTS = 1,         /* the rest of this tick's events are missing */
  FPS_CAPACITY_PROJECTILES = 2,    /* actor's weapon did not fire */
  FPS_CAPACITY_ACTORS = 3,         /* a spawner has to wait */
  FPS_CAPACITY_PENDING_EVENTS = 4, /* events that edits caused are missing */
  FPS_CAPACITY_TIMERS = 5          /* a trigger with a delay did not run */
} fps_capacity;

typedef struct fps_event {
  double position[3];
  float normal[3];
  float amount;
  uint32_t tick; /* 1 for the first step */
  uint32_t kind; /* fps_event_kind */
  uint32_t actor;
  uint32_t other; /* ids; 0 for none */
  uint32_t state;
  uint32_t previous;   /* see fps_scenario_state_name */
  uint32_t world;      /* its index in a batch */
  uint32_t object;     /* the fps_object concerned; 0 for none */
  uint32_t weapon;     /* of a shot, hit, damage or bounce: see fps_scenario_state_name */
  uint32_t projectile; /* likewise, its id; of a shot, that of the first pellet */
  uint32_t part;       /* the fps_hit_zone that a shot struck; 0 for splash and all else */
  float armor;         /* what a damage took from the armour */
} fps_event;

/* Lower-case names; NULL for an unknown value. */
FPS_API const char* fps_event_kind_name(uint32_t kind);
FPS_API const char* fps_game_status_name(uint32_t status);
FPS_API const char* fps_end_reason_name(uint32_t reason);

/* ---- Worlds --------------------------------------------------------------------------------- */

/* Where the memory of a world comes from, or a batch's states and working memory. Give both
 * functions or neither. An alignment is from 16 to 64, and a size is a multiple of it. */
typedef struct fps_allocator {
  void* (*allocate)(void* context, size_t size, size_t alignment);
  void (*release)(void* context, void* memory, size_t size);
  void* context;
} fps_allocator;

typedef struct fps_world_options {
  uint64_t seed;
  fps_allocator allocator;
} fps_world_options;

#define FPS_ANY_LEVEL (-1)

/* `options` may be NULL. */
FPS_API fps_status fps_world_create(const fps_scenario* scenario, const fps_world_options* options,
                                    size_t size, fps_world** out, fps_error* error);
/* The copy does not record. */
FPS_API fps_status fps_world_clone(const fps_world* world, fps_world** out, fps_error* error);
FPS_API void fps_world_destroy(fps_world* world);
/* A new handle to the world's scenario. */
FPS_API fps_status fps_world_scenario(const fps_world* world, fps_scenario** out, fps_error* error);

/* Advances by `ticks`, stopping early when the game ends. inputs[i] drives the actor whose id is
 * actors[i], or player i if `actors` is NULL, on each of these ticks; everyone else follows their
 * script or brain. An input for a dead actor is ignored. Stepping one tick allocates nothing
 * unless the world is recording. */
FPS_API fps_status fps_world_step(fps_world* world, const fps_input* inputs, size_t stride,
                                  const uint32_t* actors, size_t count, uint32_t ticks,
                                  fps_error* error);
/* What happened in the last fps_world_step, in order. An edit is reported by the tick after it. */
FPS_API fps_status fps_world_events(const fps_world* world, fps_event* out, size_t stride,
                                    size_t capacity, size_t* count, fps_error* error);

/* Starts again. With a NULL `seed` the next one follows from the last. With FPS_ANY_LEVEL the
 * seed picks the level. */
FPS_API fps_status fps_world_reset(fps_world* world, const uint64_t* seed, int32_t level,
                                   fps_error* error);
/* New random streams in the same situation. */
FPS_API fps_status fps_world_reseed(fps_world* world, uint64_t seed, fps_error* error);
/* Covers all that the future depends on, except the scenario. */
FPS_API uint64_t fps_world_hash(const fps_world* world);

/* ---- Reading a world ------------------------------------------------------------------------ */

typedef enum fps_game_status {
  FPS_PLAYING = 0,
  FPS_WON = 1,
  FPS_LOST = 2,
  FPS_DRAW = 3
} fps_game_status;

typedef enum fps_end_reason {
  FPS_END_NONE = 0,
  FPS_END_ELIMINATED = 1,
  FPS_END_DIED = 2,
  FPS_END_TIME = 3,
  FPS_END_GOAL = 4,
  FPS_END_SCORE = 5,
  FPS_END_EDIT = 6 /* by `end` */
} fps_end_reason;

/* Teams are numbered from 0. An actor that is a team of its own has minus its id as its team. */
#define FPS_NO_TEAM INT32_MIN

typedef struct fps_world_info {
  uint64_t seed;
  double time;
  uint32_t tick;       /* finished ticks */
  uint32_t status;     /* fps_game_status, as the first player's team sees it */
  uint32_t end_reason; /* fps_end_reason */
  int32_t winner;      /* a team, or FPS_NO_TEAM */
  uint32_t level;
  uint32_t recording;
  uint32_t round; /* from 1 */
  uint32_t reserved;
} fps_world_info;

#define FPS_ANIMATION_LAYERS 6 /* idle, forward, backward, right, left, shoot */

typedef struct fps_actor {
  double position[3];
  double eye[3];
  float velocity[3];
  float ground_normal[3]; /* zero in the air */
  float yaw;
  float pitch;
  float health;
  float max_health;
  float radius;
  float height; /* as it stands or crouches now */
  float animation_weights[FPS_ANIMATION_LAYERS];
  float animation_frames[FPS_ANIMATION_LAYERS];
  uint32_t id; /* never reused; 0 in an empty slot */
  int32_t team;
  int32_t player; /* its column of a batch's inputs, or -1 if it is no player */
  int32_t score;
  uint32_t brain_state; /* see fps_scenario_state_name; 0 without a brain */
  uint32_t target;      /* an id, or 0 */
  uint32_t weapon_slot; /* counted from 1; 0 if unarmed */
  int32_t ammo;         /* rounds left for the weapon in hand, magazine included; -1: endless */
  uint8_t alive;
  uint8_t grounded;
  uint8_t sliding;
  uint8_t crouched;
  uint8_t target_visible;
  uint8_t reloading;
  uint8_t animated; /* 0 if the scenario turns its animation off */
  uint8_t solid;
  float armor;
  float max_armor;
  uint32_t archetype; /* see fps_scenario_state_name */
  uint32_t weapon;    /* likewise, the one in hand; 0 if it has none, or that has no name */
  float breath;       /* the share of a full one that is left */
  uint8_t climbing;
  uint8_t swimming;
  uint8_t reserved[2];
} fps_actor;

typedef struct fps_score {
  int32_t team;
  int32_t score;
  uint32_t rounds; /* that it has won */
} fps_score;

typedef struct fps_projectile {
  double position[3];
  float velocity[3];
  float damage;
  float time_left;
  uint32_t actor;  /* who fired it */
  uint32_t id;     /* from 1, in the order of firing */
  uint32_t weapon; /* see fps_scenario_state_name */
} fps_projectile;

typedef struct fps_power_up {
  float time_left;
  uint32_t actor;  /* who has it */
  uint32_t object; /* the pickup that gave it */
  uint32_t effect; /* a built-in's name, or 0: see fps_scenario_state_name */
} fps_power_up;

typedef enum fps_effect_kind { FPS_EFFECT_MUZZLE_FLASH = 1, FPS_EFFECT_MARK = 2 } fps_effect_kind;

typedef struct fps_effect {
  double position[3];
  float normal[3];
  float time_left;
  uint32_t kind;  /* fps_effect_kind */
  uint32_t actor; /* who fired */
} fps_effect;

typedef struct fps_hit {
  double point[3];
  float normal[3]; /* faces the ray */
  float distance;
  uint32_t hit;    /* 0: nothing was hit, and every other field is zero */
  uint32_t actor;  /* an id, or 0 */
  uint32_t object; /* a prop or platform, or 0 */
  uint32_t layers;
} fps_hit;

typedef struct fps_hud {
  double time;
  double time_left; /* negative without a time limit */
  float health;
  float max_health;
  int32_t ammo;     /* as in fps_actor */
  int32_t magazine; /* rounds in the magazine; -1 without one */
  int32_t score;    /* of the actor's team */
  uint32_t enemies_left;
  uint32_t crosshair_actor;  /* who is under the crosshair, or 0 */
  uint32_t crosshair_object; /* which prop or platform, or 0 */
  float crosshair_distance;  /* to whatever is there, the level included; negative for nothing */
  uint32_t weapon_slot;
  float armor;
  float max_armor;
  uint32_t weapon;     /* as in fps_actor */
  float spread;        /* degrees that the next shot may stray, bloom included */
  float power_up_time; /* until the last of its power-ups ends */
  float breath;        /* as in fps_actor */
} fps_hud;

FPS_API fps_status fps_world_get_info(const fps_world* world, fps_world_info* out, size_t size,
                                      fps_error* error);
FPS_API fps_status fps_world_find_actor(const fps_world* world, const char* name, uint32_t* actor,
                                        fps_error* error);
/* A listed actor can always be read. A spawned one can until its slot is used again. */
FPS_API fps_status fps_world_actor(const fps_world* world, uint32_t actor, fps_actor* out,
                                   size_t size, fps_error* error);
/* NULL for an unknown id. The string lives until the world next changes. */
FPS_API const char* fps_world_actor_name(const fps_world* world, uint32_t actor);
/* Every actor that can be read, the dead included, in id order. */
FPS_API fps_status fps_world_actors(const fps_world* world, fps_actor* out, size_t stride,
                                    size_t capacity, size_t* count, fps_error* error);
/* The corners that a brain has still to pass, three numbers each. */
FPS_API fps_status fps_world_actor_route(const fps_world* world, uint32_t actor, double* points,
                                         size_t capacity, size_t* count, fps_error* error);
FPS_API fps_status fps_world_scores(const fps_world* world, fps_score* out, size_t stride,
                                    size_t capacity, size_t* count, fps_error* error);
FPS_API fps_status fps_world_projectiles(const fps_world* world, fps_projectile* out, size_t stride,
                                         size_t capacity, size_t* count, fps_error* error);
/* Those that actors have now. */
FPS_API fps_status fps_world_power_ups(const fps_world* world, fps_power_up* out, size_t stride,
                                       size_t capacity, size_t* count, fps_error* error);
/* Oldest first. */
FPS_API fps_status fps_world_effects(const fps_world* world, fps_effect* out, size_t stride,
                                     size_t capacity, size_t* count, fps_error* error);
FPS_API fps_status fps_world_hud(const fps_world* world, uint32_t actor, fps_hud* out, size_t size,
                                 fps_error* error);

/* ---- Queries, which change nothing ---------------------------------------------------------- */

#define FPS_ALL_LAYERS 0xffffffffu

/* The first thing in `mask` along the ray, passing through the actor `ignore` (0: none). The
 * direction need not be of unit length, and `max_distance` may be infinite. A ray that starts on a
 * surface or inside an actor's hit shape hits it at distance 0. */
FPS_API fps_status fps_world_raycast(const fps_world* world, const double origin[3],
                                     const double direction[3], double max_distance, uint32_t mask,
                                     uint32_t ignore, fps_hit* out, size_t size, fps_error* error);
/* A route for a body of `actor`'s size (0: the first actor's), three numbers a point, beginning
 * with `start`. If the goal cannot be reached, `*complete` is 0 and the route ends as near to it
 * as it can. */
FPS_API fps_status fps_world_find_route(const fps_world* world, const double start[3],
                                        const double goal[3], uint32_t actor, double* points,
                                        size_t capacity, size_t* count, int32_t* complete,
                                        fps_error* error);

/* How a leg of a route is travelled. */
typedef enum fps_leg_kind {
  FPS_LEG_WALK = 1,
  FPS_LEG_JUMP = 2,
  FPS_LEG_DROP = 3,
  FPS_LEG_LAUNCH = 4,
  FPS_LEG_TELEPORT = 5,
  FPS_LEG_LIFT = 6,
  FPS_LEG_DOOR = 7, /* a walk through a platform that is in the way where it starts */
  FPS_LEG_LADDER = 8,
  FPS_LEG_SWIM = 9
} fps_leg_kind;

/* The same route, with the fps_leg_kind from each point to the next. `kinds` has room for
 * `capacity` of them, and gets one fewer than there are points. */
FPS_API fps_status fps_world_find_route_legs(const fps_world* world, const double start[3],
                                             const double goal[3], uint32_t actor, double* points,
                                             uint32_t* kinds, size_t capacity, size_t* count,
                                             int32_t* complete, fps_error* error);
/* The nearest place to `point` on the navmesh of `actor` (0: the first actor), at the height of the
 * floor. If the navmesh is empty, `*found` is 0 and `out` is left alone. */
FPS_API fps_status fps_world_nearest_point(const fps_world* world, const double point[3],
                                           uint32_t actor, double out[3], int32_t* found,
                                           fps_error* error);
/* A place on that navmesh, drawn evenly by `seed` alone. It can be reached from `around`, with a
 * way back; for NULL it is where a random position could be. `*found` is 0 if the navmesh is empty
 * or `around` is nowhere near it. */
FPS_API fps_status fps_world_random_point(const fps_world* world, uint64_t seed,
                                          const double* around, uint32_t actor, double out[3],
                                          int32_t* found, fps_error* error);

/* ---- Things in the level, shapes and debug drawing ------------------------------------------ */

typedef enum fps_shape_kind {
  FPS_SHAPE_BOX = 1,
  FPS_SHAPE_SPHERE = 2,
  FPS_SHAPE_CYLINDER = 3,
  FPS_SHAPE_CAPSULE = 4,
  FPS_SHAPE_HULL = 5
} fps_shape_kind;

typedef enum fps_object_kind {
  FPS_OBJECT_PROP = 1,
  FPS_OBJECT_PLATFORM = 2,
  FPS_OBJECT_ZONE = 3,
  FPS_OBJECT_PICKUP = 4,
  FPS_OBJECT_SPAWNER = 5,
  FPS_OBJECT_FLAG = 6
} fps_object_kind;

typedef enum fps_zone_kind {
  FPS_ZONE_SENSOR = 1,
  FPS_ZONE_GOAL = 2,
  FPS_ZONE_HURT = 3,
  FPS_ZONE_LAUNCH = 4,
  FPS_ZONE_TELEPORT = 5,
  FPS_ZONE_CONTROL = 6,
  FPS_ZONE_LADDER = 7,
  FPS_ZONE_WATER = 8
} fps_zone_kind;

typedef enum fps_pickup_kind {
  FPS_PICKUP_HEALTH = 1,
  FPS_PICKUP_AMMO = 2,
  FPS_PICKUP_WEAPON = 3,
  FPS_PICKUP_ITEM = 4,
  FPS_PICKUP_ARMOR = 5,
  FPS_PICKUP_POWER_UP = 6
} fps_pickup_kind;

typedef struct fps_object {
  double position[3]; /* the middle of its underside */
  float velocity[3];
  float size[3]; /* before its yaw; zero for a pickup or a spawner */
  float yaw;
  float health;    /* negative if it cannot be destroyed */
  uint32_t id;     /* objects are numbered from 1, apart from actors */
  uint32_t kind;   /* fps_object_kind */
  uint32_t shape;  /* fps_shape_kind, of a prop or a zone */
  uint16_t active; /* 0: disabled, destroyed, taken or spent, or a control zone that is not live */
  uint16_t asleep;
  uint32_t zone_kind;   /* fps_zone_kind; 0 unless it is a zone */
  uint32_t pickup_kind; /* fps_pickup_kind; likewise */
  int32_t team;         /* a flag's, or the one that holds a control zone; else FPS_NO_TEAM */
  uint32_t carrier;     /* the actor that has a flag, or 0 */
} fps_object;

/* NULL for an unknown id. The string lives as long as the handle. */
FPS_API const char* fps_scenario_object_name(const fps_scenario* scenario, uint32_t object);
/* A platform's shape, relative to its position. Any other object has no triangles. */
FPS_API fps_status fps_scenario_object_triangles(const fps_scenario* scenario, uint32_t object,
                                                 fps_triangle* out, size_t stride, size_t capacity,
                                                 size_t* count, fps_error* error);
/* Those on the level in use, in id order. */
FPS_API fps_status fps_world_objects(const fps_world* world, fps_object* out, size_t stride,
                                     size_t capacity, size_t* count, fps_error* error);

typedef struct fps_shape {
  double position[3]; /* the centre of a box or a sphere; the foot of a capsule or a cylinder */
  float size[3];      /* of a box */
  float yaw;          /* of a box */
  float radius;
  float height;
  uint32_t kind; /* fps_shape_kind */
  uint32_t reserved;
} fps_shape;

/* Both are 0 for the level. */
typedef struct fps_overlap {
  uint32_t actor;
  uint32_t object;
} fps_overlap;

/* What the shape touches, of the level, actors' bodies, props, platforms and zones in `mask`. A
 * hull is that of `points`, three numbers each; other shapes take none. */
FPS_API fps_status fps_world_overlap(const fps_world* world, const fps_shape* shape, size_t size,
                                     const double* points, size_t point_count, uint32_t mask,
                                     fps_overlap* out, size_t stride, size_t capacity,
                                     size_t* count, fps_error* error);
/* As fps_world_raycast, for an upright capsule with its feet at `position`. It meets solid actors'
 * bodies, not their hit boxes. `distance` is how far it gets, and `point` where it touches. */
FPS_API fps_status fps_world_sweep(const fps_world* world, const double position[3], float radius,
                                   float height, const double direction[3], double max_distance,
                                   uint32_t mask, uint32_t ignore, fps_hit* out, size_t size,
                                   fps_error* error);

#define FPS_DRAW_BODY_BASIS 0x1u /* forward red, right green, up blue */
#define FPS_DRAW_VELOCITY 0x2u
#define FPS_DRAW_VIEW_DIRECTION 0x4u
#define FPS_DRAW_SLOPE_BASIS 0x8u  /* fall line red, across green, normal blue */
#define FPS_DRAW_UP_CONTACTS 0x10u /* what each pass of a step meets from where the actor is */
#define FPS_DRAW_SIDE_CONTACTS 0x20u
#define FPS_DRAW_DOWN_CONTACTS 0x40u
#define FPS_DRAW_HIT_NORMALS 0x80u  /* of the marks that still show */
#define FPS_DRAW_BRAIN_STATE 0x100u /* standing blue, chasing yellow, attacking red */
#define FPS_DRAW_TARGET 0x200u      /* visible green, hidden red */
#define FPS_DRAW_LAST_SEEN 0x400u
#define FPS_DRAW_ATTACK_RADII 0x800u
#define FPS_DRAW_ROUTE 0x1000u
#define FPS_DRAW_NAVMESH 0x2000u
#define FPS_DRAW_ALL 0xffffffffu

typedef enum fps_drawing_shape {
  FPS_DRAWING_LINE = 1,
  FPS_DRAWING_POINT = 2,
  FPS_DRAWING_SPHERE = 3
} fps_drawing_shape;

typedef struct fps_drawing {
  double start[3];
  double end[3]; /* the same, but for a line */
  float radius;
  uint32_t color; /* 0xRRGGBB */
  uint32_t shape; /* fps_drawing_shape */
  uint32_t kind;  /* one FPS_DRAW_ flag */
  uint32_t actor; /* whom it is about, or 0 */
  uint32_t reserved;
} fps_drawing;

/* `kinds` is a sum of FPS_DRAW_ flags. */
FPS_API fps_status fps_world_debug_draw(const fps_world* world, uint32_t kinds, fps_drawing* out,
                                        size_t stride, size_t capacity, size_t* count,
                                        fps_error* error);

/* ---- Edits, which are part of the state and of a recording ---------------------------------- */

typedef enum fps_position_kind {
  FPS_POSITION_GIVEN = 0,
  FPS_POSITION_RANDOM = 1, /* on the navmesh, by the seed */
  FPS_POSITION_SPAWN = 2   /* at one of the level's spawn points */
} fps_position_kind;

typedef struct fps_placement {
  double position[3];
  float velocity[3];
  float yaw;
  float pitch;
  uint16_t position_kind; /* fps_position_kind */
  uint8_t use_yaw;        /* 0 keeps the actor's own, or takes the spawn point's */
  uint8_t use_pitch;
} fps_placement;

#define FPS_ARCHETYPE_TEAM INT32_MIN /* the team that the archetype gives */
#define FPS_OWN_TEAM (-1)            /* a team of one */

/* With a NULL `name` the actor is called archetype#id. `actor`, which may be NULL, gets its id.
 * A place slightly inside a surface is eased out of it; one with no room is refused. */
FPS_API fps_status fps_world_spawn(fps_world* world, const char* archetype, const char* name,
                                   int32_t team, const fps_placement* placement, size_t size,
                                   uint32_t* actor, fps_error* error);
FPS_API fps_status fps_world_teleport(fps_world* world, uint32_t actor,
                                      const fps_placement* placement, size_t size,
                                      fps_error* error);
/* A hit by `other` (0: nobody). An actor left with no health dies on the next tick. */
FPS_API fps_status fps_world_damage(fps_world* world, uint32_t actor, float amount, uint32_t other,
                                    fps_error* error);
/* Takes the actor out for good, with no death and no score. */
FPS_API fps_status fps_world_remove(fps_world* world, uint32_t actor, fps_error* error);
/* Sets one of the actor's parameters, such as "movement.walk_speed", to a value written as JSON.
 * "weapon.damage" means the weapon in hand, and "health" alone the present health. */
FPS_API fps_status fps_world_set(fps_world* world, uint32_t actor, const char* parameter,
                                 const char* value, fps_error* error);
FPS_API fps_status fps_world_set_brain_state(fps_world* world, uint32_t actor, const char* state,
                                             fps_error* error);

/* ---- Game logic ----------------------------------------------------------------------------- */

/* Runs one statement of the triggers' language as an edit, such as "heal('hero', 5)". In it,
 * actor(3) is the actor with that id. The functions below it are shorthand for this one. */
FPS_API fps_status fps_world_run(fps_world* world, const char* statement, fps_error* error);

FPS_API fps_status fps_world_heal(fps_world* world, uint32_t actor, float amount, fps_error* error);
/* The name of a built-in weapon, or of a weapon pickup. */
FPS_API fps_status fps_world_give(fps_world* world, uint32_t actor, const char* weapon,
                                  fps_error* error);
FPS_API fps_status fps_world_push(fps_world* world, uint32_t actor, const double velocity[3],
                                  fps_error* error);
FPS_API fps_status fps_world_respawn(fps_world* world, uint32_t actor, fps_error* error);
FPS_API fps_status fps_world_set_team(fps_world* world, uint32_t actor, int32_t team,
                                      fps_error* error);
FPS_API fps_status fps_world_add_score(fps_world* world, int32_t team, int32_t points,
                                       fps_error* error);
/* The game, or its round, ends on the next tick. FPS_NO_TEAM makes it a draw. */
FPS_API fps_status fps_world_end(fps_world* world, int32_t winner, fps_error* error);
/* These take an object's name. */
FPS_API fps_status fps_world_open(fps_world* world, const char* platform, fps_error* error);
FPS_API fps_status fps_world_close(fps_world* world, const char* platform, fps_error* error);
/* Drives a platform that has no hinge to that position, evenly over `seconds`, or in the next tick
 * for 0. It carries and pushes as ever, and stays there until it is moved, opened or closed. */
FPS_API fps_status fps_world_move_platform(fps_world* world, const char* platform,
                                           const double position[3], double seconds,
                                           fps_error* error);
FPS_API fps_status fps_world_enable(fps_world* world, const char* object, fps_error* error);
FPS_API fps_status fps_world_disable(fps_world* world, const char* object, fps_error* error);
FPS_API fps_status fps_world_spawn_object(fps_world* world, const char* like,
                                          const double position[3], fps_error* error);
/* "follow" and "attack" take `target`, and "go_to" and "hold" a `position`, which "hold" may leave
 * NULL. A NULL `action` gives the actor back to its brain. */
FPS_API fps_status fps_world_order(fps_world* world, uint32_t actor, const char* action,
                                   uint32_t target, const double position[3], fps_error* error);
/* `actor` may be 0. */
FPS_API fps_status fps_world_signal(fps_world* world, const char* name, uint32_t actor,
                                    float amount, fps_error* error);

typedef enum fps_scope { FPS_SCOPE_WORLD = 0, FPS_SCOPE_TEAM = 1, FPS_SCOPE_ACTOR = 2 } fps_scope;

/* NULL past the end. */
FPS_API const char* fps_scenario_variable_name(const fps_scenario* scenario, uint32_t scope,
                                               size_t index);
/* In the order of their names. `owner` is a team or an actor's id, and ignored for the world. */
FPS_API fps_status fps_world_variables(const fps_world* world, uint32_t scope, int32_t owner,
                                       double* out, size_t capacity, size_t* count,
                                       fps_error* error);
FPS_API fps_status fps_world_set_variable(fps_world* world, uint32_t scope, int32_t owner,
                                          const char* name, double value, fps_error* error);
/* Of an expression that gives a number or a truth. It changes nothing. */
FPS_API fps_status fps_world_evaluate(const fps_world* world, const char* expression, double* out,
                                      fps_error* error);

/* The host's own part of the state, of `capacity.user_bytes`. A reset fills it with zeros. Writing
 * is an edit. With a NULL `out`, reading gives only the size. */
FPS_API fps_status fps_world_user_bytes(const fps_world* world, void* out, size_t capacity,
                                        size_t* count, fps_error* error);
FPS_API fps_status fps_world_set_user_bytes(fps_world* world, size_t offset, const void* data,
                                            size_t size, fps_error* error);

/* ---- Snapshots ------------------------------------------------------------------------------ */

FPS_API fps_status fps_world_snapshot(const fps_world* world, fps_snapshot** out, fps_error* error);
/* The scenario may have been tuned since, but another level or cast is refused. While recording, it
 * rewinds the recording. */
FPS_API fps_status fps_world_restore(fps_world* world, const fps_snapshot* snapshot,
                                     fps_error* error);
/* The same in the host's own memory, of at least the scenario's snapshot_bytes and with any
 * alignment. They allocate nothing. Only this version of the library can read such a copy. */
FPS_API fps_status fps_world_snapshot_into(const fps_world* world, void* memory, size_t size,
                                           fps_error* error);
FPS_API fps_status fps_world_restore_from(fps_world* world, const void* memory, size_t size,
                                          fps_error* error);
/* The portable form, which other machines and later versions can read. */
FPS_API fps_status fps_snapshot_to_bytes(const fps_snapshot* snapshot, fps_bytes** out,
                                         fps_error* error);
FPS_API fps_status fps_snapshot_from_bytes(const void* data, size_t size, fps_snapshot** out,
                                           fps_error* error);
FPS_API uint32_t fps_snapshot_tick(const fps_snapshot* snapshot);
FPS_API void fps_snapshot_destroy(fps_snapshot* snapshot);

/* ---- Replays. Their ticks are counted from the start of the recording. ---------------------- */

#define FPS_RECORD_NO_TRACK 1u /* leave out the events and poses */

/* Refuses to replace anything but a replay that nobody is writing. If a later write fails, the
 * recording stops, and that call returns FPS_ERROR_REPLAY once it has finished its tick, edit,
 * frame or task step, or a batch's whole call; what was written before still opens. A forked child
 * does not inherit the recording. */
FPS_API fps_status fps_world_record(fps_world* world, const char* path, uint32_t flags,
                                    fps_error* error);
/* Finishes the file, if there is one. Destroying the world does too, but cannot report failure. */
FPS_API fps_status fps_world_stop_recording(fps_world* world, fps_error* error);

typedef struct fps_replay_info {
  uint64_t final_hash;
  uint32_t ticks;
  uint32_t start_tick;  /* the world's own tick when the recording began */
  uint32_t players;     /* columns of the inputs */
  uint32_t actor_slots; /* columns of the track */
  uint32_t rules_revision;
  uint16_t has_track;
  uint16_t cut_short; /* the recording was never finished: this is the part that was written */
} fps_replay_info;

typedef struct fps_pose {
  double position[3];
  float yaw;
  float pitch;
  float health;
  uint32_t id; /* 0 in an empty slot */
  int32_t team;
  uint32_t brain_state;
  uint32_t level;
  uint8_t alive;
  uint8_t grounded;
  uint8_t crouched;
  uint8_t target_visible;
} fps_pose;

typedef struct fps_verification {
  uint32_t ok;
  uint32_t first_bad_tick; /* unless ok; 0 if the starting states differ */
  char message[1024];
  char actor[64]; /* whose field differs first; these four are empty where they do not apply */
  char field[64];
  char expected[256];
  char actual[256];
} fps_verification;

FPS_API fps_status fps_replay_load(const char* path, fps_replay** out, fps_error* error);
/* Another handle to the same replay, through which fps_replay_verify, fps_replay_diff,
 * fps_replay_record_again and fps_task_replay report their progress and can be cancelled. */
FPS_API fps_status fps_replay_with_progress(const fps_replay* replay, fps_progress progress,
                                            void* context, fps_replay** out, fps_error* error);
FPS_API void fps_replay_destroy(fps_replay* replay);
FPS_API fps_status fps_replay_get_info(const fps_replay* replay, fps_replay_info* out, size_t size,
                                       fps_error* error);
/* A new handle to the scenario that the replay holds. */
FPS_API fps_status fps_replay_scenario(const fps_replay* replay, fps_scenario** out,
                                       fps_error* error);
/* Of any actor that appears in it; NULL for an unknown id. The string lives as long as the handle.
 */
FPS_API const char* fps_replay_actor_name(const fps_replay* replay, uint32_t actor);
/* For the numbers in its track and events, likewise. */
FPS_API const char* fps_replay_state_name(const fps_replay* replay, uint32_t state);
FPS_API const char* fps_replay_object_name(const fps_replay* replay, uint32_t object);
/* `ticks` rows of `players` inputs: row t is what each applied from tick first + t to the next. */
FPS_API fps_status fps_replay_inputs(const fps_replay* replay, uint32_t first, uint32_t ticks,
                                     fps_input* out, size_t stride, fps_error* error);
/* `rows` rows of `actor_slots` poses, from tick `first`. There are ticks + 1 rows in all. */
FPS_API fps_status fps_replay_track(const fps_replay* replay, uint32_t first, uint32_t rows,
                                    fps_pose* out, size_t stride, fps_error* error);
FPS_API fps_status fps_replay_events(const fps_replay* replay, fps_event* out, size_t stride,
                                     size_t capacity, size_t* count, fps_error* error);
/* For each event, the replay's tick. An event's own is the world's, which a reset sets back. */
FPS_API fps_status fps_replay_event_ticks(const fps_replay* replay, uint32_t* out, size_t capacity,
                                          size_t* count, fps_error* error);
/* Simulates it again and compares every tick. With a `scenario`, it plays the recorded inputs on
 * that one instead. A replay of another rules revision is judged by its track and keyframes, and
 * any other by its hashes. A mismatch is no error: see `ok`. */
FPS_API fps_status fps_replay_verify(const fps_replay* replay, const fps_scenario* scenario,
                                     fps_verification* out, size_t size, fps_error* error);
/* The world as that tick left it; at the last tick, as it was when the recording stopped. It is
 * refused where today's rules do not lead to the recorded state. */
FPS_API fps_status fps_replay_world_at(const fps_replay* replay, uint32_t tick, fps_world** out,
                                       fps_error* error);

/* Where the second replay first parts from the first, whose values are the expected ones. */
FPS_API fps_status fps_replay_diff(const fps_replay* first, const fps_replay* second,
                                   fps_verification* out, size_t size, fps_error* error);

/* Plays the recorded inputs and edits on `scenario`, or on its own if that is NULL, and writes that
 * as a replay. An existing file, even the replay's own, is replaced only once the new one is whole.
 */
FPS_API fps_status fps_replay_record_again(const fps_replay* replay, const fps_scenario* scenario,
                                           const char* path, uint32_t flags, fps_error* error);

/* A place in a replay, for watching it. It belongs to one thread at a time. */
FPS_API fps_status fps_playback_create(const fps_replay* replay, fps_playback** out,
                                       fps_error* error);
FPS_API void fps_playback_destroy(fps_playback* playback);
/* Gives a world of the replay's scenario the state that fps_replay_world_at would. Going on costs
 * the ticks in between, and any other move at most 256 ticks. */
FPS_API fps_status fps_playback_seek(fps_playback* playback, uint32_t tick, fps_world* world,
                                     fps_error* error);

/* ---- For a host that draws ------------------------------------------------------------------ */

typedef struct fps_stepper_options {
  uint32_t max_ticks; /* in one frame, so that a stall is not caught up on; 0 means 15 */
  uint32_t reserved;
  /* Unless NULL, it is called after every tick. It may read the world, with that tick's events, and
   * edit it, but not step it. So a host's own rules do not depend on its frame rate. */
  void (*after_tick)(void* context, fps_world* world);
  void* context;
} fps_stepper_options;

typedef struct fps_frame {
  double dropped; /* seconds that max_ticks left out */
  float fraction; /* of the next tick, that has already passed */
  uint32_t ticks;
} fps_frame;

/* Turns uneven frames into ticks. Use one for each world, on that world's thread. */
FPS_API fps_status fps_stepper_create(const fps_stepper_options* options, size_t size,
                                      fps_stepper** out, fps_error* error);
FPS_API void fps_stepper_destroy(fps_stepper* stepper);
/* Lets `seconds` pass. Inputs are as for fps_world_step, but turn_left, look_up and displacement
 * are this frame's, and are spent exactly once. Each press of a button reaches a tick, however
 * short. To report a tap within a frame, call it with 0 seconds at each change. `out` may be NULL.
 */
FPS_API fps_status fps_stepper_advance(fps_stepper* stepper, fps_world* world, double seconds,
                                       const fps_input* inputs, size_t stride,
                                       const uint32_t* actors, size_t count, fps_frame* out,
                                       size_t size, fps_error* error);
/* Those of every tick of the last advance. */
FPS_API fps_status fps_stepper_events(const fps_stepper* stepper, fps_event* out, size_t stride,
                                      size_t capacity, size_t* count, fps_error* error);
/* As fps_world_actors, fps_world_objects and fps_world_projectiles, but between the last two ticks,
 * unless that would cross a teleport. An actor that takes inputs looks where its unspent turns will
 * take it. */
FPS_API fps_status fps_stepper_actors(const fps_stepper* stepper, const fps_world* world,
                                      fps_actor* out, size_t stride, size_t capacity, size_t* count,
                                      fps_error* error);
FPS_API fps_status fps_stepper_objects(const fps_stepper* stepper, const fps_world* world,
                                       fps_object* out, size_t stride, size_t capacity,
                                       size_t* count, fps_error* error);
FPS_API fps_status fps_stepper_projectiles(const fps_stepper* stepper, const fps_world* world,
                                           fps_projectile* out, size_t stride, size_t capacity,
                                           size_t* count, fps_error* error);

typedef enum fps_part {
  FPS_PART_BODY = 0,   /* at the feet, and upright */
  FPS_PART_CAMERA = 1, /* at the eye */
  FPS_PART_MUZZLE = 2  /* the one that fires next */
} fps_part;

typedef struct fps_transform {
  double position[3];
  float forward[3];
  float right[3];
  float up[3];
  float rotation[4]; /* a quaternion x, y, z, w, from the unturned way that fps_axes gives */
  uint32_t axes;     /* those that it is in */
} fps_transform;

/* A part of an actor as the world or a stepper gave it, in metres along a host's axes. */
FPS_API fps_status fps_world_transform(const fps_world* world, const fps_actor* actor,
                                       size_t actor_size, uint32_t part, uint32_t axes,
                                       fps_transform* out, size_t size, fps_error* error);
/* For points and directions. `out` may be `vector` itself. */
FPS_API fps_status fps_vector_to_host(uint32_t axes, const double vector[3], double out[3],
                                      fps_error* error);
FPS_API fps_status fps_vector_from_host(uint32_t axes, const double vector[3], double out[3],
                                        fps_error* error);

/* ---- Netcode for client and server: one actor on its own ------------------------------------ */

#define FPS_WITH_OBJECTS 1u /* also the props, platforms and zones, which it may run into */

/* All that the actor's own next ticks depend on, with the world's tick and seed, as a few hundred
 * bytes. Any machine with the same scenario and version can read them. Equal states give equal
 * bytes. If they do not fit in `capacity`, only `*count` is set. */
FPS_API fps_status fps_world_actor_state(const fps_world* world, uint32_t actor, uint32_t flags,
                                         void* out, size_t capacity, size_t* count,
                                         fps_error* error);
/* The actor becomes as it was, and so do the world's tick and seed. One that was spawned is added
 * if need be. The bytes need not be trusted. `actor`, which may be NULL, gets its id. This call and
 * the next are refused while the world is recording. */
FPS_API fps_status fps_world_set_actor_state(fps_world* world, const void* data, size_t size,
                                             uint32_t* actor, fps_error* error);
/* One tick for this actor and the platforms alone. fps_world_events then tells what it would do to
 * others, but they stay as they are. */
FPS_API fps_status fps_world_step_actor(fps_world* world, uint32_t actor, const fps_input* input,
                                        size_t size, fps_error* error);

/* ---- Netcode with rollback. The caller carries the packets, which may be lost, late, repeated or
 * forged. One peer is the host, and each of the others talks to it alone. A session's ticks are
 * counted from the host's start. It belongs to one thread at a time. ----------------------------
 */

#define FPS_MAX_PACKET 1200

typedef struct fps_session_options {
  uint8_t guest;      /* 1: it joins a host, and takes the game from it */
  uint8_t spectator;  /* 1: it plays nobody. A guest then sees only confirmed ticks */
  uint8_t use_player; /* 0 takes the first player that is free */
  uint8_t reserved;
  uint32_t player;
  uint32_t input_delay;    /* ticks until an input takes effect, so that fewer are guessed */
  uint32_t max_prediction; /* ticks that it plays on guesses; 0 means a second's. The host waits for
                              a late input for half as long, and then goes on without it */
  uint32_t timeout;        /* ticks of silence after which a peer is gone; 0 means ten seconds' */
  uint32_t min_players;    /* the host does not begin until this many play, itself included */
  /* As in fps_stepper_options. It is called again whenever a tick is played again, so it may change
   * nothing but the world, and must do the same on every peer. */
  void (*after_tick)(void* context, fps_world* world);
  void* context;
} fps_session_options;

typedef enum fps_session_status {
  FPS_SESSION_JOINING = 1, /* a guest that has yet to get the game */
  FPS_SESSION_WAITING = 2, /* for min_players */
  FPS_SESSION_PLAYING = 3,
  FPS_SESSION_CLOSED = 4
} fps_session_status;

typedef struct fps_session_info {
  uint64_t confirmed_hash; /* of the world at confirmed_tick */
  uint32_t status;         /* fps_session_status */
  int32_t player;          /* its own, or -1 */
  uint32_t tick;           /* that it has played, on guesses too */
  uint32_t confirmed_tick; /* up to which the game can no longer change */
  uint32_t desyncs;        /* times that this guest has differed from the host */
  uint32_t reserved;
  char reason[128]; /* why it is closed */
} fps_session_info;

typedef struct fps_peer {
  uint32_t peer;       /* the caller's number for it */
  int32_t player;      /* or -1 */
  uint32_t status;     /* fps_session_status: joining or playing */
  float ping;          /* seconds, there and back */
  uint32_t late_ticks; /* that the host has played without a guest's input since it began to play */
  uint32_t desyncs;
} fps_peer;

/* A host's game begins as `world` is now. Of a guest's world only the scenario counts. `options`
 * may be NULL. */
FPS_API fps_status fps_session_create(const fps_world* world, const fps_session_options* options,
                                      size_t size, fps_session** out, fps_error* error);
FPS_API void fps_session_destroy(fps_session* session);
/* Call it once for each tick of real time, with the local player's input, or NULL for none. It
 * takes `world` back to the confirmed state, and plays on to the present; so an edit made outside
 * after_tick is undone. The input's turns and presses are spent exactly once. */
FPS_API fps_status fps_session_advance(fps_session* session, fps_world* world,
                                       const fps_input* input, size_t size, fps_error* error);
/* Takes the next packet to send: call it after each advance until `*count` is 0. `out` has room for
 * FPS_MAX_PACKET bytes. For a guest, `*peer` is always 0. */
FPS_API fps_status fps_session_next_packet(fps_session* session, uint32_t* peer, void* out,
                                           size_t capacity, size_t* count, fps_error* error);
/* `peer` is any number that stands for the sender; a guest ignores it. A packet that is damaged or
 * impossible is refused, and the session goes on. */
FPS_API fps_status fps_session_receive(fps_session* session, uint32_t peer, const void* data,
                                       size_t size, fps_error* error);
/* Ends one guest's part, or its own. The next packets tell the others so. */
FPS_API fps_status fps_session_drop(fps_session* session, uint32_t peer, fps_error* error);
FPS_API fps_status fps_session_close(fps_session* session, fps_error* error);

FPS_API fps_status fps_session_get_info(const fps_session* session, fps_session_info* out,
                                        size_t size, fps_error* error);
/* A host's guests, or a guest's host. */
FPS_API fps_status fps_session_peers(const fps_session* session, fps_peer* out, size_t stride,
                                     size_t capacity, size_t* count, fps_error* error);
/* Those of the ticks that the last advance played for the first time, which may yet be undone; or
 * with `confirmed`, of those that it confirmed. */
FPS_API fps_status fps_session_events(const fps_session* session, int32_t confirmed, fps_event* out,
                                      size_t stride, size_t capacity, size_t* count,
                                      fps_error* error);
/* Gives `world` the confirmed state. A recording goes back with it. */
FPS_API fps_status fps_session_restore_confirmed(const fps_session* session, fps_world* world,
                                                 fps_error* error);
/* Where this guest last differed from the host, whose values are the expected ones; `ok` if it
 * never has. It then took the host's state and played on. */
FPS_API fps_status fps_session_desync(const fps_session* session, fps_verification* out,
                                      size_t size, fps_error* error);

/* ---- Batches: many worlds of one scenario --------------------------------------------------- */

/* The seed that a batch made with `seed` gives that world. World 0 has `seed` itself, and the rest
 * have unrelated ones, so that batches with different seeds share no game. */
FPS_API uint64_t fps_batch_seed(uint64_t seed, uint32_t world);

#define FPS_BATCH_NO_EVENTS 1u /* keep no events, which long steps would pile up */

typedef struct fps_batch_options {
  uint64_t seed;
  fps_allocator allocator;
  uint32_t threads; /* 1 starts none; 0: as many as CPU affinity and OMP_NUM_THREADS allow */
  uint32_t flags;
} fps_batch_options;

/* `options` may be NULL. */
FPS_API fps_status fps_batch_create(const fps_scenario* scenario, uint32_t worlds,
                                    const fps_batch_options* options, size_t size, fps_batch** out,
                                    fps_error* error);
FPS_API void fps_batch_destroy(fps_batch* batch);
FPS_API uint32_t fps_batch_worlds(const fps_batch* batch);
FPS_API uint32_t fps_batch_threads(const fps_batch* batch);

/* `inputs` and `control` have worlds x players items. Players whose `control` is 0, or all if
 * `inputs` is NULL, follow their script or brain; a NULL `control` means that all take inputs. */
FPS_API fps_status fps_batch_step(fps_batch* batch, const fps_input* inputs, size_t stride,
                                  const uint8_t* control, uint32_t ticks, fps_error* error);

/* For a host's own job system: steps worlds [first, first + count) on the calling thread. The
 * arrays are still those of the whole batch. Calls may run at the same time if their ranges do not
 * overlap and each has its own `worker`, below fps_batch_threads. */
FPS_API fps_status fps_batch_step_range(fps_batch* batch, uint32_t worker, uint32_t first,
                                        uint32_t count, const fps_input* inputs, size_t stride,
                                        const uint8_t* control, uint32_t ticks, fps_error* error);

/* `mask`, `seeds` and `levels` have an item for each world, and each may be NULL: all worlds, and
 * seeds and levels as in fps_world_reset. */
FPS_API fps_status fps_batch_reset(fps_batch* batch, const uint8_t* mask, const uint64_t* seeds,
                                   const int32_t* levels, fps_error* error);
/* As fps_world_run, in the worlds in `mask`, or in all. If one refuses it, none changes. */
FPS_API fps_status fps_batch_run(fps_batch* batch, const char* statement, const uint8_t* mask,
                                 fps_error* error);
/* As fps_world_variables for each world in turn: `out` has room for worlds times variables. */
FPS_API fps_status fps_batch_variables(const fps_batch* batch, uint32_t scope, int32_t owner,
                                       double* out, fps_error* error);
/* As fps_world_evaluate: `out` has room for a number for each world. */
FPS_API fps_status fps_batch_evaluate(const fps_batch* batch, const char* expression, double* out,
                                      fps_error* error);
FPS_API fps_status fps_batch_restore(fps_batch* batch, const fps_snapshot* snapshot,
                                     const uint8_t* mask, fps_error* error);
/* `snapshots` has an item for each world, which is NULL for one that is to stay as it is. */
FPS_API fps_status fps_batch_restore_each(fps_batch* batch, const fps_snapshot* const* snapshots,
                                          fps_error* error);
FPS_API fps_status fps_batch_snapshot(const fps_batch* batch, uint32_t index, fps_snapshot** out,
                                      fps_error* error);
/* As fps_world_reseed. `seeds` has an item for each world, whether in the mask or not. */
FPS_API fps_status fps_batch_reseed(fps_batch* batch, const uint8_t* mask, const uint64_t* seeds,
                                    fps_error* error);

/* An item for each world. */
FPS_API fps_status fps_batch_hashes(const fps_batch* batch, uint64_t* out, fps_error* error);
FPS_API fps_status fps_batch_get_info(const fps_batch* batch, fps_world_info* out, size_t stride,
                                      fps_error* error);
/* worlds x actor_slots items. An actor keeps its slot. */
FPS_API fps_status fps_batch_actors(const fps_batch* batch, fps_actor* out, size_t stride,
                                    fps_error* error);
/* The last step's events, world after world. */
FPS_API fps_status fps_batch_events(const fps_batch* batch, fps_event* out, size_t stride,
                                    size_t capacity, size_t* count, fps_error* error);
/* A copy of one world. */
FPS_API fps_status fps_batch_world(const fps_batch* batch, uint32_t index, fps_world** out,
                                   fps_error* error);

/* Records one world from now until its game or episode is over, or it is reset or restored. If a
 * reset or a restore comes before the first tick, the recording begins after it. */
FPS_API fps_status fps_batch_record(fps_batch* batch, uint32_t index, const char* path,
                                    uint32_t flags, fps_error* error);
FPS_API fps_status fps_batch_stop_recording(fps_batch* batch, uint32_t index, fps_error* error);
/* Finishes every recording and ends the threads, which start again if they are needed. */
FPS_API fps_status fps_batch_close(fps_batch* batch, fps_error* error);

/* ---- Tasks: observations, actions and rewards for agents ------------------------------------ */

/* The scenario's `task`, or the default one. `changes`, which may be NULL, is a JSON object of keys
 * that replace the task's own, such as {"sensors": {"eyes": {"kind": "image"}}}. A task never
 * changes, and serves any world, batch or replay of its scenario. */
FPS_API fps_status fps_task_create(const fps_scenario* scenario, const char* changes,
                                   fps_task** out, fps_error* error);
FPS_API void fps_task_destroy(fps_task* task);

typedef enum fps_action_kind {
  FPS_ACTION_CONTINUOUS = 0,
  FPS_ACTION_MULTI_DISCRETE = 1,
  FPS_ACTION_DISCRETE = 2
} fps_action_kind;

typedef struct fps_task_info {
  uint32_t ticks_per_step;
  uint32_t observation_size; /* floats for one agent: all its sensors, one after another */
  uint32_t sensors;
  uint32_t action_kind; /* fps_action_kind */
  uint32_t action_size; /* numbers for one agent */
  uint32_t reward_terms;
  uint32_t max_steps; /* 0: no limit */
} fps_task_info;

/* Its strings live as long as the task. */
typedef struct fps_sensor_info {
  const char* name;
  const char* kind;
  uint32_t offset;   /* in an observation */
  uint32_t shape[3]; /* with the last index changing fastest; unused dimensions are 0 */
  /* 1 for a camera: its numbers are uint8_t, from (uint8_t*)(observation + offset) on, and four
   * of them take the room of one float. */
  uint32_t is_bytes;
} fps_sensor_info;

FPS_API fps_status fps_task_get_info(const fps_task* task, fps_task_info* out, size_t size,
                                     fps_error* error);
FPS_API fps_status fps_task_sensor(const fps_task* task, uint32_t sensor, fps_sensor_info* out,
                                   size_t size, fps_error* error);
/* These give NULL past the end. A sensor's fields lie along its last dimension, or along the first
 * for rays and images. Actions are the controls that an action's numbers work, or a discrete
 * action's choices. */
FPS_API const char* fps_task_field_name(const fps_task* task, uint32_t sensor, size_t field);
FPS_API const char* fps_task_action_name(const fps_task* task, size_t index);
FPS_API const char* fps_task_term_name(const fps_task* task, size_t term);
/* What the numbers in a `class` channel stand for. */
FPS_API const char* fps_class_name(size_t number);
/* How many values, from 0, that number of an action can take; 0 if it is continuous. */
FPS_API uint32_t fps_task_action_choices(const fps_task* task, size_t index);

typedef enum fps_autoreset {
  FPS_AUTORESET_DISABLED = 0,  /* a world whose episode is over stays as it is */
  FPS_AUTORESET_NEXT_STEP = 1, /* its next step is a reset, and ignores the actions */
  FPS_AUTORESET_SAME_STEP = 2  /* it is reset at the end of the step that finished it */
} fps_autoreset;

/* How an agent's episode ended. */
typedef struct fps_ending {
  uint64_t seed;
  int32_t outcome; /* 1: its team has won; -1: it has lost; 0: a draw, or still undecided */
  int32_t score;   /* its team's */
  uint32_t level;
  uint32_t ended; /* 0, as are the rest, if it goes on or is only cut off by max_episode_steps */
} fps_ending;

/* The arrays of a step. All but `restarted` have a row for each agent of each world, and any may
 * be NULL. An episode is over when each of its agents is terminated or truncated. */
typedef struct fps_step {
  const uint32_t* players; /* which player each agent is; NULL: the first ones */
  uint32_t agents;         /* 0: every player. Other players follow their script or brain */
  uint32_t autoreset;      /* fps_autoreset */
  const float* actions;    /* choices are whole numbers. NULL: agents follow their brains too */
  float* observations;
  double* rewards;
  double* reward_terms;      /* weighted; they add up to the reward */
  uint8_t* terminated;       /* the game has ended, or the agent is out of it for good */
  uint8_t* truncated;        /* steps have run out, or time in a task that pays no win or loss */
  uint8_t* restarted;        /* for each world: this step reset it */
  float* final_observations; /* written only for worlds that FPS_AUTORESET_SAME_STEP resets */
  fps_ending* endings;
  uint32_t ending_stride;
  uint32_t max_episode_steps; /* unless 0, that step truncates, even if it also terminates */
  const uint8_t* control;     /* an agent with 0 here ignores its action, as if there were none */
} fps_step;

/* Advances by the task's ticks_per_step, or until the episode is over. */
FPS_API fps_status fps_task_step_world(const fps_task* task, fps_world* world, const fps_step* step,
                                       size_t size, fps_error* error);
FPS_API fps_status fps_task_step_batch(const fps_task* task, fps_batch* batch, const fps_step* step,
                                       size_t size, fps_error* error);

/* As fps_world_reset and fps_batch_reset, but with this task's `levels` and `randomize`. */
FPS_API fps_status fps_task_reset_world(const fps_task* task, fps_world* world,
                                        const uint64_t* seed, int32_t level, fps_error* error);
FPS_API fps_status fps_task_reset_batch(const fps_task* task, fps_batch* batch, const uint8_t* mask,
                                        const uint64_t* seeds, const int32_t* levels,
                                        fps_error* error);

/* What any actor senses now: observation_size numbers. */
FPS_API fps_status fps_task_observe_world(const fps_task* task, const fps_world* world,
                                          uint32_t actor, float* out, fps_error* error);
/* Uses only the `players`, `agents` and `observations` of `step`. */
FPS_API fps_status fps_task_observe_batch(const fps_task* task, const fps_batch* batch,
                                          const fps_step* step, size_t size, fps_error* error);

/* A teacher: for each agent, the action nearest to what its script, policy or brain would do in the
 * next step. They use only the `players` and `agents` of `step`, and change no state. */
FPS_API fps_status fps_task_suggest_world(const fps_task* task, fps_world* world,
                                          const fps_step* step, size_t size, float* actions,
                                          fps_error* error);
FPS_API fps_status fps_task_suggest_batch(const fps_task* task, fps_batch* batch,
                                          const fps_step* step, size_t size, float* actions,
                                          fps_error* error);

/* A policy's network on its own. To have one play, name its file in a scenario's `policy`. */
typedef struct fps_policy fps_policy;

typedef struct fps_policy_info {
  uint32_t observation_size;
  uint32_t memory_size; /* 0 unless it is recurrent */
  uint32_t output_size; /* an action, or a score for each choice */
} fps_policy_info;

/* The name and the file of each policy that the library holds; NULL past the end. */
FPS_API const char* fps_bundled_policy(size_t index);
FPS_API const char* fps_bundled_policy_text(size_t index);
/* `json` is what a policy's file holds. */
FPS_API fps_status fps_policy_create(const char* json, fps_policy** out, fps_error* error);
FPS_API void fps_policy_destroy(fps_policy* policy);
FPS_API fps_status fps_policy_get_info(const fps_policy* policy, fps_policy_info* out, size_t size,
                                       fps_error* error);
/* Each array has `count` rows. `memories` start as zeros, and are updated in place. */
FPS_API fps_status fps_policy_run(const fps_policy* policy, size_t count, const float* observations,
                                  float* memories, float* outputs, fps_error* error);

/* Simulates a replay again, and writes its first `capacity` steps to `step`, each in place of a
 * world: `observations` are from before the step and `final_observations` from after it. `actions`,
 * which may be NULL, gets the action that comes nearest to what each agent did. */
FPS_API fps_status fps_task_replay(const fps_task* task, const fps_replay* replay,
                                   const fps_step* step, size_t size, float* actions,
                                   size_t capacity, size_t* count, fps_error* error);

#ifdef __cplusplus
}
#endif

#endif /* FPSSIM_FPSSIM_H */
