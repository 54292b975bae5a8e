"""Makes puzzles, answers the test ones with a greedy baseline, and scores it."""

import n_queens as nq


def greedy(puzzle: list[int]) -> list[int]:
    """Gives each empty row the first square that no queen attacks, if it has one."""
    board = list(puzzle)

    def is_free(row: int, column: int) -> bool:
        queens = ((other, own) for other, own in enumerate(board) if own)
        return all(
            abs(own - column) not in (0, abs(other - row)) for other, own in queens
        )

    for row, given in enumerate(puzzle):
        free = (own for own in range(1, len(board) + 1) if is_free(row, own))
        board[row] = given or next(free, 0)
    return board


def main() -> None:
    split = {"train": 0.8, "test": 0.2}
    puzzles = nq.puzzles(
        10, givens=(4, 7), count=5000, unique=True, split=split, seed=1
    )
    tested = puzzles[puzzles["split"] == "test"]
    scores = nq.score(tested, [greedy(own) for own in tested["puzzle"].tolist()])
    for givens, marks in scores.by_givens.items():
        print(f"{givens} givens: {marks.accuracy:6.1%} of {marks.puzzles}")
    print(f"     all: {scores.accuracy:6.1%} of {scores.puzzles}")


if __name__ == "__main__":
    main()
