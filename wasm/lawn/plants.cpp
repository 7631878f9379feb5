#include "lawn/plants.h"

#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/sun.h"
#include "lawn/targets.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr int32_t glow_ticks = 100;

void keep_watching(Lawn& lawn, Cell cell) { set_alarm(lawn, cell, lawn.tick + beat); }

void rest(Lawn& lawn, Cell cell, PlantState state = PlantState::idle) {
    enter(lawn, cell, state);
    keep_watching(lawn, cell);
}

bool is_eating(const Zombie& zombie) { return zombie.state == ZombieState::eating; }
bool leaps_over(const Zombie& zombie) { return zombie.gear && is_any(zombie.kind, ZombieKind::pole, ZombieKind::pogo); }

void await_sun(Lawn& lawn, Cell cell, Range wait) {
    enter(lawn, cell, PlantState::idle);
    set_alarm(lawn, cell, lawn.tick + lawn.random.within(wait) - glow_ticks);
}

void produce(Lawn& lawn, Cell cell, const Plant& plant) {
    if (plant.state == PlantState::idle) return enter(lawn, cell, PlantState::glowing, glow_ticks);
    drop_sun(lawn, cell.row, cell.centre(), is_young(lawn, plant) ? small_sun : full_sun);
    await_sun(lawn, cell, {2350, 2500});
}

void lie_in_wait(Lawn& lawn, Cell cell, const Plant& mine) {
    if (mine.state == PlantState::buried) return enter(lawn, cell, PlantState::rising, 106);
    if (mine.state == PlantState::rising) return rest(lawn, cell, PlantState::armed);
    const bool stepped_on = lawn.rows[cell.row].zombies.any([&](const Zombie& zombie) {
        // A vaulter lands with its heel on the mine that it has cleared.
        const int32_t from = zombie.kind == ZombieKind::pole ? 20_px : 0;
        const Range trigger = shifted({from, is_eating(zombie) ? 85_px : 55_px}, cell.left());
        return zombie.is_threat() && !leaps_over(zombie) && is_hit(zombie, trigger, on_ground | under_ground);
    });
    stepped_on ? detonate(lawn, cell) : keep_watching(lawn, cell);
}

void chomp(Lawn& lawn, Cell cell, const Plant& chomper) {
    using enum PlantState;
    if (chomper.state == chewing) return rest(lawn, cell);
    Zombie* prey = cheapest(lawn.rows[cell.row].zombies, [&](const Zombie& zombie) {
        const Range jaws{80_px, chomper.state == biting || is_eating(zombie) ? 180_px : 120_px};
        return !zombie.beaten && is_hit(zombie, shifted(jaws, cell.left()), on_ground) ? distance(zombie.x, 0) : -1;
    });
    const PlantSpec& spec = spec_of(chomper.kind);
    if (chomper.state == idle) return prey ? enter(lawn, cell, biting, spec.wind_up) : keep_watching(lawn, cell);
    if (!prey || (leaps_over(*prey) && !is_immobile(lawn, *prey))) return rest(lawn, cell);
    if (is_any(prey->kind, ZombieKind::gargantuar, ZombieKind::boss)) {
        hurt(lawn, *prey, spec.damage, Shield::bypassed);
        return rest(lawn, cell);
    }
    kill(lawn, *prey, ZombieState::gone);
    enter(lawn, cell, chewing, 4120);
}

void stalk(Lawn& lawn, Cell cell, Plant& squash) {
    const Zombie* prey = cheapest(lawn.rows[cell.row].zombies, [&](const Zombie& zombie) {
        const int32_t gap = std::max(-overlap(zombie.span(), shifted({20_px, 65_px}, cell.left())), 0);
        const bool near = gap <= (is_eating(zombie) || squash.state == PlantState::aiming ? 110_px : 70_px);
        return near && !zombie.beaten && is_hit(zombie, whole_row, from_above) ? gap : -1;
    });
    if (prey) squash.aim = aim_at(*prey, squash_leap_ticks);
    if (squash.state == PlantState::idle) {
        return prey ? enter(lawn, cell, PlantState::aiming, spec_of(squash.kind).wind_up) : keep_watching(lawn, cell);
    }
    lob(lawn, ShotKind::squash, cell.row, cell.centre(), squash.aim);
    use_up_plant(lawn, cell);
}

void entangle(Lawn& lawn, Cell cell, const Plant& kelp) {
    if (kelp.state == PlantState::attacking) return use_up_plant(lawn, cell);
    Zombie* swimmer = lawn.rows[cell.row].zombies.find([&](const Zombie& zombie) {
        return zombie.is_threat() && is_hit(zombie, shifted({0, column_width}, cell.left()), from_above);
    });
    if (!swimmer) return keep_watching(lawn, cell);
    show(lawn, EffectKind::splash, cell.row, swimmer->centre(), 0, 0);
    kill(lawn, *swimmer, ZombieState::dragged);
    enter(lawn, cell, PlantState::attacking, spec_of(kelp.kind).wind_up);
}

bool pull_from_zombie(Lawn& lawn, Cell cell) {
    Zombie* nearest = nullptr;
    const auto remoteness = [&](const Zombie& zombie) {
        return distance(zombie.centre(), cell.centre()) + distance(zombie.row, cell.row) * column_width;
    };
    for_each_in(lawn, cell.row, 2, whole_row, on_ground | under_ground, [&](Zombie& zombie) {
        const Circle field{cell.row, cell.centre(), is_eating(zombie) ? 320_px : 270_px, 2};
        if (!carries_metal(zombie) || !field.touches(lawn, zombie.row, zombie.span())) return;
        if (!nearest || remoteness(zombie) < remoteness(*nearest)) nearest = &zombie;
    });
    if (nearest) take_metal(lawn, *nearest);
    return nearest != nullptr;
}

bool pull_ladder(Lawn& lawn, Cell cell) {
    const Cells ladders =
        cells_where(cells_around(cell, 2), [&](Cell near) { return lawn.tile(near).obstacle == Obstacle::ladder; });
    if (ladders == 0) return false;
    const Cell ladder = Cell::at(std::countr_zero(ladders));
    show(lawn, EffectKind::metal_taken, ladder.row, ladder.centre(), number_of(ZombieKind::ladder));
    set_obstacle(lawn, ladder, Obstacle::none);
    return true;
}

void attract(Lawn& lawn, Cell cell, const Plant& magnet) {
    if (magnet.state == PlantState::resting) return rest(lawn, cell);
    if (!pull_from_zombie(lawn, cell) && !pull_ladder(lawn, cell)) return keep_watching(lawn, cell);
    enter(lawn, cell, PlantState::resting, spec_of(magnet.kind).interval);
}

void bust_grave(Lawn& lawn, Cell cell) {
    set_obstacle(lawn, cell, Obstacle::none);
    use_up_plant(lawn, cell);
}

void act(Lawn& lawn, Cell cell) {
    Tile& tile = lawn.tile(cell);
    Plant& plant = tile.main;
    tile.due_at = 0;
    if (tile.obstacle == Obstacle::crater) return set_obstacle(lawn, cell, Obstacle::none);
    if (!plant.present || plant.state == PlantState::asleep) return;
    if (plant.state == PlantState::waking) return wake(lawn, cell);
    switch (spec_of(plant.kind).role) {
        case Role::passive: return enter(lawn, cell, PlantState::idle);
        case Role::shooter: return shoot(lawn, cell);
        case Role::producer: return produce(lawn, cell, plant);
        case Role::bomb: return detonate(lawn, cell);
        case Role::mine: return lie_in_wait(lawn, cell, plant);
        case Role::chomper: return chomp(lawn, cell, plant);
        case Role::squash: return stalk(lawn, cell, plant);
        case Role::kelp: return entangle(lawn, cell, plant);
        case Role::magnet: return attract(lawn, cell, plant);
        case Role::buster: return bust_grave(lawn, cell);
    }
}

}  // namespace

void set_alarm(Lawn& lawn, Cell cell, int32_t tick) {
    const int32_t due_at = std::max(tick, lawn.tick + 1);
    lawn.tile(cell).due_at = due_at;
    lawn.alarms[due_at % lawn.alarms.size()] |= cell.bit();
}

void enter(Lawn& lawn, Cell cell, PlantState state, int32_t duration) {
    Tile& tile = lawn.tile(cell);
    tile.main.state = state;
    tile.main.state_at = lawn.tick;
    tile.main.duration = duration;
    tile.due_at = 0;
    if (duration > 0) set_alarm(lawn, cell, lawn.tick + duration);
}

void wake(Lawn& lawn, Cell cell) {
    Plant& plant = lawn.tile(cell).main;
    const PlantSpec& spec = spec_of(plant.kind);
    plant.planted_at = lawn.tick;
    switch (spec.role) {
        case Role::passive: return enter(lawn, cell, PlantState::idle);
        case Role::shooter:
            plant.reload_at = lawn.tick + lawn.random.between(0, spec.interval);
            return rest(lawn, cell);
        case Role::producer: return await_sun(lawn, cell, {300, 1250});
        case Role::bomb: return enter(lawn, cell, PlantState::fusing, spec.wind_up);
        case Role::mine: return enter(lawn, cell, PlantState::buried, 1500);
        case Role::buster: return enter(lawn, cell, PlantState::busting, spec.wind_up);
        default: return rest(lawn, cell);
    }
}

bool is_young(const Lawn& lawn, const Plant& plant) {
    return plant.is(PlantKind::sun_shroom) &&
           (is_any(plant.state, PlantState::asleep, PlantState::waking) || lawn.tick - plant.planted_at < 12000);
}

void update_plants(Lawn& lawn) {
    const size_t slot = lawn.tick % lawn.alarms.size();
    const Cells ringing = lawn.alarms[slot];
    lawn.alarms[slot] = 0;
    for_each_cell(ringing, [&](Cell cell) {
        const int32_t due_at = lawn.tile(cell).due_at;
        if (due_at == lawn.tick) {
            act(lawn, cell);
        } else if (due_at > lawn.tick) {
            set_alarm(lawn, cell, due_at);
        }
    });
}

}  // namespace lawn
