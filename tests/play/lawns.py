"""Lawns in the states that the live tests need, reached by playing."""

from dave.games.lawn.levels import start_level


def head(game):
    return game.cartridge.decode(game.frame(), head_only=True)


def with_sun(level, sun, seed=1, **arguments):
    game = start_level(level, seed, **arguments)
    while head(game)["sun"] < sun:
        game.tick(100)
        if game.cartridge.decode(game.frame())["suns"]:
            game.input("collect_all")
    return game


def with_tin_on_sale():
    for salt in range(50):
        game = with_sun("1-6", 150, salt=salt)
        while game.tick(100) == "running" and head(game)["tick"] < 12_200:
            if head(game)["tin"] != "none":
                return game
    raise AssertionError("no tin came")


def just_before(game, happens):
    """`game`, a fraction of a second before `happens(game)` comes true."""
    while True:
        before = game.save()
        game.tick(20)
        if happens(game):
            game.load(before)
            return game
        assert head(game)["status"] == 0, "the game ended first"


def about_to_win(level="1-1"):
    """1-1, defended by a Peashooter whenever one can be had."""
    game = start_level(level, 1)

    def defend(game):
        frame = game.cartridge.decode(game.frame())
        if not frame["status"]:
            if frame["suns"]:
                game.input("collect_all")
            if frame["packets"][0]["ready"]:
                game.input("plant", slot=0, row=2, col=len(frame["plants"]))
        return frame["status"] == 1

    return just_before(game, defend)
