"""The glossary's entries, by topic. Their numbers come from the ruleset."""

from game.rules.orders import Action
from game.rules.ruleset import Numbers
from game.text.counters import counter_text
from game.text.editions import edition_name
from game.text.numbers import signed
from game.text.tempers import HABITS

Term = tuple[str, str, str]
"""The title; the spellings that are found in text, separated by `|` (a capital letter must match); the meaning."""


def terms(n: Numbers) -> dict[str, list[Term]]:
    return {
        "Ground and range": _ground(n),
        "Speed and reach": _speed(n),
        "Orders": _orders(n),
        "Tests": _tests(n),
        "Fighters": _fighters(n),
        "Battles": _battles(n),
    }


def _ground(n: Numbers) -> list[Term]:
    return [
        ("Ground", "ground", "How much room a tile leaves for a weapon: Tight, Restricted or Open. It comes from the "
         "walls around it. A pair fights on the tightest ground between them."),
        ("Range", "range|ranges", "The distance of a fight: Tight 1 tile, Restricted 2, Open 3, Extended 4. Every "
         "weapon has a modifier for each range, or an X where it cannot attack."),
        ("Tight", "Tight", "As ground: a tunnel or doorway, where nobody can attack from further than 1 tile. As a "
         "range: 1 tile, where daggers are best."),
        ("Restricted", "Restricted", "As ground: indoors or beside a barrier, where nobody can attack from further "
         "than 2 tiles. As a range: 2 tiles, where swords are best."),
        ("Open", "Open ground|Open, 3 tiles|Open 3|Open range", "As ground: outdoors and clear of barriers, where "
         "fights reach out to 4 tiles. As a range: 3 tiles, where long blades are best."),
        ("Extended", "Extended", "The range of 4 tiles, found only on Open ground. Only polearms and a few other "
         "long weapons can attack there."),
        ("Range modifier", "range modifier|range modifiers", "What a weapon adds to a test at this distance. A "
         f"weapon that cannot attack the foe counts {signed(n.cannot_attack)}."),
        ("Barrier", "barrier|barriers", "A wall, pillar or tree. It stops feet and lines, and cramps the ground "
         "beside it. Water and pits stop only feet."),
        ("Engaged", "engaged|engagement", "Two foes are engaged while either can attack the other. Only then can "
         "they aim orders at each other."),
        ("Can attack", "can attack|cannot attack", "It takes a clear line, a distance that the ground allows, no X "
         "at that range, and nobody in between. A weapon that works at Extended may pass friends, at "
         f"{signed(n.past_friends)}."),
    ]  # fmt: skip


def _speed(n: Numbers) -> list[Term]:
    shaken = "tricked, rushed or fended off" if n.fend_shakes else "tricked or rushed"
    return [
        ("Speed", "Speed|Speed roll", "Each round a fighter rolls a die, adds his Speed and edge, and subtracts any "
         f"reach penalty. With {n.ready} or more he is ready. Speed is Dexterity plus training with the weapon."),
        ("Ready", "ready|not ready|unready", f"A Speed total of {n.ready} or more against that foe. A fighter who "
         "is not ready cannot hit him this round, but can still move, Fend, Set up or play a Dirty trick."),
        ("Reach", "reach|length", "A weapon's length, as a span such as 5–6. It is not a number of tiles: it decides "
         "who is held at bay, and what that costs in Speed."),
        ("Reach penalty", "reach penalty|reach penalties", "Speed lost to the difference in length. The shorter "
         "weapon pays while it is at bay; the longer pays once the foe is inside."),
        ("At bay", "at bay", "Held off by a longer weapon: he loses Speed equal to the gap between the two longest "
         "reaches. He gets inside by beating the foe's Speed total, or by closing to 1 tile."),
        ("Inside", "inside", "Past the point of the longer weapon, which now loses Speed instead: its least reach "
         "minus the shorter's greatest. Its bearer gets free by Withdrawing or by drawing a sidearm."),
        ("Opening", "opening", "The shorter weapon won the Speed roll but cannot attack from where he stands: he "
         f"has {signed(n.opening)} on a Close against that foe this round."),
        ("Edge", "edge", f"Added to Speed and tests for the next round only: {signed(n.set_up_edge)} after a Set "
         f"up, {signed(n.shaken_edge)} after being {shaken}. Of several, the lowest counts."),
        ("Step order", "step order", "Who moves first this round: the highest die plus weapon Speed, ties by lot."),
    ]  # fmt: skip


def _orders(n: Numbers) -> list[Term]:
    fend, set_up, trick, withdraw = (
        counter_text(n, action) for action in (Action.FEND, Action.SET_UP, Action.TRICK, Action.WITHDRAW)
    )
    against_set_up = "loses to Set up" if n.ripostes else "Set up blunts it"
    unready_fend = f" If not, a foe who Closed or Rushed has {signed(n.shaken_edge)} edge." if n.fend_shakes else ""
    withdraw_counter = f" He has {withdraw}." if withdraw else ""
    spare_set_up = " Spare levels are a riposte." if n.ripostes else ""
    riposte = (
        "A hit from a Set up. If he wins the test by more than one success level, is ready and can attack, each "
        "further level hits."
        if n.ripostes
        else f"A hit from a Set up. There is none in the {edition_name(n.edition)}: a Set up only guards."
    )
    return [
        ("Strike", "Strike|Strikes", "Attack for one hit with each success level. He must be ready and able to "
         f"attack. Beats Dirty trick; {against_set_up}."),
        ("Fend", "Fend|Fends", f"Keep the point in the foe's way: {fend}. A "
         f"win stops him, and hits if the fender is ready.{unready_fend}"),
        ("Close", "Close|Closes", "Win the test to step one tile nearer. Spare levels hit if he is ready, or carry "
         "him on towards his best range. Loses to Fend."),
        ("Slip inside", "Slip inside|slips inside", "A Close at 1 tile: win the test to get inside the longer "
         "weapon without a step."),
        ("Withdraw", "Withdraw|Withdraws", "Win the test, with Parry, to step one tile back. That frees a long "
         f"weapon from a foe inside it.{withdraw_counter} He may trade places with a friend who Waits."),
        ("Set up", "Set up|Sets up", f"Defend with Parry, at {set_up}, and gain "
         f"{signed(n.set_up_edge)} edge next round unless wounded, tricked or rushed.{spare_set_up} Loses to "
         "Dirty trick."),
        ("Riposte", "riposte|ripostes", riposte),
        ("Dirty trick", "Dirty trick|Trick|tricked", f"A win gives the foe {signed(n.shaken_edge)} edge next round; "
         f"spare levels hit if ready. {trick}."),
        ("Shield rush", "Shield rush|Rush|Rushes|rushed", "With a shield, from 1 or 2 tiles: a win steps up to the "
         f"foe or drives him back a tile, and gives him {signed(n.shaken_edge)} edge. A ready rusher can drive him "
         "into a pit. Loses to Fend."),
        ("Draw", "Draw|Draws", "Change to the sidearm, defending with Parry. It always works. In a fight the main "
         "weapon drops on his tile."),
        ("March", "March|Marches", f"Walk up to his Move, and stop on meeting a new foe's reach. Once engaged he "
         f"marches only {n.engaged_move} tiles, and only if no foe aims an order at him."),
        ("Wait", "Wait|Waits", "Stand still. If a foe aims an order at him, he is distracted."),
        ("Door", "Door order", "Opens or shuts a door straight beside him; if it is barred against him, or he is a "
         "beast, it is a blow at it. In a fight he is distracted, and fails if he is wounded."),
        ("Pick up", "Pick up|Picks up", "Take a weapon from his tile, when he is not engaged. The one that he held "
         "becomes his sidearm, or drops if he has one."),
    ]  # fmt: skip


def _tests(n: Numbers) -> list[Term]:
    step, divisor = n.margin_per_level, n.further_hit_divisor
    share = "half" if divisor == 2 else f"1/{divisor}"
    further = f" Each further hit of one exchange does {share} of that, rounded up." if divisor > 1 else ""
    set_up = "beats" if n.ripostes else "blunts"
    return [
        ("Test", "opposed test|the test", "Both roll a d12 and add Attack or Parry, range modifier, counter and "
         "edge. The higher total carries out his order; a tie does nothing."),
        ("Success level", "success level|success levels", f"One for each {step} points, or part of {step}, by which "
         f"a test is won, up to {n.most_levels}. Each buys a step or a hit."),
        ("Spare level", "spare level|spare levels", "A success level left after the order's own effect. It hits if "
         "he is ready and can attack; if not, Close and Withdraw go on towards his best range."),
        ("Counter", "counter", "A bonus in the test for guessing the foe's order. Strike beats Dirty trick, "
         f"Dirty trick beats Set up, Set up {set_up} Strike, and Fend beats Close."),
        ("Distracted", "distracted", "Attacked by a foe at whom he did not aim: he defends with Parry at "
         f"{signed(n.distracted)} and can win nothing. This is why two beat one."),
        ("Attack", "Attack", "Skill added to the test for Strike, Fend, Close, Dirty trick and Shield rush."),
        ("Parry", "Parry", "Skill added to the test for Withdraw, Set up and Draw, and when distracted."),
        ("Damage", "damage", f"The health that one hit takes, less the foe's armour, and at least 1.{further}"),
        ("Pierce", "pierce|pierces", "The points of armour that a weapon ignores."),
    ]  # fmt: skip


def _fighters(n: Numbers) -> list[Term]:
    return [
        ("Health", "health", "Wounds take it away, and at 0 he falls. It has no effect until then."),
        ("Move", "his Move", f"The tiles that he can March in a round: {n.move}, less 1 for each point of armour."),
        ("Dexterity", "Dexterity", "A bonus to his Speed with every weapon."),
        ("Armour", "armour", "Each point takes 1 from the damage of a weapon that hits him, and 1 from his Move."),
        ("Shield", "shield", f"Adds {n.shield} to Parry, except against flails, and allows a Shield rush. It needs "
         "a one-handed weapon."),
        ("Sidearm", "sidearm|sidearms", "A one-handed weapon in its sheath. Draw it when there is no room for the "
         "main weapon, or a foe is inside."),
        ("Florentine", "Florentine|off-hand", "A short second weapon in the off hand. He uses it at 1 tile or "
         "against a foe who is inside, and pays no reach penalty with it there."),
        ("Natural weapon", "natural weapon|natural weapons", "Teeth and claws. They cannot be dropped."),
        ("Skill points", "skill point|skill points", "Spent weapon by weapon on Speed, Attack and Parry. Higher "
         "steps cost more. Fighting and practice earn more of them."),
        ("Standard fighter", "standard fighter|standard fighters", "The yardstick: Dexterity +2, Attack +2, no "
         "armour, and the rest of his skill points on Speed."),
    ]  # fmt: skip


def _battles(n: Numbers) -> list[Term]:
    return [
        ("Objective", "objective", "Another way for one side to win: hold the goal tiles, escape by them, or slay "
         "one foe. A side with nobody left, and nobody due, always loses."),
        ("Edition", "first edition|second edition", f"These are the rules of the {edition_name(n.edition)}. The second "
         "rewards a right guess more, and its fights last longer. An older level or save keeps the first."),
        ("Bonus", "bonus objective", "An objective that wins nothing, and only counts in the result."),
        ("Arrival", "arrival|arrivals", "A group that comes on as a round ends. One that is due by a round is "
         "announced, and its side is not routed meanwhile. An ambush is not."),
        ("Low barrier", "low barrier|low barriers", "A table, a fence or a barricade. It stops feet, but not a line "
         "or a swing."),
        ("Barred door", "barred door|barred doors", "One side uses it as any door. The other must break it down: "
         "each blow takes the weapon's damage from its strength."),
        ("Goal tile", "goal tile|goal tiles", "A marked tile that one side must hold, or escape by."),
        ("Defender", "defender", "The side that wins if the round limit is reached."),
        ("Round limit", "round limit", "The last round of a battle. Then the defender wins; with none, it is a draw."),
        ("Stance", "stance", "Guides a fighter whom the computer commands: advance, hold his tile, guard it "
         "until a foe comes near, wait in reserve, or fall back along a route."),
        ("Intent", "intent|intents", "Whom a foe eyes and the true chance of each of his orders, or where he marches. "
         "The recruit and the veteran show theirs; the master and a person do not."),
        ("Temper", "temper|tempers", "A habit that skews a fighter's orders when the veteran leads him: bold, wary, "
         "sly or feral."),
        *((temper.capitalize(), temper, f"A temper. {habit}") for temper, habit in HABITS.items() if temper != "none"),
        ("Recruit", "recruit", "The plain opponent. He marches at the nearest foe and strikes when he can."),
        ("Veteran", "veteran", "An opponent who picks his ground, gangs up, mixes his orders and plays the objective."),
        ("Master", "master", "The strongest opponent. He mixes his orders by the solved odds, and learns your habits."),
        ("Duel odds", "duel odds|lane duel", "The exact chance of winning one against one, on an endless strip of "
         "one ground, when both play perfectly."),
    ]  # fmt: skip
