// The moments at which a pilot's answer could land, as the three arguments of a forecast.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "common/port.h"

namespace cartridge {

inline constexpr std::array<std::string_view, 3> landing_arguments{"earliest", "latest", "step"};

// Calls visit(ticks from now) for each of them.
inline void for_each_landing(auto visit) {
    constexpr int32_t furthest = 120;
    const int32_t earliest = std::clamp(inbox.argument(0), 0, furthest);
    const int32_t latest = std::clamp(inbox.argument(1), earliest, furthest);
    const int32_t step = std::clamp(inbox.argument(2), 1, furthest);
    for (int32_t delay = earliest; delay <= latest; delay += step) visit(delay);
}

}  // namespace cartridge
