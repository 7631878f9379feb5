// Seed packets: choosing them, holding them, planting them, and the belt that brings them.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

// Slots below this belong to the bank, and are its positions.
inline constexpr int32_t first_single_slot = 16;
inline constexpr int32_t loose_ticks = 1500;

void add_to_bank(Lawn& lawn, PlantKind kind);
// A free packet for one use. Null when the player can hold no more.
Packet* add_single(Lawn& lawn, PlantKind kind, Source source);
int32_t charge_percent(const Lawn& lawn, const Packet& packet);
Refusal check_ready(const Lawn& lawn, const Packet& packet);
Refusal plant_packet(Lawn& lawn, int32_t slot, Cell cell);
void fade_packets(Lawn& lawn);

Refusal choose(Lawn& lawn, PlantKind kind);
Refusal unchoose(Lawn& lawn, PlantKind kind);
Refusal suggest_seeds(Lawn& lawn);
int32_t bank_size(const Lawn& lawn);

void start_belt(Lawn& lawn);  // belt.cpp
void run_belt(Lawn& lawn);

}  // namespace lawn
