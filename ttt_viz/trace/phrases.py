"""Every sentence that explains a step. The browser is sent these, and has none of its own.

A key that ends in a side is used in place of the bare key at a node of that side.
"""

PHRASES = {
    # Arriving at a node
    "start": "The search starts at {name}.",
    "first round": "Round 1 starts at {name} and looks 1 move ahead.",
    "next round": (
        "Round {round} starts again at {name} and looks {round} moves ahead, "
        "trying the last round's best line first."
    ),
    "tries": "{chooser} tries {move}.",
    "happens": "With probability {chance}, chance picks {move}.",
    # Entering it
    "choose max": "{mover} has {moves} here and wants the highest value.",
    "choose min": "{mover} has {moves} here and wants the lowest value.",
    "choose chance": "Nobody chooses here: each outcome will count by its probability.",
    "open window": "Neither side is sure of anything yet: α = {alpha} and β = {beta}.",
    "first window": "It is told to care only about values between α = {alpha} and β = {beta}.",
    "window": "From above come α = {alpha} and β = {beta}: a value outside them cannot matter.",
    # Scoring it
    "leaf": "It is a leaf, worth {number}.",
    "result": "The game is over, because {note}. That scores {number}.",
    "estimate": "At the depth limit the search must guess: {note}. The estimate is {number}.",
    "hit": "This was met before, as {source}, and the table says it is worth {worth}.",
    "turned hit": ("After {turning} this is {source}, which the table says is worth {worth}."),
    "hit exactly": "That entry is exact, so there is nothing left to search.",
    "hit at least": (
        "That is only a bound, but it is enough: with β = {beta}, {min} will not come this way "
        "whatever the exact value is."
    ),
    "hit at most": (
        "That is only a bound, but it is enough: with α = {alpha}, {max} will not come this way "
        "whatever the exact value is."
    ),
    # Skipping a twin
    "twin": (
        "{Child} needs no search. After {turning} it gives the same position as {kept}, "
        "so the two are worth the same."
    ),
    # Taking in a child's value
    "child": "{Child} is worth {worth}.",
    "child clamped": "Fail-hard reports that as {returned}.",
    "weighed": "It counts with probability {chance}.",
    "first option": "It is the first move that {mover} has tried here, so it is the best so far.",
    "better": "That is better for {mover} than {old}, so it is the new best.",
    "tie": "That only ties, so {mover} stays with {kept}.",
    "worse": "{mover} does better with {kept}, which gives {old}.",
    "tighten max": "{mover} can now count on at least {alpha}, so α rises from {old} to {alpha}.",
    "tighten min": "{mover} can now hold {other} to {beta}, so β falls from {old} to {beta}.",
    "keep max": "{mover} can already get {alpha} {where} by choosing {kept}, so α stays.",
    "keep min": (
        "{mover} can already hold {other} to {beta} {where} by choosing {kept}, so β stays."
    ),
    "keep window max": "That is not above α = {alpha}, so α stays.",
    "keep window min": "That is not below β = {beta}, so β stays.",
    "nothing left": "That closes the window, but there is no move left to skip.",
    "strict tie": "α equals β, but this search cuts only when α > β, so it goes on.",
    # Cutting off
    "cutoff max": (
        "{mover} can get {worth} {at}, but {other} can already hold {mover} to {beta} "
        "at {source} by choosing {kept}."
    ),
    "cutoff min": (
        "{mover} can hold {other} to {worth} {at}, but {other} can already get {alpha} "
        "at {source} by choosing {kept}."
    ),
    "window cutoff max": (
        "{mover} can get {worth} {at}, but the first window lets {other} settle for {beta}."
    ),
    "window cutoff min": (
        "{mover} can hold {other} to {worth} {at}, but the first window lets {other} settle "
        "for {alpha}."
    ),
    "unbeatable": "{mover} can get {number} {at}, and nothing could be better than that.",
    "skip one": (
        "With α = {alpha} {cuts} β = {beta}, {other} has no reason to come this way, "
        "so the last move is skipped."
    ),
    "skip many": (
        "With α = {alpha} {cuts} β = {beta}, {other} has no reason to come this way, "
        "so the other {moves} are skipped."
    ),
    # Returning
    "over": "The search is over.",
    "round over": "Round {round} is over.",
    "solved": "{Here} is worth {worth}, and the best move for {mover} is {kept}.",
    "averaged": "{Here} is worth the weighted sum {note} = {number}.",
    "stopped": "Since moves were skipped, all that is known is that {here} is worth {worth}.",
    "bounded": (
        "Every move was tried, but some gave only a bound, so all that is known is that "
        "{here} is worth {worth}."
    ),
    "outside": "Its value is not inside the first window, and only a wider one could find it.",
    "clamped": "Fail-hard hands on the edge of the window, {returned}, instead.",
    "value up": "That value goes up to {chooser}.",
    "bound up": "That bound goes up to {chooser}.",
    "guessed": "This rests on estimates, so a deeper search may disagree.",
    "same move": "The round before chose that move too, and valued it at {old}.",
    "new move": "The round before chose {former}, and valued it at {old}.",
    # Calls that another program made
    "called": "The program is called on {name}.",
    "calls": "The program calls itself for {move}.",
    "given": "It is given α = {alpha} and β = {beta}.",
    "returns at once": "It returns {number} without a further call.",
    "got": "The call for {child} has returned {number}.",
    "stops": "The program stops here and leaves {moves} untried.",
    "returns": "The call on {here} returns {number}.",
    # What a node is worth
    "is": "{number}",
    "exactly": "exactly {number}",
    "at least": "at least {number}",
    "at most": "at most {number}",
    "guessed is": "an estimated {number}",
    "guessed exactly": "an estimated {number}",
    "guessed at least": "at least an estimated {number}",
    "guessed at most": "at most an estimated {number}",
}
