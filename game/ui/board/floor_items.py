"""What is on the board besides fighters: goals, doors, bodies, dropped weapons and the places of arrivals."""

from game.ui.board import badges
from game.ui.board.bodies import body_sprite
from game.ui.board.doors import door_sprite
from game.ui.board.figures import FEET, ghost
from game.ui.board.kit_art import weapon_look
from game.ui.board.lettering import LEAST_LABELLED
from game.ui.board.overlays import Overlays
from game.ui.board.palette import INK
from game.ui.board.scenery import LEAST_DETAILED, tile_hash
from game.ui.board.sprites import sprite

_LARGEST_PLATE = 96  # pixels a tile


def draw_floor_items(overlays: Overlays) -> None:
    """Goal tiles, doors, bodies, dropped weapons, and those who are due."""
    actors, size, centre = overlays.actors, overlays.size, overlays.camera.centre_of
    for objective in actors.level.objectives:
        if objective.kind != "slay":
            plate = sprite((("marks/goal", 0, 0), (f"marks/goal-{objective.kind}", 0, 0)), size, objective.side)
            for tile in objective.goal:
                overlays.put(plate, centre(tile))
                if objective.bonus:
                    overlays.put(sprite("marks/bonus", size), centre((tile[0] + 0.33, tile[1] - 0.33)))
    near = overlays.camera.visible().inflate(4, 4)
    if size >= LEAST_DETAILED:
        for door in actors.doors.values():
            if near.collidepoint(door.at):
                overlays.put(door_sprite(door, size), centre(door.at))
        for body in actors.bodies:
            if near.collidepoint(body.at):
                overlays.put(body_sprite(body, size), centre(body.at))
    for index, dropped in enumerate(actors.dropped):
        look, (x, y) = weapon_look(actors.level.rules, dropped.weapon), dropped.at
        pile = sum(each.at == dropped.at for each in actors.dropped[:index])
        picture = sprite(look.art, max(1, round(size * 0.8)), INK, tile_hash(x, y, pile) % 5 * 9 - 18, 1, look.stretch)
        box = picture.image.get_rect(center=centre((x, y + 0.26)))
        overlays.put(picture._replace(x=0, y=0), box.topleft)
    taken = actors.sides() if actors.due else {}
    for due in actors.due.values():
        feet = centre((due.at[0], due.at[1] + FEET))
        overlays.put(sprite("marks/arrival", size, due.look.side), feet)
        if due.at not in taken and size >= LEAST_DETAILED:
            overlays.put(ghost(due.look, size, due.facing, based=False), feet)


def draw_counts(overlays: Overlays) -> None:
    """Over the figures: the strength of each shut door that is barred or damaged, and each arrival's rounds to go."""
    actors, size, centre = overlays.actors, overlays.size, overlays.camera.centre_of
    if size < LEAST_LABELLED or not (actors.doors or actors.due):
        return
    taken, near = actors.sides(), overlays.camera.visible().inflate(2, 2)
    for (x, y), door in actors.doors.items():
        if near.collidepoint(x, y) and not door.swing and (door.barred_by or door.strength < door.full):
            if door.across:
                down = 0.2 if (x, y - 1) in taken else -0.46
            else:
                down = -0.9 if (x, y + 1) in actors.doors else 0.68
            plate = badges.door_plate(door.barred_by, door.strength, door.full, min(size, _LARGEST_PLATE))
            overlays.occupied.append(overlays.put(plate, centre((x, y + down))))
    for due in actors.due.values():
        if due.at not in taken:
            count = badges.tag("marks/horn", str(due.rounds), "quiet", overlays.tag_height)
            overlays.put(count, centre((due.at[0], due.at[1] + 0.5)))
