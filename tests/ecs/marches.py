"""March orders for drawn battles."""

from game.rules.orders import Action, Order


def along(*columns, row=0):
    return Order(Action.MARCH, path=tuple((x, row) for x in columns))
