#include "lawn/tutorial.h"

#include "lawn/garden.h"

namespace lawn {
namespace {

constexpr int32_t hint_ticks = 1000;
constexpr int32_t sunflowers_taught = 3;

bool awaits_first_wave(const Lawn& lawn, int32_t level) { return lawn.is_level(level) && lawn.waves.number == 0; }

Hint first_lesson(const Lawn& lawn) {
    const int32_t planted = count_plants(lawn, PlantKind::peashooter);
    if (planted == 0) return Hint::plant_peashooter;
    if (planted > 1) return Hint::none;
    return lawn.sun < spec_of(PlantKind::peashooter).cost ? Hint::collect_sun : Hint::plant_another;
}

Hint second_lesson(const Lawn& lawn) {
    const int32_t planted = count_plants(lawn, PlantKind::sunflower);
    if (planted >= sunflowers_taught) return Hint::none;
    return planted == 0 ? Hint::plant_sunflower : Hint::more_sunflowers;
}

void hurry_first_wave(Lawn& lawn, int32_t ticks) {
    int32_t& next_at = lawn.waves.next_at;
    if (next_at == 0 || next_at > lawn.tick + ticks) next_at = lawn.tick + ticks;
}

}  // namespace

Hint hint_of(const Lawn& lawn) {
    if (lawn.tutorial && awaits_first_wave(lawn, level_at(1, 1))) return first_lesson(lawn);
    if (lawn.tutorial && awaits_first_wave(lawn, level_at(1, 2))) return second_lesson(lawn);
    if (lawn.tick >= hint_ticks) return Hint::none;
    switch (lawn.rules().mode) {
        case Mode::bowling: return Hint::bowl;
        case Mode::whack: return Hint::whack;
        case Mode::vases: return Hint::break_vases;
        default: return Hint::none;
    }
}

Refusal set_tutorial(Lawn& lawn, bool on) {
    lawn.tutorial = on;
    if (awaits_first_wave(lawn, level_at(1, 1)))
        lawn.waves.next_at = on ? 0 : std::max(lawn.rules().first_wave, lawn.tick + 1);
    return Refusal::none;
}

void run_tutorial(Lawn& lawn) {
    if (lawn.tutorial && awaits_first_wave(lawn, level_at(1, 1)) && first_lesson(lawn) == Hint::none)
        hurry_first_wave(lawn, 99);
    if (awaits_first_wave(lawn, level_at(1, 2)) && second_lesson(lawn) == Hint::none) hurry_first_wave(lawn, 999);
}

}  // namespace lawn
