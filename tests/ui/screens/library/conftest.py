from tests.ui.screens.battle.conftest import no_duel_odds  # noqa: F401
