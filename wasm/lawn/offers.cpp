#include "lawn/offers.h"

#include "lawn/garden.h"
#include "lawn/mowers.h"
#include "lawn/packets.h"
#include "lawn/sight.h"
#include "lawn/sun.h"
#include "lawn/tin.h"
#include "lawn/waves.h"

namespace lawn {
namespace {

constexpr int32_t poverty_line = 100;
constexpr int32_t bet_prize = 75;
constexpr int32_t gifted_sunflowers = 2;

// Only cells in view count, or the menu would tell what stands under the fog.
Cells room_for(const Lawn& lawn, PlantKind kind) { return plantable_cells(lawn, kind) & ~hidden_cells(lawn); }

Cells room_for_wall(const Lawn& lawn) {
    return room_for(lawn, PlantKind::wall_nut) & cells_within({0, max_rows}, {columns - 1, columns - 1});
}

// Nearest the house, and then nearest the middle row.
Cell best_of(const Lawn& lawn, Cells cells) {
    const auto rank = [&](Cell cell) { return cell.col * max_rows + distance(cell.row, lawn.shape().rows / 2); };
    Cell best = Cell::at(std::countr_zero(cells));
    for_each_cell(cells, [&](Cell cell) { best = rank(cell) < rank(best) ? cell : best; });
    return best;
}

std::optional<int32_t> row_without_mower(const Lawn& lawn) {
    for (int32_t row = 0; row < max_rows; ++row) {
        if (lawn.has_row(row) && lawn.rows[row].mower == Mower::gone) return row;
    }
    return std::nullopt;
}

Refusal unless(bool condition, Refusal refusal = Refusal::offer_unavailable) {
    return condition ? Refusal::none : refusal;
}

Refusal check_terms(const Lawn& lawn, Offer offer) {
    using enum Refusal;
    switch (offer) {
        case Offer::sun_gift: return unless(lawn.sun < poverty_line);
        case Offer::cherry_trade:
            if (!plants_owned(lawn.furthest).has(PlantKind::cherry_bomb) || lawn.packets.full())
                return offer_unavailable;
            return unless(lawn.sun >= poverty_line, not_enough_sun);
        case Offer::no_shovel:
            return unless(lawn.rules().mode != Mode::vases && lawn.waves.number < lawn.rules().waves);
        case Offer::sunflower_gift:
            return unless(std::popcount(room_for(lawn, PlantKind::sunflower)) >= gifted_sunflowers, no_room);
        case Offer::sun_shower: return none;
        case Offer::wallnut_gift: return unless(room_for_wall(lawn) != 0, no_room);
        case Offer::mower_gift: return unless(row_without_mower(lawn).has_value());
        case Offer::tin:
            return lawn.tin.phase == TinPhase::on_sale ? unless(lawn.sun >= tin_min_sun, not_enough_sun) : no_tin;
    }
    return bad_argument;
}

void deliver(Lawn& lawn, Offer offer, int32_t price) {
    switch (offer) {
        case Offer::sun_gift: return credit_sun(lawn, 50);
        case Offer::cherry_trade:
            lawn.sun -= price;
            add_single(lawn, PlantKind::cherry_bomb, Source::gift);
            return;
        case Offer::no_shovel: lawn.dave.bet_wave = lawn.waves.number + 1; return;
        case Offer::sunflower_gift:
            for (int32_t count = 0; count < gifted_sunflowers; ++count) {
                put_plant(lawn, PlantKind::sunflower, best_of(lawn, room_for(lawn, PlantKind::sunflower)));
            }
            return;
        case Offer::sun_shower:
            for (int32_t count = 0; count < 3; ++count) drop_from_sky(lawn);
            return;
        case Offer::wallnut_gift: return put_plant(lawn, PlantKind::wall_nut, best_of(lawn, room_for_wall(lawn)));
        case Offer::mower_gift: return park_mower(lawn, row_without_mower(lawn).value_or(0));
        case Offer::tin: return buy_tin(lawn);
    }
}

}  // namespace

Refusal check_offer(const Lawn& lawn, Offer offer) {
    using enum Offer;
    if (lawn.status != Status::running) return Refusal::game_over;
    if (lawn.dave.used.has(offer)) return Refusal::offer_used;
    const bool returns_a_favour = is_any(offer, sunflower_gift, sun_shower, wallnut_gift, mower_gift);
    if (lawn.rules().has_belt() || (returns_a_favour && !lawn.dave.given_sun)) return Refusal::offer_unavailable;
    return check_terms(lawn, offer);
}

Range cherry_prices(const Lawn& lawn) { return {25, std::min(spec_of(PlantKind::cherry_bomb).cost, lawn.sun)}; }

Refusal apply_offer(Lawn& lawn, Offer offer, int32_t price) {
    if (const Refusal refusal = check_offer(lawn, offer); refusal != Refusal::none) return refusal;
    if (offer == Offer::cherry_trade && !cherry_prices(lawn).holds(price)) return Refusal::bad_price;
    lawn.dave.used.add(offer);
    deliver(lawn, offer, price);
    return Refusal::none;
}

Refusal give_sun(Lawn& lawn) {
    if (lawn.sun < gift_of_sun) return Refusal::not_enough_sun;
    lawn.sun -= gift_of_sun;
    lawn.dave.given_sun = true;
    announce(lawn, EventKind::sun_given, no_row, gift_of_sun);
    return Refusal::none;
}

void settle_bet(Lawn& lawn) {
    if (lawn.dave.bet_wave == 0 || !is_wave_beaten(lawn, lawn.dave.bet_wave)) return;
    lawn.dave.bet_wave = 0;
    credit_sun(lawn, bet_prize);
    announce(lawn, EventKind::bet_won, no_row, bet_prize);
}

void lose_bet(Lawn& lawn) {
    if (lawn.dave.bet_wave == 0) return;
    lawn.dave.bet_wave = 0;
    announce(lawn, EventKind::bet_lost);
}

}  // namespace lawn
