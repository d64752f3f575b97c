"""Who is asking, where, and what they may do there."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import NamedTuple

from bot.door import Door
from bot.storage import characters, tables
from bot.storage.characters import Character, Hand
from bot.storage.database import Database
from bot.storage.rolls import Origin
from bot.storage.tables import Kind, Scope, Table
from rules.refusal import Refusal


class Place(NamedTuple):
    scopes: tuple[Scope, ...]  # that could have a table, narrowest first
    channel_ids: tuple[int, ...]  # this channel, then a thread's parent
    room_id: int | None  # the channel whose readers see what is said here; none in a private thread

    @property
    def is_personal(self) -> bool:
        return self.scopes[-1].kind == "personal"


class Context(ABC):
    def __init__(self, interaction_id: int, user_id: int, place: Place, db: Database, door: Door) -> None:
        self.id, self.user_id, self.place, self.db, self.door = interaction_id, user_id, place, db, door
        self.channel_id = place.channel_ids[0]

    @abstractmethod
    def user_name(self) -> str: ...

    @abstractmethod
    def pressed_message(self) -> int:
        """The id of the card whose button was pressed."""

    @abstractmethod
    def manages_server(self) -> bool: ...

    @abstractmethod
    def name_of(self, scope: Kind) -> str: ...

    @abstractmethod
    def visible_rooms(self) -> Collection[int]:
        """The server's channels that this user can read."""

    async def table(self) -> Table:
        return await tables.at(self.db, self.place.scopes)

    async def table_by_id(self, table_id: int) -> Table:
        """The table that a button belongs to, which need not be the one where it was pressed."""
        here = await self.table()
        return here if here.id == table_id else await tables.get(self.db, table_id)

    async def hand(self, table: Table) -> Hand:
        return await characters.hand(self.db, table.id, self.user_id)

    def origin(self, table: Table, character_id: int | None = None) -> Origin:
        return Origin(self.id, table.id, self.user_id, self.channel_id, self.place.room_id, character_id)

    def is_gm(self, table: Table) -> bool:
        return self.user_id in table.gms

    def runs(self, table: Table) -> bool:
        """Whether this is a GM of the table, or it is their personal one."""
        return self.is_gm(table) or table.id == self.user_id

    def may_edit(self, table: Table, character: Character) -> bool:
        return character.owner_id == self.user_id or self.is_gm(table)

    def require_gm(self, table: Table, doing: str) -> None:
        if not self.runs(table):
            raise Refusal(f"Only a GM can {doing}." + ("" if table.gms else f" {NAME_A_GM}"))

    def require_gm_or_manager(self, table: Table, doing: str) -> None:
        if not (self.runs(table) or self.manages_server()):
            raise Refusal(f"Only a GM or someone with Manage Server can {doing}.")


NAME_A_GM = "This table has no GM yet. Someone with Manage Server can name one with `/gm add`."
