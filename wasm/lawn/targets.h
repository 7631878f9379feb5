// Finding the zombies that an attack reaches.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr Range whole_row{-200_px, board_width};

inline bool is_hit(const Zombie& zombie, Range span, Exposure reach) {
    const Range box = zombie.span();
    return box.low <= std::min(span.high, board_width) && box.high >= span.low && (zombie.exposure & reach) != 0;
}

// Null when there is none, or no such row.
inline Zombie* leftmost_in(Lawn& lawn, int32_t row, Range span, Exposure reach) {
    if (row < 0 || row >= max_rows) return nullptr;
    Zombie* leftmost = nullptr;
    for (Zombie& zombie : lawn.rows[row].zombies) {
        if (is_hit(zombie, span, reach) && (!leftmost || zombie.x < leftmost->x)) leftmost = &zombie;
    }
    return leftmost;
}

// The boss has a hit box in every row, but an attack on several rows hurts him once.
void for_each_in(Lawn& lawn, int32_t row, int32_t rows_away, Range span, Exposure reach, auto visit) {
    for (int32_t other = std::max(row - rows_away, 0); other <= std::min(row + rows_away, max_rows - 1); ++other) {
        for (Zombie& zombie : lawn.rows[other].zombies) {
            if (is_hit(zombie, span, reach) && (zombie.kind != ZombieKind::boss || other == row)) visit(zombie);
        }
    }
}

struct Circle {
    int32_t row = 0;
    int32_t x = 0;
    int32_t radius = 0;
    int32_t rows_away = 0;

    // Whatever stands in a row is taken to fill its height.
    bool touches(const Lawn& lawn, int32_t other_row, Range span) const {
        const int32_t row_height = lawn.shape().row_height;
        const int32_t dy = std::max(distance(row, other_row) * row_height - row_height / 2, 0);
        return distance(row, other_row) <= rows_away &&
               within_radius(std::clamp(x, span.low, span.high) - x, dy, radius);
    }
};

void for_each_in(Lawn& lawn, Circle circle, Exposure reach, auto visit) {
    for_each_in(lawn, circle.row, circle.rows_away, around(circle.x, circle.radius), reach, [&](Zombie& zombie) {
        if (circle.touches(lawn, zombie.row, zombie.span())) visit(zombie);
    });
}

// The zombie with the least cost(zombie), leaving out those whose cost is negative.
Zombie* cheapest(auto&& zombies, auto cost) {
    Zombie* best = nullptr;
    for (Zombie& zombie : zombies) {
        if (cost(zombie) >= 0 && (!best || cost(zombie) < cost(*best))) best = &zombie;
    }
    return best;
}

}  // namespace lawn
