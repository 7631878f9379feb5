#include "lawn/zombies.h"

#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/mowers.h"
#include "lawn/sight.h"
#include "lawn/whack.h"

namespace lawn {
namespace {

constexpr int32_t bite_damage = 4;
constexpr int32_t bite_overlap = 20_px;
constexpr int32_t wading_x = 680_px;
constexpr int32_t sled_riders = 4;
constexpr Range stage_span{-250_px, 850_px};

Exposure exposure_of(const Zombie& zombie) {
    using enum ZombieState;
    if (zombie.hypnotized) return unreachable;
    switch (zombie.state) {
        case flying: return in_air;
        case submerged: return under_water;
        case tunnelling: return under_ground;
        case vaulting: return zombie.kind == ZombieKind::pogo ? on_ground : in_between;
        case sliding: return zombie.armor > 0 ? on_ground : in_between;
        default: break;
    }
    if (is_any(zombie.state, rising, diving, falling, thrown)) return in_between;
    return is_any(zombie.state, lowered, descending, lifting, blown, dying, burnt, dragged, gone) ? unreachable
                                                                                                  : on_ground;
}

int32_t draw_speed(Lawn& lawn, const Zombie& zombie) {
    const ZombieSpec& spec = spec_of(zombie.kind);
    if (lawn.rules().mode == Mode::whack) return lawn.random.within(whack_speed(lawn));
    return lawn.random.within(spec.gear && !zombie.gear ? spec.speed_without_gear : spec.speed);
}

ZombieState way_of_travel(const Lawn& lawn, const Zombie& zombie) {
    using enum ZombieState;
    switch (zombie.kind) {
        case ZombieKind::zomboni:
        case ZombieKind::catapult: return driving;
        case ZombieKind::snorkel: return over_pool(lawn, zombie) && !zombie.hypnotized ? submerged : walking;
        case ZombieKind::dolphin: return zombie.gear && over_pool(lawn, zombie) ? riding : walking;
        case ZombieKind::bobsled: return zombie.gear ? sliding : walking;
        case ZombieKind::balloon: return zombie.gear ? flying : walking;
        case ZombieKind::pogo: return zombie.gear ? bouncing : walking;
        case ZombieKind::digger: return zombie.gear && !zombie.facing_right ? tunnelling : walking;
        default: return walking;
    }
}

Zombie* add_zombie(Lawn& lawn, ZombieKind kind, int32_t row, int32_t x) {
    Zombie* zombie = lawn.rows[row].zombies.add({});
    if (!zombie) return nullptr;
    zombie->kind = kind;
    zombie->row = row;
    zombie->x = x;
    zombie->gear = spec_of(kind).gear;
    zombie->health = full_health(lawn, kind);
    zombie->armor = full_armor(lawn, kind);
    zombie->in_water = over_pool(lawn, *zombie);
    lawn.threats += zombie->is_threat() ? 1 : 0;
    lawn.contested = true;
    resume(lawn, *zombie);
    return zombie;
}

void board_sled(Lawn& lawn, Zombie& leader) {
    leader.team = next_id(lawn.last_id.team);
    for (int32_t seat = 1; seat < sled_riders; ++seat) {
        Zombie* rider = add_zombie(lawn, leader.kind, leader.row, leader.x + seat * 50_px);
        if (!rider) return;
        rider->team = leader.team;
        rider->wave = lawn.waves.number;
        rider->counter = seat;
        rider->armor = 0;
        derive_hit_box(*rider);
    }
}

bool is_edible(const Lawn& lawn, const Plant& plant) {
    if (is_base(plant.kind)) return lawn.tick - plant.planted_at >= 100;
    return !is_any(plant.kind, PlantKind::spikeweed, PlantKind::tangle_kelp);
}

void change_lane(Lawn& lawn, Zombie& zombie) {
    const auto is_open = [&](int32_t row) {
        return lawn.has_row(row) && lawn.is_water(row) == lawn.is_water(zombie.row) && !lawn.rows[row].zombies.full();
    };
    resume(lawn, zombie);
    const bool up = is_open(zombie.row - 1) && (!is_open(zombie.row + 1) || lawn.random.one_in(2));
    const int32_t row = zombie.row + (up ? -1 : 1);
    if (!is_open(row)) return;
    Zombie& moved = *lawn.rows[row].zombies.add(zombie);
    moved.swerve = (zombie.row - row) * lawn.shape().row_height;
    moved.row = row;
    lawn.threats += moved.is_threat() ? 1 : 0;
    dismiss(lawn, zombie);
}

void finish(Lawn& lawn, Zombie& zombie) {
    if (zombie.is_dead() || is_any(zombie.state, ZombieState::blown, ZombieState::lifting))
        return dismiss(lawn, zombie);
    if (zombie.state == ZombieState::gagging) return change_lane(lawn, zombie);
    if (zombie.state == ZombieState::lowered && shelter(lawn, {zombie.row, column_of(zombie.centre())})) {
        return enter(lawn, zombie, ZombieState::lifting, 100);
    }
    resume(lawn, zombie);
}

// Whether its jaws close on this beat.
bool chew(Lawn& lawn, Zombie& zombie) {
    if (zombie.state != ZombieState::eating) enter(lawn, zombie, ZombieState::eating);
    return !is_chilled(lawn, zombie) || lawn.tick % (2 * beat) == 0;
}

void eat(Lawn& lawn, Zombie& zombie, Meal meal) {
    Plant& plant = *meal.plant;
    if (lawn.tile(meal.cell).obstacle == Obstacle::ladder && zombie.kind != ZombieKind::digger) {
        const int32_t far_side = meal.cell.left() + 15_px - spec_of(zombie.kind).reach.high;
        return leap(lawn, zombie, ZombieState::climbing, far_side, 200);
    }
    if (!chew(lawn, zombie)) return;
    if (plant.kind == PlantKind::hypno_shroom && plant.state == PlantState::idle) {
        use_up_plant(lawn, meal.cell);
        hypnotize(lawn, zombie);
    } else if (plant.kind == PlantKind::garlic) {
        hurt_plant(lawn, meal.cell, plant, 5 * bite_damage);
        enter(lawn, zombie, ZombieState::gagging, 170);
    } else {
        hurt_plant(lawn, meal.cell, plant, bite_damage);
    }
}

// The headless, and vehicles near their end, fall apart by themselves.
void decay(Lawn& lawn, Zombie& zombie) {
    const int32_t loss = spec_of(zombie.kind).body >= 500 ? 3 : 1;
    for (int32_t tick = 0; tick < beat; ++tick) zombie.health -= lawn.random.one_in(5) ? loss : 0;
    if (zombie.is_dead()) kill(lawn, zombie, ZombieState::dying);
}

void wade(Lawn& lawn, Zombie& zombie) {
    const bool in_water = over_pool(lawn, zombie) && !is_any(zombie.state, ZombieState::flying, ZombieState::blown);
    if (in_water == zombie.in_water) return;
    zombie.in_water = in_water;
    show(lawn, EffectKind::splash, zombie.row, zombie.centre(), 0, 0);
    if (in_water && lawn.tick < lawn.weather.pool_frozen_until) freeze(lawn, zombie);
}

void live_one_beat(Lawn& lawn, Zombie& zombie) {
    if (zombie.is_dead()) {
        zombie.elapsed += beat;
        if (zombie.finished()) dismiss(lawn, zombie);
        return;
    }
    if (!is_immobile(lawn, zombie)) {
        if (zombie.duration > 0) zombie.elapsed += is_chilled(lawn, zombie) ? beat / 2 : beat;
        behave(lawn, zombie);
    }
    if (zombie.is_dead()) return;
    set_velocity(lawn, zombie);
    if (zombie.swerve != 0) zombie.swerve -= std::clamp(zombie.swerve, -4_px, 4_px);
    if (lawn.is_water(zombie.row)) wade(lawn, zombie);
    if (zombie.x < mower_box.high + column_width && zombie.is_threat()) {
        if (at_mower(zombie)) start_mower(lawn, zombie.row);
        if (in_house(zombie) && lawn.status == Status::running) lawn.status = Status::lost;
    }
    if (zombie.x < stage_span.low || (zombie.facing_right && zombie.x > stage_span.high)) return dismiss(lawn, zombie);
    if (zombie.beaten || (is_vehicle(zombie.kind) && zombie.health < 200)) decay(lawn, zombie);
}

}  // namespace

bool over_pool(const Lawn& lawn, const Zombie& zombie) {
    return lawn.is_water(zombie.row) && zombie.x > pool_span.low &&
           zombie.x <= (is_swimmer(zombie.kind) ? pool_span.high : wading_x);
}

int32_t full_health(const Lawn& lawn, ZombieKind kind) { return spec_of(kind).body / (lawn.rules().little ? 4 : 1); }
int32_t full_armor(const Lawn& lawn, ZombieKind kind) { return spec_of(kind).armor / (lawn.rules().little ? 4 : 1); }

Zombie* spawn(Lawn& lawn, ZombieKind kind, int32_t row, int32_t x) {
    Zombie* zombie = add_zombie(lawn, kind, row, x);
    if (!zombie) return nullptr;
    if (kind == ZombieKind::bobsled) board_sled(lawn, *zombie);
    prepare(lawn, *zombie);
    return zombie;
}

Zombie* spawn(Lawn& lawn, ZombieKind kind, int32_t row) {
    return spawn(lawn, kind, row, lawn.random.within(spec_of(kind).spawn));
}

Zombie* spawn_in(Lawn& lawn, ZombieKind kind, Cell cell, ZombieState state, int32_t duration) {
    Zombie* zombie = spawn(lawn, kind, cell.row, cell.left() - 25_px);
    if (zombie) enter(lawn, *zombie, state, duration);
    return zombie;
}

void derive_hit_box(Zombie& zombie) {
    zombie.box = zombie.state == ZombieState::sliding && zombie.armor > 0 ? sled_box : spec_of(zombie.kind).box;
    zombie.exposure = exposure_of(zombie);
}

void enter(const Lawn& lawn, Zombie& zombie, ZombieState state, int32_t duration, int32_t speed) {
    zombie.state = state;
    zombie.state_at = lawn.tick;
    zombie.elapsed = 0;
    zombie.duration = duration;
    zombie.speed = speed;
    derive_hit_box(zombie);
    set_velocity(lawn, zombie);
}

void leap(const Lawn& lawn, Zombie& zombie, ZombieState state, int32_t goal, int32_t duration) {
    enter(lawn, zombie, state, duration, (goal - zombie.x) / duration);
}

void resume(Lawn& lawn, Zombie& zombie) {
    const ZombieState state = way_of_travel(lawn, zombie);
    int32_t speed = draw_speed(lawn, zombie);
    if (state == ZombieState::submerged) speed = swimming_speed;
    if (state == ZombieState::riding) speed = riding_speed;
    if (zombie.kind == ZombieKind::digger && zombie.facing_right) speed = surfaced_digger_speed;
    enter(lawn, zombie, state, 0, zombie.facing_right ? speed : -speed);
}

void set_velocity(const Lawn& lawn, Zombie& zombie) {
    using enum ZombieState;
    zombie.velocity = zombie.held || is_immobile(lawn, zombie) ? 0 : zombie.speed;
    if (!is_chilled(lawn, zombie)) return;
    const bool glides = is_any(zombie.state, flying, bouncing, riding, submerged, driving);
    zombie.velocity = glides ? zombie.velocity * 2 / 5 : zombie.velocity / 2;
}

std::optional<Meal> plant_in_reach(Lawn& lawn, const Zombie& zombie, Range reach, bool crushes) {
    if (!zombie.is_threat()) return std::nullopt;
    const Range span = shifted(reach, zombie.x);
    for (int32_t col = column_of(span.high - bite_overlap); col >= column_of(span.low); --col) {
        const Cell cell{zombie.row, col};
        for (Plant* plant : lawn.tile(cell).layers()) {
            if (!plant->present) continue;
            const bool touches = overlap(span, shifted(spec_of(plant->kind).bite_box, cell.left())) >= bite_overlap;
            if (touches && (crushes || is_edible(lawn, *plant))) return Meal{cell, plant};
        }
    }
    return std::nullopt;
}

Zombie* foe_in_reach(Lawn& lawn, const Zombie& zombie) {
    using enum ZombieState;
    if (!lawn.any_hypnotized || zombie.beaten) return nullptr;
    return lawn.rows[zombie.row].zombies.find([&](const Zombie& other) {
        const bool within_reach = other.exposure == on_ground || is_any(other.state, walking, eating, dancing);
        return other.hypnotized != zombie.hypnotized && within_reach && overlap(zombie.span(), other.span()) >= 0;
    });
}

void shamble(Lawn& lawn, Zombie& zombie) {
    if (zombie.duration > 0) {
        if (zombie.finished()) finish(lawn, zombie);
    } else if (Zombie* foe = foe_in_reach(lawn, zombie)) {
        if (chew(lawn, zombie)) hurt(lawn, *foe, bite_damage, Shield::bypassed);
    } else if (const auto meal = plant_in_reach(lawn, zombie, spec_of(zombie.kind).reach)) {
        eat(lawn, zombie, *meal);
    } else if (zombie.state == ZombieState::eating) {
        resume(lawn, zombie);
    }
}

void update_zombies(Lawn& lawn) {
    lawn.for_each_zombie([](Zombie& zombie) { zombie.x += zombie.velocity; });
    if (lawn.tick % beat != 0) return;
    for (Row& row : lawn.rows) {
        bool any_gone = false;
        for (Zombie& zombie : row.zombies) {
            live_one_beat(lawn, zombie);
            any_gone = any_gone || zombie.state == ZombieState::gone;
        }
        if (any_gone) row.zombies.remove_if([](const Zombie& zombie) { return zombie.state == ZombieState::gone; });
    }
}

}  // namespace lawn
