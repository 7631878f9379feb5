// The frog's rules. A hop takes effect at once, and the frog must then gather itself before the next.
#pragma once

#include <array>
#include <cstdint>

#include "crossing/traffic.h"
#include "dave_abi.h"

namespace crossing {

inline constexpr int32_t game_ticks = 60 * ticks_per_second;
inline constexpr int32_t first_lives = 3;
inline constexpr int32_t frog_radius = 170;
inline constexpr int32_t hop_ticks = 9;
inline constexpr int32_t longest_pause = 48;
inline constexpr int32_t pad_count = 5;
inline constexpr std::array<int32_t, pad_count> pad_centres{900, 2400, 3900, 5400, 6900};
inline constexpr int32_t pad_reach = 330;

NAMED_ENUM(Direction, "direction", up, left, right, down)
NAMED_ENUM(Fate, "fate", alive, home, squashed, drowned, swept_away, missed)

struct Frog {
    int32_t x = width / 2;
    int32_t row = 0;
    Direction facing = Direction::up;
    Fate fate = Fate::alive;
    int32_t busy = 0;  // ticks until it can hop again or, once its fate is sealed, until the next frog
    bool hop_waits = false;
    Direction next_hop = Direction::up;
};

// Traffic follows from the seed and the tick, so this is all that changes, and it is cheap to copy.
struct Game {
    int32_t seed = 0;
    int32_t tick = 0;
    int32_t pads = 0;
    int32_t deaths = 0;
    int32_t filled = 0;  // a bit for each pad
    Frog frog;

    int32_t status() const;
    bool can_hop(Direction direction) const;
};

// Requires can_hop. A hop asked for too soon waits its turn.
void hop(Game& game, const Traffic& traffic, Direction direction);
void step(Game& game, const Traffic& traffic);

}  // namespace crossing
