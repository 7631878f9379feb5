// Level 5-10: Dr. Zomboss.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void start_boss(Lawn& lawn);
void run_boss(Lawn& lawn);
void hurt_boss(Lawn& lawn, int32_t damage);
// Only while his head is down.
void freeze_boss(Lawn& lawn);

}  // namespace lawn
