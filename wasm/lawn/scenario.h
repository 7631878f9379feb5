// Setting up a lawn by hand, for simulations and tests. No Adventure level accepts any of this.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

struct Placement {
    ZombieKind kind{};
    int32_t row = 0;
    int32_t x = 0;       // 0 for where the kind usually enters
    int32_t health = 0;  // 0 for its full body
    bool held = false;
    bool chilled = false;
};

Refusal place_plant(Lawn& lawn, PlantKind kind, Cell cell);
Refusal place_zombie(Lawn& lawn, const Placement& placement);
Refusal place_obstacle(Lawn& lawn, Obstacle obstacle, Cell cell);
Refusal add_recruit(Lawn& lawn, ZombieKind kind, int32_t row);
// Each second: removes zombies that have crossed the lawn, tops them up row by row, and replants what was placed.
void sustain_siege(Lawn& lawn);

}  // namespace lawn
