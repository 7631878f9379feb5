// What Dave may offer, and what accepting does. The menu and the acceptance ask the same question.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t gift_of_sun = 50;

// Refusal::none when the offer is on the menu.
Refusal check_offer(const Lawn& lawn, Offer offer);
Range cherry_prices(const Lawn& lawn);
// Only the Cherry Bomb trade reads `price`.
Refusal apply_offer(Lawn& lawn, Offer offer, int32_t price);

Refusal give_sun(Lawn& lawn);
void settle_bet(Lawn& lawn);
void lose_bet(Lawn& lawn);

}  // namespace lawn
