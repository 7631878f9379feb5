// Which zombies come, and when.
#pragma once

#include "lawn/lawn.h"

namespace lawn {

void run_waves(Lawn& lawn);
// Backup dancers and sled riders must be beaten too, though they are no part of a wave's health.
bool is_wave_beaten(const Lawn& lawn, int32_t wave);
// Tells of the latest wave's end, once.
void note_cleared_wave(Lawn& lawn);
// Nothing more is to come.
bool is_spent(const Lawn& lawn);
int32_t progress_percent(const Lawn& lawn);

}  // namespace lawn
