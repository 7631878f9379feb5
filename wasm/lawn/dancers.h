// The dancer and its four backups, who move as one.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void dance(Lawn& lawn, Zombie& zombie);

}  // namespace lawn
