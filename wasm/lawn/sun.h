// Sun: in the bank, and waiting to be picked up.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t full_sun = 25;
inline constexpr int32_t small_sun = 15;

void credit_sun(Lawn& lawn, int32_t amount);
// A scenario has nobody to pick sun up, so there it is credited at once.
void drop_sun(Lawn& lawn, int32_t row, int32_t x, int32_t value);
void drop_from_sky(Lawn& lawn);
void start_sky(Lawn& lawn);
void run_sky(Lawn& lawn);
void fade_suns(Lawn& lawn);

Refusal collect_sun(Lawn& lawn, int32_t id);
Refusal collect_all_sun(Lawn& lawn);
int32_t height_of(const Lawn& lawn, const Sun& sun);
bool is_fading(const Lawn& lawn, const Sun& sun);

}  // namespace lawn
