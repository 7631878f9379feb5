#include "lawn/game.h"

#include <memory>

#include "lawn/boss.h"
#include "lawn/garden.h"
#include "lawn/mowers.h"
#include "lawn/offers.h"
#include "lawn/packets.h"
#include "lawn/plants.h"
#include "lawn/scenario.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/sun.h"
#include "lawn/tin.h"
#include "lawn/tutorial.h"
#include "lawn/vases.h"
#include "lawn/waves.h"
#include "lawn/whack.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

void furnish(Lawn& lawn) {
    const LevelSpec& rules = lawn.rules();
    for (int32_t col = 0; col < columns; ++col) {
        Cells column = lawn.cells() & cells_within({0, max_rows}, {col, col});
        for (int32_t count = 0; count < rules.graves[col]; ++count)
            set_obstacle(lawn, take_any(column, lawn.random), Obstacle::grave);
        if (col < rules.pots) for_each_cell(column, [&](Cell cell) { put_plant(lawn, PlantKind::flower_pot, cell); });
    }
    lawn.effects.clear();
}

void deal_seeds(Lawn& lawn) {
    const EnumSet<PlantKind> owned = plants_owned(lawn.furthest);
    if (std::popcount(owned.bits) > seed_slots(lawn.furthest)) {
        lawn.phase = Phase::choosing;
        return;
    }
    for (const PlantKind kind : every<PlantKind>) {
        if (owned.has(kind)) add_to_bank(lawn, kind);
    }
}

void start_level(Lawn& lawn, bool tutorial) {
    const LevelSpec& rules = lawn.rules();
    furnish(lawn);
    plan_tin(lawn);
    lawn.waves.next_at = rules.first_wave;
    set_tutorial(lawn, tutorial);
    raise_banner(lawn, Banner::ready, 180);
    if (rules.has_belt()) start_belt(lawn);
    switch (rules.mode) {
        case Mode::normal: return deal_seeds(lawn);
        case Mode::whack: return start_whack(lawn);
        case Mode::vases: return start_vases(lawn);
        case Mode::boss: return start_boss(lawn);
        default: return;
    }
}

void run_level(Lawn& lawn) {
    switch (lawn.rules().mode) {
        case Mode::whack: run_whack(lawn); break;
        case Mode::vases: run_vases(lawn); break;
        case Mode::boss: run_boss(lawn); break;
        default: run_waves(lawn);
    }
    run_belt(lawn);
    run_tin(lawn);
    if (lawn.tick % beat != 0) return;
    run_tutorial(lawn);
    note_cleared_wave(lawn);
    settle_bet(lawn);
    fade_suns(lawn);
    fade_packets(lawn);
}

bool is_won(const Lawn& lawn) {
    if (lawn.scenario) return lawn.threats == 0 && lawn.contested && lawn.siege.strength == 0;
    return lawn.rules().mode == Mode::boss ? lawn.boss.health == 0 : lawn.threats == 0 && is_spent(lawn);
}

void conclude(Lawn& lawn) {
    if (lawn.status == Status::won) settle_bet(lawn);
    announce(lawn, lawn.status == Status::won ? EventKind::won : EventKind::lost);
}

void step(Lawn& lawn) {
    if (lawn.siege.strength > 0) sustain_siege(lawn);
    fight(lawn);
    run_sky(lawn);
    if (!lawn.scenario) run_level(lawn);
    if (lawn.tick % beat == 0) {
        run_storm(lawn);
        spot_zombies(lawn);
        lawn.effects.remove_if([&](const Effect& effect) { return lawn.tick >= effect.until; });
    }
    if (lawn.status == Status::running && is_won(lawn)) lawn.status = Status::won;
    if (lawn.status != Status::running) conclude(lawn);
}

}  // namespace

// In place, as a temporary Lawn would cost every live game its size in stack.
void reset(Lawn& lawn) { std::construct_at(&lawn); }

void lay_ground(Lawn& lawn) {
    const SceneSpec& shape = lawn.shape();
    for (int32_t row = 0; row < shape.rows; ++row) {
        Ground ground = shape.roof ? Ground::roof : Ground::grass;
        if (shape.pool && pool_rows.holds(row)) ground = Ground::water;
        lawn.rows[row].ground = lawn.rules().rows.holds(row) ? ground : Ground::dirt;
    }
}

void start(Lawn& lawn, const Setup& setup) {
    reset(lawn);
    lawn.scenario = setup.scenario;
    lawn.level = setup.level;
    lawn.furthest = std::max(setup.level, setup.furthest);
    lawn.random = Random::seeded(setup.seed, setup.level);
    lawn.dave = setup.dave;
    lawn.phase = Phase::playing;

    const LevelSpec& rules = lawn.rules();
    lawn.scene = setup.scenario ? setup.scene : rules.scene;
    lawn.weather.fog = setup.scenario ? setup.fog : rules.fog;
    lawn.weather.storm = setup.scenario ? setup.storm : rules.storm;
    lawn.sun = setup.scenario ? 0 : rules.sun;
    lay_ground(lawn);
    for (int32_t row = 0; row < max_rows; ++row) {
        if (lawn.has_row(row) && (setup.mowers || !setup.scenario)) park_mower(lawn, row);
    }
    start_sky(lawn);
    run_storm(lawn);
    if (!setup.scenario) start_level(lawn, setup.tutorial);
}

Refusal begin(Lawn& lawn) {
    if (bank_size(lawn) == 0) return Refusal::bank_empty;
    lawn.phase = Phase::playing;
    return Refusal::none;
}

void fight(Lawn& lawn) {
    ++lawn.tick;
    update_plants(lawn);
    update_zombies(lawn);
    update_shots(lawn);
    update_mowers(lawn);
}

void advance(Lawn& lawn, int32_t ticks) {
    if (lawn.phase != Phase::playing) return;
    for (ticks = std::min(ticks, last_tick - lawn.tick); ticks > 0 && lawn.status == Status::running; --ticks)
        step(lawn);
}

int32_t count_threats(const Lawn& lawn) {
    int32_t count = 0;
    lawn.for_each_zombie([&](const Zombie& zombie) { count += zombie.is_threat() ? 1 : 0; });
    return count;
}

}  // namespace lawn
