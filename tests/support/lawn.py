"""Short ways to set up a lawn and look at it."""


def stage(plants=(), zombies=(), seed=1, **scenario):
    """Plants are `(kind, col)` or `(kind, col, row)`; zombies a kind or a dict. The row is 2 unless given."""
    from dave.games.lawn.scenario import Scenario

    return Scenario(
        plants=[dict(zip(("kind", "col", "row"), (*plant, 2), strict=False)) for plant in plants],
        zombies=[{"row": 2, **({"kind": zombie} if isinstance(zombie, str) else zombie)} for zombie in zombies],
        **scenario,
    ).start(seed)


def held(kind="basic", x=700, **more):
    return {"kind": kind, "x": x, "held": True, **more}


def dummy(x=700, **more):
    """A zombie that stands still and outlasts any test."""
    return held(x=x, health=DUMMY_HEALTH, **more)


DUMMY_HEALTH = 1_000_000
# Keeps a scenario undecided from a corner that nothing under test reaches.
BYSTANDER = held(x=900, row=0)


def look(game):
    return game.query("inspect")


def zombies(game, kind=None):
    """The bystander is left out."""
    return [
        each for each in look(game)["zombies"] if kind in (None, each["kind"]) and (each["row"], each["x"]) != (0, 900)
    ]


def zombie(game, kind=None):
    return zombies(game, kind)[0]


def plants(game):
    return [plant["kind"] for plant in look(game)["plants"]]


def plant(game, kind):
    return next(each for each in look(game)["plants"] if each["kind"] == kind)


def damage(game):
    """What each dummy has taken, from the top row down."""
    return [DUMMY_HEALTH - each["health"] for each in zombies(game) if each["health"] > DUMMY_HEALTH // 2]


def frame(game, ticks=0):
    return game.cartridge.decode(game.frame(ticks))


def until(game, condition, step=20, limit=30_000):
    """Tick until the condition holds, and give the number of ticks that took."""
    for ticks in range(0, limit, step):
        if condition():
            return ticks
        game.tick(step)
    raise AssertionError(f"it did not happen within {limit} ticks")


def reaches(game, state, kind=None, step=20):
    """Tick until the zombie is in that state, and give it."""
    until(game, lambda: any(each["state"] == state for each in zombies(game, kind)), step)
    return next(each for each in zombies(game, kind) if each["state"] == state)


def refusal(game, name, **arguments):
    """Why a command or offer is refused, having checked that the refusal changed nothing; None if it is done."""
    from engine_bridge import Refused

    before = game.save()
    try:
        (game.apply_offer if name in game.cartridge.description["offers"] else game.input)(name, **arguments)
    except Refused as refused:
        assert game.save() == before
        return refused.reason
    return None


def cells(mask):
    return [divmod(bit, 9) for bit in range(54) if mask >> bit & 1]


def gather(game, sun):
    """Collect what falls until there is that much."""
    until(game, lambda: game.input("collect_all") or frame(game)["sun"] >= sun, step=100)
