#include "lawn/forecast.h"

#include "lawn/game.h"
#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/mowers.h"
#include "lawn/plants.h"
#include "lawn/sight.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr int32_t ticks_between_looks = 5 * beat;

void imagine_tile(const Lawn& lawn, Lawn& dream, Cell cell) {
    const Tile& real = lawn.tile(cell);
    Plant& plant = (dream.tile(cell) = {real.base, real.main, real.shell, real.obstacle}).main;
    const Role role = spec_of(plant.kind).role;
    if (!plant.present || role == Role::producer || plant.state == PlantState::asleep) return;
    // A shooter's timer cannot be seen, so it is drawn afresh.
    if (role == Role::shooter) plant.reload_at = dream.tick + dream.random.between(0, spec_of(plant.kind).interval);
    set_alarm(dream, cell, plant.state_at + plant.duration);
}

void imagine_zombie(Lawn& dream, const Zombie& real) {
    Zombie& zombie = *dream.rows[real.row].zombies.add(real);
    if (zombie.kind == ZombieKind::jack) zombie.counter = jack_fuse.low / 2;
    if (dream.tick < zombie.frozen_until) zombie.frozen_until = dream.tick + freeze_ticks(false).low / 2;
    dream.any_hypnotized = dream.any_hypnotized || zombie.hypnotized;
}

void imagine(const Lawn& lawn, Lawn& dream, int32_t rows) {
    reset(dream);
    dream.tick = lawn.tick;
    dream.scene = lawn.scene;
    dream.level = lawn.level;
    dream.scenario = lawn.scenario;
    dream.waves.number = lawn.waves.number;
    // Above every team that was copied, however many are hidden.
    dream.last_id.team = max_id / 2;
    lay_ground(dream);
    const Cells hidden = hidden_cells(lawn);
    for_each_cell(lawn.cells() & ~hidden, [&](Cell cell) { imagine_tile(lawn, dream, cell); });
    relight(dream);
    for (const Shot& shot : lawn.shots) {
        if (is_visible(shot.row, shot.x, hidden)) dream.shots.add(shot);
    }
    for (int32_t index = 0; index < max_rows; ++index) {
        const Row& real = lawn.rows[index];
        Row& row = dream.rows[index];
        row.mower = real.mower == Mower::running ? Mower::running : Mower::gone;
        row.mower_x = real.mower_x;
        row.ice_x = real.ice_x;
        row.ice_until = is_visible(index, real.ice_x, hidden) ? real.ice_until : 0;
        for (const Zombie& zombie : real.zombies) {
            if ((rows >> index & 1) != 0 && !zombie.is_dead() && is_visible(zombie, hidden))
                imagine_zombie(dream, zombie);
        }
    }
    dream.threats = count_threats(dream);
}

void look(Lawn& dream, Row& row, bool has_mower, int32_t ticks, Outlook& outlook) {
    const bool was_contested = outlook.health_left > 0;
    bool breached = false;
    int32_t health = 0;
    for (const Zombie& zombie : row.zombies) {
        if (!zombie.is_threat()) continue;
        health += zombie.health + zombie.armor;
        outlook.nearest = std::min(outlook.nearest.value_or(INT32_MAX), zombie.centre() / pixel);
        breached = breached || in_house(zombie) || (has_mower && at_mower(zombie));
    }
    outlook.plants_lost = row.plants_lost;
    outlook.sun_lost = row.sun_lost;
    if (!outlook.breach) {
        outlook.health_left = health;
        if (health > 0) outlook.cleared.reset();
        if (health == 0 && was_contested) outlook.cleared = ticks;
        if (breached) outlook.breach = ticks;
    }
    if (!breached) return;
    for (Zombie& zombie : row.zombies) dismiss(dream, zombie);
}

bool is_settled(const Lawn& dream) {
    return dream.threats == 0 && !dream.shots.any([](const Shot& shot) { return shot.kind >= ShotKind::fire_ball; });
}

}  // namespace

Forecast forecast(const Lawn& lawn, Lawn& spare, const Question& question) {
    Lawn& dream = spare;
    imagine(lawn, dream, question.rows);
    Forecast result;
    for (std::optional<PlantKind> waiting = question.plant;; result.ticks += ticks_between_looks) {
        if (waiting && result.ticks >= question.delay) {
            result.refusal = put_plant_on_base(dream, *waiting, question.cell);
            waiting.reset();
        }
        for (int32_t row = 0; row < max_rows; ++row) {
            look(dream, dream.rows[row], lawn.rows[row].mower == Mower::parked, result.ticks, result.rows[row]);
        }
        if (is_settled(dream) || result.ticks >= question.horizon) return result;
        for (int32_t tick = 0; tick < ticks_between_looks; ++tick) fight(dream);
    }
}

}  // namespace lawn
