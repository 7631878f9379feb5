// What can be done to a zombie.
#pragma once

#include "lawn/lawn.h"
#include "lawn/targets.h"

namespace lawn {

// What a shield does about an attack. When it `shares`, shield and wearer each take the whole damage.
enum class Shield : uint8_t { blocks, bypassed, shares };

inline bool has_shield(const Zombie& zombie) { return zombie.armor > 0 && spec_of(zombie.kind).wears == Armor::shield; }
inline bool has_helmet(const Zombie& zombie) { return zombie.armor > 0 && spec_of(zombie.kind).wears == Armor::helmet; }

void hurt(Lawn& lawn, Zombie& zombie, int32_t damage, Shield shield);
// A bowled nut or the mallet.
void bludgeon(Lawn& lawn, Zombie& zombie);
void blast(Lawn& lawn, Circle circle);
// `how` is dying, burnt, dragged or gone.
void kill(Lawn& lawn, Zombie& zombie, ZombieState how);
// It stops being a threat, to the player's credit.
void defeat(Lawn& lawn, Zombie& zombie);
// It leaves without having been beaten.
void dismiss(Lawn& lawn, Zombie& zombie);
void lose_gear(Lawn& lawn, Zombie& zombie);

inline constexpr int32_t deep_chill_ticks = 2000;
constexpr Range freeze_ticks(bool chilled) { return chilled ? Range{300, 400} : Range{400, 600}; }

void chill(const Lawn& lawn, Zombie& zombie, int32_t ticks);
// Whether it was stopped, rather than only chilled or not touched.
bool freeze(Lawn& lawn, Zombie& zombie);
void thaw(Lawn& lawn, Zombie& zombie);
void butter(const Lawn& lawn, Zombie& zombie);
void hypnotize(Lawn& lawn, Zombie& zombie);
bool carries_metal(const Zombie& zombie);
void take_metal(Lawn& lawn, Zombie& zombie);

}  // namespace lawn
