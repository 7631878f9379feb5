#include "lawn/packets.h"

#include "lawn/garden.h"

namespace lawn {
namespace {

constexpr int32_t last_slot = 255;

Packet* in_slot(Lawn& lawn, int32_t slot) {
    return lawn.packets.find([&](const Packet& packet) { return packet.slot == slot; });
}

Packet* in_bank(Lawn& lawn, PlantKind kind) {
    return lawn.packets.find(
        [&](const Packet& packet) { return packet.source == Source::bank && packet.kind == kind; });
}

}  // namespace

int32_t bank_size(const Lawn& lawn) {
    return lawn.packets.count([](const Packet& packet) { return packet.source == Source::bank; });
}

void add_to_bank(Lawn& lawn, PlantKind kind) {
    const PlantSpec& spec = spec_of(kind);
    const int32_t ready_at = lawn.rules().mode == Mode::normal ? spec.first_recharge() : 0;
    lawn.packets.add({kind, Source::bank, bank_size(lawn), spec.cost, ready_at, {}});
}

Packet* add_single(Lawn& lawn, PlantKind kind, Source source) {
    int32_t& slot = lawn.last_id.packet;
    slot = std::max(slot, first_single_slot - 1);
    for (bool taken = true; taken; taken = in_slot(lawn, slot) != nullptr)
        slot = slot == last_slot ? first_single_slot : slot + 1;
    return lawn.packets.add({kind, source, slot, 0, source == Source::loose ? lawn.tick + loose_ticks : 0, {}});
}

int32_t charge_percent(const Lawn& lawn, const Packet& packet) {
    if (packet.source == Source::loose) return percent(packet.ready_at - lawn.tick, loose_ticks);
    return 100 - percent(packet.ready_at - lawn.tick, spec_of(packet.kind).recharge);
}

Refusal check_ready(const Lawn& lawn, const Packet& packet) {
    if (packet.source == Source::bank && lawn.tick < packet.ready_at) return Refusal::recharging;
    return lawn.sun < packet.cost ? Refusal::not_enough_sun : Refusal::none;
}

Refusal plant_packet(Lawn& lawn, int32_t slot, Cell cell) {
    Packet* packet = in_slot(lawn, slot);
    if (!packet) return Refusal::no_such_packet;
    const PlantKind kind = packet->kind;
    for (const Refusal refusal : {check_ready(lawn, *packet), check_planting(lawn, kind, cell)}) {
        if (refusal != Refusal::none) return refusal;
    }
    lawn.sun -= packet->cost;
    packet->ready_at = lawn.tick + spec_of(kind).recharge;
    if (packet->source != Source::bank) lawn.packets.remove(*packet);
    put_plant(lawn, kind, cell);
    return Refusal::none;
}

void fade_packets(Lawn& lawn) {
    lawn.packets.remove_if(
        [&](const Packet& packet) { return packet.source == Source::loose && lawn.tick >= packet.ready_at; });
}

Refusal choose(Lawn& lawn, PlantKind kind) {
    if (!plants_owned(lawn.furthest).has(kind)) return Refusal::not_owned;
    if (in_bank(lawn, kind)) return Refusal::already_chosen;
    if (bank_size(lawn) >= seed_slots(lawn.furthest)) return Refusal::bank_full;
    add_to_bank(lawn, kind);
    return Refusal::none;
}

Refusal unchoose(Lawn& lawn, PlantKind kind) {
    const Packet* chosen = in_bank(lawn, kind);
    if (!chosen) return Refusal::not_chosen;
    lawn.packets.remove(*chosen);
    for (int32_t slot = 0; Packet& packet : lawn.packets) {
        if (packet.source == Source::bank) packet.slot = slot++;
    }
    return Refusal::none;
}

Refusal suggest_seeds(Lawn& lawn) {
    using enum PlantKind;
    const SceneSpec& shape = lawn.shape();
    const LevelSpec& rules = lawn.rules();
    const auto want = [&](bool useful, auto... kinds) {
        if (useful) (choose(lawn, kinds), ...);
    };
    want(shape.night, sun_shroom, puff_shroom);
    want(in_bank(lawn, sun_shroom) == nullptr, sunflower);
    want(shape.pool, lily_pad);
    want(shape.roof, flower_pot, melon_pult, cabbage_pult, kernel_pult);
    want(rules.allows(ZombieKind::balloon), cactus);
    want(rules.allows(ZombieKind::digger), split_pea);
    want(rules.allows(ZombieKind::door), fume_shroom);
    want(rules.fog > 0, plantern);
    want(!shape.roof, peashooter);
    want(true, wall_nut, cherry_bomb, squash, potato_mine, snow_pea, repeater, jalapeno, tall_nut, chomper);
    return Refusal::none;
}

}  // namespace lawn
