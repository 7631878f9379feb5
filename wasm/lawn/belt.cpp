// The conveyor belt.
#include "lawn/garden.h"
#include "lawn/packets.h"

namespace lawn {
namespace {

constexpr int32_t belt_capacity = 10;

int32_t on_belt(const Lawn& lawn, PlantKind kind) {
    return lawn.packets.count([&](const Packet& packet) { return packet.kind == kind; });
}

int32_t dwindle(int32_t weight, int32_t supply, int32_t plenty) {
    return weight - (weight - 1) * std::min(supply, plenty) / plenty;
}

int32_t weight_by_need(const Lawn& lawn, BeltEntry entry) {
    const int32_t supply = count_plants(lawn, entry.kind) + on_belt(lawn, entry.kind);
    const bool boss = lawn.rules().mode == Mode::boss;
    if (entry.kind == PlantKind::grave_buster) {
        return supply >= std::popcount(cells_with(lawn, Obstacle::grave)) ? 0 : entry.weight;
    }
    if (entry.kind == PlantKind::lily_pad) return dwindle(entry.weight, supply, 18);
    if (entry.kind == PlantKind::flower_pot) {
        return boss && lawn.boss.state == BossState::throwing_camper ? 500 : dwindle(entry.weight, supply, 35);
    }
    if (!boss || !is_pult(entry.kind)) return entry.weight;
    const int32_t empty_pots = std::popcount(plantable_cells(lawn, entry.kind));
    if (empty_pots <= 2) return entry.weight / 5;
    return empty_pots <= 5 ? entry.weight / 3 : entry.weight;
}

int32_t belt_weight(const Lawn& lawn, BeltEntry entry) {
    const int32_t weight = weight_by_need(lawn, entry);
    if (weight == 0 || lawn.rules().mode == Mode::bowling) return weight;
    const int32_t waiting = on_belt(lawn, entry.kind);
    if (waiting >= 3) return waiting == 3 ? 5 : 1;
    return lawn.last_id.packet != 0 && entry.kind == lawn.last_on_belt ? weight / 2 : weight;
}

int32_t gap_after(int32_t packets) {
    if (packets <= 6) return packets <= 4 ? 400 : 425;
    return packets <= 8 ? 500 : 1000;
}

void load_belt(Lawn& lawn, PlantKind kind) {
    add_single(lawn, kind, Source::belt);
    lawn.last_on_belt = kind;
}

}  // namespace

void start_belt(Lawn& lawn) {
    using enum PlantKind;
    lawn.belt_at = 200;
    if (lawn.rules().mode == Mode::bowling) {
        load_belt(lawn, wall_nut);
        lawn.belt_at = 400;
    } else if (lawn.rules().mode == Mode::boss) {
        for (const PlantKind kind : {cabbage_pult, jalapeno, cabbage_pult, ice_shroom}) load_belt(lawn, kind);
        lawn.belt_at = 1000;
    }
}

void run_belt(Lawn& lawn) {
    const std::span<const BeltEntry> belt = lawn.rules().belt;
    if (belt.empty() || lawn.tick < lawn.belt_at) return;
    const int32_t gap = gap_after(lawn.packets.size());
    lawn.belt_at = lawn.tick + (lawn.rules().mode == Mode::boss ? gap * 7 / 8 : gap);
    if (lawn.packets.size() >= belt_capacity) return;
    const int32_t drawn =
        lawn.random.weighted(std::ssize(belt), [&](int32_t index) { return belt_weight(lawn, belt[index]); });
    if (drawn >= 0) load_belt(lawn, belt[drawn].kind);
}

}  // namespace lawn
