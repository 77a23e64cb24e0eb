"""Each game's rules for dealing and drawing, as data."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from deckodds.model.errors import InputError
from deckodds.model.messages import Hint, Message
from deckodds.model.names import did_you_mean, letters_of
from deckodds.model.words import quoted


class Mulligan(Enum):
    NONE = auto()
    LONDON = auto()
    """A new full hand, then one card to the bottom for each mulligan taken."""
    WHOLE_HAND = auto()
    """Once, a new hand at no cost."""
    SWAP = auto()
    """Once, any cards for as many new ones."""
    UNTIL_BASIC = auto()
    """No choice: the hand is redrawn until it holds a Basic."""


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    title: str
    deck: int
    hand: int
    mulligan: Mulligan = Mulligan.NONE
    larger_decks: tuple[int, ...] = ()
    """Other library sizes that are usual, and so need no warning."""
    second_hand_bonus: int = 0
    first_draws: bool = False
    """Whether the player going first draws on turn 1."""
    second_draws: bool = True
    draws_a_turn: int = 1
    players: int = 2
    free_mulligan: bool = False
    prizes: int = 0
    life: int = 0
    """Cards that a One Piece leader sets aside unseen, as prizes are."""
    bottoms: int = 0
    """Cards of every opening hand that go to the bottom."""
    outside: str = ""
    """What the cards that are never shuffled in are called, if the game has such."""
    most_copies: int | None = 4
    """The usual limit on copies of one card; None for no limit."""
    has_commander: bool = False
    is_magic: bool = False

    @property
    def has_turns(self) -> bool:
        return self.draws_a_turn > 0

    @property
    def has_own_cards(self) -> bool:
        """Whether it has card data, and that is not Magic's."""
        return not self.is_magic and self.has_turns

    @property
    def how_to_get_cards(self) -> str:
        title = "Magic" if self.is_magic else self.title
        flag = Message(" {game} {}", self.name) * (not self.is_magic)
        return Message("{}", Hint("get_cards", (title, flag, flag)))

    @property
    def set_aside(self) -> int:
        return self.prizes + self.life

    @property
    def outside_is(self) -> str:
        """Ends the sentence "That card is ..."."""
        return "in the Extra Deck" if self.name == "yugioh" else "in play from the start"

    @property
    def most_mulligans(self) -> int:
        if self.mulligan is Mulligan.LONDON:
            return self.hand + self.free_mulligan
        return int(self.mulligan in (Mulligan.WHOLE_HAND, Mulligan.SWAP))

    def hand_size(self, on_the_draw: bool) -> int:
        return self.hand + self.second_hand_bonus * on_the_draw

    def draws_by(self, turn: int, on_the_draw: bool) -> int:
        """Cards drawn after the opening hand, up to and on `turn`."""
        skips_one = not (self.second_draws if on_the_draw else self.first_draws)
        return max(0, turn - skips_one) * self.draws_a_turn

    def seen_by(self, turn: int, on_the_draw: bool) -> int:
        return self.hand_size(on_the_draw) + self.draws_by(turn, on_the_draw)

    def bottomed_after(self, mulligans: int) -> int:
        is_london = self.mulligan is Mulligan.LONDON
        return max(0, mulligans - self.free_mulligan) if is_london else self.bottoms

    def usual_sizes(self, commanders: int) -> list[int]:
        partners = max(0, commanders - 1) if self.has_commander else 0
        return [size - partners for size in (self.deck, *self.larger_decks)]

    def seat(self, on_the_draw: bool) -> str:
        """Going first or second, in this game's words."""
        if self.is_magic:
            return "on the draw" if on_the_draw else "on the play"
        return "going second" if on_the_draw else "going first"

    def with_table_rules(
        self, hand_size: int | None, players: int | None, free_mulligan: bool | None
    ) -> "Game":
        """The game as this table plays it; None leaves a rule as it is."""
        players = players or self.players
        multiplayer = self.is_magic and players >= 3
        if hand_size is None and free_mulligan is None and players == self.players == 2:
            return self
        if free_mulligan is None:
            free_mulligan = self.free_mulligan or multiplayer
        return replace(
            self,
            hand=self.hand if hand_size is None else hand_size,
            second_hand_bonus=self.second_hand_bonus if hand_size is None else 0,
            players=players,
            first_draws=self.first_draws or multiplayer,
            free_mulligan=free_mulligan,
        )


_MAGIC = Game("magic", "Magic", 60, 7, Mulligan.LONDON, is_magic=True)

GAMES = {
    game.name: game
    for game in (
        replace(_MAGIC, larger_decks=(80,)),
        replace(_MAGIC, name="limited", title="Limited", deck=40, most_copies=None),
        replace(
            _MAGIC,
            name="commander",
            title="Commander",
            deck=99,
            players=4,
            has_commander=True,
            most_copies=1,
        ),
        replace(
            _MAGIC,
            name="brawl",
            title="Brawl",
            deck=59,
            larger_decks=(99,),
            free_mulligan=True,
            has_commander=True,
            most_copies=1,
        ),
        Game(
            "yugioh",
            "Yu-Gi-Oh",
            40,
            5,
            larger_decks=tuple(range(41, 61)),
            most_copies=3,
            outside="Extra Deck",
        ),
        Game("pokemon", "Pokémon", 60, 7, Mulligan.UNTIL_BASIC, first_draws=True, prizes=6),
        Game("lorcana", "Lorcana", 60, 7, Mulligan.SWAP),
        Game(
            "hearthstone",
            "Hearthstone",
            30,
            3,
            Mulligan.SWAP,
            second_hand_bonus=1,
            most_copies=2,
            first_draws=True,
        ),
        Game("onepiece", "One Piece", 50, 5, Mulligan.WHOLE_HAND, outside="Leader"),
        Game(
            "starwars",
            "Star Wars Unlimited",
            50,
            6,
            Mulligan.WHOLE_HAND,
            second_draws=False,
            draws_a_turn=2,
            most_copies=3,
            outside="Leader and base",
        ),
        Game("poker", "Poker", 52, 5, draws_a_turn=0),
    )
}


def game_named(name: str) -> Game:
    """The game with this name, however it is spelt: `Yu-Gi-Oh!` is `yugioh`."""
    game = GAMES.get(name) or GAMES.get(letters_of(name))
    if game is None:
        raise InputError(
            f"There is no game {quoted(name)}.{did_you_mean(name, GAMES)} "
            f"The games are {', '.join(GAMES)}.",
            "game",
        )
    return game
