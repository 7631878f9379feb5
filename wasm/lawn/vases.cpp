#include "lawn/vases.h"

#include "lawn/garden.h"
#include "lawn/packets.h"
#include "lawn/sight.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

template <class Kind>
struct Lot {
    Kind kind{};
    int32_t count = 0;
};

struct Round {
    int32_t first_column;
    int32_t marked;
    std::array<Lot<PlantKind>, 3> plants;
    std::array<Lot<ZombieKind>, 4> zombies;
};

constexpr auto vase_rounds = [] {
    using enum PlantKind;
    using enum ZombieKind;
    return std::to_array<Round>({
        {6, 0, {{{peashooter, 5}, {squash, 5}}}, {{{basic, 4}, {bucket, 1}}}},
        {5, 2, {{{peashooter, 4}, {snow_pea, 5}, {squash, 4}}}, {{{basic, 5}, {bucket, 1}, {football, 1}}}},
        {4,
         3,
         {{{peashooter, 5}, {snow_pea, 5}, {hypno_shroom, 5}}},
         {{{basic, 6}, {bucket, 2}, {dancer, 1}, {jack, 1}}}},
    });
}();

void fill_vases(Lawn& lawn, Cells& free, const auto& lots, auto fill) {
    for (const auto& lot : lots) {
        for (int32_t count = 0; count < lot.count; ++count) {
            const Cell cell = take_any(free, lawn.random);
            set_obstacle(lawn, cell, Obstacle::vase);
            fill(lawn.tile(cell), lot.kind);
        }
    }
}

void begin_round(Lawn& lawn) {
    const Round& round = vase_rounds[lawn.waves.number];
    lawn.waves = {.number = lawn.waves.number + 1};
    lawn.tiles.fill({});
    lawn.packets.remove_if([](const Packet& packet) { return packet.source == Source::loose; });
    Cells free = lawn.cells() & cells_within({0, max_rows}, {round.first_column, columns - 1});
    fill_vases(lawn, free, round.plants, [](Tile& tile, PlantKind kind) { tile.vase_plant = kind; });
    Cells with_plants = cells_with(lawn, Obstacle::vase);
    for (int32_t count = 0; count < round.marked; ++count)
        set_obstacle(lawn, take_any(with_plants, lawn.random), Obstacle::leaf_vase);
    fill_vases(lawn, free, round.zombies, [](Tile& tile, ZombieKind kind) {
        tile.vase_holds_zombie = true;
        tile.vase_zombie = kind;
    });
}

}  // namespace

void start_vases(Lawn& lawn) {
    add_to_bank(lawn, PlantKind::cherry_bomb);
    begin_round(lawn);
}

void run_vases(Lawn& lawn) {
    Waves& rounds = lawn.waves;
    if (rounds.number >= std::ssize(vase_rounds)) return;
    if (lawn.tick == rounds.next_at) return begin_round(lawn);
    if (rounds.next_at != 0 || lawn.threats > 0 || std::ranges::any_of(lawn.tiles, &Tile::has_vase)) return;
    rounds.next_at = lawn.tick + 300;
    raise_banner(lawn, Banner::next_round, 300);
}

Refusal break_vase(Lawn& lawn, Cell cell) {
    const Tile vase = lawn.tile(cell);
    if (!vase.has_vase()) return Refusal::nothing_there;
    lawn.tile(cell) = {};
    show(lawn, EffectKind::vase_broken, cell.row, cell.centre());
    if (!vase.vase_holds_zombie) {
        if (Packet* packet = add_single(lawn, vase.vase_plant, Source::loose)) packet->cell = cell;
    } else if (Zombie* zombie = spawn(lawn, vase.vase_zombie, cell.row, cell.left() - 15_px)) {
        if (zombie->kind == ZombieKind::jack) zombie->counter = 10;
        if (zombie->kind == ZombieKind::dancer) zombie->duration = beat;
    }
    return Refusal::none;
}

}  // namespace lawn
