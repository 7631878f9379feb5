// Level 4-5: three rounds of vases, each holding a plant or a zombie.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void start_vases(Lawn& lawn);
void run_vases(Lawn& lawn);
Refusal break_vase(Lawn& lawn, Cell cell);

}  // namespace lawn
