// Where plants may go, and how they come and go.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

inline constexpr int32_t crater_ticks = 18000;

inline bool has_ice(const Lawn& lawn, int32_t row) { return lawn.tick < lawn.rows[row].ice_until; }

inline bool has_shovel(const Lawn& lawn) { return lawn.rules().mode != Mode::bowling && owns_shovel(lawn.furthest); }

Refusal check_planting(const Lawn& lawn, PlantKind kind, Cell cell);
// As far as the player can tell: a hidden cell counts if it could take the plant, with or without a base.
Cells plantable_cells(const Lawn& lawn, PlantKind kind);
// The planting must be legal.
void put_plant(Lawn& lawn, PlantKind kind, Cell cell);
// Adds the Lily Pad or Flower Pot that the cell lacks.
Refusal put_plant_on_base(Lawn& lawn, PlantKind kind, Cell cell);
Refusal dig(Lawn& lawn, Cell cell);

// `how` is eaten, crushed or stolen.
void lose_plant(Lawn& lawn, Cell cell, Plant& plant, EffectKind how);
void use_up_plant(Lawn& lawn, Cell cell);
void hurt_plant(Lawn& lawn, Cell cell, Plant& plant, int32_t damage);
void crush_cell(Lawn& lawn, Cell cell);
// What a shovel or a bungee takes first; null on a bare tile.
Plant* top_plant(Tile& tile);
// Raises an Umbrella Leaf that covers the cell, if there is one.
bool shelter(Lawn& lawn, Cell cell);

void set_obstacle(Lawn& lawn, Cell cell, Obstacle obstacle);
Cells empty_cells(const Lawn& lawn, Cells among);
Cells cells_with(const Lawn& lawn, Obstacle obstacle);
int32_t count_plants(const Lawn& lawn, PlantKind kind);

}  // namespace lawn
