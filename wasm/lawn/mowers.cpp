#include "lawn/mowers.h"

#include "lawn/harm.h"
#include "lawn/sight.h"

namespace lawn {
namespace {

constexpr int32_t mower_speed = 3333;

bool is_mown(const Zombie& zombie, int32_t mower_x) {
    if (is_any(zombie.kind, ZombieKind::bungee, ZombieKind::boss) || (zombie.exposure & ~under_ground) == 0)
        return false;
    const int32_t needed = zombie.exposure == in_air ? 20_px : 0;
    return overlap(zombie.span(), shifted(mower_box, mower_x)) > needed;
}

void mow(Lawn& lawn, Row& row) {
    row.mower_x += lawn.tick < row.mower_slow_until ? mower_speed / 3 : mower_speed;
    for (Zombie& zombie : row.zombies) {
        if (!is_mown(zombie, row.mower_x)) continue;
        kill(lawn, zombie, ZombieState::dying);
        row.mower_slow_until = lawn.tick + 20;
    }
    if (row.mower_x > board_width + mower_box.high) row.mower = Mower::gone;
}

}  // namespace

bool at_mower(const Zombie& zombie) { return is_mown(zombie, 0); }

void park_mower(Lawn& lawn, int32_t row) {
    lawn.rows[row].mower = Mower::parked;
    lawn.rows[row].mower_x = 0;
}

void start_mower(Lawn& lawn, int32_t row) {
    if (lawn.rows[row].mower != Mower::parked) return;
    lawn.rows[row].mower = Mower::running;
    lawn.rows[row].mower_wave = lawn.waves.number;
    announce(lawn, EventKind::mower_spent, row);
}

void wreck_mower(Lawn& lawn, int32_t row) {
    if (lawn.rows[row].mower != Mower::parked) return;
    start_mower(lawn, row);
    lawn.rows[row].mower = Mower::gone;
    show(lawn, EffectKind::wreck, row, mower_box.middle());
}

void update_mowers(Lawn& lawn) {
    for (Row& row : lawn.rows) {
        if (row.mower == Mower::running) mow(lawn, row);
    }
}

}  // namespace lawn
