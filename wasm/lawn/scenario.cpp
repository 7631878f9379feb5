#include "lawn/scenario.h"

#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/sight.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

Refusal check_row(const Lawn& lawn, ZombieKind kind, int32_t row) {
    if (!lawn.has_row(row)) return Refusal::cell_blocked;
    if (kind == ZombieKind::boss) return Refusal::wrong_level;
    if (lawn.is_water(row))
        return can_float(kind) || kind == ZombieKind::bungee ? Refusal::none : Refusal::needs_ground;
    return is_swimmer(kind) ? Refusal::needs_water : Refusal::none;
}

// Rows take turns, and each goes round its own recruits.
void send_recruit(Lawn& lawn) {
    Siege& siege = lawn.siege;
    const int32_t row = siege.spawned % lawn.shape().rows;
    const int32_t choices = siege.recruits.count([&](const Siege::Recruit& recruit) { return recruit.row == row; });
    int32_t skip = siege.spawned / lawn.shape().rows % std::max(choices, 1);
    ++siege.spawned;
    for (const Siege::Recruit& recruit : siege.recruits) {
        if (recruit.row == row && skip-- == 0) spawn(lawn, recruit.kind, row);
    }
}

}  // namespace

Refusal place_plant(Lawn& lawn, PlantKind kind, Cell cell) {
    const Refusal refusal = put_plant_on_base(lawn, kind, cell);
    if (refusal == Refusal::none) lawn.siege.garrison.add({kind, cell});
    return refusal;
}

Refusal place_zombie(Lawn& lawn, const Placement& placement) {
    const auto [kind, row, x, health, held, chilled] = placement;
    if (const Refusal refusal = check_row(lawn, kind, row); refusal != Refusal::none) return refusal;
    if (lawn.rows[row].zombies.full()) return Refusal::no_room;
    Zombie& zombie = *(x == 0 ? spawn(lawn, kind, row) : spawn(lawn, kind, row, x));
    zombie.held = held;
    if (chilled) chill(lawn, zombie, last_tick - lawn.tick);
    if (health > 0) zombie.health = health;
    if (can_lose_head(kind) && zombie.health < full_health(lawn, kind) / 3) defeat(lawn, zombie);
    set_velocity(lawn, zombie);
    spot_zombies(lawn);
    return Refusal::none;
}

Refusal place_obstacle(Lawn& lawn, Obstacle obstacle, Cell cell) {
    if (!is_any(obstacle, Obstacle::grave, Obstacle::crater)) return Refusal::bad_argument;
    if (empty_cells(lawn, cell.bit()) == 0) return Refusal::cell_blocked;
    set_obstacle(lawn, cell, obstacle);
    return Refusal::none;
}

Refusal add_recruit(Lawn& lawn, ZombieKind kind, int32_t row) {
    if (const Refusal refusal = check_row(lawn, kind, row); refusal != Refusal::none) return refusal;
    return lawn.siege.recruits.add({kind, row}) ? Refusal::none : Refusal::no_room;
}

void sustain_siege(Lawn& lawn) {
    if (lawn.tick % ticks_per_second != 0) return;
    int32_t present = 0;
    lawn.for_each_zombie([&](Zombie& zombie) {
        if (zombie.x < lawn_left) dismiss(lawn, zombie);
        present += zombie.state == ZombieState::gone ? 0 : 1;
    });
    for (; present < lawn.siege.strength; ++present) send_recruit(lawn);
    for (const Siege::Post& post : lawn.siege.garrison) put_plant_on_base(lawn, post.kind, post.cell);
}

}  // namespace lawn
