"""Everything that the cartridge can put in a frame has a picture, and every sound can be heard."""

import pytest

from dave.games.lawn.levels import start_level
from dave.play.cartridges import load_cartridge
from tests.support.stage import encode, mount_stage

# Sets one field of one record to each value of its enum, and names the values that change no pixel.
# An effect's particles outlive it, so an effect is told by its sound.
UNSEEN = """([encoded, list, field]) => {
  const fields = description.frame.lists[list];
  const values = (name) => description.enums[fields.find(([each]) => each === name)[2]];
  const usual = { x: 400, y: 300, row: 2, col: 4, progress: 50, health: 100, armor: 100, value: 25, charge: 100 };
  const blank = ([name, type, names]) =>
    [name, names ? description.enums[names][0] : type.startsWith("bits") ? new Set() : (usual[name] ?? 0)];
  const base = { ...decode(encoded), banner: "none", [list]: [] };
  let tick = 0;
  const picture = (records) => {
    stage.show({ ...base, tick: (tick += 1000) });
    heard.length = 0;
    stage.show({ ...base, tick: tick + 5, [list]: records });
    draw(100);
    if (list === "effects") return heard.length;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0);
  };
  const empty = picture([]);
  if (picture([]) !== empty) throw new Error("the empty lawn is not still, so any value would seem drawn");
  const record = Object.fromEntries(fields.map(blank));
  const sent = values(field).filter((value) => !["gone", "none"].includes(value)); // these two never reach a frame
  return sent.filter((value) => picture([{ ...record, [field]: value }]) === empty);
}"""


@pytest.fixture
def page(new_page):
    page = new_page(viewport={"width": 465, "height": 317})
    mount_stage(page, load_cartridge("lawn").description)
    return page


def test_every_kind_and_state_draws_something(page):
    frame = encode(start_level("1-4", seed=1).frame(0))
    drawn = [
        ("plants", "kind"),
        ("plants", "state"),
        ("zombies", "kind"),
        ("zombies", "state"),
        ("packets", "kind"),
        ("shots", "kind"),
        ("obstacles", "kind"),
        ("boss", "state"),
        ("effects", "kind"),
    ]

    unseen = {(name, field): page.evaluate(UNSEEN, [frame, name, field]) for name, field in drawn}

    assert unseen == {pair: [] for pair in drawn}


def test_every_plant_zombie_and_reward_has_a_figure_of_its_own(page):
    missing = page.evaluate("""async () => {
      const figures = await (await import("/art/sheets.js")).loadFigures();
      const { plants, zombies, levels } = description;
      const ids = [...Object.keys(plants), ...Object.keys(zombies), ...levels.map((level) => level.reward)];
      return ids.filter((id) => !figures.has(id));
    }""")

    assert missing == []


def test_every_sound_is_audible_and_does_not_clip(page):
    peaks = page.evaluate("""async () => {
      const [{ EFFECTS }, { createSynth }, { notesAt }, { mumbleNotes }] = await Promise.all(
        ["effects", "synth", "music", "mumble"].map((name) => import(`/sound/${name}.js`)));
      const tunes = ["menu", ...Object.keys(description.scenes)].map((scene) => [scene, notesAt(scene, 0)]);
      const lines = ["Lovely lawn?", "草坪真不错！"].map((line) => [line, mumbleNotes(line, "cheerful")]);
      const peak = async ([name, notes]) => {
        const audio = new OfflineAudioContext(1, 22050, 22050);
        const synth = createSynth(audio);
        for (const note of notes) synth(audio.destination, note, 0);
        return [name, Math.max(...(await audio.startRendering()).getChannelData(0).map(Math.abs))];
      };
      return Object.fromEntries(await Promise.all([...Object.entries(EFFECTS), ...tunes, ...lines].map(peak)));
    }""")

    # The master volume brings 1.4 down to full scale.
    assert {name: peak for name, peak in peaks.items() if not 0.015 < peak < 1.4} == {}
