"""Wrote the answers in testdata/routes, by listing every route and by repeated relaxation."""

WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
OPPOSITES = {"U": "D", "D": "U", "L": "R", "R": "L"}

rows, columns = map(int, input().split())
letters = [input() for _ in range(rows)]
tolls = [[int(word) for word in input().split()] for _ in range(rows)]
cells = [(row, column) for row in range(rows) for column in range(columns)]


def holding(wanted):
    return [(row, column) for row, column in cells if letters[row][column] in wanted]


start = holding("A")[0]
goal = holding("B")[0]
walls = holding("#")
open_cells = holding(".AB")


def report(question, values):
    print(f"{question}:", *values)


def numbers(chosen):
    return [cells.index(cell) for cell in chosen]


def squared_distance(one, other):
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def moved(cell, way):
    return (cell[0] + WAYS[way][0], cell[1] + WAYS[way][1])


def least_costs(starts, squared_lengths, allowed=open_cells, cost=lambda cell: 1):
    """The squared length of a move is 1 for a step, 1 or 2 for a king and 5 for a knight."""
    costs = dict.fromkeys(starts, 0)
    for _ in cells:
        for here in list(costs):
            for there in allowed:
                if squared_distance(here, there) in squared_lengths:
                    total = costs[here] + cost(there)
                    costs[there] = min(costs.get(there, total), total)
    return costs


def at_goal(costs):
    return [costs[goal]] if goal in costs else []


def all_routes(visited, spelling, toll):
    """Each route to the goal that enters no cell twice, as its letters and its toll."""
    if visited[-1] == goal:
        yield spelling, toll
        return
    for way in WAYS:
        row, column = moved(visited[-1], way)
        if (row, column) in open_cells and (row, column) not in visited:
            longer = visited + [(row, column)]
            yield from all_routes(longer, spelling + way, toll + tolls[row][column])


def best_routes(measure):
    routes = list(all_routes([start], "", 0))
    best = [route for route in routes if measure(route) == min(map(measure, routes))]
    assert len(best) <= 1, "the problem promises that the best route is unique"
    return best


inside = [(row, column) for row in range(1, rows - 1) for column in range(1, columns - 1)]
ways = [way for way in WAYS if moved(start, way) in cells]
steps = least_costs([start], [1])
knight = least_costs([start], [5])
from_either = least_costs([start, goal], [1])
breaks = least_costs([start], [1], cells, walls.count)
shortest = [spelling for spelling, _ in best_routes(lambda route: len(route[0]))]
cheapest = best_routes(lambda route: route[1])
areas = []
for cell in open_cells:
    area = set(least_costs([cell], [1]))
    if area not in areas:
        areas.append(area)

report("size", [rows, columns])
report("goal", goal)
report("walls", numbers(walls))
report("border", numbers(cell for cell in cells if cell not in inside))
report("inside", numbers(inside))
report("around the goal", numbers(cell for cell in cells if squared_distance(cell, goal) in [1, 2]))
report("has row 3, column 4", [str((3, 4) in cells).lower()])
report("first tolls", tolls[0])
report("moves from the start", ways)
report("moves back", [OPPOSITES[way] for way in ways])
report("cells reached", [len(steps)])
report("goal reached", [str(goal in steps).lower()])
report("areas", map(len, areas))
report("areas by number", map(len, areas))
report("area of the goal", [number for number, area in enumerate(areas) if goal in area])
report("areas of the walls", [])
report("steps", at_goal(steps))
report("king's moves", at_goal(least_costs([start], [1, 2])))
report("knight's moves", at_goal(knight))
report("shortest route", shortest)
report("shortest route from both ends", shortest)
report("least toll", [toll for _, toll in cheapest])
report("cheapest route", [spelling for spelling, _ in cheapest])
report("by A*", [f"{spelling} {toll}" for spelling, toll in cheapest])
report("by IDA*", [f"{spelling} {toll}" for spelling, toll in cheapest])
report("fewest walls to break", at_goal(breaks))
report("areas of the maze", map(len, areas))
report("steps in the maze", at_goal(steps))
report("route in the maze", shortest)
report("steps from either end", [from_either[cell] for cell in cells if cell in from_either])
report("knight's moves in the maze", at_goal(knight))
