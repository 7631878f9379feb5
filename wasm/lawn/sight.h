// What the player can see, and the record of what they saw happen.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t fog_away_ticks = 2000;

// Under fog, or everything between two flashes of a storm.
Cells hidden_cells(const Lawn& lawn);
int32_t light_percent(const Lawn& lawn);
bool is_visible(const Zombie& zombie, Cells hidden);
inline bool is_visible(int32_t row, int32_t x, Cells hidden) { return !Cell{row, column_of(x)}.in(hidden); }

// Call after a Plantern or Torchwood comes or goes.
void relight(Lawn& lawn);
void run_storm(Lawn& lawn);
// Gives each zombie its id when it first comes into view.
void spot_zombies(Lawn& lawn);

// These two leave no trace of what happens out of sight.
void show(Lawn& lawn, EffectKind kind, int32_t row, int32_t x, int32_t subject = 0, int32_t height = 40_px);
void witness(Lawn& lawn, EventKind kind, int32_t row, int32_t x, int32_t detail);

// For what the player always learns.
void show_at(Lawn& lawn, EffectKind kind, int32_t x, int32_t y, int32_t subject = 0);
void announce(Lawn& lawn, EventKind kind, int32_t row = no_row, int32_t amount = 0);
void raise_banner(Lawn& lawn, Banner banner, int32_t ticks);

}  // namespace lawn
