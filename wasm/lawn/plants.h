// What plants do. Only a tile's main plant acts, and only when the tile's alarm rings.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void set_alarm(Lawn& lawn, Cell cell, int32_t tick);
// A state with a duration sets the alarm for its end.
void enter(Lawn& lawn, Cell cell, PlantState state, int32_t duration = 0);
// Sets a new or newly woken plant to work.
void wake(Lawn& lawn, Cell cell);
bool is_young(const Lawn& lawn, const Plant& plant);
void update_plants(Lawn& lawn);

void shoot(Lawn& lawn, Cell cell);     // shooters.cpp
void detonate(Lawn& lawn, Cell cell);  // bombs.cpp

}  // namespace lawn
