// The suspicious tin. Its presence, time and contents follow from salt, level and cycle alone.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t tin_price = 50;
inline constexpr int32_t tin_min_sun = 150;

void plan_tin(Lawn& lawn);
void run_tin(Lawn& lawn);
void buy_tin(Lawn& lawn);
Refusal peek_tin(Lawn& lawn);
TinSign tin_sign(const Lawn& lawn);
int32_t tin_seconds_left(const Lawn& lawn);

}  // namespace lawn
