// Every named thing on the lawn.
#pragma once

#include "common/named_enum.h"
#include "common/random.h"

namespace lawn {

using namespace cartridge;

NAMED_ENUM(PlantKind, "plant", peashooter, sunflower, cherry_bomb, wall_nut, potato_mine, snow_pea, chomper, repeater,
           puff_shroom, sun_shroom, fume_shroom, grave_buster, hypno_shroom, scaredy_shroom, ice_shroom, doom_shroom,
           lily_pad, squash, threepeater, tangle_kelp, jalapeno, spikeweed, torchwood, tall_nut, sea_shroom, plantern,
           cactus, blover, split_pea, starfruit, pumpkin, magnet_shroom, cabbage_pult, flower_pot, kernel_pult,
           coffee_bean, garlic, umbrella_leaf, melon_pult, explode_o_nut)
NAMED_ENUM(PlantState, "plant_state", idle, asleep, waking, attacking, glowing, fusing, buried, rising, armed, biting,
           chewing, aiming, hiding, resting, busting, blocking)
NAMED_ENUM(PlantFlag, "plant_flag", bitten, small, raised, butter)

NAMED_ENUM(ZombieKind, "zombie", basic, flag, cone, pole, bucket, newspaper, door, football, dancer, backup_dancer,
           snorkel, zomboni, bobsled, dolphin, jack, balloon, digger, pogo, bungee, ladder, catapult, gargantuar, imp,
           boss)
NAMED_ENUM(ZombieState, "zombie_state", walking, eating, rising, lowered, dying, burnt, vaulting, shocked, moonwalking,
           summoning, dancing, diving, submerged, riding, sliding, dazed, popping, flying, falling, blown, tunnelling,
           bouncing, descending, hanging, grabbing, lifting, placing, climbing, driving, lobbing, smashing, throwing,
           thrown, gagging, dragged, gone)
NAMED_ENUM(ZombieFlag, "zombie_flag", chilled, frozen, buttered, hypnotized, headless, facing_right, in_water, gear,
           hurt, little)
NAMED_ENUM(BossState, "boss_state", resting, summoning, stomping, calling_bungees, throwing_camper, lowering, aiming,
           spitting, raising)

NAMED_ENUM(ShotKind, "shot", pea, snow_pea, fire_pea, spore, spike, star, cabbage, kernel, butter, melon, basketball,
           squash, wall_nut, explode_o_nut, fire_ball, ice_ball)
NAMED_ENUM(EffectKind, "effect", hit, armor_hit, explosion, mine_blast, doom, fire_row, freeze, fume, gust, planted,
           dug, eaten, crushed, stolen, splash, head_lost, armor_lost, metal_taken, hypnosis, thud, bonk, mallet,
           vase_broken, sun_collected, wreck)

NAMED_ENUM(Scene, "scene", day, night, pool, fog, roof, night_roof)
NAMED_ENUM(Ground, "ground", dirt, grass, water, roof)
NAMED_ENUM(Obstacle, "obstacle", none, grave, crater, vase, leaf_vase, ladder)
NAMED_ENUM(Mower, "mower", gone, parked, running)
NAMED_ENUM(Source, "source", bank, belt, gift, loose)

NAMED_ENUM(Status, "status", running, won, lost)
NAMED_ENUM(Mode, "mode", normal, conveyor, bowling, whack, vases, boss)
NAMED_ENUM(Phase, "phase", choosing, playing)
NAMED_ENUM(Banner, "banner", none, ready, huge_wave, final_wave, next_round)
NAMED_ENUM(Hint, "hint", none, plant_peashooter, collect_sun, plant_another, plant_sunflower, more_sunflowers, bowl,
           whack, break_vases)
NAMED_ENUM(Prize, "prize", shovel, note, almanac, seed_slot, trophy)
NAMED_ENUM(Difficulty, "difficulty", easy, normal, hard)

NAMED_ENUM(Offer, "offer", sun_gift, cherry_trade, no_shovel, sunflower_gift, sun_shower, wallnut_gift, mower_gift, tin)
NAMED_ENUM(TinPhase, "tin_phase", waiting, on_sale, expired, bought, peeked)
NAMED_ENUM(TinSign, "tin", none, prompt, on_sale)
NAMED_ENUM(Verdict, "verdict", safe, pressed, falling)
NAMED_ENUM(EventKind, "event", plant_lost, plant_used, plant_dug, plant_stolen, zombie_beaten, wave_done, mower_spent,
           huge_wave, final_wave, bet_won, bet_lost, tin_on_sale, tin_expired, tin_bought, tin_peeked, sun_given, won,
           lost)

NAMED_ENUM(Refusal, "refusal", none, bad_argument, game_over, not_choosing, still_choosing, not_owned, already_chosen,
           not_chosen, bank_full, bank_empty, no_such_packet, not_enough_sun, recharging, cell_blocked, cell_occupied,
           needs_lily_pad, needs_water, needs_flower_pot, needs_ground, needs_grave, needs_sleeping_mushroom,
           past_the_line, shovel_locked, nothing_there, wrong_level, scenario_only, offer_used, offer_unavailable,
           bad_price, no_room, no_tin, damaged_save, newer_save)

}  // namespace lawn
