// Level 2-5: zombies rise from graves, and the player has a mallet.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void start_whack(Lawn& lawn);
void run_whack(Lawn& lawn);
Refusal whack(Lawn& lawn, int32_t x, int32_t y);
Range whack_speed(const Lawn& lawn);
void maybe_drop_suns(Lawn& lawn, const Zombie& beaten);

}  // namespace lawn
