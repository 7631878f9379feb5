#include "lawn/tin.h"

#include "lawn/sight.h"
#include "lawn/sun.h"

namespace lawn {
namespace {

constexpr int32_t prompt_ticks = 8 * ticks_per_second;
constexpr int32_t sale_ticks = 30 * ticks_per_second;

void close_tin(Lawn& lawn, TinPhase phase, EventKind event) {
    lawn.tin.phase = phase;
    lawn.dave.tin_closed = true;
    announce(lawn, event, no_row, lawn.tin.contents);
}

}  // namespace

void plan_tin(Lawn& lawn) {
    const LevelSpec& rules = lawn.rules();
    if (lawn.scenario || lawn.level <= level_at(1, 4) || rules.has_belt() || rules.mode == Mode::vases) return;
    Random fate = Random::seeded(lawn.dave.salt, lawn.level, lawn.dave.cycle);
    if (fate.one_in(3)) return;
    lawn.tin.sale_at = fate.between(60 * ticks_per_second, 120 * ticks_per_second);
    lawn.tin.contents = std::array{75, 75, 150, 0}[fate.below(4)];
}

void run_tin(Lawn& lawn) {
    Tin& tin = lawn.tin;
    if (tin.phase == TinPhase::waiting && lawn.tick == tin.sale_at && !lawn.dave.tin_closed) {
        tin.phase = TinPhase::on_sale;
        announce(lawn, EventKind::tin_on_sale);
    } else if (tin.phase == TinPhase::on_sale && lawn.tick >= tin.sale_at + sale_ticks) {
        tin.phase = TinPhase::expired;
        announce(lawn, EventKind::tin_expired);
    }
}

void buy_tin(Lawn& lawn) {
    credit_sun(lawn, lawn.tin.contents - tin_price);
    close_tin(lawn, TinPhase::bought, EventKind::tin_bought);
}

Refusal peek_tin(Lawn& lawn) {
    if (lawn.tin.phase != TinPhase::on_sale) return Refusal::no_tin;
    close_tin(lawn, TinPhase::peeked, EventKind::tin_peeked);
    return Refusal::none;
}

TinSign tin_sign(const Lawn& lawn) {
    if (lawn.tin.phase != TinPhase::on_sale) return TinSign::none;
    return lawn.tick < lawn.tin.sale_at + prompt_ticks ? TinSign::prompt : TinSign::on_sale;
}

int32_t tin_seconds_left(const Lawn& lawn) {
    if (lawn.tin.phase != TinPhase::on_sale) return 0;
    return (lawn.tin.sale_at + sale_ticks - lawn.tick + ticks_per_second - 1) / ticks_per_second;
}

}  // namespace lawn
