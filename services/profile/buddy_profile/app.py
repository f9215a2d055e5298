"""Wires the profile service."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing

from buddy_profile import handlers
from buddy_profile.changes import Changes
from buddy_profile.keeping import WhenQuiet
from buddy_profile.observing.observer import Observer
from buddy_profile.profiles import Profiles
from buddy_profile.store.sqlite import SqliteProfiles
from buddy_profile.weights import load_rules
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    rules = load_rules(settings.profile_weights)
    with closing(SqliteProfiles(settings.data / "profile" / "profiles.sqlite")) as store:
        bus = Bus("profile", settings)
        profiles = Profiles(store, Observer(bus, settings.cache / "profile"), bus, rules)
        async with aclosing(WhenQuiet(profiles.work_ahead, bus)) as ahead:
            handlers.register(bus, profiles, Changes(store, profiles, ahead))
            async with bus:
                yield
