#include "lawn/harm.h"

#include "lawn/boss.h"
#include "lawn/garden.h"
#include "lawn/sight.h"
#include "lawn/whack.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

void stand_down(Lawn& lawn, Zombie& zombie) {
    if (zombie.is_threat()) --lawn.threats;
    zombie.beaten = true;
}

void drop_armor(Lawn& lawn, Zombie& zombie, EffectKind how) {
    using enum ZombieKind;
    zombie.armor = 0;
    show(lawn, how, zombie.row, zombie.centre(), number_of(zombie.kind), 80_px);
    if (is_any(zombie.kind, newspaper, ladder, balloon, bobsled)) lose_gear(lawn, zombie);
}

// Gives back the damage that is left over.
int32_t wear_down(Lawn& lawn, Zombie& zombie, int32_t damage) {
    const int32_t absorbed = std::min(damage, zombie.armor);
    zombie.armor -= absorbed;
    if (zombie.armor == 0) drop_armor(lawn, zombie, EffectKind::armor_lost);
    return damage - absorbed;
}

void lose_head(Lawn& lawn, Zombie& zombie) {
    show(lawn, EffectKind::head_lost, zombie.row, zombie.centre(), number_of(zombie.kind), 80_px);
    defeat(lawn, zombie);
    if (zombie.gear && is_any(zombie.kind, ZombieKind::jack, ZombieKind::pogo)) lose_gear(lawn, zombie);
}

bool feels_cold(const Zombie& zombie) {
    return zombie.kind != ZombieKind::zomboni && zombie.kind != ZombieKind::boss && !zombie.hypnotized &&
           !zombie.is_dead() && !is_any(zombie.state, ZombieState::sliding, ZombieState::tunnelling);
}

}  // namespace

void hurt(Lawn& lawn, Zombie& zombie, int32_t damage, Shield shield) {
    if (zombie.kind == ZombieKind::boss) return hurt_boss(lawn, damage);
    zombie.hurt_until = lawn.tick + 10;
    if (has_shield(zombie) && shield == Shield::shares) {
        wear_down(lawn, zombie, damage);
    } else if (has_helmet(zombie) || (has_shield(zombie) && shield == Shield::blocks)) {
        damage = wear_down(lawn, zombie, damage);
    }
    if (zombie.is_dead()) return;
    zombie.health -= damage;
    if (zombie.is_dead()) return kill(lawn, zombie, ZombieState::dying);
    if (!zombie.beaten && can_lose_head(zombie.kind) && zombie.health < full_health(lawn, zombie.kind) / 3) {
        lose_head(lawn, zombie);
    }
}

void bludgeon(Lawn& lawn, Zombie& zombie) {
    const int32_t on_armor = std::min(has_shield(zombie) ? 400 : 900, zombie.armor);
    hurt(lawn, zombie, zombie.armor > 0 ? on_armor : blast_damage, Shield::blocks);
}

void blast(Lawn& lawn, Circle circle) {
    for_each_in(lawn, circle, anywhere, [&](Zombie& zombie) {
        if (zombie.health < blast_damage) return kill(lawn, zombie, ZombieState::burnt);
        hurt(lawn, zombie, blast_damage, Shield::bypassed);
    });
    for_each_cell(cells_with(lawn, Obstacle::ladder), [&](Cell cell) {
        if (circle.touches(lawn, cell.row, around(cell.centre(), column_width / 2)))
            set_obstacle(lawn, cell, Obstacle::none);
    });
}

void kill(Lawn& lawn, Zombie& zombie, ZombieState how) {
    defeat(lawn, zombie);
    if (is_vehicle(zombie.kind) && how == ZombieState::dying)
        show(lawn, EffectKind::wreck, zombie.row, zombie.centre());
    zombie.health = 0;
    enter(lawn, zombie, how, how == ZombieState::dragged ? 100 : 200);
}

void defeat(Lawn& lawn, Zombie& zombie) {
    if (zombie.is_threat()) {
        witness(lawn, EventKind::zombie_beaten, zombie.row, zombie.centre(), number_of(zombie.kind));
        if (lawn.rules().mode == Mode::whack) maybe_drop_suns(lawn, zombie);
    }
    stand_down(lawn, zombie);
}

void dismiss(Lawn& lawn, Zombie& zombie) {
    stand_down(lawn, zombie);
    zombie.health = 0;
    enter(lawn, zombie, ZombieState::gone);
}

void lose_gear(Lawn& lawn, Zombie& zombie) {
    using enum ZombieState;
    zombie.gear = false;
    if (is_any(zombie.state, lowered, rising, gagging, climbing) || zombie.is_dead()) return;
    if (zombie.kind == ZombieKind::newspaper) return enter(lawn, zombie, shocked, 164);
    switch (zombie.state) {
        case flying: return over_pool(lawn, zombie) ? kill(lawn, zombie, dragged) : enter(lawn, zombie, falling, 118);
        case sliding: return enter(lawn, zombie, dazed, 150);
        case tunnelling: return enter(lawn, zombie, rising, 200 + 130);
        case dazed: return;
        default: resume(lawn, zombie);
    }
}

void chill(const Lawn& lawn, Zombie& zombie, int32_t ticks) {
    if (!feels_cold(zombie)) return;
    zombie.chilled_until = std::max(zombie.chilled_until, lawn.tick + ticks);
    set_velocity(lawn, zombie);
}

bool freeze(Lawn& lawn, Zombie& zombie) {
    const bool stops = feels_cold(zombie) && (zombie.exposure & from_above) != 0 &&
                       !is_any(zombie.state, ZombieState::bouncing, ZombieState::vaulting);
    if (stops) {
        const Range ticks = freeze_ticks(is_chilled(lawn, zombie));
        zombie.frozen_until = lawn.tick + (zombie.in_water ? 300 : lawn.random.within(ticks));
    }
    chill(lawn, zombie, deep_chill_ticks);
    return stops;
}

void thaw(Lawn& lawn, Zombie& zombie) {
    if (zombie.kind == ZombieKind::boss) lawn.boss.chilled_until = lawn.boss.frozen_until = 0;
    zombie.chilled_until = zombie.frozen_until = 0;
}

void butter(const Lawn& lawn, Zombie& zombie) {
    if (!feels_cold(zombie) || zombie.state == ZombieState::vaulting) return;
    zombie.buttered_until = lawn.tick + 400;
    set_velocity(lawn, zombie);
}

void hypnotize(Lawn& lawn, Zombie& zombie) {
    show(lawn, EffectKind::hypnosis, zombie.row, zombie.centre());
    if (zombie.is_threat()) --lawn.threats;
    zombie.hypnotized = zombie.facing_right = lawn.any_hypnotized = true;
    zombie.team = 0;
    thaw(lawn, zombie);
    resume(lawn, zombie);
}

bool carries_metal(const Zombie& zombie) {
    using enum ZombieKind;
    if (zombie.beaten) return false;
    if (is_any(zombie.kind, bucket, football, door, ladder)) return zombie.armor > 0;
    return zombie.gear && is_any(zombie.kind, pogo, jack, digger);
}

void take_metal(Lawn& lawn, Zombie& zombie) {
    if (zombie.kind != ZombieKind::digger && zombie.armor > 0) return drop_armor(lawn, zombie, EffectKind::metal_taken);
    show(lawn, EffectKind::metal_taken, zombie.row, zombie.centre(), number_of(zombie.kind));
    lose_gear(lawn, zombie);
}

}  // namespace lawn
