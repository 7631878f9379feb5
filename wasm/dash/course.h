// The course: tiles, suns and the places where snails begin, all made from a seed.
#pragma once

#include <array>
#include <cstdint>

#include "common/fixed_list.h"
#include "common/named_enum.h"

namespace dash {

using namespace cartridge;

inline constexpr int32_t pixel = 20;  // lengths are in twentieths of a pixel, which makes every speed whole
inline constexpr int32_t tile = 32 * pixel;
inline constexpr int32_t rows = 12;
inline constexpr int32_t most_columns = 170;
inline constexpr int32_t view_columns = 22;
inline constexpr int32_t start_floor = 10;
inline constexpr int32_t most_snails = 12;

// A plank holds up what lands on it, and lets through what rises.
NAMED_ENUM(Tile, "tile", air, soil, crate, hedge, plank, thorns)

struct Point {
    int32_t x = 0;
    int32_t y = 0;  // downwards
};

struct Course {
    std::array<std::array<Tile, rows>, most_columns> tiles{};
    int32_t columns = 0;
    int32_t goal = 0;
    FixedList<Point, 64> suns;
    FixedList<Point, most_snails> snails;

    // Walls stand at both ends, and a hedge goes on above the screen.
    Tile at(int32_t column, int32_t row) const {
        if (column < 0 || column >= columns) return Tile::crate;
        return row >= rows ? Tile::air : tiles[column][row < 0 ? 0 : row];
    }
};

constexpr bool is_solid(Tile kind) { return is_any(kind, Tile::soil, Tile::crate, Tile::hedge); }

// The column or row that holds a position, also a negative one.
constexpr int32_t tile_of(int32_t position) { return (position >= 0 ? position : position - tile + 1) / tile; }

Course make_course(int32_t seed);

}  // namespace dash
