/** Draws one picture of the lawn, back to front. */

import { hasGpu, Stamps } from "../art/stamps.js";
import { createBackdrop } from "./backdrop.js";
import { drawBoss } from "./boss.js";
import { drawHand, drawTargets } from "./cursor.js";
import { drawNotices } from "./notices.js";
import { drawPlants } from "./plants.js";
import { drawGround, drawMower, drawObstacle, drawShot, drawShotShadow, drawSun } from "./things.js";
import { createFog, drawStorm, drawWater } from "./weather.js";
import { drawZombies } from "./zombies.js";

const CROWD = 30;

export function createRenderer(figures, scenes) {
  const drawBackdrop = createBackdrop(scenes);
  const drawFog = createFog(figures);
  const stamps = hasGpu() ? null : new Stamps();

  return function render(stage) {
    const { context, painter, frame, layout, particles, tray } = stage;
    const { lawn } = layout;
    painter.stamps = frame.plants.length + frame.zombies.length > CROWD ? stamps : null;
    stamps?.beginPicture();
    context.lineJoin = context.lineCap = "round";
    drawBackdrop(stage);

    painter.setView({ ...lawn, y: lawn.y + (stage.calm ? 0 : particles.tremor * lawn.scale) });
    drawWater(stage);
    drawGround(stage);
    drawTargets(stage);
    for (const shot of frame.shots) drawShotShadow(stage, shot);
    frame.rows.forEach((_, row) => drawRow(stage, row));
    for (const boss of frame.boss) drawBoss(stage, boss);
    for (const shot of frame.shots) drawShot(stage, shot);
    drawFog(stage);
    if (frame.storm) drawStorm(stage);
    tray.drawLoose(stage);

    painter.setView(layout.tray);
    tray.draw(stage);

    painter.setView(lawn);
    particles.draw(stage);
    for (const sun of frame.suns) drawSun(stage, sun);
    drawNotices(stage);
    drawHand(stage);
  };
}

function drawRow(stage, row) {
  const obstacles = stage.frame.obstacles.filter((obstacle) => obstacle.row === row);
  for (const obstacle of obstacles) if (obstacle.kind !== "ladder") drawObstacle(stage, obstacle);
  drawPlants(stage, row);
  for (const obstacle of obstacles) if (obstacle.kind === "ladder") drawObstacle(stage, obstacle);
  drawZombies(stage, row);
  drawMower(stage, stage.frame.rows[row], row);
}
