// How zombies enter, move and eat. What sets each kind apart is in tricks.cpp.
#pragma once

#include <optional>

#include "lawn/lawn.h"

namespace lawn {

// Where swimmers dive in and climb out. Walkers wade in later.
inline constexpr Range pool_span{25_px, 720_px};

inline bool is_chilled(const Lawn& lawn, const Zombie& zombie) { return lawn.tick < zombie.chilled_until; }
inline bool is_immobile(const Lawn& lawn, const Zombie& zombie) {
    return lawn.tick < std::max(zombie.frozen_until, zombie.buttered_until);
}
inline bool in_house(const Zombie& zombie) { return zombie.x <= spec_of(zombie.kind).house; }
bool over_pool(const Lawn& lawn, const Zombie& zombie);
int32_t full_health(const Lawn& lawn, ZombieKind kind);
int32_t full_armor(const Lawn& lawn, ZombieKind kind);

// Null when the row is full. A bobsled brings its riders.
Zombie* spawn(Lawn& lawn, ZombieKind kind, int32_t row, int32_t x);
Zombie* spawn(Lawn& lawn, ZombieKind kind, int32_t row);
// In a cell, rising from below or lowered from above.
Zombie* spawn_in(Lawn& lawn, ZombieKind kind, Cell cell, ZombieState state, int32_t duration);

void enter(const Lawn& lawn, Zombie& zombie, ZombieState state, int32_t duration = 0, int32_t speed = 0);
// Enters a state that ends at `goal`.
void leap(const Lawn& lawn, Zombie& zombie, ZombieState state, int32_t goal, int32_t duration);
// Travels on in whatever way suits its kind, gear and place, at a newly drawn speed.
void resume(Lawn& lawn, Zombie& zombie);
void set_velocity(const Lawn& lawn, Zombie& zombie);
void derive_hit_box(Zombie& zombie);

struct Meal {
    Cell cell;
    Plant* plant;
};
// What it would bite; or, for a zombie that `crushes`, flatten.
std::optional<Meal> plant_in_reach(Lawn& lawn, const Zombie& zombie, Range reach, bool crushes = false);
Zombie* foe_in_reach(Lawn& lawn, const Zombie& zombie);

// One beat of the ordinary zombie, which every kind falls back on.
void shamble(Lawn& lawn, Zombie& zombie);
// What a newcomer of each kind does first, and on each beat after (tricks.cpp).
void prepare(Lawn& lawn, Zombie& zombie);
void behave(Lawn& lawn, Zombie& zombie);
void update_zombies(Lawn& lawn);

}  // namespace lawn
