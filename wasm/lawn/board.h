// The board's geometry. Lengths are thousandths of a pixel, and times are ticks, 100 a second.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "lawn/kinds.h"

namespace lawn {

inline constexpr int32_t ticks_per_second = 100;
inline constexpr int32_t pixel = 1000;
consteval int32_t operator""_px(unsigned long long pixels) { return static_cast<int32_t>(pixels) * pixel; }

inline constexpr int32_t max_rows = 6;
inline constexpr int32_t columns = 9;
inline constexpr int32_t cell_count = max_rows * columns;
inline constexpr int32_t bowling_columns = 3;
inline constexpr int32_t board_width = 800_px;
inline constexpr int32_t board_height = 600_px;
inline constexpr int32_t lawn_left = 40_px;
inline constexpr int32_t column_width = 80_px;
inline constexpr Range pool_rows{2, 3};
inline constexpr int32_t footing = 15_px;  // how far above the bottom of its cell a thing stands
inline constexpr int32_t ridge = 440_px;   // left of here the roof falls 1 in `roof_slope`
inline constexpr int32_t roof_slope = 4;

// One bit a cell, row by row.
using Cells = uint64_t;
inline constexpr Cells all_cells = (Cells{1} << cell_count) - 1;

struct Cell {
    int32_t row = 0;
    int32_t col = 0;

    static constexpr Cell at(int32_t index) { return {index / columns, index % columns}; }
    constexpr int32_t index() const { return row * columns + col; }
    constexpr Cells bit() const { return Cells{1} << index(); }
    constexpr bool in(Cells cells) const { return (cells & bit()) != 0; }
    constexpr int32_t left() const { return lawn_left + col * column_width; }
    constexpr int32_t centre() const { return left() + column_width / 2; }
};

// Anything beside the lawn counts as being in the nearest column.
constexpr int32_t column_of(int32_t x) { return std::clamp((x - lawn_left) / column_width, 0, columns - 1); }

// The part of this rectangle that lies on the board.
constexpr Cells cells_within(Range rows, Range cols) {
    Cells in_row = 0;
    for (int32_t col = std::max(cols.low, 0); col <= std::min(cols.high, columns - 1); ++col) in_row |= Cells{1} << col;
    Cells cells = 0;
    for (int32_t row = std::max(rows.low, 0); row <= std::min(rows.high, max_rows - 1); ++row) {
        cells |= in_row << (row * columns);
    }
    return cells;
}

constexpr Range around(int32_t middle, int32_t radius) { return {middle - radius, middle + radius}; }
constexpr Cells cells_around(Cell cell, int32_t radius) {
    return cells_within(around(cell.row, radius), around(cell.col, radius));
}

constexpr void for_each_cell(Cells cells, auto visit) {
    for (; cells != 0; cells &= cells - 1) visit(Cell::at(std::countr_zero(cells)));
}

constexpr Cells cells_where(Cells cells, auto wanted) {
    Cells found = 0;
    for_each_cell(cells, [&](Cell cell) { found |= wanted(cell) ? cell.bit() : 0; });
    return found;
}

// Removes one of `cells`, which must not be empty, at even odds.
constexpr Cell take_any(Cells& cells, Random& random) {
    Cells rest = cells;
    for (int32_t skip = random.below(std::popcount(cells)); skip > 0; --skip) rest &= rest - 1;
    const Cell cell = Cell::at(std::countr_zero(rest));
    cells &= ~cell.bit();
    return cell;
}

constexpr Range shifted(Range span, int32_t x) { return {span.low + x, span.high + x}; }
// Negative when they are apart: minus the gap.
constexpr int32_t overlap(Range one, Range other) {
    return std::min(one.high, other.high) - std::max(one.low, other.low);
}
constexpr int32_t distance(int32_t one, int32_t other) { return one > other ? one - other : other - one; }

constexpr bool within_radius(int32_t dx, int32_t dy, int32_t radius) {
    return int64_t{dx} * dx + int64_t{dy} * dy <= int64_t{radius} * radius;
}

// Rounded up, so that only nothing is 0.
constexpr int32_t percent(int32_t part, int32_t whole) {
    return whole <= 0 ? 0 : static_cast<int32_t>((int64_t{std::clamp(part, 0, whole)} * 100 + whole - 1) / whole);
}

struct SceneSpec {
    int32_t rows = 5;
    int32_t top = 80_px;
    int32_t row_height = 100_px;
    bool night = false;
    bool pool = false;
    bool roof = false;

    // How much lower on screen the roof lies under a cell whose left edge is x.
    constexpr int32_t drop(int32_t x) const { return roof ? std::max(ridge - x, 0) / roof_slope : 0; }
    // The line that a thing centred on x stands on.
    constexpr int32_t ground(int32_t row, int32_t x) const {
        return top + (row + 1) * row_height - footing + drop(x - column_width / 2);
    }
};

inline constexpr std::array<SceneSpec, count_of<Scene>> scene_specs{{
    {},
    {.night = true},
    {.rows = 6, .row_height = 85_px, .pool = true},
    {.rows = 6, .row_height = 85_px, .night = true, .pool = true},
    {.top = 70_px, .row_height = 85_px, .roof = true},
    {.top = 70_px, .row_height = 85_px, .night = true, .roof = true},
}};

constexpr const SceneSpec& spec_of(Scene scene) { return scene_specs[number_of(scene)]; }

}  // namespace lawn
