// Where a new zombie appears.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t lowering_ticks = 200;

// A row that the kind may use, drawn so that quick repeats are rare.
std::optional<int32_t> pick_row(Lawn& lawn, ZombieKind kind);
// Drops a bungee on one of these cells, most likely a planted one. Null when all are taken.
Zombie* send_bungee(Lawn& lawn, Cells among);
// The surprise that follows the last wave: from graves, pool or sky. An Ice-shroom's frost cancels all but graves.
void ambush(Lawn& lawn);

}  // namespace lawn
