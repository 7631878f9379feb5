// The board and all that moves along it. Lanes are rings as wide as the board, so none of it is ever out of sight.
#pragma once

#include <array>
#include <cstdint>

#include "common/fixed_list.h"
#include "common/named_enum.h"

namespace crossing {

using namespace cartridge;

inline constexpr int32_t ticks_per_second = 60;
inline constexpr int32_t cell = 600;  // so a speed of 10 is one cell a second
inline constexpr int32_t columns = 13;
inline constexpr int32_t width = columns * cell;

NAMED_ENUM(Ground, "ground", bank, road, river, pads)
NAMED_ENUM(Kind, "kind", mower, wagon, barrow, racer, tractor, log, turtles)

// From the frog's start to its goal.
inline constexpr std::array grounds{Ground::bank,  Ground::road,  Ground::road,  Ground::road,  Ground::road,
                                    Ground::road,  Ground::bank,  Ground::river, Ground::river, Ground::river,
                                    Ground::river, Ground::river, Ground::pads};
inline constexpr int32_t rows = grounds.size();

struct Mover {
    Kind kind = Kind::mower;
    int32_t row = 0;
    int32_t start = 0;  // where its centre is at tick 0
    int32_t length = 0;
    int32_t speed = 0;  // to the right, a tick
    bool dives = false;
    int32_t dive_phase = 0;

    int32_t centre(int32_t tick) const;
    bool covers(int32_t x, int32_t margin, int32_t tick) const;
    // In percent. Only at 100 is there nothing to stand on.
    int32_t depth(int32_t tick) const;
};

using Traffic = FixedList<Mover, 32>;

Traffic make_traffic(int32_t seed);

}  // namespace crossing
