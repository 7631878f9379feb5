// Hints for a new player, and the first waves that wait for them.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

Hint hint_of(const Lawn& lawn);
// Only before the first wave does this change when it comes.
Refusal set_tutorial(Lawn& lawn, bool on);
void run_tutorial(Lawn& lawn);

}  // namespace lawn
