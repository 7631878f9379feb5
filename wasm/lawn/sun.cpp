#include "lawn/sun.h"

#include "lawn/sight.h"

namespace lawn {
namespace {

constexpr int32_t sinking_speed = 670;

int32_t fades_at(const Sun& sun) { return sun.dropped_at + (sun.rest_y - sun.start_y) / sinking_speed + 750; }

void add_sun(Lawn& lawn, int32_t value, int32_t x, int32_t start_y, int32_t rest_y) {
    if (lawn.scenario) return credit_sun(lawn, value);
    lawn.suns.add_dropping_oldest({next_id(lawn.last_id.sun), value, x, start_y, rest_y, lawn.tick});
}

void pick_up(Lawn& lawn, const Sun& sun) {
    credit_sun(lawn, sun.value);
    show_at(lawn, EffectKind::sun_collected, sun.x, height_of(lawn, sun), sun.value);
}

}  // namespace

void credit_sun(Lawn& lawn, int32_t amount) { lawn.sun = std::min(lawn.sun + amount, max_sun); }

void drop_sun(Lawn& lawn, int32_t row, int32_t x, int32_t value) {
    const int32_t ground = lawn.shape().ground(row, x);
    add_sun(lawn, value, x + lawn.random.between(-25_px, 25_px), ground - 65_px, ground - 15_px);
}

void drop_from_sky(Lawn& lawn) {
    const int32_t x = lawn.random.between(100_px, 649_px);
    add_sun(lawn, full_sun, x, 60_px, lawn.random.between(300_px, 549_px));
}

void start_sky(Lawn& lawn) {
    if (!lawn.shape().night && !lawn.rules().has_belt()) lawn.weather.sky_sun_at = lawn.random.between(425, 700);
}

void run_sky(Lawn& lawn) {
    Weather& weather = lawn.weather;
    if (lawn.tick != weather.sky_sun_at) return;
    drop_from_sky(lawn);
    ++weather.sky_suns;
    weather.sky_sun_at += std::min(950, 425 + 10 * weather.sky_suns) + lawn.random.between(0, 274);
}

void fade_suns(Lawn& lawn) {
    lawn.suns.remove_if([&](const Sun& sun) { return lawn.tick >= fades_at(sun); });
}

Refusal collect_sun(Lawn& lawn, int32_t id) {
    const Sun* sun = lawn.suns.find([&](const Sun& each) { return each.id == id; });
    if (!sun) return Refusal::nothing_there;
    pick_up(lawn, *sun);
    lawn.suns.remove(*sun);
    return Refusal::none;
}

Refusal collect_all_sun(Lawn& lawn) {
    for (const Sun& sun : lawn.suns) pick_up(lawn, sun);
    lawn.suns.clear();
    return Refusal::none;
}

int32_t height_of(const Lawn& lawn, const Sun& sun) {
    return std::min(sun.start_y + (lawn.tick - sun.dropped_at) * sinking_speed, sun.rest_y);
}

bool is_fading(const Lawn& lawn, const Sun& sun) { return fades_at(sun) - lawn.tick < 200; }

}  // namespace lawn
