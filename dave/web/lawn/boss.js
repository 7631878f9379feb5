/** The boss's machine, which is too large for the screen: two feet, a hand and a head on a long neck. */

import { BOSS } from "../art/motions.js";
import { wear } from "./plants.js";
import { conditionTint } from "./zombies.js";

const HEAD_UP = { x: 850, y: 60 };
const HAND_UP = { x: 800, y: -140 };
const [FAR_FOOT, NEAR_FOOT] = [
  { x: 900, y: 300 },
  { x: 880, y: 520 },
];
const RETURN_SECONDS = 0.6;

const ease = (share) => share * share * (3 - 2 * share);
const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

export function drawBoss({ painter, board, frame, time, ambient, flagsOf }, boss) {
  const { state, row, col } = boss;
  const progress = boss.progress / 100;
  // Something this large, hit this often, would strobe if it flashed.
  const conditions = { ...flagsOf("zombie_flag", boss), burnt: frame.status === 1, hurt: false };
  const tint = conditionTint(conditions);
  // A limb reaches its target as its action ends, and goes back during whatever comes next.
  const back = 1 - Math.min(1, (time - boss.since) / RETURN_SECONDS);
  const reach = (action) => (state === action ? progress : boss.before === action ? back : 0);

  painter.draw("boss_foot", FAR_FOOT.x, FAR_FOOT.y, { size: 0.85, tint });
  const stomp = reach("stomping");
  const foot = between(NEAR_FOOT, board.foot({ row: row + 1, col: 6.5 }), ease(Math.min(1, stomp * 1.4)));
  if (stomp) painter.draw("shadow", foot.x, foot.y, { size: 4 });
  painter.draw("boss_foot", foot.x, foot.y - Math.sin(stomp ** 3 * Math.PI) * 170, { tint });

  const grips = { summoning: board.centre({ row: row - 0.6, col: 7.5 }), calling_bungees: { x: 560, y: 130 } };
  for (const [action, target] of Object.entries(grips)) {
    const hand = between(HAND_UP, target, ease(reach(action)));
    if (reach(action)) painter.draw("boss_hand", hand.x, hand.y, { tint });
  }

  const down = { lowering: ease(progress), aiming: 1, spitting: 1, raising: 1 - ease(progress) }[state] ?? 0;
  const aim = { aiming: ease(Math.min(1, progress * 3)), spitting: 1, raising: 1 }[state] ?? 0;
  const mouth = between(board.centre({ row: 2, col: 9 }), board.centre({ row: row - 0.2, col: 9 }), aim);
  const head = between(HEAD_UP, mouth, down);
  const motions = [[BOSS.breathe, conditions.frozen ? 0 : ambient / 2.4]];
  if (state === "aiming" || state === "spitting") motions.push([BOSS.spit, state === "aiming" ? 0 : progress]);
  const flags = { ...wear(boss.health), [boss.ball]: state === "aiming" };
  painter.draw("boss_head", head.x, head.y, { flags, motions, tint });

  if (state === "throwing_camper") {
    const landing = board.foot({ row: row + 0.8, col: col + 1 });
    const camper = between({ x: 1000, y: 60 }, landing, progress);
    painter.draw("shadow", landing.x, landing.y - 20, { size: 4, alpha: progress });
    painter.draw("camper", camper.x, camper.y - Math.sin(progress * Math.PI) * 170, { turn: (1 - progress) * 70 });
  }
}
