from game.ai import Budget, OutOfBudgetError
from game.variants.qubic.endgame import Endgame

SHARP_POSITIONS = [
    (0x084626A422115018, 0x0608904295E22901),
    (0x0D44821A414D280D, 0x5239280494924742),
    (0x4826021C24809418, 0x20911C00800C4BC3),
    (0x5C24813212811691, 0x01CB348920524126),
    (0x5C168284078C1402, 0x2349452A08520A24),
    (0x4A22A18600681418, 0x20454E08348221E0),
    (0x88432184412A4652, 0x342C007324058825),
    (0x25412080C23242AD, 0x12A4003624C1A452),
    (0x6300C16256282C8C, 0x1482120D29D7C220),
    (0x400A2A15A045C620, 0x2204D1AA42A22049),
    (0x832064E3C0530002, 0x5C12821424A82281),
    (0xC12430898046C81B, 0x30538A0454A821A4),
    (0x7A820018849114C0, 0x8170498138204206),
]


def fingerprint():
    answers, budget = [], Budget(0)
    endgame = Endgame(budget)
    for sides in SHARP_POSITIONS:
        budget.left = 8000
        try:
            cells = endgame.wins(*sides)
        except OutOfBudgetError:
            cells = None
        answers.append([cells, budget.left])
    return answers
