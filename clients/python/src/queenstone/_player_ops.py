"""The ops of players and of the admin, for both the blocking and the asyncio client."""

from typing import Unpack

from ._flow import Flow, Interrupted, Request, operation
from ._job_ops import new_secret
from ._session import Session
from .club import Account, Credentials, PlayerPage, Profile, RatingPoint
from .club_options import HistoryOptions, PlayerListOptions, SecretOptions, SignUpOptions
from .errors import NotAllowed
from .jobs import JobInfo
from .options import CallOptions


class PlayerOperations:
    _session: Session

    @property
    def player(self) -> str | None:
        """The name that this client is signed in under."""
        return self._session.membership.player

    @operation
    def sign_up(self, name: str, **options: Unpack[SignUpOptions]) -> Flow[Credentials]:
        """Makes a player and signs in. Keep the secret: nothing else signs that player in."""
        fields = {**options, "name": name, "secret": options.get("secret") or new_secret()}
        credentials = Credentials.from_json((yield Request("player.new", fields)))
        yield from self._session.membership.sign_in(credentials.secret)
        return credentials

    @operation
    def login(self, secret: str, **options: Unpack[CallOptions]) -> Flow[Account]:
        """Signs in, now and after every reconnection."""
        return self._session.membership.sign_in(secret)

    @operation
    def logout(self, **options: Unpack[CallOptions]) -> Flow[None]:
        yield Request("player.logout", {**options})
        self._session.membership.signed_out()

    @operation
    def get_player(
        self, player: str | None = None, **options: Unpack[CallOptions]
    ) -> Flow[Profile]:
        return Profile.from_json((yield Request("player.get", {"player": player, **options})))

    @operation
    def list_players(self, **options: Unpack[PlayerListOptions]) -> Flow[PlayerPage]:
        """One page, best first."""
        return PlayerPage.from_json((yield Request("player.list", {**options})))

    @operation
    def rating_history(
        self, player: str | None = None, **options: Unpack[HistoryOptions]
    ) -> Flow[list[RatingPoint]]:
        reply = yield Request("player.history", {"player": player, **options})
        return [RatingPoint.from_json(point) for point in reply["history"]]

    @operation
    def replace_secret(self, **options: Unpack[SecretOptions]) -> Flow[Credentials]:
        """The old one stops working, and the player's other connections are signed out."""
        membership, secret = self._session.membership, options.get("secret") or new_secret()
        old = membership.secret
        try:
            reply = yield Request("player.secret", {"secret": secret}, repeatable=False)
        except Interrupted:
            # Only one of the two secrets works now, so the new connection is told neither.
            membership.secret = None
            try:
                account = yield from membership.sign_in(secret)
                reply = {"player": account.player, "bot": account.bot, "secret": secret}
            except NotAllowed:
                if not old:
                    raise
                yield from membership.sign_in(old)
                reply = yield Request("player.secret", {"secret": secret}, repeatable=False)
        membership.secret = secret
        return Credentials.from_json(reply)

    @operation
    def delete_player(self, player: str, **options: Unpack[CallOptions]) -> Flow[None]:
        """Deletes yourself, for good. `player` is your name, as a safeguard."""
        yield Request("player.delete", {"player": player, **options}, repeatable=False)
        self._session.membership.signed_out()

    @operation
    def watch_club(self, **options: Unpack[CallOptions]) -> Flow[bool]:
        """Asks for news of who is online and of every tournament. True if sign-up is open."""
        reply = yield Request("club.watch", {**options})
        self._session.membership.watches_club = True
        return bool(reply["signup"])

    @operation
    def unwatch_club(self, **options: Unpack[CallOptions]) -> Flow[None]:
        self._session.membership.watches_club = False
        yield Request("club.unwatch", {**options})


class AdminOperations:
    _session: Session

    @operation
    def admin_login(self, key: str, **options: Unpack[CallOptions]) -> Flow[None]:
        """Makes this client the admin's, now and after every reconnection."""
        yield Request("admin.login", {"key": key, **options})
        self._session.membership.admin_key = key

    @operation
    def allow_signup(self, open: bool, **options: Unpack[CallOptions]) -> Flow[None]:
        yield Request("admin.signup", {"open": open, **options})

    @operation
    def add_player(self, name: str, **options: Unpack[SignUpOptions]) -> Flow[Credentials]:
        """Makes a player for someone else, which the admin can while sign-up is closed."""
        fields = {**options, "name": name, "secret": options.get("secret") or new_secret()}
        credentials = Credentials.from_json((yield Request("player.new", fields)))
        if own := self._session.membership.secret:
            yield Request("player.login", {"secret": own})
        else:
            yield Request("player.logout", {})
        return credentials

    @operation
    def bar_player(
        self, player: str, barred: bool = True, **options: Unpack[CallOptions]
    ) -> Flow[None]:
        yield Request("admin.bar", {"player": player, "barred": barred, **options})

    @operation
    def reset_secret(self, player: str, **options: Unpack[CallOptions]) -> Flow[Credentials]:
        """Gives a player a new secret, and signs it out."""
        return Credentials.from_json((yield Request("admin.secret", {"player": player, **options})))

    @operation
    def all_jobs(self, **options: Unpack[CallOptions]) -> Flow[list[JobInfo]]:
        reply = yield Request("admin.jobs", {**options})
        return [JobInfo.from_json(job) for job in reply["jobs"]]
