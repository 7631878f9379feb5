// The gnome's rules. A person steers and jumps; a pilot gives whole actions, which work the same controls.
#pragma once

#include <cstdint>

#include "dash/course.h"
#include "dave_abi.h"

namespace dash {

inline constexpr int32_t ticks_per_second = 60;
inline constexpr int32_t game_ticks = 90 * ticks_per_second;
inline constexpr int32_t gravity = 15;
inline constexpr int32_t fastest_fall = 240;
inline constexpr int32_t walk_speed = 80;
inline constexpr int32_t run_speed = 132;
inline constexpr int32_t jump_speed = 270;
inline constexpr int32_t running_jump_speed = 310;
inline constexpr int32_t grace_ticks = 6;
inline constexpr int32_t action_ticks = 18;

NAMED_ENUM(Action, "action", nothing, left, right, run_right, jump, jump_right, running_jump_right)
NAMED_ENUM(Fate, "fate", alive, home, fell, pricked, bitten, too_slow)

struct Controls {
    int32_t heading = 0;  // -1, 0 or 1
    bool run = false;
    int32_t jump_wish = 0;  // ticks for which a jump pressed just too early still counts
    int32_t action_left = 0;
    bool action_waits = false;
    Action next_action = Action::nothing;
};

struct Gnome {
    Point feet{3 * tile, start_floor * tile};
    Point speed;
    bool grounded = true;
    int32_t grace = 0;
};

struct Snail {
    Point feet;
    int32_t heading = -1;
    bool stomped = false;
};

struct Game {
    int32_t seed = 0;
    int32_t tick = 0;
    Fate fate = Fate::alive;
    uint64_t suns_taken = 0;
    Controls controls;
    Gnome gnome;
    FixedList<Snail, most_snails> snails;

    int32_t status() const;
};

Game new_game(int32_t seed, const Course& course);

// The left edge of what the player sees.
int32_t camera(const Game& game, const Course& course);
bool in_view(int32_t x, int32_t camera);

void steer(Game& game, int32_t heading, bool run);
void wish_to_jump(Game& game);
// It starts once the gnome has a footing. A walk or run lasts action_ticks, and a jump until it lands.
void queue_action(Game& game, Action action);
void step(Game& game, const Course& course);

}  // namespace dash
