// What sets each kind of zombie apart. Each function is one beat, and leaves the rest to shamble().
#include "lawn/dancers.h"
#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/vases.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

bool has_finished(const Zombie& zombie, ZombieState state) { return zombie.state == state && zombie.finished(); }

// Whether a Tall-nut has cost the jumper its gear.
bool stopped_by_tall_nut(Lawn& lawn, Zombie& zombie, Cell cell) {
    if (!lawn.tile(cell).main.is(PlantKind::tall_nut)) return false;
    show(lawn, EffectKind::bonk, cell.row, cell.centre(), 0, 80_px);
    zombie.gear = false;
    leap(lawn, zombie, ZombieState::vaulting, cell.left() + 20_px, 80);
    return true;
}

void vault_first_plant(Lawn& lawn, Zombie& zombie, int32_t duration) {
    const auto meal = plant_in_reach(lawn, zombie, leaping_reach);
    if (!meal || stopped_by_tall_nut(lawn, zombie, meal->cell)) return;
    zombie.gear = false;
    leap(lawn, zombie, ZombieState::vaulting, meal->cell.left() - 70_px, duration);
}

void act_pole(Lawn& lawn, Zombie& zombie) {
    zombie.gear&& zombie.state == ZombieState::walking ? vault_first_plant(lawn, zombie, 180) : shamble(lawn, zombie);
}

void act_snorkel(Lawn& lawn, Zombie& zombie) {
    if (zombie.state == ZombieState::walking && over_pool(lawn, zombie) && !zombie.hypnotized) {
        return enter(lawn, zombie, ZombieState::diving, 119, -swimming_speed);
    }
    if (zombie.state == ZombieState::submerged && !over_pool(lawn, zombie)) resume(lawn, zombie);
    shamble(lawn, zombie);
}

void act_dolphin(Lawn& lawn, Zombie& zombie) {
    if (zombie.state == ZombieState::riding) {
        return over_pool(lawn, zombie) ? vault_first_plant(lawn, zombie, 231) : resume(lawn, zombie);
    }
    if (zombie.state == ZombieState::walking && zombie.gear && over_pool(lawn, zombie) && !zombie.hypnotized) {
        return leap(lawn, zombie, ZombieState::diving, zombie.x - 70_px, 282);
    }
    shamble(lawn, zombie);
}

void act_pogo(Lawn& lawn, Zombie& zombie) {
    constexpr int32_t bounce = 80;
    if (zombie.state != ZombieState::bouncing) return shamble(lawn, zombie);
    if (zombie.duration > 0 && !zombie.finished()) return;
    const auto meal = plant_in_reach(lawn, zombie, spec_of(zombie.kind).reach);
    if (!zombie.finished()) {
        if (meal) enter(lawn, zombie, ZombieState::bouncing, bounce);
    } else if (!meal) {
        resume(lawn, zombie);
    } else if (!stopped_by_tall_nut(lawn, zombie, meal->cell)) {
        leap(lawn, zombie, ZombieState::vaulting, meal->cell.left() - 60_px, bounce);
    }
}

void explode(Lawn& lawn, Zombie& jack) {
    const Circle circle{jack.row, jack.x + 60_px, 90_px, 1};
    show(lawn, EffectKind::explosion, circle.row, circle.x);
    dismiss(lawn, jack);
    if (jack.hypnotized) return blast(lawn, circle);
    for_each_cell(lawn.cells(), [&](Cell cell) {
        if (!circle.touches(lawn, cell.row, around(cell.centre(), 30_px))) return;
        crush_cell(lawn, cell);
        break_vase(lawn, cell);
    });
}

void act_jack(Lawn& lawn, Zombie& zombie) {
    if (has_finished(zombie, ZombieState::popping)) return explode(lawn, zombie);
    if (zombie.gear && zombie.duration == 0) {
        zombie.counter = std::max(zombie.counter - beat, 0);
        if (zombie.counter == 0) return enter(lawn, zombie, ZombieState::popping, 110);
    }
    shamble(lawn, zombie);
}

void act_digger(Lawn& lawn, Zombie& zombie) {
    if (zombie.state == ZombieState::tunnelling) {
        zombie.facing_right = zombie.x <= 10_px;
        if (zombie.facing_right) enter(lawn, zombie, ZombieState::rising, 130);
    } else if (has_finished(zombie, ZombieState::rising) && zombie.facing_right) {
        enter(lawn, zombie, ZombieState::dazed, 350);
    } else {
        shamble(lawn, zombie);
    }
}

void act_ladder(Lawn& lawn, Zombie& zombie) {
    const auto meal = zombie.gear ? plant_in_reach(lawn, zombie, spec_of(zombie.kind).reach) : std::nullopt;
    if (!meal || !is_wall(meal->plant->kind) || lawn.tile(meal->cell).obstacle != Obstacle::none)
        return shamble(lawn, zombie);
    if (zombie.duration == 0) return enter(lawn, zombie, ZombieState::placing, 51);
    if (has_finished(zombie, ZombieState::placing)) {
        set_obstacle(lawn, meal->cell, Obstacle::ladder);
        zombie.armor = 0;
        zombie.gear = false;
    }
    shamble(lawn, zombie);
}

void act_bungee(Lawn& lawn, Zombie& zombie) {
    using enum ZombieState;
    if (!zombie.finished() || zombie.state == lifting) return shamble(lawn, zombie);
    const Cell cell{zombie.row, column_of(zombie.centre())};
    if (zombie.state == descending && !shelter(lawn, cell)) return enter(lawn, zombie, hanging, 300);
    if (zombie.state == hanging) return enter(lawn, zombie, grabbing, 63);
    Plant* loot = zombie.state == grabbing ? top_plant(lawn.tile(cell)) : nullptr;
    if (loot) lose_plant(lawn, cell, *loot, EffectKind::stolen);
    enter(lawn, zombie, lifting, 100);
}

void run_over_plants(Lawn& lawn, Zombie& vehicle) {
    const auto meal = plant_in_reach(lawn, vehicle, vehicle_reach, true);
    if (!meal) return;
    const bool punctured = lawn.tile(meal->cell).main.is(PlantKind::spikeweed);
    crush_cell(lawn, meal->cell);
    if (punctured) kill(lawn, vehicle, ZombieState::dying);
}

void act_zomboni(Lawn& lawn, Zombie& zombie) {
    zombie.speed = -std::clamp(100 + (zombie.x - 400_px) / 2000, 100, 250);
    Row& row = lawn.rows[zombie.row];
    row.ice_x = std::min(has_ice(lawn, zombie.row) ? row.ice_x : board_width, zombie.x + 118_px);
    row.ice_until = lawn.tick + 3000;
    run_over_plants(lawn, zombie);
}

void act_bobsled(Lawn& lawn, Zombie& zombie) {
    if (zombie.state != ZombieState::sliding) return shamble(lawn, zombie);
    const Row& row = lawn.rows[zombie.row];
    if (zombie.armor > 0) {
        const bool on_ice = has_ice(lawn, zombie.row) && zombie.x + 10_px >= row.ice_x;
        if (!on_ice && zombie.x < board_width) hurt(lawn, zombie, std::min(6 * beat, zombie.armor), Shield::blocks);
        return;
    }
    const bool has_sled = row.zombies.any(
        [&](const Zombie& other) { return other.team == zombie.team && other.armor > 0 && !other.is_dead(); });
    if (!has_sled) lose_gear(lawn, zombie);
}

std::optional<Cell> catapult_target(Lawn& lawn, const Zombie& catapult) {
    if (!catapult.gear || catapult.x > 650_px) return std::nullopt;
    for (Cell cell{catapult.row, 0}; cell.col < columns && cell.left() + 100_px <= catapult.x; ++cell.col) {
        const Plant* plant = top_plant(lawn.tile(cell));
        if (plant && plant->kind != PlantKind::spikeweed) return cell;
    }
    return std::nullopt;
}

void act_catapult(Lawn& lawn, Zombie& zombie) {
    const auto target = catapult_target(lawn, zombie);
    if (zombie.finished()) {
        if (target) lob(lawn, ShotKind::basketball, zombie.row, zombie.x + 110_px, target->centre());
        if (target) zombie.gear = --zombie.counter > 0;
        resume(lawn, zombie);
    }
    if (zombie.state != ZombieState::driving) return;
    target&& zombie.gear ? enter(lawn, zombie, ZombieState::lobbing, 300) : run_over_plants(lawn, zombie);
}

void throw_imp(Lawn& lawn, Zombie& giant) {
    giant.gear = false;
    Zombie* imp = spawn(lawn, ZombieKind::imp, giant.row, giant.x - 133_px);
    if (!imp) return;
    const int32_t landing = lawn.random.between(137_px, 215_px);
    imp->wave = giant.wave;
    leap(lawn, *imp, ZombieState::thrown, landing, std::max((imp->x - landing) / 3_px, beat));
}

void smash(Lawn& lawn, Zombie& giant) {
    giant.counter = 1;
    show(lawn, EffectKind::thud, giant.row, giant.x, 0, 0);
    if (Zombie* foe = foe_in_reach(lawn, giant)) kill(lawn, *foe, ZombieState::dying);
    if (const auto meal = plant_in_reach(lawn, giant, spec_of(giant.kind).reach, true)) crush_cell(lawn, meal->cell);
}

void act_gargantuar(Lawn& lawn, Zombie& zombie) {
    using enum ZombieState;
    const ZombieSpec& spec = spec_of(zombie.kind);
    if (zombie.state == smashing && zombie.elapsed >= 133 && zombie.counter == 0) return smash(lawn, zombie);
    if (has_finished(zombie, throwing)) throw_imp(lawn, zombie);
    if (zombie.state != walking) return shamble(lawn, zombie);
    if (zombie.gear && zombie.health < spec.body / 2 && zombie.x > 400_px) return enter(lawn, zombie, throwing, 142);
    if (!foe_in_reach(lawn, zombie) && !plant_in_reach(lawn, zombie, spec.reach, true)) return;
    zombie.counter = 0;
    enter(lawn, zombie, smashing, 207);
}

}  // namespace

void prepare(Lawn& lawn, Zombie& zombie) {
    switch (zombie.kind) {
        case ZombieKind::dancer:
            return enter(lawn, zombie, ZombieState::moonwalking, lawn.random.between(300, 311), -500);
        case ZombieKind::bungee:
            zombie.x = Cell{zombie.row, column_of(zombie.x)}.left();
            return enter(lawn, zombie, ZombieState::descending, lawn.random.between(3000, 3150) / 8);
        case ZombieKind::catapult: zombie.counter = 20; return;
        case ZombieKind::jack:
            zombie.counter = lawn.random.within(jack_fuse) / (lawn.random.one_in(20) ? 3 : 1);
            return;
        default: return;
    }
}

void behave(Lawn& lawn, Zombie& zombie) {
    using enum ZombieKind;
    switch (zombie.kind) {
        case pole: return act_pole(lawn, zombie);
        case dancer:
        case backup_dancer: return dance(lawn, zombie);
        case snorkel: return act_snorkel(lawn, zombie);
        case zomboni: return act_zomboni(lawn, zombie);
        case bobsled: return act_bobsled(lawn, zombie);
        case dolphin: return act_dolphin(lawn, zombie);
        case jack: return act_jack(lawn, zombie);
        case digger: return act_digger(lawn, zombie);
        case pogo: return act_pogo(lawn, zombie);
        case bungee: return act_bungee(lawn, zombie);
        case ladder: return act_ladder(lawn, zombie);
        case catapult: return act_catapult(lawn, zombie);
        case gargantuar: return act_gargantuar(lawn, zombie);
        case boss: return;
        default:
            if (zombie.state != ZombieState::flying) shamble(lawn, zombie);
    }
}

}  // namespace lawn
