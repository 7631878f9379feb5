// Each row's last defence.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr Range mower_box{-21_px, 29_px};

bool at_mower(const Zombie& zombie);
void park_mower(Lawn& lawn, int32_t row);
// These two do nothing unless the mower is parked.
void start_mower(Lawn& lawn, int32_t row);
void wreck_mower(Lawn& lawn, int32_t row);
void update_mowers(Lawn& lawn);

}  // namespace lawn
