// A game from its start to its end.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

struct Setup {
    int32_t level = 0;
    int32_t furthest = 0;
    int32_t seed = 0;
    bool tutorial = false;
    Dealings dave;
    // The rest is for scenarios: a lawn without waves, which the host fills.
    bool scenario = false;
    Scene scene{};
    bool mowers = false;
    int32_t fog = 0;
    bool storm = false;
};

void reset(Lawn& lawn);
void lay_ground(Lawn& lawn);
void start(Lawn& lawn, const Setup& setup);
Refusal begin(Lawn& lawn);
// One tick of plants, zombies, shots and mowers, with nothing sent in from outside.
void fight(Lawn& lawn);
// Stops early once the game is decided.
void advance(Lawn& lawn, int32_t ticks);
int32_t count_threats(const Lawn& lawn);

}  // namespace lawn
