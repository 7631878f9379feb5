// Plays the visible lawn forward with no new zombies. It reads nothing that the player cannot see.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t default_horizon = 30 * ticks_per_second;
inline constexpr int32_t max_horizon = 120 * ticks_per_second;
inline constexpr int32_t all_rows = (1 << max_rows) - 1;

struct Question {
    int32_t horizon = default_horizon;
    int32_t rows = all_rows;  // a bit for each row whose zombies take part
    std::optional<PlantKind> plant{};
    Cell cell{};
    int32_t delay = 0;  // ticks until the plant goes in
};

struct Outlook {
    std::optional<int32_t> breach;   // ticks until a zombie reaches the mower, or the house when there is none
    std::optional<int32_t> cleared;  // ticks until the last zombie is beaten
    std::optional<int32_t> nearest;  // in pixels
    int32_t plants_lost = 0;
    int32_t sun_lost = 0;
    int32_t health_left = 0;

    constexpr Verdict verdict() const {
        if (breach) return Verdict::falling;
        return plants_lost > 0 || health_left > 0 ? Verdict::pressed : Verdict::safe;
    }
};

struct Forecast {
    int32_t ticks = 0;
    Refusal refusal{};  // of the planting, which is then left out
    std::array<Outlook, max_rows> rows;
};

// Overwrites `spare`.
Forecast forecast(const Lawn& lawn, Lawn& spare, const Question& question);

}  // namespace lawn
