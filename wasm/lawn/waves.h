// Which zombies come, and when.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void run_waves(Lawn& lawn);
// Makes its backup dancers and sled riders part of a wave, though never of its health. They start in none, since
// enrolling all would change the state hash that released pilot logs replay to.
void enrol_followers(Lawn& lawn, int32_t wave);
bool is_wave_beaten(const Lawn& lawn, int32_t wave);
// Tells of the latest wave's end, once.
void note_cleared_wave(Lawn& lawn);
// Nothing more is to come.
bool is_spent(const Lawn& lawn);
int32_t progress_percent(const Lawn& lawn);

}  // namespace lawn
