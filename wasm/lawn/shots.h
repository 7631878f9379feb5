// Everything that flies or rolls. A launch gives null when the air is too full for one more.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t shot_speed = 3333;
inline constexpr int32_t lob_ticks = 120;
inline constexpr int32_t squash_leap_ticks = 45;

Shot* fire(Lawn& lawn, ShotKind kind, Cell from, int32_t vx = shot_speed);
void aim_high(Shot& shot);
void aim_low(Shot& shot);
// Where the zombie will be in so many ticks.
int32_t aim_at(const Zombie& zombie, int32_t ticks);
void lob(Lawn& lawn, ShotKind kind, int32_t row, int32_t from_x, int32_t to_x);
void roll(Lawn& lawn, ShotKind kind, int32_t row, int32_t x);
// Puts out the boss's balls of this kind.
void quench(Lawn& lawn, ShotKind kind, Range rows);

void update_shots(Lawn& lawn);
// With the arc of a lob, which the rules have no need of.
int32_t screen_y(const Lawn& lawn, const Shot& shot);

}  // namespace lawn
